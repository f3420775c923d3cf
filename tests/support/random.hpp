#pragma once

#include <cstdint>
#include <random>

#include "units/raw.hpp"
#include "visviva/shape.hpp"

namespace visviva::test {

/// Seeded values that are the same with every standard library, which those of its distributions are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
  }
  std::uint32_t below(std::size_t end) { return static_cast<std::uint32_t>(engine_() % end); }
  bool one_in(std::uint32_t count) { return below(count) == 0; }

  detail::Vec3d vector(double low, double high) { return {between(low, high), between(low, high), between(low, high)}; }
  detail::Vec3d vector(double limit) { return vector(-limit, limit); }
  detail::Vec3d direction() { return normalized(vector(1)); }
  detail::Quatd rotation() { return normalized(detail::Quatd{vector(1), between(-1, 1)}); }

  template <class Q>
  Vector3<Q> vector_of(Q limit) {
    return detail::with_unit<Q>(vector(to_si(limit)));
  }
  Pose pose(Length limit) { return {vector_of(limit), detail::to_rotation(rotation())}; }

  /// A hull around points on an ellipsoid that is about `size` wide.
  Hull hull(int point_count, double size) {
    const detail::Vec3d radii = vector(0.3 * size, 0.8 * size);
    Hull result;
    for (int i = 0; i < point_count; ++i) result.points.push_back(detail::with_unit<Length>(scale(direction(), radii)));
    return result;
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace visviva::test
