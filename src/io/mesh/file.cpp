#include "io/mesh/file.hpp"

#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/scene.h>
#include <fmt/format.h>
#include <assimp/Importer.hpp>

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <string_view>
#include <utility>

#include "base/float_mode.hpp"
#include "base/pool.hpp"
#include "geometry/triangle.hpp"
#include "io/gltf/file.hpp"
#include "io/input_file.hpp"
#include "io/input_redirect.hpp"
#include "io/mesh/budget.hpp"
#include "io/mesh/formats.hpp"
#include "io/mesh/parts.hpp"
#include "io/mesh/triangulate.hpp"
#include "io/text/text.hpp"
#include "units/raw.hpp"

namespace visviva {
namespace detail {
namespace {

namespace fs = std::filesystem;

struct Format {
  std::string_view extension;
  /// Null for glTF, which Assimp does not read for us.
  CheckedFile (*check)(std::string bytes, const fs::path& file);
};

constexpr std::array<Format, 6> formats{{{".obj", check_obj},
                                         {".stl", check_stl},
                                         {".ply", check_ply},
                                         {".dae", check_dae},
                                         {".gltf", nullptr},
                                         {".glb", nullptr}}};

const Format* format_of(const fs::path& file) {
  const std::string extension = extension_of(file);
  for (const Format& format : formats) {
    if (format.extension == extension) return &format;
  }
  return nullptr;
}

/// Gives Assimp the checked bytes under a plain name, and the files that they refer to from beside the real one.
class MeshFiles final : public Assimp::IOSystem {
 public:
  MeshFiles(fs::path folder, const std::string& name, std::string bytes) : folder_(std::move(folder)) {
    contents_[name] = std::move(bytes);
  }

  bool Exists(const char* name) const override {
    return contents_.contains(name) || input_exists(folder_ / path_from_text(name));
  }
  [[nodiscard]] char getOsSeparator() const override { return '/'; }
  Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
    if (!Exists(name)) return nullptr;
    if (!contents_.contains(name)) contents_[name] = read_bytes(folder_ / path_from_text(name));
    const std::string& bytes = contents_[name];
    return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  }
  void Close(Assimp::IOStream* stream) override { delete stream; }

 private:
  fs::path folder_;
  std::map<std::string, std::string> contents_;
};

Affine affine_of(const aiMatrix4x4& m) {
  return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

std::span<const aiFace> faces_of(const aiMesh& part) {
  return {part.mFaces, part.mFaces == nullptr ? 0 : part.mNumFaces};
}

std::size_t count_triangles(const aiMesh& part) {
  std::size_t count = 0;
  for (const aiFace& face : faces_of(part)) count += std::max(face.mNumIndices, 2U) - 2;
  return count;
}

/// Gathers the parts of a scene into one mesh.
class Gatherer {
 public:
  Gatherer(const aiScene& scene, const fs::path& file) : scene_(scene), file_(file) {}

  MeshFile gather() && {
    MeshBudget budget(file_);
    std::vector<std::pair<const aiMesh*, Affine>> instances;
    std::vector<std::pair<const aiNode*, Affine>> pending;
    if (scene_.mRootNode != nullptr) pending.emplace_back(scene_.mRootNode, Affine{});
    while (!pending.empty()) {
      const aiNode& node = *pending.back().first;
      const Affine frame = pending.back().second * affine_of(node.mTransformation);
      pending.pop_back();
      for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
        if (index >= scene_.mNumMeshes) continue;
        const aiMesh* part = scene_.mMeshes[index];
        budget.charge(part->mNumVertices, count_triangles(*part));
        instances.emplace_back(part, frame);
      }
      for (unsigned i = node.mNumChildren; i-- > 0;) pending.emplace_back(node.mChildren[i], frame);
    }
    for (const auto& [part, frame] : instances) add_part(*part, frame);
    return std::move(result_);
  }

 private:
  void add_part(const aiMesh& part, const Affine& frame) {
    std::vector<Vec3d> points;
    points.reserve(part.mNumVertices);
    for (const aiVector3D& v : std::span(part.mVertices, part.mVertices == nullptr ? 0 : part.mNumVertices)) {
      const Vec3d point = points.emplace_back(frame.apply({v.x, v.y, v.z}));
      if (!std::isfinite(dot(point, point))) reject_file(file_, "has a point that is not finite: NaN or infinity");
    }
    Mesh& mesh = result_.mesh;
    const std::size_t first = mesh.triangles.size();
    for (const aiFace& face : faces_of(part)) {
      const std::span<const std::uint32_t> corners(face.mIndices, face.mNumIndices);
      for (const std::uint32_t index : corners) {
        if (index < points.size()) continue;
        reject_file(file_, fmt::format("the index {} is out of range; there are {} points",
                                       static_cast<std::int32_t>(index), points.size()));
      }
      triangulate(points, corners, mesh.triangles);
    }
    for (Corners& corners : std::span(mesh.triangles).subspan(first)) {
      for (std::uint32_t& corner : corners) corner += size_of(mesh.points);
      if (frame.mirrors()) std::swap(corners[1], corners[2]);
    }
    for (const Vec3d& point : points) mesh.points.push_back(with_unit<Length>(point));
    name_new_triangles(result_, material_of(part));
  }

  [[nodiscard]] std::string material_of(const aiMesh& part) const {
    aiString written;
    if (part.mMaterialIndex < scene_.mNumMaterials)
      scene_.mMaterials[part.mMaterialIndex]->Get(AI_MATKEY_NAME, written);
    return written == aiString(AI_DEFAULT_MATERIAL_NAME) ? "" : written.C_Str();
  }

  const aiScene& scene_;
  const fs::path& file_;
  MeshFile result_;
};

/// With a point for each corner of each face, in most formats.
MeshFile import_parts(const fs::path& file, bool y_up) {
  const Format* format = format_of(file);
  if (format == nullptr) reject_file(file, "is not a mesh file; .obj, .stl, .ply, .dae, .gltf or .glb is needed");
  std::string bytes = read_mesh_bytes(file);
  if (format->check == nullptr) return read_gltf_parts(std::move(bytes), file);
  CheckedFile checked = format->check(std::move(bytes), file);

  const std::string name = fmt::format("mesh{}", format->extension);
  Assimp::Importer importer;
  importer.SetIOHandler(new MeshFiles(file.parent_path(), name, std::move(checked.bytes)));
  importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_IGNORE_UP_DIRECTION, !y_up);
  const aiScene* scene = importer.ReadFile(name, 0);
  if (scene == nullptr) reject_file(file, "cannot be loaded: " + printable(importer.GetErrorString()));

