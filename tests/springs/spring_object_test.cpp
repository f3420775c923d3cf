#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <limits>

#include "dynamics/laboratory.hpp"
#include "support/refusal.hpp"

namespace visviva::test {
namespace {

class SpringObject : public testing::Test {
 protected:
  void settle() {
    run(world_, 4);
    ASSERT_TRUE(ball_.asleep());
  }

  World world_{{.gravity = -10 * up * m / (s * s)}};
  Point hook_ = world_.add_point({.name = "hook", .fixed = true});
  Body ball_ = world_.add_body({.name = "ball", .shape = Sphere{0.1 * m}, .mass = 2 * kg, .position = -up * m});
  Spring spring_ =
      world_.add_spring({.name = "coil", .between = {"hook", "ball"}, .stiffness = 200 * N / m, .damping_ratio = 1});
};

TEST_F(SpringObject, ReportsWhatItCarries) {
  settle();
  EXPECT_EQ(world_.spring("coil"), spring_);
  EXPECT_NEAR(to_si(spring_.length()), 1.1, 1e-4);
  EXPECT_NEAR(to_si(spring_.force()).y, 20, 0.02);
  EXPECT_NEAR(to_si(spring_.potential_energy()), 1, 2e-3);
  EXPECT_NEAR(to_si(world_.potential_energy()), 1 - 22, 1e-3);
  const DebugLine line = world_.debug_lines().back();
  EXPECT_EQ(spring_, line.object);
  EXPECT_EQ(line.to, ball_.position());
}

TEST_F(SpringObject, EditsWakeItsBodies) {
  settle();
  SpringDef def = spring_.definition();
  def.stiffness = 400 * N / m;
  spring_.redefine(def);
  EXPECT_FALSE(ball_.asleep());
  settle();
  EXPECT_NEAR(position(ball_).y, -1.05, 1e-4);

  hook_.set_position(0.5 * up * m);
  settle();
  EXPECT_NEAR(position(ball_).y, -0.55, 1e-4);

  const Spring second = world_.add_spring({.between = {"world", ball_}, .frequency = 1 * Hz});
  EXPECT_FALSE(ball_.asleep());
  settle();
  world_.remove(second);
  EXPECT_FALSE(ball_.asleep());
}

TEST_F(SpringObject, GoesWithWhatItHolds) {
  settle();
  world_.remove(hook_);
  EXPECT_FALSE(spring_.exists() || ball_.asleep() || world_.find("coil"));
  EXPECT_REFUSED(spring_.length(), "", "no longer in its world");
  world_.add_spring({.between = {"world", ball_}, .frequency = 1 * Hz});
  world_.remove(ball_);
  EXPECT_TRUE(world_.springs().empty());
}

TEST_F(SpringObject, GoesWithWhatDiverges) {
  const Point rocket = world_.add_point({.position = up * m, .force = 1e200 * up * N});
  world_.add_spring({.name = "leash", .between = {hook_, rocket}, .stiffness = 1 * N / m});
  world_.add_spring({.between = {hook_, world_.add_body({.shape = Sphere{}, .position = 5 * up * m})},
                     .stiffness = 1 * N / m,
                     .rest_length = 1e40 * m});
  run(world_, 0.1);
  EXPECT_FALSE(rocket.exists() || world_.find("leash"));
  EXPECT_EQ(world_.springs().size(), 1U);
  EXPECT_TRUE(ball_.exists());
}

TEST_F(SpringObject, LeavesFreePointsExactAndCountsInTheAccelerationOfOthers) {
  const Point thrown = world_.add_point({.velocity = Vec3{20, 0, 0} * m / s});
  const Point held = world_.add_point({.mass = 2 * kg, .position = -up * m});
  world_.add_spring({.between = {held, hook_}, .stiffness = 8 * N / m, .rest_length = 0.5 * m});
  EXPECT_NEAR(to_si(held.acceleration()).y, -8, 1e-12);
  run(world_, 1);
  EXPECT_LT(magnitude(to_si(thrown.position()) - Vec3{20, -5, 0}), 1e-12);
}

TEST_F(SpringObject, IsSavedAndHashed) {
  const std::uint64_t before = world_.state_hash();
  world_.add_spring({.between = {ball_, world_.add_point({.position = Vec3{1, 0, 0} * m})}, .stiffness = 1e9 * N / m});
  run(world_, 0.2);
  const Snapshot saved = world_.save();
  run(world_, 1);
  const std::uint64_t after = world_.state_hash();
  world_.remove(spring_);
  EXPECT_NE(world_.state_hash(), after);
  EXPECT_NE(before, after);

  World other;
  for (World* world : {&world_, &other}) {
    world->restore(saved);
    run(*world, 1);
    EXPECT_EQ(world->state_hash(), after);
  }
  EXPECT_TRUE(spring_.exists());
}

TEST_F(SpringObject, BadInputIsRefusedAndChangesNothing) {
  struct Case {
    SpringDef def;
    const char* field;
    const char* words;
  };
  const Stiffness k = 1 * N / m;
  const Frequency f = 1 * Hz;
  const std::array<ObjectRef, 2> ends{"world", ball_};
  const std::uint64_t before = world_.state_hash();
  const Case cases[] = {
      {{.between = {"hook", "bal"}, .stiffness = k}, "between", "ball"},
      {{.between = {ball_, "ball"}, .stiffness = k}, "between", "two different"},
      {{.stiffness = k}, "between", "two different"},
      {{.between = {ball_, spring_}, .stiffness = k}, "between", "bodies, points or the world"},
      {{.between = ends}, "stiffness", "or frequency is needed"},
      {{.between = ends, .stiffness = -k}, "stiffness", ""},
      {{.between = ends, .stiffness = k, .rest_length = std::numeric_limits<double>::quiet_NaN() * m},
       "rest_length",
       ""},
      {{.between = ends, .stiffness = k, .frequency = f}, "frequency", "both"},
      {{.between = ends, .stiffness = k, .damping = k * s, .damping_ratio = 1}, "damping_ratio", "both"},
      {{.between = ends, .stiffness = k, .axis = up}, "stiffness", "torsion_stiffness"},
      {{.between = ends, .frequency = f, .axis = Vec3{}}, "axis", "zero"},
      {{.between = ends, .frequency = f, .rest_angle = 1 * rad}, "rest_angle", "needs an axis"},
      {{.between = {hook_, ball_}, .frequency = f, .axis = up}, "between", "point"},
      {{.between = {hook_, ball_}, .anchors = {{up * m, up * m}}, .stiffness = k}, "anchors", "own position"},
      {{.name = "ball", .between = ends, .stiffness = k}, "name", "ball"}};
  for (const Case& bad : cases) {
    EXPECT_REFUSED(world_.add_spring(bad.def), bad.field, bad.words);
    EXPECT_REFUSED(spring_.redefine(bad.def), bad.field, bad.words);
  }
  EXPECT_EQ(world_.state_hash(), before);
}

}  // namespace
}  // namespace visviva::test
