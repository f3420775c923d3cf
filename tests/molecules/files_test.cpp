// Some of these run the program, which is at VISVIVA_PROGRAM.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "cli/program.hpp"
#include "support/data.hpp"
#include "support/refusal.hpp"
#include "visviva/molecule_files.hpp"
#include "visviva/scene.hpp"
#include "visviva/units.hpp"
#include "visviva/world.hpp"

namespace visviva::detail {
namespace {

using namespace units;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view water = R"(LAMMPS data file via write_data, timestep = 0, units = real

3 atoms
2 atom types
2 bonds
1 bond types
1 angles
-10 10 xlo xhi
0 20 ylo yhi
0 30 zlo zhi
0 0 0 xy xz yz

Masses

1 15.999 # O
2 1.008 # H

Pair Coeffs # lj/cut/coul/long

1 0.1553 3.166
2 0 0

Bond Coeffs # harmonic

1 450 1.0

Atoms # full

30 1 2 0.4 9.5 1 1 0 0 0
10 1 1 -0.8 -9.4 1 1 1 0 0
20 1 2 0.4 -9.4 2 1 1 0 0

Velocities

10 0.001 0 0
20 0 0 0
30 0 0 0

Bonds

1 1 10 20
2 1 10 30

Angles

1 1 20 10 30
)";

constexpr std::string_view two_atoms = "title\n2 atoms\n2 atom types\n0 9 xlo xhi\n0 9 ylo yhi\n0 9 zlo zhi\n\n";

constexpr std::string_view melt = R"([world]
step = 0.005
duration = 0.1

[molecules]
reduced_units = true
lattice = { type = "fcc", cells = 3, number_density = 0.8442 }
potential = { type = "lennard-jones", epsilon = 1, sigma = 1, cutoff = 2.5, shift = true }
temperature = 1.44
)";

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  return std::string(text).replace(text.find(from), from.size(), to);
}

class MoleculeFiles : public Program {
 protected:
  MoleculeFiles() { folder_.write("melt.toml", melt); }

  MoleculeFile read(std::string_view text, const MoleculeFileOptions& options = {}) {
    folder_.write("atoms", text);
    return read_molecule_file(folder_ / "atoms", options);
  }
};

class MoleculeSamples : public MoleculeFiles {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(data_)) GTEST_SKIP() << data_ << " is absent";
  }

  std::filesystem::path data_ = std::filesystem::absolute(test::data_folder(VISVIVA_SOURCE_DIR)) / "md";
};

void expect_five_digits(double value, const std::string& published) {
  const double expected = std::stod(published);
  EXPECT_NEAR(value, expected, 0.5e-4 * std::pow(10, std::floor(std::log10(std::abs(expected)))));
}

TEST_F(MoleculeSamples, MatchNistToFiveDigits) {
  const std::vector<std::string> rows = split(contents_of(data_ / "nist-lj" / "reference.csv"), '\n');
  ASSERT_EQ(rows.size(), 13U);
  for (std::size_t row = 1; row < rows.size(); ++row) {
    SCOPED_TRACE(rows[row]);
    const std::vector<std::string> cells = split(rows[row], ',');
    const std::filesystem::path file = data_ / "nist-lj" / ("lj_sample_config_periodic" + cells[0] + ".txt");
    const bool truncated = cells[3] == "truncated";
    folder_.write("nist.toml", "[molecules]\nreduced_units = true\nfile = '" + file.string() +
                                   "'\npotential = { cutoff = " + cells[4] +
                                   (truncated ? " }" : ", force_shift = true }"));
    const nlohmann::json report = visviva("run nist.toml --duration 0 --json").json();
    expect_five_digits(report["potential_energy_j"], cells[5]);
    expect_five_digits(report["molecules"]["molecules"]["virial_j"], cells[6]);
    if (!truncated) continue;

    MoleculesDef def = read_molecule_file(file).molecules;
    def.potential = {.cutoff = std::stod(cells[4]) * m, .tail_correction = true};
    World world;
    expect_five_digits(world.add_molecules(def).potential_energy().in(J)-report["potential_energy_j"].get<double>(),
                       cells[7]);
  }
}

