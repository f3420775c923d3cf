#include "visviva/point.hpp"

#include "units/raw.hpp"
#include "visviva/world.hpp"
#include "world/handles.hpp"
#include "world/point_divergence.hpp"

namespace visviva {

using namespace detail;

namespace {

struct PointTarget : Target {
  explicit PointTarget(const Point& point) : Target(point) {}

  [[nodiscard]] Points& points() const { return world->features.points.points; }
  [[nodiscard]] PointDef definition() const { return points().definition(index, world->features.points.materials()); }
  void redefine(const PointDef& def) const { points().redefine(index, def, world->features.points.materials()); }
  [[nodiscard]] Totals totals() const { return world->features.points.totals(index, {}); }

  template <class Change>
  void edit(const Change& change) const {
    PointDef def = definition();
    change(def);
    redefine(def);
  }
};

}  // namespace

bool Point::exists() const { return world_of(*this) != nullptr; }

PointDef Point::definition() const {
  PointDef def = PointTarget(*this).definition();
  def.name = name();
  return def;
}

void Point::redefine(const PointDef& def) const {
  const PointTarget point(*this);
  point.world->common.names.check(def.name, id());
  point.redefine(def);
  point.world->common.names.set(id(), def.name);
}

std::string Point::name() const { return Target(*this).world->common.names.of(id()); }
Mass Point::mass() const { return PointTarget(*this).definition().mass; }
std::uint64_t Point::user_data() const { return PointTarget(*this).definition().user_data; }
Vector3<Length> Point::position() const { return with_unit<Length>(PointTarget(*this).points().position(id().index)); }
Vector3<Speed> Point::velocity() const { return with_unit<Speed>(PointTarget(*this).points().velocity(id().index)); }

Vector3<Acceleration> Point::acceleration() const {
  const PointTarget point(*this);
  return with_unit<Acceleration>(point.world->features.points.acceleration(point.index, point.world->time()));
}

Vector3<Momentum> Point::momentum() const { return with_unit<Momentum>(PointTarget(*this).totals().momentum); }
Energy Point::kinetic_energy() const { return from_si<Energy>(PointTarget(*this).totals().kinetic_energy); }
Energy Point::potential_energy() const { return from_si<Energy>(PointTarget(*this).totals().potential_energy); }

void Point::set_position(const Vector3<Length>& position) const {
  PointTarget(*this).edit([&](PointDef& def) { def.position = position; });
}

void Point::set_velocity(const Vector3<Speed>& velocity) const {
  PointTarget(*this).edit([&](PointDef& def) { def.velocity = velocity; });
}

void Point::apply_impulse(const Vector3<Momentum>& impulse) const {
  checked(impulse, "impulse");
  PointTarget(*this).edit([&](PointDef& def) {
    if (!def.fixed) def.velocity += impulse / def.mass;
  });
}

std::string_view detail::point_divergence_cause(const World& world, ObjectId point) {
  return Access::state(world).features.points.divergence_cause(point);
}

}  // namespace visviva
