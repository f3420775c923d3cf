#pragma once

#include <cstddef>

// The most that a file may ask for, so that a slip or a damaged file does not use up the machine's memory or stack.
// docs/limits.md lists them, with those of the core.

namespace visviva::detail::limits {

inline constexpr std::size_t file_mebibytes = 2047;
// These may be text, which declares no counts. Past the limits on those it is mostly too large, and so is never parsed.
inline constexpr std::size_t mesh_mebibytes = 512;
inline constexpr std::size_t height_table_mebibytes = 128;
inline constexpr std::size_t scene_mebibytes = 256;
inline constexpr std::size_t cycle_mebibytes = 100;
inline constexpr std::size_t urdf_mebibytes = 64;
/// A pipe or a device tells no size, so it must be read this far to be refused.
inline constexpr std::size_t stream_mebibytes = 64;

inline constexpr int dotted_key_depth = 1000;
inline constexpr int json_depth = 200;
inline constexpr int collada_depth = 1000;

inline constexpr int bodies = 2'000'000;
/// A double counts these exactly.
inline constexpr double steps = 1e15;

/// That one compound takes over from those within it.
inline constexpr std::size_t nested_parts = 100'000;
/// The same for all of a snapshot's together.
inline constexpr std::size_t snapshot_nested_parts = std::size_t{1} << 22U;

/// Of one file, with all its instances.
inline constexpr std::size_t triangles = 20'000'000;
inline constexpr std::size_t mesh_points = 3 * triangles;
inline constexpr std::size_t collada_nodes = 1'000'000;

/// Of all the cloths of a scene.
inline constexpr std::size_t cloth_points = std::size_t{2048} * 2048;
/// Of all its cameras, with the rays of its lidars.
inline constexpr std::size_t pixels = std::size_t{1} << 27U;
inline constexpr std::size_t heights = std::size_t{8193} * 8193;
static_assert((height_table_mebibytes << 20U) / 2 < heights, "a height takes two bytes or more");
inline constexpr std::size_t lammps_types = 1'000'000;

}  // namespace visviva::detail::limits
