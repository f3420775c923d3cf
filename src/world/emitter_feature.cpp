#include "world/emitter_feature.hpp"

#include <utility>

#include "particles/emitter_fields.hpp"
#include "world/features.hpp"
#include "world/world_fields.hpp"

namespace visviva::detail {

template <>
FeaturePointer<EmitterFeature>::FeaturePointer(Features& features)
    : feature_(std::make_unique<EmitterFeature>(features.rigid.system, features.simd)) {}

void EmitterFeature::schema(std::vector<TableInfo>& tables) const { tables.push_back(table_info<EmitterDef>()); }

void EmitterFeature::configure(const WorldDef& def) {
  for (ParticleCloud& cloud : state_.clouds) cloud.confine(locks_of(def).position);
}

std::size_t EmitterFeature::workload() const {
  std::size_t items = 0;
  for (const ParticleCloud& cloud : state_.clouds)
    items += cloud.size() / (cloud.def.collides ? 2 : 32) + static_cast<std::size_t>(cloud.def.burst) / 4;
  return items;
}

void EmitterFeature::step(double /*dt*/, Team& team, std::vector<Event>& /*events*/) {
  if (std::ranges::any_of(state_.clouds, [](const ParticleCloud& cloud) { return cloud.def.collides; }))
    scenery_.survey();
  state_.slots.live().for_each([&](std::uint32_t index) { stepper_.step(state_.clouds[index], start_time_, team); });
}

std::shared_ptr<const void> EmitterFeature::save() const { return std::make_shared<const State>(state_); }

void EmitterFeature::restore(const void* saved) { state_ = *static_cast<const State*>(saved); }

void EmitterFeature::hash(Hasher& hasher) const {
  state_.slots.live().for_each([&](std::uint32_t index) {
    hasher.add(index, state_.slots.generation(index));
    state_.clouds[index].hash(hasher);
  });
}

// Each particle is a streak as long as its way in a step.
void EmitterFeature::draw(std::vector<DebugLine>& lines) const {
  const double step = scenery_.state().settings.step;
  state_.slots.live().for_each([&](std::uint32_t index) {
    const ParticleCloud& cloud = state_.clouds[index];
    for (std::uint32_t i = 0; i < cloud.size(); ++i) {
      lines.push_back({id(index), with_unit<Length>(cloud.positions[i] - cloud.velocities[i] * step),
                       with_unit<Length>(cloud.positions[i])});
    }
  });
}

void EmitterFeature::depict(Drawing& drawing) const {
  state_.slots.live().for_each([&](std::uint32_t index) {
    const ParticleCloud& cloud = state_.clouds[index];
    DrawnPoints& drawn = drawing.points.emplace_back(DrawnPoints{.radius = cloud.def.radius, .object = id(index)});
    drawn.points.reserve(cloud.size());
    for (std::uint32_t i = 0; i < cloud.size(); ++i) drawn.points.push_back(with_unit<Length>(cloud.positions[i]));
  });
}

EmitterId EmitterFeature::add(const EmitterDef& def, std::uint64_t serial) {
  ParticleCloud cloud;
  cloud.define(def, *scenery_.state().materials);
  const std::uint32_t index = state_.slots.take(serial);
  grow_to(state_.clouds, index) = std::move(cloud);
  return id(index);
}

void EmitterFeature::redefine(std::uint32_t index, const EmitterDef& def) {
  state_.clouds[index].define(def, *scenery_.state().materials);
}

void EmitterFeature::remove(std::uint32_t index) {
  state_.clouds[index] = {};
  state_.slots.give_back(index);
}

}  // namespace visviva::detail
