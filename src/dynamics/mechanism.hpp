#pragma once

#include <span>
#include <vector>

#include "dynamics/rigid_state.hpp"

namespace visviva::detail {

/// Joints that are solved all at once, exactly and in double precision, so that neither load nor time wears on them.
///
/// This is Andersen's RATTLE. After half a kick, `move` finds the impulses with which the joints hold *after* the
/// bodies have moved. After the other half, `settle` finds those with which the velocities fit the joints. The two
/// mirror each other in time, which is what keeps the energy. All that it holds is scratch: the state stays in
/// `RigidState`.
class Mechanism {
 public:
  struct Member {
    /// `no_index` for the world.
    std::uint32_t body;
    /// With the true angular velocity for its present orientation.
    Motion motion;
    /// Null unless it is dynamic.
    const Inertia* inertia = nullptr;
    /// The inverse mass along each axis.
    Vec3d mobility{};
    /// Its inertia in the world frame as the step began.
    Sym3<double> first_tensor{};
    /// The inertia that impulses meet now, and its inverse.
    Sym3<double> tensor{}, response{};
    /// Those two are not its own; see `find_response`.
    bool raised = false;
    /// Σ |force| |arm| and the longest arm, over its joints.
    double tension = 0;
    double reach = 0;
    /// Where it would be after the substep at its present velocity.
    Transform next;

    void load(const Bodies& bodies);
    void find_response(double substep);
    void look_ahead(double substep);
    /// Moves to `next`, with the same angular momentum.
    void advance(double substep);
  };

  Mechanism(const Mechanism&) = delete;
  Mechanism& operator=(const Mechanism&) = delete;
  virtual ~Mechanism() = default;

  /// The caller may change the velocities of dynamic members between any two calls.
  [[nodiscard]] std::span<Member> members() { return members_; }

  virtual void begin(const RigidState& state, double substep) = 0;
  /// Call after changing a pose.
  virtual void measure_anew() = 0;
  /// Adds what the joints did in the last substep to the velocities.
  virtual void repeat_last_impulses() = 0;
  virtual void move() = 0;
  virtual void settle() = 0;
  /// Answers what contacts have done to the velocities since `repeat_last_impulses`, `settle` or this, in one of a
  /// series of turns. Unless it is the last, it overshoots, toward where the turns so far are leading.
  ///
  /// A contact sees only its own link, so a turn takes up as little of a blow as that link has of the mass behind it.
  /// Conjugate directions need only the square root of as many turns (Silcowitz-Hansen, Niebe and Erleben, 2010).
  virtual void answer_contacts(bool last) = 0;
  virtual void end(RigidState& state) const = 0;

 protected:
  Mechanism() = default;

  // Over a move, a row changes by its rate and by a part that comes of the bodies' turning. That curvature is measured,
  // taken as fixed for another linear solve, and so on until it settles. `measure()` leaves a new curvature at hand and
  // returns how far it is from the one in use. `solve(better)` takes it into use, or else the one before.
  template <class Measuring, class Solving>
  static void settle_curvature(double tolerance, const Measuring& measure, const Solving& solve) {
    constexpr int max_corrections = 8;
    double previous = unbounded;
    for (int correction = 0;; ++correction) {
      const double change = measure();
      if (change <= tolerance || correction == max_corrections) return;
      // If it grows, the bodies turn too far in a substep, or the joints cannot all hold. Go back to the best.
      const bool better = change < previous;
      previous = change;
      solve(better);
      if (!better) correction = max_corrections - 1;
    }
  }

  /// How far to go on along the trend after an answer to contacts whose size, as an energy, was this.
  double share_of_trend(double size) {
    const double share = size < last_answer_.value_or(0) ? size / *last_answer_ : 0;
    last_answer_ = size;
    return share;
  }

  std::vector<Member> members_;
  double h_ = 0;
  /// The last impulses have been repeated, and the move has not come yet.
  bool lending_ = false;
  /// The size of the last answer to contacts, if there has been one in this half of the substep.
  std::optional<double> last_answer_;
};

}  // namespace visviva::detail
