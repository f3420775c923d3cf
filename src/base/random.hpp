#pragma once

#include <cstdint>

#include "base/linear.hpp"

namespace visviva::detail {

/// Random numbers that are a function of a seed and of counters, with the same bits on every processor.
///
/// Make one for each use, as in `RandomStream(seed, step, particle)`. Then the order of work plays no part, and there
/// is no generator to save. It is SplitMix64 (Steele, Lea and Flood), started from a hash of its arguments.
class RandomStream {
 public:
  explicit RandomStream(std::uint64_t seed, std::uint64_t first_counter = 0, std::uint64_t second_counter = 0)
      : state_(mix(mix(mix(seed + increment) + first_counter) + second_counter)) {}

  std::uint64_t bits() { return mix(state_ += increment); }

  /// From 0 up to but not including 1.
  double uniform() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }

  /// With mean 0 and variance 1, by the ziggurat of Marsaglia and Tsang.
  double normal();

  /// Three independent normal numbers. Braces fix the order in which they are drawn.
  Vec3d normal_vector() { return {normal(), normal(), normal()}; }

 private:
  static constexpr std::uint64_t increment = 0x9e3779b97f4a7c15U;

  static constexpr std::uint64_t mix(std::uint64_t x) {
    x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31U);
  }

  std::uint64_t state_;
};

}  // namespace visviva::detail