  MeshFile result = Gatherer(*scene, file).gather();
  if (const std::size_t found = result.mesh.triangles.size(); found < checked.triangles) {
    reject_file(file,
                fmt::format("{} of its triangles have an index that is out of range", *checked.triangles - found));
  }
  return result;
}

MeshFile import_file(const fs::path& file, bool y_up = true) {
  const DefaultFloatMode mode;
  MeshFile result = import_parts(file, y_up);
  if (result.mesh.points.empty()) reject_file(file, "has no points");
  merge_equal_points(result.mesh);
  return result;
}

}  // namespace

std::string read_mesh_bytes(const fs::path& file) {
  // A glTF model may hold its textures too.
  std::string bytes = read_bytes(file, is_gltf_file(file) ? limits::file_mebibytes : limits::mesh_mebibytes);
  if (bytes.empty()) reject_file(file, "is empty");
  if (bytes.starts_with("version https://git-lfs"))
    reject_file(file, "only points to a file that Git LFS has not fetched");
  return bytes;
}

bool is_mesh_file(const fs::path& file) { return format_of(file) != nullptr; }

Mesh read_unturned_mesh(const fs::path& file) { return with_materials(import_file(file, false), {}); }

Mesh with_materials(MeshFile file, const std::map<std::string, std::string>& materials) {
  Mesh& mesh = file.mesh;
  for (std::size_t slot = 0; slot < mesh.materials.size(); ++slot) {
    if (const auto found = materials.find(file.material_names[slot]); found != materials.end()) {
      mesh.materials[slot] = found->second;
    }
  }
  if (std::ranges::all_of(mesh.materials, &std::string::empty))
    return {std::move(mesh.points), std::move(mesh.triangles)};
  return std::move(mesh);
}

}  // namespace detail

MeshFile read_mesh_file(const std::filesystem::path& file) {
  MeshFile result = detail::import_file(file);
  if (result.mesh.triangles.empty()) detail::reject_file(file, "has no triangles, only points or lines");
  return result;
}

Mesh read_mesh(const std::filesystem::path& file, const std::map<std::string, std::string>& materials) {
  return detail::with_materials(read_mesh_file(file), materials);
}

Hull read_hull(const std::filesystem::path& file) { return {detail::import_file(file).mesh.points}; }

}  // namespace visviva
