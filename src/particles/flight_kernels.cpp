#include "particles/flight_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/flight_kernels.cpp"
#include <hwy/foreach_target.h>

#include "particles/vector_array-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

// Memory is what bounds this, so a velocity that stays as it is is not written.
bool fall_run(VectorArray& positions, VectorArray& velocities, std::uint32_t run, const Fall& fall) {
  const std::size_t first = std::size_t{run} * run_size;
  const WideDouble duration = wide_double(fall.duration);
  const WideDouble lead = wide_double(fall.lead);
  DoubleMask sane = duration == duration;  // NOLINT(misc-redundant-expression): all true
  for (int axis = 0; axis < 3; ++axis) {
    double* const x = positions.axes[axis].data() + first;
    double* const v = velocities.axes[axis].data() + first;
    const double* const own = fall.accelerations ? fall.accelerations->axes[axis].data() + first : nullptr;
    const double common = component(fall.acceleration, axis);
    for (std::uint32_t lane = 0; lane < run_size; lane += double_lane_count) {
      const WideDouble acceleration = own ? load(own + lane) : wide_double(common);
      const WideDouble position = load(x + lane) + (load(v + lane) + acceleration * lead) * duration;
      const WideDouble velocity = load(v + lane) + acceleration * duration;
      store(x + lane, position);
      if (own || common != 0) store(v + lane, velocity);
      sane = both(sane, hn::Abs(position) + hn::Abs(velocity) < wide_double(divergence_limit));
    }
  }
  return all(sane);
}

/// What a steady acceleration gives against drag that takes the share z of the velocity in the same time, as shares of
/// a t and a t². They are (1 − e⁻ᶻ) / z and (e⁻ᶻ − 1 + z) / z², with four terms of the series for eᶻ.
struct Relaxation {
  WideDouble velocity, way;
};

VISVIVA_INLINE Relaxation relaxation(WideDouble z) {
  const WideDouble capped = min(z, wide_double(1e50));
  const WideDouble sixth = capped * wide_double(1.0 / 6);
  const WideDouble series = wide_double(1) + capped * (wide_double(0.5) + sixth);
  const WideDouble per_growth = wide_double(1) / (wide_double(1) + z * series);
  return {series * per_growth, (wide_double(0.5) + capped * (wide_double(1.0 / 3) + sixth)) * per_growth};
}

// The drag is taken as linear, at its rate for the mean of the present speed and a first guess of the next.
void fly_run(VectorArray& positions, VectorArray& velocities, std::uint32_t run, const FlightForces& flight) {
  const Vec3wd gravity = wide_double(flight.acceleration);
  const WideDouble linear = wide_double(flight.drag.linear);
  const WideDouble quadratic = wide_double(flight.drag.quadratic);
  for (std::uint32_t i = run * run_size; i < (run + 1) * run_size; i += double_lane_count) {
    const WideDouble time = flight.durations ? load(flight.durations + i) : wide_double(flight.duration);
    const Vec3wd velocity = load(velocities, i);
    const Vec3wd slip = velocity - wide_double(flight.wind);
    WideDouble rate = linear;
    if (flight.drag.quadratic > 0) {
      const WideDouble speed = length(slip);
      const WideDouble next = length(slip + gravity * time) / (wide_double(1) + (linear + quadratic * speed) * time);
      rate = linear + quadratic * (speed + next) * wide_double(0.5);
    }
    const Relaxation share = relaxation(rate * time);
    const Vec3wd gain = (gravity - slip * rate) * time;
    store(positions, i, load(positions, i) + (velocity + gain * share.way) * time);
    store(velocities, i, velocity + gain * share.velocity);
  }
}

bool any_of_run_up_to(const double* values, double limit) {
  WideDouble least = load(values);
  for (std::uint32_t lane = double_lane_count; lane < run_size; lane += double_lane_count)
    least = min(least, load(values + lane));
  return !all(least > wide_double(limit));
}

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {

HWY_EXPORT(fall_run);
HWY_EXPORT(fly_run);
HWY_EXPORT(any_of_run_up_to);

FlightKernels::FlightKernels(const SimdTarget& simd)
    : fall(simd.pick(HWY_DISPATCH_TABLE(fall_run))),
      fly(simd.pick(HWY_DISPATCH_TABLE(fly_run))),
      any_up_to(simd.pick(HWY_DISPATCH_TABLE(any_of_run_up_to))) {}

}  // namespace visviva::detail
#endif
