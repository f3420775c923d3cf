#include "world/projectile_feature.hpp"

#include "ballistics/projectile_fields.hpp"
#include "world/features.hpp"

namespace visviva::detail {

template <>
FeaturePointer<ProjectileFeature>::FeaturePointer(Features& features)
    : feature_(std::make_unique<ProjectileFeature>(features)) {}

void ProjectileFeature::schema(std::vector<TableInfo>& tables) const { tables.push_back(table_info<ProjectileDef>()); }

}  // namespace visviva::detail
