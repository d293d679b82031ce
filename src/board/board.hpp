// The board: a processor, the address decoder and the scheduler, with every chip and card in a
// socket. It knows nothing of programs.
#pragma once

#include <memory>
#include <vector>

#include "board/advice.hpp"
#include "board/clock_generator.hpp"
#include "board/decoder.hpp"
#include "board/hardware.hpp"
#include "board/mixer.hpp"
#include "board/outbox.hpp"
#include "board/socket.hpp"
#include "board/waiting/skipper.hpp"
#include "board/watch.hpp"
#include "board/wiring/dma.hpp"
#include "board/wiring/interrupts.hpp"
#include "board/wiring/monitor.hpp"
#include "board/wiring/nmi.hpp"
#include "board/wiring/ppi.hpp"
#include "board/wiring/timer.hpp"
#include "core/processor.hpp"
#include "core/scheduler.hpp"

namespace xtal {

/// Time lasts 941 days; a machine stops well short of that.
inline constexpr Time end_of_time = 1_s * (900 * 86'400);

class Board final : public Bus, private BlockWriter {
 public:
  Board(const Hardware& parts, bool picture, bool sound);
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;

  /// If plug() throws, the device is taken out.
  Socket& attach(Part part, std::shared_ptr<Device> device);
  template <class T, class... Arguments>
  T* fit(const Part& part, Arguments&&... arguments) {
    const auto device = std::make_shared<T>(std::forward<Arguments>(arguments)...);
    attach(part, device);
    return device.get();
  }
  /// Takes out every device of that rank.
  void remove(Rank rank);
  /// Becomes another board, whose state must then be restored.
  void rebuild(const Hardware& parts);
  /// Between instructions: another clock, or another processor that goes on with the same
  /// registers.
  void change_processor(Cpu type, Time clock);

  /// Time since power-on: that of the access or event in hand, or else of the processor.
  Time now() const { return now_; }
  /// Times that users see count from the last call to restart_time().
  Time program_time() const { return now_ - origin_; }
  Time origin() const { return origin_; }
  void restart_time();

  /// Runs the processor for one step, or for a while towards `until`, and then deals with all that
  /// has come due. A halt and end_run() are sure to end it.
  void run(Time until, bool one_step);
  void deliver(const Input& input);
  /// A port access by the host, between instructions.
  std::uint8_t host_access(std::uint16_t port, std::optional<std::uint8_t> value);
  /// Brings the mixer up to now().
  void mix();
  /// Whether a request has reached the processor, or an event that is scheduled might bring one.
  bool interrupt_in_prospect() const;

  // For the skipper.

  /// Runs the processor on `bus` to clock `end`, which is not after `until`, and deals with all
  /// that has come due. Before `extend_until` it may then go on.
  void run_processor(Bus& bus, Time until, Clocks end, Time extend_until = {});
  void catch_up_with_processor();

  // For the sockets and the wiring.

  void schedule(std::size_t slot, Time time);
  bool in_access() const { return in_access_; }
  /// Ends the processor's run behind the instruction in progress.
  void end_run();
  void hold(Time length);
  /// The 8237 has the bus for that many transfers.
  void lend_bus(unsigned transfers);
  /// Sets INTR, which the processor's next clock is the first to see.
  void set_intr(bool level);
  /// In the processor's write to a chip of the XT: moves on to that chip's next clock.
  void await_clock(Time period);
  [[gnu::cold]] void fail(std::string reason);
  void set_registers(const Registers& registers);
  void add_wait_states(unsigned count) { added_waits_ += count; }
  void request_reset();
  bool picture_wanted() const { return picture_wanted_; }
  const std::vector<std::unique_ptr<Socket>>& sockets() const { return sockets_; }
  /// Numbers the sockets, and finds the display and the sound streams among them.
  void connect_sockets();
  /// What all the slots together hold high.
  Socket::Lines slot_lines() const;

  /// When a clock of the processor falls, and the first one at or after `time`.
  Time time_of(Clocks clock) const { return clock_.time_of(clock); }
  Clocks clock_at(Time time) const { return clock_.clock_at(time); }
  Clocks clocks_in(Time length) const { return clock_.clocks_in(length); }

  void fields(Fields& f);

  Hardware hardware;
  std::unique_ptr<Processor> cpu;
  Decoder decoder{*this};
  Scheduler scheduler;
  Mixer mixer;
  Outbox outbox;
  Advice advice{*this};
  Watch watch{*this};
  waiting::Skipper skipper{*this};

  InterruptWiring* interrupts = nullptr;
  TimerWiring* timer = nullptr;
  PpiWiring* keyboard = nullptr;
  DmaWiring* dma = nullptr;
  NmiWiring* nmi = nullptr;
  MonitorWiring* monitor = nullptr;
  DisplayCard* display = nullptr;

 private:
  unsigned transfer(BusCycle& cycle) override;
  void notice(Notice notice) override;
  void coprocessor_error(bool /*level*/) override { nmi->drive(); }
  Offer offer(std::uint32_t address, bool word) override;
  void write_block(std::uint32_t address, unsigned count) override;

  [[gnu::noinline]] unsigned read_port(BusCycle& cycle);
  [[gnu::noinline]] unsigned write_port(BusCycle& cycle);
  [[gnu::noinline]] unsigned announce(BusCycle& cycle);
  [[gnu::noinline]] unsigned transfer_memory(BusCycle& cycle);
  inline unsigned end_port_access(const BusCycle& cycle);

  bool has_xt_timing() const { return hardware.bus_timing == Config::BusTiming::xt; }
  [[gnu::cold]] void check_for_null_vector(std::uint8_t vector);
  void fit_processor();
  void start_clock(Time time);
  void remove_socket(std::size_t index);
  void reset();
  void move_to(Time time) {
    if (scheduler.next() <= time) fire_events(time);
    if (time > now_) now_ = time;
  }
  void fire_events(Time until);
  Clocks extend_run();
  void finish_run();

  std::vector<std::unique_ptr<Socket>> sockets_;
  ClockGenerator clock_;
  Time now_;
  Time origin_;
  Time run_ends_;  // Zero unless the processor is running
  Time extend_until_;
  Time strobe_ends_;  // Zero unless the processor is writing to a chip of the XT
  Time next_mix_;
  std::array<Time, largest_block> block_times_{};
  Clocks hold_ = 0;
  unsigned port_waits_ = 0;
  unsigned added_waits_ = 0;  // By the card in the access under way
  bool picture_wanted_;
  bool reset_asked_ = false;
  bool in_access_ = false;
  bool run_ended_early_ = false;
};

}  // namespace xtal
