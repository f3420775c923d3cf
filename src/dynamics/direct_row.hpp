#pragma once

#include "dynamics/joints.hpp"

namespace visviva::detail {

/// In m/s or rad/s.
inline constexpr double rate_tolerance = 1e-7;

/// An error from a teleport or a blow is undone no faster than this, in m/s or rad/s.
inline double max_correction(bool angular) { return angular ? 20 : 5; }

/// A row's equation for half a substep of a `Mechanism`. While free, it obeys rate + softness × impulse = target.
struct DirectRow {
  enum class Hold : std::uint8_t { Free, AtLow, AtHigh };

  /// After this many releases, the search for the rows that are at their bounds only holds more, and so comes to an
  /// end.
  static constexpr int max_releases = 6;
  static constexpr int max_rounds = 40;

  JointRow law;
  double value, last_rate;
  /// The limits on the same measure.
  double stops[2];
  /// The joint's `max_velocity`, for a row that pulls to a target.
  double top_speed;
  /// What it moves, given the locks.
  double mass;
  double target, softness, low, high, impulse, first_impulse;
  /// The impulse before this answer to contacts, and how the answers have been changing it.
  double earlier_impulse, trend;
  Hold hold;

  void load(const Joints& joints, std::uint32_t joint, const JointRow& given);
  [[nodiscard]] bool pulls() const { return law.law == Law::Spring || law.law == Law::Servo; }
  /// Leaves only locks and rotors free, for finding `mass`.
  void pose_for_mass();
  /// `rate` is the present one. `answer` is the share of turning that a lock's measure shows.
  void pose(double substep, bool moving, double rate, double answer = 1);
  /// After `pose`, for impulses that are lent, which stand for both halves.
  void extend_to_whole(double substep);

  /// Frees it if it is held, but `residual` draws it away from its bound. Returns whether it did.
  bool release(double residual) {
    if (hold == Hold::Free || low == high || (hold == Hold::AtLow ? residual : -residual) <= 10 * rate_tolerance)
      return false;
    hold = Hold::Free;
    return true;
  }

  /// Holds it if it is free, but has passed a bound. Returns whether it did.
  bool restrain() {
    if (hold != Hold::Free || (impulse >= low && impulse <= high)) return false;
    hold = impulse < low ? Hold::AtLow : Hold::AtHigh;
    return true;
  }

  [[nodiscard]] double bound() const { return hold == Hold::AtLow ? low : high; }

  /// Goes on by a share of the trend, within the bounds. Returns the impulse that it adds.
  double follow_trend(double share);
  /// After the second half.
  void find_force(double substep) { law.force = (first_impulse + impulse) / substep; }

 private:
  void pose_limit(double substep, bool moving, double rate);
  void pose_spring(double substep);
};

}  // namespace visviva::detail
