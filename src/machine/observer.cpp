#include "xtal/observer.hpp"

#include "machine/impl.hpp"

namespace xtal {

std::string_view name_of(Signal signal) {
  static constexpr std::array<std::string_view, signal_count> names{
      "irq0", "irq1", "irq2",  "irq3",    "irq4",    "irq5",          "irq6",
      "irq7", "irr",  "isr",   "imr",     "intr",    "acknowledge",   "out0",
      "out1", "out2", "gate2", "speaker", "retrace", "interrupt_flag"};
  return names.at(static_cast<std::size_t>(signal));
}

Observer::Observer(Machine& machine) : impl_(MachineView(machine).impl_) {
  impl_->board.watch.add(*this);
}

Observer::~Observer() {
  if (impl_ != nullptr) impl_->board.watch.remove(*this);
}

void Observer::want(Signal signal, bool on) {
  if (impl_ != nullptr) impl_->board.watch.want(*this, static_cast<unsigned>(signal), on);
}

void Observer::want_ports(bool on) {
  if (impl_ != nullptr) impl_->board.watch.want(*this, Watch::ports_bit, on);
}

void Observer::want_steps(bool on) {
  if (impl_ != nullptr) impl_->board.watch.want(*this, Watch::steps_bit, on);
}

void Observer::want_work(bool on) {
  if (impl_ != nullptr) impl_->board.watch.want(*this, Watch::work_bit, on);
}

void Observer::want_pins(bool on) {
  if (impl_ != nullptr) impl_->board.watch.want(*this, Watch::pins_bit, on);
}

void Observer::want_rounds(bool on) {
  if (impl_ != nullptr) impl_->board.watch.want(*this, Watch::rounds_bit, on);
}

void Observer::want_long_runs(bool on) {
  if (impl_ != nullptr) impl_->board.watch.want(*this, Watch::long_runs_bit, on);
}

void Observer::want_only_irqs(bool on) {
  if (impl_ != nullptr) impl_->board.watch.want(*this, Watch::only_irqs_bit, on);
}

void Observer::want_calls(bool on) {
  if (impl_ != nullptr) impl_->board.watch.want(*this, Watch::calls_bit, on);
}

void Observer::want_memory(std::vector<MemoryRange> ranges) {
  ranges_ = std::move(ranges);
  if (impl_ != nullptr) impl_->board.watch.note_wishes();
}

void Observer::want_addresses(std::vector<std::uint32_t> addresses) {
  addresses_ = std::move(addresses);
  if (impl_ != nullptr) impl_->board.watch.note_wishes();
}

void Observer::reach_soon() {
  if (impl_ != nullptr) impl_->board.end_run();
}

void Observer::watch_alone(bool on) {
  if (impl_ != nullptr) impl_->board.watch.set_alone(*this, on);
}

MachineView Observer::view() const {
  if (impl_ == nullptr) throw Error("the observer's machine is gone");
  return MachineView(impl_);
}

unsigned Observer::level(Signal signal) const {
  return impl_ != nullptr ? impl_->board.watch.level(signal) : 0;
}

void Observer::stop_run() {
  if (impl_ != nullptr) impl_->board.watch.stop_run();
}

}  // namespace xtal
