// What the solver works on within one step of one group. All of it is float, and relative to the start of the step.
#pragma once

#include <cstdint>

#include "dynamics/contacts.hpp"
#include "dynamics/joint_lanes.hpp"
#include "simd/lanes.hpp"
#include "simd/target.hpp"

namespace visviva::detail {

/// A vector that fills 128 bits.
struct alignas(16) Padded {
  Vec3f value;
  float w;
};

/// What rows gather and scatter in every pass.
struct alignas(64) SolverBody {
  Padded velocity;
  Padded angular_velocity;
  /// The integrals of those two.
  Padded shift;
  Padded turn;
};

/// What rows seldom gather.
struct alignas(64) BodyResponse {
  /// In the world frame, as the step begins.
  Vec3f inverse_inertia_diagonal;
  float inverse_mass;
  /// Its w holds the bits of `Locks::position`, as a number.
  Padded inverse_inertia_mixed;
  /// Before the first substep, what the last step's contact forces add to the velocity in one. After that, if anything
  /// can bounce, a copy of `BodyBlock::last_kick`.
  Padded kick;
  Padded angular_kick;
};

/// What only the passes over bodies need, by component.
struct BodyBlock {
  /// A substep adds kick + support − drag × velocity.
  V3<Lanes> kick, angular_kick;
  Lanes drag, angular_drag;
  V3<Lanes> support, angular_support;
  /// The move replaces these by their steady part.
  V3<Lanes> last_kick, last_angular_kick;
  /// The velocity as the last pass over bodies left it. Any change since is the contacts' doing.
  V3<Lanes> velocity, angular_velocity;
  Quat<Lanes> rotation;
  /// The part of `SolverBody::turn` that `rotation` has followed.
  V3<Lanes> turn;
  /// 1, or 0 for a body that must move at its final velocity, because that is what its iterated joints solve for.
  Lanes steady_share;
  /// Positive once an impulse has acted.
  Lanes touched;
  /// The outer two principal axes, and their moments over the middle one's.
  V3<Lanes> axis[2];
  Lanes moment_ratio[2];
  bool anisotropic;
};

/// Up to 16 contacts of one color. Lanes from `count` on repeat the last row, and so compute and write what it does.
struct RowBlock {
  /// Slots.
  IndexLanes a, b;
  IndexLanes contact;
  std::uint32_t count;
  /// Where its rows begin among the group's, and its numbers in `SolverContext::contacts`.
  std::uint32_t first, start;
  /// Every row's a is dynamic.
  bool afloat;
  /// No row's a can move, and they have one slot for all, which nothing writes.
  bool grounded;
  /// The most that any row has.
  std::uint8_t point_count;
  /// Those of any row.
  std::uint8_t flags;
};

// The numbers of a `RowBlock` are a `ContactBlock`, its points and a `ContactFace`, one after the other. Impulses are
// those of a whole substep.

struct ContactBlock {
  V3<Lanes> normal;
  /// To the center of friction.
  V3<Lanes> arm_a, arm_b;
  Lanes inverse_mass_a, inverse_mass_b;
  Sym3<Lanes> inverse_inertia_a, inverse_inertia_b;
  Lanes friction_coefficient, friction_mass;
  V3<Lanes> friction;
  /// Over the substeps so far.
  V3<Lanes> total_impulse;
  /// As the step began.
  Lanes approach_speed;
};

/// A single point ends before `lever`.
struct ContactPoint {
  Lanes mass;
  Lanes first_separation;
  Lanes separation;
  Lanes impulse;
  /// (point − center) × normal.
  V3<Lanes> lever;
  /// Its arm for friction against twisting.
  Lanes radius;
};

/// A single point has none.
struct ContactFace {
  Lanes twist_mass, twist;
  /// The speed that a unit impulse at one point gives another: a symmetric matrix's lower half, as far as it is used.
  Lanes compliance[Patch::max_points * (Patch::max_points + 1) / 2];
};

/// What only rows with flags or locks need.
struct ContactOptions {
  Lanes rolling_lever, rolling_mass;
  V3<Lanes> rolling;
  Lanes restitution;
  /// As the step began.
  Lanes grip;
  V3<Lanes> slip;
  V3<Lanes> belt;
  MobilityLanes mobility;
  /// With locks, the most of a body's speed that can go into undoing overlap.
  Lanes push_share;
};

/// There are kernels for one, two and four points.
constexpr std::uint32_t solved_points(std::uint32_t count) { return count == 3 ? 4 : count; }

/// How many `Lanes` the numbers of a block take.
constexpr std::uint32_t contact_size(std::uint32_t point_count) {
  const std::uint32_t points = solved_points(point_count);
  const std::size_t face = offsetof(ContactFace, compliance) + sizeof(Lanes) * points * (points + 1) / 2;
  const std::size_t rest = points == 1 ? offsetof(ContactPoint, lever) : points * sizeof(ContactPoint) + face;
  return static_cast<std::uint32_t>((sizeof(ContactBlock) + rest) / sizeof(Lanes));
}

constexpr int compliance_index(int i, int j) { return i > j ? i * (i + 1) / 2 + j : j * (j + 1) / 2 + i; }

/// What the passes over contacts hand to scalar code.
struct ContactVerdicts {
  /// Positive if it touches, negative if it clearly does not, and zero in between.
  Lanes touch;
  /// See `substeps.hpp`.
  Lanes strain;
};

/// A contact or a joint as a stiff, damped spring.
struct Softness {
  float bias_rate, impulse_scale;
};

/// All that a kernel may know.
struct SolverContext {
  SolverBody* bodies;
  BodyResponse* responses;
  BodyBlock* body_blocks;
  /// From this one on, slots are of bodies that stand still.
  std::uint32_t still_slot;
  const RowBlock* rows;
  Lanes* contacts;
  ContactOptions* contact_options;
  Manifold* manifolds;
  const Belt* belts;
  const JointBlock* joint_blocks;
  JointLanes* joints;
  JointFrameLanes* joint_frames;
  MobilityLanes* joint_mobility;
  JointRowLanes* joint_rows;
  /// For joints to gather, each body's orientation with w last, and that as the step began. Null if there are none.
  Padded* rotations;
  Quat<Lanes>* first_rotations;
  int substeps;
  /// Its length, and one over that.
  float substep, substep_rate;
  Softness softness, fixed_softness, joint_softness;
  bool can_bounce;
  float bounce_threshold;
  /// The most that gravity and the like are taken to add to a speed in a substep.
  float steady_kick;
  /// An impact has changed shifts and turns since separations were last brought up to date.
  bool bounced;
  /// The pass has run before in this substep.
  bool repeating;
  /// Some dynamic body has a lock.
  bool locked;
};

/// Takes a range of blocks.
using SolverPass = void (*)(const SolverContext& context, std::uint32_t first, std::uint32_t end);

struct JointKernels {
  SolverPass prepare, reaim, push, relax;

  static JointKernels for_target(const SimdTarget& simd);
};

/// The solver's passes for one instruction set.
struct SolverKernels {
  /// Returns whether another pass would still change something.
  using Iteration = bool (*)(const SolverContext& context, std::uint32_t first, std::uint32_t end);

  SolverPass first_kick, kick, move, exclude_impulses, prepare;
  Iteration push, relax, bounce;
  void (*store)(const SolverContext& context, std::uint32_t block, ContactVerdicts& verdicts);
  JointKernels joints;

  static SolverKernels for_target(const SimdTarget& simd);
};

}  // namespace visviva::detail
