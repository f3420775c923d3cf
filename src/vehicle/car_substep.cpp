#include "vehicle/car_substep.hpp"

#include "vehicle/drivetrain.hpp"
#include "vehicle/suspension.hpp"

namespace visviva::detail {
namespace {

/// The velocity that a point gains along a direction for each N s there.
double mobility_at(const Vec3d& linear, const Sym3<double>& angular, const Vec3d& arm, const Vec3d& direction) {
  const Vec3d lever = cross(arm, direction);
  return dot(direction, scale(linear, direction)) + dot(lever, angular * lever);
}

/// Along the normal, and the greater of the two in the plane of the road.
struct Mobilities {
  double normal, level;
};

Vec3d shift_of(const Vec3d& point, const Transform& from, const Transform& to) {
  return to.apply(from.unapply(point)) - point;
}

}  // namespace

void CarSubstep::begin(const RigidState& rigid, CarState& car) {
  rigid_ = &rigid;
  car_ = &car;
  const Inertia& inertia = rigid.bodies.inertia[car.chassis.index];
  mobility_ = inertia.mobility();
  inverse_inertia_ = inertia.inverse_tensor(rigid.bodies.motion[car.chassis.index].pose.rotation);
  opened_ = false;
  stances_.resize(car.wheels.size());
  solvers_.resize(car.wheels.size());
}

void CarSubstep::advance(GroupView& group) {
  opened_ = !opened_;
  if (opened_) {
    open(group);
  } else {
    hold_still(group);
  }
}

void CarSubstep::end(const GroupView& group) {
  const Transform chassis = group.motion(car_->chassis.index).pose;
  place(group, chassis);
  for (std::size_t i = 0; i < stances_.size(); ++i) {
    WheelData& wheel = car_->wheels[i];
    wheel.angle = std::remainder(wheel.angle, 4 * half_turn);
    wheel.ground = wheel.load > 0 ? wheel.footing.body : BodyId{};
    wheel.material = wheel.footing.material;
    wheel.contact = chassis.position + stances_[i].arm;
    wheel.normal = stances_[i].normal;
  }
}

void CarSubstep::open(GroupView& group) {
  CarState& car = *car_;
  const double substep = group.substep();
  Motion chassis = group.motion(car.chassis.index);
  pose_ = chassis.pose;
  place(group, pose_);
  const Screw last = exert(group, 1);
  chassis.velocity += scale(mobility_, last.linear);
  chassis.angular_velocity += inverse_inertia_ * last.angular;
  for (std::size_t i = 0; i < stances_.size(); ++i) sense(group, chassis, i);
  exert(group, -1);
  for (std::size_t i = 0; i < stances_.size(); ++i) bear(substep, i);
  drive_wheels(car, solvers_, substep);

  Vec3d reaction{};
  for (std::size_t i = 0; i < stances_.size(); ++i) {
    const WheelModel& model = car.model->wheels[i];
    WheelData& wheel = car.wheels[i];
    const double spin = wheel.spin;
    if (model.drive_share == 0) solvers_[i].respond(0);
    solvers_[i].finish(model, wheel);
    reaction += stances_[i].axle * (model.inertia * (wheel.spin - spin));
    car.drivetrain.braking_work += wheel.brake_torque * std::abs(wheel.spin) * substep;
  }
  const Screw next = exert(group, 1);
  group.add_to_kick(car.chassis.index, next.linear, next.angular + reaction);
}

void CarSubstep::place(const GroupView& group, const Transform& chassis) {
  const Bodies& bodies = rigid_->bodies;
  const Basis axes(chassis.rotation);
  const Vec3d& center = bodies.setup[car_->chassis.index].center_of_mass;
  for (std::size_t i = 0; i < stances_.size(); ++i) {
    const WheelModel& model = car_->model->wheels[i];
    WheelData& wheel = car_->wheels[i];
    const Footing& footing = wheel.footing;
    Stance& stance = stances_[i];
    const Vec3d hub = axes.rotate(model.hub - center);
    stance.axle = axle_of(wheel, axes);
    stance.normal = axes.y;
    wheel.compression = -model.travel;
    stance.ground_moves = footing.found() && bodies.traits[footing.body.index].type != BodyType::Static;
    stance.touches = false;
    if (footing.found()) {
      Vec3d touching_hub = footing.hub;
      Vec3d normal = footing.normal;
      if (stance.ground_moves) {
        stance.ground_pose = group.motion(footing.body.index).pose;
        touching_hub += shift_of(touching_hub, footing.body_pose, stance.ground_pose);
        normal = rotate(stance.ground_pose.rotation, unrotate(footing.body_pose.rotation, normal));
      }
      stance.cosine = dot(normal, axes.y);
      const double compression = dot(normal, touching_hub - chassis.position - hub) / std::max(stance.cosine, 0.1);
      stance.touches = stance.cosine > 0.1 && compression > -model.travel;
      if (stance.touches) {
        stance.normal = normal;
        wheel.compression = compression;
      }
    }
    stance.along = normalized(cross(stance.normal, stance.axle));
    stance.across = cross(stance.normal, stance.along);
    stance.arm = hub + axes.y * wheel.compression - cross(stance.axle, stance.along) * model.radius;
    if (!stance.touches) wheel.load = wheel.tire.force.along = wheel.tire.force.across = 0;
  }
}

Screw CarSubstep::exert(GroupView& group, double sign) const {
  Screw total;
  for (std::size_t i = 0; i < stances_.size(); ++i) {
    const Stance& stance = stances_[i];
    if (!stance.touches) continue;
    const Vec3d impulse = stance.force_of(car_->wheels[i]) * (sign * group.substep());
    total = total + Screw{impulse, cross(stance.arm, impulse)};
    if (!stance.ground_moves) continue;
    const Vec3d arm = pose_.position + stance.arm - stance.ground_pose.position;
    group.add_to_kick(car_->wheels[i].footing.body.index, -impulse, cross(impulse, arm));
  }
  return total;
}

void CarSubstep::sense(const GroupView& group, const Motion& chassis, std::size_t index) {
  Stance& stance = stances_[index];
  WheelData& wheel = car_->wheels[index];
  const auto mobilities = [&](const Vec3d& linear, const Sym3<double>& angular, const Vec3d& arm) {
    return Mobilities{
        mobility_at(linear, angular, arm, stance.normal),
        std::max(mobility_at(linear, angular, arm, stance.along), mobility_at(linear, angular, arm, stance.across))};
  };
  Vec3d velocity = chassis.velocity + cross(chassis.angular_velocity, stance.arm);
  Mobilities own = mobilities(mobility_, inverse_inertia_, stance.arm);
  if (stance.touches) velocity -= reject(wheel.footing.belt, stance.normal);
  if (stance.touches && stance.ground_moves) {
    const std::uint32_t body = wheel.footing.body.index;
    const Vec3d contact = pose_.position + stance.arm;
    velocity -= group.motion(body).velocity_at(contact);
    if (rigid_->bodies.traits[body].dynamic()) {
      const Inertia& inertia = rigid_->bodies.inertia[body];
      const Mobilities ground = mobilities(inertia.mobility(), inertia.inverse_tensor(stance.ground_pose.rotation),
                                           contact - stance.ground_pose.position);
      own = {own.normal + ground.normal, own.level + ground.level};
    }
  }
  const auto count = static_cast<double>(stances_.size());
  stance.normal_mobility = own.normal * count;
  stance.level_mobility = own.level * count;
  wheel.velocity = {dot(velocity, stance.along), dot(velocity, stance.across)};
  wheel.compression_rate = stance.touches ? -dot(velocity, stance.normal) / stance.cosine : 0;
}

// The strut pushes along the suspension, so the ground must push by that over the cosine.
void CarSubstep::bear(double substep, std::size_t index) {
  const Stance& stance = stances_[index];
  const WheelModel& model = car_->model->wheels[index];
  WheelData& wheel = car_->wheels[index];
  if (stance.touches) {
    const double rate = wheel.compression_rate;
    const Strut strut = strut_at(model, wheel.compression, rate, car_->wheels[model.other].compression);
    const double damping = (strut.damping + strut.stiffness * substep / 2) / stance.cosine;
    const double yield = damping * stance.normal_mobility * substep / stance.cosine;
    wheel.load = std::max((strut.force / stance.cosine + damping * rate + yield * wheel.load) / (1 + yield), 0.0);
  }
  const Controls& controls = car_->controls;
  solvers_[index] = {model,
                     wheel,
                     {substep, stance.level_mobility, wheel.footing.grip, controls.brake * model.brake_torque,
                      car_->model->full.abs, controls.handbrake * model.handbrake_torque}};
}

// Joints and contacts act after the tires, and would drag a standing car along a little in every substep. So a standing
// tire is deflected by how far its wheel has truly moved.
void CarSubstep::hold_still(const GroupView& group) {
  std::optional<Transform> moved;
  for (std::size_t i = 0; i < stances_.size(); ++i) {
    const Stance& stance = stances_[i];
    WheelData& wheel = car_->wheels[i];
    const double slow = 0.1 * car_->model->wheels[i].radius;
    if (wheel.load == 0 || std::abs(wheel.velocity.along) + std::abs(wheel.velocity.across) > slow) continue;
    if (!moved) moved = group.motion(car_->chassis.index).pose;
    const Vec3d contact = pose_.position + stance.arm;
    Vec3d shift = shift_of(contact, pose_, *moved) - wheel.footing.belt * group.substep();
    if (stance.ground_moves)
      shift -= shift_of(contact, stance.ground_pose, group.motion(wheel.footing.body.index).pose);
    wheel.tire.deflection.along += dot(shift, stance.along) - wheel.velocity.along * group.substep();
    wheel.tire.deflection.across += dot(shift, stance.across) - wheel.velocity.across * group.substep();
  }
}

}  // namespace visviva::detail
