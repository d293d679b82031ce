// Runs the processor by the cached path where it can, and clock by clock where it must.
//
// On the cached path the bus unit is only a number in the cache, and the queue is not kept: it is
// whatever memory holds at CS:IP. When that could stop being true, the bus unit is made real in
// mid-instruction, and the rest of the instruction is played on it.
#pragma once

#include <algorithm>
#include <utility>

#include "cpu8086/block.hpp"
#include "cpu8086/stepped.hpp"
#include "cpu8086/transitions.hpp"
#include "x86/probes.hpp"

namespace xtal::cpu8086 {

/// The cached path's code for each opcode. It takes the opcode from the queue itself.
using Handlers = std::array<void (*)(Engine&, std::uint64_t code, std::size_t ip), 256>;
const Handlers& handlers(bool i186);

/// How an instruction has ended. An unusual one has left the window or mapped memory.
enum class Ending : std::uint8_t { next, jump, shadow, unusual };

class Engine {
 public:
  explicit Engine(Options options);

  State cpu;
  Pins pins;
  x86::Breakpoints breakpoints;

  /// Returns at `until`, on a halt or at a breakpoint, with the bus unit real.
  void run(Bus& bus, Clocks until);
  void stop_by(Clocks until) {
    pins.until = std::min(pins.until, until);
    limit_ = std::min(limit_, until - std::min(until, longest_opcode_wait));
    chain_ends_ = std::min(chain_ends_, limit_);
  }
  /// Makes the next step look at the interrupt lines, the prefixes and the shadows.
  void attend() { limit_ = chain_ends_ = 0; }
  bool running() const { return bus_ != nullptr && !extending_; }
  void watch_work(Processor::WorkWatcher watcher, bool in_bulk);
  void report_work_soon() { meter_.hand_over_soon(); }
  /// Whoever changes the bus unit or the queue during a run calls this first.
  void make_real();
  Stepped stepped(Bus& bus) { return {cpu, bus, pins, meter_.stalls}; }

 private:
  template <class Code>
  friend class Cached;
  friend class LiveCode;
  friend class DecodedCode;

  /// For code in mapped memory: the end of a cycle, an address, a fetch, and a DMA transfer in it.
  static constexpr Clocks longest_opcode_wait = 18;

  /// No block is looked for this close to the limit, since few would fit.
  static constexpr Clocks block_margin = 200;

  /// The steps that have not been played yet, and what was read.
  struct Accessed {
    Script script;
    Word data;
  };

  // The run loop, in engine.cpp.

  XTAL_INLINE void set_end(Clocks until);
  bool unfinished() const;
  void stand_still();
  void step_by_clocks();
  void run_cached();
  XTAL_INLINE Clocks plan_run();
  void await_opcode(Clocks change);
  void keep_time();
  XTAL_INLINE bool extend_run();
  XTAL_INLINE void run_plain();
  void run_metered();
  bool may_be_at_breakpoint() const { return breakpoints.any() && !window_.holds(cpu.ip); }
  bool probed() const { return meter_.on() || may_be_at_breakpoint(); }
  void probe(Work::Kind kind);

  // Into the cache and out of it.

  bool is_real() const { return id_ == Transitions::none; }
  Stepped stepped() { return stepped(*bus_); }
  bool open_window(Word ip) {
    return window_.open(*bus_, {cpu.segments[cs], ip}, breakpoints.addresses());
  }
  XTAL_INLINE std::uint64_t code_ahead() const { return window_.code_at(cpu.ip); }
  bool enter_cache();
  void make_real(std::uint64_t code);

  // A script becomes clocks.

  XTAL_INLINE void take(const Transitions::Entry& entry) {
    id_ = entry.to;
    cpu.clock += entry.clocks;
  }
  XTAL_INLINE void settle(Script script) {
    const Transitions::Entry& entry = cache_.guess(id_, script);
    if (!entry.is_for(script)) [[unlikely]] {
      return settle_slowly(script);
    }
    take(entry);
  }
  XTAL_INLINE void settle_exactly(Script script);
  [[gnu::noinline]] void settle_slowly(Script script);
  [[gnu::noinline]] void play(Script script);

  // From one instruction to the next, in chain.hpp and chain.cpp. Each of these ends by calling
  // another or a handler, or else returns to the run loop.

  XTAL_INLINE void execute(std::size_t ip);
  XTAL_INLINE void begin(std::size_t ip);
  template <bool jumped>
  XTAL_INLINE void finish(Script script, std::size_t ip);
  [[gnu::noinline]] void finish_missed(Script script);
  [[gnu::noinline]] void finish_slowly(Script script);
  [[gnu::noinline]] void finish_prefix(Script script);
  XTAL_INLINE void go_on();

