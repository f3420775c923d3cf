#include "dynamics/body_editor.hpp"

#include "dynamics/body_fields.hpp"
#include "dynamics/contact_update.hpp"
#include "dynamics/joint_editor.hpp"
#include "dynamics/kinematics.hpp"
#include "dynamics/pair_filter.hpp"
#include "dynamics/prediction.hpp"
#include "dynamics/sleep.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

bool is_within(const Vec3d& value, const Range& range) {
  return range.contains(value.x) && range.contains(value.y) && range.contains(value.z);
}

void check_within(const Vec3d& value, const Range& range, const char* name) {
  if (is_within(value, range)) return;
  throw Error(std::string(name) + (is_within(value, Range{}) ? " is too large" : " must be finite"), name);
}

void check_velocity(BodyType type, const Vec3d& velocity, const Vec3d& angular_velocity) {
  for (const auto& [value, name] : {std::pair(velocity, "velocity"), std::pair(angular_velocity, "angular_velocity")}) {
    check_within(value, range::body_rate, name);
    if (type == BodyType::Static && !is_zero(value))
      throw Error(std::string("a static body can have no ") + name + "; make it kinematic", name);
  }
}

void check_shape_suits(const Shape& shape, BodyType type) {
  const ShapeData* data = data_of(shape);
  if (data == nullptr) return;
  if (data->unbounded && type != BodyType::Static)
    throw Error("only a static body can be a plane; set its type to static", "shape");
  if (data->ground && type == BodyType::Dynamic)
    throw Error("a height field cannot be dynamic; set the body's type to static or kinematic", "shape");
}

/// Null if the definition has none.
std::shared_ptr<const Extras> extras_of(const BodyDef& def, const Materials& materials) {
  Extras extras{.drag_coefficient = def.drag_coefficient, .surface_velocity = raw(def.surface_velocity)};
  if (def.drag_area) extras.drag_area = to_si(*def.drag_area);
  if (def.one_way) {
    extras.one_way = raw(*def.one_way);
    if (is_zero(extras.one_way)) throw Error("one_way must not be zero", "one_way");
  }
  if (const ShapeData* shape = data_of(def.shape))
    for (const std::string& name : shape->materials)
      extras.palette.push_back(name.empty() ? materials.index_of(def.material) : materials.index_of(name, "shape"));
  const bool plain = !def.drag_coefficient && !def.drag_area && !def.one_way && is_zero(extras.surface_velocity) &&
                     extras.palette.empty();
  return plain ? nullptr : std::make_shared<const Extras>(std::move(extras));
}

}  // namespace

BodyEditor::Resolved BodyEditor::resolve(const BodyDef& def) const {
  validate(def);
  check_shape_suits(def.shape, def.type);
  check_velocity(def.type, raw(def.velocity), raw(def.angular_velocity));
  const Materials& materials = *state_.materials;
  return {materials.index_of(def.material), resolve_mass(def, materials), extras_of(def, materials)};
}

std::uint32_t BodyEditor::add(const BodyDef& def, std::uint64_t serial) {
  const Resolved resolved = resolve(def);
  const std::uint32_t body = state_.bodies.slots.take(serial);
  state_.bodies.clear(body);
  broad_phase_.reset(body, def.type == BodyType::Static);
  write(body, def, resolved);
  place(body, {raw(def.position), raw(def.rotation)});
  return body;
}

void BodyEditor::remove(std::uint32_t body) {
  // The rest of its island wakes, but that it does so itself is no news.
  const auto first_event = static_cast<std::ptrdiff_t>(state_.events.size());
  wake(state_, body);
  if (std::ssize(state_.events) > first_event) state_.events.erase(state_.events.begin() + first_event);
  JointEditor(state_).remove_all_at(body);
  drop_pairs(body);
  forget_exclusions(state_, body);
  forget_destination(body);
  broad_phase_.reset(body, false);
  state_.regroup |= state_.bodies.traits[body].type != BodyType::Static;
  state_.bodies.clear(body);
  state_.bodies.slots.give_back(body);
}

