#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <numbers>
#include <string>
#include <vector>

#include "determinism/molecules_scene.hpp"
#include "molecules/fluids.hpp"
#include "support/job_systems.hpp"
#include "units/raw.hpp"

namespace visviva::test {
namespace {

using namespace units;
using detail::raw;

double separation(const Molecules& set) { return to_si(set.positions()[1].x - set.positions()[0].x); }

TEST(MolecularMotion, ABondVibratesAtItsFrequencyThroughTheSideOfTheBox) {
  MoleculesDef def = dimer(-8.9);
  def.box = Vec3{10, 10, 10} * m;
  def.atoms[1].species = "heavy";
  def.species = {{.name = "light"}, {.name = "heavy", .mass = 3 * kg}};
  def.potential = PotentialDef{.epsilon = 0.5 * J};
  def.bond_types = {{"stiff", 75 * N / m, 1 * m}};
  def.bonds = {{{0, 1}, "stiff"}};
  World world({.step = 1 * ms});
  const Molecules set = world.add_molecules(def);
  run(world, 1000);
  EXPECT_NEAR(separation(set), -9 + 0.1 * std::cos(10.0), 1e-5);
  EXPECT_NEAR(set.suggested_step().value().in(s), 2 * std::numbers::pi / 10 / 100, 1e-12);
}

// The frequency of a Morse oscillator falls as the root of the energy that it lacks to part.
TEST(MolecularMotion, AMorseDimerHasItsAnharmonicPeriod) {
  MoleculesDef def = dimer(1.5);
  def.potential = {.type = PotentialType::Morse, .epsilon = 3 * J, .rest_length = 1 * m, .alpha = 2 / m};
  const double lacking = 1 - square(1 - std::exp(-1.0));
  const double period = 2 * std::numbers::pi / (2 * std::sqrt(2 * 3 * lacking / 0.5));
  World world({.step = period / 2000 * s});
  const Molecules set = world.add_molecules(def);
  run(world, 1000);
  EXPECT_NEAR(separation(set), 1 - std::log(2 - std::exp(-1.0)) / 2, 1e-5);
  run(world, 1000);
  EXPECT_NEAR(separation(set), 1.5, 1e-5);
}

TEST(MolecularMotion, ConservesMomentumAndEnergyToSecondOrder) {
  const auto worst_error = [](int steps) {
    World world({.step = 2.0 / steps * s});
    const Molecules set = world.add_molecules(crystal(4, 1.44));
    EXPECT_NEAR(set.temperature().in(K), 1.44, 1e-12);
    const double start = energy_of(set);
    double worst = 0;
    for (int step = 0; step < steps; ++step) {
      world.step();
      worst = std::max(worst, std::abs(energy_of(set) / start - 1));
    }
    EXPECT_LT(length(raw(world.momentum())), 1e-3);
    EXPECT_NEAR(to_si(world.kinetic_energy() + world.potential_energy()), energy_of(set), 1e-9);
    return worst;
  };
  const double coarse = worst_error(400);
  EXPECT_LT(coarse, 1e-3);
  EXPECT_NEAR(coarse / worst_error(800), 4, 0.4);
}

TEST(MolecularMotion, RealUnitsFollowReducedOnes) {
  const Length sigma = 3.405 * angstrom;
  const Energy epsilon = 10.3 * meV;
  const Time tau = sigma * sqrt(39.948 * dalton / epsilon);
  World reduced({.step = 0.005 * s});
  World real({.step = 0.005 * tau});
  const Molecules a = reduced.add_molecules(crystal(3, 1));
  const Molecules b = real.add_molecules(
      {.lattice = LatticeDef{.cells = {3, 3, 3}, .number_density = 0.8442 / cube(sigma), .species = {"Ar"}},
       .temperature = Temperature{} + epsilon / boltzmann_constant,
       .potential = PotentialDef{.epsilon = epsilon, .sigma = sigma, .force_shift = true}});
  run(reduced, 100);
  run(real, 100);
  EXPECT_NEAR(b.positions()[50].y / sigma, a.positions()[50].y / m, 1e-4);
  EXPECT_NEAR(b.pressure().value() * cube(sigma) / epsilon, a.pressure().value().in(Pa), 1e-3);
}

// In the canonical ensemble the temperature has a variance of 2 T² over the degrees of freedom.
TEST(Thermostat, GivesTheCanonicalMeanAndVarianceAndAccountsForItsHeat) {
  for (const ThermostatType type : {ThermostatType::Langevin, ThermostatType::NoseHoover}) {
    MoleculesDef def = crystal(3, 0.5);
    def.thermostat = {type, 2 * K, 0.1 * s};
    World world({.step = 0.003 * s});
    const Molecules set = world.add_molecules(def);
    const double start = energy_of(set);
    run(world, 2000);
    EXPECT_NEAR(energy_of(set) - start, to_si(set.heat()), 0.01 * to_si(set.heat()));
    constexpr int samples = 20'000;
    double mean = 0;
    double variance = 0;
    for (int i = 0; i < samples; ++i) {
      world.step();
      mean += set.temperature().in(K) / samples;
      variance += square(set.temperature().in(K)-2) / samples;
    }
    EXPECT_NEAR(mean, 2, 0.03);
    EXPECT_NEAR(variance / (2 * 4.0 / 321), 1, 0.2);
  }
}

TEST(Thermostat, NoseHooverSoonHeatsALargeSetAndKeepsItsMomentum) {
  World world({.step = 0.005 * s});
  const Molecules set = world.add_molecules(crystal(8, 0.1));
  std::vector<Vector3<Speed>> velocities = set.velocities();
  for (Vector3<Speed>& velocity : velocities) velocity.x += 1 * m / s;
  set.set_velocities(velocities);
  set.set_thermostat(ThermostatDef{ThermostatType::NoseHoover, 1.5 * K, 0.1 * s});
  run(world, 1200);
  EXPECT_NEAR(set.temperature().in(K), 1.5, 0.1);
  EXPECT_NEAR(to_si(world.momentum().x), 2048, 1e-2);
}

// Ornstein and Fürth: the mean square shift is 6 (kT/m) τ (t − τ + τ exp(−t/τ)).
TEST(Thermostat, LangevinAtomsDiffuseAsEinsteinSaid) {
  MoleculesDef def = crystal(10, 3);
  def.potential.reset();
  def.mass = 2 * kg;
  def.thermostat = {.time_constant = 0.5 * s};
  World world({.step = 0.05 * s});
  const Molecules set = world.add_molecules(def);
  const std::vector<Vector3<Length>> before = set.positions();
  run(world, 100);
  const std::vector<Vector3<Length>> after = set.positions();
  double mean_square = 0;
  for (std::size_t i = 0; i < before.size(); ++i) mean_square += square(length(raw(after[i] - before[i]))) / 4000;
  EXPECT_NEAR(mean_square / (6 * 1.5 * 0.5 * 4.5), 1, 0.04);
  const double side = to_si(set.definition().box.value().x);
  for (const Vector3<Length>& inside : set.wrapped_positions()) ASSERT_NEAR(to_si(inside.x), side / 2, side / 2);
}

TEST(MolecularMotion, KeepsToThePlaneOfA2DWorld) {
  MoleculesDef def = crystal(10, 1);
  def.lattice = {.type = LatticeType::SimpleCubic, .cells = {10, 10, 1}, .spacing = 1.2 * m};
  def.periodic[2] = false;
  def.thermostat = ThermostatDef{};
  World world({.step = 0.005 * s, .plane = WorldPlane::XY});
  const Molecules set = world.add_molecules(def);
  EXPECT_NEAR(to_si(set.kinetic_energy()), 99, 1e-9);
  run(world, 100);
  for (const Vector3<Length>& position : set.positions()) ASSERT_EQ(position.z, 0 * m);
}

TEST(MolecularMotion, StretchesWithItsBox) {
  World world({.step = 0.005 * s});
  const Molecules set = world.add_molecules(crystal(3, 1));
  run(world, 50);
  MoleculesDef def = set.definition();
  def.box.value().x *= 1.1;
  set.redefine(def);
  EXPECT_NEAR(set.positions()[70].x / def.atoms[70].position.x, 1.1, 1e-12);
  EXPECT_EQ(set.positions()[70].y, def.atoms[70].position.y);
}

TEST(MolecularMotion, ASetThatBlowsUpIsRemovedAndTheOthersGoOn) {
  World world({.step = 0.1 * s});
  MoleculesDef stiff = dimer(1.1);
  stiff.bonds = {{{0, 1}, "", 1e4 * N / m, 1 * m}};
  const Molecules sets[] = {world.add_molecules(crystal(3, 1)), world.add_molecules(stiff)};
  const Molecules calm = world.add_molecules(dimer(1));
  std::size_t events = 0;
  for (int step = 0; step < 20; ++step) {
    world.step();
    events += std::ranges::count(world.events(), EventType::Diverge, &Event::type);
    ASSERT_TRUE(std::isfinite(to_si(world.kinetic_energy() + world.potential_energy())));
  }
  EXPECT_EQ(events, 2U);
  EXPECT_FALSE(sets[0].exists() || sets[1].exists());
  EXPECT_TRUE(calm.exists());
}

std::uint64_t hash_with(const Execution& execution) {
  World world = molecules_scene(12, execution);
  run(world, 40);
  EXPECT_EQ(world.molecule_sets().size(), 3U);
  return world.state_hash();
}

TEST(MoleculesEverywhere, AreTheSameOnAnyThreadsAndInstructionSet) {
  const std::uint64_t expected = hash_with({.threads = 1});
  for (const int threads : {2, 5}) EXPECT_EQ(hash_with({.threads = threads}), expected) << threads;
  EXPECT_EQ(hash_with({.job_system = std::make_shared<SerialJobs>(true)}), expected);
  for (const std::string& simd : simd_names()) EXPECT_EQ(hash_with({.simd = simd}), expected) << simd;
}

TEST(MoleculesEverywhere, AreTheSameAfterARestore) {
  World unbroken = molecules_scene(3, {});
  World resumed;
  for (int step = 0; step < 90; ++step) {
    if (step % 7 == 0) resumed.restore(unbroken.save());
    unbroken.step();
    resumed.step();
    ASSERT_EQ(resumed.state_hash(), unbroken.state_hash()) << step;
    ASSERT_EQ(resumed.potential_energy(), unbroken.potential_energy()) << step;
  }
}

}  // namespace
}  // namespace visviva::test
