#pragma once

#include <string>
#include <vector>

#include "io/scene_fields.hpp"
#include "io/shape_library.hpp"
#include "schema/table_info.hpp"

namespace visviva::detail {

Colored<ProjectileDef> read_projectile(const Entry& entry, const ShapeLibrary& library);

/// The keys that only scene files have.
std::vector<TableInfo> projectile_file_keys();

}  // namespace visviva::detail
