#include "cpu8086/engine.hpp"

#include "cpu8086/cached.hpp"
#include "cpu8086/chain.hpp"
#include "cpu8086/sequence.hpp"

namespace xtal::cpu8086 {
namespace {

// A run ends between instructions, unless one has so many prefixes that it may never end.
constexpr Word most_prefixes = 16;

std::uint64_t queue_of(const BusUnit& unit, std::uint64_t code) {
  return code & ((std::uint64_t{1} << unit.fetched() * 8) - 1);
}

}  // namespace

Engine::Engine(Options options) : handlers_(handlers(options.i186)) {
  cpu.options = options;
  cpu.unit.byte_bus = options.byte_bus;
}

void Engine::run(Bus& bus, Clocks until) {
  bus_ = &bus;
  set_end(until);
  meter_.start(cpu.clock);
  try {
    while (unfinished()) {
      if (cpu.hold || (cpu.phase == Phase::halted && !cpu.interrupt_due())) {
        stand_still();
        if (cpu.hold) break;
        continue;
      }
      if (enter_cache()) {
        run_cached();
      } else {
        step_by_clocks();
      }
      if (cpu.phase == Phase::halted) break;
    }
    meter_.hand_over();
  } catch (...) {
    // The bus has thrown. The instruction stays half done, but the processor can be run or saved.
    make_real();
    attend();
    in_call_ = extending_ = false;
    cpu.restart_at(cpu.ip);
    bus_ = nullptr;
    throw;
  }
  bus_ = nullptr;
}

/// A processor that only ever takes single steps needs no memory for blocks.
XTAL_INLINE void Engine::set_end(Clocks until) {
  pins.until = until;
  if (!blocks_.ready() && cpu.clock + block_margin < until) renew_blocks();
}

bool Engine::unfinished() const {
  return cpu.clock < pins.until ||
         (cpu.phase == Phase::after_prefix && Word(cpu.ip - cpu.start.offset - 1) < most_prefixes);
}

void Engine::watch_work(Processor::WorkWatcher watcher, bool in_bulk) {
  meter_.watch(std::move(watcher), in_bulk);
  cache_.count_stalls(meter_.on());
  last_id_ = Transitions::none;
}

/// In a halt, or between steps while HOLD is high.
void Engine::stand_still() {
  const auto still = [&] {
    return cpu.clock < pins.until &&
           (cpu.hold || (cpu.phase == Phase::halted && !cpu.interrupt_due()));
  };
  while (pins.watcher && still()) stepped().tick();
  while (still()) {
    const Clocks next = std::max(cpu.next_intr_change(), cpu.clock + 1);
    cpu.skip(std::min(pins.until, next) - cpu.clock);
  }
  if (meter_.on()) meter_.report_with_stalls(Work::Kind::halt, cpu.start, cpu.clock);
}

/// After a step, for the profiler and the debugger.
void Engine::probe(Work::Kind kind) {
  if (cpu.phase == Phase::after_prefix) return;
  if (meter_.on()) {
    meter_.report_with_stalls(kind, kind == Work::Kind::interrupt ? cpu.here() : cpu.start,
                              cpu.clock);
  }
  if (may_be_at_breakpoint() && cpu.phase == Phase::between_instructions &&
      breakpoints.at(cpu.address(cs, cpu.ip))) {
    stop_by(0);
  }
}

void Engine::step_by_clocks() {
  Stepped eu = stepped();
  const bool i186 = cpu.options.i186;
  const auto resume = [&](Byte opcode) { decode<Stepped>(opcode, i186)(eu, opcode); };
  const auto start = [&] {
    steps::await_byte(eu);
    const Byte opcode = cpu.queue;
    take_opcode(eu, opcode, i186);
    resume(opcode);
  };
  const Work::Kind kind = step(eu, start, resume);
  if (probed()) probe(kind);
}

/// Instructions that need no look at anything in between.
XTAL_INLINE void Engine::run_plain() {
  do {
    chain_ends_ = std::clamp(limit_, cpu.clock + 1, cpu.clock + x86::longest_chain);
    cpu.start.segment = cpu.segments[cs];
    has_time_for_block() ? enter(cpu.ip) : begin(cpu.ip);
  } while (cpu.clock < limit_ && window_.holds(cpu.ip));
  chain_ends_ = 0;
  if (may_be_at_breakpoint()) probe(Work::Kind::instruction);
}

/// The same with no chain, so that each one is reported.
void Engine::run_metered() {
  for (;;) {
    cpu.start.segment = cpu.segments[cs];
    begin(cpu.ip);
    if (cpu.clock >= limit_ || !window_.holds(cpu.ip)) return probe(Work::Kind::instruction);
    meter_.report_with_stalls(Work::Kind::instruction, cpu.start, cpu.clock);
    if (cpu.clock >= limit_) return;  // The watcher has stopped the run
  }
}

/// Sets the limit for plain instructions. Returns the first clock in which INTR may change, if that
/// matters.
XTAL_INLINE Clocks Engine::plan_run() {
  const bool quiet = !(cpu.nmi_pending | cpu.trap_pending | cpu.flags.trap);
  limit_ = quiet ? pins.until : 0;
  if (!cpu.flags.interrupt) return no_change;

  Clocks change = cpu.next_intr_change();
  if (pins.time_keeper && pins.until < no_change - intr_latency) {
    change = std::min(change, pins.until + intr_latency);
  }
  limit_ = cpu.sees_intr() ? 0 : std::min(limit_, change - std::min(change, longest_opcode_wait));
  return change;
}

/// From `change` on it goes as the definition does, a clock at a time. Only the definition counts
/// the stalls.
void Engine::await_opcode(Clocks change) {
  if (cache_.counts_stalls()) return make_real();
  const Clocks arrives = cpu.clock + cache_.clocks_of(id_, {Script::take}) - 1;
  if (arrives < change || cpu.interrupt_due()) return;
  while (cpu.clock < arrives) {
    Script script;
    script.add(Script::compute, std::max(change, cpu.clock + 1) - cpu.clock);
    settle(script);
    if (pins.is_late(cpu)) keep_time();
    if (is_real() || cpu.interrupt_due()) return;
  }
}

void Engine::keep_time() {
  call_bus([this](Bus& /*bus*/) {
    pins.time_keeper(cpu.clock - intr_latency);
    return true;
  });
}

/// A run that has been stopped outright stays so.
XTAL_INLINE bool Engine::extend_run() {
  if (pins.until == 0 || !pins.run_extender) return false;
  extending_ = true;
  set_end(call_bus([this](Bus& /*bus*/) { return pins.run_extender(); }));
  extending_ = false;
  return !is_real() && unfinished();
}

void Engine::run_cached() {
  const auto start = [&] { execute(cpu.ip); };
  const auto resume = [&](Byte opcode) { handlers_[opcode](*this, 0, cpu.ip); };
  do {
    if (!window_.holds(cpu.ip) && !open_window(cpu.ip)) break;
    const Clocks change = plan_run();
    const bool between = cpu.phase == Phase::between_instructions;
    const bool close = between && cpu.clock + longest_opcode_wait >= change;
    if (close) await_opcode(change);
    if (is_real()) return step_by_clocks();
    // Short of the limit, no interrupt can be due.
    const bool due = (close || cpu.clock >= limit_) &&
                     (cpu.nmi_pending || cpu.trap_pending || cpu.flags.trap || cpu.takes_intr());
    if (due || !between || cpu.shadow != Shadow::none) {
      Cached eu(*this, LiveCode(0, cpu.ip));
      const Work::Kind kind = step(eu, start, resume);
      if (probed()) probe(kind);
    } else if (meter_.on()) {
      run_metered();
    } else {
      run_plain();
    }
  } while (!is_real() && (unfinished() || extend_run()));
  make_real();
}

bool Engine::enter_cache() {
  if (pins.watcher || !Transitions::worth_caching(cpu.unit)) return false;
  if (!open_window(cpu.ip) || cpu.queue != queue_of(cpu.unit, code_ahead())) return false;
  const bool unchanged = last_id_ != Transitions::none && cache_.unit(last_id_) == cpu.unit;
  id_ = unchanged ? last_id_ : cache_.number(cpu.unit);
  reach_ = cpu.unit.capacity();
  return true;
}

void Engine::make_real() {
  if (!is_real()) make_real(in_call_ ? code_at_call_ : code_ahead());
}

/// Afterwards every jump and every write takes the slow way, until the instruction ends.
void Engine::make_real(std::uint64_t code) {
  cpu.unit = cache_.unit(id_);
  cpu.queue = queue_of(cpu.unit, code);
  last_id_ = std::exchange(id_, Transitions::none);
  window_.close();
  reach_ = UINTPTR_MAX;
  attend();
}

void Engine::settle_slowly(Script script) { settle_exactly(script); }

void Engine::play(Script script) {
  Stepped real = stepped();
  script.play(real);
}

Script Engine::flush_slowly(Script script, Word target) {
  if (!is_real() && open_window(target)) {
    cpu.ip = target;
    script.add(Script::flush + (target & 1));
    return script;
  }
  settle(script);
  make_real();
  stepped().flush(target);
  return {};
}

}  // namespace xtal::cpu8086
