#pragma once

#include <vector>

#include "schema/table_info.hpp"

namespace visviva::detail {

/// The tables of all definitions that a world takes, its own first.
std::vector<TableInfo> world_schema();

}  // namespace visviva::detail
