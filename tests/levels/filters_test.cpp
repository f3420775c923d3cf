// Triggers, layers, excluded pairs, one-way platforms and conveyors.
#include <cmath>

#include "world/scenes.hpp"

namespace visviva::test {
namespace {

using Types = std::vector<EventType>;
const Types in_and_out{EventType::Enter, EventType::Exit};

Types crossings(const std::vector<Event>& events) {
  Types types;
  for (const Event& event : events)
    if (event.type == EventType::Enter || event.type == EventType::Exit) types.push_back(event.type);
  return types;
}

Body add_trigger(World& world, const Shape& shape, const Vector3<Length>& position = {}) {
  return world.add_body({.type = BodyType::Static, .shape = shape, .position = position, .trigger = true});
}

Body add_ball(World& world, const Vector3<Length>& position, const Vector3<Speed>& velocity = {}) {
  return world.add_body({.shape = Sphere{5 * cm}, .position = position, .velocity = velocity});
}

TEST(Trigger, SeesAFastBallEnterAndLeaveOnce) {
  for (const BodyType type : {BodyType::Dynamic, BodyType::Kinematic}) {
    for (int start = 0; start < 20; ++start) {
      World world = weightless();
      const Body ball = add_ball(world, at(-5 - start / 12.0, 0, 0), moving(100, 0, 0));
      ball.set_type(type);
      const Body gate = add_trigger(world, Box{at(0.2, 1, 1)});
      const std::vector<Event> events = run(world, 20);
      ASSERT_EQ(crossings(events), in_and_out) << start;
      EXPECT_TRUE(gate == events[0].a && ball == events[0].b);
      EXPECT_EQ(ball.velocity(), moving(100, 0, 0));
    }
  }
}

TEST(Trigger, IgnoresANearMiss) {
  World world = weightless();
  add_trigger(world, Sphere{1 * m});
  add_ball(world, at(-5, 0.76, 0.76), moving(100, 0, 0));
  EXPECT_EQ(crossings(run(world, 20)), Types{});
}

TEST(Trigger, SeesABallThatIsStruckAcrossIt) {
  for (int start = 0; start < 20; ++start) {
    World world = weightless();
    world.set_material({.restitution = 1});
    add_trigger(world, Box{at(0.2, 1, 1)}, at(1, 0, 0));
    add_ball(world, {});
    add_ball(world, at(-5 - start / 6.0, 0, 0), moving(200, 0, 0));
    EXPECT_EQ(crossings(run(world, 20)), in_and_out) << start;
  }
}

TEST(Trigger, ThatSwingsSeesWhatItPasses) {
  World world = weightless();
  add_ball(world, at(0.6, 0.6, 0));
  world.add_body({.type = BodyType::Kinematic,
                  .shape = Box{at(2, 0.02, 0.1)},
                  .angular_velocity = spinning(0, 0, 90),
                  .trigger = true});
  EXPECT_EQ(crossings(run(world, 2)), in_and_out);
}

TEST(Trigger, SaysNothingWhileABodySleepsAndWakesInIt) {
  World world;
  add_floor(world);
  add_trigger(world, Box{at(4, 4, 4)});
  const Body cube = add_cube(world);
  EXPECT_EQ(crossings(run(world, 90)), Types{EventType::Enter});
  ASSERT_TRUE(cube.asleep());
  cube.wake();
  EXPECT_EQ(crossings(run(world, 90)), Types{});
  cube.set_position(at(10, 0.5, 0));
  EXPECT_EQ(crossings(run(world, 90)), Types{EventType::Exit});
}

TEST(Trigger, LetsASleeperLieAndSeesItGoHoweverItGoes) {
  using Edit = void (*)(World&, const Body& trigger, const Body& cube);
  for (const Edit part : std::initializer_list<Edit>{
           [](World& world, const Body&, const Body& cube) { world.remove(cube); },
           [](World& world, const Body& trigger, const Body&) { world.remove(trigger); },
           [](World& world, const Body& trigger, const Body& cube) { world.set_collides(trigger, cube, false); },
           [](World&, const Body& trigger, const Body&) { trigger.set_position(at(0, 2.6, 0) * 1.2); },
           [](World&, const Body& trigger, const Body&) { trigger.set_layers(1, 2); },
           [](World&, const Body&, const Body& cube) { cube.set_collides(false); }}) {
    World world;
    add_floor(world);
    const Body cube = add_cube(world);
    run(world, 90);
    const Body trigger = add_trigger(world, Box{at(4, 4, 4)});
    EXPECT_EQ(crossings(run(world, 5)), Types{EventType::Enter});
    EXPECT_TRUE(cube.asleep());
    part(world, trigger, cube);
    EXPECT_EQ(crossings(run(world, 5)), Types{EventType::Exit});
  }
}

TEST(Trigger, ThatIsAClosedMeshHoldsItsInside) {
  World world = weightless();
  add_trigger(world,
              Mesh{{at(0, 0, 0), at(9, 0, 0), at(0, 9, 0), at(0, 0, 9)}, {{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}});
  add_ball(world, at(-1, 1, 1), moving(3, 0, 0));
  EXPECT_EQ(crossings(run(world, 240)), in_and_out);
}

TEST(Layers, MustAgreeBothWays) {
  for (const auto& [layers, mask, lands] :
       {std::tuple(2U, 1U, true), std::tuple(4U, 1U, false), std::tuple(2U, 6U, false)}) {
    World world;
    world.add_body({.type = BodyType::Static, .shape = Plane{}, .mask = 3});
    const Body cube = world.add_body({.shape = Box{}, .position = at(0, 1, 0), .layers = layers, .mask = mask});
    run(world, 60);
    EXPECT_EQ(cube.position().y > 0 * m, lands);
  }
}

TEST(Filters, EndOnlyTheContactThatTheyForbidAndWakeItsBodies) {
  for (const bool by_layers : {false, true}) {
    World world;
    add_floor(world);
    const Body lower = add_cube(world);
    const Body upper = world.add_body({.shape = Box{}, .position = at(0, 1.5, 0), .layers = 2});
    run(world, 90);
    ASSERT_TRUE(upper.asleep());
    if (by_layers) lower.set_layers(1, 1);
    if (!by_layers) world.set_collides(upper, lower, false);
    const std::vector<Event> ends = only(EventType::End, run(world, 90));
    ASSERT_EQ(ends.size(), 1U);
    EXPECT_TRUE(lower == ends[0].a && upper == ends[0].b);
    EXPECT_NEAR(to_si(upper.position().y), 0.5, 0.01);
  }
}

TEST(Exclusions, AreSavedAndGoWithTheirBodies) {
  World world;
  const Body floor = add_floor(world);
  const Body ghost = add_cube(world);
  world.set_collides(floor, ghost, false);
  World copy;
  copy.restore(world.save());
  run(copy, 60);
  EXPECT_LT(copy.body(ghost.id()).position().y, 0 * m);
  world.remove(ghost);
  const Body heir = add_cube(world);
  run(world, 60);
  EXPECT_GT(heir.position().y, 0 * m);
  EXPECT_THROW(world.set_collides(heir, heir, false), Error);
  EXPECT_THROW(world.set_collides(heir, ghost, false), Error);
  EXPECT_THROW(copy.set_collides(heir, floor, false), Error);
}

TEST(OneWayPlatform, LetsABodyUpAndHoldsItOnTheWayDown) {
  const Mesh sheet{{at(-9, 0.1, -9), at(9, 0.1, -9), at(0, 0.1, 9)}, {{0, 2, 1}}};
  for (const Shape& platform : {Shape(Box{at(9, 0.2, 9)}), Shape(sheet)}) {
    for (const Shape& shape : {Shape(Sphere{}), Shape(Box{})}) {
      for (const double rise : {1.0, 1.9, 2.4, 30.0}) {
        World world;
        world.add_body({.type = BodyType::Static, .shape = platform, .one_way = Vec3{0, 1, 0}});
        const double launch = std::sqrt(2 * fall * rise);
        const Body body =
            world.add_body({.shape = shape, .position = at(0, -1.5, 0), .velocity = moving(0, launch, 0)});
        run(world, 20);
        EXPECT_NEAR(to_si(body.velocity().y), launch - 20 * dt * fall, 1e-9);
        run(world, 340);
        const double in_free_flight = -1.5 + 6 * launch - 18 * fall;
        EXPECT_NEAR(to_si(body.position().y), rise > 2.1 ? 0.6 : in_free_flight, 0.005) << rise;
      }
    }
  }
}

TEST(OneWayPlatform, WithSeveralTiersHoldsABodyOnThatUnderItsFeet) {
  const Shape tier = Box{at(9, 0.1, 9)};
  for (const double spacing : {0.3, 1.5}) {
    World world;
    world.add_body({.type = BodyType::Static,
                    .shape = Compound{{tier, tier.placed({at(0, spacing, 0)})}},
                    .one_way = Vec3{0, 1, 0}});
    const Body body = world.add_body({.shape = Box{at(1, 1.8, 1)}, .position = at(0, 1.05, 0)});
    run(world, 120);
    EXPECT_NEAR(to_si(body.position().y), 0.95, 0.002) << spacing;
  }
}

TEST(OneWayPlatform, SinksThroughASleeperAndLeavesItWhereItIs) {
  World world;
  add_floor(world);
  const Body cube = add_cube(world);
  run(world, 90);
  const Vector3<Length> before = cube.position();
  world.add_body({.type = BodyType::Kinematic,
                  .shape = Box{at(3, 0.1, 3)},
                  .position = at(0, 3, 0),
                  .velocity = moving(0, -1, 0),
                  .one_way = Vec3{0, 1, 0}});
  run(world, 165);
  EXPECT_EQ(cube.position(), before);
}

TEST(Conveyor, DragsABoxUpToItsSpeedByFriction) {
  World world;
  world.set_material({.friction = 0.3});
  world.add_body(
      {.type = BodyType::Static, .shape = Plane{}, .rotation = about_y(90), .surface_velocity = moving(2, 0, 0)});
  const Body cube = add_cube(world);
  run(world, 30);
  EXPECT_NEAR(to_si(cube.velocity().z), -0.3 * fall * 0.5, 0.01);
  run(world, 60);
  EXPECT_NEAR(to_si(cube.velocity().z), -2, 1e-4);
}

TEST(Conveyor, WakesItsLoadAndCarriesItHoweverSlowly) {
  World world;
  const Body belt = add_floor(world);
  const Body cube = add_cube(world);
  run(world, 90);
  ASSERT_TRUE(cube.asleep());
  belt.set_surface_velocity(moving(0.002, 0, 0));
  run(world, 600);
  EXPECT_NEAR(to_si(cube.position().x), 0.02, 2e-4);
}

TEST(Conveyor, OnADynamicBodyDrivesItLikeATrack) {
  World world;
  add_floor(world);
  const Body tank = add_cube(world);
  tank.set_surface_velocity(moving(-1, 0, 0));
  run(world, 60);
  EXPECT_NEAR(to_si(tank.velocity().x), 1, 1e-4);
}

}  // namespace
}  // namespace visviva::test
