#include "board/watch.hpp"

#include <algorithm>

#include "board/board.hpp"

namespace xtal {
namespace {

constexpr std::size_t deepest_nesting = 64;
constexpr std::uint16_t frame_bytes = 6;

}  // namespace

unsigned Watch::level(Signal signal) const {
  const InterruptWiring& interrupts = *board_.interrupts;
  switch (signal) {
    case Signal::irr: return interrupts.pic().irr();
    case Signal::isr: return interrupts.pic().isr();
    case Signal::imr: return interrupts.pic().imr();
    case Signal::intr: return interrupts.pic().interrupt() ? 1 : 0;
    case Signal::acknowledge: return 0;
    case Signal::out0: return board_.timer->counter(0).out() ? 1 : 0;
    case Signal::out1: return board_.timer->counter(1).out() ? 1 : 0;
    case Signal::out2: return board_.timer->counter(2).out() ? 1 : 0;
    case Signal::gate2: return board_.timer->counter(2).gate() ? 1 : 0;
    case Signal::speaker: return board_.timer->speaker() ? 1 : 0;
    case Signal::retrace: return board_.display->in_retrace() ? 1 : 0;
    case Signal::interrupt_flag: return board_.cpu->interrupts_enabled() ? 1 : 0;
    default: return interrupts.pic().lines() >> static_cast<unsigned>(signal) & 1;
  }
}

void Watch::stop_run() {
  stop_asked_ = true;
  board_.end_run();
}

void Watch::report(Signal signal, unsigned value) {
  const auto bit = static_cast<unsigned>(signal);
  if (std::exchange(levels_[bit], value) == value) return;
  for (Observer* observer : observers_) {
    if (observer_wants(*observer, bit)) observer->changed(board_.program_time(), signal, value);
  }
}

void Watch::line_changed(unsigned line, bool level) {
  if (level) requested_[line] = board_.program_time();
  set(static_cast<Signal>(line), level ? 1 : 0);
}

void Watch::acknowledged(unsigned cycle, unsigned line) {
  if (cycle == 0) first_acknowledge_ = board_.program_time();
  if (cycle == 1) acknowledged_ = {line, requested_[line], first_acknowledge_};
  set(Signal::acknowledge, cycle == 0);
}

Time Watch::processor_time() const {
  return board_.time_of(board_.cpu->clocks()) - board_.origin();
}

void Watch::end_bulk() { board_.cpu->report_work_soon(); }

void Watch::entered(std::uint8_t vector) {
  calls_change();
  const Processor& cpu = *board_.cpu;
  const auto [first, top] = cpu.place();

  // A handler whose frame this one overwrites or lies above has left without an IRET.
  const auto dead = std::ranges::find_if(handlers_, [frame = top](const Handler& outer) {
    const auto rise = static_cast<std::int16_t>(frame.offset - outer.registers.sp);
    return outer.registers.ss == frame.segment && rise >= 0 && rise < 0x100;
  });
  if (dead != handlers_.end()) leave_down_to(dead - handlers_.begin(), false);
  if (handlers_.size() == deepest_nesting) leave_down_to(0, false);

  // Built in place, and the registers last: an early copy would wait for the stores of their parts.
  static constexpr Handler blank;
  Handler& handler = handlers_.emplace_back(blank);
  const Registers registers = cpu.registers();
  handler.vector = vector;
  handler.requested = handler.acknowledged = handler.entered = processor_time();
  handler.caller = cpu.instruction_address();
  if (acknowledged_) {
    handler.irq = acknowledged_->line;
    handler.requested = acknowledged_->requested;
    handler.acknowledged = acknowledged_->began;
    acknowledged_.reset();
  }

  const CodeAddress back{board_.decoder.peek_word((top + 2).address()),
                         board_.decoder.peek_word(top.address())};
  stack.push(handler.irq ? back : handler.caller, first, back, top);
  stack.mark_interrupt(vector, handler.irq);
  handler.registers = registers;
  for (Observer* observer : observers_) observer->entered(handler);
}

void Watch::returned() {
  calls_change();
  const auto [next, top] = board_.cpu->place();
  stack.pop(next, top);
  const std::uint32_t frame = linear(top.segment, top.offset - frame_bytes);
  for (std::size_t depth = handlers_.size(); depth-- > 0;) {
    if (linear(handlers_[depth].registers.ss, handlers_[depth].registers.sp) == frame) {
      if (depth + 1 < handlers_.size()) leave_down_to(depth + 1, false);
      leave_down_to(depth, true);
      break;
    }
  }
}

void Watch::leave_down_to(std::size_t depth, bool by_iret) {
  while (handlers_.size() > depth) {
    const Handler handler = handlers_.back();
    handlers_.pop_back();
    const Time now = processor_time();
    for (Observer* observer : observers_) observer->left(now, handler, by_iret);
  }
}

void Watch::accessed(const BusCycle& cycle) {
  const auto [segment, offset] = board_.cpu->instruction_address();
  for (unsigned byte = 0; byte < (cycle.word ? 2 : 1); ++byte) {
    const PortAccess access{board_.time_of(cycle.clock) - board_.origin(),
                            static_cast<std::uint16_t>(cycle.address + byte),
                            static_cast<std::uint8_t>(cycle.data >> byte * 8),
                            cycle.status == BusStatus::port_write,
                            {segment, offset}};
    for (Observer* observer : observers_) {
      if (observer_wants(*observer, ports_bit)) observer->accessed(access);
    }
  }
}

void Watch::touched(const BusCycle& cycle) {
  if (cycle.status == BusStatus::code) return;
  for (unsigned byte = 0; byte < (cycle.word ? 2 : 1); ++byte) {
    report({.time = board_.time_of(cycle.clock) - board_.origin(),
            .address = cycle.address + byte,
            .value = static_cast<std::uint8_t>(cycle.data >> byte * 8),
            .write = cycle.status == BusStatus::memory_write});
  }
}

void Watch::touched(std::uint32_t address, std::uint8_t value, bool write) {
  report({.time = board_.program_time(),
          .address = address,
          .value = value,
          .write = write,
          .by_processor = false});
}

void Watch::report(MemoryAccess access) {
  access.address %= Bus::size;
  const auto covers = [&](const MemoryRange& range) {
    return access.address - range.first < range.length &&
           (access.write ? range.writes : range.reads);
  };
  for (Observer* observer : observers_) {
    if (std::ranges::none_of(observer->ranges_, covers)) continue;
    access.before = access.write ? board_.decoder.peek(access.address) : access.value;
    access.instruction = board_.cpu->instruction_address();
    observer->touched(access);
  }
}

void Watch::transferred(const Dma::Cycle& cycle, std::uint8_t data) {
  if (wants_memory_ && cycle.direction == Dma::Direction::to_memory) {
    touched(cycle.address, data, true);
  } else if (wants_memory_ && cycle.direction == Dma::Direction::from_memory) {
    touched(cycle.address, board_.decoder.peek(cycle.address), false);
  }
  DmaTransfer transfer{board_.program_time(), cycle};
  for (const auto& socket : board_.sockets()) {
    if (transfer.wanted != Device::DmaFlow::unknown) break;
    transfer.wanted = socket->device().dma_flow(cycle.channel);
  }
  for (Observer* observer : observers_) observer->transferred(transfer);
}

void Watch::called(FarAddress from, FarAddress return_to, FarAddress target, FarAddress top) {
  calls_change();
  stack.push(from, target, return_to, top);
}

void Watch::returned(FarAddress target, FarAddress top) {
  calls_change();
  stack.pop(target, top);
}

void Watch::clocked(const BusClock& pins) {
  const Time time = board_.time_of(pins.clock) - board_.origin();
  for (Observer* observer : observers_) {
    if (observer_wants(*observer, pins_bit)) observer->clocked(time, pins);
  }
}

void Watch::received(const TimedInput& input) {
  for (Observer* observer : observers_) observer->received(input);
}

void Watch::reached() {
  if (wants(Signal::interrupt_flag)) report(Signal::interrupt_flag, level(Signal::interrupt_flag));
  for (Observer* observer : observers_) observer->reached(board_.program_time());
  if (wishes_changed_) apply_wishes();
}

void Watch::ended() {
  leave_down_to(0, false);
  for (Observer* observer : observers_) observer->ended();
}

}  // namespace xtal
