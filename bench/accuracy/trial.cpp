#include "accuracy/trial.hpp"

#include <iomanip>
#include <iostream>
#include <sstream>

namespace accuracy {

void report(const std::string& name, const std::string& required, const std::string& measured) {
  std::cout << name << '\t' << required << '\t' << measured << '\n';
}

std::string figure(double value, int decimals, const std::string& unit) {
  if (!std::isfinite(value)) return "no result";
  const bool rounds_to_zero = std::abs(value) < 0.5 * std::pow(10.0, -decimals);
  std::ostringstream text;
  text << std::fixed << std::setprecision(decimals) << (rounds_to_zero ? 0.0 : value);
  if (!unit.empty()) text << ' ' << unit;
  return text.str();
}

std::string percent_error(double measured, double exact) {
  const double error = 100 * (measured - exact) / std::abs(exact);
  const std::string sign = error >= 0.0005 ? "+" : "";
  return sign + figure(error, std::abs(error) < 1 ? 3 : 1, "%");
}

void measure(const Factory& make) {
  const Trial trial{make};
  measure_free_motion(trial);
  measure_mechanisms(trial);
  measure_friction(trial);
  measure_impacts(trial);
  measure_seams(trial);
  measure_stacks(trial);
}

}  // namespace accuracy
