#pragma once

#include <cstdlib>
#include <filesystem>

namespace visviva::test {

/// Where the public data is, which is no part of the project. Tests that need it are skipped without it.
/// `source_folder` is the project's root.
inline std::filesystem::path data_folder(const std::filesystem::path& source_folder) {
  const char* given = std::getenv("VISVIVA_DATA");  // NOLINT(concurrency-mt-unsafe): nothing sets it
  return given != nullptr ? given : source_folder / ".." / "shared" / "data";
}

}  // namespace visviva::test
