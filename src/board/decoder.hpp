// The address decoder: the board's memory, and who answers at each port and page.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/zeroed.hpp"
#include "xtal/bus.hpp"
#include "xtal/device.hpp"

namespace xtal {

/// A device with the name that a message about a clash gives it.
struct Claimant {
  Device* device = nullptr;
  std::string title;

  /// Throws the Error for a place, such as "port 20h", that `owner` has.
  [[noreturn]] void clash(const std::string& place, const Claimant& owner) const;
};

class Decoder {
 public:
  static constexpr std::uint32_t largest_ram = 640 << 10;
  static constexpr std::uint32_t rom_start = 0xC0000;

  /// Keeps the page table of `bus` up to date.
  explicit Decoder(Bus& bus);

  /// Fills the board with RAM from address 0. Throws Error if a card is in the way.
  void fit_ram(std::uint32_t size);

  // As in Slot. A claimant stays where it is until release().
  void claim_ports(const Claimant& who, std::uint16_t first, unsigned count);
  void claim_memory(const Claimant& who, std::uint32_t address, std::uint32_t size);
  void place_rom(const Claimant& who, std::uint32_t address, std::span<const std::uint8_t> image);
  void map_ram(const Claimant& who, std::uint32_t address, std::span<std::uint8_t> ram);
  void unmap_ram(const Claimant& who, std::uint32_t address, std::uint32_t size);
  void set_wait_states(const Claimant& who, unsigned count);
  /// Gives up all that the device has claimed.
  void release(const Claimant& who);

  /// Whether the processor's reads and writes of that page go through the bus even where they
  /// need not, so that they can be watched.
  void divert(std::uint32_t address, bool reads, bool writes);

  // Where nobody answers, the data lines float high.
  std::uint8_t in(std::uint16_t port) {
    Device* device = port_device(port);
    return device != nullptr ? device->read_port(port) : 0xFF;
  }
  std::uint8_t peek_port(std::uint16_t port) const {
    Device* device = port_device(port);
    return device != nullptr ? device->peek_port(port) : 0xFF;
  }
  Device::Steady steady(std::uint16_t port) const {
    Device* device = port_device(port);
    return device != nullptr ? device->steady(port) : Device::Steady{Time::never()};
  }
  void out(std::uint16_t port, std::uint8_t value) {
    if (Device* device = port_device(port)) device->write_port(port, value);
  }

  // Addresses wrap at 1 MiB.
  std::uint8_t read(std::uint32_t address) {
    const Page& page = page_at(address);
    return page.device != nullptr ? page.device->read_memory(address % Bus::size)
                                  : page.bytes[address % Bus::page_size];
  }
  void write(std::uint32_t address, std::uint8_t value) {
    const Page& page = page_at(address);
    if (page.device != nullptr) {
      page.device->write_memory(address % Bus::size, value);
    } else if (page.kind == Kind::ram) {
      page.bytes[address % Bus::page_size] = value;
    }
  }
  std::uint8_t peek(std::uint32_t address) const {
    const Page& page = page_at(address);
    return page.device != nullptr ? page.device->peek_memory(address % Bus::size)
                                  : page.bytes[address % Bus::page_size];
  }
  std::uint16_t peek_word(std::uint32_t address) const {
    const Page& page = page_at(address);
    const std::uint32_t within = address % Bus::page_size;
    if (page.device != nullptr || within == Bus::page_size - 1) [[unlikely]]
      return peek(address) | peek(address + 1) << 8;
    const std::uint8_t* bytes = page.bytes + within;
    return bytes[0] | bytes[1] << 8;
  }
  const Device* memory_device(std::uint32_t address) const { return page_at(address).device; }
  unsigned wait_states(std::uint32_t address) const { return page_at(address).wait_states; }
  /// Whether such an access comes through the bus only because of divert().
  bool is_direct(std::uint32_t address, bool write) const {
    const Kind kind = page_at(address).kind;
    return kind == Kind::ram || (kind == Kind::rom && !write);
  }

  void fields(Fields& f);

 private:
  enum class Kind : std::uint8_t { empty, ram, rom, device };
  struct Page {
    Device* device = nullptr;  // Answers every access; or else `bytes` do
    std::uint8_t* bytes = nullptr;
    const Claimant* owner = nullptr;
    unsigned wait_states = 0;
    Kind kind = Kind::empty;
    bool reads_diverted = false, writes_diverted = false;
  };
  struct Port {
    Device* device = nullptr;
    const Claimant* owner = nullptr;
  };

  const Page& page_at(std::uint32_t address) const {
    return pages_[address % Bus::size >> Bus::page_bits];
  }
  Device* port_device(std::uint16_t port) const {
    return port < ports_.size() ? ports_[port].device : nullptr;
  }
  /// Throws Error unless they are whole pages, each free or, if `again`, already the claimant's.
  void check_pages(const Claimant& who, std::uint32_t address, std::size_t size, bool again) const;
  /// Without `bytes`, the page shows the board's own memory.
  void assign(std::uint32_t address, Kind kind, const Claimant* owner,
              std::uint8_t* bytes = nullptr);
  void show(std::uint32_t address);

  Bus& bus_;
  const Claimant board_ram_{nullptr, "the board's RAM"};
  Zeroed<std::uint8_t, Bus::size> memory_;  // What is not RAM or ROM holds FFh, from fit_ram() on
  std::array<Page, Bus::size / Bus::page_size> pages_{};
  std::vector<Port> ports_;
  std::vector<std::pair<const Claimant*, unsigned>> wait_states_;
};

}  // namespace xtal
