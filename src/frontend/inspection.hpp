// The observers that the options ask for, and what they have to say when the run ends.
#pragma once

#include <deque>
#include <optional>

#include "frontend/options.hpp"
#include "frontend/output/outputs.hpp"
#include "xtal/debugger.hpp"
#include "xtal/inspect.hpp"
#include "xtal/profile.hpp"

namespace xtal::frontend {

class Inspection {
 public:
  /// The program must have been loaded. Throws Error for a breakpoint that cannot be set.
  Inspection(Machine& machine, const Options& options, const Outputs& outputs);

  const Symbols& symbols() const { return symbols_; }
  /// These two begin to watch when they are first asked for.
  Debugger& debugger();
  Profile& profile();
  bool profiling() const { return profile_.has_value(); }

  /// The breakpoint that has ended the last run, and the calls that led there.
  std::string hit_in_words();
  std::vector<Finding> findings() const;
  std::array<IrqFigures, 8> irq_figures() const;
  /// The instruction that the processor stands at, and the calls that led there, innermost first.
  std::string where() const;
  std::vector<std::string> callers() const;
  /// The same in a few words.
  std::string whereabouts() const;

  /// Completes the traces, and tells the user of the findings and the dearest functions.
  void finish();

 private:
  /// The machine follows interrupts for any observer, and calls if it is asked to.
  struct Follower final : Observer {
    Follower(Machine& machine, bool calls) : Observer(machine) {
      want_calls(calls);
      want_only_irqs();
      want_long_runs();
    }
  };

  void start_trace(OutputFile& file);

  Machine& machine_;
  const Options& options_;
  Symbols symbols_;
  std::optional<Follower> follower_;
  std::optional<Lint> lint_;
  std::optional<IrqStatistics> statistics_;
  std::deque<Trace> traces_;
  std::optional<Debugger> debugger_;
  std::optional<Profile> profile_;
};

/// A heading, the dearest functions, and the total.
std::vector<std::string> profile_table(const Profile& profile, std::size_t most_functions);

}  // namespace xtal::frontend
