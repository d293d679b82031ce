#include "support/catch.hpp"
#include "support/files.hpp"
#include "xtal/testing.hpp"

using namespace xtal;
using namespace xtal::testing;

TEST_CASE("times and counts begin at the program's first instruction") {
  Machine pc;
  pc.load(test::assemble("nop\n nop\n jmp $"));
  CHECK(pc.now() == Time{});
  CHECK(pc.counters() == Counters{});
  CHECK(pc.registers().ip == 0x100);

  pc.step();
  CHECK(pc.registers().ip == 0x101);
  CHECK(pc.counters().instructions == 1);

  CHECK(pc.run_until(1_s) == Stop::time);
  CHECK(pc.now() < 1_s + 2_us);
  CHECK(pc.counters().cycles / 1000 == 60'000);
  CHECK(pc.counters().irqs[0] == 18);
  CHECK(pc.counters().frames == 70);
  CHECK(pc.take_sound().size() == 48'000);
}

TEST_CASE("a run ends when its condition holds, or at its limit") {
  Machine pc;
  pc.load(test::assemble("again: inc bx\n jmp again"));
  CHECK(pc.run_until([&] { return pc.registers().bx == 500; }, 1_s) == Stop::condition);
  CHECK(pc.registers().bx == 500);
  CHECK(pc.run_until([&] { return pc.counters().frames == 3; }, 1_s, 1_ms) == Stop::condition);
  CHECK(pc.run_until([] { return false; }, 5_ms, 1_ms) == Stop::time);
}

TEST_CASE("a machine runs one program after another") {
  Machine pc;
  for (const int code : {7, 9}) {
    pc.load(test::assemble("mov ax, 4C00h + " + std::to_string(code) + "\n int 21h"));
    CHECK_FALSE(pc.exit_code());
    CHECK(pc.run_for(1_s) == Stop::exit);
    CHECK(pc.exit_code() == code);
    CHECK(pc.now() < 10_ms);
    CHECK(pc.run_for(1_s) == Stop::exit);
  }
}

TEST_CASE("after the program's end the picture shows what it left on the screen") {
  Machine pc;
  pc.load(test::assemble(
      "mov ax, 13h\n int 10h\n mov ax, 0C0Fh\n mov cx, 5\n mov dx, cx\n int 10h\n ret"));
  REQUIRE(pc.run_for(1_s) == Stop::exit);
  CHECK(pc.picture().width == 640);
  CHECK(pc.picture().at(10, 10) == 0xFFFFFF);
}

TEST_CASE("a halt that nothing can end is an error") {
  const auto [source, reason] = GENERATE(table<const char*, const char*>(
      {{"cli\n hlt", "interrupts off"}, {"mov al, 0FFh\n out 21h, al\n sti\n hlt", "masked"}}));
  Machine pc;
  pc.load(test::assemble(source));
  CHECK(pc.run_for(1_s) == Stop::error);
  CHECK_THAT(pc.error(), Says(reason));
}

TEST_CASE("a halt that only a key can end is a wait for one") {
  Machine pc({.stop_for_keys = true});
  pc.load(test::assemble("mov al, 0FDh\n out 21h, al\n sti\n hlt\n mov ax, 4C05h\n int 21h"));
  CHECK(pc.run_for(1_s) == Stop::key_wait);
  pc.press(Key::a);
  CHECK(pc.run_for(1_s) == Stop::exit);
}

TEST_CASE("typed text arrives whole, and only then does the guest wait for more") {
  Machine pc({.model = GENERATE(Model::xt, Model::turbo), .stop_for_keys = true});
  pc.load(test::assemble(R"(
    again: mov ah, 0
           int 16h
           mov dl, al
           mov ah, 2
           int 21h
           jmp again)"));
  CHECK(pc.run_for(1_s) == Stop::key_wait);
  const std::string text = "More than the BIOS buffer holds: 2 * (3 + 4) = 14, naïve!";
  pc.type(text);
  CHECK(pc.run_for(5_s) == Stop::key_wait);
  CHECK(pc.take_console() == text);
  CHECK_THAT(pc.screen_text(), Shows(text));
  CHECK_FALSE(pc.input_pending());
  CHECK_THROWS_WITH(pc.type("漢"), Says("code page 437"));
}

TEST_CASE("a 386 instruction stops turbo, which names the machine that runs it") {
  const auto program = test::assemble("xor eax, eax\n ret");
  Machine turbo;
  turbo.load(program);
  CHECK(turbo.run_for(1_s) == Stop::error);
  CHECK_THAT(turbo.error(), Says(":0100") && Says("--machine 386"));

  Machine i386({.model = Model::i386});
  i386.load(program);
  CHECK(i386.run_for(1_s) == Stop::exit);
}

TEST_CASE("a configuration out of range is refused with the reason") {
  CHECK_THROWS_WITH(Machine({.mhz = 0}), Says("MHz"));
  CHECK_THROWS_WITH(Machine({.mhz = std::nan("")}), Says("MHz"));
  CHECK_THROWS_WITH(Machine({.date = {}}), Says("1980"));
  CHECK_THROWS_WITH(Machine({.bios = test::Bytes(5000)}), Says("4 KiB"));
  CHECK_THROWS_WITH(Machine({.bios = test::Bytes(128 << 10)}), Says("64 KiB"));
  CHECK_THROWS_WITH(Machine().send(KeyChange{static_cast<Key>(0x7777)}), Says("no key"));
}

TEST_CASE("a program with more blocks of code than a processor keeps still runs each of them") {
  const Model model = GENERATE(Model::xt, Model::turbo, Model::i386);
  CAPTURE(model);
  Machine pc({.model = model, .picture = false, .sound = false});
  pc.load(test::assemble(R"(
          xor bx, bx
          mov cx, 40
  again:
  %rep 9000
          inc bx
          jmp short $ + 2
  %endrep
          dec cx
          jz done
          jmp again
  done:   jmp done)"));
  REQUIRE(pc.run_for(3_s) == Stop::time);
  CHECK(pc.registers().bx == 40 * 9000 % 0x10000);
}
