// Watch: who observes, and setting the board up for what they want.
#include <algorithm>
#include <utility>

#include "board/board.hpp"

namespace xtal {

Watch::~Watch() {
  for (Observer* observer : observers_) observer->impl_ = nullptr;
}

void Watch::add(Observer& observer) {
  observers_.push_back(&observer);
  wishes_changed_ = true;
}

void Watch::remove(Observer& observer) {
  std::erase(observers_, &observer);
  std::erase(set_aside_, &observer);
  std::erase(workers_, &observer);
  wishes_changed_ = true;
}

void Watch::want(Observer& observer, unsigned bit, bool on) {
  const std::uint32_t wants = (observer.wants_ & ~(1U << bit)) | (on ? 1U << bit : 0);
  wishes_changed_ |= std::exchange(observer.wants_, wants) != wants;
}

void Watch::set_alone(Observer& observer, bool on) {
  if (on == alone()) return;
  if (on) suspend();
  observers_ = std::exchange(set_aside_, on ? observers_ : std::vector<Observer*>{});
  if (on) observers_ = {&observer};
  wishes_changed_ = true;
}

void Watch::begin_run() {
  stop_asked_ = false;
  if (wishes_changed_) apply_wishes();
}

void Watch::resume() {
  const bool edited = std::exchange(edited_, false);
  for (Observer* observer : observers_) observer->resuming(edited);
  if (wishes_changed_) apply_wishes();
}

void Watch::apply_wishes() {
  for (Observer* observer : observers_) {
    if (!std::exchange(observer->begun_, true)) observer->begin();
  }
  wishes_changed_ = false;
  if (!active_) requested_.fill(board_.program_time());
  active_ = !observers_.empty();
  if (!active_) {
    handlers_.clear();
    stack.assign({});
  }

  std::uint32_t wants = 0;
  bool all_work = false, software_interrupts = false, short_runs = false;
  for (const Observer* observer : observers_) {
    wants |= observer->wants_;
    all_work |= observer_wants(*observer, work_bit) && !observer_wants(*observer, rounds_bit);
    software_interrupts |= !observer_wants(*observer, only_irqs_bit);
    short_runs |= !observer_wants(*observer, long_runs_bit);
  }
  set_wants(wants, all_work);
  wants_software_interrupts_ = software_interrupts;
  wants_short_runs_ = short_runs;
  for (unsigned i = 0; i < signal_count; ++i) levels_[i] = level(static_cast<Signal>(i));
  board_.timer->wake();
  board_.monitor->wake();

  std::vector<std::uint32_t> addresses;
  Pages pages{};
  workers_.clear();
  for (Observer* observer : observers_) {
    if (observer_wants(*observer, work_bit)) workers_.push_back(observer);
    addresses.insert(addresses.end(), observer->addresses_.begin(), observer->addresses_.end());
    for (const MemoryRange& range : observer->ranges_) {
      const std::uint64_t end =
          std::min<std::uint64_t>(std::uint64_t{range.first} + range.length, Bus::size);
      for (std::uint32_t page = range.first / Bus::page_size; page * Bus::page_size < end; ++page) {
        pages[page].first |= range.reads;
        pages[page].second |= range.writes;
      }
    }
  }
  set_traps(std::move(addresses), pages);
}

/// A processor may empty its caches for a new hook, so only changes are passed on.
void Watch::set_wants(std::uint32_t wants, bool all_work) {
  const std::uint32_t changed = std::exchange(wants_, wants) ^ wants;
  Processor& cpu = *board_.cpu;
  if ((changed >> calls_bit & 1) != 0) cpu.watch_flow(wants_bit(calls_bit) ? this : nullptr);
  if ((changed >> pins_bit & 1) != 0) {
    const std::function tell = [this](const BusClock& pins) { clocked(pins); };
    cpu.watch_pins(wants_bit(pins_bit) ? tell : nullptr);
  }
  if (std::exchange(wants_all_work_, all_work) != all_work || (changed >> work_bit & 1) != 0) {
    const std::function tell = [this](std::span<const Work> works) {
      for (Observer* observer : workers_) observer->worked(works);
    };
    cpu.watch_work(wants_bit(work_bit) ? tell : nullptr, !all_work);
  }
}

void Watch::set_traps(std::vector<std::uint32_t> addresses, const Pages& pages) {
  if (addresses != addresses_) {
    addresses_ = std::move(addresses);
    board_.cpu->set_breakpoints(addresses_);
  }
  for (std::uint32_t page = 0; page < pages.size(); ++page) {
    if (std::exchange(pages_[page], pages[page]) == pages[page]) continue;
    board_.decoder.divert(page * Bus::page_size, pages[page].first, pages[page].second);
  }
  wants_memory_ = pages != Pages{};
}

void Watch::processor_changed() {
  // The old one may have trapped on the instruction that the new one stands at.
  const auto [next, top] = board_.cpu->place();
  stack.pop(next, top);
  std::vector<Call> calls = stack.calls();
  // The old processor's run has ended, which is all that these hear of the time.
  for (Observer* observer : observers_) {
    if (active_ && observer_wants(*observer, long_runs_bit))
      observer->reached(board_.program_time());
  }
  suspend();
  stack.assign(std::move(calls));
  begin_run();
}

void Watch::suspend() {
  leave_down_to(0, false);
  stack.assign({});
  for (Observer* observer : observers_) observer->begun_ = false;
  set_wants(0, false);
  set_traps({}, {});
  active_ = false;
  acknowledged_.reset();
  wishes_changed_ = true;
}

}  // namespace xtal
