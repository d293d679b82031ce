// Tells the observers what happens on the board.
#pragma once

#include <array>
#include <utility>
#include <vector>

#include "board/call_stack.hpp"
#include "core/processor.hpp"
#include "xtal/observer.hpp"

namespace xtal {

class Board;

class Watch final : private FlowWatcher {
 public:
  explicit Watch(Board& board) : board_(board) {}
  Watch(const Watch&) = delete;
  Watch& operator=(const Watch&) = delete;
  ~Watch() override;

  // For the observers.

  enum Bit : unsigned {
    ports_bit = signal_count,
    steps_bit,
    work_bit,
    pins_bit,
    calls_bit,
    only_irqs_bit,
    rounds_bit,
    long_runs_bit
  };
  void add(Observer& observer);
  void remove(Observer& observer);
  void want(Observer& observer, unsigned bit, bool on);
  unsigned level(Signal signal) const;
  void stop_run();
  /// The handlers that have been entered and not left, outermost first.
  const std::vector<Handler>& handlers() const { return handlers_; }
  /// Whether a request on this line has been acknowledged, and its handler not yet entered.
  bool entering(unsigned line) const { return acknowledged_ && acknowledged_->line == line; }
  void note_wishes() { wishes_changed_ = true; }
  void set_alone(Observer& observer, bool on);
  bool alone() const { return !set_aside_.empty(); }

  CallStack stack;

  // For the board. The reports are out of line, so that a run without observers pays only for the
  // tests.

  bool active() const { return active_; }
  bool wants(Signal signal) const { return wants_bit(static_cast<unsigned>(signal)); }
  /// Any from `first` to `last`.
  bool wants(Signal first, Signal last) const {
    return (wants_ &
            ((2U << static_cast<unsigned>(last)) - (1U << static_cast<unsigned>(first)))) != 0;
  }
  bool wants_ports() const { return wants_bit(ports_bit); }
  bool wants_memory() const { return wants_memory_; }
  bool wants_steps() const { return wants_bit(steps_bit) || wants(Signal::interrupt_flag); }

  bool wants_software_interrupts() const { return active_ && wants_software_interrupts_; }
  bool wants_short_runs() const { return active_ && wants_short_runs_; }
  /// Whether somebody might notice if instructions that touch no device were skipped.
  bool follows_instructions() const {
    return wants_steps() || wants_all_work_ || wants_bit(pins_bit);
  }
  /// Where the processor must stop.
  const std::vector<std::uint32_t>& addresses() const { return addresses_; }

  void set(Signal signal, unsigned value) {
    if (wants(signal)) report(signal, value);
  }
  [[gnu::noinline]] void line_changed(unsigned line, bool level);
  /// Acknowledge cycle 0 or 1. The second names the line whose handler is entered next.
  [[gnu::noinline]] void acknowledged(unsigned cycle, unsigned line);
  [[gnu::noinline]] void entered(std::uint8_t vector);
  [[gnu::noinline]] void returned();
  [[gnu::noinline]] void accessed(const BusCycle& cycle);
  /// Before a write, and after a read.
  [[gnu::noinline]] void touched(const BusCycle& cycle);
  /// By DMA or a service.
  [[gnu::noinline]] void touched(std::uint32_t address, std::uint8_t value, bool write);
  /// Before the byte moves. `data` is what a card delivers.
  [[gnu::noinline]] void transferred(const Dma::Cycle& cycle, std::uint8_t data);

  // For the skipper of waiting loops.

  void round_begins() {
    if (active_)
      for (Observer* observer : workers_) observer->round_begins();
  }
  void round_repeated(std::uint64_t times) {
    if (active_)
      for (Observer* observer : workers_) observer->round_repeated(times);
  }
  /// Nobody hears of the work and the calls in `rehearsal`, which are undone.
  bool unheard(auto rehearsal) {
    std::vector<Call> calls = stack.calls();
    std::vector<Observer*> workers = std::exchange(workers_, {});
    const bool result = rehearsal();
    workers_ = std::move(workers);
    stack.assign(std::move(calls));
    return result;
  }

  // For the run loop.

  /// Brings new observers and new wishes into force. Nothing is reported before the first call.
  void begin_run();
  /// Follows begin_run() when the processor is to run.
  void resume();
  /// The host has changed something.
  void note_edit() { edited_ = true; }
  void received(const TimedInput& input);
  /// The machine's state is about to jump, or to leave the program.
  void suspend();
  /// The program goes on, with its open calls, in a new processor.
  void processor_changed();
  void reached();
  void ended();
  bool stop_asked() const { return stop_asked_; }

 private:
  /// Whether its reads and its writes are wanted.
  using Pages = std::array<std::pair<bool, bool>, Bus::size / Bus::page_size>;
  struct Acknowledged {
    unsigned line = 0;
    Time requested, began;
  };

  void called(FarAddress from, FarAddress return_to, FarAddress target, FarAddress top) override;
  void returned(FarAddress target, FarAddress top) override;
  /// Work that comes in bulk must end with the step that changes the calls.
  void calls_change() {
    if (wants_bit(work_bit)) [[unlikely]]
      end_bulk();
  }
  [[gnu::noinline]] void end_bulk();
  void clocked(const BusClock& pins);

  bool wants_bit(unsigned bit) const { return (wants_ >> bit & 1) != 0; }
  static bool observer_wants(const Observer& observer, unsigned bit) {
    return (observer.wants_ >> bit & 1) != 0;
  }
  void apply_wishes();
  void set_wants(std::uint32_t wants, bool all_work);
  void set_traps(std::vector<std::uint32_t> addresses, const Pages& pages);
  Time processor_time() const;
  [[gnu::noinline]] void report(Signal signal, unsigned value);
  void report(MemoryAccess access);
  void leave_down_to(std::size_t depth, bool by_iret);

  Board& board_;
  std::vector<Observer*> observers_;
  std::vector<Observer*> workers_;    // Those that want work
  std::vector<Observer*> set_aside_;  // All of them, while one watches alone
  bool active_ = false;
  bool wishes_changed_ = false;
  bool stop_asked_ = false;
  std::uint32_t wants_ = 0;
  bool wants_memory_ = false;
  bool wants_software_interrupts_ = false;
  bool wants_short_runs_ = false;
  bool wants_all_work_ = false;
  bool edited_ = false;
  Pages pages_{};
  std::vector<std::uint32_t> addresses_;

  std::array<unsigned, signal_count> levels_{};
  std::array<Time, 8> requested_{};
  Time first_acknowledge_;
  std::optional<Acknowledged> acknowledged_;
  std::vector<Handler> handlers_;
};

}  // namespace xtal
