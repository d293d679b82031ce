#include "board/wiring/interrupts.hpp"

#include "board/board.hpp"

namespace xtal {

void InterruptWiring::plug(Slot& slot) { slot.claim_ports(0x20, 0x20); }

std::uint8_t InterruptWiring::read_port(std::uint16_t port) {
  const std::uint8_t value = pic_.read(port);
  drive_intr();  // A poll acknowledges
  return value;
}

void InterruptWiring::write_port(std::uint16_t port, std::uint8_t value) {
  pic_.write(port, value);
  drive_intr();
}

void InterruptWiring::set_line(unsigned line, bool level) {
  if (((pic_.lines() >> line & 1) != 0) == level) return;
  pic_.set_request(line, level);
  if (board_.watch.active()) [[unlikely]]
    board_.watch.line_changed(line, level);
  drive_intr();
}

std::uint8_t InterruptWiring::acknowledge(unsigned cycle) {
  const std::uint8_t vector = pic_.acknowledge().value_or(0xFF);
  if (cycle == 1) ++taken_[vector & 7];
  if (board_.watch.active()) [[unlikely]]
    board_.watch.acknowledged(cycle, vector & 7);
  drive_intr();
  return vector;
}

void InterruptWiring::drive_intr() {
  const bool level = pic_.interrupt();
  if (std::exchange(intr_, level) != level) board_.set_intr(level);
  if (board_.watch.wants(Signal::irr, Signal::intr)) show_registers();
}

void InterruptWiring::show_registers() {
  Watch& watch = board_.watch;
  watch.set(Signal::irr, pic_.irr());
  watch.set(Signal::isr, pic_.isr());
  watch.set(Signal::imr, pic_.imr());
  watch.set(Signal::intr, pic_.interrupt());
}

bool InterruptWiring::could_interrupt(std::uint8_t lines) const {
  if (intr_) return true;
  Pic trial = pic_;
  for (unsigned line = 0; lines >> line != 0; ++line) {
    if ((lines >> line & 1) == 0) continue;
    trial.set_request(line, false);
    trial.set_request(line, true);
  }
  return trial.interrupt();
}

void InterruptWiring::fields(Fields& f) {
  pic_.fields(f);
  f("taken", taken_);
  intr_ = pic_.interrupt();
  if (f.restoring()) board_.cpu->set_intr(intr_);
}

}  // namespace xtal
