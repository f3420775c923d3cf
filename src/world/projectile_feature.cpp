#include "world/projectile_feature.hpp"

#include "ballistics/projectile_fields.hpp"
#include "geometry/outline.hpp"
#include "units/raw.hpp"
#include "world/features.hpp"

namespace visviva::detail {

template <>
FeaturePointer<ProjectileFeature>::FeaturePointer(Features& features)
    : feature_(std::make_unique<ProjectileFeature>(features.rigid.system, features.rigid.queries)) {}

void ProjectileFeature::schema(std::vector<TableInfo>& tables) const { tables.push_back(table_info<ProjectileDef>()); }

void ProjectileFeature::configure(const WorldDef& /*def*/) {
  state_.slots.live().for_each([&](std::uint32_t index) { confine(state_.projectiles[index]); });
}

void ProjectileFeature::confine(ProjectileState& projectile) const {
  const Locks& locks = rigid_.state().settings.locks;
  projectile.velocity = locks.position.drop(projectile.velocity);
  projectile.spin = locks.rotation.drop(projectile.spin);
}

void ProjectileFeature::prepare_step() {
  const ProjectileStep stepper(rigid_, stand_ins_, obstacles_);
  state_.slots.live().for_each([&](std::uint32_t index) { stepper.weigh(state_.projectiles[index]); });
}

// All fly at once, among bodies that nothing changes meanwhile. Then they hand over their momentum in order of id.
void ProjectileFeature::step(double /*dt*/, Team& team, std::vector<Event>& events) {
  if (state_.slots.live().count() == 0) return;
  flying_.clear();
  state_.slots.live().for_each([&](std::uint32_t index) {
    ProjectileState& projectile = state_.projectiles[index];
    projectile.last_position = projectile.position;
    grow_to(stretches_, index) = {};
    if (projectile.is_lodged(rigid_.state().bodies)) return;
    projectile.lodging.reset();
    flying_.push_back(index);
  });

  const ProjectileStep stepper(rigid_, stand_ins_, obstacles_);
  if (!flying_.empty()) obstacles_.survey();
  searches_.fit(team);
  team.for_ranges(size_of(flying_), 32, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
    for (const std::uint32_t index : std::span(flying_).subspan(first, end - first))
      stretches_[index] = stepper.fly(state_.projectiles[index], 0, searches_[worker]);
  });

  std::vector<Event>& raised = rigid_.state().events;
  const std::ptrdiff_t earlier = std::ssize(raised);
  state_.slots.live().for_each([&](std::uint32_t index) {
    if (stepper.finish(state_.projectiles[index], id(index), stretches_[index], searches_[0], events)) return;
    events.push_back({.type = EventType::Diverge, .a = id(index)});
    remove(index);
  });
  // The sleepers that were hit woke in this step.
  events.insert(events.end(), raised.begin() + earlier, raised.end());
  raised.erase(raised.begin() + earlier, raised.end());
}

std::shared_ptr<const void> ProjectileFeature::save() const { return std::make_shared<const State>(state_); }

void ProjectileFeature::restore(const void* saved) { state_ = *static_cast<const State*>(saved); }

void ProjectileFeature::hash(Hasher& hasher) const {
  state_.slots.live().for_each([&](std::uint32_t index) {
    const ProjectileState& projectile = (*this)[index];
    const Lodging lodging = projectile.lodging.value_or(Lodging{});
    hasher.add(index, state_.slots.generation(index), projectile.build->mass(), projectile.position,
               projectile.velocity, projectile.spin, lodging.body.index, lodging.body.generation, lodging.anchor,
               lodging.support);
    hasher.add(projectile.build->material, projectile.build->def.layers, projectile.build->def.mask);
    projectile.build->airframe.hash(hasher);
  });
}

Totals ProjectileFeature::totals(std::uint32_t index, const Vec3d& about) const {
  const ProjectileState& projectile = (*this)[index];
  const Vec3d spin = projectile.spin * projectile.build->inertia();
  Totals totals = Totals::of_mass(projectile.build->mass(), projectile.position, projectile.velocity,
                                  rigid_.state().settings.gravity, about);
  totals += {.angular_momentum = spin, .kinetic_energy = dot(spin, projectile.spin) / 2};
  return totals;
}

void ProjectileFeature::draw(std::vector<DebugLine>& lines) const {
  state_.slots.live().for_each([&](std::uint32_t index) {
    const Vec3d& center = (*this)[index].position;
    outline(*data_of((*this)[index].build->ball), [&](const Vec3d& from, const Vec3d& to) {
      lines.push_back({id(index), with_unit<Length>(center + from), with_unit<Length>(center + to)});
    });
  });
}

void ProjectileFeature::depict(Drawing& drawing) const {
  // A bullet at its true size could not be seen at the scale of its flight, so it is a dot.
  constexpr double least_visible_radius = 0.015;
  state_.slots.live().for_each([&](std::uint32_t index) {
    const ProjectileState& projectile = (*this)[index];
    const ProjectileBuild& build = *projectile.build;
    drawing.shapes.push_back({.shape = build.airframe.radius < least_visible_radius ? Shape{} : build.ball,
                              .pose = {with_unit<Length>(projectile.position)},
                              .motion = drawn_motion(projectile.velocity, totals(index, {})),
                              .object = id(index)});
  });
}

ProjectileState ProjectileFeature::resolve(const ProjectileDef& def) const {
  Airframe airframe(def);
  ProjectileBuild build{def, std::move(airframe), Sphere{def.diameter / 2},
                        rigid_.state().materials->index_of(def.material)};
  build.def.name.clear();
  ProjectileState projectile{std::make_shared<const ProjectileBuild>(std::move(build)), raw(def.position),
                             raw(def.velocity), raw(def.spin), raw(def.position)};
  confine(projectile);
  return projectile;
}

ProjectileId ProjectileFeature::add(const ProjectileDef& def, std::uint64_t serial) {
  ProjectileState projectile = resolve(def);
  const std::uint32_t index = state_.slots.take(serial);
  grow_to(state_.projectiles, index) = std::move(projectile);
  return id(index);
}

void ProjectileFeature::redefine(std::uint32_t index, const ProjectileDef& def) {
  ProjectileState next = resolve(def);
  ProjectileState& old = state_.projectiles[index];
  if (next.position == old.position) next.last_position = old.last_position;
  if (next.position == old.position && next.velocity == old.velocity) next.lodging = old.lodging;
  old = std::move(next);
}

void ProjectileFeature::remove(std::uint32_t index) {
  state_.projectiles[index] = {};
  state_.slots.give_back(index);
}

ProjectileDef ProjectileFeature::definition(std::uint32_t index) const {
  const ProjectileState& projectile = (*this)[index];
  ProjectileDef def = projectile.build->def;
  def.position = with_unit<Length>(projectile.position);
  def.velocity = with_unit<Speed>(projectile.velocity);
  def.spin = with_unit<AngularSpeed>(projectile.spin);
  return def;
}

std::optional<ObjectId> ProjectileFeature::lodged_in(std::uint32_t index) const {
  const ProjectileState& projectile = (*this)[index];
  if (!projectile.lodging || !projectile.is_lodged(rigid_.state().bodies)) return std::nullopt;
  return stand_ins_.unmask(projectile.lodging->body);
}

}  // namespace visviva::detail
