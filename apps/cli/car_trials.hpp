// The tests of `visviva car`. All is in SI units.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "cli/test_track.hpp"
#include "io/drive_cycle.hpp"

namespace visviva::detail::cli {

/// Each is missing if it is never reached.
struct Figure {
  std::optional<double> simulated, formula;
};

/// Points of a plot.
using Curve = std::vector<std::array<double, 2>>;

struct Curves {
  Curve simulated, formula;
};

/// Curves are of speed against time.
struct AccelerationTrial {
  Figure top_speed, to_60_mph, to_100_kph, quarter_mile, quarter_mile_speed;
  Curves curves;
};
AccelerationTrial accelerate(const TestTrack& track);

/// From 70 mph.
struct SlowingTrial {
  Figure figure;
  Curves curves;
};
/// The distance to a stop.
SlowingTrial brake(const TestTrack& track);
/// The time to 30 mph in neutral.
SlowingTrial coast(const TestTrack& track);

/// The greatest steady acceleration on a circle 300 ft across.
Figure circle_skidpad(const TestTrack& track);

struct CycleTrial {
  Figure distance, engine_work, braking_work;
  double worst_speed_error = 0;
  Curves curves;
};
CycleTrial follow_cycle(const TestTrack& track, std::span<const CyclePoint> cycle);

}  // namespace visviva::detail::cli
