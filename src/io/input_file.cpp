#include "io/input_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdint>
#include <fstream>
#include <system_error>
#include <vector>

#include "io/file_ledger.hpp"
#include "io/input_redirect.hpp"
#include "io/text/text.hpp"
#include "visviva/error.hpp"

namespace visviva::detail {

std::string read_bytes(const std::filesystem::path& file, std::size_t most_mebibytes) {
  constexpr std::size_t mebibyte = 1 << 20;
  const auto fail = [&](std::string_view reason) { reject_file(file, fmt::format("cannot be read: {}", reason)); };
  const std::filesystem::path place = locate_input(file);
  std::error_code ignored;
  if (std::filesystem::is_directory(place, ignored)) fail("it is a folder");
  std::error_code no_size;
  const std::uintmax_t size = std::filesystem::file_size(place, no_size);
  const std::size_t most = no_size ? std::min(most_mebibytes, limits::stream_mebibytes) : most_mebibytes;
  const auto check_size = [&](std::uintmax_t found) {
    if (found > most * mebibyte)
      fail(fmt::format("{} may have {} MiB at most", no_size ? "a pipe or a device" : "it", most));
  };
  std::string bytes;
  if (!no_size) {
    check_size(size);
    bytes.reserve(static_cast<std::size_t>(size));
  }
  std::ifstream in(place, std::ios::binary);
  std::vector<char> block(mebibyte / 16);
  while (in) {
    in.read(block.data(), static_cast<std::streamsize>(block.size()));
    bytes.append(block.data(), static_cast<std::size_t>(in.gcount()));
    check_size(bytes.size());
  }
  if (!in.eof() || in.bad()) {
    const std::string reason = std::generic_category().message(errno);
    const bool has_escapes = file.string().find_first_of("\b\t\n\f\r") != std::string::npos;
    fail(has_escapes ? fmt::format("{}; {}", reason, backslash_advice) : reason);
  }
  FileLedger::note_input(place);
  return bytes;
}

std::filesystem::path input_path(const std::filesystem::path& folder, std::string name) {
  if (name.find('\\') != std::string::npos && !input_exists(folder / path_from_text(name)))
    std::ranges::replace(name, '\\', '/');
  return folder / path_from_text(name);
}

std::string extension_of(const std::filesystem::path& file) { return lower_case(path_text(file.extension())); }

void reject_file(const std::filesystem::path& file, std::string_view complaint, std::size_t line) {
  throw Error(fmt::format("{}{}: {}", path_text(file), line == 0 ? "" : fmt::format(":{}", line), complaint));
}

}  // namespace visviva::detail
