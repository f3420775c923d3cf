#include "character/surroundings.hpp"

#include <tuple>

#include "dynamics/pair_collider.hpp"

namespace visviva::detail {

bool Surroundings::meets(std::uint32_t body) const {
  const Traits& traits = bodies_.traits[body];
  return body != figure_.body && traits.solid && !traits.trigger &&
         bodies_.layering[body].meets(bodies_.layering[figure_.body]);
}

std::span<const std::uint32_t> Surroundings::near(const Vec3d& feet, const Vec3d& shift, double margin) const {
  const Vec3d center = figure_.center(feet);
  const Vec3d half =
      absolute(figure_.up) * (figure_.height / 2 - figure_.radius) + uniform(figure_.radius + figure_.slop() + margin);
  std::vector<std::uint32_t>& near = memory_.near;
  near.clear();
  broad_phase_.find_near(Aabb::around(center - half + lower(shift, {}), center + half + upper(shift, {})), near);
  std::erase_if(near, [&](std::uint32_t body) { return !meets(body); });
  std::ranges::sort(near);
  return near;
}

Transform Surroundings::pose_of(std::uint32_t body) const {
  Transform pose = bodies_.shape_pose[body];
  if (body < memory_.leads.size()) pose.position += memory_.leads[body];
  return pose;
}

/// A one-way platform lets go of a character that is on its way through.
bool Surroundings::is_solid(std::uint32_t body, const Proximity& touch) const {
  if (figure_.locked.any() && !figure_.locked.leaves_free(touch.normal)) return false;
  return !bodies_.traits[body].one_way ||
         (stops(bodies_, body, touch.normal) && touch.distance > -0.1 * figure_.radius);
}

Obstacle Surroundings::obstacle(std::uint32_t body, const Proximity& touch) const {
  Obstacle result{touch, body};
  if (figure_.locked.any()) result.normal = normalized(figure_.locked.drop(touch.normal));
  return result;
}

std::optional<Proximity> Surroundings::sweep(std::uint32_t body, const Vec3d& feet, const Vec3d& shift, double distance,
                                             FunctionRef<bool(const Proximity&)> accept) const {
  const Transform own{figure_.center(feet), bodies_.shape_pose[figure_.body].rotation};
  const Transform other = pose_of(body);
  return find_first_touch({*data_of(bodies_.shape[body]), other}, {*data_of(bodies_.shape[figure_.body]), own},
                          {shift, distance, &accept}, memory_.pieces);
}

std::optional<Obstacle> Surroundings::cast_at(std::uint32_t body, const Vec3d& feet, const Vec3d& shift) const {
  const double least_closing = 1e-7 * length(shift);
  // What has reached the capsule's axis has no normal to trust, and must not hold it fast.
  const auto is_in_the_way = [&](const Proximity& touch) {
    return -dot(touch.normal, shift) > least_closing && touch.distance > -figure_.radius && is_solid(body, touch);
  };
  std::optional<Proximity> touch = sweep(body, feet, shift, -figure_.slop(), is_in_the_way);
  if (!touch) return std::nullopt;
  touch->time -= touch->distance / dot(touch->normal, shift);
  return obstacle(body, *touch);
}

std::optional<Obstacle> Surroundings::cast(const Vec3d& feet, const Vec3d& shift, BodyFilter wanted) const {
  std::optional<Obstacle> first;
  if (is_zero(shift)) return first;
  for (const std::uint32_t body : near(feet, shift, 0)) {
    if (!wanted(body)) continue;
    const std::optional<Obstacle> met = cast_at(body, feet, shift);
    if (met && (!first || met->time < first->time)) first = met;
  }
  return first;
}

std::vector<Obstacle> Surroundings::touches(const Vec3d& feet, double margin, BodyFilter wanted) const {
  std::vector<Obstacle> all;
  for (const std::uint32_t body : near(feet, {}, margin)) {
    if (!wanted(body)) continue;
    sweep(body, feet, {}, margin, [&](const Proximity& touch) {
      if (is_solid(body, touch)) all.push_back(obstacle(body, touch));
      return false;
    });
  }
  std::ranges::sort(all, {}, [](const Obstacle& touch) { return std::tie(touch.distance, touch.body, touch.piece_a); });

  std::size_t kept = 0;
  for (const Obstacle& touch : all) {
    const auto covers = [&](const Obstacle& deeper) {
      return dot(touch.on_a - deeper.on_a, deeper.normal) < figure_.slop() / 8 && dot(touch.normal, deeper.normal) > 0;
    };
    if (std::ranges::none_of(std::span(all).first(kept), covers)) all[kept++] = touch;
  }
  all.resize(kept);
  return all;
}

std::optional<RayEntry> Surroundings::feel(const RawRay& ray) const {
  std::optional<RayEntry> first;
  std::uint32_t first_body = no_index;
  broad_phase_.trace({ray.origin, ray.direction}, ray.range, true, true, [&](std::uint32_t body) {
    const std::optional<RayEntry> entry =
        meets(body) ? cast_ray(*data_of(bodies_.shape[body]), bodies_.shape_pose[body], ray) : std::nullopt;
    if (entry && stops(bodies_, body, entry->normal) &&
        (!first || std::tie(entry->distance, body) < std::tie(first->distance, first_body))) {
      first = entry;
      first_body = body;
    }
    return ray.range;
  });
  return first;
}

}  // namespace visviva::detail
