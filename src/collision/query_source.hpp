#pragma once

#include <optional>
#include <span>

#include "base/linear.hpp"
#include "visviva/ids.hpp"

namespace visviva::detail {

struct RawRay {
  Vec3d origin;
  /// Of unit length.
  Vec3d direction;
  double range;
};

class QuerySource;

struct RawHit {
  const QuerySource* source = nullptr;
  ObjectId object;
  /// Which piece of the object, and where on it if that is a triangle.
  std::uint32_t part = 0;
  double barycentric[2] = {};
  double distance = 0;
  Vec3d position{};
  Vec3d normal{};
};

/// Something that rays can see. Rigid bodies are one, and anything else with a surface plugs in beside them.
class QuerySource {
 public:
  /// The nearest hit within the ray's range. Several threads may call this at once.
  [[nodiscard]] virtual std::optional<RawHit> cast(const RawRay& ray) const = 0;
  /// How the material moves at one of this source's hits.
  [[nodiscard]] virtual Vec3d velocity_at(const RawHit& hit) const = 0;

 protected:
  ~QuerySource() = default;
};

/// The nearest hit of all. A tie goes to the earlier source.
inline std::optional<RawHit> cast_at_all(std::span<const QuerySource* const> sources, RawRay ray) {
  std::optional<RawHit> nearest;
  for (const QuerySource* source : sources) {
    const std::optional<RawHit> hit = source->cast(ray);
    if (!hit || (nearest && hit->distance >= nearest->distance)) continue;
    nearest = hit;
    nearest->source = source;
    ray.range = hit->distance;
  }
  return nearest;
}

}  // namespace visviva::detail
