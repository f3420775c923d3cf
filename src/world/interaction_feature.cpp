#include "world/interaction_feature.hpp"

#include "particles/interaction_fields.hpp"
#include "world/features.hpp"

namespace visviva::detail {

template <>
FeaturePointer<InteractionFeature>::FeaturePointer(Features& features)
    : feature_(std::make_unique<InteractionFeature>(features.points.points, features.simd)) {}

void InteractionFeature::schema(std::vector<TableInfo>& tables) const {
  tables.push_back(table_info<InteractionDef>());
}

std::shared_ptr<const void> InteractionFeature::save() const { return std::make_shared<const Interactions>(all); }

void InteractionFeature::restore(const void* saved) { all = *static_cast<const Interactions*>(saved); }

void InteractionFeature::hash(Hasher& hasher) const {
  all.slots.live().for_each([&](std::uint32_t index) {
    const InteractionData& data = all[index];
    hasher.add(index, all.slots.generation(index), data.def.type, data.attraction(), to_si(data.def.softening));
  });
}

Totals InteractionFeature::totals(std::uint32_t index, const Vec3d& /*about*/) const {
  return {.potential_energy = all[index].potential_energy(points_, simd_)};
}

}  // namespace visviva::detail
