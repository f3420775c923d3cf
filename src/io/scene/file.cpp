#include "io/scene/file.hpp"

#include <fmt/format.h>

#include <cstddef>
#include <string>
#include <vector>

#include "io/input_file.hpp"
#include "io/limits.hpp"
#include "io/mesh/file.hpp"
#include "io/model_file.hpp"
#include "io/molecules/formats.hpp"
#include "io/scene/reader.hpp"
#include "io/scene/toml.hpp"
#include "io/snapshot/container.hpp"
#include "io/snapshot/file.hpp"
#include "io/text/text.hpp"
#include "visviva/error.hpp"

namespace visviva {
namespace detail {
namespace {

Scene read_scene_bytes(std::string_view bytes, const std::string& file, const std::filesystem::path& folder,
                       std::span<const Setting> settings) {
  return read_scene_tree(parse_toml(decode_text(bytes, file), file), folder, settings);
}

}  // namespace

std::vector<Setting> as_settings(const std::vector<std::string>& assignments) {
  std::vector<Setting> settings;
  settings.reserve(assignments.size());
  for (const std::string& text : assignments) settings.push_back({text, fmt::format("setting '{}'", excerpt(text))});
  return settings;
}

Scene read_scene_file(const std::filesystem::path& file, std::span<const Setting> settings) {
  if (is_model_file(file)) return read_model_as_scene(file, settings);
  if (is_snapshot_file(file)) reject_file(file, "is a snapshot; a scene or a model is needed");
  if (is_mesh_file(file)) {
    reject_file(file, R"(is a mesh; a .toml scene is needed, in which a body has { type = "mesh", file = ... })");
  }
  if (is_molecule_file(file))
    reject_file(file, "holds atoms; a .toml scene is needed, in which [molecules] has file = ... and a potential");
  const std::string bytes = read_bytes(file, limits::scene_mebibytes);
  if (snapshot::has_signature(bytes)) reject_file(file, "is a snapshot, so its name must end in .vvs");
  return read_scene_bytes(bytes, path_text(file), file.parent_path(), settings);
}

}  // namespace detail

Scene read_scene(const std::filesystem::path& file, const std::vector<std::string>& settings) {
  return detail::read_scene_file(file, detail::as_settings(settings));
}

Scene parse_scene(std::string_view text, const std::vector<std::string>& settings) {
  return detail::read_scene_bytes(text, "scene", {}, detail::as_settings(settings));
}

}  // namespace visviva
