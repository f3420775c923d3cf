#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string_view>
#include <vector>

#include "io/input_file.hpp"
#include "io/mesh_formats.hpp"
#include "io/text.hpp"
#include "io/words.hpp"

namespace visviva::detail {
namespace {

using Json = nlohmann::json;

/// A binary file has a header, then the length and kind of its JSON, and then that.
constexpr std::size_t length_place = 8;
constexpr std::size_t json_length_place = 12;
constexpr std::size_t json_place = 20;

void write_length(std::string& bytes, std::size_t place, std::size_t length) {
  for (std::size_t i = 0; i < 4; ++i) bytes[place + i] = static_cast<char>(length >> (8 * i) & 0xFFU);
}

std::size_t count_triangles(const Json& gltf, const Json& primitive) {
  constexpr int list = 4;  // strips and fans come after it
  const int mode = primitive.value("mode", list);
  const Json& attributes = primitive.at("attributes");
  if (mode < list || !attributes.contains("POSITION")) return 0;
  const std::size_t accessor = primitive.value("indices", attributes.at("POSITION").get<std::size_t>());
  const std::size_t corners = gltf.at("accessors").at(accessor).at("count");
  return mode == list ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

std::size_t count_scene_triangles(const Json& gltf, const std::filesystem::path& file) {
  std::size_t triangles = 0;
  const Json& nodes = gltf.at("nodes");
  std::vector<bool> seen(nodes.size());
  std::vector<std::size_t> pending = gltf.at("scenes").at(gltf.value("scene", 0U)).at("nodes");
  while (!pending.empty()) {
    const std::size_t index = pending.back();
    pending.pop_back();
    const Json& node = nodes.at(index);
    if (seen[index]) reject_file(file, fmt::format("node {} has more than one parent", index));
    seen[index] = true;
    for (const std::size_t child : node.value("children", std::vector<std::size_t>{})) pending.push_back(child);
    if (!node.contains("mesh")) continue;
    for (const Json& primitive : gltf.at("meshes").at(node["mesh"].get<std::size_t>()).at("primitives")) {
      triangles += count_triangles(gltf, primitive);
    }
  }
  return triangles;
}

/// Leaves out what has no bearing on the shape, so that no fault in it can stop the reading.
void keep_geometry(Json& gltf, const std::filesystem::path& file) {
  for (const std::string& extension : gltf.value("extensionsRequired", std::vector<std::string>{})) {
    if (extension == "KHR_mesh_quantization" || extension.ends_with("_meshopt_compression")) {
      reject_file(file, fmt::format("needs {}, which is not supported; export it without", excerpt(extension)));
    }
  }
  for (const char* key : {"images", "textures", "samplers", "animations"}) gltf.erase(key);
  if (!gltf.contains("materials")) return;
  for (Json& material : gltf["materials"]) material = {{"name", material.value("name", "")}};
}

/// "my%20data.bin" is the file "my data.bin".
std::string unescaped(std::string_view uri) {
  std::string path;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    std::uint8_t code = 0;
    const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                         std::from_chars(&uri[i + 1], &uri[i + 2] + 1, code, 16).ptr == &uri[i + 2] + 1;
    path += escaped ? static_cast<char>(code) : uri[i];
    if (escaped) i += 2;
  }
  return path;
}

/// A file that only holds meshes shows them all.
void complete_scene(Json& gltf) {
  if (gltf.contains("scenes")) return;
  if (!gltf.contains("nodes")) {
    for (std::size_t mesh = 0; mesh < gltf["meshes"].size(); ++mesh) gltf["nodes"].push_back({{"mesh", mesh}});
  }
  std::vector<bool> is_child(gltf["nodes"].size());
  for (const Json& node : gltf["nodes"]) {
    for (const std::size_t child : node.value("children", std::vector<std::size_t>{})) {
      if (child < is_child.size()) is_child[child] = true;
    }
  }
  for (std::size_t node = 0; node < is_child.size(); ++node) {
    if (!is_child[node]) gltf["scenes"][0]["nodes"].push_back(node);
  }
}

CheckedFile check_json(std::string_view text, const std::filesystem::path& file) {
  constexpr int deepest = 200;
  const auto limit_depth = [&](int depth, Json::parse_event_t, Json&) {
    if (depth > deepest) reject_file(file, "is nested too deeply");
    return true;
  };
  try {
    Json gltf = Json::parse(text, limit_depth);
    if (!gltf.at("asset").value("version", "").starts_with('2')) reject_file(file, "is not of version 2 of glTF");
    if (!gltf.contains("meshes")) reject_file(file, "has no meshes");
    keep_geometry(gltf, file);
    complete_scene(gltf);
    for (Json& buffer : gltf.at("buffers")) {
      if (buffer.contains("uri")) buffer["uri"] = unescaped(buffer["uri"].get_ref<const std::string&>());
    }
    return {gltf.dump(), count_scene_triangles(gltf, file)};
  } catch (const Json::exception& error) {
    const std::string_view message = error.what();
    reject_file(file, "is not valid glTF: " + printable(message.substr(message.find("] ") + 2, 200)));
  }
}

}  // namespace

CheckedFile check_gltf(std::string bytes, const std::filesystem::path& file) {
  if (!bytes.starts_with("glTF")) return check_json(decode_text(bytes, path_text(file)), file);
  const auto length_at = [&](std::size_t place) { return read_unsigned(std::string_view(bytes).substr(place, 4)); };
  if (bytes.size() < json_place ||
      bytes.size() < std::max(length_at(length_place), json_place + length_at(json_length_place))) {
    reject_file(file, "is cut short");
  }
  const std::size_t length = length_at(json_length_place);
  CheckedFile checked = check_json(std::string_view(bytes).substr(json_place, length), file);
  checked.bytes.resize((checked.bytes.size() + 3) / 4 * 4, ' ');
  bytes.replace(json_place, length, checked.bytes);
  write_length(bytes, json_length_place, checked.bytes.size());
  write_length(bytes, length_place, bytes.size());
  return {std::move(bytes), checked.triangles};
}

}  // namespace visviva::detail