BodyDef BodyEditor::definition(std::uint32_t body) const {
  const Bodies& bodies = state_.bodies;
  const Setup& setup = bodies.setup[body];
  const Declared& declared = bodies.declared[body];
  const Drive& drive = bodies.drive[body];
  const Extras& extras = bodies.extras(body);
  const Pose pose = to_pose(bodies.frame(body));
  BodyDef def{.type = bodies.traits[body].type,
              .shape = bodies.shape[body],
              .material = (*state_.materials)[bodies.traits[body].material].name,
              .principal_axes = to_rotation(setup.given_axes),
              .position = pose.position,
              .rotation = pose.rotation,
              .velocity = with_unit<Speed>(bodies.motion[body].velocity),
              .angular_velocity = with_unit<AngularSpeed>(bodies.motion[body].angular_velocity),
              .force = with_unit<Force>(drive.force),
              .torque = with_unit<Torque>(drive.torque),
              .linear_damping = from_si<Frequency>(drive.linear_damping),
              .angular_damping = from_si<Frequency>(drive.angular_damping),
              .gravity_scale = bodies.traits[body].gravity_scale,
              .drag_coefficient = extras.drag_coefficient,
              .lock_position = declared.lock_position,
              .lock_rotation = declared.lock_rotation,
              .collides = declared.collides,
              .trigger = bodies.traits[body].trigger,
              .layers = bodies.layering[body].layers,
              .mask = bodies.layering[body].mask,
              .surface_velocity = with_unit<Speed>(extras.surface_velocity),
              .user_data = declared.user_data};
  if (extras.drag_area) def.drag_area = from_si<Area>(*extras.drag_area);
  if (!is_zero(extras.one_way)) def.one_way = with_unit<double>(extras.one_way);
  if (declared.mass_given) def.mass = from_si<Mass>(bodies.inertia[body].mass);
  if (setup.given_inertia) def.inertia = with_unit<MomentOfInertia>(*setup.given_inertia);
  if (declared.center_given) def.center_of_mass = with_unit<Length>(setup.center_of_mass);
  return def;
}

void BodyEditor::redefine(std::uint32_t body, const BodyDef& def) { rewrite(body, def, resolve(def)); }

void BodyEditor::rewrite(std::uint32_t body, const BodyDef& def, const Resolved& resolved) {
  Bodies& bodies = state_.bodies;
  const BodyDef old = definition(body);
  const Vec3d center_shift = raw(resolved.mass.center_of_mass) - bodies.setup[body].center_of_mass;
  const bool teleported = def.position != old.position || def.rotation != old.rotation;
  wake(state_, body);
  if (def.type != old.type || def.collides != old.collides || def.trigger != old.trigger ||
      data_of(def.shape) != data_of(old.shape)) {
    drop_pairs(body);
    broad_phase_.reset(body, def.type == BodyType::Static);
  }
  if (def.type != old.type) {
    JointEditor(state_).wake_all_at(body);
    bodies.awake.erase(body);
    bodies.steered.erase(body);
    bodies.drive.set(body, {.work = bodies.drive[body].work});
    bodies.history[body] = {};
    bodies.travel[body] = {};
    state_.regroup = true;
    forget_destination(body);
  }
  JointEditor(state_).recenter(body, center_shift);
  const Motion lasting = lasting_motion(body);
  const Inertia inertia = bodies.inertia[body];
  write(body, def, resolved);
  state_.joints.replan |=
      state_.joints.any_at(body) &&
      (def.type != old.type || inertia.mass != bodies.inertia[body].mass ||
       inertia.moments != bodies.inertia[body].moments || inertia.locks.any() != bodies.inertia[body].locks.any());
  if (def.layers != old.layers || def.mask != old.mask)
    state_.pairs.for_each_of(body, [&](std::uint32_t pair) { refilter_pair(state_, pair); });

  if (teleported || def.velocity != old.velocity || def.angular_velocity != old.angular_velocity) {
    forget_destination(body);
    if (def.velocity == old.velocity) bodies.motion[body].velocity = lasting.velocity;
    if (def.angular_velocity == old.angular_velocity) bodies.motion[body].angular_velocity = lasting.angular_velocity;
    renew_locks(body);
  } else if (Destination* destination = destination_of(body)) {
    destination->pose.position = destination->pose.apply(center_shift);
  }

  if (teleported || !is_zero(center_shift)) {
    place(body, {raw(def.position), raw(def.rotation)});
  } else {
    renew_shape(body);
  }
}

