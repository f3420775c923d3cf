#include "world/point_feature.hpp"

#include "particles/point_fields.hpp"
#include "units/raw.hpp"
#include "world/world_fields.hpp"

namespace visviva::detail {

void PointFeature::schema(std::vector<TableInfo>& tables) const { tables.push_back(table_info<PointDef>()); }

void PointFeature::configure(const WorldDef& def) { points.configure(raw(def.gravity), locks_of(def).position); }

void PointFeature::step(double dt, Team& /*team*/, std::vector<Event>& events) {
  for (const std::uint32_t point : points.step(dt)) {
    events.push_back({.type = EventType::Diverge, .a = points.id(point)});
    points.remove(point);
  }
}

std::shared_ptr<const void> PointFeature::save() const { return std::make_shared<const Points>(points); }

void PointFeature::restore(const void* saved) { points = *static_cast<const Points*>(saved); }

void PointFeature::hash(Hasher& hasher) const {
  points.slots.live().for_each([&](std::uint32_t point) {
    hasher.add(point, points.slots.generation(point), points.moving_mass(point), points.position(point),
               points.velocity(point));
  });
}

Totals PointFeature::totals(std::uint32_t index, const Vec3d& about) const {
  return Totals::of_mass(points.moving_mass(index), points.position(index), points.velocity(index), points.gravity(),
                         about);
}

void PointFeature::draw(std::vector<DebugLine>& lines) const {
  constexpr double cross_arm = 0.05;
  points.slots.live().for_each([&](std::uint32_t point) {
    const Vec3d center = points.position(point);
    for (int axis = 0; axis < 3; ++axis) {
      const Vec3d arm = unit_axis(axis) * cross_arm;
      lines.push_back({points.id(point), with_unit<Length>(center - arm), with_unit<Length>(center + arm)});
    }
  });
}

void PointFeature::depict(Drawing& drawing) const {
  points.slots.live().for_each([&](std::uint32_t point) {
    DrawnShape& drawn = drawing.shapes.emplace_back(
        DrawnShape{.pose = {with_unit<Length>(points.position(point))}, .object = points.id(point)});
    if (points.moving_mass(point) > 0) drawn.motion = drawn_motion(points.velocity(point), totals(point, {}));
  });
}

}  // namespace visviva::detail
