#include "board/waiting/skipper.hpp"

#include <algorithm>
#include <bit>
#include <utility>
#include <vector>

#include "board/board.hpp"

namespace xtal::waiting {
namespace {

// These decide only how much time is saved. A look costs about as much as `worth_a_look`
// instructions, so the pauses between fruitless ones grow until they cost a working program little.
constexpr std::uint64_t worth_a_look = 500;
constexpr Clocks first_pause = 512, longest_pause = 1 << 21;
constexpr Clocks shortest_run = 4096;

// How far a look goes before the registers are as they were.
constexpr Clocks longest_lap = 8192;
constexpr unsigned most_writes = 256, most_visits = 6;
// Refresh and the loop may take a lap for each clock of its period to fall in step again.
constexpr unsigned most_laps = 128;

}  // namespace

Skipper::Skipper(Board& machine) : LoggingBus(machine), machine_(machine), rehearsal_(machine) {}

bool Skipper::would_look_before(Clocks end) const {
  const Watch& watch = machine_.watch;
  return end >= std::max(next_look_, machine_.cpu->clocks()) + shortest_run &&
         !(watch.active() && watch.follows_instructions());
}

void Skipper::run(Time until, Clocks end) {
  Processor& cpu = *machine_.cpu;
  if (cpu.clocks() < next_look_) return machine_.run_processor(machine_, until, next_look_);

  const std::optional<Round> round = find_round(until, end);
  const std::uint64_t rounds = round ? skip(*round, end) : 0;
  machine_.watch.round_repeated(rounds);
  const bool paid = round && rounds * round->instructions >= worth_a_look;
  pause_ = paid ? first_pause : std::min(pause_ + pause_ / 2 + first_pause, longest_pause);
  next_look_ = cpu.clocks() + pause_ + (round ? 2 * round->clocks : 0);
}

/// Brent's search for a cycle, among the visits to the instruction at which the look began.
std::optional<Round> Skipper::find_round(Time until, Clocks end) {
  Processor& cpu = *machine_.cpu;
  if (cpu.repeating()) return {};
  const std::uint32_t anchor = cpu.place().code.address();
  std::vector<std::uint32_t> stops = machine_.watch.addresses();
  stops.push_back(anchor);
  struct Look {  // A card may throw
    Skipper& skipper;
    ~Look() {
      skipper.looking_ = false;
      skipper.machine_.cpu->set_breakpoints(skipper.machine_.watch.addresses());
    }
  } look{*this};
  cpu.set_breakpoints(stops);
  looking_ = true;
  calls_ = 0;

  std::any mark;
  Clocks began = 0;
  std::uint64_t instructions = 0;
  for (unsigned lap = 0; lap < most_laps; ++lap) {
    if (lap == 0 || std::has_single_bit(lap)) {
      mark = cpu.remember();
      began = cpu.clocks();
      instructions = cpu.instructions();
      round_ = {};
      clear_log();
      machine_.watch.round_begins();
    }
    // A lap ends when the registers are as before, since it may call one subroutine several times.
    // The first may still hold values from before the loop.
    const Registers before = cpu.registers();
    writes_ = 0;
    const Clocks limit = std::min(end, cpu.clocks() + longest_lap);
    unsigned visits = 0;
    do {
      if (++visits > most_visits || !run_to(anchor, until, limit)) return {};
    } while (lap != 0 && cpu.registers() != before);

    if (!memory_is_as_before()) {
      if (lap >= most_visits) return {};
    } else if (cpu.has_returned_to(mark)) {
      round_.clocks = cpu.clocks() - began;
      round_.instructions = cpu.instructions() - instructions;
      return round_;
    }
  }
  return {};
}

bool Skipper::run_to(std::uint32_t address, Time until, Clocks end) {
  const Processor& cpu = *machine_.cpu;
  do {
    follow_map();
    machine_.run_processor(*this, until, end);
    const bool stopped = !machine_.outbox.error().empty() || machine_.watch.stop_asked();
    if (!looking_ || stopped || calls_ != 0 || cpu.clocks() >= end) return false;
    const std::vector<std::uint32_t>& wanted = machine_.watch.addresses();
    if (std::ranges::count(wanted, cpu.place().code.address()) != 0) return false;
  } while (cpu.repeating() || cpu.place().code.address() != address);
  return true;
}

/// Returns the number of rounds skipped.
std::uint64_t Skipper::skip(const Round& round, Clocks end) {
  Processor& cpu = *machine_.cpu;
  const Time change =
      std::min({round.steady_until, machine_.scheduler.next(), machine_.time_of(end)});
  const Clocks last = machine_.clock_at(change);
  if (last <= cpu.clocks()) return 0;
  std::uint64_t rounds = (last - 1 - cpu.clocks()) / round.clocks;
  if (round.flickering != 0) {
    const int bits = std::popcount(round.flickering);
    const std::uint64_t rehearsals = std::uint64_t{1} << 2 * bits;
    if (bits > 2 || rounds < 4 * rehearsals) return 0;
    if (!machine_.watch.unheard([&] { return rehearsal_.ignores_flicker(cpu, round); })) return 0;
    --rounds;  // The last one brings in the bits as they really are
  }
  cpu.skip(rounds * round.clocks, rounds * round.instructions);
  machine_.catch_up_with_processor();
  return rounds;
}

unsigned Skipper::transfer(BusCycle& cycle) {
  if (store(cycle)) {
    if (++writes_ > most_writes) give_up();
    return 0;
  }
  const unsigned waits = board().transfer(cycle);
  follow_map();
  const bool unseen = !cycle.word && !machine_.watch.wants_ports();
  if (unseen && cycle.status == BusStatus::port_write) {
    ++calls_;
    machine_.cpu->stop_by(0);
  } else if (!unseen || cycle.status != BusStatus::port_read || !is_steady(cycle, waits)) {
    give_up();
  }
  return waits;
}

bool Skipper::is_steady(const BusCycle& read, unsigned waits) {
  ++round_.reads;
  const auto port = static_cast<std::uint16_t>(read.address);
  const auto known = std::ranges::find(round_.polls, port, &Poll::port);
  if (known != round_.polls.end()) return machine_.now() < round_.steady_until;
  const Device::Steady steady = machine_.decoder.steady(port);
  round_.polls.push_back({port, static_cast<std::uint8_t>(read.data), steady.flickering, waits});
  round_.flickering |= steady.flickering;
  round_.steady_until = std::min(round_.steady_until, steady.until);
  return machine_.now() < steady.until;
}

void Skipper::notice(Notice notice) {
  board().notice(notice);
  const bool heard = notice.kind <= Notice::Kind::interrupt_return;
  if (heard && machine_.watch.wants_software_interrupts()) give_up();
}

void Skipper::coprocessor_error(bool level) {
  board().coprocessor_error(level);
  give_up();
}

void Skipper::note_poke(std::uint32_t address) {
  std::uint8_t* page = board().writable(address % size);
  looking_ = page != nullptr && ++writes_ <= most_writes;
  if (looking_) note(page + address % page_size);
}

void Skipper::give_up() {
  looking_ = false;
  machine_.cpu->stop_by(0);
}

}  // namespace xtal::waiting
