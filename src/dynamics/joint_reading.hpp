// Measuring joints in double precision.
#pragma once

#include <array>

#include "dynamics/rigid_state.hpp"

namespace visviva::detail::exact {

using Real = double;
inline double real(float x) { return x; }
inline double angle_of(double y, double x) { return portable::atan2(y, x); }
inline double reciprocal_or_zero(double x) { return x > 0 ? 1 / x : 0; }

#include "dynamics/joint_measures-inl.h"

/// The angle that is a whole number of turns from `angle` and nearest to `near`.
inline double unwrap(double angle, double near) {
  return angle + 2 * half_turn * std::round((near - angle) / (2 * half_turn));
}

JointFrames frames_of(const Linkage& linkage, const Transform& pose_a, const Transform& pose_b);

inline double rate_of(const Gauge& gauge, const Motion& a, const Motion& b) {
  return dot(gauge.linear, b.velocity - a.velocity) + dot(gauge.angular_b, b.angular_velocity) -
         dot(gauge.angular_a, a.angular_velocity);
}

/// One term of what a row measures.
struct Probe {
  Linkage linkage;
  Measure measure;
  double factor = 1;
  /// For an angle, a value within half a turn of the right one.
  double near = 0;
};

/// What a row measures: the sum of its probes, less `zero`. The last probe's b is the joint's.
struct Probes {
  std::array<Probe, 2> terms;
  std::size_t count = 1;
  double zero = 0;

  [[nodiscard]] std::span<const Probe> all() const { return {terms.data(), count}; }
};

Probes probes_for(const Joints& joints, std::uint32_t joint, Measure measure);

/// Whether the measure is an angle, or for a gear whether b's is.
bool turns(const Joints& joints, std::uint32_t joint, Measure measure);

const Motion& motion_or_world(const Bodies& bodies, std::uint32_t body);
JointFrames frames_of(const Bodies& bodies, const Linkage& linkage);

struct Reading {
  double value = 0;
  double rate = 0;
};

Reading read(const RigidState& state, std::uint32_t joint, Measure measure);

/// Brings a joint's count of whole turns up to date, `elapsed` after it last was.
void count_turns(RigidState& state, std::uint32_t joint, double elapsed);

/// What a rotor holds, beyond the energy of the bodies.
double rotor_energy(const RigidState& state, std::uint32_t joint);

}  // namespace visviva::detail::exact
