#include "io/scene/budget.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/limits.hpp"

namespace visviva::detail {
namespace {

/// Those of a shape are known only once it is divided, which has a limit of its own.
double points_of(const ClothDef& def) {
  if (def.rope) return def.rope->segments + 1.0;
  if (!def.points.empty() || !def.shape.empty()) return static_cast<double>(def.points.size());
  return 1.0 * def.resolution[0] * def.resolution[1];
}

double pixels_of(const SensorDef& def) {
  if (def.pixels) return 1.0 * (*def.pixels)[0] * (*def.pixels)[1];
  if (def.type != SensorType::Lidar) return 0;
  if (!def.pattern.empty()) return static_cast<double>(def.pattern.size());
  return std::max<double>(def.beams, static_cast<double>(def.elevations.size())) * def.samples;
}

}  // namespace

void SceneBudget::charge(const ClothDef& def, const Entry& entry) {
  cloth_points_ += points_of(def);
  if (cloth_points_ > limits::cloth_points) {
    throw Error(entry.located(fmt::format("the scene's cloths would have more than {} points", limits::cloth_points)));
  }
}

void SceneBudget::charge(const SensorDef& def, const Entry& entry) {
  // One that is too large by itself is left to the engine, whose message names its key.
  if (const double pixels = pixels_of(def); pixels <= limits::pixels) pixels_ += pixels;
  if (pixels_ > limits::pixels) {
    throw Error(entry.located(fmt::format("the scene's sensors would have more than {} pixels", limits::pixels)));
  }
}

}  // namespace visviva::detail
