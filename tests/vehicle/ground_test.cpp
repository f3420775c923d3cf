// What wheels roll on.
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "collision/proximity.hpp"
#include "collision/reference.hpp"
#include "vehicle/roads.hpp"
#include "vehicle/wheel_cast.hpp"

namespace visviva::test {
namespace {

/// Its top is at `top`, and it reaches from `from` to `to` along x.
Body add_slab(World& world, double from, double to, double top, const char* material = "default") {
  return world.add_body({.type = BodyType::Static,
                         .shape = Box{Vec3{to - from, 1, 20} * m},
                         .material = material,
                         .position = Vec3{(from + to) / 2, top - 0.5, 0} * m});
}

Shape random_ground(Random& random, int trial) {
  constexpr ShapeKind kinds[] = {ShapeKind::Box, ShapeKind::Hull, ShapeKind::Sphere};
  if (trial % 5 < 3) return random_shape(random, kinds[trial % 5], 1);
  Mesh mesh;
  mesh.points.resize(18);
  for (Vector3<Length>& point : mesh.points) point = detail::with_unit<Length>(random.vector(1));
  mesh.triangles.resize(6);
  for (std::uint32_t i = 0; i < 6; ++i) mesh.triangles[i] = {3 * i, 3 * i + 1, 3 * i + 2};
  return trial % 5 == 3 ? Shape(mesh) : Shape(Compound{{mesh, Box{Vec3{0.3, 0.3, 0.3} * m}}});
}

TEST(WheelCast, AgreesWithTheGeneralSweep) {
  Random random(11);
  detail::WheelCast::Memory memory;
  int compared = 0;
  for (int trial = 0; trial < 600; ++trial) {
    const Placed ground{random_ground(random, trial), {random.vector(0.3), random.rotation()}};
    const detail::Transform frame{{}, random.rotation()};
    const double radius = random.between(0.2, 0.6);
    const double width = random.between(0.1, 0.4);
    const Placed tire{Cylinder{radius * m, width * m},
                      frame * detail::Transform{{0, 5, 0}, detail::rotation_by({detail::half_turn / 2, 0, 0})}};
    const detail::Collider collider{ground.data(), ground.pose};
    const auto touch =
        find_first_touch(collider, {tire.data(), tire.pose}, {rotate(frame.rotation, {0, -10, 0})}, memory.search);
    const auto perch = detail::WheelCast({frame, radius, width / 2, -5, 5}).onto(collider, memory);
    EXPECT_TRUE(touch || !perch) << trial;
    if (!touch || unrotate(frame.rotation, touch->normal).y < 0.6) continue;
    const detail::WheelCast::Perch found = perch.value_or(detail::WheelCast::Perch{.height = -5});
    // It does not see the edge of a steep triangle.
    if (trial % 5 >= 3 && found.height < 5 - 10 * touch->time - 1e-5) continue;
    ++compared;
    EXPECT_NEAR(found.height, 5 - 10 * touch->time, 1e-5) << trial;
    EXPECT_GT(dot(found.normal, unrotate(frame.rotation, touch->normal)), 0.9999) << trial;
  }
  EXPECT_GT(compared, 380);
}

TEST(Ground, AWheelSinksIntoAGapByItsSagitta) {
  World world;
  add_slab(world, -20, 4, 0);
  add_slab(world, 4.3, 40, 0);
  const Car car = world.add_car({.rolling_resistance = 0, .speed = 1.5 * m / s, .gear = Gear::Neutral});
  double lowest = 1;
  for (int step = 0; step < 360; ++step) {
    world.step();
    lowest = std::min(lowest, car.wheels()[0].motion.position.y.in(m));
  }
  EXPECT_NEAR(lowest, std::sqrt(0.315 * 0.315 - 0.15 * 0.15), 0.008);
  EXPECT_GT(car.position().x.in(m), 7);
}

TEST(Ground, ClimbsACurbAtAnySpeedAndGainsNoEnergy) {
  for (const double speed : {3.0, 8.0, 20.0, 60.0}) {
    for (const double start : {0.0, 0.11, 0.23}) {
      World world;
      add_slab(world, -20, 20, 0);
      add_slab(world, 5 + start, 500, 0.12);
      const Car car = world.add_car({.rolling_resistance = 0, .speed = speed * m / s, .gear = Gear::Neutral});
      const Energy before = world.kinetic_energy() + world.potential_energy();
      double highest = 0;
      for (int step = 0; step < 420; ++step) {
        world.step();
        highest = std::max(highest, car.position().y.in(m));
        ASSERT_LT(world.kinetic_energy() + world.potential_energy(), before * 1.001) << speed;
      }
      EXPECT_NEAR(car.position().y.in(m), 0.12, 1e-3) << speed;
      EXPECT_LT(highest, 0.35) << speed;
    }
  }
}

TEST(Ground, FeelsNoSeamsInAFlatMeshFarFromTheOrigin) {
  World world;
  const Vector3<Length> far = Vec3{1e5, 0, -1e5} * m;
  world.add_body({.type = BodyType::Static,
                  .shape = HeightField{std::vector(200, std::vector<Length>(200)), 0.7 * m},
                  .position = far});
  const Car car = world.add_car({.rolling_resistance = 0,
                                 .position = far + Vec3{5, 0, 5} * m,
                                 .rotation = heading(-37 * deg),
                                 .speed = 40 * m / s,
                                 .gear = Gear::Neutral});
  for (int step = 0; step < 200; ++step) {
    world.step();
    ASSERT_NEAR(car.velocity().y.in(m / s), 0, 1e-4);
  }
  EXPECT_NEAR(speed_of(car), 40, 1e-3);
}

TEST(Ground, AWallStopsTheChassis) {
  World world = road(0.9, 0.7);
  const Body wall = add_slab(world, 10, 11, 1);
  const Car car = world.add_car({.speed = 20 * m / s, .throttle = 1});
  bool met = false;
  for (int step = 0; step < 180; ++step) {
    world.step();
    for (const Event& event : world.events())
      met |=
          event.type == EventType::Begin && std::minmax(event.a, event.b) == std::minmax<ObjectId>(wall.id(), car.id());
  }
  EXPECT_TRUE(met);
  EXPECT_LT(car.position().x.in(m), 8.3);
}

// Burckhardt's curves peak at 1.17, 0.80, 0.19 and 0.05.
TEST(Ground, ThePresetsHaveTheirGrips) {
  for (const auto& [name, grip] : {std::pair("dry_road", 1.17), {"wet_road", 0.8}, {"snow", 0.19}, {"ice", 0.05}}) {
    World world;
    add_slab(world, -10, 500, 0, name);
    const Car car = world.add_car({.material = "tire", .speed = 30 * m / s, .brake = 1});
    run_for(world, 1);
    EXPECT_NEAR(-acceleration_of(world, car, 0.5) / gravity / grip, 0.99, 0.01) << name;
    EXPECT_EQ(world.material(car.wheels()[3].contact.value_or(WheelContact{}).material).name, name);
  }
}

TEST(Ground, ASoftRoadAddsRollingResistance) {
  World world;
  world.set_material({.name = "sand", .rolling_resistance = 0.2});
  add_slab(world, -10, 500, 0, "sand");
  const Car car = world.add_car({.speed = 20 * m / s, .gear = Gear::Neutral});
  run_for(world, 2);
  EXPECT_NEAR(acceleration_of(world, car, 1) / gravity, -0.2, 0.002);
}

TEST(Ground, WheelsPushBackWhatTheyDriveOn) {
  World world = road(0, 0);
  world.set_material({.name = "deck", .friction = 1});
  const Body raft = world.add_body(
      {.shape = Box{Vec3{40, 0.4, 4} * m}, .material = "deck", .mass = 700 * kg, .position = Vec3{0, 0.2, 0} * m});
  const Car car = world.add_car({.material = "deck", .position = Vec3{0, 0.4, 0} * m, .throttle = 0.3});
  run_for(world, 2);
  EXPECT_GT(speed_of(car), 0.5);
  EXPECT_NEAR(raft.velocity().x / car.velocity().x, -2, 0.01);
  Force carried;
  for (const Contact& contact : raft.contacts()) carried += contact.force.y;
  EXPECT_NEAR(carried.in(N) / (2100 * gravity), 1, 0.02);
}

TEST(Ground, DrivesOverLightPlanks) {
  World world = road(0.9, 0.7);
  for (int i = 0; i < 5; ++i)
    world.add_body({.shape = Box{Vec3{0.4, 0.05, 3} * m}, .mass = 5 * kg, .position = Vec3{4.0 + i, 0.025, 0} * m});
  const Car car = world.add_car({.speed = 5 * m / s, .gear = Gear::Neutral});
  for (int step = 0; step < 240; ++step) {
    world.step();
    ASSERT_LT(std::abs(car.position().y.in(m)), 0.08);
    for (const Body& plank : world.bodies()) ASSERT_LT(magnitude(plank.velocity()).in(m / s), 10);
  }
  EXPECT_GT(car.position().x.in(m), 12);
}

TEST(Ground, ABrakedCarRidesAPlatformAndABelt) {
  for (const bool belt : {false, true}) {
    World world;
    const Vector3<Speed> velocity = Vec3{2, belt ? 0 : 0.5, 1} * m / s;
    world.add_body({.type = belt ? BodyType::Static : BodyType::Kinematic,
                    .shape = Box{Vec3{100, 1, 100} * m},
                    .position = Vec3{0, -0.5, 0} * m,
                    .velocity = belt ? Vector3<Speed>{} : velocity,
                    .surface_velocity = belt ? velocity : Vector3<Speed>{}});
    const Car car = world.add_car({.brake = 1});
    run_for(world, 5);
    const Vector3<Length> start = car.position();
    run_for(world, 10);
    EXPECT_LT(magnitude(car.position() - start - velocity * (10 * s)).in(mm), 1) << belt;
  }
}

TEST(Ground, ACarSleepsOnALooseSlabUntilThatMoves) {
  World world = road(0.9, 0.7);
  const Body slab = world.add_body({.shape = Box{Vec3{6, 0.2, 3} * m}, .position = Vec3{0, 0.1, 0} * m});
  const Car car = world.add_car({.position = Vec3{0, 0.25, 0} * m, .brake = 1});
  run_for(world, 5);
  for (int step = 0; step < 120; ++step) {
    world.step();
    ASSERT_TRUE(car.chassis().asleep() && slab.asleep());
  }
  slab.set_velocity(Vec3{2, 0, 0} * m / s);
  run_for(world, 0.1);
  EXPECT_GT(speed_of(car), 0.3);
}

TEST(Ground, ASleepingCarWakesWhenItsGroundChanges) {
  for (int edit = 0; edit < 6; ++edit) {
    World world = road(0.9, 0.7, 10 * deg);
    const Car car = world.add_car({.rotation = incline(10 * deg), .brake = 1});
    run_for(world, 6);
    car.set_brake(1);
    ASSERT_TRUE(car.chassis().asleep());
    const Body ground = world.body("road");
    if (edit == 0) world.remove(ground);
    if (edit == 1) ground.set_position(Vec3{0, -5, 0} * m);
    if (edit == 2) world.set_material({.friction = 0.05});
    if (edit == 3) ground.set_shape(Shape(Plane{}).placed({Vec3{0, -5, 0} * m, {}}));
    if (edit == 4) world.set_collides(ground, car.chassis(), false);
    if (edit == 5) car.set_brake(0);
    run_for(world, 0.5);
    EXPECT_GT(speed_of(car), 0.3) << edit;
  }
}

}  // namespace
}  // namespace visviva::test
