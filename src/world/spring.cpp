#include "visviva/spring.hpp"

#include "units/raw.hpp"
#include "visviva/world.hpp"
#include "world/handles.hpp"

namespace visviva {

using namespace detail;

namespace {

struct SpringTarget : Target {
  explicit SpringTarget(const Spring& spring) : Target(spring) {}

  [[nodiscard]] SpringDef definition() const { return world->features.springs.definition(index); }
  [[nodiscard]] SpringStatus status() const { return world->features.springs.status(index); }
};

std::array<ObjectId, 2> ends_of(const WorldState& world, const SpringDef& def) {
  return {resolve(world, def.between[0], "between"), resolve(world, def.between[1], "between")};
}

}  // namespace

Spring World::add_spring(const SpringDef& def) {
  const DefaultFloatMode mode;
  WorldState& world = state();
  world.common.names.check(def.name);
  const SpringId id = world.features.springs.add(def, ends_of(world, def), world.new_serial());
  world.common.names.set(id, def.name);
  return make_handle<Spring>(world, id);
}

bool Spring::exists() const { return world_of(*this) != nullptr; }

SpringDef Spring::definition() const {
  SpringDef def = SpringTarget(*this).definition();
  def.name = name();
  return def;
}

void Spring::redefine(const SpringDef& def) const {
  const Target spring(*this);
  WorldState& world = *spring.world;
  world.common.names.check(def.name, id());
  world.features.springs.redefine(spring.index, def, ends_of(world, def));
  world.common.names.set(id(), def.name);
}

std::string Spring::name() const { return Target(*this).world->common.names.of(id()); }
std::uint64_t Spring::user_data() const { return SpringTarget(*this).definition().user_data; }

Length Spring::length() const {
  const SpringTarget spring(*this);
  const auto [a, b] = spring.definition().anchors.value_or(std::array<Vector3<Length>, 2>{});
  return magnitude(b - a);
}

Angle Spring::angle() const { return SpringTarget(*this).definition().angle.value_or(Angle{}); }

Vector3<Force> Spring::force() const {
  const SpringTarget spring(*this);
  const SpringStatus now = spring.status();
  return with_unit<Force>(now.reading.gradient.linear * -now.tension);
}

Vector3<Torque> Spring::torque() const {
  const SpringTarget spring(*this);
  if (!spring.definition().axis) return {};
  const SpringStatus now = spring.status();
  return with_unit<Torque>(now.reading.gradient.angular_b * -now.tension);
}

Energy Spring::potential_energy() const { return from_si<Energy>(SpringTarget(*this).status().energy); }

}  // namespace visviva
