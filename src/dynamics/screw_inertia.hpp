#pragma once

#include <hwy/base.h>

#include <array>

#include "dynamics/screw.hpp"

namespace visviva::detail {

/// The symmetric matrix that takes the motion of one or more bodies to their momentum, both about the origin.
class ScrewInertia {
 public:
  ScrewInertia() = default;

  /// Of a rigid body whose `tensor` is about its `center` of mass.
  ScrewInertia(double mass, const Vec3d& center, const Sym3<double>& tensor) {
    const Vec3d m = center * mass;
    const Sym3<double> shift = outer(center, mass);
    const Vec3d& d = shift.diagonal;
    const Vec3d diagonal = tensor.diagonal + Vec3d{d.y + d.z, d.z + d.x, d.x + d.y};
    const Vec3d mixed = tensor.mixed - shift.mixed;
    // clang-format off
    lower_ = {mass,
              0,    mass,
              0,    0,    mass,
              0,    -m.z, m.y,  diagonal.x,
              m.z,  0,    -m.x, mixed.z,    diagonal.y,
              -m.y, m.x,  0,    mixed.y,    mixed.x,    diagonal.z};
    // clang-format on
  }

  VISVIVA_INLINE Screw operator*(const Screw& motion) const {
    const Column x = column_of(motion);
    Column y;
    HWY_UNROLL(6)
    for (int i = 0; i < 6; ++i)
      y[i] =
          (at(i, 0) * x[0] + at(i, 1) * x[1] + at(i, 2) * x[2]) + (at(i, 3) * x[3] + at(i, 4) * x[4] + at(i, 5) * x[5]);
    return screw_of(y);
  }

  /// Adds `other` − weight × a aᵀ.
  VISVIVA_INLINE void add_less(const ScrewInertia& other, const Screw& a, double weight) {
    const Column x = column_of(a);
    const Column y = column_of(a * weight);
    HWY_UNROLL(6)
    for (int i = 0; i < 6; ++i) {
      HWY_UNROLL(6)
      for (int j = 0; j <= i; ++j) at(i, j) += other.at(i, j) - x[i] * y[j];
    }
  }

  /// Replaces it with the factors L and 1/D of L D Lᵀ, for `solve`.
  void factor() {
    HWY_UNROLL(6)
    for (int k = 0; k < 6; ++k) {
      at(k, k) = at(k, k) > 0 ? 1 / at(k, k) : 0;
      HWY_UNROLL(6)
      for (int i = 5; i > k; --i) {
        const double share = at(i, k) * at(k, k);
        HWY_UNROLL(6)
        for (int j = k + 1; j <= i; ++j) at(i, j) -= share * at(j, k);
        at(i, k) = share;
      }
    }
  }

  /// The motion that has this momentum.
  [[nodiscard]] VISVIVA_INLINE Screw solve(const Screw& momentum) const {
    Column x = column_of(momentum);
    HWY_UNROLL(6)
    for (int i = 1; i < 6; ++i) {
      HWY_UNROLL(6)
      for (int j = 0; j < i; ++j) x[i] -= at(i, j) * x[j];
    }
    HWY_UNROLL(6)
    for (int i = 5; i >= 0; --i) {
      x[i] *= at(i, i);
      HWY_UNROLL(6)
      for (int j = 5; j > i; --j) x[i] -= at(j, i) * x[j];
    }
    return screw_of(x);
  }

 private:
  using Column = std::array<double, 6>;

  static Column column_of(const Screw& a) {
    return {a.linear.x, a.linear.y, a.linear.z, a.angular.x, a.angular.y, a.angular.z};
  }
  static Screw screw_of(const Column& a) { return {{a[0], a[1], a[2]}, {a[3], a[4], a[5]}}; }
  static constexpr int index_of(int i, int j) { return i > j ? i * (i + 1) / 2 + j : j * (j + 1) / 2 + i; }
  [[nodiscard]] double at(int i, int j) const { return lower_[index_of(i, j)]; }
  double& at(int i, int j) { return lower_[index_of(i, j)]; }

  /// Row by row.
  std::array<double, 21> lower_{};
};

}  // namespace visviva::detail
