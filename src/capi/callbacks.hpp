#pragma once

#include <memory>

#include "visviva/c_basics.h"
#include "visviva/execution.hpp"
#include "visviva/interaction.hpp"

namespace visviva::capi {

/// It releases the context when its last copy goes, or at once if this throws.
ForceLaw adopt(const vv_ForceLaw& law);

std::shared_ptr<JobSystem> adopt(const vv_JobSystem& system);

}  // namespace visviva::capi
