// Every pair of shapes against plain geometry: closed forms for each piece, and a loop over all pairs of pieces.
#include <gtest/gtest.h>

#include <deque>

#include "collision/proximity.hpp"
#include "collision/reference.hpp"
#include "collision/round_batch.hpp"
#include "visviva/execution.hpp"

namespace visviva::test {
namespace {

using detail::Collider;
using detail::Proximity;

constexpr double far_away = 1e9;
const auto nothing_covers = [](const detail::Brink&) { return false; };

/// A convex piece, described from its public geometry alone.
struct Solid {
  std::vector<Vec3d> corners;
  /// Circles about `axis`, by center and radius.
  std::vector<std::pair<Vec3d, double>> rims;
  Vec3d axis{};
  double radius = 0;

  [[nodiscard]] Vec3d farthest(const Vec3d& direction) const {
    std::vector<Vec3d> points = corners;
    const Vec3d across = reject(direction, axis);
    for (const auto& [center, rim] : rims) points.push_back(center + across * (rim / std::max(length(across), 1e-300)));
    return *std::ranges::max_element(points, {}, [&](const Vec3d& point) { return dot(point, direction); });
  }
};

struct Bounds {
  double low, high;
};

/// Gilbert's method of 1966, which is slow, but brackets the distance at every step. Zero for an overlap.
Bounds distance_between(const Solid& a, const Solid& b, double enough) {
  const auto farthest = [&](const Vec3d& direction) { return b.farthest(direction) - a.farthest(-direction); };
  const double radii = a.radius + b.radius;
  Vec3d nearest = farthest({1, 0, 0});
  double low = 0;
  for (int step = 0; step < 3000 && length(nearest) - low > 1e-4 && low - radii < enough; ++step) {
    const Vec3d next = farthest(-nearest);
    low = std::max(low, dot(next, nearest) / length(nearest));
    const Vec3d way = next - nearest;
    if (dot(way, way) > 0) nearest += way * std::clamp(-dot(nearest, way) / dot(way, way), 0.0, 1.0);
  }
  return {std::max(low - radii, 0.0), std::max(length(nearest) - radii, 0.0)};
}

void list_solids(const Shape& shape, const Transform& parent, std::vector<Solid>& solids) {
  const Transform frame = parent * detail::raw(shape.placement());
  const auto point = [&](const Vector3<Length>& local) { return frame.apply(detail::raw(local)); };
  const auto on_axis = [&](Length y) { return point({{}, y, {}}); };
  const Vec3d axis = rotate(frame.rotation, {0, 1, 0});
  const Shape::Geometry& geometry = shape.geometry();
  if (const auto* sphere = std::get_if<Sphere>(&geometry)) {
    solids.push_back({.corners = {on_axis({})}, .radius = to_si(sphere->radius)});
  } else if (const auto* capsule = std::get_if<Capsule>(&geometry)) {
    solids.push_back(
        {.corners = {on_axis(capsule->length / 2), on_axis(capsule->length / -2)}, .radius = to_si(capsule->radius)});
  } else if (const auto* can = std::get_if<Cylinder>(&geometry)) {
    solids.push_back(
        {{}, {{on_axis(can->length / 2), to_si(can->radius)}, {on_axis(can->length / -2), to_si(can->radius)}}, axis});
  } else if (const auto* cone = std::get_if<Cone>(&geometry)) {
    solids.push_back({{on_axis(cone->length / 2)}, {{on_axis(cone->length / -2), to_si(cone->radius)}}, axis});
  } else if (const auto* box = std::get_if<Box>(&geometry)) {
    solids.emplace_back();
    for (const Vec3d& corner : detail::unit_cube().vertices)
      solids.back().corners.push_back(frame.apply(scale(corner, detail::raw(box->size)) * 0.5));
  } else if (const auto* hull = std::get_if<Hull>(&geometry)) {
    solids.emplace_back();
    for (const Vector3<Length>& corner : hull->points) solids.back().corners.push_back(point(corner));
  } else if (const auto* mesh = std::get_if<Mesh>(&geometry)) {
    for (const auto& [a, b, c] : mesh->triangles)
      solids.push_back({{point(mesh->points[a]), point(mesh->points[b]), point(mesh->points[c])}});
  } else if (const auto* field = std::get_if<HeightField>(&geometry)) {
    const auto at = [&](unsigned i, unsigned j) {
      return point({field->cell * i, field->heights[i][j], field->cell * j});
    };
    for (unsigned i = 0; i + 1 < field->heights.size(); ++i)
      for (unsigned j = 0; j + 1 < field->heights[i].size(); ++j)
        for (const Vec3d& third : {at(i, j), at(i + 1, j + 1)}) solids.push_back({{at(i + 1, j), at(i, j + 1), third}});
  } else {
    for (const Shape& part : std::get<Compound>(geometry).parts) list_solids(part, frame, solids);
  }
}

constexpr int kind_count = 9;

Shape shape_of_kind(Random& random, int kind) {
  const auto some = [&](double limit) { return from_si<Length>(random.between(-limit, limit)); };
  if (kind <= static_cast<int>(ShapeKind::Hull)) return random_shape(random, static_cast<ShapeKind>(kind), 1);
  if (kind == 6) {
    Mesh fan{.points = {{{}, some(0.5), {}}}};
    for (std::uint32_t i = 0; i < 10; ++i) {
      fan.points.push_back({from_si<Length>(std::cos(0.6 * i)), some(0.5), from_si<Length>(std::sin(0.6 * i))});
      if (i != 0) fan.triangles.push_back({0, i, i + 1});
    }
    return fan;
  }
  if (kind == 7) {
    HeightField field{std::vector(4, std::vector<Length>(3)), from_si<Length>(0.6)};
    for (std::vector<Length>& row : field.heights) std::ranges::generate(row, [&] { return some(0.3); });
    return field;
  }
  Compound compound;
  for (int part = 0; part < 3; ++part)
    compound.parts.push_back(
        shape_of_kind(random, static_cast<int>(random.below(7))).placed(random.pose(from_si<Length>(0.6))));
  return compound;
}

struct Specimen {
  Shape shape;
  Transform core;

