#include "dynamics/prediction.hpp"

#include "geometry/shape_data.hpp"

namespace visviva::detail {
namespace {

/// A box is this share of the body's size, and this many steps of travel, larger than it need be. Larger boxes last
/// longer but make more pairs.
constexpr double spare_size = 0.05;
constexpr double spare_steps = 2;

VISVIVA_INLINE Aabb swept_box(const Vec3d& center, const Vec3d& half, const Vec3d& shift) {
  return Aabb::around(center - half + lower(shift, {}), center + half + upper(shift, {}));
}

/// The rate of turning, less what only spins a round shape about its own axis.
double swaying(const Bodies& bodies, std::uint32_t body, const Vec3d& angular_velocity) {
  const Traits& traits = bodies.traits[body];
  const bool round = traits.solid && !traits.offset && data_of(bodies.shape[body])->convex.kind <= ShapeKind::Cone;
  return length(round ? cross(angular_velocity, rotate(bodies.motion[body].pose.rotation, {0, 1, 0}))
                      : angular_velocity);
}

void predict_travel(RigidState& state, std::uint32_t body) {
  Bodies& bodies = state.bodies;
  const Motion& motion = bodies.motion[body];
  const double dt = state.settings.step;
  Vec3d velocity = motion.velocity;
  Vec3d angular_velocity = motion.angular_velocity;
  if (bodies.traits[body].dynamic()) {
    velocity += free_acceleration(state, body) * (dt / 2);
    if (const Vec3d torque = applied_torque(bodies, body); !is_zero(torque))
      angular_velocity += bodies.inertia[body].angular_velocity_of(motion.pose.rotation, torque * (dt / 2));
  }
  bodies.travel[body].next_shift = to_float(velocity * dt);
  bodies.travel[body].next_sweep = sweep_of(bodies.traits[body], swaying(bodies, body, angular_velocity) * dt);
}

}  // namespace

bool predict(RigidState& state, std::uint32_t body) {
  predict_travel(state, body);
  const Bodies& bodies = state.bodies;
  const Traits& traits = bodies.traits[body];
  if (!traits.solid) return false;

  Aabb& box = state.proxies.boxes[body];
  const ShapeData& shape = *data_of(bodies.shape[body]);
  const Transform& pose = bodies.shape_pose[body];
  if (traits.type == BodyType::Static) {
    box = shape.unbounded ? Aabb::everything() : swept_box(pose.position, shape.half_extent(pose.rotation), {});
    return true;
  }

  const Travel& travel = bodies.travel[body];
  const Vec3d shift = to_double(travel.next_shift);
  const Vec3d half = shape.half_extent(pose.rotation) + uniform(contact_margin * shape.size + travel.next_sweep);
  const Aabb padded = swept_box(pose.position, half + uniform(spare_size * shape.size), shift * (1 + spare_steps));
  const bool baggy = box.area() > 1.5F * padded.area();
  if (!baggy && box.contains(swept_box(pose.position, half, shift))) return false;
  box = padded;
  return true;
}

}  // namespace visviva::detail
