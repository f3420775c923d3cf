#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "visviva/shape.hpp"

// Shapes from files. These functions are in the library visviva::io, and throw `Error` with the file and the cause.

namespace visviva {

/// All the parts of an OBJ, STL, PLY, DAE, glTF or GLB file as one mesh, each where the file's nodes put it.
/// The numbers of OBJ, STL and PLY count as meters. `materials` gives a material of the world for some of the file's
/// material names; the other triangles have the body's.
[[nodiscard]] Mesh read_mesh(const std::filesystem::path& file,
                             const std::map<std::string, std::string>& materials = {});

struct MeshFile {
  /// Its `materials` are all empty, and so stand for the body's.
  Mesh mesh;
  /// What the file calls each of them. Empty for that of the triangles to which it gives none.
  std::vector<std::string> material_names;
};

/// As `read_mesh`, for when the names are not known beforehand.
[[nodiscard]] MeshFile read_mesh_file(const std::filesystem::path& file);

/// The points of a mesh file, which need have no faces.
[[nodiscard]] Hull read_hull(const std::filesystem::path& file);

struct HeightFileOptions {
  Length cell = HeightField{}.cell;
  /// The heights of black and white in a picture, by default 0 and 1 m. Of a table, those of its lowest and highest
  /// number; by default the numbers are meters.
  std::optional<std::array<Length, 2>> height_range;
};

/// From a table (.csv, .tsv or .txt), whose row i is `heights[i]`, or from a gray picture of 8 or 16 bits (.png or
/// .pgm), which shows the ground from above with x to the right and z downward.
[[nodiscard]] HeightField read_height_field(const std::filesystem::path& file, const HeightFileOptions& options = {});

}  // namespace visviva
