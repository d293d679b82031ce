// What an instruction asks of the bus unit, as one number: up to 16 steps of four bits, the first
// highest. Most of it is known when the instruction's code is compiled.
#pragma once

#include <bit>
#include <cstdint>

#include "cpu8086/steps.hpp"
#include "x86/inline.hpp"

namespace xtal::cpu8086 {

struct Script {
  /// `access` is a read or write of mapped memory. It and `last_write` are followed by their forms
  /// of two cycles, `flush` by its form for an odd address and `idle` by those of up to six clocks.
  enum Step : unsigned {
    take = 1,
    suspend,
    access,
    last_write = 5,
    flush = 7,
    idle = 9,
    wide = 15
  };
  static constexpr unsigned longest_idle = 6;

  /// Steps that follow `wide`, in two bits, and have a count of ten bits.
  enum WideStep : unsigned {
    compute,    ///< That many idle clocks
    address,    ///< Requests that many more operand cycles, and runs to the next one's command
    wait,       ///< The device there asks for that many wait states
    wait_long,  ///< Before `wait`: and for 1024 times that many
  };
  static constexpr unsigned highest_count = 1023;
  /// In the count of `address`: LOCK changes with that cycle's command.
  static constexpr unsigned locking = 512;

  std::uint64_t bits = 0;

  /// Whoever adds a step asks first.
  XTAL_INLINE bool has_room() const { return bits >> 60 == 0; }
  XTAL_INLINE bool has_room_for_wide() const { return bits >> 48 == 0; }

  XTAL_INLINE void add(unsigned step) { bits = bits * 16 + step; }
  XTAL_INLINE void add(WideStep step, unsigned count) {
    bits = bits << 16 | wide << 12 | step << 10 | count;
  }

  /// No bus unit takes longer over these steps, if no device asks for wait states.
  unsigned most_clocks() const {
    // DMA holds READY low for seven clocks at most, and then lets a cycle end. A step may wait for
    // the cycle that is on the bus and for an address, before those that it needs itself.
    constexpr unsigned cycle = 4 + 7, before = cycle + 4;
    unsigned clocks = 0;
    for (int shift = first_shift(); shift >= 0; shift -= 4) {
      const unsigned step = bits >> shift & 15;
      if (step == wide) {
        clocks += bits >> (shift -= 12) & highest_count;
      } else if (step >= idle) {
        clocks += step - idle + 1;
      } else if (step != 0 && step < flush) {
        clocks += before + (step < access ? 1 : 2) * cycle;
      }
    }
    return clocks;
  }

  /// Carries the steps out clock by clock. No byte moves.
  template <class Clocked>
  void play(Clocked& clocked) const {
    for (int shift = first_shift(); shift >= 0; shift -= 4) {
      const unsigned step = bits >> shift & 15;
      if (step == wide) {
        shift -= 12;
        play_wide(clocked, bits >> (shift + 10) & 3, bits >> shift & highest_count);
      } else if (step != 0) {
        play_step(clocked, step);
      }
    }
  }

 private:
  int first_shift() const { return 60 - (std::countl_zero(bits) & ~3); }

  template <class Clocked>
  static void play_step(Clocked& clocked, unsigned step) {
    BusUnit& unit = clocked.unit();
    if (step >= idle) return steps::idle(clocked, step - idle + 1);
    if (step == suspend) return steps::suspend(clocked);
    if (step >= flush) return unit.flush(step != flush);
    if (step == take) {
      steps::await_byte(clocked);
      --unit.queued;
    } else {
      const unsigned cycles = unit.requests = (step - access) % 2 + 1;
      for (unsigned cycle = 0; cycle < cycles; ++cycle) {
        steps::await_command(clocked);
        steps::await_ready(clocked);
      }
      if (step >= last_write) return;
    }
    clocked.tick();
  }

  template <class Clocked>
  static void play_wide(Clocked& clocked, unsigned step, unsigned count) {
    if (step == compute) {
      steps::idle(clocked, count);
    } else if (step == address) {
      clocked.unit().requests += count % locking;
      steps::await_command(clocked);
      if (count >= locking) clocked.unit().locked = !clocked.unit().locked;
    } else if (step == wait_long) {
      clocked.unit().waits = count * (highest_count + 1);
    } else {
      clocked.unit().waits += count;
      steps::await_ready(clocked);
    }
  }
};

}  // namespace xtal::cpu8086
