// Between a spring's definition and its data.
#pragma once

#include "springs/spring_data.hpp"
#include "visviva/spring.hpp"

namespace visviva::detail {

/// `objects` are what `def.between` names. Throws `Error` for a definition that makes no spring.
/// `SpringEnd::anchor` is left to the caller, who knows the objects' own frames.
SpringData make_spring(const SpringDef& def, const std::array<ObjectId, 2>& objects, const Carriers& carriers);

/// All but the name, which is the world's business.
SpringDef definition_of(const SpringData& spring, const Carriers& carriers);

}  // namespace visviva::detail
