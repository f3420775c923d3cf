#include "molecules/pair_law.hpp"

#include <algorithm>
#include <cmath>

#include "base/linear.hpp"

namespace visviva::detail {

PairEnergy PairLaw::plain(double distance_squared) const {
  if (type == PotentialType::LennardJones) {
    const double sixth = cube(std::min(size * size / distance_squared, 1 / square(least_distance)));
    return {4 * epsilon * sixth * (sixth - 1), 48 * epsilon * sixth * (sixth - 0.5)};
  }
  const double distance = std::sqrt(distance_squared);
  const double e = portable::exp(alpha * (size - distance));
  return {epsilon * e * (e - 2), 2 * epsilon * alpha * distance * e * (e - 1)};
}

PairEnergy PairLaw::at(double distance_squared) const {
  if (distance_squared >= cutoff * cutoff) return {};
  PairEnergy result = plain(distance_squared);
  result.energy -= energy_shift;
  if (force_shift != 0) {
    const double distance = std::sqrt(distance_squared);
    result += {force_shift * (distance - cutoff), -force_shift * distance};
  }
  return result;
}

PairEnergy PairLaw::tail() const {
  double integral = 0;  // of u r² dr
  if (type == PotentialType::LennardJones) {
    const double third = cube(size / cutoff);
    integral = 4 * epsilon * cube(size) * (cube(third) / 9 - third / 3);
  } else {
    const auto decaying = [&](double rate) {
      return portable::exp(rate * (size - cutoff)) * (square(rate * cutoff + 1) + 1) / cube(rate);
    };
    integral = epsilon * (decaying(2 * alpha) - 2 * decaying(alpha));
  }
  // The virial's integral of −u′ r³ follows by parts.
  return {4 * half_turn * integral, 4 * half_turn * (plain(cutoff * cutoff).energy * cube(cutoff) + 3 * integral)};
}

double PairLaw::stiffness() const {
  constexpr double curvature = 57.146437870855;  // 72 / ∛2
  return type == PotentialType::LennardJones ? curvature * epsilon / square(size) : 2 * epsilon * square(alpha);
}

}  // namespace visviva::detail
