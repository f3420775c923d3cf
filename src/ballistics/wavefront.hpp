// Aiming as a search in time alone.
//
// All the shots of one speed lie, at any time, on a closed surface around the place of a projectile that was only
// dropped. In a vacuum it is a sphere. The target is hit whenever it passes through that surface, so its distance from
// it is a function of time whose roots are the shots. Unlike a search in angles, this has no special case overhead,
// and at the limit of reach the two roots simply meet in a minimum.
#pragma once

#include <optional>
#include <vector>

#include "ballistics/launch.hpp"
#include "ballistics/line_search.hpp"

namespace visviva::detail {

struct Quarry {
  Vec3d position{};
  Vec3d velocity{};
  Vec3d acceleration{};

  [[nodiscard]] bool moves() const { return !is_zero(velocity) || !is_zero(acceleration); }
  [[nodiscard]] Vec3d at(double time) const { return position + (velocity + acceleration * (time / 2)) * time; }
};

class Wavefront {
 public:
  /// The shot that is on the line from the center to the target at some time.
  struct Attempt {
    /// Of its launch.
    Vec3d direction;
    /// How much farther out the target is. Infinite if the flight cannot be followed.
    double gap;
  };

  Wavefront(const Launch& launch, double launch_speed, const Quarry& target)
      : speed(launch_speed), quarry(target), launch_(launch) {}

  [[nodiscard]] Attempt attempt(double time);
  /// The gap from time zero until no more can come of it, with its roots between neighbors.
  [[nodiscard]] std::vector<Sample> survey();
  /// The time of the least gap. A fixed target has only one minimum, which is sought from where the last one was.
  [[nodiscard]] Sample closest();

  /// These may change between calls.
  double speed;
  Quarry quarry;

 private:
  struct Probe {
    Vec3d direction;
    double radius;
    /// Of the direction from the center.
    Vec3d error;
  };
  /// One time's view from the center.
  struct Sight {
    double time;
    Vec3d center;
    Vec3d wanted;
    double distance;

    /// Less will do where the target is far from the surface.
    [[nodiscard]] bool is_met_by(const Probe& probe) const;
  };

  /// Where a launch leads. Nothing if it cannot be followed. Throws `Error` once the search has taken too long.
  [[nodiscard]] std::optional<Vec3d> place_after(const Vec3d& velocity, double time);
  [[nodiscard]] Probe probe(const Sight& sight, const Vec3d& direction);
  [[nodiscard]] Probe refine(const Sight& sight, Probe best);
  [[nodiscard]] Sample sample(double time) { return {time, attempt(time).gap}; }
  [[nodiscard]] std::vector<Sample> coarse_survey();

  const Launch& launch_;
  /// By how much the last launch was off the line that it ended on. The next search starts from there.
  Vec3d lead_{};
  double closest_time_ = 0;
  int steps_taken_ = 0;
};

}  // namespace visviva::detail