TEST_F(MoleculeSamples, LoadAndSayWhatIsLeftOut) {
  const MoleculeFile solvated = read_molecule_file(data_ / "solvated.lmp");
  EXPECT_EQ(solvated.molecules.bonds.size(), 6248U);
  EXPECT_NEAR(solvated.molecules.box.value().z.in(angstrom), 163.035995, 1e-9);
  EXPECT_THAT(solvated.warnings,
              ElementsAre(AllOf(HasSubstr("Angles (8100"), HasSubstr("Dihedrals"), HasSubstr("Impropers"))));
  World world;
  EXPECT_EQ(world.add_molecules(solvated.molecules).atom_count(), 7772U);
  EXPECT_EQ(visviva("check --json '" + (data_ / "solvated.lmp").string() + "'").json()["atoms"], 7772);

  MoleculesDef outside = read_molecule_file(data_ / "molid.lmp").molecules;
  outside.mass = 65 * dalton;
  EXPECT_NEAR(world.add_molecules(outside).wrapped_positions()[1].z.in(angstrom), 6.036003, 1e-9);

  EXPECT_REFUSED(read_molecule_file(data_ / "extended.xyz"), "", "extended.xyz:2: the cell is triclinic");
  const MoleculeFile last = read_molecule_file(data_ / "extended.xyz", {.frame = -1});
  EXPECT_EQ(last.molecules.atoms.size(), 8U);
  EXPECT_THAT(last.warnings, ElementsAre(HasSubstr("the column strings")));
}

TEST_F(MoleculeFiles, LammpsDataGivesAtomsInOrderOfIdWithImagesAndCoefficients) {
  auto [def, warnings] = read(water);
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("left out charges; molecule IDs; Angles")));
  EXPECT_EQ(def.atoms[0].species, "O");
  EXPECT_NEAR(def.atoms[0].position.x.in(angstrom), 10.6, 1e-12);
  EXPECT_NEAR(def.atoms[0].velocity.x.in(m / s), 100, 1e-9);
  EXPECT_NEAR(def.species[0].epsilon.value().in(kJ / mol), 0.1553 * 4.184, 1e-12);
  def.potential = PotentialDef{};
  World world;
  EXPECT_NEAR(world.add_molecules(def).potential_energy().in(kcal / mol), 450 * 0.1 * 0.1, 1e-9);

  const std::string silent = replaced(water, ", units = real", "");
  EXPECT_THAT(read(silent).warnings, ElementsAre(HasSubstr("Velocities, whose units are not known")));
  EXPECT_EQ(read(silent).molecules.atoms[0].velocity.x, Speed{});
  EXPECT_NEAR(read(silent, {MoleculeUnits::Metal}).molecules.atoms[0].velocity.x.in(m / s), 0.1, 1e-12);
  EXPECT_EQ(read(replaced(water, " # full", "")).molecules.atoms[2].position, def.atoms[2].position);
}

TEST_F(MoleculeFiles, MistakesAreNamedByLine) {
  EXPECT_REFUSED(read(replaced(water, "0 0 0 xy", "1 0 0 xy")), "", ":11: the cell is triclinic");
  EXPECT_REFUSED(read(replaced(water, "3 atoms", "4 atoms")), "", ":27: Atoms has 3 rows, but the header says 4");
  EXPECT_REFUSED(read(replaced(water, "1 10 30", "1 10 31")), "", ":42: there is no atom 31");
  EXPECT_REFUSED(read(replaced(water, "30 1 2", "30 1 3")), "", ":29: type 3 is not");
  EXPECT_REFUSED(read(replaced(water, "9.5", "nan")), "", R"(:29: "nan" is not a finite number)");
  EXPECT_REFUSED(read(replaced(water, "full", "sphere")), "", R"(atom style "sphere" is not supported)");
  EXPECT_REFUSED(read("2\n\nAr 0 0 0\n"), "", ":1: the file ends before");
  EXPECT_REFUSED(read("1\n\nAr 0 0 0\nAr 1 1 1\n"), "", ":4: there are more atoms than the 1");
  EXPECT_REFUSED(read("1\n\nAr 0 0\n"), "", ":3: \"Ar 0 0\" has too few columns");
  EXPECT_REFUSED(read("1\nLattice=\"1 2 3\"\nAr 0 0 0\n"), "", ":2: lattice must have 9");
  EXPECT_REFUSED(read(""), "", "neither XYZ nor LAMMPS");
}

