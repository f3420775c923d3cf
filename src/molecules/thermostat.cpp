#include "molecules/thermostat.hpp"

#include <algorithm>
#include <cmath>

namespace visviva::detail {

// The chain and its symmetric splitting are Martyna, Tuckerman and Klein's. Time is in time constants.
double HeatBath::advance_chain(double dt, double hotness, double degrees_of_freedom) {
  auto& [first, second, third] = frictions;
  const double time = pace(dt) / 2;
  // Far from the wanted temperature the chain moves faster, and needs shorter steps.
  const double rate = std::max({1.0, std::abs(first) * std::sqrt(degrees_of_freedom), std::abs(second), std::abs(third),
                                std::sqrt(std::sqrt(degrees_of_freedom) * hotness)});
  const int parts = static_cast<int>(std::min(1000.0, std::ceil(20 * time * rate)));
  const double h = time / parts;
  const auto push = [&](double& friction, double drive, double damping) {
    const double kept = portable::exp(-damping * h / 4);
    friction = (friction * kept + drive * h / 2) * kept;
  };
  double factor = 1;
  for (int part = 0; part < parts; ++part) {
    push(third, square(second) - 1, 0);
    push(second, degrees_of_freedom * square(first) - 1, third);
    push(first, hotness * square(factor) - 1, second);
    factor *= portable::exp(-first * h);
    push(first, hotness * square(factor) - 1, second);
    push(second, degrees_of_freedom * square(first) - 1, third);
    push(third, square(second) - 1, 0);
  }
  return factor;
}

}  // namespace visviva::detail
