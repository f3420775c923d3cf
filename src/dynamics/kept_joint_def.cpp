#include "dynamics/kept_joint_def.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

namespace visviva::detail {
namespace {

// The bindings stop the build if a struct gains a field that is not compared.

auto compared(const Motor& motor) {
  const auto& [velocity, max_force, max_torque] = motor;
  return std::tie(velocity, max_force, max_torque);
}

auto compared(const Servo& servo) {
  const auto& [target, frequency, damping_ratio, stiffness, damping, max_force, max_torque] = servo;
  return std::tie(target, frequency, damping_ratio, stiffness, damping, max_force, max_torque);
}

auto compared(const FreeAxis& free) {
  const auto& [axis, limits, motor, servo, friction] = free;
  return std::tie(axis, limits, motor, servo, friction);
}

auto compared(const JointDef& def) {
  const auto& [name, type, between, anchor, anchors, axis, second_axis, offset, limits, motor, servo, friction, damping,
               rotor_inertia, max_effort, max_velocity, cone, rope_length, axes, ratio, pulleys, break_force,
               break_torque, collide, user_data] = def;
  return std::tie(name, type, anchors, second_axis, offset, limits, motor, servo, friction, damping, rotor_inertia,
                  max_effort, max_velocity, cone, rope_length, axes, ratio, pulleys, break_force, break_torque,
                  collide);
}

template <class T>
bool same(const T& a, const T& b) {
  if constexpr (requires { compared(a); }) {
    return std::apply(
        [&](const auto&... of_a) {
          return std::apply([&](const auto&... of_b) { return (same(of_a, of_b) && ...); }, compared(b));
        },
        compared(a));
  } else if constexpr (requires { a.has_value(); }) {
    return a && b ? same(*a, *b) : a.has_value() == b.has_value();
  } else if constexpr (std::ranges::range<T>) {
    return std::ranges::equal(a, b, [](const auto& x, const auto& y) { return same(x, y); });
  } else if constexpr (requires { a.suits(true); }) {
    return to_si(a) == to_si(b) && a.angular() == b.angular() && a.suits(true) == b.suits(true);
  } else {
    return a == b;
  }
}

}  // namespace

KeptJointDef::KeptJointDef(const JointDef& def, std::span<const KeptJointDef> others)
    : between_{def.between[0].id, def.between[1].id}, anchor_(def.anchor), axis_(def.axis), user_data_(def.user_data) {
  const auto alike = std::ranges::find_if(
      others, [&](const KeptJointDef& other) { return other.shared_ && same(*other.shared_, def); });
  shared_ = alike == others.end() ? std::make_shared<const JointDef>(def) : alike->shared_;
}

JointDef KeptJointDef::whole() const {
  JointDef def = *shared_;
  def.between = {between_[0], between_[1]};
  def.anchor = anchor_;
  def.axis = axis_;
  def.user_data = user_data_;
  return def;
}

}  // namespace visviva::detail
