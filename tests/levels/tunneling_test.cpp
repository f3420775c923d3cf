// Fast bodies against thin, moving and turning ones.
#include "levels/meshes.hpp"

namespace visviva::test {
namespace {

Body add_ball(World& world, double radius, const Vec3& place, const Vec3& launch = {}) {
  return world.add_body({.shape = Sphere{radius * m}, .position = place * m, .velocity = launch * m / s});
}

/// Across x.
std::vector<Shape> thin_walls() {
  return {Box{Vec3{0.02, 200, 200} * m},
          Shape(sheet(200, 200, 2)).placed({.rotation = Rotation::about({0, 0, 1}, 90 * deg)})};
}

TEST(FastBodies, OfAnyShapeStopAtAThinWall) {
  Random random(1);
  std::vector<Shape> shapes = mixed_shapes(random, 0.05);
  shapes.insert(shapes.end(), {stool(0.1), torus(0.05, 0.02, 12, 6)});
  for (const Shape& wall : thin_walls()) {
    World world = laboratory({}, 0);
    add_static(world, wall);
    for (const Shape& shape : shapes) {
      for (int shot = 0; shot < 20; ++shot) {
        const Body body = world.add_body({.shape = shape,
                                          .position = Vec3{-10 - 0.25 * (shot + 0.37), 0.3, 0.1} * m,
                                          .rotation = random.pose({}).rotation,
                                          .velocity = Vec3{300, 0, 0} * m / s,
                                          .angular_velocity = random.vector_of((shot % 2) * 100 * rad / s)});
        run(world, 0.2);
        EXPECT_LT(to_si(body.center_of_mass().x), 0)
            << &shape - shapes.data() << " " << shot << " " << wall.geometry().index();
        world.remove(body);
      }
    }
  }
}

TEST(FastBodies, ThatMeetHeadOnStopOrReturn) {
  for (const double restitution : {0, 1}) {
    for (int start = 0; start < 10; ++start) {
      World world = laboratory({.restitution = restitution}, 0);
      const Body left = add_ball(world, 0.05, {-5 - 0.71 * start, 0, 0}, {200, 0, 0});
      const Body right = add_ball(world, 0.05, {5, 0, 0}, {-200, 0, 0});
      run(world, 0.3, [&] { ASSERT_LT(position(left).x, position(right).x); });
      EXPECT_NEAR(velocity(left).x, -200 * restitution, 0.01);
      EXPECT_NEAR(velocity(right).x, 200 * restitution, 0.01);
    }
  }
}

TEST(FastBodies, RicochetInAClosedRoomAndKeepTheirSpeed) {
  Random random(2);
  World world = laboratory({.friction = 0, .restitution = 1}, 0);
  add_static(world, box_mesh({2, 2, 2}));
  for (int shot = 0; shot < 10; ++shot) {
    const Body ball = add_ball(world, 0.02, {}, to_si(detail::with_unit<double>(random.direction())) * 300);
    run(world, 1, [&] {
      const Vec3 place = position(ball);
      ASSERT_LT(std::max({std::abs(place.x), std::abs(place.y), std::abs(place.z)}), 0.99);
    });
    EXPECT_NEAR(magnitude(velocity(ball)), 300, 3);
    world.remove(ball);
  }
}

TEST(StruckBodies, DoNotPassTheWallBehindThem) {
  for (const Shape& wall : thin_walls()) {
    for (const Shape& shape : {Shape(Sphere{0.05 * m}), Shape(cube(0.1)), dumbbell(0.1)}) {
      for (int start = 0; start < 10; ++start) {
        World world = laboratory({.restitution = 0.9}, 0);
        add_static(world, wall);
        const Body target = world.add_body({.shape = shape, .position = Vec3{-0.6, 0, 0} * m});
        const Body cue = add_ball(world, 0.06, {-5 - 0.33 * start, 0, 0}, {200, 0, 0});
        run(world, 0.3, [&] { ASSERT_LT(std::max(position(target).x, position(cue).x), 0); });
      }
    }
  }
}

TEST(StruckBodies, HandTheBlowOnToTheNext) {
  for (int start = 0; start < 10; ++start) {
    World world = laboratory({.restitution = 1}, 0);
    const Body row[] = {add_ball(world, 0.05, {-5 - 0.33 * start, 0, 0}, {200, 0, 0}), add_ball(world, 0.05, {}),
                        add_ball(world, 0.05, {0.5, 0, 0}), add_ball(world, 0.05, {1, 0, 0})};
    run(world, 0.3);
    for (const Body& ball : row) EXPECT_NEAR(velocity(ball).x, &ball == row + 3 ? 200 : 0, 0.1) << start;
  }
}

/// 2 m long, and turning about its middle from the x axis toward y.
Body add_bat(World& world, BodyType type, double rate) {
  return world.add_body(
      {.type = type,
       .shape = Shape(Capsule{0.03 * m, 2 * m}).placed({.rotation = Rotation::about({0, 0, 1}, 90 * deg)}),
       .mass = 3 * kg,
       .angular_velocity = Vec3{0, 0, rate} * rad / s});
}

TEST(SwungBat, SendsTheBallOffAtRightAngles) {
  for (const double rate : {10, 40, 100}) {
    for (int start = 0; start < 12; ++start) {
      World world = laboratory({.friction = 0, .restitution = 0.5}, 0);
      add_bat(world, BodyType::Kinematic, rate);
      const Angle angle = (20 + 11.3 * start) * deg;
      const Body ball = add_ball(world, 0.04, Vec3{cos(angle), sin(angle), 0} * 0.8);
      while (magnitude(velocity(ball)) == 0 && world.time() < 0.5 * s) world.step();
      const Angle at_touch = angle - std::asin(0.07 / 0.8) * rad;
      const Vec3 expected = Vec3{-sin(at_touch), cos(at_touch), 0} * (1.5 * rate * std::sqrt(0.8 * 0.8 - 0.07 * 0.07));
      EXPECT_LT(magnitude(velocity(ball) - expected), 0.01 * magnitude(expected)) << rate << " " << start;
    }
  }
}

TEST(SwungBat, NeverOvertakesABallThatDoesNotBounce) {
  for (const double rate : {30, 60, 90}) {
    for (int start = 0; start < 12; ++start) {
      World world = laboratory({.friction = 0}, 0);
      const Body bat = add_bat(world, BodyType::Kinematic, rate);
      const Angle angle = (20 + 5.3 * start) * deg;
      const Body ball = add_ball(world, 0.04, Vec3{cos(angle), sin(angle), 0} * 0.4);
      run(world, 0.2, [&] {
        const Vec3 local = to_si(bat.pose().point_to_local(ball.position()));
        ASSERT_TRUE(local.y > 0 || magnitude(local) > 1) << rate << " " << start;
      });
      EXPECT_GT(magnitude(position(ball)), 1);
    }
  }
}

TEST(SwungBat, ThatIsFreeSharesItsMomentum) {
  for (int start = 0; start < 8; ++start) {
    World world = laboratory({.friction = 0, .restitution = 1}, 0);
    const Body bat = add_bat(world, BodyType::Dynamic, 40);
    const Angle angle = (20 + 11.3 * start) * deg;
    const Body ball = add_ball(world, 0.04, Vec3{cos(angle), sin(angle), 0} * 0.8);
    const double before = energy(world);
    const double inertia = 2 * before / (40 * 40);
    const double arm = std::sqrt(0.8 * 0.8 - 0.07 * 0.07);
    const double mass = to_si(ball.mass());
    run(world, 0.1);
    const double impulse = 2 * 40 * arm / (1 / mass + 1 / 3.0 + arm * arm / inertia);
    EXPECT_NEAR(magnitude(velocity(ball)) * mass / impulse, 1, 0.02) << start;
    EXPECT_NEAR(magnitude(velocity(bat)) * 3 / impulse, 1, 0.02) << start;
    EXPECT_NEAR(energy(world) / before, 1, 0.01);
  }
}

TEST(SpinningWheel, LeavesAloneWhatItDoesNotTouch) {
  for (const double rate : {40, 100}) {
    World world = laboratory({}, 0);
    world.add_body(
        {.type = BodyType::Kinematic, .shape = Cylinder{0.5 * m, 0.3 * m}, .angular_velocity = rate * up * rad / s});
    const Body ball = add_ball(world, 0.03, {0.535, 0, 0});
    const Body bar = world.add_body({.shape = Box{Vec3{0.05, 0.05, 1} * m}, .position = Vec3{-0.53, 0, 0} * m});
    run(world, 1);
    EXPECT_EQ(position(ball), (Vec3{0.535, 0, 0}));
    EXPECT_EQ(position(bar), (Vec3{-0.53, 0, 0}));
  }
}

TEST(MovingWall, SweepsUpASleepingBall) {
  for (const Shape& wall : thin_walls()) {
    World world({.gravity = {}});
    world.set_material({.restitution = 1});
    const Body ball = add_ball(world, 0.02, {});
    run(world, 1);
    ASSERT_TRUE(ball.asleep());
    world.add_body({.type = BodyType::Kinematic,
                    .shape = wall,
                    .position = Vec3{-4.1, 0, 0} * m,
                    .velocity = Vec3{100, 0, 0} * m / s});
    run(world, 0.2);
    EXPECT_NEAR(velocity(ball).x, 200, 0.1);
  }
}

TEST(Tumbler, KeepsItsLoad) {
  Random random(3);
  World world = laboratory({.restitution = 0.3});
  const Body drum = world.add_body(
      {.type = BodyType::Kinematic, .shape = box_mesh({3, 3, 3}), .angular_velocity = Vec3{1, 0, 5} * rad / s});
  const std::vector<Shape> shapes = mixed_shapes(random, 0.2);
  std::vector<Body> load;
  for (const double z : {-0.25, 0.25})
    for (const double y : {-0.75, -0.25, 0.25, 0.75})
      for (const double x : {-0.75, -0.25, 0.25, 0.75})
        load.push_back(world.add_body({.shape = shapes[load.size() % shapes.size()], .position = Vec3{x, y, z} * m}));
  run(world, 5, [&] {
    for (const Body& body : load) {
      const Vec3 local = to_si(drum.pose().point_to_local(body.center_of_mass()));
      ASSERT_LT(std::max({std::abs(local.x), std::abs(local.y), std::abs(local.z)}), 1.5);
    }
  });
}

}  // namespace
}  // namespace visviva::test
