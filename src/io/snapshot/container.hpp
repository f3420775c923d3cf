// The outside of a snapshot file: a header, and one Zstandard frame with its checksum. See docs/snapshots.md.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace visviva::detail::snapshot {

/// Raise it only if a key changes its meaning, and then keep reading the older meaning. A new key needs no new version.
inline constexpr std::uint32_t format_version = 1;

std::string pack(std::string_view content);

/// Throws Error with what follows the file's name: "is cut short: ...".
std::string unpack(std::string_view file);
bool has_signature(std::string_view file);

}  // namespace visviva::detail::snapshot
