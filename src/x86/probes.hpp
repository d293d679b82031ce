// A debugger's and a profiler's hold on a processor. None of it is the processor's state.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <utility>
#include <vector>

#include "core/processor.hpp"
#include "x86/inline.hpp"

namespace xtal::x86 {

class Breakpoints {
 public:
  void set(std::span<const std::uint32_t> addresses) {
    set_.assign(addresses.begin(), addresses.end());
    for (std::uint32_t& address : set_) address %= Bus::size;
    std::ranges::sort(set_);
  }
  bool any() const { return !set_.empty(); }
  std::span<const std::uint32_t> addresses() const { return set_; }
  bool at(std::uint32_t address) const { return std::ranges::binary_search(set_, address); }

 private:
  std::vector<std::uint32_t> set_;
};

/// Turns a processor's running totals into reports of Work.
class WorkMeter {
 public:
  WorkMeter() = default;
  WorkMeter(const WorkMeter&) = delete;
  WorkMeter& operator=(const WorkMeter&) = delete;

  Stalls stalls;  ///< Since the last report. A processor reports all its work with them, or none

  void watch(Processor::WorkWatcher watcher, bool in_bulk) {
    watcher_ = std::move(watcher);
    on_ = watcher_ != nullptr;
    bulk_ = in_bulk ? largest_bulk : 1;
    due_ = &works_[bulk_];
  }
  bool on() const { return on_; }
  bool wants_each_step() const { return on_ && bulk_ == 1; }

  void start(Clocks clock) {
    began_ = clock;
    stalls = {};
  }
  /// For the instructions of a block, but for the last.
  XTAL_INLINE void add(Work::Kind kind, FarAddress at, Clocks clock) {
    Work& work = *next_++;
    work.kind = kind;
    work.at = at;
    work.began = std::exchange(began_, clock);
    work.ended = clock;
  }
  XTAL_INLINE void report(Work::Kind kind, FarAddress at, Clocks clock) {
    add(kind, at, clock);
    if (next_ >= due_) hand_over();
  }
  XTAL_INLINE void report_with_stalls(Work::Kind kind, FarAddress at, Clocks clock) {
    next_->stalls = std::exchange(stalls, {});
    report(kind, at, clock);
  }
  void hand_over_soon() { due_ = works_.data(); }
  void hand_over() {
    due_ = &works_[bulk_];
    Work* const end = std::exchange(next_, works_.data());
    if (end != next_) watcher_({next_, end});
  }

  static constexpr std::size_t longest_block = 16;

 private:
  static constexpr std::size_t largest_bulk = 64;

  Processor::WorkWatcher watcher_;
  bool on_ = false;
  Clocks began_ = 0;
  std::size_t bulk_ = 1;
  std::array<Work, largest_bulk + longest_block> works_;
  Work* next_ = works_.data();
  Work* due_ = next_;
};

}  // namespace xtal::x86
