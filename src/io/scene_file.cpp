#include "io/scene_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstddef>
#include <fstream>
#include <string>
#include <system_error>
#include <vector>

#include "io/scene_reader.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"
#include "io/unsupported.hpp"
#include "visviva/error.hpp"

namespace visviva {
namespace detail {
namespace {

// The size is not asked for first, as a pipe has none.
std::string read_bytes(const std::filesystem::path& file) {
  constexpr std::size_t mebibyte = 1 << 20;
  constexpr std::size_t largest = 256 * mebibyte;
  const auto failure = [&](std::string_view reason) {
    return Error(fmt::format("{}: cannot be read: {}", path_text(file), reason));
  };
  std::error_code ignored;
  if (std::filesystem::is_directory(file, ignored)) throw failure("it is a folder");
  std::ifstream in(file, std::ios::binary);
  std::string bytes;
  std::vector<char> block(mebibyte / 16);
  while (in) {
    in.read(block.data(), static_cast<std::streamsize>(block.size()));
    bytes.append(block.data(), static_cast<std::size_t>(in.gcount()));
    if (bytes.size() > largest) throw failure(fmt::format("a scene file may have {} MiB at most", largest / mebibyte));
  }
  if (!in.eof() || in.bad()) throw failure(std::generic_category().message(errno));
  return bytes;
}

Scene read_scene_bytes(std::string_view bytes, const std::string& file, std::span<const Setting> settings) {
  return read_scene_tree(parse_toml(decode_text(bytes, file), file), settings);
}

std::vector<Setting> as_settings(const std::vector<std::string>& assignments) {
  std::vector<Setting> settings;
  settings.reserve(assignments.size());
  for (const std::string& text : assignments) settings.push_back({text, fmt::format("setting '{}'", excerpt(text))});
  return settings;
}

}  // namespace

Scene read_scene_file(const std::filesystem::path& file, std::span<const Setting> settings) {
  const std::string extension = path_text(file.extension());
  if (is_unsupported("extension", extension)) {
    throw Error(fmt::format("{}: the {} format {}; a .toml scene is needed", path_text(file), extension,
                            unsupported_complaint));
  }
  return read_scene_bytes(read_bytes(file), path_text(file), settings);
}

}  // namespace detail

Scene read_scene(const std::filesystem::path& file, const std::vector<std::string>& settings) {
  return detail::read_scene_file(file, detail::as_settings(settings));
}

Scene parse_scene(std::string_view text, const std::vector<std::string>& settings) {
  return detail::read_scene_bytes(text, "scene", detail::as_settings(settings));
}

}  // namespace visviva
