// Ray casts and the broad phase.
#include <gtest/gtest.h>

#include <set>

#include "base/thread_pool.hpp"
#include "collision/broad_phase.hpp"
#include "collision/ray_cast.hpp"
#include "collision/reference.hpp"

namespace visviva::test {
namespace {

using detail::Aabb;
using detail::Overlap;
using detail::RawRay;

std::optional<detail::RayEntry> cast(const Placed& placed, const RawRay& ray) {
  return detail::cast_ray(placed.data().convex, placed.pose, ray);
}

/// Walks along the ray by the distance to the shape, which can never pass it.
std::optional<double> march(const Features& shape, const RawRay& ray) {
  for (double travelled = 0; travelled <= ray.range;) {
    const Gap gap = gap_between(shape, ray.origin + ray.direction * travelled);
    if (gap.distance < -1e-7) break;
    if (gap.distance < 1e-7) return travelled;
    const double closing = -dot(gap.axis, ray.direction);
    if (closing <= 0) break;
    travelled += gap.distance / closing;
  }
  return std::nullopt;
}

TEST(RayCast, AgreesWithMarchingAlongTheRay) {
  Random random(1);
  int hits = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const Placed placed{random_shape(random, flat_sided_kinds[trial % 5], 1), {random.vector(100), random.rotation()}};
    const Vec3d origin = random.vector(2);
    const Vec3d direction = random.one_in(4) ? detail::unit_axis(static_cast<int>(random.below(3)))
                                             : normalized(random.vector(0.6) - origin);
    const RawRay ray{placed.pose.apply(origin), rotate(placed.pose.rotation, direction), random.between(0.5, 5)};
    const auto expected = march(placed, ray);
    const auto entry = cast(placed, ray);
    ASSERT_EQ(entry.has_value(), expected.has_value()) << "trial " << trial;
    if (!entry) continue;
    ++hits;
    ASSERT_NEAR(entry->distance, *expected, 1e-4) << "trial " << trial;
    // Only along the true normal does a point leave the surface as fast as it moves.
    const Vec3d lifted = ray.origin + ray.direction * entry->distance + entry->normal;
    ASSERT_NEAR(gap_between(placed, lifted).distance, 1, 1e-9) << "trial " << trial;
  }
  EXPECT_GT(hits, 700);
}

TEST(RayCast, HitsAlongAnAxisAnEdgeAndFromTheSurface) {
  const Vec3d down{0, -1, 0};
  EXPECT_DOUBLE_EQ(cast({Capsule{}, {}}, {{0, 3, 0}, down, 9}).value().distance, 2);
  EXPECT_DOUBLE_EQ(cast({Box{}, {}}, {{0.5, 3, 0.5}, down, 9}).value().distance, 2.5);
  for (const Placed& top_at_zero :
       {Placed{Sphere{}, {down * 0.5}}, Placed{Box{}, {down * 0.5}}, Placed{Capsule{}, {down}}, Placed{Plane{}, {}}}) {
    EXPECT_EQ(cast(top_at_zero, {{}, down, 9}).value().distance, 0);
    EXPECT_FALSE(cast(top_at_zero, {{}, -down, 9}));
    EXPECT_FALSE(cast(top_at_zero, {down * 0.1, down, 9}));
  }
}

TEST(RayCast, KeepsItsDigitsForASmallFarBall) {
  const auto entry = cast({Sphere{from_si<Length>(5e-3)}, {{1e6, 3e-3, 0}}}, {{}, {1, 0, 0}, 1e7});
  EXPECT_NEAR(entry.value().distance, 1e6 - 4e-3, 1e-8);
}

std::set<Overlap> all_overlaps(const detail::Proxies& proxies) {
  std::set<Overlap> overlaps;
  for (std::uint32_t high = 0; high < proxies.boxes.size(); ++high)
    for (std::uint32_t low = 0; low < high; ++low)
      if (proxies.boxes[low].overlaps(proxies.boxes[high]) &&
          !(proxies.fixed.contains(low) && proxies.fixed.contains(high)))
        overlaps.insert({low, high});
  return overlaps;
}

TEST(BroadPhase, ReportsEachNewOverlapOnceAndInOrder) {
  constexpr std::uint32_t count = 200;
  Random random(3);
  detail::Proxies proxies;
  detail::BroadPhase broad_phase(proxies, detail::SimdTarget());
  detail::Team team(std::make_shared<detail::ThreadPool>(2));
  for (std::uint32_t id = 0; id < count; ++id) broad_phase.reset(id, id % 4 == 0);

  std::set<Overlap> known;
  for (int round = 0; round < 60; ++round) {
    for (std::uint32_t edits = random.below(random.one_in(3) ? 2 * count : 10); edits > 0; --edits) {
      const std::uint32_t id = random.below(count);
      if (random.one_in(8) || proxies.boxes[id].unbounded()) {
        broad_phase.reset(id, random.one_in(4));
        std::erase_if(known, [id](const Overlap& overlap) { return overlap.low == id || overlap.high == id; });
        if (random.one_in(2)) continue;
      }
      const Vec3d low = random.vector(5);
      const bool plane = proxies.fixed.contains(id) && proxies.boxes[id].empty() && random.one_in(10);
      proxies.boxes[id] = plane ? Aabb::everything() : Aabb::around(low, low + random.vector(0.1, 3));
      broad_phase.mark_moved(id);
    }
    if (random.one_in(10)) broad_phase.start_over();

    const std::set<Overlap> now = all_overlaps(proxies);
    std::vector<Overlap> expected;
    std::ranges::set_difference(now, known, std::back_inserter(expected));
    std::span<const Overlap> found;
    team.gather([&] { found = broad_phase.find_new_overlaps(team); });
    ASSERT_TRUE(std::ranges::equal(found, expected)) << "round " << round;
    broad_phase.settle();
    known = now;
  }
  EXPECT_GT(known.size(), count);
}

}  // namespace
}  // namespace visviva::test
