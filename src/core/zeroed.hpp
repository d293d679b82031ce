// A large array of which most programs use little. calloc() leaves it to the system to supply the
// zeros, a page at a time as each is first touched.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

namespace xtal {

/// All the bits of `T{}` must be clear.
template <class T, std::size_t size>
class Zeroed {
 public:
  static_assert(std::is_trivially_copyable_v<T>);

  /// The first call makes the items, which then stay where they are.
  void clear() {
    if (items_) {
      std::fill_n(data(), size, T{});
    } else {
      items_.reset(static_cast<T*>(std::calloc(size, sizeof(T))));
      if (!items_) throw std::bad_alloc();
    }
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
