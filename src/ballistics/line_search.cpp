#include "ballistics/line_search.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace visviva::detail {
namespace {

constexpr int most_tries = 100;

/// The share of the way from a to b at which to try next. c is the sample that a took the place of.
double next_share(const Sample& a, const Sample& b, const Sample& c) {
  const double place = (a.x - b.x) / (c.x - b.x);
  const double height = (a.value - b.value) / (c.value - b.value);
  const bool is_smooth = height * height < place && (1 - height) * (1 - height) < 1 - place;
  if (!is_smooth) return 0.5;
  return a.value / (b.value - a.value) * c.value / (b.value - c.value) +
         (c.x - a.x) / (b.x - a.x) * a.value / (c.value - a.value) * b.value / (c.value - b.value);
}

/// From `best` to the vertex of the parabola through the three. Not finite if there is none.
double step_to_vertex(const Sample& best, const Sample& second, const Sample& third) {
  const double r = (best.x - second.x) * (best.value - third.value);
  const double q = (best.x - third.x) * (best.value - second.value);
  return ((best.x - second.x) * r - (best.x - third.x) * q) / (2 * (q - r));
}

}  // namespace

Sample find_root(Curve curve, Sample a, Sample b, double small) {
  const auto better = [&] { return std::abs(a.value) < std::abs(b.value) ? a : b; };
  double share = std::isfinite(a.value - b.value) ? std::clamp(a.value / (a.value - b.value), 0.05, 0.95) : 0.5;
  for (int i = 0; i < most_tries && std::abs(better().value) > small; ++i) {
    const double least_share = 1e-14 * std::max(std::abs(a.x), std::abs(b.x)) / std::abs(b.x - a.x);
    if (least_share > 0.5) break;
    const double x = a.x + (b.x - a.x) * std::clamp(share, least_share, 1 - least_share);
    const Sample next{x, curve(x)};
    const Sample dropped = (next.value > 0) == (a.value > 0) ? a : std::exchange(b, a);
    a = next;
    share = next_share(a, b, dropped);
  }
  return better();
}

Sample find_minimum(Curve curve, Sample left, Sample middle, Sample right, double enough) {
  constexpr double golden_share = 0.381966;
  Sample second = left.value < right.value ? left : right;
  Sample third = left.value < right.value ? right : left;
  double last_step = right.x - left.x;
  double step_before = last_step;
  for (int i = 0; i < most_tries && middle.value >= enough; ++i) {
    const double close = 1e-7 * middle.x;
    const double depth = std::max(left.value, right.value) - middle.value;
    const double wider_side = right.x - middle.x > middle.x - left.x ? right.x - middle.x : left.x - middle.x;
    if (std::abs(wider_side) < 2 * close || depth < 1e-4 * std::abs(middle.value)) break;

    double step = step_to_vertex(middle, second, third);
    const bool converges = std::abs(step) < std::abs(step_before) / 2 && middle.x + step > left.x + close &&
                           middle.x + step < right.x - close;
    step_before = converges ? last_step : wider_side;
    if (!converges) step = golden_share * wider_side;
    last_step = std::abs(step) < close ? std::copysign(close, wider_side) : step;

    Sample next{middle.x + last_step, curve(middle.x + last_step)};
    if (next.value < middle.value) std::swap(next, middle);
    (next.x < middle.x ? left : right) = next;
    if (next.value <= second.value) {
      third = std::exchange(second, next);
    } else if (next.value <= third.value) {
      third = next;
    }
  }
  return middle;
}

}  // namespace visviva::detail
