// Everything that an 8086 remembers.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "cpu8086/bus_unit.hpp"
#include "cpu8086/cpu.hpp"
#include "x86/flags.hpp"
#include "x87/x87.hpp"

namespace xtal::cpu8086 {

using Byte = std::uint8_t;
using Word = std::uint16_t;

/// Registers by their numbers in an instruction. The last of each kind always holds 0.
enum Register : Byte { ax, cx, dx, bx, sp, bp, si, di, no_register };
enum Segment : Byte { es, cs, ss, ds, no_segment };
inline constexpr unsigned ah = 4;  ///< Among the byte registers

enum class Repeat : Byte { none, while_not_zero, while_zero };

/// Where the execution unit stands between two steps.
enum class Phase : Byte { between_instructions, after_prefix, repeating, halted };

/// What the last instruction holds off until the next has run.
enum class Shadow : Byte { none, intr, everything };

/// INTR passes a synchroniser, and the execution unit sees it this many clocks later.
inline constexpr Clocks intr_latency = 1;

struct State {
  Options options;

  std::array<Word, 9> words{};
  std::array<Word, 5> segments{0, 0xFFFF, 0, 0, 0};
  Word ip = 0;  ///< Of the next byte that the execution unit will take
  x86::Flags flags;

  Clocks clock = 0;
  std::uint64_t instructions = 0;

  Phase phase = Phase::between_instructions;
  FarAddress start;               ///< Of the instruction's first prefix
  Segment override = no_segment;  ///< From a prefix
  Repeat repeat = Repeat::none;
  Byte string_opcode = 0;  ///< While repeating
  Word last_offset = 0;    ///< The last effective address, which LEA of a register reveals

  Shadow shadow = Shadow::none;
  bool intr = false;
  Clocks intr_from = 0;    ///< When its last change has passed the synchroniser
  Clocks intr_before = 0;  ///< And the one before
  bool nmi = false;
  bool nmi_pending = false;
  bool trap_pending = false;
  bool hold = false;

  BusUnit unit;
  std::uint64_t queue = 0;  ///< unit.fetched() bytes, the oldest lowest

  x87::Fpu fpu;

  bool operator==(const State&) const = default;

  template <class T>
  XTAL_INLINE T& reg(unsigned number) {
    if constexpr (sizeof(T) == 2) {
      return words[number];
    } else {
      static_assert(std::endian::native == std::endian::little);
      return reinterpret_cast<Byte*>(words.data())[(number & 3) * 2 + (number >> 2)];
    }
  }

  Segment segment_or(Segment usual) const { return override == no_segment ? usual : override; }
  std::uint32_t address(Segment segment, Word offset) const {
    return linear(segments[segment], offset);
  }
  FarAddress here() const { return {segments[cs], ip}; }
  /// Until an instruction is over, that is the one itself.
  FarAddress next_instruction() const {
    const bool inside = phase == Phase::after_prefix || phase == Phase::repeating;
    return {segments[cs], inside ? start.offset : ip};
  }
  FarAddress stack() const { return {segments[ss], words[sp]}; }
  Word flags_word() const { return flags.word() | 0xF000; }

  void drop_prefixes() {
    override = no_segment;
    repeat = Repeat::none;
  }

  /// A string instruction looks two clocks before its round ends.
  bool sees_intr() const {
    const Clocks at = clock - (phase == Phase::repeating ? 2 : 0);
    return intr == (at >= intr_from || at < intr_before);
  }
  /// The next clock in which sees_intr() may change, as far as is known.
  Clocks next_intr_change() const {
    if (intr_from + 1 < clock) return no_change;
    return intr_before + 1 >= clock ? intr_before : intr_from;
  }
  bool takes_intr() const { return flags.interrupt && shadow == Shadow::none && sees_intr(); }
  bool interrupt_due() const {
    return shadow != Shadow::everything && (nmi_pending || trap_pending || takes_intr());
  }

  /// Time in which the processor does nothing.
  void skip(Clocks clocks);
  /// Drops whatever is in progress, and fetches from there over an idle bus.
  void restart_at(Word offset);
  /// RESET leaves the general registers as they are.
  void reset();
  Registers registers() const;
  void fields(Fields& f);
};

}  // namespace xtal::cpu8086
