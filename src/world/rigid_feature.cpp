#include "world/rigid_feature.hpp"

#include "dynamics/body_fields.hpp"
#include "dynamics/contact_report.hpp"
#include "dynamics/material_fields.hpp"
#include "geometry/outline.hpp"
#include "units/raw.hpp"
#include "world/body_totals.hpp"
#include "world/water_drawing.hpp"
#include "world/world_fields.hpp"

namespace visviva::detail {

void RigidFeature::schema(std::vector<TableInfo>& tables) const {
  tables.insert(tables.end(),
                {table_info<MaterialDef>(), table_info<MaterialPairDef>(), table_info<Sphere>(), table_info<Box>(),
                 table_info<Capsule>(), table_info<Cylinder>(), table_info<Cone>(), table_info<Plane>(),
                 table_info<Hull>(), table_info<Mesh>(), table_info<HeightField>(), table_info<BodyDef>()});
}

void RigidFeature::configure(const WorldDef& def) {
  system.editor().set_settings({raw(def.gravity), to_si(def.step), def.substeps.value_or(0), def.sleep,
                                to_si(def.bounce_threshold), locks_of(def)});
}

void RigidFeature::step(double /*dt*/, Team& team, std::vector<Event>& events) {
  system.step(team);
  std::vector<Event>& raised = system.state().events;
  if (events.empty()) {
    events.swap(raised);
  } else {
    events.insert(events.end(), raised.begin(), raised.end());
    raised.clear();
  }
}

std::shared_ptr<const void> RigidFeature::save() const { return std::make_shared<const RigidState>(system.state()); }

void RigidFeature::restore(const void* saved) {
  system.restore(*static_cast<const RigidState*>(saved));
  // Their owners enter them again.
  queries.stand_ins.clear();
}

void RigidFeature::hash(Hasher& hasher) const {
  system.state().environment->hash(hasher);
  const Bodies& bodies = system.state().bodies;
  bodies.slots.live().for_each([&](std::uint32_t body) {
    const Motion& motion = bodies.motion[body];
    hasher.add(body, bodies.slots.generation(body), bodies.traits[body].type, bodies.asleep(body),
               bodies.inertia[body].mass, motion.pose.position, motion.pose.rotation, motion.velocity,
               motion.angular_velocity);
  });
}

Totals RigidFeature::totals(std::uint32_t index, const Vec3d& about) const {
  return totals_of(system.state(), index, about);
}

void RigidFeature::draw(std::vector<DebugLine>& lines) const {
  const Bodies& bodies = system.state().bodies;
  bodies.slots.live().for_each([&](std::uint32_t body) {
    if (bodies.shape[body].empty()) return;
    const Transform& pose = bodies.shape_pose[body];
    const ObjectId id = queries.stand_ins.unmask(bodies.id(body));
    outline(*data_of(bodies.shape[body]), [&](const Vec3d& from, const Vec3d& to) {
      lines.push_back({id, with_unit<Length>(pose.apply(from)), with_unit<Length>(pose.apply(to))});
    });
  });
}

void RigidFeature::depict(Drawing& drawing) const {
  const Bodies& bodies = system.state().bodies;
  bodies.slots.live().for_each([&](std::uint32_t body) {
    if (queries.stand_ins.contains(bodies.id(body))) return;
    DrawnShape& drawn = drawing.shapes.emplace_back(
        DrawnShape{.shape = bodies.shape[body], .pose = to_pose(bodies.frame(body)), .object = bodies.id(body)});
    if (bodies.traits[body].type != BodyType::Static)
      drawn.motion = drawn_motion(bodies.motion[body].velocity, totals(body, {}), bodies.asleep(body));
    if (bodies.traits[body].trigger) drawn.look = {.opacity = 0.25, .toggle = "Triggers"};
  });

  // Only a 2D world locks every body.
  const bool flat = system.state().settings.locks.any();
  for (const Water& water : system.state().environment->waters)
    drawing.shapes.push_back(drawn_water(water, system.state().settings.gravity, flat));

  DrawnPoints contacts{.name = "contacts",
                       .look = {.color = Color{230, 30, 70}, .toggle = "Contacts", .overlay = true}};
  for (const Contact& contact : all_contacts(system.state())) contacts.points.push_back(contact.position);
  if (!contacts.points.empty()) drawing.points.push_back(std::move(contacts));
}

}  // namespace visviva::detail
