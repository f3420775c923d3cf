// Looks around a small scene with rays, a shape cast, an overlap and a closest point.
#include <visviva/visviva.hpp>

#include <algorithm>
#include <iostream>

using namespace visviva;
using namespace visviva::units;

int main() {
  World world;
  world.add_body({.name = "ground", .type = BodyType::Static, .shape = Plane{}});
  world.add_body({.name = "barrel", .shape = Cylinder{0.4 * m, 1 * m}, .position = Vec3{5, 0.5, 0} * m});
  const Character player = world.add_character({});
  const Vector3<Length> hand = player.position() + Vec3{0, 0.8, 0} * m;
  const QueryFilter others{.ignore = {player}};
  const auto report = [&](const char* what, const Hit& hit) {
    std::cout << what << ": " << world.body(hit.object).name() << " at " << hit.distance << '\n';
  };

  if (const auto hit = world.cast_ray({.origin = hand, .direction = {1, 0, 0}}, others)) report("Ray", *hit);
  if (const auto hit = world.cast_shape({.shape = Sphere{0.2 * m}, .position = hand}, others)) report("Ball", *hit);
  if (const auto hit = world.closest_point({.position = hand}, others)) report("Nearest", *hit);
  for (const Hit& hit : world.overlaps({.position = hand, .range = 5 * m}, others)) report("Within 5 m", hit);

  std::vector<Ray> fan;
  fan.reserve(3600);
  for (int i = 0; i < 3600; ++i) fan.push_back({hand, polar(1.0, 0 * deg, i * 0.1 * deg)});
  std::vector<std::optional<Hit>> hits(fan.size());
  world.cast_ray(fan, hits, others);
  const auto count = std::ranges::count_if(hits, [](const std::optional<Hit>& hit) { return hit.has_value(); });
  std::cout << "The barrel fills " << static_cast<double>(count) / 10 << " degrees of the view\n";
}
