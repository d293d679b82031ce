#include "host/process/listener.hpp"

#include <asio/write.hpp>

#include "host/process/endpoint.hpp"

namespace xtal {

struct Listener::Sockets {
  asio::io_context context{1};
  asio::ip::tcp::acceptor acceptor{context};
  asio::ip::tcp::socket peer{context};
};

Listener::Listener(std::string_view place) : sockets_(std::make_unique<Sockets>()) {
  sockets_->acceptor =
      endpoint::listen_on(sockets_->context, endpoint::parse(sockets_->context, place));
}

Listener::~Listener() = default;

std::string Listener::place() const {
  return endpoint::describe(sockets_->acceptor.local_endpoint());
}

bool Listener::connected() const { return sockets_->peer.is_open(); }

std::string Listener::receive(std::chrono::milliseconds patience) {
  auto& [context, acceptor, peer] = *sockets_;
  std::string bytes(4096, '\0');
  std::size_t count = 0;
  asio::error_code fault;
  const bool was_connected = connected();
  if (was_connected) {
    peer.async_read_some(asio::buffer(bytes), [&](asio::error_code error, std::size_t length) {
      fault = error;
      count = length;
    });
  } else {
    acceptor.async_accept(peer, [&](asio::error_code error) { fault = error; });
  }
  // The handler holds this call's variables, so it must have run before the call returns. Only a
  // context that has run out of work says so: run_one() also counts the reactor's own wakings.
  context.restart();
  context.run_for(patience);
  if (!context.stopped()) {
    was_connected ? peer.cancel() : acceptor.cancel();
    context.run();
  }

  if (!was_connected && !fault) peer.non_blocking(true, fault);
  if (!was_connected && !fault) peer.set_option(asio::ip::tcp::no_delay(true), fault);
  if (fault && fault != asio::error::operation_aborted) hang_up();
  bytes.resize(count);
  return bytes;
}

void Listener::send(std::string_view bytes) {
  asio::error_code fault;
  asio::write(sockets_->peer, asio::buffer(bytes), fault);
  if (fault) hang_up();
}

void Listener::hang_up() {
  asio::error_code ignored;
  sockets_->peer.close(ignored);
}

}  // namespace xtal
