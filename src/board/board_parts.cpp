// Building the board, and rearranging it.
#include <algorithm>

#include "board/board.hpp"
#include "cpu386/cpu.hpp"
#include "cpu8086/cpu.hpp"
#include "x87/x87.hpp"

namespace xtal {

Board::Board(const Hardware& parts, bool picture, bool sound)
    : mixer(sound), picture_wanted_(picture) {
  rebuild(parts);
  interrupts = fit<InterruptWiring>({Rank::chip, "pic", "the 8259A"}, *this);
  dma = fit<DmaWiring>({Rank::chip, "dma", "the 8237"}, *this);
  timer = fit<TimerWiring>({Rank::chip, "pit", "the 8253"}, *this);
  keyboard = fit<PpiWiring>({Rank::chip, "ppi", "the 8255"}, *this);
  nmi = fit<NmiWiring>({Rank::chip, "nmi", "the NMI mask"}, *this);
  monitor = fit<MonitorWiring>({Rank::chip, "monitor", "the monitor"}, *this);
}

void Board::rebuild(const Hardware& parts) {
  decoder.fit_ram(parts.memory_kib << 10);
  hardware = parts;
  fit_processor();
  start_clock(Time{});
}

void Board::fit_processor() {
  cpu = hardware.cpu == Cpu::i386 ? cpu386::make(hardware.x87)
                                  : cpu8086::make({.byte_bus = hardware.cpu == Cpu::i8088,
                                                   .i186 = hardware.cpu == Cpu::i186,
                                                   .x87 = hardware.x87});
  cpu->set_block_writer(this);
  cpu->set_run_extender([this] { return extend_run(); });
  skipper.start_again();
  if (!has_xt_timing()) return;
  cpu->set_time_keeper([this](Clocks clock) {
    if (run_ends_ != Time{}) move_to(time_of(clock));  // No time passes in a rehearsal
  });
}

void Board::start_clock(Time time) {
  clock_.restart(hardware.clock, cpu->clocks(), time);
  // The slots keep their pace however fast the processor is: about a microsecond a cycle.
  constexpr Clocks bare_cycle = 4;
  port_waits_ = hardware.bus_timing == Config::BusTiming::xt
                    ? 1
                    : std::max(1_us / hardware.clock, bare_cycle) - bare_cycle;
}

void Board::change_processor(Cpu type, Time clock) {
  catch_up_with_processor();
  const Time time = time_of(cpu->clocks());
  hardware.clock = clock;
  if (std::exchange(hardware.cpu, type) != type) {
    const std::unique_ptr<Processor> old = std::move(cpu);
    fit_processor();
    cpu->set_registers(old->registers());
    if (hardware.x87) *cpu->coprocessor() = *old->coprocessor();
    cpu->set_intr(interrupts->pic().interrupt());
    watch.processor_changed();
  }
  start_clock(time);
  timer->refresh_changed();
  finish_run();
}

Socket& Board::attach(Part part, std::shared_ptr<Device> device) {
  const auto place = std::ranges::upper_bound(sockets_, part.rank, {}, &Socket::rank);
  const auto index = static_cast<std::size_t>(place - sockets_.begin());
  Socket& socket =
      **sockets_.insert(place, std::make_unique<Socket>(*this, std::move(part), std::move(device)));
  scheduler.insert_slot(index);
  connect_sockets();
  try {
    socket.device().plug(socket);
  } catch (...) {
    remove_socket(index);
    throw;
  }
  return socket;
}

void Board::remove(Rank rank) {
  for (std::size_t index = sockets_.size(); index-- > 0;) {
    if (sockets_[index]->rank() == rank) remove_socket(index);
  }
}

void Board::remove_socket(std::size_t index) {
  sockets_[index]->unplug();
  scheduler.remove_slot(index);
  sockets_.erase(sockets_.begin() + static_cast<std::ptrdiff_t>(index));
  connect_sockets();
}

void Board::connect_sockets() {
  std::vector<std::reference_wrapper<SoundStream>> streams;
  for (std::size_t index = 0; index < sockets_.size(); ++index) {
    Socket& socket = *sockets_[index];
    socket.move_to(index);
    if (SoundStream* stream = socket.stream()) streams.emplace_back(*stream);
    if (DisplayCard* card = socket.device().as_display()) display = card;
  }
  mixer.connect(std::move(streams));
}

}  // namespace xtal
