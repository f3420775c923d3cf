#include "world/spring_feature.hpp"

#include "dynamics/sleep.hpp"
#include "springs/spring_definition.hpp"
#include "springs/spring_fields.hpp"
#include "units/raw.hpp"

namespace visviva::detail {

SpringFeature::SpringFeature(RigidSystem& rigid, Points& points) : hosts_{rigid.state(), points} {
  rigid.add_client(stepper_);
}

void SpringFeature::schema(std::vector<TableInfo>& tables) const { tables.push_back(table_info<SpringDef>()); }

void SpringFeature::configure(const WorldDef& def) {
  state_.world = def;
  plan_.invalidate();
}

std::uint64_t SpringFeature::update_plan() {
  if (plan_.update(hosts_, state_.slots.live(), state_.springs, state_.world)) ++plans_made_;
  return plans_made_;
}

void SpringFeature::prepare_step() {
  update_plan();
  for (const std::uint32_t index : plan_.networked) {
    SpringData& spring = state_.springs[index] = current(index);
    spring.solved_stretch.reset();
    // An edit has moved an end, which may be one that wakes nothing itself, such as a fixed point.
    if (coordinate_of(spring) != spring.coordinate) wake_ends(spring);
  }
  stepper_.begin(plan_.networked, state_.springs);
}

void SpringFeature::step(double /*dt*/, Team& /*team*/, std::vector<Event>& /*events*/) {
  for (const std::uint32_t index : plan_.networked)
    state_.springs[index].coordinate = coordinate_of(state_.springs[index]);
}

std::shared_ptr<const void> SpringFeature::save() const { return std::make_shared<const State>(state_); }

void SpringFeature::restore(const void* saved) {
  state_ = *static_cast<const State*>(saved);
  plan_.invalidate();
}

void SpringFeature::hash(Hasher& hasher) const {
  state_.slots.live().for_each([&](std::uint32_t index) {
    const SpringData& spring = state_.springs[index];
    hasher.add(index, state_.slots.generation(index), spring.axis, spring.rest, spring.given.stiffness,
               spring.given.damping, spring.by_frequency, spring.by_ratio, spring.coordinate, spring.tension);
    for (const SpringEnd& end : spring.ends) hasher.add(end.object.kind, end.object.index, end.anchor);
  });
}

Totals SpringFeature::totals(std::uint32_t index, const Vec3d& /*about*/) const {
  return {.potential_energy = status(index).energy};
}

void SpringFeature::draw(std::vector<DebugLine>& lines) const {
  constexpr double half_axis = 0.1;
  state_.slots.live().for_each([&](std::uint32_t index) {
    const SpringData spring = current(index);
    const auto [a, b] = hosts_.carriers(spring);
    const Vec3d to = b.motion.pose.apply(spring.ends[1].arm);
    const Vec3d axis = spring.axis_on(1, b.motion) * half_axis;
    const Vec3d from = spring.torsion ? to - axis : a.motion.pose.apply(spring.ends[0].arm);
    lines.push_back({id(index), with_unit<Length>(from), with_unit<Length>(to + axis)});
  });
}

void SpringFeature::depict(Drawing& drawing) const {
  if (state_.slots.live().count() == 0) return;
  const Look look{.color = Color{20, 130, 120}, .toggle = "Springs"};
  drawing.lines.push_back({.name = "springs", .lines = wireframe(), .coiled = true, .look = look});
}

SpringId SpringFeature::add(const SpringDef& def, const std::array<ObjectId, 2>& objects, std::uint64_t serial) {
  const SpringData spring = make(def, objects);
  const std::uint32_t index = state_.slots.take(serial);
  attach(index, spring);
  return id(index);
}

void SpringFeature::redefine(std::uint32_t index, const SpringDef& def, const std::array<ObjectId, 2>& objects) {
  const SpringData spring = make(def, objects);
  detach(index);
  attach(index, spring);
}

void SpringFeature::remove(std::uint32_t index) {
  detach(index);
  state_.slots.give_back(index);
}

SpringDef SpringFeature::definition(std::uint32_t index) const {
  const SpringData spring = current(index);
  return definition_of(spring, hosts_.carriers(spring));
}

SpringStatus SpringFeature::status(std::uint32_t index) const {
  const SpringData spring = current(index);
  const Carriers ends = hosts_.carriers(spring);
  const Reading reading = spring.measure(ends[0].motion, ends[1].motion);
  const auto [stiffness, damping] = spring.rates(ends);
  const bool as_solved = spring.solved_stretch && reading.coordinate == spring.coordinate;
  const double stretch = as_solved ? *spring.solved_stretch : reading.coordinate - spring.rest;
  return {reading, stiffness * stretch + damping * reading.gradient.rate(ends[0].motion, ends[1].motion),
          stiffness * stretch * stretch / 2};
}

std::vector<SpringId> SpringFeature::springs_on(ObjectId object) const {
  std::vector<SpringId> found;
  const auto& attachments = *state_.attachments;
  for (auto at = attachments.lower_bound({object, 0}); at != attachments.end() && at->first == object; ++at)
    found.push_back(id(at->second));
  return found;
}

Vec3d SpringFeature::force_on(ObjectId object) const {
  Vec3d force{};
  for (const SpringId spring : springs_on(object)) {
    const SpringStatus now = status(spring.index);
    const bool is_a = state_.springs[spring.index].ends[0].object == object;
    force += now.reading.gradient.linear * (is_a ? now.tension : -now.tension);
  }
  return force;
}

SpringData SpringFeature::current(std::uint32_t index) const {
  SpringData spring = state_.springs[index];
  for (SpringEnd& end : spring.ends) end.arm = end.anchor - hosts_.center_of_mass(end.object);
  return spring;
}

double SpringFeature::coordinate_of(const SpringData& spring) const {
  const auto [a, b] = hosts_.carriers(spring);
  return spring.measure(a.motion, b.motion).coordinate;
}

SpringData SpringFeature::make(const SpringDef& def, const std::array<ObjectId, 2>& objects) const {
  SpringData spring = make_spring(def, objects, {hosts_.carrier(objects[0]), hosts_.carrier(objects[1])});
  for (SpringEnd& end : spring.ends) end.anchor = end.arm + hosts_.center_of_mass(end.object);
  return spring;
}

void SpringFeature::attach(std::uint32_t index, const SpringData& spring) {
  plan_.invalidate();
  grow_to(state_.springs, index) = spring;
  for (const SpringEnd& end : spring.ends) state_.attachments.edit().emplace(end.object, index);
  wake_ends(spring);
}

void SpringFeature::detach(std::uint32_t index) {
  plan_.invalidate();
  const SpringData& spring = state_.springs[index];
  for (const SpringEnd& end : spring.ends) state_.attachments.edit().erase({end.object, index});
  wake_ends(spring);
}

void SpringFeature::wake_ends(const SpringData& spring) const {
  for (const SpringEnd& end : spring.ends) {
    const ObjectId object = end.object;
    if (object.kind == ObjectKind::Body && hosts_.rigid.bodies.slots.holds(object.index, object.generation))
      wake(hosts_.rigid, object.index);
  }
}

}  // namespace visviva::detail
