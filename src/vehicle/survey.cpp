#include "vehicle/survey.hpp"

#include "dynamics/belt.hpp"
#include "dynamics/pair_collider.hpp"
#include "dynamics/pair_filter.hpp"

namespace visviva::detail {
namespace {

bool is_there(const Bodies& bodies, const Footing& footing) {
  return footing.found() && bodies.slots.holds(footing.body.index, footing.body.generation);
}

bool carries(const RigidState& rigid, std::uint32_t body, std::uint32_t chassis) {
  const Traits& traits = rigid.bodies.traits[body];
  return body != chassis && traits.solid && !traits.trigger && may_meet(rigid, chassis, body);
}

Grip grip_on(const RigidState& rigid, const CarState& car, std::uint32_t material) {
  const Surface surface = rigid.materials->between(car.tire_material, material);
  return {surface.static_friction, surface.kinetic_friction,
          std::max(surface.rolling_resistance, car.model->full.rolling_resistance)};
}

/// The wheel where it will be after the step, but at its present height, with all the room that it may need.
WheelCast::Wheel foresee(const RigidState& rigid, const CarState& car, std::size_t index) {
  const Bodies& bodies = rigid.bodies;
  const WheelModel& model = car.model->wheels[index];
  const WheelData& wheel = car.wheels[index];
  const Motion& chassis = bodies.motion[car.chassis.index];
  const Vec3d hub = chassis.pose.apply(model.hub - bodies.setup[car.chassis.index].center_of_mass);
  Vec3d velocity = chassis.velocity_at(hub);
  if (is_there(bodies, wheel.footing)) velocity -= bodies.motion[wheel.footing.body.index].velocity_at(hub);
  const Vec3d up = rotate(chassis.pose.rotation, {0, 1, 0});
  const double rise = dot(velocity, up) * rigid.settings.step;
  const Vec3d run = reject(velocity, up) * rigid.settings.step;
  const Quatd steering = normalized(Quatd{{0, wheel.heading.across, 0}, 1 + wheel.heading.along});
  return {{hub + run, chassis.pose.rotation * steering},
          model.radius,
          model.half_width,
          std::min(rise, 0.0) - model.travel - 2 * rigid.settings.sag() - 0.02 * model.radius,
          std::max(rise, 0.0) + model.travel + 0.6 * model.radius + 0.3 * length(run)};
}

// A plane that is true at the end of a step can be far off at its start, as on the corner of a curb. So it is tilted
// to pass through the last footing too, and a wheel never meets a ledge more steeply than a tire can yield.
void join_to(const Bodies& bodies, const Footing& last, const WheelCast::Wheel& wheel, double step, Footing& next) {
  constexpr double steepest = 1.5;
  // In radii a second, for a wheel that stands still.
  constexpr double fastest_rise = 3;
  const Vec3d start = bodies.motion[last.body.index].pose.apply(last.body_pose.unapply(last.hub));
  const Vec3d up = rotate(wheel.frame.rotation, {0, 1, 0});
  const double most = steepest * length(reject(next.hub - start, up)) + fastest_rise * wheel.radius * step;
  next.hub -= up * std::max(dot(next.hub - start, up) - most, 0.0);

  const Vec3d run = reject(next.hub - start, next.normal);
  const double rise = dot(next.hub - start, next.normal);
  const double blur = 0.05 * wheel.radius;
  const Vec3d tilted = normalized(next.normal - run * (rise / (dot(run, run) + blur * blur)));
  if (dot(tilted, up) > 0.5) next.normal = tilted;
}

}  // namespace

void Survey::find_footings(const RigidState& rigid, const BroadPhase& broad_phase, CarState& car) {
  const Bodies& bodies = rigid.bodies;
  const Transform& pose = bodies.motion[car.chassis.index].pose;
  // After a teleport the last footings say nothing of the way.
  const Vec3d shift = to_double(bodies.travel[car.chassis.index].last_shift);
  const bool continuous = car.surveyed_from && length(pose.position - shift - car.surveyed_from->position) <=
                                                   0.1 * (car.model->wheels.front().radius + length(shift));
  car.surveyed_from = pose;

  Aabb bounds;
  wheels_.clear();
  for (std::size_t i = 0; i < car.wheels.size(); ++i)
    bounds = bounds.merged(WheelCast(wheels_.emplace_back(foresee(rigid, car, i))).bounds());
  near_.clear();
  broad_phase.find_near(bounds, near_);
  std::erase_if(near_, [&](std::uint32_t body) { return !carries(rigid, body, car.chassis.index); });
  std::ranges::sort(near_);

  for (std::size_t i = 0; i < car.wheels.size(); ++i) {
    Footing& last = car.wheels[i].footing;
    Footing next = find_footing(rigid, car, wheels_[i]);
    if (continuous && next.found() && is_there(bodies, last))
      join_to(bodies, last, wheels_[i], rigid.settings.step, next);
    last = next;
  }
}

Footing Survey::find_footing(const RigidState& rigid, const CarState& car, const WheelCast::Wheel& wheel) {
  const Bodies& bodies = rigid.bodies;
  WheelCast cast(wheel);
  const Aabb bounds = cast.bounds();
  Footing footing;
  double highest = -std::numeric_limits<double>::infinity();
  for (const std::uint32_t body : near_) {
    if (!rigid.proxies.boxes[body].overlaps(bounds)) continue;
    const Collider ground = collider_of(bodies, body);
    const std::optional<WheelCast::Perch> perch = cast.onto(ground, memory_);
    if (!perch || perch->height <= highest) continue;
    const Vec3d normal = rotate(wheel.frame.rotation, perch->normal);
    if (!stops(bodies, body, normal)) continue;
    highest = perch->height;
    footing = {.body = bodies.id(body),
               .body_pose = bodies.motion[body].pose,
               .hub = wheel.frame.apply({0, highest, 0}),
               .normal = normal,
               .belt = belt_of(bodies, body),
               .material_slot = material_slot(ground.shape, perch->piece)};
  }
  if (!footing.found()) return footing;
  footing.material = bodies.material(footing.body.index, footing.material_slot);
  footing.grip = grip_on(rigid, car, footing.material);
  return footing;
}

bool footings_hold(const RigidState& rigid, const CarState& car) {
  const Bodies& bodies = rigid.bodies;
  if (car.surveyed_from != bodies.motion[car.chassis.index].pose) return false;
  return std::ranges::all_of(car.wheels, [&](const WheelData& wheel) {
    const Footing& footing = wheel.footing;
    const std::uint32_t body = footing.body.index;
    if (!footing.found()) return true;
    // A new shape gets a new box. An edit of a dynamic body wakes the car by itself.
    if (!is_there(bodies, footing) || (!bodies.is_dynamic(body) && rigid.proxies.moved.contains(body))) return false;
    if (footing.material_slot != no_index && footing.material_slot >= bodies.extras(body).palette.size()) return false;
    return footing.body_pose == bodies.motion[body].pose && carries(rigid, body, car.chassis.index) &&
           footing.belt == belt_of(bodies, body) &&
           footing.grip == grip_on(rigid, car, bodies.material(body, footing.material_slot));
  });
}

}  // namespace visviva::detail
