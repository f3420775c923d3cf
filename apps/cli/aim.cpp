#include "visviva/aim.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <memory>
#include <optional>
#include <string>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "io/scene/file.hpp"
#include "io/scene/read_value.hpp"
#include "io/scene/toml.hpp"
#include "io/text/text.hpp"
#include "visviva/units.hpp"

namespace visviva::detail::cli {
namespace {

using units::deg;

/// In any of the forms that a scene file takes. Zero if it was not given.
template <class Q>
Vector3<Q> vector_option(const char* name, const std::optional<std::string>& text) {
  if (!text) return {};
  Node options{.place = {std::make_shared<const std::string>("visviva")}};
  options.set(name, parse_toml_value(*text, options.place));
  return from_si<Vector3<Q>>(read_vector(Entry(options, "aim").require(name), Q::dimension));
}

struct Findings {
  Aim aim;
  std::optional<GreatestRange> farthest;
  std::optional<Shot> slowest;
};

Findings find_all(const Scene& scene, const AimTarget& target, const std::string& file) {
  if (scene.projectiles.empty()) throw Error(printable(file) + ": the scene has no [[projectile]] to aim");
  const ProjectileDef& projectile = scene.projectiles.front();
  const FlightConditions conditions = flight_conditions(make_world(scene));
  try {
    return {visviva::aim(projectile, target, conditions), greatest_range(projectile, target.position, conditions),
            slowest_shot(projectile, target, conditions)};
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}: {}", printable(file), object_label("projectile", projectile.name), error.what()));
  }
}

/// Zero if it never gets to the target's height. Without gravity there is no limit.
Json max_range(const Findings& found, const Scene& scene) {
  if (found.farthest) return to_si(found.farthest->range);
  return scene.world.gravity == Vector3<Acceleration>{} ? Json() : Json(0.0);
}

Json report(const Findings& found, const Scene& scene) {
  Json solutions = Json::array();
  for (const Shot& shot : found.aim.shots) {
    const Vec3 velocity = to_si(shot.velocity);
    solutions.push_back({{"elevation_deg", shot.elevation.in(deg)},
                         {"azimuth_deg", shot.azimuth.in(deg)},
                         {"time_s", to_si(shot.arrival.time)},
                         {"velocity_mps", {velocity.x, velocity.y, velocity.z}},
                         {"arrival_speed_mps", to_si(magnitude(shot.arrival.velocity))}});
  }
  return {{"solutions", solutions},
          {"max_range_m", max_range(found, scene)},
          {"shortfall_m", to_si(found.aim.shortfall)},
          {"least_speed_mps", found.slowest ? Json(to_si(magnitude(found.slowest->velocity))) : Json()},
          {"warnings", scene.warnings}};
}

std::string summary(const Findings& found) {
  // Adding zero keeps the sign off an angle that rounds to nothing.
  const auto degrees = [](Angle angle) {
    return fmt::format("{:.6f} deg", std::round(angle.in(deg) * 1e6) / 1e6 + 0.0);
  };
  std::string text;
  const auto row = [&](const auto&... cells) { text += fmt::format("{:>15} {:>15} {:>14} {:>15}\n", cells...); };
  if (!found.aim.shots.empty()) row("Elevation", "Azimuth", "Time", "Arrival speed");
  for (const Shot& shot : found.aim.shots)
    row(degrees(shot.elevation), degrees(shot.azimuth), rounded(to_si(shot.arrival.time), "s"),
        rounded(to_si(magnitude(shot.arrival.velocity)), "m/s"));
  if (found.farthest)
    text += fmt::format("Greatest range: {}, at an elevation of {}\n", rounded(to_si(found.farthest->range), "m"),
                        degrees(found.farthest->shot.elevation));
  if (found.slowest)
    text += fmt::format("Least speed:    {}, at an elevation of {}\n",
                        rounded(to_si(magnitude(found.slowest->velocity)), "m/s"), degrees(found.slowest->elevation));
  return text;
}

}  // namespace

void aim(const Options& options) {
  const AimTarget target{vector_option<Length>("--target", options.target),
                         vector_option<Speed>("--target-velocity", options.target_velocity)};
  const Scene scene = read_scene_file(options.file, options.settings);
  const Findings found = find_all(scene, target, options.file);
  print_warnings(scene.warnings);
  if (options.json) {
    print_json(report(found, scene));
  } else {
    print(summary(found));
  }
  if (found.aim.shots.empty()) {
    throw Failure(fmt::format("{}: the target is out of reach: the best shot falls {} short", printable(options.file),
                              rounded(to_si(found.aim.shortfall), "m")));
  }
}

}  // namespace visviva::detail::cli
