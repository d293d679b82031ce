// What the board needs of a processor, whichever one is fitted.
#pragma once

#include <any>
#include <cstdint>
#include <functional>
#include <span>

#include "core/block_writer.hpp"
#include "xtal/bus.hpp"
#include "xtal/fields.hpp"
#include "xtal/registers.hpp"
#include "xtal/work.hpp"

namespace xtal {

namespace x87 {
class Fpu;
}

/// Follows the calls. `stack` is SS:SP after the instruction. Of the processor's functions, only
/// stop_by() and report_work_soon() may be used from here.
class FlowWatcher {
 public:
  virtual ~FlowWatcher() = default;
  virtual void called(FarAddress from, FarAddress return_to, FarAddress target,
                      FarAddress stack) = 0;
  /// RET, RETF and every indirect JMP, by which some compilers' helpers return.
  virtual void returned(FarAddress target, FarAddress stack) = 0;
};

class Processor {
 public:
  virtual ~Processor() = default;

  /// Runs whole steps until clocks() >= until. A step is an instruction with its prefixes, one
  /// round of a repeated string instruction, or the entry to an interrupt; a halted processor
  /// skips to `until`. run() also returns as soon as HLT has halted the processor. How a run is
  /// sliced changes nothing.
  virtual void run(Bus& bus, Clocks until) = 0;
  /// From inside a call to the bus: brings the end of the current run() forward.
  virtual void stop_by(Clocks until) = 0;

  /// A pulse of RESET, between runs. The x87 gets it too, and its error output falls without a call
  /// to the bus. clocks() and instructions() go on counting.
  virtual void reset() = 0;

  /// Levels. They may change inside a call to the bus.
  virtual void set_intr(bool level) = 0;
  virtual void set_nmi(bool level) = 0;
  /// For a board that knows the first clock in which INTR has its new level, past or future.
  virtual void set_intr_from(bool level, Clocks clock) = 0;
  /// An 8086 may look at INTR in a step that has outlasted its run. It then first calls `keeper`,
  /// which sets the lines as they were in the given clock. The keeper counts as a call to the bus.
  virtual void set_time_keeper(std::function<void(Clocks)> keeper) = 0;
  /// A run that has reached its end may call `extender`, and go on to the clock that it returns if
  /// that is still to come. This only saves the time of beginning another run: the extender may do
  /// what a call to the bus may, and a level that it sets counts as one set between runs.
  virtual void set_run_extender(std::function<Clocks()> extender) = 0;

  /// Null for none. Called between runs.
  virtual void set_block_writer(BlockWriter* writer) = 0;

  /// DRAM refresh asks for the bus at clock `first` and every `period` clocks after it; a period of
  /// 0 ends it. Called between runs.
  virtual void set_refresh(Clocks first, unsigned period) = 0;
  /// One more request of refresh, in a clock to come, in place of any earlier such; 0 for none.
  virtual void add_refresh(Clocks clock) = 0;
  /// A DMA channel asks for the bus for one transfer, as refresh does, and keeps it a clock longer.
  /// The processor works on until it needs the bus. Between runs, or inside a call to the bus.
  virtual void request_dma() = 0;
  /// Stands still for that long, as when another master keeps the bus. Called between runs.
  virtual void hold(Clocks clocks) = 0;

  virtual Clocks clocks() const = 0;
  /// A repeated string instruction counts once.
  virtual std::uint64_t instructions() const = 0;
  virtual bool halted() const = 0;
  /// Whether it stands between two rounds of a repeated string instruction.
  virtual bool repeating() const = 0;

  /// Between runs and in Bus::notice().
  virtual Registers registers() const = 0;
  /// The same for CS:IP and SS:SP alone.
  struct Place {
    FarAddress code, stack;
  };
  virtual Place place() const = 0;
  /// And for IF.
  virtual bool interrupts_enabled() const = 0;
  /// Between runs and in Bus::intercept(). Only a change of CS:IP empties the queue and ends a
  /// halt.
  virtual void set_registers(const Registers& registers) = 0;

  /// Null if there is none.
  virtual x87::Fpu* coprocessor() = 0;

  /// Where the instruction in progress, or else the last one, began. Valid in calls to the bus.
  virtual FarAddress instruction_address() const = 0;

  /// Reports every clock from now on, or none if `watcher` is empty. A processor that is timed by
  /// instruction has no pins to show.
  virtual void watch_pins(std::function<void(const BusClock&)> watcher) = 0;

  /// Reports all work, or none if `watcher` is empty: each step as it is finished, or else many at
  /// once, by the run's end. Only hold() goes unreported. The watcher may call stop_by() and the
  /// const functions. Called between runs.
  using WorkWatcher = std::function<void(std::span<const Work>)>;
  virtual void watch_work(WorkWatcher watcher, bool in_bulk) = 0;
  /// The step in progress is to be the last of its bulk.
  virtual void report_work_soon() = 0;
  /// Null for none.
  virtual void watch_flow(FlowWatcher* watcher) = 0;
  /// run() also returns when a step has brought the processor to an instruction at one of these
  /// linear addresses. A run that begins at one goes on. Called between runs.
  virtual void set_breakpoints(std::span<const std::uint32_t> addresses) = 0;

  // For skipping the rounds of a loop, between runs.

  /// A copy of the whole state, which recall() goes back to.
  virtual std::any remember() const = 0;
  virtual void recall(const std::any& remembered) = 0;
  /// Whether it would go on just as it did from there: only the two counts differ.
  virtual bool has_returned_to(const std::any& remembered) const = 0;
  /// Adds to the two counts, and changes nothing else.
  virtual void skip(Clocks clocks, std::uint64_t instructions) = 0;

  virtual void fields(Fields& f) = 0;
};

}  // namespace xtal
