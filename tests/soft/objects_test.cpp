#include <gtest/gtest.h>

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "determinism/soft_scene.hpp"
#include "soft/workshop.hpp"
#include "support/refusal.hpp"

namespace visviva::test {
namespace {

using namespace units;

bool has_event(const World& world, EventType type, ObjectId object) {
  return std::ranges::any_of(world.events(),
                             [&](const Event& event) { return event.type == type && event.a == object; });
}

TEST(SoftObjects, RaysTellTheTriangleAndHowItMoves) {
  World world = weightless();
  const Cloth sheet = world.add_cloth({.resolution = {5, 5}, .rotation = Rotation::about({1, 0, 0}, 20 * deg)});
  const SoftBody ball = world.add_soft_body({.shape = Sphere{0.3 * m}, .position = Vec3{2, 0, 0} * m});
  const Vec3 spin{0.3, -0.2, 0.5};
  const auto check = [&](const auto& object, const Vec3& origin) {
    std::vector<Vector3<Speed>> velocities(object.point_count());
    std::ranges::transform(in_si(object.positions()), velocities.begin(),
                           [&](const Vec3& x) { return cross(spin, x) * m / s; });
    object.set_velocities(velocities);
    const std::optional<Hit> hit = world.cast_ray({origin * m, {0, -1, 0}});
    ASSERT_TRUE(hit);
    EXPECT_EQ(object, hit->object);
    const Mesh mesh = object.surface();
    const auto [a, b, c] = mesh.triangles[hit->triangle];
    const std::vector<Vec3> x = in_si(mesh.points);
    const Vec3 place = x[a] + (x[b] - x[a]) * hit->barycentric.x + (x[c] - x[a]) * hit->barycentric.y;
    EXPECT_LT(size_of(place - to_si(hit->position)), 1e-9);
    EXPECT_LT(size_of(cross(spin, place) - to_si(hit->velocity)), 1e-9);
    EXPECT_GT(hit->normal.y, 0.9);
    EXPECT_FALSE(world.cast_ray({origin * m, {0, -1, 0}}, {.ignore = {object}}));
  };
  check(sheet, {0.1, 2, 0.2});
  check(ball, {2.01, 2, 0.02});
}

TEST(SoftObjects, AllQueriesSeeThemWhereTheyAreNow) {
  World world = weightless();
  const SoftBody cube =
      world.add_soft_body({.shape = Box{}, .element_size = 0.5 * m, .velocity = Vec3{0, 1, 0} * m / s});
  const Cloth rope =
      world.add_cloth({.rope = RopeDef{{Vec3{4, 0, 0} * m, Vec3{6, 0, 0} * m}, 4}, .thickness = 0.1 * m});
  const Vector3<Length> above = Vec3{0.1, 5, 0} * m;
  EXPECT_NEAR(to_si(world.cast_ray({above, {0, -1, 0}}).value_or(Hit{}).distance), 4.5, 1e-9);
  run(world, 1);
  EXPECT_NEAR(to_si(world.cast_shape({Sphere{}, above, {}, {0, -1, 0}}).value_or(Hit{}).distance), 3, 1e-4);
  EXPECT_NEAR(to_si(world.closest_point({.position = above}).value_or(Hit{}).distance), 3.5, 1e-4);
  const std::vector<Hit> inside = world.overlaps({.position = Vec3{0.3, 1, 0} * m});
  ASSERT_EQ(inside.size(), 1U);
  EXPECT_EQ(cube, inside[0].object);
  EXPECT_NEAR(to_si(inside[0].distance), -0.2, 1e-4);
  const Hit on_rope = world.cast_ray({Vec3{5.2, 1, 0} * m, {0, -1, 0}}).value_or(Hit{});
  EXPECT_EQ(rope, on_rope.object);
  EXPECT_EQ(on_rope.triangle, 2U);
  EXPECT_NEAR(to_si(on_rope.distance), 0.95, 1e-4);
}

TEST(SoftObjects, SleepUntilTheirSurroundingsChange) {
  World world = on_earth({});
  const Body table = world.add_body({.type = BodyType::Static, .shape = Box{Vec3{2, 1, 2} * m}});
  const Cloth mat = world.add_cloth({.resolution = {6, 6}, .position = Vec3{0, 0.52, 0} * m});
  for (int step = 0; step < 120 && !mat.asleep(); ++step) world.step();
  EXPECT_TRUE(has_event(world, EventType::Sleep, mat));
  world.remove(table);
  world.step();
  EXPECT_TRUE(has_event(world, EventType::Wake, mat));
  EXPECT_LT(to_si(mat.momentum().y), 0);
}

TEST(SoftObjects, GoOnExactlyAfterARestore) {
  World world = soft_scene(2, {.threads = 1});
  run(world, 0.4);
  const Snapshot snapshot = world.save();
  run(world, 0.3);
  World other({}, {.threads = 3});
  other.restore(snapshot);
  run(other, 0.3);
  EXPECT_EQ(world.state_hash(), other.state_hash());
}

TEST(SoftObjects, BehaveAlikeFarFromTheOrigin) {
  const auto hang = [](double x) {
    World world = on_earth();
    const Cloth sheet = world.add_cloth({.resolution = {6, 6}, .position = Vec3{x, 0, 0} * m, .pin = first_points(6)});
    run(world, 0.5);
    return lowest(sheet);
  };
  EXPECT_NEAR(hang(1e6), hang(0), 1e-4);
}

TEST(SoftObjects, KeepTheirPlaceWhenRedefined) {
  World world = on_earth();
  const Cloth sheet = world.add_cloth({.name = "sheet", .resolution = {6, 6}, .pin = {0, 5}});
  run(world, 0.3);
  const std::vector<Vector3<Length>> before = sheet.positions();
  ClothDef def = sheet.definition();
  def.pin.clear();
  sheet.redefine(def);
  EXPECT_EQ(world.cloth("sheet").positions(), before);
  run(world, 1);
  EXPECT_LT(highest(sheet), -2);
  world.remove(sheet);
  EXPECT_REFUSED(sheet.mass(), "", "no longer");
}

TEST(SoftObjects, BadInputNamesTheElementAndChangesNothing) {
  World world = on_earth();
  const Cloth sheet = world.add_cloth({.resolution = {3, 3}});
  const std::uint64_t hash = world.state_hash();
  const std::vector<Vector3<Length>> flat{{}, Vec3{1, 0, 0} * m, Vec3{0, 0, 1} * m, Vec3{2, 0, 0} * m};
  const Mesh open{flat, {{0, 2, 1}, {1, 2, 3}}};
  EXPECT_REFUSED(world.add_cloth({.points = flat, .triangles = {{0, 1, 2}, {0, 1, 3}}}), "triangles",
                 "triangles[1] is degenerate");
  EXPECT_REFUSED(world.add_cloth({.points = flat, .triangles = {{0, 1, 7}}}), "triangles",
                 "triangles[0] names point 7");
  EXPECT_REFUSED(world.add_cloth({.points = flat, .triangles = {{0, 1, 2}}}), "points", "points[3]");
  EXPECT_REFUSED(sheet.redefine({.resolution = {3, 3}, .pin = {0, 9}}), "pin", "pin[1] names point 9");
  EXPECT_REFUSED(world.add_cloth({.pin_regions = {region({5, 5, 5}, {6, 6, 6})}}), "pin_regions", "none");
  EXPECT_REFUSED(world.add_cloth({.pressure = 1 * Pa}), "pressure", "triangle 0 has an open edge");
  EXPECT_REFUSED(world.add_cloth({.rope = RopeDef{}}), "rope.path");
  EXPECT_REFUSED(world.add_cloth({.attach = {{sheet, {0}}}}), "attach", "not a cloth");
  EXPECT_REFUSED(world.add_soft_body({}), "shape");
  EXPECT_REFUSED(world.add_soft_body({.shape = open}), "shape", "triangle 0 has an open edge");
  EXPECT_REFUSED(world.add_soft_body({.shape = Plane{}}), "shape");
  EXPECT_REFUSED(world.add_soft_body({.shape = Box{}, .element_size = 0.1 * mm}), "element_size");
  EXPECT_REFUSED(world.add_soft_body({.shape = Box{}, .poisson_ratio = 0.5}), "poisson_ratio");
  EXPECT_REFUSED(world.add_soft_body({.points = flat, .tetrahedra = {{0, 1, 2, 3}}}), "tetrahedra",
                 "tetrahedra[0] is degenerate");
  EXPECT_REFUSED(sheet.set_positions(flat), "positions", "9 points");
  EXPECT_EQ(world.state_hash(), hash);
}

}  // namespace
}  // namespace visviva::test
