#pragma once

#include <vector>

#include "dynamics/joints.hpp"

namespace visviva::detail {

/// What a definition comes to, whatever its bodies.
struct JointRecipe {
  bool pinned = false;
  Measure coordinate = Measure::None;
  std::uint8_t counted_turns = 0;
  std::vector<JointRow> rows;
};

/// `distance` is that between the anchors as the joint was made. Throws `Error` for fields that do not fit together.
JointRecipe recipe_for(const JointDef& def, double distance);

}  // namespace visviva::detail
