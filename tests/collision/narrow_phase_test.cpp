#include "collision/narrow_phase.hpp"

#include <gtest/gtest.h>

#include <span>
#include <string>

#include "collision/reference.hpp"
#include "visviva/units.hpp"

namespace visviva::test {
namespace {

using detail::Encounter;
using detail::half_turn;
using detail::Patch;
using detail::Quatd;
using units::m;

/// Apart, the search is all but exact. In an overlap it may settle for a way out that is longer than the shortest by
/// this share of the size, and place a point as far off.
constexpr double overlap_slack = 0.025;

/// What a pair remembers from one step to the next.
struct Cache {
  Vec3d axis{};
  detail::ClosestFeatures features;
};

double size_of(const Placed& a, const Placed& b) { return std::min(a.data().size, b.data().size); }
double margin_of(const Placed& a, const Placed& b) { return 0.02 * size_of(a, b); }
std::span<const Patch::Point> points_of(const Patch& patch) { return {patch.points, patch.points + patch.count}; }
Quatd turn(const Vec3d& radians) { return detail::rotation_by(radians); }

Encounter meet(const Placed& a, const Placed& b, Cache& cache, const Vec3d& shift = {}) {
  Encounter encounter{};
  detail::collide(
      {a.data(), a.pose}, {b.data(), b.pose}, {shift, margin_of(a, b)}, cache.axis, cache.features,
      [](const detail::Brink&) { return false; }, encounter);
  cache.axis = encounter.axis;
  return encounter;
}

Encounter meet(const Placed& a, const Placed& b, const Vec3d& shift = {}) {
  Cache cache;
  return meet(a, b, cache, shift);
}

/// Compares an encounter of shapes at rest with the exhaustive search. Lengths are reported as shares of the size.
testing::AssertionResult is_right(const Placed& a, const Placed& b, const Encounter& encounter) {
  const double size = size_of(a, b);
  const Features of_a(a);
  const Features of_b(b);
  const double distance = gap_between(of_a, of_b).distance;
  const auto wrong = [&](const char* what, double value) {
    return testing::AssertionFailure() << what << " " << value / size << " at a distance of " << distance / size;
  };
  const bool round = a.data().convex.is_round() || b.data().convex.is_round();
  const double slack = overlap_slack * size;
  const double tolerance = round || distance > 1e-4 * size ? 1e-3 * size : slack;
  const double true_gap = gap_along(of_a, of_b, encounter.axis);
  if (!(encounter.gap <= true_gap + 1e-4 * size)) return wrong("the axis lacks the gap by", encounter.gap - true_gap);
  if (distance > margin_of(a, b) + tolerance)
    return encounter.patch.count == 0 ? testing::AssertionSuccess() : wrong("a patch with gap", encounter.gap);
  if (!(std::abs(encounter.gap - distance) <= tolerance)) return wrong("the gap is", encounter.gap);
  if (distance > margin_of(a, b) - tolerance) return testing::AssertionSuccess();

  const Patch& patch = encounter.patch;
  if (patch.count == 0) return wrong("no patch, with gap", encounter.gap);
  if (!(std::abs(length(patch.normal) - 1) < 1e-9) || dot(patch.normal, encounter.axis) < 0.998)
    return wrong("the normal is off the axis by", length(patch.normal - encounter.axis) * size);
  if (std::abs(patch.points[0].separation - distance) > tolerance + 2e-3 * size)
    return wrong("the deepest point is at", patch.points[0].separation);
  for (const Patch::Point& point : points_of(patch)) {
    if (point.separation < patch.points[0].separation) return wrong("a later point is deeper:", point.separation);
    for (const Features* shape : {&of_a, &of_b}) {
      const double off = gap_between(*shape, a.pose.position + point.position).distance;
      // A point of a tilted capsule that is cut off by the side of a face lies within the capsule.
      if (shape->radius > 0 && off < 0 && &point != patch.points) continue;
      if (std::abs(off) > 1.1 * std::abs(point.separation) + slack) return wrong("a point is off by", off);
    }
  }
  return testing::AssertionSuccess();
}

class EveryPair : public testing::TestWithParam<int> {
 protected:
  static constexpr int trials = 150;

