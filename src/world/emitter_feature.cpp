#include "world/emitter_feature.hpp"

#include "particles/emitter_fields.hpp"
#include "world/features.hpp"

namespace visviva::detail {

template <>
FeaturePointer<EmitterFeature>::FeaturePointer(Features& features)
    : feature_(std::make_unique<EmitterFeature>(features)) {}

void EmitterFeature::schema(std::vector<TableInfo>& tables) const { tables.push_back(table_info<EmitterDef>()); }

}  // namespace visviva::detail
