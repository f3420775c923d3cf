#pragma once

#include <vector>

#include "base/random.hpp"
#include "collision/query_source.hpp"
#include "visviva/sensor.hpp"

namespace visviva::detail {

/// The rays of a range finder or a lidar, in its own frame. Those of one volley fire together.
struct RayPattern {
  std::vector<Vec3d> directions;
  std::uint32_t beams = 1;

  [[nodiscard]] std::uint32_t volleys() const { return static_cast<std::uint32_t>(directions.size()) / beams; }
};

struct Pinhole {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  Intrinsics intrinsics;

  [[nodiscard]] std::size_t pixel_count() const { return std::size_t{width} * height; }
};

/// What follows from a sensor's definition. Immutable.
struct SensorModel {
  /// Throws `Error` unless the fields fit together. References must be ids by now.
  /// `mount_origin` is where users take the mount's origin to be, in the frame of its body.
  SensorModel(const SensorDef& given, std::uint32_t mount_body, const Vec3d& mount_origin);

  /// With no name.
  SensorDef def;
  /// `no_index` for the world.
  std::uint32_t body;
  /// Its own frame within the body's.
  Transform placement;
  /// Its x in the body's frame, free of the rounding in `placement`.
  Vec3d ahead{};
  QueryFilter filter;
  RayPattern pattern;
  Pinhole pinhole;
};

/// The noise and dropouts of one reading. They depend on nothing but the seed, the reading and the item.
class SensorNoise {
 public:
  SensorNoise(const SensorDef& def, std::uint64_t seed, std::uint64_t reading)
      : deviation_(to_si(def.noise)), dropout_(def.dropout), seed_(seed), reading_(reading) {}

  [[nodiscard]] bool silent() const { return deviation_ == 0 && dropout_ == 0; }

  /// What to draw an item's noise from, or nothing if it is lost.
  [[nodiscard]] std::optional<RandomStream> stream(std::uint64_t item) const {
    RandomStream random(seed_, reading_, item);
    if (random.uniform() < dropout_) return std::nullopt;
    return random;
  }

  [[nodiscard]] std::optional<double> disturb(double distance, std::uint64_t item) const {
    if (silent()) return distance;
    std::optional<RandomStream> random = stream(item);
    if (!random) return std::nullopt;
    return std::max(distance + deviation_ * random->normal(), 0.0);
  }

 private:
  double deviation_, dropout_;
  std::uint64_t seed_, reading_;
};

/// "a range finder"
const char* sensor_noun(SensorType type);

}  // namespace visviva::detail
