#include "cpu8086/state.hpp"

namespace xtal::cpu8086 {
namespace {

struct RefreshFields {
  Refresh& refresh;

  void fields(Fields& f) {
    f("period", refresh.period);
    f("countdown", refresh.countdown);
    f("extra", refresh.extra);
    f("stage", refresh.stage, Refresh::last_stage);
    f("late", refresh.late);
    f("again", refresh.again);
    f("deferred", refresh.deferred);
    f("transfers", refresh.transfers);
    f("transferring", refresh.transferring);
    f("wait_state", refresh.wait_state);
    f.require((refresh.period == 0) == (refresh.countdown == 0), "refresh has no next request");
    f.require(refresh.period == 0 || refresh.period >= Refresh::shortest_period,
              "refresh leaves no time for anything");
  }
};

// Between steps no operand cycle is waiting for the bus.
struct BusUnitFields {
  BusUnit& unit;

  void fields(Fields& f) {
    using Cycle = BusUnit::Cycle;
    f("t_state", unit.t, TState::t4);
    f("cycle", unit.cycle, Cycle::operand);
    f("next_cycle", unit.next, Cycle::code);
    f("address_ready", unit.address_ready);
    f("queued", unit.queued, 6);
    f("arriving", unit.arriving, 2);
    f("odd", unit.odd);
    f("suspended", unit.suspended);
    f("waits", unit.waits);
    f("locked", unit.locked);
    const unsigned promised = unit.next != Cycle::code ? 0 : unit.byte_bus ? 1 : 2;
    f.require(unit.queued + unit.arriving + promised <= unit.capacity(), "the queue overflows");
    f.require((unit.t == TState::ti) == (unit.cycle == Cycle::none) &&
                  (unit.arriving != 0) == (unit.cycle == Cycle::code) &&
                  (unit.next != Cycle::none || !unit.address_ready) &&
                  (unit.next == Cycle::none || unit.t != TState::t1) &&
                  (unit.cycle != Cycle::operand || unit.t >= TState::t3),
              "the bus unit is in no possible state");
  }
};

}  // namespace

void State::restart_at(Word offset) {
  ip = offset;
  phase = Phase::between_instructions;
  drop_prefixes();
  queue = 0;
  unit = {.byte_bus = unit.byte_bus, .refresh = unit.refresh};
  unit.flush(offset & 1);
}

void State::skip(Clocks clocks) {
  clock += clocks;
  Refresh later = unit.refresh;
  later.skip(clocks);
  if (unit.between_cycles()) {
    unit.refresh = later;
  } else {  // The cycle that stands still must go on as it began
    unit.refresh.countdown = later.countdown;
    unit.refresh.extra = later.extra;
  }
}

void State::reset() {
  segments = {0, 0xFFFF, 0, 0, 0};
  flags.set_word(0);
  shadow = Shadow::none;
  nmi_pending = trap_pending = false;
  fpu = {};
  restart_at(0);
}

Registers State::registers() const {
  return {words[ax],
          words[cx],
          words[dx],
          words[bx],
          words[sp],
          words[bp],
          words[si],
          words[di],
          segments[es],
          segments[cs],
          segments[ss],
          segments[ds],
          next_instruction().offset,
          flags_word()};
}

void State::fields(Fields& f) {
  constexpr std::array word_names{"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"};
  constexpr std::array segment_names{"es", "cs", "ss", "ds"};
  for (unsigned i = 0; i < word_names.size(); ++i) f(word_names[i], words[i]);
  for (unsigned i = 0; i < segment_names.size(); ++i) f(segment_names[i], segments[i]);
  f("ip", ip);
  Word flag_bits = flags_word();
  f("flags", flag_bits);
  flags.set_word(flag_bits);

  f("clocks", clock);
  f("instructions", instructions);
  f("phase", phase, Phase::halted);
  f("start_cs", start.segment);
  f("start_ip", start.offset);
  f("segment_override", override, no_segment);
  f("repeat", repeat, Repeat::while_zero);
  f("string_opcode", string_opcode);
  f("last_offset", last_offset);

  f("shadow", shadow, Shadow::everything);
  f("intr", intr);
  f("intr_from", intr_from);
  f("intr_before", intr_before);
  f("nmi", nmi);
  f("nmi_pending", nmi_pending);
  f("trap_pending", trap_pending);
  f("hold", hold);

  BusUnitFields unit_fields{unit};
  RefreshFields refresh_fields{unit.refresh};
  f("bus_unit", unit_fields);
  f("queue", queue, (std::uint64_t{1} << (unit.queued + unit.arriving) * 8) - 1);
  f("refresh", refresh_fields);
  // Format 1 may hold the byte of a fetch that refresh is still keeping from the bus.
  queue &= (std::uint64_t{1} << unit.fetched() * 8) - 1;
  f.require(unit.suspended == (phase == Phase::halted), "only a halted processor fetches no code");
  f("x87", fpu);
}

}  // namespace xtal::cpu8086
