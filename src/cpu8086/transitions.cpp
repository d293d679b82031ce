#include "cpu8086/transitions.hpp"

#include <utility>

namespace xtal::cpu8086 {
namespace {

constexpr std::size_t fewest_entries = 1 << 10;
constexpr std::size_t most_entries = 1 << 18;  // 4 MiB
constexpr std::size_t most_units = 50'000;
constexpr std::size_t most_phases = 80;
constexpr std::size_t most_displaced = 30'000;

/// A bus unit that is connected to nothing.
struct Rehearsal {
  BusUnit state;
  std::uint32_t clocks = 0;
  Stalls stalled{};

  BusUnit& unit() { return state; }
  Stalls& stalls() { return stalled; }
  void tick() {
    state.tick();
    ++clocks;
  }
};

}  // namespace

std::size_t Transitions::Hash::operator()(const BusUnit& unit) const {
  std::size_t hash = unit.refresh.countdown;
  for (const unsigned part :
       {unsigned{unit.refresh.stage}, static_cast<unsigned>(unit.t), unsigned{unit.queued},
        static_cast<unsigned>(unit.cycle), static_cast<unsigned>(unit.next), unit.refresh.period}) {
    hash = hash * 13 + part;
  }
  return hash;
}

Transitions::Id Transitions::number(const BusUnit& unit) {
  Id nothing = none;
  make_room(nothing, 1);
  return add_unit(unit);
}

/// A script meets the same state in every phase of refresh. So those states are numbered side by
/// side, and their entries share the lines of the host's cache.
Transitions::Id Transitions::add_unit(const BusUnit& unit) {
  if (const auto known_unit = ids_.find(unit); known_unit != ids_.end()) return known_unit->second;
  const Refresh& refresh = unit.refresh;
  const bool in_step = refresh == Refresh{refresh.period, refresh.countdown} &&
                       refresh.countdown <= refresh.period && refresh.period <= most_phases;
  const auto add = [this](const BusUnit& one) {
    const auto [added, is_new] = ids_.try_emplace(one, units_.size());
    if (is_new) units_.push_back(one);
    return added->second;
  };
  if (in_step) {
    BusUnit phase = unit;
    for (std::uint32_t left = refresh.period; left != 0; --left) {
      phase.refresh.countdown = left;
      add(phase);
    }
  }
  return add(unit);
}

const Transitions::Entry& Transitions::fill(Id from, Script script) {
  if (const Entry* entry = bring_back(from, script)) return *entry;
  make_room(from, 1);
  Rehearsal rehearsal{units_[from]};
  script.play(rehearsal);
  ++used_;
  return put(from, {tag_of(script), add_unit(rehearsal.state), rehearsal.clocks},
             rehearsal.stalled);
}

const Transitions::Entry* Transitions::bring_back(Id from, Script script) {
  const auto kept = displaced_.find({from, tag_of(script)});
  return kept != displaced_.end() ? &put(from, kept->second.entry, kept->second.stalls) : nullptr;
}

const Transitions::Entry& Transitions::put(Id from, Entry entry, Stalls stalled) {
  const std::uint32_t index = place(from, {~entry.tag});
  std::swap(entries_[index], entry);
  if (counting_) std::swap(stalls_[index], stalled);
  if (entry.tag != 0) {
    if (displaced_.size() == most_displaced) displaced_.clear();
    const Id its_state = (index - row({~entry.tag})) & mask_;
    displaced_.try_emplace({its_state, entry.tag}, Displaced{entry, stalled});
  }
  return entries_[index];
}

const Transitions::Entry& Transitions::merge(Id& from, Path path, std::span<const Script> scripts) {
  make_room(from, scripts.size());
  Entry sum{tag_of(path, scripts.back()), from, 0};
  for (const Script script : scripts) {
    if (script.bits == 0) continue;
    const Entry& entry = find(sum.to, script);
    sum.to = entry.to;
    sum.clocks += entry.clocks;
  }
  return merged_[place(from, path, scripts.back())] = sum;
}

void Transitions::count_stalls(bool on) {
  if (std::exchange(counting_, on) != on) entries_.clear();
}

/// For `more` calls of add_unit(). The table grows early, so that guess() is nearly always right,
/// and starts again when there are too many states. `kept` then gets a new number.
void Transitions::make_room(Id& kept, std::size_t more) {
  if (entries_.empty() || units_.size() + more * most_phases > most_units) {
    const BusUnit unit = kept != none ? units_[kept] : BusUnit{};
    entries_.clear();
    resize(fewest_entries);
    // Before the first state there is nothing to forget, and the table stays untouched.
    if (!units_.empty() && merged_.data() != nullptr) forget_paths();
    used_ = 0;
    displaced_.clear();
    units_.assign(1, {});
    ids_.clear();
    if (kept != none) kept = add_unit(unit);
  } else if (std::max(used_, units_.size()) >= entries_.size() / 16 &&
             entries_.size() < most_entries) {
    resize(entries_.size() * 4);
  }
}

void Transitions::resize(std::size_t size) {
  const std::vector<Entry> old = std::exchange(entries_, std::vector<Entry>(size));
  const std::vector<Stalls> old_stalls =
      std::exchange(stalls_, std::vector<Stalls>(counting_ ? size : 0));
  const std::uint32_t old_mask = std::exchange(mask_, size - 1);
  static constexpr Entry no_entry;
  guesses_ = counting_ ? &no_entry : entries_.data();
  guess_mask_ = counting_ ? 0 : mask_;
  for (std::uint32_t index = 0; index < old.size(); ++index) {
    if (old[index].tag == 0) continue;
    const Id from = (index - row({~old[index].tag})) & old_mask;
    put(from, old[index], counting_ ? old_stalls[index] : Stalls{});
  }
}

}  // namespace xtal::cpu8086
