// Runs of instructions that are decoded once, and kept by address.
//
// A block starts with one instruction. Each time its last one falls through, the block learns the
// steps which that took, and grows by the next. An instruction that takes other steps than it did
// then, as a jump does, leaves the block.
#pragma once

#include <array>

#include "cpu8086/state.hpp"
#include "cpu8086/transitions.hpp"
#include "x86/block_table.hpp"
#include "x86/code_key.hpp"
#include "x86/window.hpp"

namespace xtal::cpu8086 {

class Engine;
struct Block;
using x86::Window;

struct Decoded {
  using Handler = void (*)(Engine&, const Decoded*);
  /// In place of `steps`, for a block's last instruction. No script looks like these.
  static constexpr std::uint32_t may_grow = 0xFFFF'FFFF, cannot_grow = 0xFFFF'FFFE;

  Handler run = nullptr;
  mutable const Block* jumped_to = nullptr;  ///< A guess, which saves looking in the table
  /// The block's steps from its start to the end of this one's `lead`.
  Transitions::Path path = 0;
  std::uint32_t lead = 0;          ///< The steps that take prefix, opcode, ModR/M and displacement
  std::uint32_t steps = may_grow;  ///< The rest, if the next instruction is to follow
  Word start = 0;                  ///< IP at the prefix or opcode
  Word after_lead = 0;             ///< And behind the displacement
  Word displacement = 0;
  Word immediate = 0;  ///< The two bytes that come next
  Byte count = 0;      ///< Of the block's instructions, up to and with this one
  Byte reg = 0;
  Byte rm = 0;
  Register base = no_register, index = no_register;
  Segment segment = ds;

  const Decoded* first() const { return this - (count - 1); }
};

/// What a block needs to know of an opcode. `run` is null if blocks do not take the instruction.
struct Form {
  Decoded::Handler run = nullptr;
  bool has_modrm = false;
  unsigned immediate_size = 0;
};
/// `next` is the byte behind the opcode.
Form form_of(Byte opcode, Byte next);

struct Block {
  static constexpr unsigned longest = 12;

  std::array<Decoded, longest> instructions;
  std::uint32_t first_ip = UINT32_MAX;
  std::uint32_t last_ip = 0;      ///< Of the last opcode
  std::uint64_t most_clocks = 0;  ///< Before the last instruction begins
  unsigned count = 0;
  x86::CodeKey key;

  XTAL_INLINE bool is_at(const Window& window, std::size_t ip) const {
    return first_ip == std::uint32_t(ip) && window.reaches(last_ip) && key.matches(window.at(ip));
  }
};

class Blocks {
 public:
  /// They take no memory until this is first called, and nothing else may be.
  void renew() {
    table_.clear();
    misses_.clear();
    paths_ = 0;
  }
  bool ready() const { return misses_.data() != nullptr; }

  /// The only block that can be at `ip`.
  XTAL_INLINE const Block& find(const Window& window, std::size_t ip) const {
    return table_.view().find(window.at(ip));
  }
  /// Code at `ip` is about to run without a block. Returns whether it is time to start() one.
  XTAL_INLINE bool miss(const Window& window, Word ip) {
    return ++misses_[Table::place_of(window.at(ip))] == patience;
  }
  void start(const Window& window, Word ip, bool i186);
  /// The block's last instruction has taken `steps`, and fallen through to `ip`.
  void grow(const Window& window, const Decoded& last, Script steps, Word ip, bool i186);
  /// Whether the names of paths are nearly used up.
  bool worn_out() const { return paths_ >> 31 != 0; }

 private:
  using Table = x86::BlockTable<Block>;

  /// Code that runs seldom, changes often or shares its place is not worth decoding. It gets a
  /// block at this miss, and then at every 256th.
  static constexpr unsigned patience = 16;

  bool append(Block& block, const Window& window, Word ip, bool i186);

  Table table_;
  Zeroed<Byte, Table::places> misses_;
  std::uint32_t paths_ = 0;
};

}  // namespace xtal::cpu8086
