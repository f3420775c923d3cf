#pragma once

#include <vector>

#include "visviva/material.hpp"

namespace visviva::detail {

/// Those that every world has: "tire", "dry_road", "wet_road", "snow" and "ice".
std::vector<MaterialDef> road_materials();

}  // namespace visviva::detail
