#include "io/gltf/joints.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "dynamics/joint_fields.hpp"
#include "io/gltf/format.hpp"
#include "units/raw.hpp"

// glTF measures each coordinate between two frames that may start apart. The engine's start together, so here each
// bound and target is moved by the value that its coordinate starts with.

namespace visviva::detail::gltf {
namespace {

/// In meters and radians: frames that are closer than this are meant to be together.
constexpr double tolerance = 1e-4;

/// The engine's axes, after x, y and z.
constexpr std::size_t turn_x = 3, turn_y = 4, turn_z = 5;

template <class T>
T along(bool turns, double si) {
  using Kinds = JointValueKinds<T>;
  return turns ? T(from_si<typename Kinds::Angular>(si)) : T(from_si<typename Kinds::Linear>(si));
}

template <class Actuator>
Actuator with_bound(Actuator actuator, const Drive& drive, bool turns) {
  if (drive.most && turns) actuator.max_torque = from_si<Torque>(*drive.most);
  if (drive.most && !turns) actuator.max_force = from_si<Force>(*drive.most);
  return actuator;
}

/// k (p − x) + c (u − v) is a spring with the target p + c u / k. With no stiffness it takes one so slight, and a
/// target so far, that x counts for nothing.
Servo servo_for(Drive drive, bool turns) {
  constexpr double far = 1e9;
  constexpr double greatest_ratio = 1e5;
  drive.stiffness = std::min(drive.stiffness, range::joint_gain.high / far);
  drive.damping = std::min(drive.damping, range::joint_gain.high / far);
  const double push = drive.damping * drive.velocity;
  double stiffness = std::max(drive.stiffness, std::min(std::abs(push) / far, range::joint_gain.high));
  if (drive.per_mass)
    stiffness = std::clamp(stiffness,
                           std::min(drive.damping * drive.damping / (4 * greatest_ratio * greatest_ratio), 1e18), 1e18);
  Servo servo{.target = along<JointPosition>(turns, drive.position + (push == 0 ? 0 : push / stiffness))};
  if (drive.per_mass) {
    servo.frequency = from_si<Frequency>(std::sqrt(stiffness) / (2 * half_turn));
    servo.damping_ratio = drive.damping / (2 * std::sqrt(stiffness));
  } else {
    servo.stiffness = along<JointStiffness>(turns, stiffness);
    servo.damping = along<JointDamping>(turns, drive.damping);
  }
  return with_bound(servo, drive, turns);
}

bool locked(const Freedom& freedom, double start) {
  return freedom.bounds.high - freedom.bounds.low < 1e-9 && std::abs(freedom.bounds.low - start) < tolerance;
}

class JointMaker {
 public:
  JointMaker(JointRules rules, const Tree::Place& a, const Tree::Place& b, Document& document, const Value& place)
      : rules_(std::move(rules)), a_(a.frame), b_(b.frame), document_(document), place_(place) {
    if (a.world.mirrors() && b.world.mirrors()) unmirror(a.world, b.world);
    if (!rules_.type) put_first(choose_first_axis());
    measure();
  }

  std::vector<JointDef> make() {
    if (rules_.type) return {bare_joint(*rules_.type)};
    std::vector<JointDef> joints;
    if (rules_.cone || !std::ranges::all_of(rules_.axes, &Freedom::untouched)) joints.push_back(joint_of_axes());
    if (!rules_.distance.untouched()) joints.push_back(joint_of_distance());
    return joints;
  }

 private:
  /// With all three axes reversed, a left-handed frame is right-handed. Angles keep their signs, and lengths do not.
  void unmirror(const Affine& a, const Affine& b) {
    a_.rotation = rotation_with(-a.y, -a.z);
    b_.rotation = rotation_with(-b.y, -b.z);
    for (Freedom& freedom : std::span(rules_.axes).first(3)) {
      freedom.bounds = {-freedom.bounds.high, -freedom.bounds.low};
      for (Drive& drive : freedom.drives) {
        drive.position = -drive.position;
        drive.velocity = -drive.velocity;
      }
    }
  }

  [[nodiscard]] double width(std::size_t axis) const {
    return std::min(rules_.axes[axis].bounds.high - rules_.axes[axis].bounds.low, 2 * half_turn);
  }

