// Changes the air and the waters, and wakes the bodies that would notice. Each throws `Error` before it changes
// anything.
#pragma once

#include <optional>
#include <string_view>

#include "dynamics/rigid_state.hpp"

namespace visviva::detail {

void set_air(RigidState& state, const std::optional<AirDef>& def);
void set_water(RigidState& state, const WaterDef& def);
void remove_water(RigidState& state, std::string_view name);
const Water& water_named(const RigidState& state, std::string_view name);

}  // namespace visviva::detail
