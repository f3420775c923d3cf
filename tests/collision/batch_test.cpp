// The wide batches against exhaustive search, and against the distances that other tests check in that way.
#include <gtest/gtest.h>

#include <cmath>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "collision/box_batch.hpp"
#include "collision/proximity.hpp"
#include "collision/reference.hpp"
#include "collision/surface_batch.hpp"
#include "visviva/execution.hpp"

namespace visviva::test {
namespace {

using detail::Approach;
using detail::Collider;
using detail::Patch;
using detail::Touch;

Collider fixed(const Placed& placed) { return {placed.data(), placed.pose, false}; }
Collider loose(const Placed& placed) { return {placed.data(), placed.pose, true}; }
std::span<const Patch::Point> points_of(const Patch& patch) { return {patch.points, patch.points + patch.count}; }

/// `body` brought along `down` until it is `gap` from the other.
Placed lowered(const Placed& ground, const Placed& body, const Vec3d& down, double gap) {
  detail::PieceSearch search;
  const std::optional<detail::Proximity> touch = find_first_touch(fixed(ground), loose(body), {down, gap}, search);
  return body.shifted(down * (touch ? touch->time : 0));
}

/// A third of the bodies lie nearly flat, as they do at rest.
detail::Quatd attitude(Random& random, const detail::Quatd& frame) {
  if (!random.one_in(3)) return random.rotation();
  const detail::Quatd heading = detail::rotation_by({0, random.between(0, 6), 0});
  return frame * detail::rotation_by(random.vector(0.03)) * heading *
         detail::rotation_by({detail::half_turn / 2, 0, 0});
}

/// The point under the higher end of a capsule is inside it by 1 − cos(tilt) radii.
double inset_of(const Placed& body) {
  return body.data().convex.kind == ShapeKind::Capsule ? 2e-3 * body.data().size : 0;
}

void expect_true_patch(const Placed& a, const Placed& b, const detail::Encounter& found, double tolerance) {
  const Gap gap = gap_between(a, b);
  EXPECT_NEAR(found.patch.points[0].separation, gap.distance, tolerance);
  EXPECT_NEAR(gap_along(a, b, found.patch.normal), gap.distance, tolerance);
  for (const Patch::Point& point : points_of(found.patch)) {
    const Features place(a.pose.position + point.position);
    const double from_a = gap_between(a, place).distance;
    const double from_b = gap_between(b, place).distance;
    const double inset = inset_of(a) + inset_of(b);
    EXPECT_NEAR(std::min(std::abs(from_a), std::abs(from_b)), 0, tolerance + inset);
    EXPECT_NEAR(from_a + from_b, point.separation, tolerance + inset);
  }
}

TEST(BoxBatch, SettlesPairsAsExhaustiveSearchDoes) {
  constexpr ShapeKind kinds[] = {ShapeKind::Sphere, ShapeKind::Capsule, ShapeKind::Box};
  for (const std::string& simd : simd_names()) {
    Random random(3);
    detail::BoxBatch batch{detail::SimdTarget(simd)};
    int touching = 0;
    int apart = 0;
    for (std::uint32_t trial = 0; trial < 600; ++trial) {
      const double scale = std::pow(10, random.between(-2, 2));
      const Placed base{
          random_shape(random, random.one_in(4) ? ShapeKind::Plane : ShapeKind::Box, scale * random.between(1, 6)),
          {random.vector(1e4 * scale), random.rotation()}};
      const Vec3d up = rotate(base.pose.rotation, {0, 1, 0});
      const Placed above{
          random_shape(random, kinds[trial % 3], scale),
          {base.pose.position + (random.vector(1.5) + up * 12) * scale, attitude(random, base.pose.rotation)}};
      const double size = std::min(base.data().size, above.data().size);
      const Placed other = lowered(base, above, up * (-24 * scale), random.between(-0.02, 0.05) * size);
      const Placed& a = trial % 2 == 0 ? base : other;
      const Placed& b = trial % 2 == 0 ? other : base;
      const Approach approach{{}, 0.03 * size};
      if (!detail::BoxBatch::suits(loose(a), loose(b), approach)) continue;

      const std::uint32_t lane = trial % detail::block_size;
      batch.set(lane, loose(a), loose(b), approach);
      batch.run(lane + 1);
      detail::Encounter found{};
      if (!batch.read(lane, found)) continue;
      SCOPED_TRACE(simd + ' ' + std::to_string(trial));
      if (found.patch.count != 0) {
        ++touching;
        expect_true_patch(a, b, found, 2e-5 * scale);
      } else {
        ++apart;
        EXPECT_GT(found.gap, approach.margin);
        EXPECT_LT(found.gap, gap_between(a, b).distance + 2e-5 * scale);
      }
    }
    EXPECT_GT(touching, 200);
    EXPECT_GT(apart, 100);
  }
}

/// Rolling ground with peaks, valleys and saddles, 8 m wide around the origin of its core frame.
Shape hills(Random& random, bool as_mesh) {
  const double cell = random.between(0.15, 0.8);
  const auto count = static_cast<std::uint32_t>(8 / cell) + 1;
  const double roughness = random.between(0, 0.05) * cell;
  HeightField field{std::vector(count, std::vector<Length>(count)), from_si<Length>(cell)};
  Mesh mesh;
  for (std::uint32_t i = 0; i < count; ++i) {
    for (std::uint32_t j = 0; j < count; ++j) {
      const double height = 0.1 * std::sin(1.3 * i * cell) * std::cos(j * cell) + random.between(-roughness, roughness);
      field.heights[i][j] = from_si<Length>(height);
      mesh.points.push_back(detail::with_unit<Length>(Vec3d{i * cell, height, j * cell}));
      const std::uint32_t at = i * count + j;
      if (i + 1 < count && j + 1 < count)
        mesh.triangles.insert(mesh.triangles.end(), {{at, at + 1, at + count}, {at + 1, at + count + 1, at + count}});
    }
  }
  return as_mesh ? Shape(mesh) : Shape(field);
}

class OnHills : public testing::Test {
 protected:
  /// Calls `check(ground, body)` for bodies of each kind that lie this share of their size from either side.
  template <class Check>
  void for_many(double least_gap, double most_gap, const Check& check) {
    constexpr ShapeKind kinds[] = {ShapeKind::Sphere, ShapeKind::Capsule, ShapeKind::Box, ShapeKind::Hull};
    for (int land = 0; land < 12; ++land) {
      const Placed ground{hills(random_, land % 3 != 0), {random_.vector(1e4), random_.rotation()}};
      const Vec3d up{0, land % 3 == 2 ? -1.0 : 1.0, 0};
      for (int trial = 0; trial < 120; ++trial) {
        SCOPED_TRACE(std::to_string(land) + ' ' + std::to_string(trial));
        const Vec3d start = reject(random_.vector(1.5), up) + up * 3;
        const Placed above{random_shape(random_, kinds[trial % 4], random_.between(0.2, 0.8)),
                           {ground.pose.apply(start), attitude(random_, ground.pose.rotation)}};
        const double gap = random_.between(least_gap, most_gap) * above.data().size;
        check(ground, lowered(ground, above, rotate(ground.pose.rotation, up * -6), gap));
      }
    }
    EXPECT_GT(settled_, asked_ * 8 / 10);
  }

