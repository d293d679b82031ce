#include "board/board.hpp"

#include <algorithm>

namespace xtal {
namespace {

/// The mixer, and the observers that care, are never further behind than this.
constexpr Time longest_slice = 10_ms;

}  // namespace

void Board::restart_time() {
  origin_ = now_;
  advice.begin_program();
  mix();
  mixer.discard(now_);
}

void Board::run(Time until, bool one_step) {
  if (mixer.wanted() || watch.wants_short_runs()) until = std::min(until, now_ + longest_slice);

  const Time event = std::min(until, scheduler.next());
  const Clocks next_clock = cpu->clocks() + 1;
  const Clocks end =
      one_step && !cpu->halted() ? next_clock : std::max(next_clock, clock_at(event));
  if (hold_ != 0) {
    finish_run();
  } else if (!cpu->halted() && skipper.would_look_before(end)) {
    skipper.run(event, end);
  } else {
    run_processor(*this, event, end, one_step ? Time{} : until);
  }
  if (mixer.wanted() && now_ >= next_mix_) mix();
}

void Board::run_processor(Bus& bus, Time until, Clocks end, Time extend_until) {
  run_ends_ = until;
  extend_until_ = extend_until;
  try {
    cpu->run(bus, end);
  } catch (...) {  // From somebody's card or observer; the machine must stay usable
    run_ends_ = strobe_ends_ = {};
    in_access_ = false;
    throw;
  }
  run_ends_ = {};
  finish_run();
}

/// Events that concern only the devices and the processor need not bring the host back.
Clocks Board::extend_run() {
  const Clocks clock = cpu->clocks();
  const Time reached = time_of(clock);
  if (reached >= extend_until_ || run_ended_early_) return 0;
  run_ends_ = {};
  move_to(reached);
  const Time event = std::min(extend_until_, scheduler.next());
  const Clocks end = clock_at(event);
  if (run_ended_early_ || hold_ != 0 || skipper.would_look_before(end)) return 0;
  run_ends_ = event;
  return end;
}

void Board::catch_up_with_processor() {
  if (hold_ != 0) cpu->hold(std::exchange(hold_, 0));
  move_to(time_of(cpu->clocks()));
}

void Board::finish_run() {
  catch_up_with_processor();
  if (!std::exchange(run_ended_early_, false)) return;
  for (const auto& socket : sockets_) {
    if (socket->take_host_call()) socket->device().wake();
  }
  if (std::exchange(reset_asked_, false)) reset();
  timer->update_refresh();
  catch_up_with_processor();
}

void Board::fire_events(Time until) {
  const bool was_in_access = std::exchange(in_access_, false);
  while (scheduler.next() <= until) {
    now_ = scheduler.next();
    sockets_[scheduler.take_next()]->device().wake();
  }
  in_access_ = was_in_access;
}

void Board::schedule(std::size_t slot, Time time) {
  time = std::max(time, now_);
  scheduler.set(slot, time);
  if (time < run_ends_) {
    run_ends_ = time;
    cpu->stop_by(clock_at(time));
  }
}

void Board::end_run() {
  run_ended_early_ = true;
  if (run_ends_ != Time{}) cpu->stop_by(0);
}

void Board::hold(Time length) {
  hold_ += clocks_in(length);
  if (run_ends_ != Time{}) end_run();
}

void Board::lend_bus(unsigned transfers) {
  // A single transfer is woven into the processor's own cycles, as refresh is.
  if (transfers == 1 && has_xt_timing() && hardware.cpu != Cpu::i386) return cpu->request_dma();
  hold(DmaWiring::cycle_time * transfers);
}

void Board::request_reset() {
  reset_asked_ = true;
  end_run();
}

void Board::reset() {
  outbox.forget_error();
  cpu->reset();
  for (const auto& socket : sockets_) socket->device().bus_reset();
}

void Board::fail(std::string reason) {
  outbox.fail(std::move(reason));
  end_run();
}

void Board::set_registers(const Registers& registers) {
  if (run_ends_ != Time{}) throw Error("registers can be set only between instructions");
  cpu->set_registers(registers);
}

void Board::deliver(const Input& input) {
  for (const auto& socket : sockets_) socket->device().receive(input);
  finish_run();
}

std::uint8_t Board::host_access(std::uint16_t port, std::optional<std::uint8_t> value) {
  in_access_ = true;
  if (value) {
    decoder.out(port, *value);
  } else {
    value = decoder.in(port);
  }
  in_access_ = false;
  monitor->wake();
  finish_run();
  return *value;
}

void Board::mix() {
  if (mixer.wanted()) {
    for (const auto& socket : sockets_) socket->device().flush_sound();
  }
  mixer.advance(now_);
  next_mix_ = now_ + longest_slice / 2;
}

Socket::Lines Board::slot_lines() const {
  Socket::Lines all;
  for (const auto& socket : sockets_) {
    all.irqs |= socket->lines().irqs;
    all.dma_requests |= socket->lines().dma_requests;
    all.channel_check |= socket->lines().channel_check;
  }
  return all;
}

bool Board::interrupt_in_prospect() const {
  if (timer->will_interrupt() && interrupts->could_interrupt(1)) return true;
  std::uint8_t lines = keyboard->will_interrupt() ? 2 : 0;
  for (std::size_t index = 0; index < sockets_.size(); ++index) {
    const Socket& socket = *sockets_[index];
    const bool busy =
        scheduler.deadline(index) != Time::never() || socket.lines().dma_requests != 0;
    if (busy && socket.rank() != Rank::chip) lines |= socket.possible_irqs();
  }
  return interrupts->could_interrupt(lines);
}

void Board::fields(Fields& f) {
  if (!f.restoring()) {
    timer->bring_up_to_date();
    mix();
  }

  f("now", now_);
  f("origin", origin_);
  f("hold", hold_, 1_s / hardware.clock);
  f(hardware.cpu == Cpu::i386 ? "cpu386" : "cpu8086", *cpu);
  f("clock_generator", clock_);
  f("reset_asked", reset_asked_);
  // Otherwise the first run would have to fire every event in between.
  const Time processor = time_of(cpu->clocks());
  f.require(origin_ <= now_ && now_ < end_of_time + 1_s && processor <= now_ &&
                (now_ - processor) / hardware.clock < 0x10000 &&
                clock_at(processor) == cpu->clocks(),
            "its clocks disagree");

  f("memory", decoder);
  f("mixer", mixer);
  f("outbox", outbox);
  for (const auto& socket : sockets_) f(socket->name(), *socket);
  if (!f.restoring()) return;
  next_mix_ = now_;
  skipper.start_again();
  run_ended_early_ = reset_asked_;
}

}  // namespace xtal
