#include "collision/touch_set.hpp"

#include <numeric>
#include <tuple>

namespace visviva::detail {

std::span<const Touch> TouchSet::merge(const Vec3d& shift, double size) {
  if (found_.size() == 1) return {&found_.front().touch, 1};
  order_.resize(found_.size());
  std::iota(order_.begin(), order_.end(), 0);
  const auto rank = [&](std::uint32_t i) {
    return std::tie(found_[i].touch.patch.points[0].separation, found_[i].a, found_[i].b);
  };
  std::ranges::sort(order_, [&](std::uint32_t i, std::uint32_t j) { return rank(i) < rank(j); });
  // Normals within 0.8° count as one, or within as much more as it takes.
  for (const double least_cosine : {0.9999, 0.998, 0.98, 0.9, 0.6, 0.0})
    if (sort_into_groups(least_cosine, least_cosine > 0.95)) break;
  merge_groups(shift, size);
  return touches_;
}

/// The nearest of each group becomes one of `touches_`. Fails if there would be too many.
bool TouchSet::sort_into_groups(double least_cosine, bool by_material) {
  touches_.clear();
  for (const std::uint32_t index : order_) {
    const Touch& touch = found_[index].touch;
    const auto alike = [&](const Touch& lead) {
      return dot(lead.patch.normal, touch.patch.normal) >= least_cosine &&
             (!by_material || lead.materials == touch.materials);
    };
    found_[index].group = static_cast<std::uint32_t>(std::ranges::find_if(touches_, alike) - touches_.begin());
    if (found_[index].group < touches_.size()) continue;
    if (touches_.size() == max_touches) return false;
    touches_.push_back(touch);
  }
  return true;
}

void TouchSet::merge_groups(const Vec3d& shift, double size) {
  for (std::uint32_t group = 0; group < size_of(touches_); ++group) {
    Touch& lead = touches_[group];
    candidates_.clear();
    for (const std::uint32_t index : order_) {
      if (found_[index].group != group) continue;
      const Touch& touch = found_[index].touch;
      for (const Patch::Point& point : std::span(touch.patch.points, touch.patch.count))
        candidates_.push_back({point.position + shift * (lead.time - touch.time), point.separation});
    }
    if (std::ssize(candidates_) > lead.patch.count) lead.patch = merge_points(candidates_, lead.patch.normal, size);
  }
}

}  // namespace visviva::detail
