#include "world/interaction_feature.hpp"

#include "particles/interaction_fields.hpp"
#include "world/features.hpp"

namespace visviva::detail {

template <>
FeaturePointer<InteractionFeature>::FeaturePointer(Features& features)
    : feature_(std::make_unique<InteractionFeature>(features)) {}

void InteractionFeature::schema(std::vector<TableInfo>& tables) const {
  tables.push_back(table_info<InteractionDef>());
}

}  // namespace visviva::detail