  Specimen(Random& random, int kind, const Vec3d& place)
      : shape(shape_of_kind(random, kind)), core{place, random.rotation()} {}

  [[nodiscard]] Collider collider() const { return {*detail::data_of(shape), core}; }
  [[nodiscard]] std::vector<Solid> solids() const {
    std::vector<Solid> all;
    list_solids(shape, core * Transform{-collider().shape.solid.centroid}, all);
    return all;
  }
};

Bounds distance_between(const std::vector<Solid>& a, const std::vector<Solid>& b) {
  Bounds least{far_away, far_away};
  for (const Solid& of_a : a) {
    for (const Solid& of_b : b) {
      const Bounds bounds = distance_between(of_a, of_b, least.high);
      least = {std::min(least.low, bounds.low), std::min(least.high, bounds.high)};
    }
  }
  return least;
}

double distance_to(const std::vector<Solid>& solids, const Vec3d& point) {
  return distance_between(solids, {Solid{{point}}}).low;
}

class AnyTwoShapes : public testing::TestWithParam<int> {
 protected:
  /// Calls `check(a, b)` for shapes that are apart.
  template <class Check>
  void for_each_pair(int trials, const Check& check) {
    for (int other = 0; other < kind_count; ++other) {
      for (int trial = 0; trial < trials && !HasFailure(); ++trial) {
        SCOPED_TRACE(testing::Message() << "against kind " << other << ", trial " << trial);
        const Specimen a(random_, GetParam(), random_.vector(50));
        Specimen b(random_, other, a.core.position + random_.direction() * 6);
        check(a, b);
      }
    }
  }

