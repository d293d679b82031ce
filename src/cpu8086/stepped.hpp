// The execution unit's view of a bus unit that runs clock by clock, with real addresses, a real
// queue and pins. This is the definition that the cached path is held to.
#pragma once

#include <functional>

#include "cpu8086/access.hpp"
#include "cpu8086/steps.hpp"

namespace xtal::cpu8086 {

/// What the board and its observers need beyond the processor's state.
struct Pins {
  std::function<void(const BusClock&)> watcher;
  FlowWatcher* flow = nullptr;
  BlockWriter* block_writer = nullptr;
  std::function<void(Clocks)> time_keeper;
  std::function<Clocks()> run_extender;
  Clocks until = 0;  ///< The run's end, up to which the board has set the lines
  BusCycle operand;  ///< The operand cycle that is on the bus or comes next
  std::uint32_t address = 0;
  Word data = 0;
  bool halting = false;  ///< The halt status takes one clock, and no bus cycle follows
  BusClock::Queue queue_now = BusClock::Queue::none;
  BusClock::Queue queue_shown = BusClock::Queue::none;  ///< QS1 and QS0 are a clock late

  /// Whether the processor is about to heed INTR as it was in a clock that the board has not
  /// reached.
  bool is_late(const State& cpu) const {
    return cpu.flags.interrupt && cpu.clock >= until && cpu.clock - until >= intr_latency &&
           time_keeper;
  }
};

class Stepped {
 public:
  Stepped(State& state, Bus& bus, Pins& pins, Stalls& stalls)
      : cpu(state), bus_(bus), pins_(pins), stalls_(stalls) {}

  State& cpu;

  /// Each of these takes a clock, once the queue has a byte.
  Byte take_first();
  Byte take() { return take(BusClock::Queue::subsequent); }
  Word ip() const { return cpu.ip; }

  /// What the prefixes say.
  Segment segment_or(Segment usual) const { return cpu.segment_or(usual); }
  bool repeats() const { return cpu.repeat != Repeat::none; }

  /// idle() is for a few clocks that are known in advance, and compute() for any number.
  void idle(unsigned clocks) { steps::idle(*this, clocks); }
  void compute(unsigned clocks) { idle(clocks); }
  void suspend() { steps::suspend(*this); }
  /// Empties the queue and fetches from CS:`target`. The clock is not over, so a jump that ends
  /// here can be followed at once by an interrupt.
  void flush(Word target);
  void flush_far(Word segment, Word target) {
    cpu.segments[cs] = segment;
    flush(target);
  }

  template <class T>
  T read(Segment segment, Word offset) {
    return access<BusStatus::memory_read, T>(cpu.segments[segment], offset);
  }
  template <class T>
  void write(Segment segment, Word offset, T value, Until until = Until::t4) {
    access<BusStatus::memory_write>(cpu.segments[segment], offset, value, until);
  }
  template <BusStatus status, class T>
  Word access(Word segment, Word offset, T data = 0, Until until = Until::t4, unsigned burst = 1) {
    return run_cycles({status, sizeof(T) == 2, segment, offset, data, burst}, until);
  }
  /// Returns at once when an interrupt is due, and otherwise after showing the halt status.
  void halt();
  void lock() { cpu.unit.locked = true; }
  /// Comes before a look at INTR that is not the first thing in a step.
  void look_at_intr();
  /// The processor goes on looking at the interrupt lines while its queue is empty.
  void await_opcode();
  /// Returns `call(bus)`, for whatever is no bus cycle.
  template <class Call>
  auto tell(Call call) {
    return call(bus_);
  }
  void notice(Notice notice) { bus_.notice(notice); }
  FlowWatcher* flow() const { return pins_.flow; }

  /// The cached path's concerns. An instruction calls settle() before it passes a copy of this on,
  /// attend() when the next step may not be a plain instruction, cast_shadow() when it sets
  /// `shadow`, and keep_queue() before CS changes under the queue. A string instruction goes round
  /// again at once only if may_repeat(). may_repeat_block() may first do more rounds of MOVS or
  /// STOS like the last, leaving one or more.
  void settle() {}
  void attend() {}
  void cast_shadow() {}
  void keep_queue() {}
  bool may_repeat() const { return false; }
  bool may_repeat_block(unsigned /*width*/, bool /*copies*/) const { return false; }

  BusUnit& unit() { return cpu.unit; }
  Stalls& stalls() { return stalls_; }
  void tick();

 private:
  Byte take(BusClock::Queue kind);
  Word run_cycles(const Access& access, Until until);
  void fetch();
  void show_pins();
  std::uint32_t fetch_address() const { return cpu.address(cs, cpu.ip + cpu.unit.queued); }

  Bus& bus_;
  Pins& pins_;
  Stalls& stalls_;
};

}  // namespace xtal::cpu8086
