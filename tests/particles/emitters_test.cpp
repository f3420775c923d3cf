#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <vector>

#include "dynamics/laboratory.hpp"
#include "support/refusal.hpp"
#include "units/near.hpp"

namespace visviva::test {
namespace {

struct Particle {
  Vec3 position;
  Vec3 velocity;
  double age = 0;
};

std::vector<Particle> particles_of(const Emitter& emitter) {
  const std::size_t count = emitter.particle_count();
  std::vector<Vector3<Length>> positions(count);
  std::vector<Vector3<Speed>> velocities(count);
  std::vector<Time> ages(count);
  emitter.read_positions(positions);
  emitter.read_velocities(velocities);
  emitter.read_ages(ages);
  std::vector<Particle> particles(count);
  for (std::size_t i = 0; i < count; ++i) particles[i] = {to_si(positions[i]), to_si(velocities[i]), to_si(ages[i])};
  return particles;
}

TEST(Emitters, AStreamIsEvenlySpacedAlongTheExactParabolaAtAnyStep) {
  for (const double step : {0.004, 1.0 / 60, 0.5, 3.0}) {
    World world = laboratory({}, gravity, step);
    const Emitter jet = world.add_emitter(
        {.position = up * m, .velocity = Vec3{3, 4, 0} * m / s, .rate = 100 * Hz, .gravity_scale = 0.5});
    run(world, 3);
    std::vector<Particle> particles = particles_of(jet);
    ASSERT_EQ(particles.size(), 100U) << step;
    std::ranges::sort(particles, {}, &Particle::age);
    for (std::size_t i = 0; i < particles.size(); ++i) {
      const double t = 0.01 * static_cast<double>(i);
      ASSERT_NEAR(particles[i].age, t, 1e-9);
      ASSERT_TRUE(is_near(particles[i].position, Vec3{3 * t, 1 + 4 * t - gravity * t * t / 4, 0}, 1e-9));
    }
    EXPECT_EQ(energy(world), 0);
  }
}

TEST(Emitters, ABurstLeavesOnceAndDiesOutEvenly) {
  World world = laboratory();
  const Emitter shell = world.add_emitter({.burst = 6000, .lifetime_spread = 0.5});
  shell.burst(4000);
  run(world, 0.5);
  EXPECT_EQ(shell.particle_count(), 10'000U);
  EXPECT_EQ(shell.definition().burst, 0);
  run(world, 0.25);
  EXPECT_NEAR(static_cast<double>(shell.particle_count()), 7500, 150);
  run(world, 0.75);
  EXPECT_EQ(shell.particle_count(), 0U);
}

TEST(Emitters, ParticlesFillTheirBoxAndConeEvenly) {
  constexpr int count = 20'000;
  const Vec3 axis = Vec3{1, 2, 2} / 3;
  World world = laboratory({}, 0);
  const Emitter spray = world.add_emitter({.size = Vec3{2, 0, 4} * m,
                                           .velocity = 10 * axis * m / s,
                                           .spread = 60 * deg,
                                           .speed_spread = 0.2,
                                           .burst = count});
  world.step();
  Vec3 heading;
  double squares = 0;
  for (const auto& [position, velocity, age] : particles_of(spray)) {
    const Vec3 start = position - velocity * age;
    ASSERT_TRUE(std::abs(start.x) <= 1 && std::abs(start.y) < 1e-12 && std::abs(start.z) <= 2);
    ASSERT_NEAR(magnitude(velocity), 10, 2);
    ASSERT_GE(dot(velocity, axis) / magnitude(velocity), 0.5 - 1e-12);
    heading += velocity / magnitude(velocity) / count;
    squares += dot(start, start) / count;
  }
  EXPECT_TRUE(is_near(heading, 0.75 * axis, 0.01));
  EXPECT_NEAR(squares, 20.0 / 12, 0.03);
}

TEST(Emitters, InAFlatWorldTheyFanOutWithinThePlane) {
  World world({.gravity = {}, .plane = WorldPlane::XY});
  const Emitter fan = world.add_emitter({.velocity = Vec3{0, 1, 5} * m / s, .spread = 90 * deg, .burst = 10'000});
  world.step();
  double rise = 0;
  for (const Particle& particle : particles_of(fan)) {
    ASSERT_TRUE(particle.position.z == 0 && std::abs(magnitude(particle.velocity) - 1) < 1e-12);
    rise += particle.velocity.y / 10'000;
  }
  EXPECT_NEAR(rise, 2 / std::numbers::pi, 0.01);
}

TEST(Emitters, DragOfAnyStrengthFollowsTheClosedForm) {
  for (const double rate : {0.5, 20.0, 1e6}) {
    World world = laboratory();
    world.set_air(AirDef{.density = 1.2 * kg / (m * m * m), .wind = Vec3{2, 0, 0} * m / s});
    const Emitter smoke =
        world.add_emitter({.burst = 1, .lifetime = 9 * s, .mass = 1 * kg, .linear_drag = rate * N * s / m});
    run(world, 2);
    const Vec3 terminal{2, -gravity / rate, 0};
    EXPECT_TRUE(is_near(particles_of(smoke)[0].position, terminal * (2 - (1 - std::exp(-2 * rate)) / rate), 1e-4))
        << rate;
  }
  World world = laboratory();
  world.set_air(AirDef{.density = 1.2 * kg / (m * m * m)});
  const Emitter rain =
      world.add_emitter({.burst = 1, .lifetime = 9 * s, .drag_coefficient = 0.5, .drag_area = 1e-3 * m * m});
  run(world, 2);
  const double terminal = std::sqrt(gravity / 0.3);
  EXPECT_NEAR(particles_of(rain)[0].position.y, -std::log(std::cosh(2 * gravity / terminal)) / 0.3, 2e-3);
}

TEST(Emitters, ParticlesBounceOffBodiesAndPushNone) {
  World world = laboratory({.friction = 0, .restitution = 0.5});
  const Body raft = world.add_body({.shape = cube(1), .mass = 1 * g, .position = -0.5 * up * m, .gravity_scale = 0});
  EmitterDef def{.position = 1.01 * up * m, .rate = 1000 * Hz, .lifetime = 0.8 * s, .radius = 1 * cm, .collides = true};
  const Emitter hail = world.add_emitter(def);
  def.collides = false;
  const Emitter ghosts = world.add_emitter(def);
  run(world, 1);
  const double landing = std::sqrt(2 / gravity);
  for (const auto& [position, velocity, age] : particles_of(hail)) {
    const double t = age - landing;
    ASSERT_NEAR(position.y - 0.01, t < 0 ? 1 - gravity * age * age / 2 : gravity * t * (landing - t) / 2, 5e-5);
  }
  EXPECT_TRUE(std::ranges::any_of(particles_of(ghosts), [](const Particle& p) { return p.position.y < -1; }));
  EXPECT_TRUE(is_near(raft.velocity(), {}, 0) && world.events().empty());
}

TEST(Emitters, ParticlesInStrongDragSettleOnTheGround) {
  World world = laboratory({.restitution = 1});
  world.add_body({.type = BodyType::Static, .shape = Plane{}});
  const Emitter dust = world.add_emitter({.position = 0.1 * up * m,
                                          .velocity = -20 * up * m / s,
                                          .spread = 80 * deg,
                                          .burst = 100,
                                          .lifetime = 9 * s,
                                          .radius = 1 * mm,
                                          .linear_drag = 0.05 * N * s / m,
                                          .collides = true});
  run(world, 4);
  for (const Particle& particle : particles_of(dust)) ASSERT_NEAR(particle.position.y, 1e-3, 1e-4);
}

TEST(Emitters, AreEditedSavedHashedAndDrawn) {
  World world;
  const Emitter torch =
      world.add_emitter({.name = "torch", .size = Vec3{1, 1, 1} * m, .rate = 600 * Hz, .user_data = 3});
  run(world, 0.5);
  const Snapshot saved = world.save();
  run(world, 1);
  const std::uint64_t later = world.state_hash();
  world.remove(torch);
  EXPECT_TRUE(world.emitters().empty() && world.debug_lines().empty());

  world.restore(saved);
  EXPECT_TRUE(world.emitter("torch") == torch && torch.user_data() == 3 && world.debug_lines().size() == 300);
  run(world, 1);
  EXPECT_EQ(world.state_hash(), later);

  world.restore(saved);
  torch.set_position(Vec3{100, 0, 0} * m);
  world.step();
  EXPECT_EQ(std::ranges::count_if(particles_of(torch), [](const Particle& p) { return p.position.x > 50; }), 10);
  EXPECT_EQ(torch.particle_count(), 310U);
}

TEST(Emitters, AnotherSeedGivesOtherParticles) {
  World world;
  std::vector<Emitter> emitters;
  for (const std::uint64_t seed : {1U, 1U, 2U})
    emitters.insert(emitters.end(), world.add_emitter({.size = Vec3{1, 1, 1} * m, .burst = 1, .seed = seed}));
  world.step();
  EXPECT_EQ(particles_of(emitters[0])[0].position, particles_of(emitters[1])[0].position);
  EXPECT_NE(particles_of(emitters[0])[0].position, particles_of(emitters[2])[0].position);
}

TEST(Emitters, BadInputIsRefusedAndChangesNothing) {
  World world;
  const Emitter torch = world.add_emitter({.burst = 5});
  world.step();
  const std::uint64_t before = world.state_hash();
  EXPECT_REFUSED(torch.redefine({.lifetime = 0 * s}), "lifetime");
  EXPECT_REFUSED(torch.redefine({.spread = 200 * deg}), "spread");
  EXPECT_REFUSED(torch.redefine({.collides = true}), "collides", "needs a radius");
  EXPECT_REFUSED(torch.redefine({.burst = 1, .material = "glass"}), "material");
  EXPECT_REFUSED(world.add_emitter({.rate = 1e9 * Hz}), "rate", "50000000");
  EXPECT_REFUSED(torch.burst(-1), "count");
  std::vector<Time> ages(4);
  EXPECT_REFUSED(torch.read_ages(ages), "ages", "exactly 5");
  EXPECT_EQ(world.state_hash(), before);
}

}  // namespace
}  // namespace visviva::test
