// Every type of joint is a list of rows. A row measures one thing about the joint's two frames, and applies one law to
// it.
#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "base/copy_on_write.hpp"
#include "base/linear.hpp"
#include "base/pool.hpp"
#include "visviva/joint_def.hpp"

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
  /// The two origins are held together, by three rows that are solved as one.
  bool pinned = false;
  bool collide = false;
  Measure coordinate = Measure::None;
  std::uint32_t first_row = 0;
  std::uint32_t row_count = 0;
  /// What a distance, gear or pulley measured when it was made.
  double zero = 0;
  /// `TurnX` and `TurnY` with their whole turns, as many of them as are counted.
  double turns[2] = {};
  std::uint8_t counted_turns = 0;
  /// A motor runs, so its bodies may not sleep.
  bool restless = false;
  Vec3d pin_force{};
  /// On b, as the mean of the last step. The torque is about b's anchor.
  Vec3d force{};
  Vec3d torque{};
  /// What the user has applied for the next step, which those two will include.
  Vec3d applied_force{};
  Vec3d applied_torque{};
  double break_force = unbounded;
  double break_torque = unbounded;
  /// For a gear.
  std::uint32_t geared[2] = {no_index, no_index};
  double ratio = 1;
  Vec3d pulleys[2] = {};
};

struct Joints {
  SlotPool slots;
  std::vector<JointData> data;
  std::vector<JointRow> rows;
  /// Rows that no joint uses any more.
  std::uint32_t dead_rows = 0;
  /// Immutable and shared.
  std::vector<std::shared_ptr<const JointDef>> definitions;
  /// By body.
  std::vector<std::uint32_t> count_at;
  /// How many joints keep each pair of bodies, lower first, from colliding.
  CopyOnWrite<std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t>> muted;
  /// Since the world last looked, which it does to free their names.
  std::vector<JointId> removed;
  /// Something that the `JointPlan` follows from has changed.
  bool replan = true;

  [[nodiscard]] JointId id(std::uint32_t joint) const { return {joint, slots.generation(joint)}; }
  [[nodiscard]] bool any_at(std::uint32_t body) const { return body < count_at.size() && count_at[body] != 0; }
  [[nodiscard]] bool mutes(std::uint32_t a, std::uint32_t b) const {
    return any_at(a) && any_at(b) && muted->contains(std::minmax(a, b));
  }
  [[nodiscard]] std::span<JointRow> rows_of(std::uint32_t joint) {
    return {rows.data() + data[joint].first_row, data[joint].row_count};
  }
  [[nodiscard]] std::span<const JointRow> rows_of(std::uint32_t joint) const {
    return {rows.data() + data[joint].first_row, data[joint].row_count};
  }
};

}  // namespace visviva::detail
