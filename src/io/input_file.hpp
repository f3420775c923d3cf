#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>

#include "io/limits.hpp"

namespace visviva::detail {

inline constexpr std::string_view backslash_advice = "within double quotes, write a path with / and not \\";

/// All that a file or a pipe holds. Throws Error, naming it, if that cannot be read or is more than `most_mebibytes`.
std::string read_bytes(const std::filesystem::path& file, std::size_t most_mebibytes = limits::file_mebibytes);

/// The file that a scene in `folder` names. A backslash is Windows's separator, unless a file has it in its name.
std::filesystem::path input_path(const std::filesystem::path& folder, std::string name);

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& file);

/// Throws Error: `level.obj:12: <complaint>`, without the line if that is zero.
[[noreturn]] void reject_file(const std::filesystem::path& file, std::string_view complaint, std::size_t line = 0);

}  // namespace visviva::detail
