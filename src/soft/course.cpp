#include "soft/course.hpp"

namespace visviva::detail::soft {
namespace {

void find_axis(const Patch& patch, Course& course) {
  std::array<Vec3f, Patch::max_points> directions{};
  std::uint32_t count = 0;
  const auto place = [&](std::uint8_t i) { return get_lane(course.present.place, i); };
  for (const auto [a, b, c] : patch.faces)
    directions[count++] = unit_or_zero(cross(place(b) - place(a), place(c) - place(a)));
  if (patch.faces.empty())
    for (const auto [a, b] : patch.edges) directions[count++] = unit_or_zero(place(b) - place(a));
  Vec3f sum{};
  for (const Vec3f& direction : std::span(directions).first(count)) sum += direction;
  course.axis = unit_or_zero(sum);
  float least = 1;
  for (const Vec3f& direction : std::span(directions).first(count))
    least = std::min(least, dot(direction, course.axis));
  course.spread = std::sqrt(2 - 2 * least);
}

}  // namespace

void Course::renew(const Site& site, float time, float least, float most, float gravity) {
  const std::uint32_t count = size_of(site.patch->points);
  drift = {};
  for (std::uint32_t i = 0; i < count; ++i) drift += get_lane(present.velocity, i);
  drift = drift * (1 / static_cast<float>(count));
  float churn = 0;
  for (std::uint32_t i = 0; i < count; ++i) {
    const Vec3f own = get_lane(present.velocity, i) - drift;
    churn = std::max(churn, dot(own, own));
  }
  find_axis(*site.patch, *this);

  // It ends before the site could fold. One that follows a broken one would hardly last much longer than that did.
  const auto edge = static_cast<float>(site.model->edge);
  const bool broken = time > 0 && time + least < until;
  float duration = std::min(0.7F * edge / (std::sqrt(churn) + 1e-9F), 1.0F / 59);
  if (broken) duration = std::min(duration, 4 * (time - since));
  duration = std::min(std::max(duration, least), most);
  // A wider allowance makes searches rarer, but their lists longer.
  const float way = (speed + gravity * duration) * duration;
  allowance = slack = edge * (broken ? 0.15F : std::clamp(0.5F * way / edge, 0.02F, 0.1F));
  planned = present;
  since = time;
  until = time + duration;
}

std::array<Vec3f, 4> Course::axes_for(const Patch& patch) const {
  const auto across = [&](const Vec3f& edge) { return unit_or_zero(cross(axis, edge)); };
  if (patch.faces.empty()) return {axis, across({1, 0, 0}), across({0, 1, 0}), across({0, 0, 1})};
  const Vec3f a = get_lane(present.place, patch.faces[0][0]);
  const Vec3f b = get_lane(present.place, patch.faces[0][1]);
  const Vec3f c = get_lane(present.place, patch.faces[0][2]);
  return {axis, across(b - a), across(c - b), across(a - c)};
}

Aabb Course::box(const Site& site, const Vec3f& velocity) const {
  Aabb all;
  for (std::uint32_t i = 0; i < size_of(site.patch->points); ++i) {
    const Vec3f start = get_lane(planned.place, i) - velocity * since;
    const Vec3f end = start + (get_lane(planned.velocity, i) - velocity) * (until - since);
    all = all.merged({lower(start, end), upper(start, end)});
  }
  const Vec3f padding = to_float(uniform(site.model->mutual_radius + allowance));
  return {all.low - padding, all.high + padding};
}

}  // namespace visviva::detail::soft
