// Blocks of decoded instructions, found by where their code lies in the host's memory.
#pragma once

#include <cstdint>
#include <vector>

#include "core/zeroed.hpp"
#include "x86/inline.hpp"

namespace xtal::x86 {

/// A new Block must match no code.
template <class Block>
class BlockTable {
 public:
  /// What find() needs. It lasts as long as the table.
  struct View {
    const std::uint32_t* offsets = nullptr;
    const char* blocks = nullptr;

    /// The only block that can be the one for this code, or an empty one.
    XTAL_INLINE const Block& find(const std::uint8_t* code) const {
      return *reinterpret_cast<const Block*>(blocks + offsets[place_of(code)]);
    }
  };
  static constexpr std::size_t places = 1 << 16;

  /// Comes before any other use.
  void clear() {
    offsets_.clear();
    blocks_.reserve(most_blocks);
    blocks_.assign(1, {});
  }

  XTAL_INLINE static std::size_t place_of(const std::uint8_t* code) {
    return reinterpret_cast<std::uintptr_t>(code) % places;
  }
  XTAL_INLINE View view() const {
    return {offsets_.data(), reinterpret_cast<const char*>(blocks_.data())};
  }
  const Block& empty_block() const { return blocks_[0]; }
  Block& holder_of(const void* part) {
    return blocks_[(static_cast<const char*>(part) - view().blocks) / sizeof(Block)];
  }
  /// The block that find() is to give from now on. A table that is full starts again.
  Block& claim(const std::uint8_t* code) {
    if (const std::uint32_t offset = offsets_[place_of(code)]) {
      return blocks_[offset / sizeof(Block)];
    }
    if (blocks_.size() == most_blocks) clear();
    offsets_[place_of(code)] = blocks_.size() * sizeof(Block);
    return blocks_.emplace_back();
  }

 private:
  static constexpr std::size_t most_blocks = 6000;

  Zeroed<std::uint32_t, places> offsets_;  // In bytes, which saves find() a multiplication
  std::vector<Block> blocks_;
};

}  // namespace xtal::x86
