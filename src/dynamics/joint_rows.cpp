#include "dynamics/joint_rows.hpp"

#include <algorithm>
#include <string>

#include "dynamics/joint_fields.hpp"

namespace visviva::detail {
namespace {

/// Builds the rows of one measure.
class AxisRows {
 public:
  AxisRows(std::vector<JointRow>& rows, Measure measure) : rows_(rows), measure_(measure) {}

  template <class Def>
  void add_all(const Def& def) {
    if (def.motor) add_motor(*def.motor);
    if (def.servo) add_servo(*def.servo);
    if (const double friction = amount(def.friction, "friction"); friction > 0)
      rows_.push_back({.measure = measure_, .law = Law::Motor, .bound = friction});
    if (def.limits) add_limits(value((*def.limits)[0], "limits"), value((*def.limits)[1], "limits"));
  }

  /// Must come before `add_all`.
  void add_extras(const JointDef& def) {
    value(def.offset, "offset");
    if (def.max_effort) max_effort_ = amount(*def.max_effort, "max_effort");
    if (def.max_velocity) max_velocity_ = amount(*def.max_velocity, "max_velocity");
    if (const double damping = amount(def.damping, "damping"); damping > 0)
      rows_.push_back({.measure = measure_, .law = Law::Spring, .c = damping});
    if (const double inertia = amount(def.rotor_inertia, "rotor_inertia"); inertia > 0)
      rows_.push_back({.measure = measure_, .law = Law::Rotor, .a = inertia});
  }

 private:
  template <class Value>
  double value(const Value& given, const char* field) const {
    if (!given.suits(is_angle(measure_)))
      throw Error(std::string(field) + (is_angle(measure_) ? " needs angular units, as this joint turns"
                                                           : " needs linear units, as this joint slides"),
                  field);
    if (!std::isfinite(to_si(given))) throw Error(std::string(field) + " must be finite", field);
    return to_si(given);
  }

  template <class Value>
  double amount(const Value& given, const char* field) const {
    if (to_si(given) < 0) throw Error(std::string(field) + " must not be negative", field);
    return value(given, field);
  }

  template <class Drive>
  double bound(const Drive& drive, const char* field) const {
    const bool angular = is_angle(measure_);
    if (angular ? drive.max_force.has_value() : drive.max_torque.has_value())
      throw Error(std::string(field) +
                      (angular ? " takes max_torque, as this joint turns" : " takes max_force, as this joint slides"),
                  field);
    if (drive.max_force) return to_si(*drive.max_force);
    return drive.max_torque ? to_si(*drive.max_torque) : max_effort_;
  }

  void add_motor(const Motor& motor) {
    const double velocity = std::clamp(value(motor.velocity, "motor"), -max_velocity_, max_velocity_);
    rows_.push_back({.measure = measure_, .law = Law::Motor, .a = velocity, .bound = bound(motor, "motor")});
  }

  void add_servo(const Servo& servo) {
    JointRow row{measure_,
                 Law::Servo,
                 value(servo.target, "servo"),
                 2 * half_turn * to_si(servo.frequency),
                 servo.damping_ratio,
                 bound(servo, "servo")};
    check_reach(row.a, "servo");
    if (servo.damping && !servo.stiffness) throw Error("servo gives damping, so it must give stiffness too", "servo");
    if (servo.stiffness) {
      row.law = Law::Spring;
      row.b = amount(*servo.stiffness, "servo");
      row.c = amount(servo.damping.value_or(JointDamping{}), "servo");
    }
    rows_.push_back(row);
  }

  void add_limits(double low, double high) {
    if (low > high) throw Error("limits are reversed; the low one comes first", "limits");
    check_reach(low, "limits");
    check_reach(high, "limits");
    rows_.push_back({measure_, Law::Limit, low, high});
  }

  void check_reach(double angle, const char* field) const {
    if (measure_ == Measure::Twist && std::abs(angle) > half_turn)
      throw Error(std::string(field) + " must stay within ±180°, as a ball joint does not count whole turns", field);
    if (measure_ == Measure::TurnZ && std::abs(angle) > half_turn / 2)
      throw Error(std::string(field) + " must stay within ±90° for the turn about z", field);
  }