TEST_F(MoleculeFiles, XyzMayHaveQuotedKeysAndFortranExponents) {
  const MoleculesDef def = read("1\n\"Lattice\" = \"5 0 0 0 6 0 0 0 7\"\nAr 1.5D+00 25d-1 0\n").molecules;
  EXPECT_NEAR(def.box.value().z.in(angstrom), 7, 1e-12);
  EXPECT_NEAR(def.atoms[0].position.x.in(angstrom), 1.5, 1e-12);
  EXPECT_NEAR(def.atoms[0].position.y.in(angstrom), 2.5, 1e-12);
}

TEST_F(MoleculeFiles, LammpsMayLeaveOutZAndBeginRowsWithLabels) {
  const MoleculesDef def = read(
                               "flat\n1 atoms\n1 atom types\n0 9 xlo xhi\n0 9 ylo yhi\n\nAtom Type Labels\n\n1 bead\n\n"
                               "Masses\n\nbead 12\n\nAtoms # atomic\n\n1 bead 1 2 0\n")
                               .molecules;
  EXPECT_NEAR(def.origin.z.in(angstrom), -0.5, 1e-12);
  EXPECT_NEAR(def.box.value().z.in(angstrom), 1, 1e-12);
  EXPECT_NEAR(def.species.at(0).mass.value().in(dalton), 12, 1e-12);
}

TEST_F(MoleculeFiles, LammpsCoefficientsOfAnotherLawAreLeftOut) {
  const auto warnings = [&](std::string_view from, std::string_view to) {
    return read(replaced(water, from, to)).warnings;
  };
  for (const char* style : {"harmonic/shift", "harmonic/shift/cut", "harmonic/restrain"})
    EXPECT_THAT(warnings("harmonic", style), ElementsAre(HasSubstr("Bond Coeffs"))) << style;
  for (const char* style : {"lj/cut/soft", "lj/cut/coul/long/soft", "lj/cut/sphere"})
    EXPECT_THAT(warnings("lj/cut/coul/long", style), ElementsAre(HasSubstr("Pair Coeffs"))) << style;
  for (const char* style : {"lj/cut", "lj/cut/opt", "lj/cut/tip4p/long/omp"})
    EXPECT_THAT(warnings("lj/cut/coul/long", style), ElementsAre(Not(HasSubstr("Coeffs")))) << style;
  EXPECT_THAT(warnings("3.166", "3.166 8.5"), ElementsAre(HasSubstr("the cutoffs in Pair Coeffs")));
}

TEST_F(MoleculeFiles, LammpsLabelsMayHoldAHashAndTellTheAtomStyle) {
  const std::string head = std::string(two_atoms) + "Atom Type Labels\n\n1 C#1 # one\n2 C#2\n\nAtoms\n\n";
  for (const char* rows : {"1 7 C#2 1 2 3\n2 7 C#1 4 5 6\n", "1 C#2 1 1 2 3\n2 C#1 -1 4 5 6\n"}) {
    const MoleculesDef def = read(head + rows).molecules;
    EXPECT_EQ(def.atoms.at(0).species, "C#2");
    EXPECT_EQ(def.atoms.at(1).species, "C#1");
    EXPECT_NEAR(def.atoms.at(1).position.x.in(angstrom), 4, 1e-12);
  }
}

TEST_F(MoleculeFiles, LammpsIdsMayAllBeZero) {
  const std::string text = std::string(two_atoms) + "Atoms\n\n0 2 1 2 3\n0 1 4 5 6\n";
  EXPECT_EQ(read(text).molecules.atoms.at(1).species, "1");
  EXPECT_REFUSED(read(text + "\nVelocities\n\n0 1 0 0\n0 0 0 0\n", {MoleculeUnits::Real}), "", "have the id 0");
}

// The style dipole has as many columns as the style charge with image flags.
TEST_F(MoleculeFiles, LammpsImageFlagsAreWhole) {
  EXPECT_REFUSED(read(std::string(two_atoms) + "Atoms\n\n1 1 0 1 2 3 0.6 0.8 0\n2 1 0 4 5 6 0 0 1\n"), "",
                 "no image flags");
}

TEST_F(MoleculeFiles, APlainXyzCommentMaySayAnything) {
  EXPECT_TRUE(read("1\norigin = center, pbc = no\nAr 0 0 0\n").warnings.empty());
  const MoleculeFile file = read("1\nargon, lattice = fcc\nAr 0 0 0\n");
  EXPECT_FALSE(file.molecules.box);
  EXPECT_THAT(file.warnings, ElementsAre(HasSubstr("the key lattice")));
}

