#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <vector>

#include "visviva/quantity.hpp"
#include "visviva/vector.hpp"

namespace visviva {

/// For the fields of `SoftBodyDef` that have these names.
struct TetrahedronFile {
  std::vector<Vector3<Length>> points;
  std::vector<std::array<std::uint32_t, 4>> tetrahedra;
};

/// Reads a legacy VTK file (.vtk) or a Gmsh file (.msh, version 2 or 4.1), in text form. Its numbers count as meters.
/// Points that no tetrahedron has as a corner are left out. This is in the library visviva::io, and throws `Error`
/// with the file and the cause.
[[nodiscard]] TetrahedronFile read_tetrahedra(const std::filesystem::path& file);

}  // namespace visviva
