#include "planar/flatland.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"

namespace visviva::test {
namespace {

Shape outline(const std::vector<Vec2>& corners) {
  std::vector<Vector2<Length>> points;
  points.reserve(corners.size());
  for (const Vec2& corner : corners) points.push_back(corner * m);
  return polygon(points);
}

TEST(Shapes2d, ACircleIsADisc) {
  World world = flatland();
  const Body disc = world.add_body({.shape = circle(0.2 * m), .angular_velocity = z_axis * rad / s});
  const double mass = 1000 * pi * 0.04;
  EXPECT_NEAR(to_si(disc.mass()), mass, 1e-9);
  EXPECT_NEAR(to_si(disc.angular_momentum()).z, mass * 0.04 / 2, 1e-9);
}

TEST(Shapes2d, ACircleRollsAsADiscDoes) {
  for (const double radius : {0.02, 0.5, 3.0}) {
    World world = flatland();
    const Slope slope(20 * deg);
    slope.add_to(world);
    const Body disc = slope.lay(world, circle(radius * m), radius, 1);
    run(world, 1);
    const double speed = gravity * std::sin(20 * degree) * 2 / 3;
    EXPECT_TRUE(is_near(disc.velocity(), slope.uphill * -speed, 0.005 * speed)) << radius;
    EXPECT_NEAR(spin(disc).z * radius, speed, 0.005 * speed) << radius;
    EXPECT_TRUE(all_in_plane(world));
  }
}

TEST(Shapes2d, AHeapOfAllKindsSettlesInAConcaveBowl) {
  Random random(12);
  World world = flatland();
  world.add_body(
      {.type = BodyType::Static,
       .shape = outline({{-3, -1}, {3, -1}, {3, 20}, {2, 20}, {2, 1}, {0, 0}, {-2, 1}, {-2, 20}, {-3, 20}})});
  const Shape shapes[] = {
      circle(0.2 * m), rectangle(Vec2{0.4, 0.2} * m),
      outline({{-0.2, -0.2}, {0.2, -0.2}, {0.2, -0.05}, {-0.05, -0.05}, {-0.05, 0.2}, {-0.2, 0.2}})};
  for (int row = 0; row < 10; ++row)
    for (int i = 0; i < 6; ++i)
      world.add_body({.shape = shapes[random.below(3)],
                      .position = Vec2{0.6 * i - 1.5, 1.5 + 0.6 * row} * m,
                      .rotation = Rotation::about(z_axis, random.between(0, 360) * deg)});
  run(world, 10);
  EXPECT_TRUE(all_in_plane(world));
  EXPECT_LT(to_si(world.kinetic_energy()), 1e-4 * to_si(world.potential_energy()));
  for (const Body& body : world.bodies()) EXPECT_GE(position(body).y, std::abs(position(body).x) / 2);
}

TEST(Shapes2d, APolygonIsCutOnlyWhereItIsConcave) {
  const Shape square = outline({{0, 0}, {1, 0}, {2, 0}, {2, 2}, {2, 2}, {0, 2}, {0, 0}});
  EXPECT_EQ(std::get<Hull>(square.geometry()).points.size(), 8);
  const Shape ell = outline({{0, 0}, {0, 2}, {1, 2}, {1, 1}, {2, 1}, {2, 0}});
  EXPECT_LE(std::get<Compound>(ell.geometry()).parts.size(), 3);
  EXPECT_NEAR(to_si(ell.volume()), 3, 1e-12);
  EXPECT_TRUE(is_near(ell.mass_properties(1 * kg / (m * m * m)).center_of_mass, {5.0 / 6, 5.0 / 6, 0}, 1e-12));
}

TEST(Shapes2d, PolygonsHaveTheAreaOfTheShoelaceFormula) {
  Random random(11);
  for (int trial = 0; trial < 200; ++trial) {
    // Stars, and skylines on a grid, which have many corners in a line.
    std::vector<Vec2> corners;
    const int count = 4 + static_cast<int>(random.below(25));
    for (int i = 0; i < count; ++i) {
      const double reach = trial % 2 == 0 ? random.between(0.2, 2) : 0.1 * (1 + random.below(3));
      if (trial % 2 == 0) corners.push_back(Vec2{std::cos(2 * pi * i / count), std::sin(2 * pi * i / count)} * reach);
      if (trial % 2 != 0) corners.insert(corners.end(), {{0.1 * i, reach}, {0.1 * (i + 1), reach}});
    }
    if (trial % 2 != 0) corners.insert(corners.end(), {{0.1 * count, 0}, {0, 0}});
    double area = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Vec2& next = corners[(i + 1) % corners.size()];
      area += (corners[i].x * next.y - corners[i].y * next.x) / 2;
    }
    ASSERT_NEAR(to_si(outline(corners).volume()), std::abs(area), 1e-9) << trial;
  }
}

TEST(Shapes2d, BadOnesAreRefused) {
  EXPECT_REFUSED(outline({}), "points", "three corners");
  EXPECT_REFUSED(outline({{0, 0}, {1, 1}, {2, 2}}), "points", "not in a line");
  EXPECT_REFUSED(outline({{0, 0}, {1, 1}, {1, 0}, {0, 1}}), "points", "crosses");
  EXPECT_REFUSED(outline({{0, 0}, {2, 0}, {2, 2}, {1, 0}, {0, 2}}), "points", "touches");
  EXPECT_REFUSED(outline({{0, 0}, {1, NAN}, {1, 0}}), "points", "finite");
  EXPECT_REFUSED(circle(1 * m, 0 * m), "thickness");
  EXPECT_REFUSED(circle(-1 * m), "radius");
  EXPECT_REFUSED(rectangle(Vec2{1, 0} * m), "size");
}

}  // namespace
}  // namespace visviva::test
