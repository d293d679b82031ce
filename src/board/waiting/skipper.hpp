// Skips the rounds of a loop that only waits, leaving the machine as if they had run.
//
// Now and then the processor runs on this bus for a moment. If it comes back to a state that it was
// in, with memory as it was, and every device that it touched vouches that it would answer the
// same, then that round must repeat until the next event. Nothing looks at what the code is.
#pragma once

#include <optional>

#include "board/waiting/rehearsal.hpp"

namespace xtal {
class Board;
}

namespace xtal::waiting {

class Skipper final : private LoggingBus {
 public:
  explicit Skipper(Board& machine);

  /// Whether a run to clock `end` is one for run().
  bool would_look_before(Clocks end) const;
  /// Runs the processor for a while, at most to the first step's end from clock `end` on. No event
  /// comes before `until`, which is the time of that clock.
  void run(Time until, Clocks end);
  /// The processor's clock count has jumped.
  void start_again() { next_look_ = 0; }

  bool looking() const { return looking_; }
  /// A service is about to write to memory.
  void poking(std::uint32_t address) {
    if (looking_) note_poke(address);
  }
  /// As in Slot.
  void call_was_idle() { calls_ -= looking_ ? 1 : 0; }

 private:
  unsigned transfer(BusCycle& cycle) override;
  void notice(Notice notice) override;
  void coprocessor_error(bool level) override;

  std::optional<Round> find_round(Time until, Clocks end);
  bool run_to(std::uint32_t address, Time until, Clocks end);
  std::uint64_t skip(const Round& round, Clocks end);
  bool is_steady(const BusCycle& read, unsigned waits);
  void note_poke(std::uint32_t address);
  void give_up();

  Board& machine_;
  Rehearsal rehearsal_;
  Clocks next_look_ = 0;
  Clocks pause_ = 0;

  // During a look.
  bool looking_ = false;
  Round round_;
  unsigned writes_ = 0;  // Since the registers last came round
  int calls_ = 0;        // Writes to ports that nobody has vouched for
};

}  // namespace xtal::waiting
