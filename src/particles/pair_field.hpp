#pragma once

#include <vector>

#include "base/team.hpp"
#include "particles/vector_array.hpp"
#include "simd/target.hpp"

namespace visviva::detail {

/// The inverse-square field that sources make at each other's places, summed over all pairs. Each lane is one place
/// and takes the sources in order, so no sum depends on the width of vectors or on threads.
class PairField {
 public:
  struct Sources {
    std::uint32_t count = 0;
    double softening = 0;
    VectorArray positions;
    std::vector<double> strengths;
  };

  explicit PairField(const SimdTarget& simd);

  void resize(std::uint32_t count, double softening);
  /// One that has left the range of numbers is left out, so that it spoils no other.
  void set(std::uint32_t source, const Vec3d& position, double strength);
  /// Does nothing if the sources are as they were last time.
  void update(Team& team);

  /// Σ strength × r / |r|³, with r toward each other source. NaN if one is in the very same place.
  [[nodiscard]] Vec3d at(std::uint32_t source) const { return field_[source]; }
  /// Σ strength × strength / |r| over all pairs that are apart.
  [[nodiscard]] double pair_sum() const;

 private:
  void (*sum_field_)(const Sources& sources, std::uint32_t block, VectorArray& field);
  void (*sum_potential_)(const Sources& sources, std::uint32_t block, double* sums);
  Sources sources_;
  VectorArray field_;
  bool stale_ = true;
};

}  // namespace visviva::detail
