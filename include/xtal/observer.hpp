// Watching a machine without changing what it does.
//
// Derive from Observer, say in the constructor what you need, and override what interests you. It
// watches for as long as both it and the machine live. Callbacks may look at the machine through
// view(), but not run or change it.
//
//   struct Beeps : xtal::Observer {
//     explicit Beeps(xtal::Machine& pc) : Observer(pc) { want(xtal::Signal::speaker); }
//     void changed(xtal::Time, xtal::Signal, unsigned level) override { edges += level; }
//     unsigned edges = 0;
//   };
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "xtal/bus.hpp"
#include "xtal/dma.hpp"
#include "xtal/machine.hpp"
#include "xtal/view.hpp"
#include "xtal/work.hpp"

namespace xtal {

enum class Signal : std::uint8_t {
  irq0,
  irq1,
  irq2,
  irq3,
  irq4,
  irq5,
  irq6,
  irq7,
  irr,
  isr,
  imr,  ///< The 8259A's registers, eight bits each
  intr,
  acknowledge,  ///< High from the first acknowledge cycle to the second
  out0,
  out1,
  out2,
  gate2,  ///< The 8253; gates 0 and 1 are tied high
  speaker,
  retrace,         ///< Vertical
  interrupt_flag,  ///< Makes the machine run an instruction at a time, which is slower
};
inline constexpr unsigned signal_count = static_cast<unsigned>(Signal::interrupt_flag) + 1;

std::string_view name_of(Signal signal);

struct PortAccess {
  Time time;
  std::uint16_t port = 0;
  std::uint8_t value = 0;
  bool write = false;
  CodeAddress instruction;
};

struct MemoryRange {
  std::uint32_t first = 0, length = 1;
  bool reads = false, writes = true;
};

struct MemoryAccess {
  Time time;
  std::uint32_t address = 0;
  std::uint8_t value = 0;
  std::uint8_t before = 0;  ///< What a write found there
  bool write = false;
  bool by_processor = true;  ///< Or else by DMA, or by a service such as DOS
  CodeAddress instruction{};
};

struct DmaTransfer {
  Time time;
  Dma::Cycle cycle;
  Device::DmaFlow wanted{};  ///< By the card that asked
};

class Observer {
 public:
  explicit Observer(Machine& machine);
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer();

  /// A run is about to start, for the first time with this observer or since the machine's state
  /// was replaced.
  virtual void begin() {}
  /// A wanted signal has changed. Each signal's changes come in order of time.
  virtual void changed(Time /*time*/, Signal /*signal*/, unsigned /*value*/) {}
  virtual void entered(const Handler& /*handler*/) {}
  /// Handlers end innermost first. `by_iret` is false for one that left some other way, which shows
  /// only when its stack frame is used again.
  virtual void left(Time /*time*/, const Handler& /*handler*/, bool /*by_iret*/) {}
  /// After each byte that the processor reads or writes, if want_ports().
  virtual void accessed(const PortAccess& /*access*/) {}
  /// The processor is between instructions, and all before `time` has been reported. This comes
  /// after every step if want_steps(), and otherwise at least every 10 ms, unless want_long_runs().
  virtual void reached(Time /*time*/) {}
  /// The program has ended.
  virtual void ended() {}

  /// Every run begins with this. `edited` tells that the host has changed memory, a register or a
  /// port since the last.
  virtual void resuming(bool /*edited*/) {}
  /// For each byte of want_memory()'s ranges that is read or written. Fetching code is no read.
  virtual void touched(const MemoryAccess& /*access*/) {}
  /// For each DMA cycle other than refresh.
  virtual void transferred(const DmaTransfer& /*transfer*/) {}
  /// After each instruction, if want_work(). With want_rounds() many may come at once, later: each
  /// begins as the one before it ends, and only the last can have changed MachineView::calls().
  virtual void worked(std::span<const Work> /*works*/) {}
  /// For each clock of an 8088 or 8086, if want_pins().
  virtual void clocked(Time /*time*/, const BusClock& /*pins*/) {}
  /// An input has reached the machine.
  virtual void received(const TimedInput& /*input*/) {}
  /// If want_rounds(): the work from here on may turn out to be one round of a waiting loop.
  virtual void round_begins() {}
  /// That work has been done so many times more, unreported; 0 if it was no such round.
  virtual void round_repeated(std::uint64_t /*times*/) {}

 protected:
  // A wish made in a callback counts from the next reached().

  void want(Signal signal, bool on = true);
  void want_ports(bool on = true);
  void want_steps(bool on = true);
  void want_work(bool on = true);
  /// Lets work be reported in bulk, and waiting loops be skipped in spite of want_work().
  void want_rounds(bool on = true);
  void want_pins(bool on = true);
  /// Keeps MachineView::calls() up to date.
  void want_calls(bool on = true);
  /// entered() and left() may then miss software interrupts, so that a loop that waits by calling
  /// DOS can be skipped.
  void want_only_irqs(bool on = true);
  /// reached() is then sure to come only as a run ends, so that a guest that waits costs less.
  void want_long_runs(bool on = true);
  /// Replaces the ranges wanted before. Only the 4 KiB pages that they lie in get slower.
  void want_memory(std::vector<MemoryRange> ranges);
  /// Replaces the linear addresses before whose instructions reached() is sure to come.
  void want_addresses(std::vector<std::uint32_t> addresses);
  /// Brings a reached() right behind the instruction in progress.
  void reach_soon();
  /// While this is on, no other observer and no recorder hears of anything. It is for going over
  /// old ground again, between runs.
  void watch_alone(bool on);

  /// Throws Error once the machine is gone.
  MachineView view() const;
  /// A signal's value now. It is 0 once the machine is gone.
  unsigned level(Signal signal) const;
  /// Ends the current run with Stop::condition, after the instruction in progress.
  void stop_run();

  /// Null once the machine is gone.
  [[deprecated("use view()")]] Machine::Impl* impl() const { return impl_; }

 private:
  friend class Watch;
  Machine::Impl* impl_;
  std::uint32_t wants_ = 0;
  std::vector<MemoryRange> ranges_;
  std::vector<std::uint32_t> addresses_;
  bool begun_ = false;
};

}  // namespace xtal
