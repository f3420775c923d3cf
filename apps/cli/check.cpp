#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <string>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "io/scene_file.hpp"

namespace visviva::detail::cli {
namespace {

Mass total_mass(const World& world) {
  Mass total;
  for (const Body& body : world.bodies()) total += body.mass();
  for (const Point& point : world.points()) total += point.mass();
  return total;
}

std::string summary(const Scene& scene, Mass mass) {
  const auto count = [&](BodyType type) { return std::ranges::count(scene.bodies, type, &BodyDef::type); };
  std::string text = fmt::format("Bodies:   {} ({} dynamic, {} static, {} kinematic)\n", scene.bodies.size(),
                                 count(BodyType::Dynamic), count(BodyType::Static), count(BodyType::Kinematic));
  text += fmt::format("Points:   {}\n", scene.points.size());
  text += fmt::format("Joints:   {}\n", scene.joints.size());
  if (!scene.springs.empty()) text += fmt::format("Springs:  {}\n", scene.springs.size());
  text += fmt::format("Mass:     {}\n", rounded(to_si(mass), "kg"));
  return text + fmt::format("Duration: {} in steps of {}\n", rounded(to_si(scene.duration), "s"),
                            rounded(to_si(scene.world.step), "s"));
}

}  // namespace

void check(const Options& options) {
  const Scene scene = read_scene_file(options.file, options.settings);
  const Mass mass = total_mass(make_world(scene));
  print_warnings(scene.warnings);
  if (!options.json) {
    print(summary(scene, mass));
    return;
  }
  print_json({{"bodies", scene.bodies.size()},
              {"points", scene.points.size()},
              {"joints", scene.joints.size()},
              {"springs", scene.springs.size()},
              {"mass_kg", to_si(mass)},
              {"step_s", to_si(scene.world.step)},
              {"duration_s", to_si(scene.duration)},
              {"warnings", scene.warnings}});
}

}  // namespace visviva::detail::cli
