// The run loop, and the interrupts that come between instructions.
#include "cpu386/cpu.hpp"

#include <algorithm>
#include <utility>

#include "cpu386/cache.hpp"
#include "x86/probes.hpp"

namespace xtal::cpu386 {
namespace {

constexpr unsigned interrupt_clocks = 37;
constexpr Dword dr6_single_step = 0x4000;
/// DX after reset: a 386DX of stepping D1.
constexpr Word component_and_revision = 0x0308;

static_assert(Block::longest <= x86::WorkMeter::longest_block);

class Cpu final : public Processor {
 public:
  explicit Cpu(bool x87) {
    if (x87) core_.fpu.emplace();
    Cpu::reset();
  }

  void run(Bus& bus, Clocks until) override;
  void reset() override;

  void stop_by(Clocks until) override {
    until_ = std::min(until_, until);
    core_.code.deadline = std::min(core_.code.deadline, until);
  }

  void set_intr(bool level) override {
    core_.intr = level;
    if (level) core_.attend();
  }
  void set_intr_from(bool level, Clocks /*clock*/) override { set_intr(level); }
  void set_time_keeper(std::function<void(Clocks)> /*keeper*/) override {}
  void set_run_extender(std::function<Clocks()> extender) override {
    extender_ = std::move(extender);
  }
  void set_block_writer(BlockWriter* writer) override { core_.block_writer = writer; }
  void set_nmi(bool level) override {
    if (level && !core_.nmi) core_.nmi_latched = true;
    core_.nmi = level;
    core_.attend();
  }

  // Intel's table assumes memory that never makes the processor wait.
  void set_refresh(Clocks /*first*/, unsigned /*period*/) override {}
  void add_refresh(Clocks /*clock*/) override {}
  void request_dma() override {}
  void watch_pins(std::function<void(const BusClock&)> /*watcher*/) override {}
  void hold(Clocks clocks) override { core_.clock += clocks; }

  Clocks clocks() const override { return core_.clock; }
  std::uint64_t instructions() const override { return core_.instructions; }
  bool halted() const override { return core_.halted; }
  bool repeating() const override { return core_.string.repeat != Repeat::none; }
  FarAddress instruction_address() const override { return {core_.start_cs, core_.start_ip}; }
  x87::Fpu* coprocessor() override { return core_.fpu ? &*core_.fpu : nullptr; }
  void fields(Fields& f) override { core_.fields(f); }

  void watch_work(WorkWatcher watcher, bool in_bulk) override {
    meter_.watch(std::move(watcher), in_bulk);
    cache_.clear();
  }
  void report_work_soon() override { meter_.hand_over_soon(); }
  void watch_flow(FlowWatcher* watcher) override { core_.flow = watcher; }
  void set_breakpoints(std::span<const std::uint32_t> addresses) override {
    breakpoints_.set(addresses);
  }

  Registers registers() const override;
  Place place() const override {
    return {{core_.segments[cs], Word(core_.ip)}, {core_.segments[ss], core_.get<Word>(sp)}};
  }
  bool interrupts_enabled() const override { return core_.flags.interrupt; }
  void set_registers(const Registers& r) override;

  std::any remember() const override { return core_; }
  void recall(const std::any& remembered) override {
    core_ = std::any_cast<const Core&>(remembered);
  }
  bool has_returned_to(const std::any& remembered) const override {
    Core then = std::any_cast<const Core&>(remembered);
    then.clock = core_.clock;
    then.instructions = core_.instructions;
    return then == core_;
  }
  void skip(Clocks clocks, std::uint64_t instructions) override {
    core_.clock += clocks;
    core_.instructions += instructions;
  }

 private:
  bool take_interrupt();
  void execute();
  void follow_code();
  XTAL_INLINE void guarded(auto step) {
    try {
      step();
    } catch (const Fault& caught) {
      core_.catch_up();
      core_.raise(caught.vector);
    }
  }
  void report_block(const Instruction* first, Clocks began);
  void report(Work::Kind kind, FarAddress at) {
    if (meter_.on()) meter_.report(kind, at, core_.clock);
  }
  bool at_breakpoint() const {
    return breakpoints_.any() && !repeating() &&
           breakpoints_.at(linear(core_.segments[cs], core_.ip));
  }

