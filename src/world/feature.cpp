#include "world/feature.hpp"

#include "units/raw.hpp"

namespace visviva::detail {

void Feature::depict(Drawing& drawing) const {
  DrawnLines drawn{.lines = wireframe()};
  if (!drawn.lines.empty()) drawing.lines.push_back(std::move(drawn));
}

std::vector<std::array<Vector3<Length>, 2>> Feature::wireframe() const {
  std::vector<DebugLine> strokes;
  draw(strokes);
  std::vector<std::array<Vector3<Length>, 2>> lines;
  lines.reserve(strokes.size());
  for (const DebugLine& stroke : strokes) lines.push_back({stroke.from, stroke.to});
  return lines;
}

DrawnMotion drawn_motion(const Vec3d& velocity, const Totals& totals, bool asleep) {
  return {with_unit<Speed>(velocity), from_si<Energy>(totals.kinetic_energy), from_si<Energy>(totals.potential_energy),
          asleep};
}

}  // namespace visviva::detail
