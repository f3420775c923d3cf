#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "base/linear.hpp"

namespace visviva::detail {

/// Beyond this, in SI units, a square would overflow.
inline constexpr double divergence_limit = 1e150;

/// False for NaN.
inline bool is_sane(const Vec3d& position, const Vec3d& velocity = {}) {
  const Vec3d size = absolute(position) + absolute(velocity);
  return size.x < divergence_limit && size.y < divergence_limit && size.z < divergence_limit;
}

/// Arrays that wide code walks are a whole number of runs long.
inline constexpr std::uint32_t run_size = 64;

constexpr std::uint32_t runs_for(std::uint32_t items) { return (items + run_size - 1) / run_size; }

/// Vectors stored by component, so that a loop over points runs on vector instructions.
struct VectorArray {
  Vec3d operator[](std::uint32_t index) const { return {axes[0][index], axes[1][index], axes[2][index]}; }
  void set(std::uint32_t index, const Vec3d& value) {
    axes[0][index] = value.x;
    axes[1][index] = value.y;
    axes[2][index] = value.z;
  }
  /// Makes room for so many. What is new is zero.
  void fit(std::uint32_t count) {
    for (std::vector<double>& axis : axes) axis.resize(std::size_t{runs_for(count)} * run_size);
  }

  std::array<std::vector<double>, 3> axes;
};

}  // namespace visviva::detail
