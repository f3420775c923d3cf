// Every type of joint is a list of rows. A row measures one thing about the joint's two frames, and applies one law to
// it.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>
#include <vector>

#include "base/linear.hpp"
#include "base/sparse_array.hpp"
#include "dynamics/kept_joint_def.hpp"

namespace visviva::detail {

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

/// The first six are those of `JointAxis`. The last two are sums of others.
enum class Measure : std::uint8_t { X, Y, Z, TurnX, TurnY, TurnZ, Distance, Cone, Twist, Gear, Pulley, None };

constexpr bool is_angle(Measure measure) {
  return (measure >= Measure::TurnX && measure <= Measure::TurnZ) || measure == Measure::Cone ||
         measure == Measure::Twist;
}

enum class Law : std::uint8_t {
  Lock,    ///< Holds the measure at zero.
  Limit,   ///< Holds it between `a` and `b`.
  Motor,   ///< Changes it at the rate `a`. Friction is a motor at rest.
  Spring,  ///< Pulls it to `a`, with stiffness `b` and damping `c`.
  Servo,   ///< The same, with angular frequency `b` and damping ratio `c`.
  Rotor,   ///< Resists its acceleration with the inertia `a`.
};

struct JointRow {
  Measure measure;
  Law law;
  double a = 0, b = 0, c = 0;
  /// The most force or torque.
  double bound = unbounded;
  /// In the last substep.
  double force = 0;
};

/// A frame on each of two bodies, within its `Motion::pose`. `no_index` stands for the world.
struct Linkage {
  std::uint32_t a = no_index;
  std::uint32_t b = no_index;
  Transform frame_a;
  Transform frame_b;
};

struct JointData {
  /// A gear's has no bodies.
  Linkage linkage;
  /// The next joint in a's list, and in b's.
  std::array<std::uint32_t, 2> next_at{no_index, no_index};
  std::uint32_t first_row = 0;
  std::uint8_t row_count = 0;
  /// The two origins are held together, by three rows that are solved as one.
  bool pinned = false;
  bool collide = false;
  Measure coordinate = Measure::None;
  std::uint8_t counted_turns = 0;
  /// A motor runs, so its bodies may not sleep.
  bool restless = false;
  /// How far from zero its limits let a hinge turn.
  float widest_angle = std::numeric_limits<float>::infinity();
  /// What a distance, gear or pulley measured when it was made.
  double zero = 0;
  /// Within half a turn of `TurnX` and `TurnY` with their whole turns, as many of them as are counted.
  double turns[2] = {};
  Vec3d pin_force{};
  /// On b, as the mean of the last step. The torque is about b's anchor.
  Vec3d force{};
  Vec3d torque{};
};

/// What few joints have.
struct JointExtras {
  /// What the user has applied for the next step, which the joint's force and torque will include.
  Vec3d applied_force{};
  Vec3d applied_torque{};
  double break_force = unbounded;
  double break_torque = unbounded;
  /// For a gear.
  std::array<std::uint32_t, 2> geared{no_index, no_index};
  double ratio = 1;
  std::array<Vec3d, 2> pulleys{};

  bool operator==(const JointExtras&) const = default;
};

struct Joints {
  SlotPool slots;
  std::vector<JointData> data;
  SparseArray<JointExtras> extras;
  std::vector<JointRow> rows;
  /// Rows that no joint uses any more.
  std::uint32_t dead_rows = 0;
  std::vector<KeptJointDef> definitions;
  /// By body, the first of a list in no particular order.
  std::vector<std::uint32_t> first_at;
  BitSet gears;
  /// Since the world last looked, which it does to free their names.
  std::vector<JointId> removed;
  /// Something that the `JointPlan` follows from has changed.
  bool replan = true;

  [[nodiscard]] JointId id(std::uint32_t joint) const { return {joint, slots.generation(joint)}; }
  [[nodiscard]] bool any_at(std::uint32_t body) const { return body < first_at.size() && first_at[body] != no_index; }
  [[nodiscard]] int side_of(std::uint32_t joint, std::uint32_t body) const {
    return data[joint].linkage.a == body ? 0 : 1;
  }
  [[nodiscard]] std::uint32_t next_at(std::uint32_t body, std::uint32_t joint) const {
    return data[joint].next_at[side_of(joint, body)];
  }

  /// Whether a joint keeps the two from colliding. It would be in both lists, so this ends with the shorter.
  [[nodiscard]] bool mutes(std::uint32_t a, std::uint32_t b) const {
    if (!any_at(a) || !any_at(b)) return false;
    const auto between = [&](std::uint32_t joint, std::uint32_t other) {
      return !data[joint].collide && (data[joint].linkage.a == other || data[joint].linkage.b == other);
    };
    for (std::uint32_t at_a = first_at[a], at_b = first_at[b]; at_a != no_index && at_b != no_index;
         at_a = next_at(a, at_a), at_b = next_at(b, at_b))
      if (between(at_a, b) || between(at_b, a)) return true;
    return false;
  }

  [[nodiscard]] std::span<JointRow> rows_of(std::uint32_t joint) {
    return {rows.data() + data[joint].first_row, data[joint].row_count};
  }
  [[nodiscard]] std::span<const JointRow> rows_of(std::uint32_t joint) const {
    return {rows.data() + data[joint].first_row, data[joint].row_count};
  }
};

}  // namespace visviva::detail
