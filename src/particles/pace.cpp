#include "particles/pace.hpp"

#include <algorithm>
#include <cmath>

namespace visviva::detail {
namespace {

constexpr int most_substeps = 64;
/// The ω h that Verlet aims for. The period is then off by (ω h)² / 24.
constexpr double accurate_phase = 1.0 / 16;
/// The most (ω h)² at which all the methods are stable.
constexpr double stable_squared_phase = 2;

}  // namespace

int substep_limit(const WorldDef& world) { return std::max(most_substeps, world.substeps.value_or(1)); }

bool Pace::is_resolved_in(const WorldDef& world) const {
  const double h = to_si(world.step) / substep_limit(world);
  return frequency * frequency * h * h <= stable_squared_phase && decay * h <= stable_decay;
}

int Pace::substeps_in(const WorldDef& world) const {
  const double step = to_si(world.step);
  double wanted = std::max(frequency, decay / stable_decay) * step;
  if (world.substeps) {
    wanted = std::max<double>(*world.substeps, wanted);
  } else if (world.integrator == Integrator::Verlet) {
    wanted = std::max(frequency, decay / 2) * step / accurate_phase;
  }
  return wanted < substep_limit(world) ? std::max(1, static_cast<int>(std::ceil(wanted))) : substep_limit(world);
}

}  // namespace visviva::detail
