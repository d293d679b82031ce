// IrqStatistics: rate, latency and cost of each interrupt line.
#include <algorithm>
#include <cmath>

#include "xtal/inspect.hpp"

namespace xtal {

class IrqStatistics::Tally final : public Observer {
 public:
  explicit Tally(Machine& machine) : Observer(machine) {
    for (unsigned line = 0; line < lines_.size(); ++line) want(static_cast<Signal>(line));
    want_only_irqs();
    want_long_runs();
  }

  IrqFigures figures(unsigned index) const {
    const Line& line = lines_[index];
    IrqFigures figures{.taken = line.taken, .lost = line.lost};
    if (line.taken == 0) return figures;
    const auto taken = static_cast<double>(line.taken);
    if (line.running > Time{}) figures.rate = line.intervals / line.running.seconds();
    const double mean = line.latency_sum / taken;
    const double variance = std::max(line.latency_squares / taken - mean * mean, 0.0);
    figures.mean_latency = line.first_latency.seconds() + mean / Time::ticks_per_second;
    figures.longest_latency = line.longest_latency.seconds();
    figures.jitter = std::sqrt(variance) / Time::ticks_per_second;
    figures.longest_handler = line.longest_handler.seconds();
    if (watched_ > Time{}) figures.share = line.busy.seconds() / watched_.seconds();
    return figures;
  }

 private:
  struct Line {
    std::uint64_t taken = 0, lost = 0;
    bool unanswered = false;
    std::optional<Time> last_entry;
    double intervals = 0;
    Time running;  // The sum of those intervals
    // In ticks from the first latency, which keeps the variance from cancelling out.
    Time first_latency;
    double latency_sum = 0, latency_squares = 0;
    Time longest_latency, longest_handler, busy;
  };

  const Pic& pic() const { return view().pic(); }

  void begin() override {
    charged_until_ = view().now();
    for (Line& line : lines_) {
      line.unanswered = false;
      line.last_entry.reset();
    }
  }

  void changed(Time /*time*/, Signal signal, unsigned value) override {
    const auto index = static_cast<unsigned>(signal);
    if (value == 0) return;
    // A request that the processor is acknowledging right now has not been lost.
    const bool open = (pic().imr() >> index & 1) == 0;
    Line& line = lines_[index];
    if (line.unanswered && open && !view().entering(index)) ++line.lost;
    line.unanswered = open;
  }

  void entered(const Handler& handler) override {
    if (!handler.irq) return;
    charge(handler.entered);
    nest_.push_back(*handler.irq);

    Line& line = lines_[*handler.irq];
    line.unanswered = (pic().irr() >> *handler.irq & 1) != 0;
    ++line.taken;
    if (line.last_entry) {
      line.running += handler.entered - *line.last_entry;
      ++line.intervals;
    }
    line.last_entry = handler.entered;

    const Time latency = handler.entered - handler.requested;
    if (line.taken == 1) line.first_latency = latency;
    const auto offset = static_cast<double>(
        static_cast<std::int64_t>(latency.ticks() - line.first_latency.ticks()));
    line.latency_sum += offset;
    line.latency_squares += offset * offset;
    line.longest_latency = std::max(line.longest_latency, latency);
  }

  void left(Time time, const Handler& handler, bool /*by_iret*/) override {
    if (!handler.irq || nest_.empty()) return;
    charge(time);
    nest_.pop_back();
    Line& line = lines_[*handler.irq];
    line.longest_handler = std::max(line.longest_handler, time - handler.entered);
  }

  void reached(Time time) override { charge(time); }

  /// Gives the time since the last call to the innermost hardware handler.
  void charge(Time until) {
    const Time passed = until - charged_until_;
    charged_until_ += passed;
    watched_ += passed;
    if (!nest_.empty()) lines_[nest_.back()].busy += passed;
  }

  std::array<Line, 8> lines_;
  std::vector<unsigned> nest_;
  Time charged_until_, watched_;
};

IrqStatistics::IrqStatistics(Machine& machine) : tally_(std::make_unique<Tally>(machine)) {}
IrqStatistics::~IrqStatistics() = default;

std::array<IrqFigures, 8> IrqStatistics::figures() const {
  std::array<IrqFigures, 8> all;
  for (unsigned line = 0; line < all.size(); ++line) all[line] = tally_->figures(line);
  return all;
}

}  // namespace xtal
