#include <gtest/gtest.h>

#include "dynamics/laboratory.hpp"
#include "world/world_state.hpp"

namespace visviva::test {
namespace {

using detail::Coupling;
using detail::GroupView;

/// Springs of no length between centers of mass, written as a feature outside the core would be.
class Tethers final : public detail::SubstepClient {
 public:
  Tethers(World& world, double stiffness) : stiffness_(stiffness) {
    detail::Access::state(world).features.rigid.system.add_client(*this);
  }

  void tie(const Body& a, const Body& b) { all_.push_back({detail::size_of(all_), a.id().index, b.id().index}); }

  [[nodiscard]] std::span<const Coupling> couplings() const override { return all_; }
  void prepare(const GroupView& /*group*/, std::span<const Coupling> items) override { prepared += items.size(); }
  void finish(const GroupView& /*group*/, std::span<const Coupling> items) override { finished += items.size(); }

  void substep(GroupView& group, std::span<const Coupling> items) override {
    for (const auto [item, a, b] : items) {
      const detail::Vec3d stretch = group.motion(b).pose.position - group.motion(a).pose.position;
      const detail::Vec3d impulse = stretch * (stiffness_ * group.substep() / 2);
      group.apply_impulse(a, impulse, {});
      group.apply_impulse(b, -impulse, {});
    }
  }

  std::size_t prepared = 0;
  std::size_t finished = 0;

 private:
  double stiffness_;
  std::vector<Coupling> all_;
};

Body add_bob(World& world, const Vec3& place, BodyType type = BodyType::Dynamic) {
  return world.add_body({.type = type, .shape = Sphere{}, .mass = 1 * kg, .position = place * m, .collides = false});
}

TEST(SubstepClient, ASpringUnderGravityKeepsItsAmplitudeAndPeriod) {
  constexpr double omega = 6;
  World world = laboratory();
  Tethers tethers(world, omega * omega);
  const Body bob = add_bob(world, {0.2, 0, 0});
  tethers.tie(add_bob(world, {}, BodyType::Static), bob);
  run(world, 10, [&] {
    const double phase = omega * to_si(world.time());
    const Vec3 exact{0.2 * std::cos(phase), gravity / (omega * omega) * (std::cos(phase) - 1), 0};
    ASSERT_LT(magnitude(position(bob) - exact), 1e-3);
  });
  EXPECT_EQ(tethers.prepared, 600U);
  EXPECT_EQ(tethers.finished, 600U);
}

TEST(SubstepClient, CoupledBodiesSleepAndWakeTogether) {
  World world({.gravity = {}});
  Tethers tethers(world, 1);
  const Body a = add_bob(world, {});
  const Body b = add_bob(world, {});
  run(world, 1);
  tethers.tie(a, b);
  world.step();
  ASSERT_TRUE(a.asleep() && b.asleep());
  EXPECT_EQ(tethers.prepared, 0U);

  a.set_velocity(up * m / s);
  run(world, 2);
  EXPECT_FALSE(b.asleep());
  EXPECT_NEAR(velocity(b).y, (1 - std::cos(2 * std::sqrt(2))) / 2, 1e-4);
}

}  // namespace
}  // namespace visviva::test
