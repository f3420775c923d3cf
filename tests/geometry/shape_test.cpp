#include <gtest/gtest.h>

#include <limits>
#include <set>

#include "geometry/shape_data.hpp"
#include "geometry/shapes/solids.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"
#include "visviva/units.hpp"

namespace visviva::detail {
namespace {

using test::Random;
using units::m;

constexpr Density unit_density = from_si<Density>(1);
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

Shape hull_of(const std::vector<Vec3d>& points) {
  Hull hull;
  for (const Vec3d& point : points) hull.points.push_back(with_unit<Length>(point));
  return hull;
}

const std::vector<Vector3<Length>>& corners_of(const Shape& shape) { return std::get<Hull>(shape.geometry()).points; }

std::vector<Vec3d> box_corners(const Vec3d& size, const Transform& pose = {}) {
  std::vector<Vec3d> corners;
  for (const Vec3d& corner : unit_cube().vertices) corners.push_back(pose.apply(scale(corner, size * 0.5)));
  return corners;
}

/// The midpoint rule over the cube from −1 to 1.
Moments integrate(FunctionRef<bool(const Vec3d&)> inside) {
  constexpr int cells = 100;
  constexpr double width = 2.0 / cells;
  constexpr double cell = width * width * width;
  Moments result;
  Sym3<double> spread{};
  for (int i = 0; i < cells * cells * cells; ++i) {
    const int index[] = {i % cells, i / cells % cells, i / cells / cells};
    const Vec3d p = Vec3d{index[0] + 0.5, index[1] + 0.5, index[2] + 0.5} * width - uniform(1);
    if (!inside(p)) continue;
    result.volume += cell;
    result.center += p * cell;
    spread = spread + outer(p, cell);
  }
  result.center = result.center * (1 / result.volume);
  spread = spread + outer(result.center, -result.volume);
  result.inertia = {uniform(dot(spread.diagonal, uniform(1))) - spread.diagonal, -spread.mixed};
  return result;
}

TEST(MassProperties, MatchClosedForms) {
  const double ball = 32 * half_turn / 3;
  expect_near(moments_of(Sphere{2 * m}), {ball, {}, {uniform(1.6 * ball), {}}}, 1e-14);
  expect_near(moments_of(Capsule{2 * m, 0 * m}), moments_of(Sphere{2 * m}), 1e-14);
  expect_near(moments_of(Box{Vec3{1, 2, 3} * m}), {6, {}, {{6.5, 5, 2.5}, {}}}, 1e-14);
  expect_near(moments_of(hull_of({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}})),
              {1.0 / 6, uniform(0.25), {uniform(1.0 / 80), uniform(1.0 / 480)}}, 1e-12);
  EXPECT_EQ(to_si(Shape(Box{Vec3{1, 2, 3} * m}).volume()), 6);
  EXPECT_EQ(to_si(Shape(Plane{}).volume() + Shape().volume()), 0);
  EXPECT_TRUE(Shape().empty() && std::holds_alternative<std::monostate>(Shape().geometry()));
}

TEST(MassProperties, OfPlacedShapesMatchANumericalIntegral) {
  Random random(1);
  const Pose inner = random.pose(0.05 * m);
  const Pose outer_pose = random.pose(0.05 * m);
  const auto check = [&](const Shape& shape, bool (*inside)(const Vec3d&)) {
    expect_near(moments_of(shape.placed(inner).placed(outer_pose)),
                integrate([&](const Vec3d& p) { return inside(raw(inner).unapply(raw(outer_pose).unapply(p))); }),
                5e-3);
  };
  check(Capsule{0.35 * m, 0.9 * m},
        [](const Vec3d& p) { return length(p - Vec3d{0, std::clamp(p.y, -0.45, 0.45), 0}) < 0.35; });
  check(Box{Vec3{0.6, 0.8, 1.2} * m},
        [](const Vec3d& p) { return std::abs(p.x) < 0.3 && std::abs(p.y) < 0.4 && std::abs(p.z) < 0.6; });
  check(hull_of({{0.5, 0, 0.6}, {-0.5, 0, 0.6}, {0.5, 0, -0.6}, {-0.5, 0, -0.6}, {0, 0.8, 0}}),
        [](const Vec3d& p) { return p.y > 0 && std::max(std::abs(p.x) / 0.5, std::abs(p.z) / 0.6) < 1 - p.y / 0.8; });
}

TEST(MassProperties, OfATurnedHullMatchThoseOfTheBoxThatItIs) {
  Random random(2);
  for (int trial = 0; trial < 60; ++trial) {
    Vec3d size = random.vector(0.05, 3);
    if (trial % 3 > 0) size.y = size.x;
    if (trial % 3 > 1) size.z = size.x;
    const Pose pose = random.pose(100 * m);
    expect_near(moments_of(hull_of(box_corners(size, raw(pose)))),
                moments_of(Shape(Box{with_unit<Length>(size)}).placed(pose)), 1e-9);
  }
}

TEST(Shape, RefusesBadNumbers) {
  EXPECT_REFUSED(Shape(Sphere{0 * m}), "radius", "more than zero");
  EXPECT_REFUSED(Shape(Box{Vec3{1, not_a_number, 1} * m}), "size", "finite");
  EXPECT_REFUSED(Shape(Capsule{1 * m, -1 * m}), "length", "negative");
  EXPECT_REFUSED(Shape(Box{}).placed({Vec3{not_a_number, 0, 0} * m}), "position", "finite");
  EXPECT_REFUSED(Shape(Box{}).placed({Vec3{1e300, 0, 0} * m}), "position", "at most");
  EXPECT_REFUSED(Shape(Box{}).mass_properties(-unit_density), "density", "more than zero");
  EXPECT_REFUSED(Shape(Box{}).mass_properties(not_a_number * unit_density), "density", "finite");
}

TEST(Hull, SaysWhyItsPointsEncloseNothing) {
  EXPECT_REFUSED(hull_of({}), "points", "empty");
  EXPECT_REFUSED(hull_of(std::vector(5, uniform(1))), "points", "equal");
  EXPECT_REFUSED(hull_of({uniform(0), uniform(0.1), uniform(0.7), uniform(3)}), "points", "collinear");
  EXPECT_REFUSED(hull_of(box_corners({1, 0, 2}, {{1, 2, 3}, Random(3).rotation()})), "points", "coplanar");
  EXPECT_REFUSED(hull_of(box_corners({1, not_a_number, 1})), "points", "finite");
  EXPECT_REFUSED(hull_of(box_corners(uniform(1e-60))), "points", "too close");
}

TEST(Hull, OfAThinSlabWithRepeatedCornersIsThatSlab) {
  std::vector<Vec3d> points;
  for (int copy = 0; copy < 3; ++copy)
    for (const Vec3d& corner : box_corners({1, 1, 0.001})) points.push_back(corner);
  const Shape slab = hull_of(points);
  EXPECT_EQ(corners_of(slab).size(), 8U);
  EXPECT_NEAR(to_si(slab.volume()), 0.001, 1e-15);
}

/// Closed, convex, around all the points, and such that climbing from any vertex finds the farthest one.
testing::AssertionResult is_sound(const Shape& shape, const std::vector<Vec3d>& points, double tolerance) {
  const ShapeData& data = *data_of(shape);
  const Polytope& hull = *data.hull;
  std::set<std::pair<std::uint32_t, std::uint32_t>> edges;
  for (std::uint32_t from = 0; from < hull.vertices.size(); ++from)
    for (const Polytope::Spoke& spoke : hull.spokes_of(from)) edges.emplace(from, spoke.to);
  const bool closed = std::ranges::all_of(edges, [&](auto e) { return edges.contains({e.second, e.first}); });
  if (!closed || edges.size() != hull.spokes.size() || hull.vertices.size() + hull.faces.size() != edges.size() / 2 + 2)
    return testing::AssertionFailure() << "not closed";

  Random random(4);
  for (std::size_t trial = 0; trial < 100; ++trial) {
    const Polytope::Face& face = hull.faces[random.below(hull.faces.size())];
    // Straight across a face, its corners are level, which is where a climb could stall.
    for (const Vec3d& direction : {face.normal, -face.normal, random.direction()}) {
      double farthest = 0;
      for (const Vec3d& point : points) farthest = std::max(farthest, dot(point - data.solid.centroid, direction));
      const double found =
          dot(hull.vertices[data.convex.support(direction, random.below(hull.vertices.size()))], direction);
      if (!(farthest - found < tolerance)) return testing::AssertionFailure() << "a climb stalls " << farthest - found;
      if (direction == face.normal && !(std::abs(farthest - face.offset) < tolerance))
        return testing::AssertionFailure() << "a face is off by " << farthest - face.offset;
    }
  }
  return testing::AssertionSuccess();
}

TEST(Hull, KeepsOnlyTheCornersOfAGridInAnyOrder) {
  Random random(5);
  std::vector<Vec3d> points;
  const Quatd rotation = random.rotation();
  for (const double x : {0, 1, 2, 3})
    for (const double y : {0, 1, 2, 3})
      for (const double z : {0, 1, 2, 3}) points.push_back(rotate(rotation, {x, y, z}));
  const Shape first = hull_of(points);
  EXPECT_EQ(corners_of(first).size(), 8U);
  EXPECT_TRUE(is_sound(first, points, 1e-12));
  for (int trial = 0; trial < 10; ++trial) {
    for (Vec3d& point : points) std::swap(point, points[random.below(points.size())]);
    const Shape again = hull_of(points);
    EXPECT_TRUE(corners_of(again) == corners_of(first));
    EXPECT_TRUE(again.mass_properties(unit_density).inertia == first.mass_properties(unit_density).inertia);
  }
}

TEST(Hull, OfManyPointsOnASphereIsNearlyTheSphere) {
  Random random(6);
  std::vector<Vec3d> points(5000);
  for (Vec3d& point : points) point = random.direction();
  const Shape shape = hull_of(points);
  EXPECT_GT(corners_of(shape).size(), 4900U);
  EXPECT_TRUE(is_sound(shape, points, 1e-5));
  expect_near(moments_of(shape), moments_of(Sphere{1 * m}), 0.01);
}

std::vector<Vec3d> rough_slab(Random random, double roughness) {
  const Quatd rotation = random.rotation();
  const double grid[] = {0, 0.25, 0.5, 0.75, 1};
  std::vector<Vec3d> points;
  for (const double x : grid)
    for (const double y : grid)
      for (const double z : grid) points.push_back(rotate(rotation, {x, y * 1e-3, z}) + random.vector(roughness));
  return points;
}

TEST(Hull, OfARoughSlabIsSoundAndPrintsNothing) {
  testing::internal::CaptureStderr();
  for (const double roughness : {1e-6, 1e-5, 1e-4}) {
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
      const std::vector<Vec3d> points = rough_slab(Random(seed), roughness);
      EXPECT_TRUE(is_sound(hull_of(points), points, 1e-3)) << roughness << ", seed " << seed;
    }
  }
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

// Mesh files hold floats, so a flat face arrives slightly bent, and a model need not be centered.
TEST(Hull, OfFloatRoundedPrismsHasTheirFlatFaces) {
  Random random(7);
  for (const double distance : {0.0, 3.0, 30.0}) {
    for (const std::size_t sides : {3, 4, 6, 16, 64}) {
      for (int trial = 0; trial < 10; ++trial) {
        const Transform pose{random.direction() * distance, random.rotation()};
        const double half_height = random.between(0.05, 1);
        const double wedge = 2 * half_turn / static_cast<double>(sides);
        std::vector<Vec3d> points;
        for (const double y : {-half_height, 0.0, half_height}) {
          points.push_back({0, y, 0});
          for (std::size_t i = 0; i < sides; ++i)
            points.push_back(rotate(rotation_by({0, wedge * static_cast<double>(i), 0}), {0.5, y, 0}));
        }
        for (Vec3d& point : points) point = to_double(to_float(pose.apply(point)));
        const Shape prism = hull_of(points);
        SCOPED_TRACE(testing::Message() << sides << " sides, " << distance << " m out, trial " << trial);
        ASSERT_TRUE(is_sound(prism, points, 1e-4));
        ASSERT_EQ(data_of(prism)->hull->faces.size(), sides + 2);
        ASSERT_EQ(corners_of(prism).size(), 2 * sides);
        ASSERT_NEAR(to_si(prism.volume()), static_cast<double>(sides) * std::sin(wedge) * half_height / 4, 1e-4);
      }
    }
  }
}

}  // namespace
}  // namespace visviva::detail
