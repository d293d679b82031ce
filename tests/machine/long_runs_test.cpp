// A run goes on through the devices' events without the host, and nothing may show it.
#include <random>

#include "support/files.hpp"
#include "xtal/inspect.hpp"

using namespace xtal;

namespace {

/// Of its second instruction, which no jump leads to.
constexpr std::uint16_t handler_offset = 0x103;

/// IRQ 0 comes every 149 ticks. It and IRQ 6 add to DI where they have found the main loop.
test::Bytes busy_guest() {
  return test::assemble(R"(
          jmp short start
  irq:    push ax
          mov bp, sp
          rol di, 1
          add di, [bp + 2]
          mov al, 20h
          out 20h, al
          pop ax
          iret
  start:  cli
          xor ax, ax
          mov es, ax
          mov word [es:08h * 4], irq
          mov [es:08h * 4 + 2], cs
          mov word [es:0Eh * 4], irq
          mov [es:0Eh * 4 + 2], cs
          mov al, 0BEh
          out 21h, al
          mov al, 34h
          out 43h, al
          mov al, 149
          out 40h, al
          mov al, 0
          out 40h, al
          sti
  again:  inc si
          mul si
          mov cx, 3
          rep lodsb
          jmp again)");
}

/// Wakes at odd times, to move its IRQ or to take the bus.
class Restless final : public Device {
 public:
  void plug(Slot& slot) override {
    slot_ = &slot;
    slot.wake_at(slot.now() + 1_ms);
  }
  void wake() override {
    if (random_() % 4 == 0) slot_->hold(1_us * (1 + random_() % 9));
    slot_->set_irq(6, random_() % 2 == 0);
    slot_->wake_at(slot_->now() + Time{1 + random_() % (150_us).ticks()});
  }

 private:
  Slot* slot_ = nullptr;
  std::minstd_rand random_;
};

struct Visits final : Observer {
  explicit Visits(Machine& pc) : Observer(pc) {}
  using Observer::want_addresses;
  using Observer::want_long_runs;

  void reached(Time time) override {
    longest_gap = std::max(longest_gap, time - std::exchange(last, time));
    at_handler += view().registers().ip == handler_offset ? 1 : 0;
  }
  Time last, longest_gap;
  std::uint64_t at_handler = 0;
};

}  // namespace

TEST_CASE("a run through thousands of events ends as single steps do") {
  const Model model = GENERATE(Model::xt, Model::turbo, Model::i386);
  CAPTURE(model);
  Machine whole({.model = model, .mhz = 5, .picture = false, .sound = false});
  Machine stepped(whole.config());
  for (Machine* pc : {&whole, &stepped}) {
    pc->load(busy_guest());
    pc->attach(std::make_shared<Restless>());
  }
  REQUIRE(whole.run_for(100_ms) == Stop::time);
  while (stepped.now() < 100_ms) stepped.step();
  CHECK(whole.counters().irqs[0] > 700);
  CHECK(whole.counters().irqs[6] > 100);
  CHECK(whole.counters() == stepped.counters());
  CHECK(whole.registers() == stepped.registers());
}

TEST_CASE("a wanted address is reached every time, however close the events are") {
  const Model model = GENERATE(Model::xt, Model::turbo, Model::i386);
  CAPTURE(model);
  Machine pc({.model = model});
  pc.load(busy_guest());
  Visits visits(pc);
  visits.want_addresses({linear(pc.registers().cs, handler_offset)});
  pc.run_for(50_ms);
  CHECK(pc.counters().irqs[0] > 390);                     // 1,193,182 / 149 a second
  CHECK(pc.counters().irqs[0] - visits.at_handler <= 1);  // The run may end just before it
}

TEST_CASE("runs are longer than 10 ms only if every observer allows it") {
  Machine pc({.sound = false});
  pc.load(test::assemble("sleep: hlt\n jmp sleep"));
  Visits patient(pc);
  patient.want_long_runs();
  {
    Visits plain(pc);
    pc.run_for(200_ms);
    CHECK(plain.longest_gap < 10'001_us);
  }
  pc.run_for(200_ms);
  CHECK(patient.longest_gap > 27_ms);  // From one edge of the BIOS's square wave to the next
  CHECK(patient.last == pc.now());
}

TEST_CASE("the time before a change to the 386 counts in a handler's share") {
  const auto share = [](Time slice) {
    Config config{.mhz = 10, .sound = false};
    config.upgrade_to_386 = true;
    Machine pc(config);
    const IrqStatistics statistics(pc);
    pc.load(test::assemble(R"(
            hlt
            mov cx, 14000
    spin:   loop spin
            db 66h, 40h
    sleep:  hlt
            jmp sleep)"));
    while (pc.now() < 100_ms) pc.run_until(std::min(100_ms, pc.now() + slice));
    REQUIRE(pc.config().cpu == Cpu::i386);
    return statistics.figures()[0].share;
  };
  CHECK(share(1_s) > 0);
  CHECK(share(1_s) == Approx(share(100_us)));
}
