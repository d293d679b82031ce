// The 8086 as a board sees it.
#pragma once

#include "cpu8086/engine.hpp"

namespace xtal::cpu8086 {

class Core final : public Processor {
 public:
  explicit Core(Options options) : engine_(options) {}

  void run(Bus& bus, Clocks until) override { engine_.run(bus, until); }
  void reset() override { state().reset(); }
  void stop_by(Clocks until) override { engine_.stop_by(until); }
  void set_intr(bool level) override;
  void set_nmi(bool level) override;
  void set_intr_from(bool level, Clocks clock) override {
    change_intr(level, clock + intr_latency);
  }
  void set_time_keeper(std::function<void(Clocks)> keeper) override {
    engine_.pins.time_keeper = std::move(keeper);
  }
  void set_run_extender(std::function<Clocks()> extender) override {
    engine_.pins.run_extender = std::move(extender);
  }
  void set_block_writer(BlockWriter* writer) override { engine_.pins.block_writer = writer; }
  void add_refresh(Clocks clock) override;
  void set_refresh(Clocks first, unsigned period) override;
  void request_dma() override;
  void hold(Clocks clocks) override { state().skip(clocks); }
  void set_hold(bool level);

  Clocks clocks() const override { return state().clock; }
  std::uint64_t instructions() const override { return state().instructions; }
  bool halted() const override { return state().phase == Phase::halted; }
  bool repeating() const override { return state().phase == Phase::repeating; }
  Registers registers() const override { return state().registers(); }
  Place place() const override { return {state().next_instruction(), state().stack()}; }
  bool interrupts_enabled() const override { return state().flags.interrupt; }
  void set_registers(const Registers& registers) override;
  x87::Fpu* coprocessor() override { return state().options.x87 ? &state().fpu : nullptr; }
  FarAddress instruction_address() const override { return state().start; }

  void watch_pins(std::function<void(const BusClock&)> watcher) override;
  void watch_work(WorkWatcher watcher, bool in_bulk) override {
    engine_.watch_work(std::move(watcher), in_bulk);
  }
  void report_work_soon() override { engine_.report_work_soon(); }
  void watch_flow(FlowWatcher* watcher) override { engine_.pins.flow = watcher; }
  void set_breakpoints(std::span<const std::uint32_t> addresses) override {
    engine_.breakpoints.set(addresses);
  }
  std::any remember() const override { return state(); }
  void recall(const std::any& remembered) override {
    state() = std::any_cast<const State&>(remembered);
  }
  bool has_returned_to(const std::any& remembered) const override;
  void skip(Clocks clocks, std::uint64_t instructions) override {
    state().clock += clocks;
    state().instructions += instructions;
  }
  void fields(Fields& f) override;

  /// Whole between runs, and all that a copy needs.
  State& state() { return engine_.cpu; }
  const State& state() const { return engine_.cpu; }
  Stepped stepped(Bus& bus) { return engine_.stepped(bus); }

 private:
  void change_intr(bool level, Clocks seen_from);

  Engine engine_;
};

}  // namespace xtal::cpu8086