void BodyEditor::write(std::uint32_t body, const BodyDef& def, const Resolved& resolved) {
  Bodies& bodies = state_.bodies;
  const ShapeData* shape = data_of(def.shape);
  bodies.declared[body] = {.mass_given = def.mass.has_value(),
                           .center_given = def.center_of_mass.has_value(),
                           .collides = def.collides,
                           .lock_position = def.lock_position,
                           .lock_rotation = def.lock_rotation,
                           .user_data = def.user_data};
  Setup setup{.center_of_mass = raw(resolved.mass.center_of_mass), .given_axes = raw(def.principal_axes)};
  if (def.inertia) setup.given_inertia = raw(*def.inertia);

  Drive drive = bodies.drive[body];
  drive.force = raw(def.force);
  drive.torque = raw(def.torque);
  drive.linear_damping = to_si(def.linear_damping);
  drive.angular_damping = to_si(def.angular_damping);
  bodies.drive.set(body, drive);

  Traits& traits = bodies.traits[body] = {.type = def.type,
                                          .solid = shape != nullptr && def.collides,
                                          .driven = !drive.idle(),
                                          .trigger = def.trigger,
                                          .one_way = def.one_way.has_value(),
                                          .conveys = !is_zero(raw(def.surface_velocity)),
                                          .composite = shape != nullptr && shape->composite(),
                                          .material = resolved.material,
                                          .gravity_scale = def.gravity_scale};
  if (shape) {
    setup.shape_offset = raw(def.shape.placement()) * Transform{shape->solid.centroid};
    setup.shape_offset.position -= setup.center_of_mass;
    traits.offset = !is_zero(setup.shape_offset.position) || !is_zero(setup.shape_offset.rotation.v);
    traits.size = static_cast<float>(shape->size);
    traits.turn_radius = static_cast<float>(length(setup.shape_offset.position) + shape->core_radius);
  }
  bodies.setup.set(body, setup);
  bodies.shape[body] = def.shape;
  bodies.layering[body] = {def.layers, def.mask};
  bodies.given_extras[body] = resolved.extras;
  bodies.inertia[body] = inertia_from(resolved.mass);
  bodies.motion[body].velocity = raw(def.velocity);
  bodies.motion[body].angular_velocity = raw(def.angular_velocity);
  renew_locks(body);
  state_.regroup |= !state_.environment->waters.empty();  // Its buoyancy may call for other substeps.
  if (traits.dynamic() && !bodies.awake.contains(body)) {
    bodies.awake.insert(body);
    state_.regroup = true;
  }
}

void BodyEditor::check_state(std::uint32_t body, const BodyState& state) const {
  check_within(raw(state.position), range::body_position, "position");
  check_velocity(state_.bodies.traits[body].type, raw(state.velocity), raw(state.angular_velocity));
}

void BodyEditor::set_state(std::uint32_t body, const BodyState& state) {
  check_state(body, state);
  forget_destination(body);
  state_.bodies.motion[body].velocity = raw(state.velocity);
  state_.bodies.motion[body].angular_velocity = raw(state.angular_velocity);
  renew_locks(body);
  place(body, {raw(state.position), raw(state.rotation)});
}

Motion BodyEditor::lasting_motion(std::uint32_t body) const {
  const Motion& motion = state_.bodies.motion[body];
  return destination_of(body) ? Motion{motion.pose} : motion;
}

void BodyEditor::set_velocity(std::uint32_t body, const Vec3d& velocity, const Vec3d& angular_velocity) {
  check_velocity(state_.bodies.traits[body].type, velocity, angular_velocity);
  forget_destination(body);
  state_.bodies.motion[body].velocity = velocity;
  state_.bodies.motion[body].angular_velocity = angular_velocity;
  renew_locks(body);
  set_going(body);
}

void BodyEditor::move_to(std::uint32_t body, const Transform& frame, double duration) {
  if (state_.bodies.traits[body].type != BodyType::Kinematic)
    throw Error("only a kinematic body can move to a target; set_pose teleports any body");
  check_within(frame.position, range::body_position, "target");
  const double steps = std::round(duration / state_.settings.step);
  const bool usable = duration > 0 && steps < 1e18;
  if (!usable) throw Error("duration must be more than zero and finite", "duration");

  const Transform target{frame.apply(state_.bodies.setup[body].center_of_mass), frame.rotation};
  const Destination destination{body, static_cast<std::uint64_t>(std::max(steps, 1.0)),
                                state_.bodies.inertia[body].locks.confine(state_.bodies.motion[body].pose, target)};
  const Vec3d way = destination.pose.position - state_.bodies.motion[body].pose.position;
  if (!is_within(way * (1 / (std::max(steps, 1.0) * state_.settings.step)), range::body_rate))
    throw Error("target is too far to reach in that time", "target");
  forget_destination(body);
  state_.destinations.insert(find_destination(state_, body), destination);
  aim(state_, destination);
  set_going(body);
}

void BodyEditor::add_force(std::uint32_t body, const Vec3d& force, const Vec3d& torque) {
  check_within(state_.bodies.drive[body].step_force + force, range::body_load, "force");
  check_within(state_.bodies.drive[body].step_torque + torque, range::body_load, "torque");
  if (!state_.bodies.traits[body].dynamic() || (is_zero(force) && is_zero(torque))) return;
  Drive& drive = state_.bodies.drive.edit(body);
  drive.step_force += force;
  drive.step_torque += torque;
  state_.bodies.traits[body].driven = true;
  set_going(body);
}

