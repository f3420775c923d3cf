#pragma once

#include "visviva/interaction.hpp"
#include "visviva/joint_def.hpp"

namespace visviva::detail {

/// The same, with each value that was made by `JointValue::either` given the kind that its type needs.
JointDef settled(JointDef def);
InteractionDef settled(InteractionDef def);

}  // namespace visviva::detail