  /// Hinges, sliders and cones are about x, and the turn about z has the least room.
  [[nodiscard]] int choose_first_axis() const {
    if (rules_.cone) return rules_.cone_axis;
    const auto only_one = [&](std::size_t first, const auto& is_it) -> std::optional<int> {
      const std::array<bool, 3> flags{is_it(first), is_it(first + 1), is_it(first + 2)};
      if (std::ranges::count(flags, true) != 1) return std::nullopt;
      return static_cast<int>(std::ranges::find(flags, true) - flags.begin());
    };
    const auto has_room = [&](std::size_t axis) { return width(axis) > 0; };
    if (const auto hinge = only_one(3, has_room)) return *hinge;
    if (width(3) + width(4) + width(5) == 0) return only_one(0, has_room).value_or(0);
    const auto twist = only_one(3, [&](std::size_t axis) { return !rules_.axes[axis].untouched(); });
    // Engines twist about x. A lock on one other axis makes a universal joint.
    if (twist && (*twist == 0 || has_room(3 + *twist))) return *twist;
    const auto need = [&](int first) {
      const std::size_t last = 3 + (first + 2) % 3;
      return std::pair(std::max(width(last), width(last) > 0 ? half_turn : 0), rules_.axes[last].drives.size());
    };
    return std::ranges::min({0, 1, 2}, {}, need);
  }

  void put_first(int axis) {
    std::rotate(rules_.axes.begin(), rules_.axes.begin() + axis, rules_.axes.begin() + 3);
    std::rotate(rules_.axes.begin() + 3, rules_.axes.begin() + 3 + axis, rules_.axes.end());
    // A third of a turn about (1, 1, 1) takes x to y, y to z and z to x.
    for (int i = 0; i < axis; ++i) {
      for (Transform* frame : {&a_, &b_}) frame->rotation = frame->rotation * Quatd{uniform(0.5), 0.5};
    }
  }

  /// Turns compose as y, then z, then x.
  void measure() {
    const Vec3d gap = a_.unapply(b_.position);
    const Basis b(conjugate(a_.rotation) * b_.rotation);
    start_ = {gap.x,
              gap.y,
              gap.z,
              portable::atan2(-b.z.y, b.y.y),
              portable::atan2(-b.x.z, b.x.x),
              portable::asin(std::clamp(b.x.y, -1.0, 1.0))};
    for (const std::size_t axis : {turn_x, turn_y}) {
      // Of the angles that differ by whole turns, the one that is nearest to being within bounds.
      const Bounds& bounds = rules_.axes[axis].bounds;
      const double outside = std::clamp(start_[axis], bounds.low, bounds.high) - start_[axis];
      if (std::abs(outside) < tolerance) continue;
      const double other = start_[axis] + std::copysign(2 * half_turn, outside);
      if (std::abs(std::clamp(other, bounds.low, bounds.high) - other) < std::abs(outside)) start_[axis] = other;
    }
    for (double& value : start_) value = std::abs(value) < 1e-12 ? 0 : value;
  }

  [[nodiscard]] bool is_locked(std::size_t axis) const { return locked(rules_.axes[axis], start_[axis]); }

  /// Gives a joint, or an axis of one, its limits and drives. An angle must stay within `reach`, if there is one.
  template <class Def>
  void fill(Def& def, const Freedom& freedom, double start, bool turns, std::optional<double> reach = {}) const {
    const auto within_reach = [&](double value) {
      const double most = reach.value_or(Bounds::none);
      if (reach && std::abs(value) > most + tolerance && std::abs(value) < Bounds::none / 2)
        warn(fmt::format("a limit or a target is cut to ±{:g}°, which is all that its axis can reach",
                         most / half_turn * 180));
      return along<JointPosition>(turns, std::clamp(value, -most, most));
    };
    if (freedom.bounds.any())
      def.limits = {within_reach(freedom.bounds.low - start), within_reach(freedom.bounds.high - start)};
    for (Drive drive : freedom.drives) {
      drive.position -= start;
      const bool by_velocity =
          drive.stiffness == 0 && (drive.damping >= motor_damping || (reach && drive.velocity != 0));
      if (by_velocity ? def.motor.has_value() : def.servo.has_value()) {
        warn("a second drive or soft limit on one axis is not supported, and is ignored");
      } else if (by_velocity) {
        if (drive.damping < motor_damping)
          warn("a drive of a ball joint holds its velocity exactly, whatever its damping");
        def.motor = with_bound(Motor{along<JointVelocity>(turns, drive.velocity)}, drive, turns);
      } else {
        def.servo = servo_for(drive, turns);
        def.servo->target = within_reach(to_si(def.servo->target));
      }
    }
  }

