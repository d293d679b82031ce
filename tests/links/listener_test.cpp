// The port that serves GDB. Every socket here is the test's own, on loopback.
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/write.hpp>

#include "host/process/listener.hpp"
#include "support/catch.hpp"

namespace links_listener {
namespace {

using namespace std::chrono_literals;

struct Peer {
  explicit Peer(const xtal::Listener& listener) {
    const std::string place = listener.place();
    const auto port = static_cast<std::uint16_t>(std::stoi(place.substr(place.rfind(' '))));
    socket.connect({asio::ip::address_v4::loopback(), port});
  }
  void say(std::string_view text) { asio::write(socket, asio::buffer(text)); }

  asio::io_context context;
  asio::ip::tcp::socket socket{context};
};

TEST_CASE("a second caller waits for its turn, and neither loses a byte") {
  // Only a failure waits for so long.
  constexpr auto patience = 20s;
  xtal::Listener listener("0");
  Peer first(listener);
  listener.receive(patience);
  REQUIRE(listener.connected());

  Peer second(listener);
  second.say("2");
  const std::string meanwhile = listener.receive(20ms);
  first.say("1");
  CHECK(listener.receive(patience) == "1");
  CHECK(meanwhile.empty());

  first.socket.close();
  listener.receive(patience);
  REQUIRE(!listener.connected());
  listener.receive(patience);
  REQUIRE(listener.connected());
  CHECK(listener.receive(patience) == "2");
}

TEST_CASE("a listener that is never let wait still hears its peer") {
  xtal::Listener listener("0");
  Peer peer(listener);
  for (const char* word : {"one", "two", "three"}) {
    peer.say(word);
    std::string heard;
    const auto limit = std::chrono::steady_clock::now() + 20s;
    while (heard != word && std::chrono::steady_clock::now() < limit)
      heard += listener.receive(0ms);
    REQUIRE(heard == word);
  }
}

}  // namespace
}  // namespace links_listener
