// The execution unit's view of a cached bus unit. It offers what Stepped does, but moves bytes at
// once and only writes the steps down, to look up their clocks together.
//
// One lives for one instruction, in a handler that has all of it inlined. So most of its members
// are constants to the compiler, and cost nothing.
#pragma once

#include <cstring>

#include "cpu8086/code.hpp"

namespace xtal::cpu8086 {

template <class Code>
class Cached {
 public:
  Cached(Engine& engine, Code source) : cpu(engine.cpu), code(source), engine_(engine) {}

  State& cpu;
  Code code;

  XTAL_INLINE Byte take_first() { return take(); }
  XTAL_INLINE Byte take() {
    if (queue_is_real_) [[unlikely]] {
      settle();
      return engine_.stepped().take();
    }
    add(Script::take);
    return code.take(cpu);
  }
  XTAL_INLINE Word ip() const { return queue_is_real_ ? cpu.ip : code.ip(); }
  XTAL_INLINE bool queue_is_real() const { return queue_is_real_; }
  XTAL_INLINE Segment segment_or(Segment usual) const { return code.segment_or(cpu, usual); }
  XTAL_INLINE bool repeats() const { return code.repeats(cpu); }

  XTAL_INLINE void idle(unsigned clocks) {
    if (clocks > Script::longest_idle) return compute(clocks);
    if (clocks != 0) add(Script::idle - 1 + clocks);
  }
  XTAL_INLINE void compute(unsigned clocks) {
    for (; clocks > Script::highest_count; clocks -= Script::highest_count) {
      add_idle(Script::highest_count);
    }
    add_idle(clocks);
  }
  XTAL_INLINE void suspend() { add(Script::suspend); }

  XTAL_INLINE void flush(Word target) {
    if (!engine_.window_.holds(target)) [[unlikely]] {
      return flush_slowly(target);
    }
    add(Script::flush + (target & 1));
    code.jump(cpu, target);
    if (ending_ == Ending::next) ending_ = Ending::jump;
  }
  XTAL_INLINE void flush_far(Word segment, Word target) {
    if (std::exchange(cpu.segments[cs], segment) == segment) return flush(target);
    flush_slowly(target);
  }

  template <class T>
  XTAL_INLINE T read(Segment segment, Word offset) {
    const std::uint32_t address = cpu.address(segment, offset);
    const Byte* page = engine_.bus_->readable(address);
    if (page == nullptr || wraps<T>(address, offset)) [[unlikely]] {
      return access<BusStatus::memory_read, T>(cpu.segments[segment], offset);
    }
    add(Script::access + splits<T>(offset));
    T value;
    std::memcpy(&value, page + address % Bus::page_size, sizeof value);
    return value;
  }

  template <class T>
  XTAL_INLINE void write(Segment segment, Word offset, T value, Until until = Until::t4) {
    const std::uint32_t address = cpu.address(segment, offset);
    Byte* page = engine_.bus_->writable(address);
    if (page == nullptr || wraps<T>(address, offset) ||
        may_hit_queue(page + address % Bus::page_size)) [[unlikely]] {
      access<BusStatus::memory_write>(cpu.segments[segment], offset, value, until);
      return;
    }
    add((until == Until::t3 ? Script::last_write : Script::access) + splits<T>(offset));
    std::memcpy(page + address % Bus::page_size, &value, sizeof value);
  }

  template <BusStatus status, class T>
  XTAL_INLINE Word access(Word segment, Word offset, T data = 0, Until until = Until::t4,
                          unsigned burst = 1) {
    code.catch_up(engine_);
    // IN and OUT of a byte always come here. A loop that polls is too short for a block.
    constexpr bool usual =
        (status == BusStatus::port_read || status == BusStatus::port_write) && sizeof(T) == 1;
    if (!usual || status == BusStatus::port_write) stray();
    const auto accessed =
        usual ? engine_.access_bus<status>(script_, segment, offset, data, burst)
              : engine_.access_slowly<status>(script_, segment, offset, data, burst);
    script_ = {std::uint16_t(accessed.script.bits)};
    queue_is_real_ = engine_.is_real();
    (status == BusStatus::memory_write ? wrote_by_bus_ : read_by_bus_) = true;
    if (until == Until::t4) idle(1);
    return accessed.data;
  }

