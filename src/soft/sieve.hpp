// Finds which parts of two sites may meet. They are compared along four axes that suit one of the sites: its normal,
// and across the edges of a face. On a grid that leaves hardly any but those that are truly near. Lengths along the
// axes are bytes, so a point of the other site is compared with 64 parts in a few instructions.
#pragma once

#include "soft/course.hpp"

namespace visviva::detail::soft {

struct Sieve {
  static constexpr std::uint32_t axis_count = 4;

  /// What may meet each edge, face and own point of the other site.
  struct Matches {
    std::array<Patch::Parts, Patch::max_parts> parts;
    /// The other site's parts for which anything does. The rest of `parts` is not set.
    Patch::Parts found;
  };

  const Site* site;
  const Course* course;
  /// Lengths are measured in a frame that drifts with the site, and become bytes as (length − start) × scale.
  std::array<Vec3f, axis_count> axes;
  std::array<float, axis_count> start, scale;
  /// Where the site's points and parts may come to be. The parts are filled when they are first needed.
  Lanes point_lows[axis_count], point_highs[axis_count];
  alignas(64) std::int8_t lows[axis_count][Patch::max_parts];
  alignas(64) std::int8_t highs[axis_count][Patch::max_parts];
  bool filled;
};

struct SieveKernels {
  /// Brings `present`, `speed` and `slack` up to date. Returns whether the course holds for a further `ahead`.
  /// The speed is infinite if a point has diverged.
  bool (*watch)(Course& course, const Node* nodes, float time, float ahead);
  /// For a course that has just been renewed.
  void (*open)(Sieve& sieve, const Site& site, const Course& course);
  /// For the next `time`. Parts that share a point do not match.
  void (*sift)(Sieve& sieve, const Site& other, const Course& course, float time, Sieve::Matches& matches);

  static SieveKernels for_target(const SimdTarget& simd);
};

}  // namespace visviva::detail::soft