  Random random_{static_cast<std::uint64_t>(GetParam())};
  detail::PieceSearch search_;
};

TEST_P(AnyTwoShapes, AreAsFarApartAsTheirNearestPieces) {
  for_each_pair(5, [&](const Specimen& a, const Specimen& b) {
    const Bounds bounds = distance_between(a.solids(), b.solids());
    const std::optional<Proximity> nearest = find_nearest(a.collider(), b.collider(), far_away, search_);
    ASSERT_TRUE(nearest);
    EXPECT_GT(nearest->distance, bounds.low - 1e-6);
    EXPECT_LT(nearest->distance, bounds.high + 1e-6);
    EXPECT_LT(distance_to(a.solids(), nearest->on_a), 1e-3);
    EXPECT_LT(distance_to(b.solids(), nearest->on_b), 1e-3);
    EXPECT_FALSE(find_nearest(a.collider(), b.collider(), bounds.low - 1e-3, search_));
  });
}

TEST_P(AnyTwoShapes, FirstTouchWhereTheirDistanceEnds) {
  for_each_pair(5, [&](const Specimen& a, Specimen& b) {
    const Vec3d start = b.core.position;
    const Vec3d shift = (a.core.position + random_.vector(0.7) - start) * 2;
    const std::optional<Proximity> touch = find_first_touch(a.collider(), b.collider(), {shift}, search_);
    const double time = touch ? touch->time : 1;
    for (int i = 1; i < 12; ++i) {
      b.core.position = start + shift * (time * i / 12);
      EXPECT_GT(distance_between(a.solids(), b.solids()).high, 1e-4);
    }
    b.core.position = start + shift * time;
    EXPECT_EQ(distance_between(a.solids(), b.solids()).low < 1e-5, touch.has_value());
  });
}

TEST_P(AnyTwoShapes, GetContactsOnTheirSurfacesThatPartThem) {
  detail::CompositeCollider collider;
  for_each_pair(8, [&](const Specimen& a, Specimen& b) {
    const Vec3d shift = a.core.position - b.core.position;
    const std::optional<Proximity> touch = find_first_touch(a.collider(), b.collider(), {shift}, search_);
    if (!touch) return;
    const auto from_below = [](const Specimen& one, const Vec3d& normal) {
      return one.collider().shape.ground && unrotate(one.core.rotation, normal).y < 0;
    };
    if (from_below(a, touch->normal) || from_below(b, -touch->normal)) return;
    const double size = std::min(a.collider().shape.size, b.collider().shape.size);
    b.core.position += shift * touch->time + touch->normal * (random_.between(-0.002, 0.01) * size);
    const double gap = find_nearest(a.collider(), b.collider(), far_away, search_).value_or(Proximity{}).distance;

    const auto touches = collider.collide(a.collider(), b.collider(), {{}, 0.02 * size}, nothing_covers,
                                          [](const detail::Touch&) { return true; });
    ASSERT_FALSE(touches.empty());
    // Meshes keep a skin of up to 0.5 % of their width, which is about 1 m, between them.
    const bool two_meshes = a.collider().shape.composite() && b.collider().shape.composite();
    EXPECT_LT(touches[0].patch.points[0].separation, gap + 0.004 * size);
    EXPECT_GT(touches[0].patch.points[0].separation, gap - 0.004 * size - (two_meshes ? 0.006 : 0));
    for (const detail::Touch& each : touches) {
      for (const detail::Patch::Point& point : std::span(each.patch.points, each.patch.count)) {
        EXPECT_LT(distance_to(a.solids(), a.core.position + point.position), 0.045 * size);
        EXPECT_LT(distance_to(b.solids(), a.core.position + point.position), 0.045 * size);
      }
    }
    EXPECT_TRUE(std::ranges::any_of(
        touches, [&](const detail::Touch& each) { return dot(each.patch.normal, touch->normal) > 0.9; }));
  });
}

INSTANTIATE_TEST_SUITE_P(Collide, AnyTwoShapes, testing::Range(0, kind_count));

TEST(RoundBatch, AgreesWithTheGeneralMethodOnEveryInstructionSet) {
  for (const std::string& name : simd_names()) {
    Random random(5);
    detail::RoundBatch batch{detail::SimdTarget(name)};
    int settled = 0;
    for (int round = 0; round < 30; ++round) {
      std::deque<detail::Encounter> expected;
      for (std::uint32_t lane = 0; lane < detail::block_size; ++lane) {
        const Specimen a(random, static_cast<int>(random.below(2)), random.vector(1000));
        const Specimen b(random, static_cast<int>(random.below(2)), a.core.position + random.vector(1.2));
        const detail::Approach approach{random.vector(0.05), 0.02};
        detail::ClosestFeatures features;
        collide(a.collider(), b.collider(), approach, {}, features, nothing_covers, expected.emplace_back());
        batch.set(lane, a.collider(), b.collider(), approach);
      }
      batch.run(detail::block_size);
      for (std::uint32_t lane = 0; lane < detail::block_size; ++lane) {
        detail::Encounter found{};
        if (!batch.read(lane, found)) continue;
        ++settled;
        ASSERT_EQ(found.patch.count, expected[lane].patch.count);
        EXPECT_NEAR(found.gap, expected[lane].gap, 1e-5);
        EXPECT_LT(length(found.axis - expected[lane].axis), 1e-3);
        EXPECT_TRUE(found.patch.count == 0 ||
                    length(reject(found.patch.points[0].position - expected[lane].patch.points[0].position,
                                  found.axis)) < 1e-3);
      }
    }
    EXPECT_GT(settled, 400);
  }
}

}  // namespace
}  // namespace visviva::test