  std::vector<JointRow>& rows_;
  Measure measure_;
  double max_effort_ = unbounded;
  double max_velocity_ = unbounded;
};

void refuse_unused_fields(const JointDef& def) {
  using enum JointType;
  const auto only_for = [&](bool given, const char* field, std::initializer_list<JointType> types) {
    if (!given || std::ranges::find(types, def.type) != types.end()) return;
    const std::string type(Choices<JointType>::names[static_cast<std::size_t>(def.type)]);
    throw Error("a joint of type " + type + " takes no " + field, field);
  };
  only_for(def.anchors.has_value(), "anchors", {Distance, Rope, Pulley});
  only_for(def.second_axis.has_value(), "second_axis", {Universal, General});
  only_for(to_si(def.offset) != 0, "offset", {Hinge, Slider});
  only_for(def.cone.has_value(), "cone", {Ball});
  only_for(def.length.has_value(), "length", {Rope});
  only_for(!def.axes.empty(), "axes", {General});
  only_for(def.ratio != 1, "ratio", {Gear, Pulley});
  only_for(def.pulleys.has_value(), "pulleys", {Pulley});
  const auto driving = [&](bool given, const char* field) {
    only_for(given, field, {Ball, Hinge, Slider, Distance, Universal});
  };
  driving(def.limits.has_value(), "limits");
  driving(def.motor.has_value(), "motor");
  driving(def.servo.has_value(), "servo");
  driving(to_si(def.friction) != 0, "friction");
  driving(to_si(def.damping) != 0, "damping");
  driving(to_si(def.rotor_inertia) != 0, "rotor_inertia");
  driving(def.max_effort.has_value(), "max_effort");
  driving(def.max_velocity.has_value(), "max_velocity");
  if (def.type == Pulley && !def.pulleys) throw Error("a pulley needs its two pulleys", "pulleys");
  if (def.type == Pulley && def.ratio <= 0) throw Error("a pulley's ratio must be more than zero", "ratio");
}

void lock(JointRecipe& recipe, std::initializer_list<Measure> measures) {
  for (const Measure measure : measures) recipe.rows.push_back({measure, Law::Lock});
}

void add_general(JointRecipe& recipe, const JointDef& def) {
  bool free[6] = {};
  for (const FreeAxis& axis : def.axes) {
    if (std::exchange(free[static_cast<int>(axis.axis)], true)) throw Error("axes lists an axis twice", "axes");
    AxisRows(recipe.rows, static_cast<Measure>(axis.axis)).add_all(axis);
  }
  recipe.pinned = !free[0] && !free[1] && !free[2];
  for (int axis = recipe.pinned ? 3 : 0; axis < 6; ++axis)
    if (!free[axis]) lock(recipe, {static_cast<Measure>(axis)});
  if (!def.axes.empty()) recipe.coordinate = static_cast<Measure>(def.axes.front().axis);
  recipe.counted_turns = 2;
}

}  // namespace

JointRecipe recipe_for(const JointDef& def, double distance) {
  using enum Measure;
  refuse_unused_fields(def);
  JointRecipe recipe;
  const auto drive = [&](bool pinned, Measure coordinate, std::uint8_t counted_turns) {
    recipe = {pinned, coordinate, counted_turns};
    AxisRows rows(recipe.rows, coordinate);
    rows.add_extras(def);
    rows.add_all(def);
  };
  switch (def.type) {
    case JointType::Fixed:
      recipe.pinned = true;
      lock(recipe, {TurnX, TurnY, TurnZ});
      break;
    case JointType::Ball:
      drive(true, Twist, 0);
      if (def.cone) recipe.rows.push_back({Cone, Law::Limit, -unbounded, to_si(*def.cone)});
      break;
    case JointType::Hinge:
      drive(true, TurnX, 1);
      lock(recipe, {TurnY, TurnZ});
      break;
    case JointType::Slider:
      drive(false, X, 0);
      lock(recipe, {TurnX, TurnY, TurnZ, Y, Z});
      break;
    case JointType::Distance:
      drive(false, Distance, 0);
      if (!def.limits && !def.motor && !def.servo) lock(recipe, {Distance});
      break;
    case JointType::Rope:
      recipe.coordinate = Distance;
      recipe.rows.push_back({Distance, Law::Limit, -unbounded, def.length ? to_si(*def.length) - distance : 0});
      break;
    case JointType::Universal:
      drive(true, TurnY, 2);
      lock(recipe, {TurnZ});
      break;
    case JointType::General: add_general(recipe, def); break;
    case JointType::Gear:
      recipe.coordinate = Gear;
      lock(recipe, {Gear});
      break;
    case JointType::Pulley:
      recipe.coordinate = Pulley;
      recipe.rows.push_back({Pulley, Law::Limit, -unbounded, 0});
      break;
  }
  return recipe;
}

}  // namespace visviva::detail
