#include "ballistics/impact.hpp"

#include "dynamics/fluid_load.hpp"

namespace visviva::detail {
namespace {

/// How much faster the two slip or part at a point for each unit of impulse along a direction.
class PointMobility {
 public:
  PointMobility(const ProjectileState& projectile, const Host& host, const Vec3d& point)
      : build_(*projectile.build),
        host_(host),
        own_arm_(point - projectile.position),
        host_arm_(point - host.motion.pose.position) {}

  /// Of the body there, relative to the projectile.
  [[nodiscard]] Vec3d velocity_from(const Vec3d& impulse) const {
    const Vec3d own =
        impulse * (1 / build_.mass()) + cross(cross(own_arm_, impulse), own_arm_) * (1 / build_.inertia());
    if (!host_.inertia) return own;
    const Vec3d turn = host_.inertia->angular_velocity_of(host_.motion.pose.rotation, cross(host_arm_, impulse));
    return own + host_.inertia->velocity_of(impulse) + cross(turn, host_arm_);
  }
  [[nodiscard]] double along(const Vec3d& direction) const { return dot(direction, velocity_from(direction)); }

 private:
  const ProjectileBuild& build_;
  const Host& host_;
  Vec3d own_arm_, host_arm_;
};

}  // namespace

// The ball's own inertia i joins the body's, so the body's turning changes by (I + i)⁻¹ (i (spin − ω) + r × J).
// What is left is three equations for J.
Screw joining_impulse(const ProjectileState& projectile, const Host& host) {
  const double mass = projectile.build->mass();
  const double inertia = projectile.build->inertia();
  const Vec3d slip = projectile.velocity - host.motion.velocity_at(projectile.position);
  const Vec3d surplus = (projectile.spin - host.motion.angular_velocity) * inertia;
  if (!host.inertia) return {slip * mass, surplus};

  const Vec3d arm = projectile.position - host.motion.pose.position;
  const Sym3<double> turning = host.inertia->locks.rotation.invert_rest(
      host.inertia->tensor(host.motion.pose.rotation) + Sym3<double>{uniform(inertia), {}});
  const auto column = [&](int axis) { return cross(turning * cross(arm, unit_axis(axis)), arm); };
  const Vec3d x = column(0);
  const Vec3d y = column(1);
  const Vec3d z = column(2);
  const Sym3<double> mobility{Vec3d{x.x, y.y, z.z} + host.inertia->mobility() + uniform(1 / mass), {y.z, z.x, x.y}};
  const Vec3d linear = inverse(mobility) * (slip - cross(turning * surplus, arm));
  return {linear, surplus - turning * (surplus + cross(arm, linear)) * inertia};
}

Screw bouncing_impulse(const ProjectileState& projectile, const Host& host, const Vec3d& normal, double parting_speed,
                       double friction) {
  const Vec3d arm = normal * -projectile.build->airframe.radius;
  const Vec3d point = projectile.position + arm;
  const PointMobility mobility(projectile, host, point);
  const Vec3d relative = projectile.velocity + cross(projectile.spin, arm) - host.motion.velocity_at(point);
  const double push = std::max(parting_speed - dot(relative, normal), 0.0) / mobility.along(normal);

  const Vec3d slip = reject(relative - mobility.velocity_from(normal * -push), normal);
  const Vec3d sliding = direction_or(slip, perpendicular(normal));
  const double rub = std::min(length(slip) / mobility.along(sliding), friction * push);
  const Vec3d linear = sliding * rub - normal * push;
  return {linear, cross(arm, linear)};
}

}  // namespace visviva::detail
