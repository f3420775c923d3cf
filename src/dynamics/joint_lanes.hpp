// What the wide solver holds of joints within one step.
#pragma once

#include "dynamics/joints.hpp"
#include "simd/lanes.hpp"

namespace visviva::detail {

/// Up to 16 joints of one color and kind. Lanes from `count` on repeat the last joint.
struct JointBlock {
  /// Slots.
  IndexLanes a, b;
  IndexLanes joint;
  std::uint32_t count;
  /// A range of the group's `JointRowLanes`.
  std::uint32_t first_row, row_count;
  bool pinned;
};

/// Impulses are those of a whole substep.
struct JointLanes {
  /// In each body's own axes.
  V3<Lanes> own_arm_a, own_arm_b;
  // In the world's axes, as the step begins.
  /// From a's center of mass to b's.
  V3<Lanes> first_offset;
  Lanes inverse_mass_a, inverse_mass_b;
  Sym3<Lanes> inverse_inertia_a, inverse_inertia_b;
  // Since the last move.
  V3<Lanes> arm_a, arm_b, gap;
  /// What the warm start lacks because the rows have been aimed anew.
  V3<Lanes> reaim_linear, reaim_a, reaim_b;
  Sym3<Lanes> pin_mass;
  V3<Lanes> pin_impulse, pin_total;
};

/// Only for joints with rows: their frames, in each body's own axes.
struct JointFrameLanes {
  Quat<Lanes> a, b;
};

/// Only where there are locks: the inverse mass of two bodies along each axis.
struct MobilityLanes {
  V3<Lanes> a, b;
};

struct JointRowLanes {
  Measure measure;
  Law law;
  /// As in `JointRow`, but `bound` is an impulse.
  Lanes a, b, c, bound;
  Lanes zero, value, last_rate;
  V3<Lanes> linear, angular_a, angular_b;
  /// The rate under a unit impulse.
  Lanes compliance;
  Lanes impulse, total;
};

}  // namespace visviva::detail
