// The means to run a case, watch it and report its figures.
#pragma once

#include <cmath>
#include <functional>
#include <string>
#include <vector>

#include "accuracy/engine.hpp"

namespace accuracy {

struct Trial {
  Factory make;
  double dt = 1.0 / 60;

  // Steps for `seconds`, calling observe(time) after each step.
  void advance(World& world, double seconds, const std::function<void(double)>& observe = {}) const {
    for (long i = 1, n = std::lround(seconds / dt); i <= n; ++i) {
      world.step(dt);
      if (observe) observe(static_cast<double>(i) * dt);
    }
  }
};

void report(const std::string& name, const std::string& required, const std::string& measured);

// The value to so many decimals, then the unit.
std::string figure(double value, int decimals, const std::string& unit = "");

// The signed error, in percent of the exact value.
std::string percent_error(double measured, double exact);

// Whichever is further from zero. A NaN wins, so that a blow-up shows.
inline double worse(double a, double b) { return std::isnan(b) || std::abs(b) > std::abs(a) ? b : a; }

// The interpolated times at which a sampled signal changes sign.
struct Crossings {
  std::vector<double> times;
  double last_time = 0, last_value = 0;

  void add(double t, double value) {
    if (value == 0) return;
    if (value * last_value < 0) times.push_back(last_time + (t - last_time) * last_value / (last_value - value));
    last_time = t;
    last_value = value;
  }
  double first_period() const { return times.size() >= 3 ? times[2] - times[0] : std::nan(""); }
};

struct Mean {
  double sum = 0;
  int count = 0;

  void add(double value) {
    sum += value;
    ++count;
  }
  double value() const { return sum / count; }
};

// The cases, by family.
void measure_free_motion(const Trial& trial);
void measure_mechanisms(const Trial& trial);
void measure_friction(const Trial& trial);
void measure_impacts(const Trial& trial);
void measure_seams(const Trial& trial);
void measure_stacks(const Trial& trial);

}  // namespace accuracy
