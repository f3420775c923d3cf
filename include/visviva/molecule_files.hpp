#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "visviva/molecules.hpp"

// Files of atoms. These functions are in the library visviva::io.

namespace visviva {

/// What the numbers of a file mean, under the names that LAMMPS has for it.
enum class MoleculeUnits : std::uint8_t {
  Real,     ///< Å, dalton, fs, kcal/mol
  Metal,    ///< Å, dalton, ps, eV
  Reduced,  ///< Pure numbers
};

struct MoleculeFileOptions {
  /// For a file that does not say. Without it lengths are in Å and masses in daltons, and a LAMMPS file's velocities
  /// and coefficients are left out. Unless they are reduced, the velocities of an XYZ file are in Å/fs.
  std::optional<MoleculeUnits> units;
  /// Of an XYZ file. The first is 0, and the last -1.
  int frame = 0;
};

struct MoleculeFile {
  /// The atoms, species, box and bonds. Add a potential.
  MoleculesDef molecules;
  /// What the file holds that was left out.
  std::vector<std::string> warnings;
};

/// Reads extended or plain XYZ, a LAMMPS data file, or one of NIST's sample configurations, telling which by what it
/// holds. Throws `Error` with the file and line of the first mistake, and for a box that is not rectangular.
[[nodiscard]] MoleculeFile read_molecule_file(const std::filesystem::path& file,
                                              const MoleculeFileOptions& options = {});

/// The set as it is now, in extended XYZ: in Å and fs, or in reduced units. Frames in a row make a trajectory.
[[nodiscard]] std::string xyz_frame(const Molecules& molecules, Time time = {});

}  // namespace visviva