  XTAL_INLINE bool has_time_for_block() const { return cpu.clock + block_margin < limit_; }
  [[gnu::noinline]] void enter(std::size_t ip);
  XTAL_INLINE void look_for_block(std::size_t ip);
  XTAL_INLINE void try_block(const Block& block);
  [[gnu::noinline]] void try_block_exactly(const Block& block);
  [[gnu::noinline]] void miss_block();
  [[gnu::noinline]] void start_block();
  XTAL_INLINE void jump_from_block(const Decoded& last, Script script, std::size_t ip, bool direct);
  [[gnu::noinline]] void jump_elsewhere(const Decoded& last);
  [[gnu::noinline]] void fall_from_block(const Decoded& last, Script script, Word ip);
  [[gnu::noinline]] void leave_block(const Decoded& last, Script script);

  // A block's steps become clocks.

  [[gnu::noinline, gnu::cold]] void catch_up(const Decoded& last, Word ip);
  XTAL_INLINE void settle_block(const Decoded& last, Script script);
  XTAL_INLINE const Transitions::Entry& merged(const Decoded& last, Script script);
  [[gnu::noinline]] const Transitions::Entry& merge(const Decoded& last, Script script);
  void renew_blocks();

  // Many rounds of REP MOVS or STOS, in string_blocks.cpp.

  void repeat_block(Script round, unsigned width, bool copies);
  unsigned settle_rounds(Script round, unsigned most);
  bool hand_block_over(Script last_leg, unsigned width, bool copies);
  void advance_string(unsigned rounds, unsigned width, bool copies);

  // What mapped memory and the window do not cover.

  [[gnu::noinline]] Script flush_slowly(Script script, Word target);
  template <BusStatus status, class T>
  XTAL_INLINE Accessed access_bus(Script script, Word segment, Word offset, T data, unsigned burst);
  template <BusStatus status, class T>
  [[gnu::noinline]] Accessed access_slowly(Script script, Word segment, Word offset, T data,
                                           unsigned burst) {
    return access_bus<status>(script, segment, offset, data, burst);
  }

  /// Any call to the bus may switch banks or let DMA write, and so change the code behind the
  /// queue.
  template <class Call>
  XTAL_INLINE auto call_bus(Call call) {
    if (is_real()) return call(*bus_);
    const std::uint64_t code = code_at_call_ = code_ahead();
    const unsigned layout = bus_->layout();
    in_call_ = true;
    const auto result = call(*bus_);
    in_call_ = false;
    if (!is_real() && (bus_->layout() != layout || code_ahead() != code)) [[unlikely]] {
      make_real(code);
    }
    return result;
  }

  /// Whether a write of one or two bytes could be to bytes that are in the queue.
  XTAL_INLINE bool near_queue(std::size_t ip, const Byte* byte) const {
    return window_.distance(ip, byte) + 1 <= reach_;
  }

  Bus* bus_ = nullptr;
  Clocks limit_ = 0;       // Plain instructions follow one another until then
  Clocks chain_ends_ = 0;  // Until then, each one's handler calls the next
  Window window_;
  std::uintptr_t reach_ = 0;
  Transitions::Id id_ = Transitions::none;
  Transitions::Id last_id_ = Transitions::none;  // When the bus unit was last made real
  Transitions cache_;
  Blocks blocks_;
  bool in_call_ = false;
  bool extending_ = false;
  std::uint64_t code_at_call_ = 0;

  /// Of each cycle of the last write that went to the bus.
  struct Leg {
    Script script;  ///< The steps up to its command
    unsigned waits = 0;
  };
  std::array<Leg, 2> legs_;
  Handlers handlers_;
  x86::WorkMeter meter_;
};

/// Settles up to each cycle's command, so that the device is told the time and the queue is known.
template <BusStatus status, class T>
XTAL_INLINE Engine::Accessed Engine::access_bus(Script script, Word segment, Word offset, T data,
                                                unsigned burst) {
  const Access access{status, sizeof(T) == 2, segment, offset, data};
  const unsigned count = access.cycles(cpu.options.byte_bus);
  if (!script.has_room_for_wide()) settle(std::exchange(script, {}));
  Word read = 0;
  for (unsigned index = 0; index < count; ++index) {
    const unsigned lock = status == BusStatus::acknowledge ? Script::locking : 0;
    script.add(Script::address, (index == 0 ? count * burst : 0) + lock);
    if (status == BusStatus::memory_write) legs_[index].script = script;
    settle(std::exchange(script, {}));
    BusCycle cycle = access.cycle(index, count);
    cycle.clock = cpu.clock;
    if (status == BusStatus::memory_write) {
      const Byte* page = bus_->writable(cycle.address);
      if (page != nullptr && near_queue(cpu.ip, page + cycle.address % Bus::page_size)) make_real();
    }
    const unsigned waits = call_bus([&](Bus& bus) { return carry_out(bus, cycle); });
    if (status == BusStatus::memory_write) legs_[index].waits = waits;
    read |= cycle.data << index * 8;
    if (waits > Script::highest_count) [[unlikely]] {
      script.add(Script::wait_long, waits / (Script::highest_count + 1));
      settle_slowly(std::exchange(script, {}));
    }
    script.add(Script::wait, waits & Script::highest_count);
  }
  return {script, read};
}

}  // namespace xtal::cpu8086
