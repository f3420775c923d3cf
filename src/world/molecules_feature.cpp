#include "world/molecules_feature.hpp"

#include "molecules/molecules_fields.hpp"
#include "world/features.hpp"

namespace visviva::detail {

template <>
FeaturePointer<MoleculesFeature>::FeaturePointer(Features& features)
    : feature_(std::make_unique<MoleculesFeature>(features)) {}

void MoleculesFeature::schema(std::vector<TableInfo>& tables) const { tables.push_back(table_info<MoleculesDef>()); }

}  // namespace visviva::detail
