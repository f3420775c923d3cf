#include "springs/spring_data.hpp"

namespace visviva::detail {
namespace {

constexpr double whole_turn = 2 * half_turn;

Reading measure_length(const SpringData& spring, const Motion& a, const Motion& b) {
  const Vec3d arm_a = rotate(a.pose.rotation, spring.ends[0].arm);
  const Vec3d arm_b = rotate(b.pose.rotation, spring.ends[1].arm);
  const Vec3d gap = (b.pose.position - a.pose.position) + (arm_b - arm_a);
  const double distance = length(gap);
  const Vec3d along = distance > 0 ? gap * (1 / distance) : unit_axis(1);
  return {distance, {along, cross(arm_a, along), cross(arm_b, along)}};
}

// The twist of a swing-twist decomposition. With the axis carried to p by one end and q by the other, its gradient is
// (p + q) / (1 + p·q). Twist has no meaning once q is opposite to p, so near there the torque fades.
Reading measure_twist(const SpringData& spring, const Motion& a, const Motion& b) {
  constexpr double least_alignment = 0.1;
  const Quatd turn = conjugate(a.pose.rotation * spring.ends[0].unplace) * (b.pose.rotation * spring.ends[1].unplace);
  const double angle = spring.placed_angle + 2 * portable::atan2(dot(turn.v, spring.axis), turn.w);
  const Vec3d p = spring.axis_on(0, a);
  const Vec3d q = spring.axis_on(1, b);
  const Vec3d about = (p + q) * (1 / std::max(1 + dot(p, q), least_alignment));
  return {angle + whole_turn * std::round((spring.coordinate - angle) / whole_turn), {{}, about, about}};
}

/// The mass, or for torsion the moment of inertia about the axis through the anchor.
double inertia_at(const SpringData& spring, std::size_t end, const Carrier& carrier) {
  const Inertia& inertia = carrier.inertia;
  if (!spring.torsion) return inertia.mass;
  const Vec3d axis = rotate(spring.ends[end].unplace, spring.axis);
  const Vec3d offset = carrier.shiftable() ? cross(spring.ends[end].arm, axis) : Vec3d{};
  return dot(axis, inertia.momentum_of(no_rotation, axis)) + inertia.mass * dot(offset, offset);
}

/// An end whose locks hold it against the spring is as good as fixed.
bool gives_way(const SpringData& spring, const Carrier& carrier) {
  if (spring.torsion) return carrier.movable() && carrier.inertia.locks.rotation.leaves_free(spring.axis);
  return carrier.shiftable();
}

}  // namespace

Reading SpringData::measure(const Motion& a, const Motion& b) const {
  return torsion ? measure_twist(*this, a, b) : measure_length(*this, a, b);
}

SpringRates SpringData::rates(const Carriers& carriers) const {
  if (!by_frequency && !by_ratio) return given;
  double inverse_sum = 0;
  for (std::size_t end = 0; end < 2; ++end)
    if (gives_way(*this, carriers[end])) inverse_sum += 1 / inertia_at(*this, end, carriers[end]);
  const double reduced = inverse_sum > 0 ? 1 / inverse_sum : 0;
  const double omega = whole_turn * given.stiffness;
  const double stiffness = by_frequency ? reduced * omega * omega : given.stiffness;
  return {stiffness, by_ratio ? 2 * given.damping * std::sqrt(stiffness * reduced) : given.damping};
}

}  // namespace visviva::detail