  [[nodiscard]] JointDef bare_joint(JointType type) const {
    if (type == JointType::Distance || type == JointType::Rope)
      return {.type = type, .anchors = {{with_unit<Length>(a_.position), with_unit<Length>(b_.position)}}};
    const Basis axes(b_.rotation);
    JointDef def{.type = type, .anchor = with_unit<Length>(b_.position), .axis = with_unit<double>(axes.x)};
    if (type == JointType::General) def.second_axis = with_unit<double>(axes.y);
    if (type == JointType::Universal) def.second_axis = std::exchange(def.axis, with_unit<double>(axes.y));
    return def;
  }

  [[nodiscard]] JointDef joint_of_distance() const {
    const double start = length(b_.position - a_.position);
    const Freedom& rule = rules_.distance;
    JointDef def = bare_joint(JointType::Distance);
    const bool only_pulls = rule.bounds.low <= 0 && rule.drives.empty();
    if (only_pulls || start < 1e-9) {
      if (!only_pulls) warn("the two ends of a distance start together, so only a hard max holds");
      def.type = JointType::Rope;
      def.length = from_si<Length>(rule.bounds.high);
    } else if (!locked(rule, start)) {
      fill(def, rule, start, false);
    }
    return def;
  }

  JointDef joint_of_axes() {
    const bool pinned = is_locked(0) && is_locked(1) && is_locked(2);
    // The turn about y comes first, so one that is there at the start is the same as a turn of the joint's frame.
    const Basis axes(pinned ? a_.rotation * rotation_by({0, start_[turn_y], 0}) : a_.rotation);
    JointDef def{.anchor = with_unit<Length>(b_.position), .axis = with_unit<double>(axes.x)};
    const bool swings_freely = rules_.axes[turn_y].untouched() && rules_.axes[turn_z].untouched();
    const bool aligned = std::abs(start_[turn_y]) + std::abs(start_[turn_z]) < 10 * tolerance;
    const bool is_limp = !rules_.cone && rules_.axes[turn_x].untouched();
    if (pinned && swings_freely && (aligned || is_limp)) {
      def.type = JointType::Ball;
      if (rules_.cone) def.cone = from_si<Angle>(*rules_.cone);
      fill(def, rules_.axes[turn_x], start_[turn_x], true, half_turn);
      return def;
    }
    if (rules_.cone) replace_cone();
    if (std::abs(start_[turn_z]) > 10 * tolerance &&
        !std::ranges::all_of(std::span(rules_.axes).last(3), &Freedom::untouched))
      warn("its two frames start turned against each other, so its angles are only roughly those of the file");
    choose_type(def, axes, pinned);
    return def;
  }

  void choose_type(JointDef& def, const Basis& axes, bool pinned) const {
    std::vector<std::size_t> free;
    for (std::size_t axis = 0; axis < 6; ++axis) {
      if (!is_locked(axis)) free.push_back(axis);
    }
    if (free.size() == 1 && free[0] % 3 == 0) {
      def.type = pinned ? JointType::Hinge : JointType::Slider;
      def.offset = along<JointPosition>(pinned, start_[free[0]]);
      fill(def, rules_.axes[free[0]], 0, pinned);
    } else if (free == std::vector{turn_x, turn_y} && rules_.axes[turn_x].untouched()) {
      def.type = JointType::Universal;
      def.second_axis = std::exchange(def.axis, with_unit<double>(axes.y));
      fill(def, rules_.axes[turn_y], start_[turn_y], true);
    } else if (!free.empty()) {
      def.type = JointType::General;
      def.second_axis = with_unit<double>(axes.y);
      for (const std::size_t axis : free) {
        fill(def.axes.emplace_back(FreeAxis{static_cast<JointAxis>(axis)}), rules_.axes[axis], start_[axis], axis >= 3,
             axis == turn_z ? std::optional(half_turn / 2) : std::nullopt);
      }
    }
  }

  void replace_cone() {
    warn("a cone is not supported on such a joint, so its limit holds for each of the two axes alone");
    for (const std::size_t axis : {turn_y, turn_z}) {
      Bounds& bounds = rules_.axes[axis].bounds;
      bounds = {std::clamp(bounds.low, -*rules_.cone, *rules_.cone),
                std::clamp(bounds.high, -*rules_.cone, *rules_.cone)};
    }
  }

  void warn(const std::string& remark) const { document_.warn(place_, remark); }

  JointRules rules_;
  Transform a_, b_;
  std::array<double, 6> start_{};
  Document& document_;
  const Value& place_;
};

}  // namespace

std::vector<JointDef> make_joints(JointRules rules, const Tree::Place& a, const Tree::Place& b, Document& document,
                                  const Value& place) {
  return JointMaker(std::move(rules), a, b, document, place).make();
}

}  // namespace visviva::detail::gltf
