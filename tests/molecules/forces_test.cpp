#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>
#include <string>
#include <vector>

#include "molecules/fluids.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"

namespace visviva::test {
namespace {

using namespace units;
using detail::raw;
using detail::Vec3d;

constexpr double pi = std::numbers::pi;

/// Sums over all pairs of a set with species A and B, straight from the textbook formulas and their slopes.
class EveryPair {
 public:
  explicit EveryPair(const MoleculesDef& def) : forces(def.atoms.size()), def_(def), potential_(def.potential.value()) {
    for (std::uint32_t i = 0; i < def.atoms.size(); ++i)
      for (std::uint32_t j = 0; j < i; ++j) add(i, j);
  }

  double energy = 0;
  double virial = 0;
  std::vector<Vec3d> forces;

 private:
  [[nodiscard]] double plain(double r, int b_count) const {
    const double epsilon = std::pow(0.5, b_count / 2.0);
    const double sigma = 1 - 0.1 * b_count;
    if (potential_.type == PotentialType::Morse) return epsilon * (square(1 - std::exp(-3 * (r - 1.1))) - 1);
    return 4 * epsilon * (std::pow(sigma / r, 12) - std::pow(sigma / r, 6));
  }

  void add(std::uint32_t i, std::uint32_t j) {
    Vec3d apart = raw(def_.atoms[i].position - def_.atoms[j].position);
    const Vec3d box = raw(def_.box.value_or(Vector3<Length>{}));
    const auto nearest = [&](double x, double side, int axis) {
      return side > 0 && def_.periodic[axis] ? std::remainder(x, side) : x;
    };
    apart = {nearest(apart.x, box.x, 0), nearest(apart.y, box.y, 1), nearest(apart.z, box.z, 2)};
    const double r = length(apart);
    const double cutoff = to_si(potential_.cutoff.value());
    const bool bonded = i == j + 1 && j % 2 == 0 && j / 2 < def_.bonds.size();
    if (r >= cutoff && !bonded) return;
    const int b_count = static_cast<int>(def_.atoms[i].species == "B") + static_cast<int>(def_.atoms[j].species == "B");
    const auto slope = [](const auto& f, double x) { return (f(x + 1e-5) - f(x - 1e-5)) / 2e-5; };
    const auto unshifted = [&](double x) { return plain(x, b_count); };
    const auto u = [&](double x) {
      if (bonded) return 5 * square(x - 1);
      const double shift = potential_.shift || potential_.force_shift ? unshifted(cutoff) : 0;
      return unshifted(x) - shift - (potential_.force_shift ? slope(unshifted, cutoff) * (x - cutoff) : 0);
    };
    energy += u(r);
    virial -= r * slope(u, r);
    forces[i] -= apart * (slope(u, r) / r);
    forces[j] += apart * (slope(u, r) / r);
  }

