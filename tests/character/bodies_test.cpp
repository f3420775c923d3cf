// Characters among things that move.
#include "character/course.hpp"

namespace visviva::test {
namespace {

BodyDef crate(double mass, const Vec3& center, double side = 1) {
  return {.shape = Box{at(side, side, side)}, .mass = mass * kg, .position = center * m};
}

TEST(Riding, StaysOnALiftThatMovesAsASine) {
  for (const int way : {0, 1, 2}) {
    World world;
    const Body lift = world.add_body(block({-1, -0.2, -1}, {1, 0, 1}, BodyType::Kinematic));
    const Character rider = world.add_character({.position = at(0.3, 0, 0.2)});
    for (int step = 1; step <= 3600; ++step) {
      const double phase = step * dt * detail::half_turn / 2;
      if (way == 0) lift.move_to({at(0, std::sin(phase) - 0.1)});
      if (way == 1) lift.set_velocity(speed(0, std::cos(phase) * detail::half_turn / 2));
      if (way == 2) lift.set_position(at(0, std::sin(phase) - 0.1));
      world.step();
      ASSERT_TRUE(rider.grounded());
      ASSERT_LT(magnitude(rider.position() - lift.position() - at(0.3, 0.1, 0.2)), 0.5 * mm) << way << ' ' << step;
    }
  }
}

TEST(Riding, LandsOnALiftGoingEitherWay) {
  for (const double rate : {-3.0, 3.0, 40.0}) {
    World world;
    BodyDef def = block({-1, -0.05, -1}, {1, 0, 1}, BodyType::Kinematic);
    def.velocity = speed(0, rate);
    world.add_body(def);
    const Character rider = world.add_character({.position = at(0, 2)});
    run(world, 2);
    EXPECT_TRUE(rider.grounded());
    EXPECT_NEAR(place(rider).y, 2 * rate, 1e-3);
  }
}

TEST(Riding, GoesRoundOnATurntableAndAlongOnAConveyor) {
  World world;
  const Body table = world.add_body({.type = BodyType::Kinematic,
                                     .shape = Cylinder{3 * m, 1 * m},
                                     .position = at(0, -0.5),
                                     .angular_velocity = Vec3{0, 15, 0} * rpm});
  BodyDef belt = block({10, -1, -1}, {30, 0, 1});
  belt.surface_velocity = speed(2, 0);
  world.add_body(belt);
  const Character dancer = world.add_character({.position = at(2, 0)});
  const Character traveler = world.add_character({.position = at(11, 0), .walk = speed(-0.5, 0)});
  run(world, 9);
  EXPECT_LT(magnitude(dancer.position() - at(0, 0, -2)), 1 * mm);
  EXPECT_EQ(dancer.ground().value().object, table.id());
  EXPECT_NEAR(place(traveler).x, 11 + 1.5 * 9, 1e-6);
}

TEST(Riding, JumpsInATrainAndLandsWhereItLeft) {
  World world;
  const Shape floor = Shape(Box{at(4, 0.2, 4)}).placed({at(0, -0.1)});
  const Shape front = Shape(Box{at(0.2, 4, 4)}).placed({at(0.45, 2)});
  const Body train =
      world.add_body({.type = BodyType::Kinematic, .shape = Compound{{floor, front}}, .velocity = speed(30, 0)});
  const Character rider = world.add_character({});
  rider.jump(4 * m / s);
  run(world, 1.5);
  EXPECT_TRUE(rider.grounded());
  EXPECT_LT(magnitude(rider.position() - train.position()), 1 * mm);
}

TEST(Shoving, AKinematicBodyShovesItAtAnySpeedButNeverThroughAWall) {
  for (const double rate : {0.5, 6.0, 90.0}) {
    World world = with_floor();
    world.add_body(profile({{6, 0}, {6, 5}}));
    BodyDef def = block({-1.05, 0, -3}, {-1, 3, 3}, BodyType::Kinematic);
    def.velocity = speed(rate, 0);
    const Body blade = world.add_body(def);
    const Character victim = world.add_character({});
    run(world, 6 / rate);
    EXPECT_NEAR(place(victim).x, 5.3, 1e-3) << rate;
    EXPECT_NEAR(blade.position().x.in(m), 4.975, 1e-6);
    run(world, 3 / rate, [&] { ASSERT_LT(place(victim).x, 5.701); });
    EXPECT_NEAR(place(victim).y, 0, 1e-3);
  }
}

TEST(Shoving, ASwingingDoorSweepsItAside) {
  World world = with_floor();
  const Body door = world.add_body({.type = BodyType::Kinematic,
                                    .shape = Box{at(6, 3, 0.1)},
                                    .position = at(0, 1.5),
                                    .angular_velocity = Vec3{0, 40, 0} * rpm});
  const Character victim = world.add_character({.position = at(0, 0, 1)});
  run(world, 5, [&] {
    const Probe capsule{Capsule{0.3 * m, 1.2 * m}, victim.position() + at(0, 0.9)};
    ASSERT_GT(world.closest_point(capsule, {.ignore = {victim}}).value().distance, -1 * mm);
  });
  EXPECT_GT(magnitude(victim.position()), 3 * m);
}

TEST(Shoving, CharactersStopEachOther) {
  World world = with_floor();
  const Character left = world.add_character({.position = at(-2, 0), .walk = speed(3, 0)});
  const Character right = world.add_character({.position = at(2, 0), .walk = speed(-3, 0)});
  run(world, 2, [&] { ASSERT_GT(place(right).x - place(left).x, 0.599); });
  EXPECT_NEAR(place(left).x, -0.3, 0.05);
  EXPECT_NEAR(place(right).x, 0.3, 0.05);
}

TEST(Pushing, MovesWhatItsWeightCanAgainstFriction) {
  // Friction is 0.6, so 80 kg can slide 133 kg.
  for (const double mass : {0.5, 20.0, 80.0, 150.0, 5000.0}) {
    World world = with_floor();
    const Body box = world.add_body(crate(mass, {1.5, 0.5, 0}));
    const Character pusher = world.add_character({.walk = speed(1, 0)});
    run(world, 5, [&] {
      ASSERT_LT(box.velocity().x, 1.3 * m / s) << mass;
      ASSERT_LT(pusher.position().x, box.position().x - 0.79 * m) << mass;
    });
    EXPECT_NEAR(box.position().x.in(m), mass < 133 ? 5.8 : 1.5, mass < 133 ? 0.25 : 0.1) << mass;
    EXPECT_NEAR(box.position().y.in(m), 0.5, 0.005) << mass;
  }
}

TEST(Pushing, SpeedsAFreeBodyUpWithItsPushForce) {
  World world = with_floor();
  world.set_material({.name = "ice", .friction = 0});
  BodyDef def = crate(1000, {0.8, 0.5, 0});
  def.material = "ice";
  const Body box = world.add_body(def);
  world.add_character({.walk = speed(2, 0), .push_force = 300 * N});
  run(world, 3);
  EXPECT_NEAR(box.velocity().x.in(m / s), 0.9, 0.02);
}

TEST(Pushing, KicksABallButStepsOnAPallet) {
  World world = with_floor();
  const Body ball = world.add_body({.shape = Sphere{0.11 * m}, .mass = 0.43 * kg, .position = at(1, 0.11)});
  const Body pallet = world.add_body({.shape = Box{at(4, 0.15, 1)}, .mass = 25 * kg, .position = at(3, 0.075, 5)});
  world.add_character({.walk = speed(1, 0)});
  const Character climber = world.add_character({.position = at(0, 0, 5), .walk = speed(1, 0)});
  run(world, 3);
  EXPECT_GT(ball.position().x, 3 * m);
  EXPECT_LT(magnitude(climber.position() - at(3, 0.15, 5)), 3 * cm);
  EXPECT_EQ(climber.ground().value().object, pallet.id());
}

TEST(Weighing, TheFloorBearsACrateAndWhoeverStandsOnIt) {
  for (const double mass : {3.0, 30.0, 1000.0}) {
    World world = with_floor();
    const Body box = world.add_body(crate(mass, {0, 0.5, 0}));
    const Character stander = world.add_character({.position = at(0.2, 1.3)});
    run(world, 5);
    ASSERT_EQ(box.contacts().size(), 1U);
    EXPECT_NEAR(box.contacts()[0].force.y.in(N) / gravity, mass + 80, 0.5);
    EXPECT_TRUE(stander.grounded());
    EXPECT_LT(magnitude(stander.position() - at(0.2, 1)), 5 * mm) << mass;
  }
}

TEST(Weighing, ASprungPlatformSinksByItsWeight) {
  World world;
  const Body deck =
      world.add_body({.shape = Box{at(2, 0.2, 2)}, .mass = 40 * kg, .position = at(0, -0.1), .gravity_scale = 0});
  world.add_joint({.type = JointType::Slider, .between = {"world", deck}, .axis = {0, 1, 0}});
  world.add_spring({.between = {"world", deck},
                    .anchors = {{at(0, 5), at(0, -0.1)}},
                    .stiffness = 4000 * N / m,
                    .damping = 400 * N * s / m});
  const Character stander = world.add_character({});
  run(world, 8, [&] { ASSERT_TRUE(stander.grounded()); });
  EXPECT_NEAR(place(stander).y, -80 * gravity / 4000, 1e-3);
}

TEST(Weighing, ALightBodyUnderfootFallsWithIt) {
  World world;
  world.add_body(crate(0.5, {0, -0.5, 0}));
  const Character faller = world.add_character({});
  run(world, 1);
  EXPECT_NEAR(place(faller).y, -gravity / 2, 0.2);
}

TEST(Meeting, StopsBodiesAndIsNamedInEventsAndQueries) {
  World world = with_floor();
  const Body zone = world.add_body(
      {.type = BodyType::Static, .shape = Box{at(1, 4, 4)}, .position = at(-3, 2.1), .trigger = true, .mask = 2});
  const Character target = world.add_character({.layers = 3});
  const Body ball =
      world.add_body({.shape = Sphere{0.1 * m}, .position = at(3, 1), .velocity = speed(-50, 0), .gravity_scale = 0});
  std::vector<std::tuple<EventType, ObjectId, ObjectId>> events;
  const auto note = [&] {
    for (const Event& event : world.events())
      if (event.b != ObjectId{}) events.emplace_back(event.type, event.a, event.b);
  };
  run(world, 0.2, note);
  EXPECT_NEAR(ball.position().x.in(m), 0.4, 0.01);
  EXPECT_EQ(target.position(), at(0, 0));
  EXPECT_EQ(world.bodies().size(), 3U);
  EXPECT_EQ(world.cast_ray({at(-2, 1)}).value().object, target.id());
  EXPECT_EQ(world.cast_ray({at(-2, 1)}, {.ignore = {target}}).value().object, ball.id());
  EXPECT_GT(std::ranges::count(world.debug_lines(), ObjectId(target), &DebugLine::object), 0);

  target.set_walk(speed(-3, 0));
  run(world, 1, note);
  world.remove(target);
  world.add_character({.position = at(9, 0)});
  run(world, 0.1, note);
  const decltype(events) expected{{EventType::Begin, ball, target},
                                  {EventType::End, ball, target},
                                  {EventType::Enter, zone, target},
                                  {EventType::Exit, zone, target}};
  EXPECT_EQ(events, expected);
}

TEST(Meeting, CarriesACrateThatLandsOnIt) {
  World world = with_floor();
  const Character porter = world.add_character({});
  const Body box = world.add_body(crate(10, {0, 2.5, 0}));
  run(world, 0.4);
  EXPECT_EQ(porter.position(), at(0, 0));
  ASSERT_EQ(world.contacts().size(), 1U);
  EXPECT_EQ(world.contacts()[0].b, porter.id());
  EXPECT_NEAR(world.contacts()[0].force.y.in(N), -10 * gravity, 2);
  EXPECT_EQ(box.contacts().at(0).a, porter.id());
}

}  // namespace
}  // namespace visviva::test
