#pragma once

#include <cstdint>

namespace visviva::detail {

/// Raise it with any change to what a step computes, or to what snapshot files cache. A file of another revision is
/// then loaded without its cache, and with a warning that it will not go on bit for bit.
inline constexpr std::uint32_t solver_revision = 3;

}  // namespace visviva::detail
