#include "machine/impl.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "machine/catalogue.hpp"
#include "machine/look_ahead.hpp"
#include "machine/panel.hpp"
#include "state/sources.hpp"

namespace xtal {
namespace {

/// Emulated time that a driver, or the start-up with its option ROMs, may take.
constexpr Time longest_preparation = 60_s;

}  // namespace

Machine::Impl::Impl(Config settings)
    : config(std::move(settings)),
      description(config),
      shelf(config),
      scratch(config.scratch),
      board(description.board, config.picture, config.sound),
      firmware(
          board.fit<Firmware>({Rank::firmware, "firmware", "the BIOS"}, board, config, shelf)) {
  check_date(config);
  board.keyboard->set_date(config.date);
  if (config.dos && config.bios.empty()) {
    dos = board.fit<Dos>({Rank::firmware, "dos", "DOS"}, config);
    if (config.scratch) dos->mount('C', scratch.cover('C', std::make_shared<MemoryDrive>()));
  }
  const Config full = config.expanded();
  fit_cards(board, full, shelf);
  // Like a turbo XT, it starts slowly: a self-test counts on refresh having gone once round 64 KiB,
  // which takes a second, before it has tested the memory.
  if (!config.bios.empty() && full.find("floppy") != nullptr &&
      description.board.clock < period::xt) {
    inputs.push({Time{}, panel::clock(period::xt)});
    inputs.push({1100_ms, panel::clock(description.board.clock)});
  }
}

void Machine::Impl::rebuild(const Description& wanted) {
  // Cards keep what the host has given them, such as disks, unless they must be others.
  Description same_processor = wanted;
  same_processor.model = description.model;
  same_processor.board.cpu = description.board.cpu;
  same_processor.board.clock = description.board.clock;
  same_processor.upgrade_to_386 = description.upgrade_to_386;
  const bool other_cards = same_processor != description;

  // This comes first, so that going back undoes a rebuild that has failed half way.
  description = wanted;
  description.apply_to(config);
  if (other_cards) {
    board.remove(Rank::card);
    board.remove(Rank::display);
  }
  board.rebuild(description.board);
  if (other_cards) fit_cards(board, config, shelf);
}

void Machine::Impl::run_board(Time until, bool one_step) {
  board.run(until, one_step);
  if (firmware->take_upgrade()) [[unlikely]]
    upgrade_to_386("the instruction");
  if (const auto before_test = board.advice.take_first_test()) [[unlikely]]
    answer_processor_test(*before_test);
}

void Machine::Impl::answer_processor_test(const Registers& before_test) {
  if (!config.upgrade_to_386 || board.hardware.cpu != Cpu::i186 || !looks_ahead) return;
  const On386 outcome = try_on_386(*this, before_test);
  board.advice.foresee(outcome);
  if (outcome != On386::better) return;
  board.set_registers(before_test);
  upgrade_to_386("the program's test of the processor");
}

void Machine::Impl::upgrade_to_386(std::string_view cause) {
  const Registers at = board.cpu->registers();
  board.outbox.warn(
      fmt::format("going on with a 386, which {} at {:04X}:{:04X} needs", cause, at.cs, at.ip));
  change_to_386();
}

void Machine::Impl::change_to_386() {
  // The new processor counts from 0.
  at_origin.cycles -= board.cpu->clocks();
  at_origin.instructions -= board.cpu->instructions();
  const bool usual_clock = board.hardware.clock == Config{.model = config.model}.clock_period();
  config.model = description.model = Model::i386;
  config.cpu = Cpu::i386;
  if (usual_clock) config.mhz.reset();
  board.change_processor(Cpu::i386, config.clock_period());
  board.advice.begin_program();  // What the program found out about the old one no longer matters
  description.board = board.hardware;
  description.apply_to(config);
}

void Machine::Impl::run_unobserved(const std::function<bool()>& done, const std::string& what) {
  board.watch.suspend();
  const Time until = board.now() + longest_preparation;
  while (!done()) {
    if (!board.outbox.error().empty()) throw Error(what + ": " + board.outbox.error());
    if (board.now() >= until) throw Error(what + ": not finished after 60 emulated seconds");
    run_board(std::min(until, board.now() + 10_ms), false);
  }
  firmware->take_key_wait();
}

void Machine::Impl::restart_time() {
  board.restart_time();
  inputs.restart_time();
  at_origin = totals();
  started = true;
}

void Machine::Impl::start() {
  if (started) return;
  if (dos != nullptr) {
    // An option ROM that has taken INT 19h may never pass it on.
    const auto booted = [this] {
      return dos->phase() != Dos::Phase::booting ||
             (firmware->take_bootstrap() && board.decoder.peek_word(0x19 * 4 + 2) != 0xE000);
    };
    run_unobserved(booted, "start-up");
  }
  restart_time();
}

void Machine::Impl::launch(const Program& program) {
  const bool last_has_gone = !programs.empty() && !dos->stayed_resident();
  dos->start(program);
  if (last_has_gone) programs.pop_back();
  // Without its folder, so that a state is the same wherever the files lie.
  programs.push_back(source_of(program.name.substr(program.name.rfind('/') + 1), program.image));
  run_unobserved([this] { return dos->phase() != Dos::Phase::starting; }, program.name);
  restart_time();
}

bool Machine::Impl::finish_driver(const std::string& name, const std::function<bool(Time)>& go_on) {
  const auto ended = [this] { return dos->phase() == Dos::Phase::ended; };
  run_unobserved([&] { return ended() || !go_on(board.program_time()); }, name);
  if (!ended()) return false;
  restart_time();
  return true;
}

Stop Machine::Impl::run(Time until, bool one_step) {
  start();
  Watch& watch = board.watch;
  watch.begin_run();
  if (watch.active()) watch.resume();
  deliver_inputs();
  if (watch.stop_asked()) return Stop::condition;
  if (!board.outbox.error().empty()) return Stop::error;
  if (dos != nullptr && dos->phase() == Dos::Phase::ended) return Stop::exit;

  while (board.program_time() < until) {
    const Time slice = board.origin() + std::min(until, inputs.next());
    run_board(std::min(slice, end_of_time), one_step || watch.wants_steps());
    deliver_inputs();
    if (watch.active()) watch.reached();
    if (const auto stop = reason_to_stop()) return *stop;
    if (one_step) break;
  }
  return Stop::time;
}

void Machine::Impl::deliver_inputs() {
  while (inputs.next() <= board.program_time()) {
    const TimedInput arrived{board.program_time(), inputs.pop()};
    if (recorder && !board.watch.alone()) recorder(arrived);
    if (board.watch.active()) board.watch.received(arrived);
    const auto* packet = std::get_if<Packet>(&arrived.input);
    if (packet != nullptr && packet->link == Packet::Link::panel) work_panel(*packet);
    board.deliver(arrived.input);
  }
}

void Machine::Impl::press(Packet button) {
  start();
  inputs.push({board.program_time(), std::move(button)});
  board.watch.begin_run();
  deliver_inputs();
}

void Machine::Impl::work_panel(const Packet& button) {
  if (button == panel::reset()) {
    if (dos != nullptr) dos->drop_program();
    board.request_reset();
  }
  if (const auto clock = panel::clock_in(button); clock && is_valid_clock(*clock)) {
    board.change_processor(board.hardware.cpu, *clock);
    description.board.clock = *clock;
    description.apply_to(config);
  }
}

std::optional<Stop> Machine::Impl::reason_to_stop() {
  if (dos != nullptr && dos->phase() == Dos::Phase::ended) {
    board.watch.ended();
    // No processor of ours helps a program for another system, and DOS has said so.
    if (!dos->ran_foreign_program()) board.advice.program_ended(dos->exit_code().value_or(0));
    return Stop::exit;
  }
  const bool idles = console_wait && console_wait->take();
  const bool waits =
      firmware->take_key_wait() || idles || (board.cpu->halted() && sleeps_for_input());
  if (board.now() >= end_of_time) board.outbox.fail("emulated time has run out, after 900 days");
  if (!board.outbox.error().empty()) {
    board.advice.machine_failed();
    return Stop::error;
  }
  if (board.watch.stop_asked()) return Stop::condition;
  if (waits && config.stop_for_keys && !inputs.typing(board.program_time()) &&
      !board.keyboard->busy()) {
    return Stop::key_wait;
  }
  return {};
}

bool Machine::Impl::sleeps_for_input() {
  if (!board.cpu->interrupts_enabled()) {
    board.outbox.fail("the processor has halted with interrupts off, and can never go on");
    return false;
  }
  if (board.interrupt_in_prospect()) return false;
  if (!board.interrupts->could_interrupt(0xFF)) {
    board.outbox.fail(
        "the processor has halted with every interrupt masked or blocked, and can never go on");
  }
  return true;
}

Counters Machine::Impl::totals() const {
  return {board.cpu->clocks(), board.cpu->instructions(), board.display->frames(),
          board.interrupts->taken()};
}

Counters Machine::Impl::counters() const {
  Counters counters = totals();
  const Counters& start = at_origin;
  counters.cycles -= start.cycles;
  counters.instructions -= start.instructions;
  counters.frames -= start.frames;
  for (std::size_t line = 0; line < start.irqs.size(); ++line) {
    counters.irqs[line] -= start.irqs[line];
  }
  return counters;
}

void Machine::Impl::fields(Fields& f) {
  f("disks", shelf);
  f("scratch", scratch);
  bool has_dos = dos != nullptr;
  f("has_dos", has_dos);
  f.require(has_dos == (dos != nullptr),
            has_dos ? "it was saved with our DOS, and this machine has another BIOS or no DOS"
                    : "it was saved with another BIOS, or without DOS");
  unsigned cards = own_cards;
  f("own_cards", cards);
  f.require(cards == own_cards, "it was saved with other cards attached");

  f("started", started);
  f("first_cycle", at_origin.cycles);
  f("first_instruction", at_origin.instructions);
  f("first_frame", at_origin.frames);
  f("first_irqs", at_origin.irqs);
  f("inputs", inputs);
  f("advice", board.advice);
  source_fields(f, "programs", programs);
  Description stored = description;
  f("hardware", stored);
  if (stored != description) rebuild(stored);
  board.fields(f);
}

}  // namespace xtal