  XTAL_INLINE void halt() {
    keep_queue();
    engine_.stepped().halt();
  }
  XTAL_INLINE void lock() {
    keep_queue();
    cpu.unit.locked = true;
  }
  XTAL_INLINE void look_at_intr() {
    settle();
    if (engine_.pins.is_late(cpu)) [[unlikely]]
      engine_.keep_time();
  }
  /// The engine has waited already, unless the lines stay as they are until the opcode is there.
  XTAL_INLINE void await_opcode() {}
  template <class Call>
  XTAL_INLINE auto tell(Call call) {
    settle();
    return engine_.call_bus(call);
  }
  XTAL_INLINE void notice(Notice notice) {
    settle();
    engine_.bus_->notice(notice);
  }
  XTAL_INLINE FlowWatcher* flow() const { return engine_.pins.flow; }

  XTAL_INLINE void settle() {
    stray();
    if (script_.bits != 0) engine_.settle(script_);
    script_ = {};
  }
  XTAL_INLINE void attend() {
    stray();
    engine_.attend();
  }
  XTAL_INLINE void cast_shadow() { ending_ = Ending::shadow; }
  XTAL_INLINE void keep_queue() {
    settle();
    engine_.make_real();
  }
  XTAL_INLINE bool may_repeat() {
    settle();
    return cpu.clock < engine_.limit_;
  }
  XTAL_INLINE bool may_repeat_block(unsigned width, bool copies) {
    const Script round = script_;
    if (!may_repeat()) return false;
    const bool read = std::exchange(read_by_bus_, false),
               wrote = std::exchange(wrote_by_bus_, false);
    if (read || cpu.words[cx] < shortest_block) return true;
    if (!wrote) {
      engine_.repeat_block(round, width, copies);
    } else if (!block_refused_) {
      block_refused_ = !engine_.hand_block_over(round, width, copies);
    }
    return cpu.clock < engine_.limit_;
  }

  /// Ends the instruction, and goes on to the next if nothing need be looked at in between.
  XTAL_INLINE void finish() { code.finish(engine_, script_, ending_); }
  XTAL_INLINE void finish_prefix() { engine_.finish_prefix(script_); }

 private:
  static constexpr Word shortest_block = 6;

  /// Comes before anything that the engine or the bus gets to see.
  XTAL_INLINE void stray() {
    code.catch_up(engine_);
    ending_ = Ending::unusual;
  }
  /// A script that is full is settled first. The compiler can nearly always tell that it is not.
  XTAL_INLINE void add(unsigned step) {
    if (!script_.has_room()) settle();
    script_.add(step);
  }
  XTAL_INLINE void add_idle(unsigned clocks) {
    if (!script_.has_room_for_wide()) settle();
    script_.add(Script::compute, clocks);
  }
  XTAL_INLINE void flush_slowly(Word target) {
    if (!script_.has_room()) settle();
    stray();
    script_ = engine_.flush_slowly(script_, target);
    code.go_to(target);
  }

  /// A write that may hit the rest of a block ends that block.
  XTAL_INLINE bool may_hit_queue(const Byte* byte) {
    if (code.is_behind()) {
      if (!code.lies_in_block(engine_, byte)) [[likely]] {
        return false;
      }
      stray();
    }
    return engine_.near_queue(code.ip(), byte);
  }
  /// Whether the second byte is in another page, or at the start of the segment.
  template <class T>
  XTAL_INLINE static bool wraps(std::uint32_t address, Word offset) {
    return sizeof(T) == 2 && ((address + 1) % Bus::page_size == 0 || offset == 0xFFFF);
  }
  template <class T>
  XTAL_INLINE unsigned splits(Word offset) const {
    return sizeof(T) == 2 ? (offset | cpu.options.byte_bus) & 1 : 0;
  }

  Engine& engine_;
  Script script_;
  Ending ending_ = Ending::next;
  bool queue_is_real_ = false;                       // An immediate may follow a device's cycle
  bool read_by_bus_ = false, wrote_by_bus_ = false;  // In this round of a string instruction
  bool block_refused_ = false;
};

// In a block, these parts of operands.hpp have been done already.

XTAL_INLINE ModRm take_modrm(Cached<DecodedCode>& eu) { return eu.code.modrm(); }
XTAL_INLINE Word take_word(Cached<DecodedCode>& eu) {
  const Byte low = eu.take(), high = eu.take();
  return eu.queue_is_real() ? low | high << 8 : eu.code.immediate();
}
XTAL_INLINE void locate(Cached<DecodedCode>& eu, ModRm& m) { eu.code.locate(eu.cpu, m); }

}  // namespace xtal::cpu8086
