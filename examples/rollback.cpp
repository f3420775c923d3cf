// A client learns late of a player's kick. It rolls back, replays, and agrees with the server to the last bit.
#include <cstdint>
#include <iostream>
#include <visviva/visviva.hpp>

using namespace visviva;
using namespace visviva::units;

namespace {

void run_until(World& world, std::uint64_t step) {
  while (world.step_count() < step) world.step();
}

/// An id, unlike a `Body`, holds in every copy of a world.
void kick(World& world, BodyId ball) { world.body(ball).apply_impulse(Vec3{40, 10, 0} * N * s); }

}  // namespace

int main() {
  World server;
  server.add_body({.type = BodyType::Static, .shape = Plane{}});
  const Shape crate = Box{Vec3{0.4, 0.4, 0.4} * m};
  for (int level = 0; level < 5; ++level)
    server.add_body({.shape = crate, .mass = 2 * kg, .position = Vec3{3, 0.2 + 0.4 * level, 0} * m});
  const BodyId ball = server.add_body({.shape = Sphere{15 * cm}, .mass = 5 * kg, .position = Vec3{0, 0.15, 0} * m});
  World client;
  client.restore(server.save());

  run_until(server, 30);
  kick(server, ball);
  run_until(server, 120);

  run_until(client, 30);
  const Snapshot confirmed = client.save();
  run_until(client, 120);
  std::cout << std::boolalpha << "In step before the news: " << (client.state_hash() == server.state_hash()) << '\n';

  client.restore(confirmed);
  kick(client, ball);
  run_until(client, 120);
  const bool in_step = client.state_hash() == server.state_hash();
  std::cout << "In step after the replay: " << in_step << '\n';
  return in_step ? 0 : 1;
}