  std::optional<std::vector<Touch>> collide(const Placed& ground, const Placed& body, const Approach& approach,
                                            const Vec3d& turn) {
    batch_.set(0, fixed(ground), loose(body), approach, turn);
    batch_.run(1);
    const auto touches = batch_.read(0, [](const Touch&) { return true; });
    ++asked_;
    if (!touches) return std::nullopt;
    ++settled_;
    return std::vector(touches->begin(), touches->end());
  }

  detail::Proximity nearest(const Placed& ground, const Placed& body) {
    return find_nearest(fixed(ground), loose(body), 1, search_).value_or(detail::Proximity{.distance = 1});
  }

  Random random_{5};

 private:
  detail::SurfaceBatch batch_{detail::SimdTarget()};
  detail::PieceSearch search_;
  int asked_ = 0;
  int settled_ = 0;
};

TEST_F(OnHills, TheNearestSpotIsWhereTheyTouch) {
  for_many(1e-5, 1e-4, [&](const Placed& ground, const Placed& body) {
    const double size = body.data().size;
    const auto touches = collide(ground, body, {{}, 0.02 * size}, {});
    if (!touches) return;
    ASSERT_FALSE(touches->empty());
    const detail::Proximity truth = nearest(ground, body);
    // Merging takes points within a thousandth of the size for equally deep.
    EXPECT_NEAR(touches->front().patch.points[0].separation, truth.distance + 0.45e-3 * size, 0.55e-3 * size);
    double agreement = 0;
    for (const Touch& touch : *touches) {
      if (touch.patch.points[0].separation < 1.2e-3 * size)
        agreement = std::max(agreement, dot(touch.patch.normal, truth.normal));
      for (const Patch::Point& point : points_of(touch.patch))
        EXPECT_NEAR(gap_between(body, ground.pose.position + point.position).distance, 0, 1e-4 * size + inset_of(body));
    }
    EXPECT_GT(agreement, 0.9998);
  });
}

// Where the body truly goes, the spots must foretell to within the error of taking its points' ways as straight.
TEST_F(OnHills, SpotsForetellOverlapsAndNoOthers) {
  for_many(0, 0.02, [&](const Placed& ground, const Placed& body) {
    const double size = body.data().size;
    const double radius = body.data().core_radius;
    const Vec3d shift = random_.vector(0.05 * size);
    const Vec3d turn = random_.vector(0.03 * size / std::max(radius, size));
    const auto touches = collide(ground, body, {shift, 0.02 * size + length(turn) * radius}, turn);
    if (!touches) return;
    double foretold = 0;
    for (const Touch& touch : *touches) {
      for (const Patch::Point& point : points_of(touch.patch)) {
        const Vec3d arm = ground.pose.position + point.position - body.pose.position;
        foretold = std::min(foretold, point.separation + dot(shift + cross(turn, arm), touch.patch.normal));
      }
    }
    const Placed moved{body.shape, {body.pose.position + shift, detail::rotation_by(turn) * body.pose.rotation}};
    EXPECT_NEAR(foretold, std::min(nearest(ground, moved).distance, 0.0), 0.015 * size);
  });
}

}  // namespace
}  // namespace visviva::test
