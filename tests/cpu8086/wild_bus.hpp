// A bus that does everything that a board may, at random.
#pragma once

#include <random>
#include <tuple>

#include "bench.hpp"
#include "cpu8086/block.hpp"

namespace xtal::test {

/// 16 KiB of noise, mirrored all over memory so that writes often land on the queue, with holes
/// and ROM between. Devices answer with noise and wait states, and raise interrupts, but half of
/// their pages only take bytes, also in blocks.
class WildBus final : public Bus, private BlockWriter {
 public:
  WildBus(cpu8086::Options options, unsigned seed) : cpu(options), random_(seed) {
    for (std::uint8_t& byte : memory) byte = random_();
    for (std::uint32_t address = 0; address < size; address += page_size) {
      const auto page = std::span(memory).subspan(address % memory.size(), page_size);
      const unsigned kind = random_() % 16;
      if (kind == 1) map_rom(address, page);
      if (kind > 3 || kind == 2) map(address, page);
      plain_[address / page_size] = kind == 3;
    }
    cpu.set_time_keeper([this](Clocks clock) { keep_time(clock); });
    cpu.set_run_extender([this] {
      keep_time(cpu.clocks());
      return std::min(until_, next_edge_);
    });
    cpu.set_block_writer(this);
  }

  unsigned transfer(BusCycle& cycle) override {
    keep_time(cycle.clock);
    if (cycle.status == BusStatus::memory_write && plain_[cycle.address / page_size]) {
      log.emplace_back(cycle.clock, cycle.address, 0, cycle.data & 0xFF, 0);
      if (cycle.word) log.emplace_back(cycle.clock, cycle.address + 1, 0, cycle.data >> 8, 0);
      return offer(cycle.address, cycle.word).waits;
    }
    const FarAddress at = cpu.instruction_address();
    // A fetch belongs to no instruction.
    const std::uint32_t from = cycle.status == BusStatus::code ? 0 : at.segment << 16 | at.offset;
    log.emplace_back(cycle.clock, cycle.address, int(cycle.status) * 2 + cycle.word, cycle.data,
                     from);
    cycle.data = random_();
    if (cycle.status == BusStatus::acknowledge) cpu.set_intr(false);
    const unsigned effect = random_() % 16;
    if (effect < 2 && cycle.status == BusStatus::port_write) cpu.set_intr(true);
    // Any cycle may be the one in which a DMA transfer lands on code that has been fetched.
    if (effect == 2 || effect == 3) {
      memory[linear(at.segment, at.offset + 3) % memory.size()] = random_();
    }
    if (effect == 3 || effect == 4) cpu.request_dma();
    return random_() % 500 == 0 ? 1500 : random_() % 4;
  }

  Offer offer(std::uint32_t address, bool word) override {
    if (!plain_[address / page_size]) return {};
    return {next_edge_, address / page_size % 3 + (word ? 2 : 0)};
  }
  void write_block(std::uint32_t address, unsigned count) override {
    ++blocks;
    for (unsigned i = 0; i < count; ++i) {
      log.emplace_back(block_clocks[i], address + i, 0, block_bytes[i], 0);
    }
  }

  void notice(Notice notice) override {
    const Registers r = cpu.registers();
    log.emplace_back(cpu.clocks(), linear(r.cs, r.ip), -1 - int(notice.kind), notice.code, r.flags);
  }

  /// What a board does between runs. Pointers are aimed at the code, and counts kept short.
  void disturb() {
    Registers r = cpu.registers();
    const unsigned event = random_() % 8;
    if (event == 0) cpu.set_intr(random_() & 1);
    if (event == 1) cpu.set_nmi(random_() & 1);
    if (event == 2) {
      cpu.hold(random_() % 100);
      keep_time(cpu.clocks());
    }
    if (event == 3 && random_() % 16 == 0) {
      cpu.set_refresh(cpu.clocks() + random_() % 90, std::array{0, 72, 72, 8, 2000}[random_() % 5]);
    }
    if (event > 5 || (cpu.halted() && event > 3)) {
      r.ds = r.es = r.ss = r.cs = random_();
      r.ip = random_() % 8 == 0 ? -(random_() % 32) : random_();
      for (std::uint16_t* pointer : {&r.bx, &r.si, &r.di, &r.sp}) *pointer = r.ip + random_() % 16;
      r.cx = random_() % 20;
      r.flags = random_() & (random_() % 8 == 0 ? 0xFFFF : ~flag::trap);
      if (random_() % 4 == 0) plant_string(r);
      cpu.set_registers(r);
    }
  }