TEST_F(MoleculeFiles, XyzMayBePlainOrHaveMomenta) {
  const MoleculeFile plain = read("\xEF\xBB\xBF 2\r\nE = -1.5\r\n18 0 0 0\r\nNe\t1.5 0 0\r\n\r\n");
  EXPECT_TRUE(plain.warnings.empty());
  EXPECT_EQ(plain.molecules.atoms[0].species, "Ar");
  EXPECT_FALSE(plain.molecules.box);
  const MoleculesDef def = read(
                               "1\nProperties=species:S:1:pos:R:3:momenta:R:3 Lattice=[[9,0,0],[0,8,0],[0,0,7]] "
                               "pbc=\"T F T\"\nHe 0 0 0 2 0 0\n")
                               .molecules;
  EXPECT_THAT(def.periodic, ElementsAre(true, false, true));
  World world;
  EXPECT_NEAR(world.add_molecules(def).kinetic_energy().in(eV), 2 * 2 / (2 * 4.002602), 1e-12);
}

TEST_F(MoleculeFiles, AFrameReadsBack) {
  World world;
  const Molecules set = world.add_molecules(
      {.species = {{.name = "Ar"}, {.name = "big bead", .mass = 72 * dalton}},
       .lattice = LatticeDef{.cells = {2, 3, 4}, .spacing = 5 * angstrom, .species = {"Ar", "big bead"}},
       .origin = Vec3{1, 2, 3} * nm,
       .temperature = 80 * K});
  const MoleculeFile file = read(xyz_frame(set, 2 * ps));
  EXPECT_TRUE(file.warnings.empty());
  EXPECT_EQ(file.molecules.atoms[1].species, "big_bead");
  const Molecules copy = world.add_molecules(file.molecules);
  EXPECT_NEAR(copy.temperature().in(K), 80, 1e-9);
  EXPECT_NEAR(copy.pressure().value() / set.pressure().value(), 1, 1e-11);
  EXPECT_NEAR(copy.wrapped_positions()[95].z.in(angstrom), 47.5, 1e-9);
}

TEST_F(MoleculeFiles, ASceneOverridesItsFile) {
  folder_.write("water.data", water);
  folder_.write("water.toml", R"([molecules]
file = "water.data"
species = [{ name = "H", mass = "2.014 g/mol" }, { name = "Oo", mass = "1 Da" }]
bond_types = [{ name = "1", rest_length = "1.1 Å" }]
)");
  const Scene scene = read_scene(folder_ / "water.toml");
  EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("left out"), HasSubstr(R"(no atom is of species "Oo")")));
  const World world = make_world(scene);
  EXPECT_NEAR(world.molecules("molecules").mass().in(dalton), 15.999 + 2 * 2.014, 1e-6);
  EXPECT_NEAR(world.potential_energy().in(kcal / mol), 450 * 0.1 * 0.1, 1e-9);
}

TEST_F(MoleculeFiles, TheProgramWritesAtomsAndGoesOnFromItsLastFrame) {
  const nlohmann::json whole = visviva("run melt.toml --duration 0.2 --json").json();
  ASSERT_EQ(visviva("run melt.toml --every 10 --xyz melt.xyz --csv melt.csv --only 'molecules[7]'").status, 0);
  EXPECT_EQ(split(folder_.read("melt.xyz"), '\n').size(), 3U * 110);
  EXPECT_THAT(split(folder_.read("melt.csv"), '\n'),
              ElementsAre(testing::_, HasSubstr("0,molecules[7],"), testing::_, testing::_));
  EXPECT_EQ(visviva("run melt.toml --duration 0 --csv - --only molecules").lines().size(), 109U);

  folder_.write("on.toml",
                replaced(replaced(melt, "lattice =", "file = 'melt.xyz'\nframe = -1\n#"), "temperature", "#"));
  const nlohmann::json rest = visviva("run on.toml --json").json();
  EXPECT_NEAR(rest["molecules"]["molecules"]["pressure_pa"], whole["molecules"]["molecules"]["pressure_pa"], 1e-4);
}

TEST_F(MoleculeFiles, AChangeTurnsOnAThermostat) {
  folder_.write("warm.toml", std::string(melt) + R"([[change]]
time = 0.05
target = "molecules"
thermostat = { temperature = 9, time_constant = 0.005 }
)");
  EXPECT_NEAR(visviva("run warm.toml --json").json()["molecules"]["molecules"]["temperature_k"], 9, 2.5);
}

