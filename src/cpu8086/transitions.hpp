// The cache of the bus unit's transitions: (state, script) -> (state, clocks).
//
// A program reaches a few dozen states of the bus unit, times the phases of refresh, and has a few
// hundred scripts. Each script has a row, in which the state's number is the index. Rows start
// wherever their script's hash says, and may overlap. A miss is filled by playing the script on the
// clock-by-clock definition.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/zeroed.hpp"
#include "cpu8086/script.hpp"

namespace xtal::cpu8086 {

class Transitions {
 public:
  /// Numbers a state of the bus unit. It is good until the next call of number(), find() or
  /// merge(), any of which may empty a cache that is full.
  using Id = std::uint32_t;
  static constexpr Id none = 0;

  /// Names a series of scripts, which a last one of up to 32 bits is to follow. It is never 0.
  using Path = std::uint32_t;

  struct Entry {
    std::uint64_t tag = 0;
    Id to = none;
    std::uint32_t clocks = 0;

    /// The entry's place says which state it leads from.
    bool is_for(Script script) const { return tag == tag_of(script); }
    bool is_for(Path path, Script last) const { return tag == tag_of(path, last); }
  };

  /// Each clock of a long refresh period would be another set of states. A LOCK prefix is
  /// too rare to matter, and so is a fetch from a device that is still waiting.
  static bool worth_caching(const BusUnit& unit) {
    const Refresh& refresh = unit.refresh;
    return std::max({refresh.period, refresh.countdown, refresh.extra}) <= longest_period &&
           !unit.locked && unit.waits == 0;
  }

  Id number(const BusUnit& unit);
  const BusUnit& unit(Id id) const { return units_[id]; }

  /// The transition's entry if it is_for() the script. Some state must have a number.
  XTAL_INLINE const Entry& guess(Id from, Script script) const {
    return guesses_[(row(script) + from) & guess_mask_];
  }
  XTAL_INLINE const Entry& find(Id from, Script script) {
    const Entry& entry = entries_[place(from, script)];
    return entry.is_for(script) ? entry : fill(from, script);
  }
  /// How long the script would take. `from` gets its new number if the cache was full.
  unsigned clocks_of(Id& from, Script script) {
    if (!guess(from, script).is_for(script)) make_room(from, 1);
    return find(from, script).clocks;
  }
  /// It leads to `none` if it is not in the cache, or comes from there. Every number stays good.
  /// While stalls are counted, its own are added to `stalled`.
  XTAL_INLINE Entry known(Id from, Script script, Stalls& stalled) {
    const Entry* entry = &entries_[place(from, script)];
    if (!entry->is_for(script)) [[unlikely]] {
      entry = bring_back(from, script);
      if (entry == nullptr) return {};
    }
    if (counting_) [[unlikely]] {
      stalled = stalled + stalls(*entry);
    }
    return *entry;
  }

  /// The same for a path and its last script, merged. These entries are cheap to make again, so
  /// each simply replaces the one in its place. forget_paths() must have been called.
  XTAL_INLINE const Entry& guess(Id from, Path path, Script last) const {
    return merged_[place(from, path, last)];
  }
  /// `scripts` are the path's, and the last. `from` gets its new number if the cache was full.
  const Entry& merge(Id& from, Path path, std::span<const Script> scripts);
  void forget_paths() { merged_.clear(); }
  /// The paths are numbered so that their rows lie far apart.
  static Path path_numbered(std::uint32_t serial) { return serial * 0x9E37'79B9; }

  /// While stalls are counted guess() of a script is always wrong, so that nothing escapes find().
  /// A change ends every number.
  void count_stalls(bool on);
  bool counts_stalls() const { return counting_; }
  const Stalls& stalls(const Entry& entry) const { return stalls_[&entry - entries_.data()]; }

 private:
  static constexpr std::uint32_t longest_period = 1024;

  /// An entry whose place another has taken.
  struct Displaced {
    Entry entry;
    Stalls stalls;
  };
  using Key = std::pair<Id, std::uint64_t>;  // With the tag
  struct Hash {
    std::size_t operator()(const BusUnit& unit) const;
    std::size_t operator()(const Key& key) const { return key.first + row({key.second}); }
  };

  /// Neither is ever 0, which an empty entry has.
  XTAL_INLINE static std::uint64_t tag_of(Script script) { return ~script.bits; }
  XTAL_INLINE static std::uint64_t tag_of(Path path, Script last) { return last.bits << 32 | path; }
  XTAL_INLINE static std::uint32_t row(Script script) {
    return script.bits * 0x9E37'79B9'7F4A'7C15 >> 40;
  }
  XTAL_INLINE std::uint32_t place(Id from, Script script) const {
    return (row(script) + from) & mask_;
  }
  XTAL_INLINE static std::uint16_t place(Id from, Path path, Script last) {
    return path + (std::uint32_t(last.bits) * 0x9E37'79B9 >> 16) + from;
  }

  const Entry& fill(Id from, Script script);
  const Entry* bring_back(Id from, Script script);
  const Entry& put(Id from, Entry entry, Stalls stalled);
  Id add_unit(const BusUnit& unit);
  void make_room(Id& kept, std::size_t more);
  void resize(std::size_t size);

  const Entry* guesses_ = nullptr;
  std::uint32_t guess_mask_ = 0;
  std::uint32_t mask_ = 0;
  std::vector<Entry> entries_;  // More than there are states, so that no row meets itself
  Zeroed<Entry, UINT16_MAX + 1> merged_;
  bool counting_ = false;
  std::vector<Stalls> stalls_;  // Beside each entry, while they are counted
  std::size_t used_ = 0;
  std::unordered_map<Key, Displaced, Hash> displaced_;
  std::vector<BusUnit> units_;
  std::unordered_map<BusUnit, Id, Hash> ids_;
};

}  // namespace xtal::cpu8086
