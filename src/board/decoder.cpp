#include "board/decoder.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace xtal {

void Claimant::clash(const std::string& place, const Claimant& owner) const {
  throw Error(fmt::format("{} is taken by {}, so {} cannot have it", place, owner.title, title));
}

Decoder::Decoder(Bus& bus) : bus_(bus) {
  memory_.clear();
  for (std::uint32_t at = 0; at < Bus::size; at += Bus::page_size) assign(at, Kind::empty, nullptr);
}

void Decoder::fit_ram(std::uint32_t size) {
  check_pages(board_ram_, 0, size, true);
  if (page_at(0).owner == &board_ram_) {
    release(board_ram_);
    std::fill_n(memory_.data(), size, 0);
  } else {  // New memory is clear already, and costs nothing until it is touched
    std::fill_n(&memory_[size], Bus::size - size, 0xFF);
  }
  for (std::uint32_t at = 0; at < size; at += Bus::page_size) assign(at, Kind::ram, &board_ram_);
}

void Decoder::claim_ports(const Claimant& who, std::uint16_t first, unsigned count) {
  const std::uint64_t end = std::uint64_t{first} + count;
  if (end > 0x10000) throw Error("ports end at FFFFh");
  ports_.resize(std::max<std::size_t>(ports_.size(), end));
  for (std::size_t port = first; port < end; ++port) {
    if (const Claimant* owner = ports_[port].owner)
      who.clash(fmt::format("port {:X}h", port), *owner);
  }
  std::fill_n(ports_.begin() + first, count, Port{who.device, &who});
}

void Decoder::check_pages(const Claimant& who, std::uint32_t address, std::size_t size,
                          bool again) const {
  if (address % Bus::page_size != 0 || size % Bus::page_size != 0 || address > Bus::size ||
      size > Bus::size - address) {
    throw Error("this memory must fill whole 4 KiB pages below 1 MiB");
  }
  for (std::uint32_t at = address; at < address + size; at += Bus::page_size) {
    const Claimant* owner = page_at(at).owner;
    if (owner != nullptr && !(again && owner == &who))
      who.clash(fmt::format("memory at {:X}h", at), *owner);
  }
}

void Decoder::assign(std::uint32_t address, Kind kind, const Claimant* owner, std::uint8_t* bytes) {
  Page& page = pages_[address >> Bus::page_bits];
  page.kind = kind;
  page.owner = owner;
  page.device = kind == Kind::device ? owner->device : nullptr;
  page.bytes = bytes != nullptr ? bytes : &memory_[address];
  page.wait_states = 0;
  for (const auto& [who, count] : wait_states_) {
    if (who == owner && kind == Kind::device) page.wait_states = count;
  }
  show(address);
}

void Decoder::show(std::uint32_t address) {
  const Page& page = page_at(address);
  const std::span bytes(page.bytes, Bus::page_size);
  if (!is_direct(address, false) || page.reads_diverted) {
    bus_.unmap(address);
  } else if (page.kind == Kind::rom || page.writes_diverted) {
    bus_.map_rom(address, bytes);
  } else {
    bus_.map(address, bytes);
  }
}

void Decoder::claim_memory(const Claimant& who, std::uint32_t address, std::uint32_t size) {
  check_pages(who, address, size, false);
  unmap_ram(who, address, size);
}

void Decoder::place_rom(const Claimant& who, std::uint32_t address,
                        std::span<const std::uint8_t> image) {
  if (address < rom_start) throw Error("a ROM must fill whole 4 KiB pages from C0000h to FFFFFh");
  const std::size_t size = (image.size() + Bus::page_size - 1) / Bus::page_size * Bus::page_size;
  check_pages(who, address, size, false);
  std::copy_n(image.data(), image.size(), &memory_[address]);
  for (std::uint32_t at = 0; at < size; at += Bus::page_size) assign(address + at, Kind::rom, &who);
}

void Decoder::map_ram(const Claimant& who, std::uint32_t address, std::span<std::uint8_t> ram) {
  check_pages(who, address, ram.size(), true);
  for (std::uint32_t at = 0; at < ram.size(); at += Bus::page_size)
    assign(address + at, Kind::ram, &who, &ram[at]);
}

void Decoder::unmap_ram(const Claimant& who, std::uint32_t address, std::uint32_t size) {
  check_pages(who, address, size, true);
  for (std::uint32_t at = 0; at < size; at += Bus::page_size)
    assign(address + at, Kind::device, &who);
}

void Decoder::set_wait_states(const Claimant& who, unsigned count) {
  std::erase_if(wait_states_, [&](const auto& entry) { return entry.first == &who; });
  if (count != 0) wait_states_.emplace_back(&who, count);
  for (Page& page : pages_) {
    if (page.owner == &who && page.kind == Kind::device) page.wait_states = count;
  }
}

void Decoder::release(const Claimant& who) {
  set_wait_states(who, 0);
  for (Port& port : ports_) {
    if (port.owner == &who) port = {};
  }
  for (std::uint32_t at = 0; at < Bus::size; at += Bus::page_size) {
    if (page_at(at).owner != &who) continue;
    std::fill_n(&memory_[at], Bus::page_size, 0xFF);
    assign(at, Kind::empty, nullptr);
  }
}

void Decoder::divert(std::uint32_t address, bool reads, bool writes) {
  address = address % Bus::size / Bus::page_size * Bus::page_size;
  Page& page = pages_[address >> Bus::page_bits];
  page.reads_diverted = reads;
  page.writes_diverted = writes;
  show(address);
}

void Decoder::fields(Fields& f) {
  auto ram = std::span(memory_.data(), largest_ram);
  f("ram", ram);
  // The processor may stand anywhere in a ROM, so a state keeps the ROMs that it was running.
  auto rom = std::span(&memory_[rom_start], Bus::size - rom_start);
  f("rom", rom);
}

}  // namespace xtal