TEST_F(MoleculeFiles, AChangeIsWrittenLikeTheSet) {
  const auto change = [&](const std::string& keys) {
    folder_.write("change.toml", std::string(melt) + "[[change]]\ntime = 0.05\ntarget = 'molecules'\n" + keys);
    return "run change.toml --json";
  };
  EXPECT_NE(visviva(change("thermostat = 'nose-hoover'")).json()["molecules"]["molecules"]["heat_j"], 0);
  // In so large a box the atoms are out of each other's reach.
  EXPECT_EQ(visviva(change("box = 100")).json()["potential_energy_j"], 0);
  EXPECT_TRUE(visviva(change("box = false")).json()["molecules"]["molecules"]["pressure_pa"].is_null());
  expect_failure(change("box = 4"), 2, "more than half the box");
  expect_failure(change("temperature = '300 K'"), 2, "has a unit, but reduced_units");
  expect_failure(change("lattice = { cells = 4 }"), 2, "cannot change during a run");
}

// In a solid few atoms stray half way to a neighbor, 1.9 Å. Liquid argon diffuses about 0.3 Å² a picosecond.
TEST_F(MoleculeFiles, TheArgonOfTheExampleMelts) {
  constexpr std::size_t atoms = 1152;
  const std::vector<std::string> rows =
      visviva("run '" VISVIVA_SOURCE_DIR "/examples/melting_argon.toml' --threads 1 --every 1000 --csv -").lines();
  ASSERT_EQ(rows.size(), 1 + 9 * atoms);
  const auto position = [&](std::size_t frame, std::size_t atom) {
    const std::vector<std::string> cells = split(rows[1 + frame * atoms + atom], ',');
    return Vec3{std::stod(cells[2]), std::stod(cells[3]), std::stod(cells[4])} * m;
  };
  const auto share_that_stray = [&](std::size_t frame) {
    double share = 0;
    for (std::size_t atom = 0; atom < atoms; ++atom)
      if (magnitude(position(frame, atom) - position(frame - 1, atom)) > 1.9 * angstrom) share += 1.0 / atoms;
    return share;
  };
  EXPECT_LT(share_that_stray(4), 0.1);
  EXPECT_GT(share_that_stray(8), 0.7);
}

TEST_F(MoleculeFiles, RealAtomsNeedAStepAndADuration) {
  folder_.write("argon.toml", R"([molecules]
species = [{ name = "Ar" }]
lattice = { type = "fcc", cells = 4, spacing = "5.35 angstrom" }
potential = { epsilon = "119.8 kB K", sigma = "3.405 angstrom" }
)");
  expect_failure("run argon.toml", 2, "a step of about 13 fs");
  expect_failure("run argon.toml --step '20 fs'", 2, "the default duration of 10 s would take 5e+14 steps");
  EXPECT_EQ(visviva("run argon.toml --step '20 fs' --duration '1 ps' --json").json().at("steps"), 50);
  EXPECT_EQ(visviva("run argon.toml --duration 0").status, 0);
}

TEST_F(MoleculeFiles, TheProgramNamesTheCause) {
  expect_failure("run melt.toml --set molecules.potential.cutoff=2.6", 2, "is more than half the box, 2.519");
  expect_failure("run melt.toml --set 'molecules.mass=40 Da'", 2, "has a unit, but reduced_units");
  expect_failure("run melt.toml --set molecules.file=x.xyz", 2, "lattice cannot be given beside file");
  expect_failure("run melt.toml --only 'molecules[108]'", 2, "from 0 to 107");
  folder_.write("twice.xyz", "2\n\nAr 1 2 3\nAr 1 2 3\n");
  expect_failure("check twice.xyz", 2, "twice.xyz: atoms 0 and 1 coincide");
  expect_failure("run point.toml --xyz a.xyz", 2, "no [molecules]");
  const Outcome hasty = visviva("run melt.toml --step 0.1 --duration 5 --json");
  EXPECT_EQ(hasty.status, 1);
  EXPECT_THAT(hasty.err, HasSubstr("too long a step; try about 0.0059"));
  folder_.write("close.toml",
                replaced(melt, "lattice =", "atoms = [{ position = [0, 0] }, { position = [0.3, 0] }]\n#"));
  const Outcome outcome = visviva("run close.toml");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.err, HasSubstr("atoms that overlap"));
  EXPECT_THAT(outcome.out, Not(HasSubstr("nan")));
}

}  // namespace
}  // namespace visviva::detail
