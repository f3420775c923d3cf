#pragma once

#include <memory>
#include <vector>

#include "dynamics/direct_row.hpp"
#include "dynamics/mechanism.hpp"
#include "dynamics/screw_inertia.hpp"

namespace visviva::detail {

/// A tree of hinges, sliders and fixed joints, such as most robots are. It solves the same equations as
/// `SparseMechanism`, by Featherstone's articulated bodies: a joint's locks need no rows, and each link is visited
/// once.
///
/// Screws in the world's axes are about one origin in the mechanism, so that they pass from link to link unchanged.
/// Those in a joint's axes are about its anchor on b, and tell of b against a.
class TreeMechanism final : public Mechanism {
 public:
  /// Null for joints that are no such tree, or whose bodies have locks or differ too much in inertia.
  static std::unique_ptr<Mechanism> plan(const RigidState& state, std::span<const std::uint32_t> joints);

  void begin(const RigidState& state, double substep) override;
  void measure_anew() override;
  void repeat_last_impulses() override;
  void move() override;
  void settle() override;
  void answer_contacts(bool last) override;
  void end(RigidState& state) const override;

 private:
  /// How a joint's two frames lie.
  struct Placing {
    Quatd frame_a;
    /// From b's center of mass to its anchor, and from a's anchor to that.
    Vec3d arm_b, gap;
    /// In the joint's axes, but for a hinge's angle, which goes on counting. Only a slider's has its linear part at
    /// once.
    Screw offset;
    /// The sine and cosine of half that angle.
    double twist[2];
    /// The share of turning that `offset` shows.
    double answer;
  };

  /// A member, and the joint to its parent. The first has no parent, and may be the anchor.
  struct Link {
    std::uint32_t parent, joint;
    /// The rows on its coordinate.
    std::uint32_t first_row, end_row;
    /// `X`, `TurnX` or `None`.
    Measure freedom;
    /// 1 if the member is the joint's b, and −1 if it is a.
    double sign;
    Linkage linkage;
    double arm_lengths[2];

    Placing now, ahead;
    Basis axes{no_rotation};
    /// From the origin, were all pins closed. The gap of an open one would be a lever that winds the mechanism up.
    Vec3d center, anchor;
    /// Of the member, at a unit rate of the coordinate.
    Screw stride;

    /// Of the member and all that hangs on it, with their joints giving way.
    ScrewInertia inertia;
    /// `inertia` × `stride`, and `stride` · that.
    Screw stride_momentum;
    double stride_mass;
    /// How the free rows resist a rate: the sum of 1 / softness, and how many have no softness.
    double resistance;
    int rigid_rows;
    /// 1 / (`stride_mass` + all resistance).
    double yield;

    /// In the joint's axes. A solve aims at `wanted` − `curvature` along the locks, and finds the coordinate's `rate`.
    Screw wanted, curvature, other_curvature;
    double rate;
    /// The sum of the rows' impulses that the velocities had before the solve.
    double earlier_effort;
    /// The velocity and angular velocity before the solve.
    Screw free;
    /// A motion that fits the locks, and the momentum that the member lacks for it.
    Screw fitting, lack;
    /// What a pass is adding up.
    Screw sum;
    /// The part of `lack` behind the joint that is along `stride`.
    double needed_effort;
    double rate_change;

    /// In the joint's axes: of this half of the substep and of the first, and their sum over the substep's length.
    Screw impulse, first_impulse, load;
    Screw earlier_impulse, trend;
    /// In the world's axes, on b and about its anchor, over the step.
    Screw total;

    [[nodiscard]] double along(const Screw& local) const {
      return freedom == Measure::X ? local.linear.x : local.angular.x;
    }
    void set_along(Screw& local, double value) const {
      if (freedom != Measure::None) (freedom == Measure::X ? local.linear.x : local.angular.x) = value;
    }
  };

  TreeMechanism() = default;
  void add_link(const RigidState& state, std::uint32_t parent, std::uint32_t joint, Measure freedom);
  [[nodiscard]] bool is_well_conditioned(const Bodies& bodies) const;
  [[nodiscard]] std::span<DirectRow> rows_of(const Link& link) {
    return {rows_.data() + link.first_row, rows_.data() + link.end_row};
  }

  void load(const Joints& joints, Link& link);
  void place(std::uint32_t index, bool ahead, Placing& placing) const;
  void take_placings();
  void find_tensions();
  [[nodiscard]] double rate_of(std::uint32_t index) const;
  [[nodiscard]] double find_curvature();
  void apply(std::uint32_t index, const Screw& impulse);
  void account(double sign);
  void find_loads();

  void find_driven_masses();
  void pose_equations(bool moving);
  void note_free_motion();
  void solve_linear(bool curved);
  void fit_to_locks(bool curved);
  void factor();
  void solve_free_rows(bool curved);
  void share_effort(Link& link, double effort);
  double find_impulses();
  void follow_trend(double size);

  /// By member. A parent comes before its children.
  std::vector<Link> links_;
  std::vector<DirectRow> rows_;
  /// Of the curvature, in m/s or rad/s.
  double tolerance_ = rate_tolerance;
  /// The links' inertias go with their poses.
  bool factored_ = false;
};

}  // namespace visviva::detail