void BodyEditor::add_impulse(std::uint32_t body, const Vec3d& linear, const Vec3d& angular) {
  if (!state_.bodies.traits[body].dynamic() || (is_zero(linear) && is_zero(angular))) return;
  const Motion& motion = state_.bodies.motion[body];
  const Inertia& inertia = state_.bodies.inertia[body];
  const Vec3d velocity = motion.velocity + inertia.velocity_of(linear);
  const Vec3d angular_velocity = motion.angular_velocity + inertia.angular_velocity_of(motion.pose.rotation, angular);
  if (!is_within(velocity, range::body_rate) || !is_within(angular_velocity, range::body_rate))
    throw Error("impulse is too large for this body", "impulse");
  set_velocity(body, velocity, angular_velocity);
}

void BodyEditor::set_settings(const RigidSettings& settings) {
  state_.joints.replan |= state_.settings.locks.any() != settings.locks.any();
  state_.settings = settings;
  state_.regroup = true;
  state_.bodies.slots.live().for_each([&](std::uint32_t body) {
    renew_locks(body);
    review_pairs(body);
    set_going(body);
  });
}

void BodyEditor::set_material(const MaterialDef& def) {
  const Bodies& bodies = state_.bodies;
  Materials changed = *state_.materials;
  const std::uint32_t material = changed.set(def);
  std::vector<std::pair<std::uint32_t, MassProperties>> users;
  bodies.slots.live().for_each([&](std::uint32_t body) {
    if (bodies.uses(body, material)) users.emplace_back(body, resolve_mass(definition(body), changed));
  });
  state_.materials.edit() = std::move(changed);
  // Not `redefine`, which would refuse, too late, a body that has flown beyond the range of input.
  for (const auto& [body, mass] : users)
    rewrite(body, definition(body), {bodies.traits[body].material, mass, bodies.given_extras[body]});
}

void BodyEditor::set_material(const MaterialPairDef& def) {
  state_.materials.edit().set(def);
  const std::uint32_t material = state_.materials->index_of(def.between[0]);
  state_.bodies.slots.live().for_each([&](std::uint32_t body) {
    if (state_.bodies.uses(body, material)) review_pairs(body);
  });
}

void BodyEditor::place(std::uint32_t body, const Transform& frame) {
  Bodies& bodies = state_.bodies;
  bodies.motion[body].pose = {frame.apply(bodies.setup[body].center_of_mass), frame.rotation};
  bodies.travel[body] = {};
  bodies.history[body].rotation = History{}.rotation;
  if (!bodies.traits[body].dynamic()) JointEditor(state_).wake_all_at(body);
  renew_shape(body);
}

/// After the locks or the velocities may have changed.
void BodyEditor::renew_locks(std::uint32_t body) {
  const Declared& declared = state_.bodies.declared[body];
  const Locks locks = state_.settings.locks | Locks{Axes::of(declared.lock_position), Axes::of(declared.lock_rotation)};
  Motion& motion = state_.bodies.motion[body];
  state_.bodies.inertia[body].locks = locks;
  motion.velocity = locks.position.drop(motion.velocity);
  motion.angular_velocity = locks.rotation.drop(motion.angular_velocity);
}

/// After the shape or its pose may have changed.
void BodyEditor::renew_shape(std::uint32_t body) {
  state_.bodies.place_shape(body);
  review_pairs(body);
  set_going(body);
}

void BodyEditor::drop_pairs(std::uint32_t body) {
  wake_neighbors(state_, body);
  state_.pairs.for_each_of(body, [&](std::uint32_t pair) { remove_pair(state_, pair); });
}

/// Makes the next step look at the body's pairs anew.
void BodyEditor::review_pairs(std::uint32_t body) {
  wake_neighbors(state_, body);
  state_.pairs.for_each_of(body, [&](std::uint32_t index) {
    state_.pairs[index].start_afresh();
    state_.pairs.active.insert(index);
  });
}

/// After a change to how the body will move.
void BodyEditor::set_going(std::uint32_t body) {
  wake(state_, body);
  if (state_.bodies.traits[body].type == BodyType::Kinematic) start_steering(state_, body);
  if (predict(state_, body)) broad_phase_.mark_moved(body);
}

Destination* BodyEditor::destination_of(std::uint32_t body) const {
  const auto found = find_destination(state_, body);
  return found != state_.destinations.end() && found->body == body ? &*found : nullptr;
}

void BodyEditor::forget_destination(std::uint32_t body) {
  if (destination_of(body)) state_.destinations.erase(find_destination(state_, body));
}

}  // namespace visviva::detail
