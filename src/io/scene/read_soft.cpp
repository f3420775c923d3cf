#include "io/scene/read_soft.hpp"

#include <fmt/format.h>

#include <initializer_list>
#include <utility>

#include "geometry/weld.hpp"
#include "io/input_file.hpp"
#include "io/scene/read_fields.hpp"
#include "io/text/text.hpp"
#include "soft/soft_fields.hpp"
#include "soft/tessellation.hpp"
#include "units/raw.hpp"
#include "visviva/soft_files.hpp"

namespace visviva::detail {

template <class Def>
struct SoftFileKeys {
  std::string file;
  double scale = 1;
};

template <class Def>
struct FieldTable<SoftFileKeys<Def>> {
  using Keys = SoftFileKeys<Def>;
  static constexpr std::string_view name = FieldTable<Def>::name;
  static constexpr std::string_view help = FieldTable<Def>::help;
  static constexpr auto fields = std::make_tuple(
      field("file", &Keys::file,
            std::is_same_v<Def, ClothDef> ? "A mesh file. Points that coincide are joined."
                                          : "Tetrahedra (.vtk or .msh), or a closed mesh to be filled."),
      field("scale", &Keys::scale, "Multiplies the lengths in the file.").within({1e-9, 1e9}));
};

namespace {

/// Refuses any of `keys` beside `form`.
void exclude(const Entry& entry, std::string_view form, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys)
    if (entry.has(form) && entry.has(key))
      entry.require(key).reject_key(fmt::format("cannot be given beside {}", form));
}

/// Reads the keys, and calls `load(def, path, scale)` if there is a file.
template <class Def, class Load>
Colored<Def> read_soft(const Entry& entry, const ShapeLibrary& library, const Load& load) {
  Colored<Def> read;
  SoftFileKeys<Def> keys;
  read_fields(entry, library, read.def, keys, read.keys);
  exclude(entry, "file", {"shape", "points", "triangles", "tetrahedra", "rope"});
  exclude(entry, "points", {"element_size"});
  if (!entry.has("file")) {
    if (entry.has("scale")) entry.require("scale").reject_key("needs a file");
    return read;
  }
  try {
    load(read.def, input_path(library.folder, keys.file), keys.scale);
  } catch (const Error& error) {
    entry.require("file").reject_value(fmt::format("is unusable: {}", error.what()));
  }
  return read;
}

void scale_points(std::vector<Vector3<Length>>& points, double factor) {
  for (Vector3<Length>& point : points) point = point * factor;
}

// Some formats give each triangle corners of its own.
void load_cloth(ClothDef& def, const std::filesystem::path& file, double factor) {
  Mesh mesh = read_mesh(file);
  double size = 1e-9;
  for (const Vector3<Length>& point : mesh.points) size = std::max(size, length(raw(point) - raw(mesh.points.front())));
  const std::vector<std::uint32_t> kept = weld(mesh.points, 1e-7 * size);
  for (Corners& corners : mesh.triangles)
    for (std::uint32_t& point : corners) point = kept[point];
  soft::drop_unused(mesh.points, mesh.triangles);
  scale_points(mesh.points, factor);
  def.points = std::move(mesh.points);
  def.triangles = std::move(mesh.triangles);
}

void load_soft_body(SoftBodyDef& def, const std::filesystem::path& file, double factor) {
  if (!is_tetrahedron_file(file)) {
    def.shape = Shape(read_mesh(file)).scaled(factor);
    return;
  }
  TetrahedronFile read = read_tetrahedra(file);
  scale_points(read.points, factor);
  def.points = std::move(read.points);
  def.tetrahedra = std::move(read.tetrahedra);
}

}  // namespace

Colored<ClothDef> read_cloth(const Entry& entry, const ShapeLibrary& library) {
  Colored<ClothDef> read = read_soft<ClothDef>(entry, library, load_cloth);
  for (const std::string_view form : {"file", "points", "shape", "rope"}) exclude(entry, form, {"size", "resolution"});
  exclude(entry, "rope", {"stretch_stiffness", "shear_stiffness", "bend_stiffness"});
  if (entry.has("element_size") && !entry.has("shape")) entry.require("element_size").reject_key("needs a shape");
  return read;
}

Colored<SoftBodyDef> read_soft_body(const Entry& entry, const ShapeLibrary& library) {
  return read_soft<SoftBodyDef>(entry, library, load_soft_body);
}

std::vector<TableInfo> soft_file_keys() {
  return {table_info<SoftFileKeys<ClothDef>>(), table_info<ColorKeys<ClothDef>>(),
          table_info<SoftFileKeys<SoftBodyDef>>(), table_info<ColorKeys<SoftBodyDef>>()};
}

}  // namespace visviva::detail
