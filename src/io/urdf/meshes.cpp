#include "io/urdf/meshes.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdlib>
#include <string>
#include <system_error>
#include <utility>

#include "base/disjoint_sets.hpp"
#include "io/gltf/file.hpp"
#include "io/input_file.hpp"
#include "io/mesh/file.hpp"
#include "io/text/text.hpp"
#include "io/text/words.hpp"
#include "io/urdf/robot.hpp"
#include "units/raw.hpp"
#include "visviva/error.hpp"

namespace visviva::detail::urdf {
namespace {

namespace fs = std::filesystem;

/// The file's folder, and then the few that hold it.
std::vector<fs::path> folders_above(const fs::path& file) {
  constexpr std::size_t most = 6;
  std::error_code ignored;
  std::vector<fs::path> folders{fs::absolute(file, ignored).lexically_normal().parent_path()};
  while (folders.size() < most && folders.back().has_relative_path()) folders.push_back(folders.back().parent_path());
  return folders;
}

std::vector<fs::path> folders_in(const char* variable) {
#ifdef _WIN32
  constexpr char separator = ';';
#else
  constexpr char separator = ':';
#endif
  const char* value = std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): the library sets none
  std::vector<fs::path> folders;
  for (std::string_view rest = value == nullptr ? "" : value; !rest.empty();)
    if (const std::string_view folder = take_until(rest, separator); !folder.empty()) folders.emplace_back(folder);
  return folders;
}

std::vector<fs::path> places_in_package(std::string_view path, const fs::path& robot_file) {
  const fs::path package = path_from_text(take_until(path, '/'));
  const fs::path within = path_from_text(path);
  const std::vector<fs::path> above = folders_above(robot_file);
  std::vector<fs::path> places;
  for (const fs::path& folder : above)
    if (folder.filename() == package) places.push_back(folder / within);
  for (const fs::path& folder : above) places.push_back(folder / package / within);
  for (const fs::path& folder : folders_in("ROS_PACKAGE_PATH"))
    places.push_back(folder.filename() == package ? folder / within : folder / package / within);
  for (const fs::path& folder : folders_in("AMENT_PREFIX_PATH")) places.push_back(folder / "share" / package / within);
  // The package's folder may have been renamed, as a download often is.
  for (const fs::path& folder : above) places.push_back(folder / within);
  return places;
}

/// `%20` and the like.
std::string without_escapes(std::string_view uri) {
  std::string text;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    const auto digit = [&](std::size_t at) {
      return std::string_view("0123456789abcdef").find(lower_case(uri.substr(at, 1)));
    };
    const bool escaped = uri[i] == '%' && i + 2 < uri.size() && digit(i + 1) < 16 && digit(i + 2) < 16;
    text += escaped ? static_cast<char>(16 * digit(i + 1) + digit(i + 2)) : uri[i];
    if (escaped) i += 2;
  }
  return text;
}

/// ROS takes the numbers of a COLLADA file as they are, whatever it calls up, and turns glTF from y up to z up.
Mesh read_robot_mesh(const fs::path& file) {
  Mesh mesh = read_unturned_mesh(file);
  if (is_gltf_file(file))
    for (Vector3<Length>& point : mesh.points) point = {point.x, Length{} - point.z, point.y};
  return mesh;
}

Mesh stretched(Mesh mesh, const Vec3d& factors) {
  if (factors.x * factors.y * factors.z == 0) throw Error("its scale must not be zero on any axis");
  for (Vector3<Length>& point : mesh.points) point = with_unit<Length>(scale(raw(point), factors));
  if (factors.x * factors.y * factors.z < 0)
    for (auto& corners : mesh.triangles) std::swap(corners[1], corners[2]);
  return mesh;
}

std::map<std::uint32_t, Hull> pieces_of(const Mesh& mesh) {
  DisjointSets sets;
  sets.resize(size_of(mesh.points));
  for (std::uint32_t point = 0; point < size_of(mesh.points); ++point) sets.isolate(point);
  for (const auto& corners : mesh.triangles) {
    sets.join(corners[0], corners[1]);
    sets.join(corners[0], corners[2]);
  }
  std::map<std::uint32_t, Hull> pieces;
  for (std::uint32_t point = 0; point < size_of(mesh.points); ++point)
    pieces[sets.root_of(point)].points.push_back(mesh.points[point]);
  return pieces;
}

/// Empty if it is flat.
Shape solid_hull(const Hull& hull) {
  try {
    return hull;
  } catch (const Error&) {
    return {};
  }
}

/// A few solid pieces are a convex decomposition. More are the screws and labels of a drawing.
Shape convex_shape(const Mesh& mesh) {
  constexpr std::size_t most_pieces = 64;
  if (const auto pieces = pieces_of(mesh); pieces.size() > 1 && pieces.size() <= most_pieces) {
    Compound compound;
    for (const auto& [root, piece] : pieces) compound.parts.push_back(solid_hull(piece));
    if (std::ranges::none_of(compound.parts, &Shape::empty)) return compound;
  }
  const Shape whole = solid_hull({mesh.points});
  return whole.empty() ? Shape(mesh) : whole;
}

}  // namespace

std::vector<fs::path> places_for(std::string_view reference, const fs::path& robot_file) {
  std::string text(reference);
  std::ranges::replace(text, '\\', '/');
  const std::size_t colon = text.find("://");
  const std::string scheme = colon == std::string::npos ? "" : text.substr(0, colon);
  if (!scheme.empty()) text = without_escapes(text.substr(colon + 3));

  std::vector<fs::path> candidates;
  if (scheme == "package" || scheme == "model") {
    candidates = places_in_package(text, robot_file);
  } else if (scheme.empty() || scheme == "file") {
    const fs::path folder = folders_above(robot_file).front();
    candidates = {folder / path_from_text(text), folder.parent_path() / path_from_text(text)};
  }
  std::vector<fs::path> places;
  for (const fs::path& candidate : candidates)
    if (std::ranges::count(places, candidate) == 0) places.push_back(candidate);
  return places;
}

Shape MeshCache::shape(const fs::path& file, const Vec3d& scale, MeshUse use) {
  Shape& shape = shapes_[{file, scale.x, scale.y, scale.z, use}];
  if (!shape.empty()) return shape;
  if (!meshes_.contains(file)) meshes_[file] = read_robot_mesh(file);
  Mesh mesh = stretched(meshes_[file], scale);
  return shape = use == MeshUse::Convex ? convex_shape(mesh) : Shape(std::move(mesh));
}

}  // namespace visviva::detail::urdf