  Core core_;
  Clocks until_ = 0;
  std::function<Clocks()> extender_;
  Cache cache_;
  std::pair<Word, unsigned> window_place_;  // CS and the bus's layout when it was opened
  x86::Breakpoints breakpoints_;
  x86::WorkMeter meter_;
};

void Cpu::reset() {
  const Core old = std::exchange(core_, {});
  core_.clock = old.clock;
  core_.instructions = old.instructions;
  core_.intr = old.intr;
  core_.nmi = old.nmi;
  core_.flow = old.flow;
  core_.block_writer = old.block_writer;
  core_.set<Word>(dx, component_and_revision);
  if (!old.fpu) return;
  core_.fpu.emplace();
  core_.control[0] = cr0::et;
}

bool Cpu::take_interrupt() {
  Core& c = core_;
  if (c.shadow == Core::Shadow::all) return false;
  Byte vector = 0;
  if (c.trap_due) {
    c.debug_registers[6] |= dr6_single_step;
    vector = debug;
  } else if (c.nmi_latched && !c.in_nmi) {
    c.nmi_latched = false;
    c.in_nmi = true;
    vector = non_maskable;
  } else if (c.intr && c.flags.interrupt && c.shadow == Core::Shadow::none) {
    c.cycle(BusStatus::acknowledge, 0);
    vector = c.cycle(BusStatus::acknowledge, 1);
  } else {
    return false;
  }
  c.shadow = Core::Shadow::none;
  c.clock += interrupt_clocks;
  c.interrupt(vector);
  return true;
}

void Cpu::run(Bus& bus, Clocks until) {
  Core& c = core_;
  c.bus = &bus;
  c.code.blocks = meter_.on() ? cache_.blind_view() : cache_.view();
  c.code.window.close();
  until_ = until;
  meter_.start(c.clock);
  while (c.clock < until_) {
    if (take_interrupt()) {
      report(Work::Kind::interrupt, {c.segments[cs], Word(c.ip)});
    } else if (c.halted) {
      c.clock = until_;
      report(Work::Kind::halt, instruction_address());
    } else {
      execute();
    }
    if (c.halted || at_breakpoint()) break;
    if (c.clock >= until_ && until_ != 0 && extender_) until_ = extender_();
  }
  meter_.hand_over();
  c.bus = nullptr;
}

/// Runs at least one step, and as many more as need no look at interrupts in between.
void Cpu::execute() {
  Core& c = core_;
  const bool shadowed = std::exchange(c.shadow, Core::Shadow::none) != Core::Shadow::none;
  c.trap_due = c.flags.trap;
  const bool one_step = shadowed || c.trap_due || meter_.wants_each_step();
  c.code.deadline = one_step ? 0 : std::min(until_, c.clock + x86::longest_chain);
  c.start_cs = c.segments[cs];
  if (repeating()) {
    c.start_ip = c.ip;
    guarded([&] { resume_string(c); });
    return report(Work::Kind::rounds, instruction_address());
  }
  follow_code();
  do {
    c.start_ip = c.ip;
    const Instruction* first = nullptr;
    Clocks began = 0;
    guarded([&] {
      first = &cache_.fetch(c);
      began = start_of(c, *first);
      enter_block(c, *first);
    });
    if (meter_.on()) report_block(first, began);
  } while (c.clock < c.code.deadline && c.code.window.holds(c.ip));
}

void Cpu::follow_code() {
  Core& c = core_;
  const std::pair place{c.start_cs, c.bus->layout()};
  if (std::exchange(window_place_, place) == place && c.code.window.holds(c.ip)) return;
  const FarAddress here{c.start_cs, Word(c.ip)};
  if (!c.code.window.open(*c.bus, here, breakpoints_.addresses())) c.code.window.close();
}

/// `first` is null if the block could not even be fetched.
void Cpu::report_block(const Instruction* first, Clocks began) {
  for (const Instruction* i = first; i != nullptr && i->ip != core_.start_ip; ++i) {
    meter_.add(Work::Kind::instruction, {core_.start_cs, i->ip}, began + i->clocks);
  }
  meter_.report(Work::Kind::instruction, instruction_address(), core_.clock);
}

using Half = Word Registers::*;
using UpperHalf = Word Registers::Extended::*;
using Upper = Registers::Extended;
constexpr std::array<std::pair<Half, UpperHalf>, 8> halves{{{&Registers::ax, &Upper::ax},
                                                            {&Registers::cx, &Upper::cx},
                                                            {&Registers::dx, &Upper::dx},
                                                            {&Registers::bx, &Upper::bx},
                                                            {&Registers::sp, &Upper::sp},
                                                            {&Registers::bp, &Upper::bp},
                                                            {&Registers::si, &Upper::si},
                                                            {&Registers::di, &Upper::di}}};

Registers Cpu::registers() const {
  const auto& s = core_.segments;
  Registers r{.es = s[es], .cs = s[cs], .ss = s[ss], .ds = s[ds]};
  r.extended.fs = s[fs];
  r.extended.gs = s[gs];
  r.ip = core_.ip;
  r.flags = core_.flags_word();
  for (unsigned n = 0; n < halves.size(); ++n) {
    r.*halves[n].first = core_.get<Word>(n);
    r.extended.*halves[n].second = core_.get<Dword>(n) >> 16;
  }
  return r;
}

void Cpu::set_registers(const Registers& r) {
  if (r.cs != core_.segments[cs] || r.ip != Word(core_.ip)) {
    core_.ip = r.ip;
    core_.halted = core_.trap_due = false;
    core_.shadow = Core::Shadow::none;
    core_.string = {};
  }
  core_.segments = {r.es, r.cs, r.ss, r.ds, r.extended.fs, r.extended.gs};
  core_.set_flags_word(r.flags);
  for (unsigned n = 0; n < halves.size(); ++n) {
    core_.set<Dword>(n, Dword{r.extended.*halves[n].second} << 16 | r.*halves[n].first);
  }
}

}  // namespace

std::unique_ptr<Processor> make(bool x87) { return std::make_unique<Cpu>(x87); }

}  // namespace xtal::cpu386