  /// Two shapes about `gap` times their size apart. Some have their axes in line or nearly so, as resting bodies do.
  std::pair<Placed, Placed> pair_at(double gap) {
    const double size = std::pow(10, random_.between(-2, 2));
    const Placed a{random_shape(random_, flat_sided_kinds[GetParam() / 5], size),
                   {random_.vector(10 * size), random_.rotation()}};
    Quatd relative = random_.rotation();
    if (random_.one_in(2)) {
      relative = turn(detail::unit_axis(static_cast<int>(random_.below(3))) * (half_turn / 2 * random_.below(4)));
      if (random_.one_in(2)) relative = relative * turn({0, random_.between(0, 3), 0});
      if (random_.one_in(2)) relative = relative * turn(random_.vector(std::pow(10, random_.between(-8, -1))));
    }
    Vec3d offset = random_.direction() * (4 * size);
    if (random_.one_in(2)) offset = random_.vector(0.5 * size) + Vec3d{0, 4 * size, 0};
    const Placed b{random_shape(random_, flat_sided_kinds[GetParam() % 5], size), a.pose * Transform{offset, relative}};
    const Gap now = gap_between(a, b);
    return {a, b.shifted(now.axis * (gap * size_of(a, b) - now.distance))};
  }

  Random random_{static_cast<std::uint64_t>(GetParam())};
};

TEST_P(EveryPair, MatchesTheExhaustiveSearch) {
  for (int trial = 0; trial < trials; ++trial) {
    for (const double gap : {random_.between(0.02, 1), random_.between(0, 0.02), 0.0, random_.between(-0.02, 0)}) {
      const auto [a, b] = pair_at(gap);
      ASSERT_TRUE(is_right(a, b, meet(a, b))) << "trial " << trial;
    }
  }
}

TEST_P(EveryPair, MatchesItWithACacheCarriedThroughSmallMoves) {
  for (int trial = 0; trial < trials / 6; ++trial) {
    auto [a, b] = pair_at(0.01);
    const double size = size_of(a, b);
    const Vec3d slide = random_.vector(0.02 * size);
    const Quatd roll = turn(random_.vector(0.02));
    Cache cache;
    for (int move = 0; move < 25; ++move) {
      ASSERT_TRUE(is_right(a, b, meet(a, b, cache))) << "trial " << trial << ", move " << move;
      b.pose = {b.pose.position + slide, normalized(roll * b.pose.rotation)};
      const Gap now = gap_between(a, b);
      b = b.shifted(now.axis * (random_.between(-0.01, 0.03) * size - now.distance));
    }
  }
}

TEST_P(EveryPair, APatchTakenAheadHasTheNormalOfTheFirstTouch) {
  for (int trial = 0; trial < trials; ++trial) {
    const auto [a, touching] = pair_at(1e-4);
    const double size = size_of(a, touching);
    const Vec3d normal = gap_between(a, touching).axis;
    const Vec3d shift = (reject(random_.vector(2), normal) - normal) * (size * random_.between(0.2, 3));
    const double time = random_.between(0.1, 0.9);
    const Encounter encounter = meet(a, touching.shifted(shift * -time), shift);
    ASSERT_GT(encounter.patch.count, 0) << "trial " << trial;
    const double closing = -dot(shift, normal);
    ASSERT_NEAR(encounter.time * closing, time * closing, 1e-3 * size) << "trial " << trial;
    // At a corner many normals are true. Each leaves no overlap, but for a face within 2.5° standing in for it.
    const double leeway = 0.09 * std::max({a.data().core_radius, touching.data().core_radius, size});
    ASSERT_GT(gap_along(a, touching, encounter.patch.normal), -leeway) << "trial " << trial;
    if (a.data().convex.is_round() || touching.data().convex.is_round()) {
      ASSERT_GT(dot(encounter.patch.normal, normal), 0.998) << "trial " << trial;
    }
    ASSERT_NEAR(encounter.patch.points[0].separation, -dot(shift, encounter.patch.normal) * time, 5e-3 * size)
        << "trial " << trial;
  }
}

TEST_P(EveryPair, ANearMissStaysOne) {
  for (int trial = 0; trial < trials; ++trial) {
    const auto [a, nearest] = pair_at(0.05);
    const double size = size_of(a, nearest);
    const Vec3d shift = normalized(reject(random_.direction(), gap_between(a, nearest).axis)) * (6 * size);
    const Patch patch = meet(a, nearest.shifted(shift * -0.5), shift).patch;
    for (const Patch::Point& point : points_of(patch))
      ASSERT_GE(point.separation + dot(shift, patch.normal), -margin_of(a, nearest)) << "trial " << trial;
  }
}

std::string pair_name(const testing::TestParamInfo<int>& info) {
  const std::string names[] = {"Sphere", "Capsule", "Box", "Hull", "Plane"};
  return names[info.param / 5] + names[info.param % 5];
}

// The last of the 25 would be two planes.
INSTANTIATE_TEST_SUITE_P(Collide, EveryPair, testing::Range(0, 24), pair_name);

Shape cube_hull() {
  Hull hull;
  for (const Vec3d& corner : detail::unit_cube().vertices)
    hull.points.push_back(detail::with_unit<Length>(corner * 0.5));
  return hull;
}

TEST(Collide, EqualCubesFaceToFaceTouchAtTheirFourCorners) {
  for (const Shape& cube : {Shape(Box{}), cube_hull()}) {
    for (int side = 0; side < 6; ++side) {
      for (const double gap : {-1e-2, -1e-9, 0.0, 1e-9, 1e-2}) {
        const Vec3d normal = detail::unit_axis(side / 2) * (side % 2 == 0 ? 1.0 : -1.0);
        const Patch patch = meet({cube, {}}, {cube, {normal * (1 + gap)}}).patch;
        ASSERT_EQ(patch.count, 4) << side << " " << gap;
        EXPECT_LT(length(patch.normal - normal), 1e-9);
        Vec3d sum{};
        for (const Patch::Point& point : points_of(patch)) {
          EXPECT_NEAR(point.separation, gap, 1e-9);
          EXPECT_NEAR(length(reject(point.position, normal)), std::sqrt(0.5), 1e-9);
          sum += reject(point.position, normal);
        }
        EXPECT_LT(length(sum), 1e-9);
      }
    }
  }
}

TEST(Collide, CubesOfAGridMeetAtEdgesAndCorners) {
  for (const Shape& cube : {Shape(Box{}), cube_hull()}) {
    for (const Vec3d& cell : {Vec3d{1, 1, 0}, Vec3d{0, -1, 1}, Vec3d{1, 1, 1}, Vec3d{1, 0.5, 0}, Vec3d{1, 0.5, -1}}) {
      for (const double pitch : {0.995, 1.0, 1.005}) {
        const Placed a{cube, {}};
        const Placed b{cube, {cell * pitch}};
        EXPECT_TRUE(is_right(a, b, meet(a, b))) << cell.x << " " << cell.y << " " << cell.z << " × " << pitch;
      }
    }
  }
}

TEST(Collide, CrossedEdgesTouchAtOnePoint) {
  for (const double gap : {-0.01, 0.0, 0.01}) {
    const Patch patch = meet({Box{}, {{}, turn({half_turn / 4, 0, 0})}},
                             {Box{}, {{0, std::sqrt(2) + gap, 0}, turn({0, 0, half_turn / 4})}})
                            .patch;
    ASSERT_EQ(patch.count, 1);
    EXPECT_LT(length(patch.normal - Vec3d{0, 1, 0}), 1e-6);
    EXPECT_NEAR(patch.points[0].separation, gap, 1e-6);
    EXPECT_LT(length(patch.points[0].position - Vec3d{0, std::sqrt(0.5), 0}), 0.011);
  }
}

TEST(Collide, CoincidentShapesHaveAWayOut) {
  const Shape shapes[] = {Sphere{}, Capsule{}, Box{}, cube_hull(), Random(1).hull(12, 1)};
  for (const Shape& first : shapes) {
    for (const Shape& second : shapes) {
      const Placed a{first, {}};
      const Placed b{second, {}};
      const Encounter encounter = meet(a, b);
      ASSERT_GT(encounter.patch.count, 0);
      EXPECT_NEAR(length(encounter.patch.normal), 1, 1e-9);
      const double depth = -gap_between(a, b).distance;
      EXPECT_NEAR(encounter.patch.points[0].separation, -depth, 0.25 * depth);
    }
  }
}

TEST(Collide, ParallelCapsulesTouchAtBothEndsOfTheirCommonLength) {
  for (const double flip : {0.0, half_turn}) {
    const Patch patch = meet({Capsule{}, {}}, {Capsule{}, {{0.99, 0.3, 0}, turn({flip, 0, 0})}}).patch;
    ASSERT_EQ(patch.count, 2);
    EXPECT_LT(length(patch.normal - Vec3d{1, 0, 0}), 1e-9);
    EXPECT_NEAR(std::min(patch.points[0].position.y, patch.points[1].position.y), -0.2, 1e-9);
    EXPECT_NEAR(std::max(patch.points[0].position.y, patch.points[1].position.y), 0.5, 1e-9);
  }
}

TEST(Collide, ALyingCapsuleRestsOnTwoPoints) {
  const Placed capsule{Capsule{0.1 * m, 3 * m}, {{0, 0.599, 0}, turn({0, 0, half_turn / 2})}};
  for (const Placed& floor : {Placed{Box{}, {}}, Placed{cube_hull(), {}}, Placed{Plane{}, {{0, 0.5, 0}}}}) {
    const Encounter encounter = meet(floor, capsule);
    EXPECT_TRUE(is_right(floor, capsule, encounter));
    EXPECT_EQ(encounter.patch.count, 2);
  }
}

TEST(Collide, ADieRestsOnFourCornersAnywhereOnATenKilometerBox) {
  Random random(2);
  const Placed ground{Box{Vec3{1e4, 10, 1e4} * m}, {{0, -5, 0}}};
  const Shape die = Box{Vec3{0.016, 0.016, 0.016} * m};
  for (int trial = 0; trial < 300; ++trial) {
    const double gap = trial % 3 == 0 ? 0 : random.between(-2e-4, 2e-4);
    const Placed placed{
        die,
        {{random.between(-4999, 4999), 0.008 + gap, random.between(-4999, 4999)}, turn({0, random.between(0, 6), 0})}};
    const bool die_first = trial % 2 == 0;
    const Patch patch = (die_first ? meet(placed, ground) : meet(ground, placed)).patch;
    ASSERT_EQ(patch.count, 4) << "trial " << trial;
    ASSERT_NEAR(patch.normal.y, die_first ? -1 : 1, 1e-9) << "trial " << trial;
    for (const Patch::Point& point : points_of(patch)) ASSERT_NEAR(point.separation, gap, 1e-7) << "trial " << trial;
  }
}

TEST(Collide, ASlightOverlapOfEdgesTakesTheShortestWayOut) {
  const Placed a{Box{}, {}};
  const Placed b{Box{}, {{-0.448, -1.022, 1.074}, turn({0, 0.9, 0.1})}};
  EXPECT_NEAR(meet(a, b).gap, gap_between(a, b).distance, 1e-4);
}

}  // namespace
}  // namespace visviva::test
