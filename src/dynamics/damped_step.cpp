#include "dynamics/damped_step.hpp"

namespace visviva::detail {

DampedStep::Six DampedStep::spread(const Screw& screw) {
  return {screw.linear.x, screw.linear.y, screw.linear.z, screw.angular.x, screw.angular.y, screw.angular.z};
}

DampedStep::DampedStep(const Masses& masses, double time, const Screw& force)
    : masses_(masses), time_(time), impulse_(spread(force * time)) {
  const Six diagonal = spread({uniform(masses.mass), masses.tensor.diagonal});
  for (std::size_t i = 0; i < 6; ++i) matrix_[i][i] = diagonal[i];
  matrix_[5][4] = masses.tensor.mixed.x;
  matrix_[5][3] = masses.tensor.mixed.y;
  matrix_[4][3] = masses.tensor.mixed.z;
}

void DampedStep::add_slope(const Screw& row, double slope) {
  const double decay = time_ * slope * dot(row, masses_.response(row));
  if (!(decay > 0)) return;
  const double weight = time_ * slope * (decay > 2 ? 1 - 1 / decay : 0.5);
  const Six parts = spread(row);
  for (std::size_t i = 0; i < 6; ++i)
    for (std::size_t j = 0; j <= i; ++j) matrix_[i][j] += weight * parts[i] * parts[j];
}

// By LDLᵀ. A pivot whose inverse is taken as zero drops its axis.
Screw DampedStep::solve() {
  const Six free = spread({masses_.locks.position.drop(uniform(1)), masses_.locks.rotation.drop(uniform(1))});
  Six& x = impulse_;
  for (std::size_t k = 0; k < 6; ++k) {
    const double inverse_pivot = matrix_[k][k] > 0 ? free[k] / matrix_[k][k] : 0;
    for (std::size_t i = 5; i > k; --i) {
      const double share = matrix_[i][k] * inverse_pivot;
      for (std::size_t j = k + 1; j <= i; ++j) matrix_[i][j] -= share * matrix_[j][k];
      x[i] -= share * x[k];
      matrix_[i][k] = share;
    }
    x[k] *= inverse_pivot;
  }
  for (std::size_t k = 5; k-- > 0;)
    for (std::size_t i = k + 1; i < 6; ++i) x[k] -= matrix_[i][k] * x[i];
  return {{x[0], x[1], x[2]}, {x[3], x[4], x[5]}};
}

}  // namespace visviva::detail