  const MoleculesDef& def_;
  PotentialDef potential_;
};

/// A jittered grid in a box that is tight, roomy, vast, partly open or absent.
MoleculesDef random_set(Random& random) {
  const std::uint32_t nx = 2 + random.below(14);
  const std::uint32_t ny = 2 + random.below(6);
  const std::uint32_t nz = 2 + random.below(6);
  const bool morse = random.one_in(3);
  const bool mixed = random.one_in(2);
  MoleculesDef def{.reduced_units = true, .species = {{.name = "A"}}};
  if (mixed) def.species.push_back({.name = "B", .epsilon = 0.5 * J, .sigma = 0.8 * m});
  if (morse) def.species.back().sigma.reset();
  const Vec3d corner = random.vector(50);
  def.atoms.reserve(std::size_t{nx} * ny * nz);
  for (std::uint32_t i = 0; i < nx * ny * nz; ++i) {
    const detail::V3<std::uint32_t> cell{i % nx, i / nx % ny, i / nx / ny};
    const Vec3d place = corner + Vec3d{1.2 * cell.x, 1.2 * cell.y, 1.2 * cell.z} + random.vector(0.15);
    def.atoms.push_back(
        {mixed && random.one_in(3) ? "B" : "A", detail::with_unit<Length>(place), random.vector_of(2 * m / s)});
  }
  const auto side = [&](std::uint32_t count) {
    return 1.2 * count * (random.one_in(2) ? 1 : std::pow(10, random.between(0, 5)));
  };
  const Vec3 box{side(nx), side(ny), side(nz)};
  if (!random.one_in(5)) def.box = box * m;
  if (random.one_in(4)) def.periodic[random.below(3)] = false;
  const double cutoff = std::min({random.between(1.5, 4), box.x / 2, box.y / 2, box.z / 2});
  def.potential = {.cutoff = cutoff * m, .shift = random.one_in(2), .force_shift = random.one_in(3)};
  if (morse) def.potential = {PotentialType::Morse, {}, {}, 1.1 * m, 3 / m, cutoff * m, false, random.one_in(2)};
  if (random.one_in(3)) def.skin = random.between(0, 2) * m;
  def.bonds.resize(random.one_in(2) ? nx / 2 : 0);
  for (std::uint32_t i = 0; i < def.bonds.size(); ++i) def.bonds[i] = {{2 * i, 2 * i + 1}, "", 10 * N / m, 1 * m};
  return def;
}

TEST(MolecularForces, AgreeWithASumOverAllPairsInAnyBoxAtAnyTime) {
  Random random(11);
  for (int trial = 0; trial < 120; ++trial) {
    World world({.step = 0.002 * s}, {.threads = 1});
    const Molecules set = world.add_molecules(random_set(random));
    run(world, static_cast<int>(random.below(90)));
    const MoleculesDef now = set.definition();
    const EveryPair expected(now);
    const auto count = static_cast<double>(now.atoms.size());
    ASSERT_NEAR(to_si(set.potential_energy()), expected.energy, 1e-7 * count) << trial;
    ASSERT_NEAR(to_si(set.virial()), expected.virial, 1e-5 * count) << trial;
    const std::vector<Vector3<Force>> forces = set.forces();
    for (std::size_t i = 0; i < forces.size(); ++i)
      ASSERT_LT(length(raw(forces[i]) - expected.forces[i]), 1e-3) << trial << ", atom " << i;
  }
}

TEST(MolecularForces, DoNotReachAtomsThatHaveFlownFarAway) {
  MoleculesDef def = dimer(1.5);
  def.potential = PotentialDef{.cutoff = 3 * m};
  def.skin = 1 * m;
  // These are where the grid folds them onto the first two.
  def.atoms.push_back({.position = Vec3{4096, 0.5, 0} * m});
  def.atoms.push_back({.position = Vec3{1, 0x1p30, 0} * m});
  World world;
  const Molecules set = world.add_molecules(def);
  EXPECT_NEAR(to_si(set.forces()[1].x), 48 * std::pow(1.5, -13) - 24 * std::pow(1.5, -7), 1e-5);
  EXPECT_EQ(set.forces()[2], Vector3<Force>{});
  EXPECT_EQ(set.forces()[3], Vector3<Force>{});
}

TEST(MolecularForces, APairOverridesTheMixingRule) {
  MoleculesDef def = dimer(0.8 * std::pow(2, 1 / 6.0));
  def.atoms[1].species = "B";
  def.potential = PotentialDef{};
  def.pairs = {{.between = {"B", "X"}, .epsilon = 1.5 * J, .sigma = 0.8 * m}};
  World world;
  const Molecules set = world.add_molecules(def);
  EXPECT_NEAR(to_si(set.potential_energy()), -1.5, 1e-12);
  EXPECT_NEAR(to_si(set.forces()[0].x), 0, 1e-4);
}

// The lattice sums for fcc are 12.13188 and 14.45392, in units of the distance between neighbors.
TEST(MolecularForces, ArgonHasTheCohesionOfItsLatticeSums) {
  const Energy epsilon = 119.8 * K * boltzmann_constant;
  const Length sigma = 3.405 * angstrom;
  const Length neighbor = sigma * std::pow(2 * 12.13188 / 14.45392, 1 / 6.0);
  World world;
  const Molecules set = world.add_molecules(
      {.species = {{.name = "Ar"}},
       .lattice = LatticeDef{.cells = {8, 8, 8}, .spacing = neighbor * std::numbers::sqrt2},
       .potential = PotentialDef{.epsilon = epsilon, .sigma = sigma, .cutoff = 6 * sigma, .tail_correction = true}});
  EXPECT_NEAR(set.potential_energy() / epsilon / 2048, -square(14.45392) / (2 * 12.13188), 2e-3);
  EXPECT_NEAR(set.virial() / epsilon / 2048, 0, 2e-2);
  EXPECT_NEAR(set.mass().in(dalton), 2048 * 39.948, 1e-6);
}

TEST(MolecularForces, MorsesTailIsItsIntegral) {
  MoleculesDef def = dimer(5);
  def.box = Vec3{10, 10, 10} * m;
  def.potential = {
      .type = PotentialType::Morse, .rest_length = 1 * m, .alpha = 2 / m, .cutoff = 2 * m, .tail_correction = true};
  double energy = 0;
  double virial = 0;
  for (int i = 0; i < 20'000; ++i) {
    const double r = 2 + (i + 0.5) * 1e-3;
    const double e = std::exp(2 * (1 - r));
    const double pairs = 2 * 4 * pi * r * r * 1e-3 / 1000;
    energy += pairs * e * (e - 2);
    virial += pairs * r * 4 * e * (e - 1);
  }
  World world;
  const Molecules set = world.add_molecules(def);
  EXPECT_NEAR(to_si(set.potential_energy()) / energy, 1, 1e-5);
  EXPECT_NEAR(to_si(set.virial()) / virial, 1, 1e-5);
}

TEST(RadialDistribution, CountsTheShellsOfALattice) {
  const auto neighbors_within = [](LatticeType type, double range, const RadialDistributionDef& def, double density) {
    World world;
    const Molecules set =
        world.add_molecules({.reduced_units = true, .lattice = LatticeDef{type, {6, 6, 6}, {}, 1 * m, {"A", "B"}}});
    double count = 0;
    for (const RadialBin& bin : set.radial_distribution(def)) {
      const double r = to_si(bin.distance);
      if (r < range) count += bin.g * density * 4 * pi / 3 * (cube(r + 0.015) - cube(r - 0.015));
    }
    return count;
  };
  EXPECT_NEAR(neighbors_within(LatticeType::FaceCentered, 0.9, {3 * m}, 863 / 216.0), 12, 1e-9);
  EXPECT_NEAR(neighbors_within(LatticeType::FaceCentered, 1.3, {3 * m}, 863 / 216.0), 12 + 6 + 24, 1e-9);
  EXPECT_NEAR(neighbors_within(LatticeType::SimpleCubic, 1.5, {3 * m}, 215 / 216.0), 6 + 12, 1e-9);
  EXPECT_NEAR(neighbors_within(LatticeType::BodyCentered, 1.2, {3 * m, 100, {{"A", "B"}}}, 1), 8, 1e-9);
  EXPECT_NEAR(neighbors_within(LatticeType::BodyCentered, 1.2, {3 * m, 100, {{"B", "B"}}}, 215 / 216.0), 6, 1e-9);
}

TEST(RadialDistribution, IsOneInAnIdealGasWhichObeysTheGasLaw) {
  World world({.step = 100 * ps});
  const Molecules gas = world.add_molecules({.lattice = LatticeDef{.cells = {10, 10, 10}, .species = {"He", "Xe"}},
                                             .box = Vec3{50, 60, 70} * nm,
                                             .temperature = 300 * K});
  run(world, 100);
  for (const RadialBin& bin : gas.radial_distribution({.bins = 4})) EXPECT_NEAR(bin.g, 1, 0.05);
  EXPECT_NEAR(gas.pressure().value().in(Pa), 3999 * 1.380649e-23 * 300 / (50 * 60 * 70 * 1e-27), 1e-3);
  EXPECT_REFUSED(gas.radial_distribution({.range = 26 * nm}), "range", "half the box, 250 Å");
  EXPECT_REFUSED(gas.radial_distribution({.between = {{"He", "Ne"}}}), "between", "not a species");
}

TEST(MoleculesInput, IsRefusedWithItsCause) {
  World world;
  const auto changed = [&](const auto& change) {
    MoleculesDef def = dimer(1);
    def.box = Vec3{8, 9, 10} * m;
    def.potential = PotentialDef{};
    change(def);
    return world.add_molecules(def);
  };
  using Def = MoleculesDef;
  EXPECT_REFUSED(changed([](Def& d) { d.atoms[1].position = {}; }), "atoms", "atoms 0 and 1 coincide");
  EXPECT_REFUSED(changed([](Def& d) { d.atoms[1].position.x = 8.001 * m; }), "atoms", "through the sides of the box");
  EXPECT_REFUSED(changed([](Def& d) { d.atoms[1].position.x = NAN * m; }), "atoms.position", "finite");
  EXPECT_REFUSED(changed([](Def& d) { d.atoms.clear(); }), "atoms", "no atoms");
  EXPECT_REFUSED(changed([](Def& d) { d.potential = {.cutoff = 4.01 * m}; }), "potential.cutoff", "half the box, 4,");
  EXPECT_REFUSED(changed([](Def& d) { d.potential = {.alpha = 1 / m}; }), "potential", "takes sigma");
  EXPECT_REFUSED(changed([](Def& d) { d.potential = {.type = PotentialType::Morse}; }), "potential.rest_length");
  EXPECT_REFUSED(changed([](Def& d) { d.reduced_units = false; }), "mass", "no chemical element");
  EXPECT_REFUSED(changed([](Def& d) { d.lattice = LatticeDef{}; }), "lattice", "has atoms already");
  EXPECT_REFUSED(changed([](Def& d) { d.species = {{"A"}, {"A"}}; }), "species", "twice");
  EXPECT_REFUSED(changed([](Def& d) { d.pairs = {{{"X", "Y"}}}; }), "pairs", "not a species");
  EXPECT_REFUSED(changed([](Def& d) { d.bonds = {{{0, 2}}}; }), "bonds", "from 0 to 1");
  EXPECT_REFUSED(changed([](Def& d) { d.bonds = {{{1, 1}}}; }), "bonds", "itself");
  EXPECT_REFUSED(changed([](Def& d) { d.bonds = {{{0, 1}, "CH"}}; }), "bonds", "not a bond type");
  EXPECT_REFUSED(changed([](Def& d) { d.thermostat = ThermostatDef{}; }), "thermostat.temperature");
  EXPECT_REFUSED(world.add_molecules(dimer(0)), "atoms", "coincide");
  EXPECT_REFUSED(world.add_molecules(crystal(1000, 1)), "lattice.cells");
  EXPECT_TRUE(world.molecule_sets().empty());

  const Molecules set = world.add_molecules(crystal(3, 1));
  const std::uint64_t hash = world.state_hash();
  EXPECT_REFUSED(set.set_positions(std::vector<Vector3<Length>>(108)), "atoms", "coincide");
  EXPECT_REFUSED(set.set_velocities({}), "velocities", "as many");
  EXPECT_REFUSED(set.set_thermostat(ThermostatDef{ThermostatType::NoseHoover, 0 * K}), "thermostat.temperature");
  EXPECT_EQ(world.state_hash(), hash);
}

}  // namespace
}  // namespace visviva::test