  /// A long REP MOVS or STOS, which may meet its source, its code, or a page's or segment's end.
  void plant_string(Registers& r) {
    r.cx = random_() % 200;
    const int near =
        std::array{0, int{r.ip}, 0x1000 - r.cs % 0x100 * 16, int(random_())}[random_() % 4];
    r.di = near + random_() % 128 - 64;
    while (r.cx % 2 == 0 && !plain_[linear(r.es, r.di) / page_size]) r.es = random_();
    r.si = random_() % 2 == 0 ? r.di + random_() % 9 - 4 : random_();
    if (random_() % 2 == 0) r.ax = r.ax % 0x100 * 0x101;
    memory[linear(r.cs, r.ip) % memory.size()] = 0xF3;
    memory[linear(r.cs, r.ip + 1) % memory.size()] =
        std::array{0xA4, 0xA5, 0xAA, 0xAB}[random_() % 4];
  }

  /// A loop of instructions that blocks take, with a few others among them.
  void plant_loop() {
    Registers& r = loop_start_;
    do {
      r.cs = random_();
      r.ip = random_() % 8 == 0 ? -(random_() % 100) : random_();
    } while (readable(linear(r.cs, r.ip)) == nullptr);
    loop_.clear();
    for (const unsigned length = 4 + random_() % 60; loop_.size() < length;) add_instruction();
    loop_.push_back(0xEB);
    loop_.push_back(-(loop_.size() + 1));
  }

  /// Mends the loop and starts it again. Pointers are aimed at its code, or anywhere.
  void restart_loop() {
    Registers r = loop_start_;
    for (unsigned i = 0; i < loop_.size(); ++i) {
      memory[linear(r.cs, r.ip + i) % memory.size()] = loop_[i];
    }
    for (std::uint16_t* segment : {&r.ds, &r.es, &r.ss})
      *segment = random_() % 2 ? r.cs : random_();
    for (std::uint16_t* word : {&r.ax, &r.bx, &r.dx, &r.si, &r.di, &r.bp, &r.sp}) {
      *word = random_() % 4 == 0 ? r.ip + random_() % 80 : random_();
    }
    r.cx = random_() % 2 == 0 ? random_() % 4 : random_();
    r.flags = random_() & ~flag::trap & (random_() % 4 == 0 ? 0xFFFF : ~flag::interrupt);
    cpu.set_registers(r);
  }

  void run_to(Clocks until) {
    until_ = until;
    while (cpu.clocks() < until) {
      cpu.run(*this, std::min(until, next_edge_));
      keep_time(cpu.clocks());
    }
  }

  /// A timer drives INTR too, and is heard of only afterwards.
  void keep_time(Clocks clock) {
    for (; next_edge_ <= clock; next_edge_ += 4 + edges_() % longest_gap) {
      cpu.set_intr_from(edges_() % 3 == 0, next_edge_ + 1);
    }
  }

  cpu8086::Core cpu;
  unsigned longest_gap = 600;  ///< Between the timer's edges
  Stalls stalls;
  unsigned blocks = 0;
  Bytes memory = Bytes(0x4000);
  std::vector<std::tuple<Clocks, std::uint32_t, int, int, std::uint32_t>> log;

 private:
  void add_instruction() {
    static constexpr std::array<std::uint8_t, 8> others{0xEC, 0xEE, 0x9C, 0xFB,
                                                        0x27, 0x9E, 0xA6, 0xAE};
    if (random_() % 16 == 0) return loop_.push_back(others[random_() % others.size()]);
    const std::uint8_t opcode = random_(), next = random_() | (random_() % 3 == 0 ? 0xC0 : 0);
    const cpu8086::Form form = cpu8086::form_of(opcode, next);
    const bool goes_anywhere = (opcode & 0xFE) == 0xC2 || (opcode == 0xFF && (next & 0x30) != 0);
    if (form.run == nullptr || (goes_anywhere && random_() % 4 != 0)) return;

    if (random_() % 6 == 0) loop_.push_back(0x26 + random_() % 4 * 8);
    loop_.push_back(opcode);
    unsigned bytes = form.immediate_size;
    if (form.has_modrm) {
      loop_.push_back(next);
      bytes += (next & 0xC7) == 6 ? 2 : next / 64 % 3;
    }
    // A jump goes to the next instruction, and a displacement is often none.
    const bool jumps = opcode >> 4 == 7 || opcode >> 4 == 0xE;
    for (const bool zero = jumps || random_() % 2 == 0; bytes != 0; --bytes) {
      loop_.push_back(zero ? 0 : random_());
    }
  }

  Bytes loop_;
  Registers loop_start_;
  std::array<bool, size / page_size> plain_{};
  std::mt19937 random_;
  std::minstd_rand edges_;
  Clocks next_edge_ = 100;
  Clocks until_ = 0;
};

}  // namespace xtal::test
