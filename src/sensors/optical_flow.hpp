#pragma once

#include "sensors/camera.hpp"

namespace visviva::detail {

/// Follows each point of `before` into `after`, which shows the world as it is now. Overwrites all of `flow`.
void find_flow(const Photo& before, const Photo& after, const QueryFilter& filter, const SensorView& view, Team& team,
               OpticalFlow& flow);

}  // namespace visviva::detail
