// A large array of which most programs use little. calloc() leaves it to the system to supply the
// zeros, a page at a time as each is first touched.
#pragma once

#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

namespace xtal {

template <class T>
class Zeroed {
 public:
  static_assert(std::is_trivially_copyable_v<T>);

  /// From now on it has that many items, with all their bits clear.
  void renew(std::size_t size) {
    T* items = static_cast<T*>(std::calloc(size, sizeof(T)));
    if (items == nullptr) throw std::bad_alloc();
    items_.reset(items);
  }
  T* data() const { return items_.get(); }
  T& operator[](std::size_t index) const { return data()[index]; }

 private:
  struct Free {
    void operator()(T* items) const { std::free(items); }
  };
  std::unique_ptr<T, Free> items_;
};

}  // namespace xtal
