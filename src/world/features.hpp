#pragma once

#include <array>

#include "world/character_feature.hpp"
#include "world/joint_feature.hpp"
#include "world/point_feature.hpp"
#include "world/rigid_feature.hpp"
#include "world/spring_feature.hpp"

namespace visviva::detail {

class CarFeature;
class InteractionFeature;
class EmitterFeature;
class MoleculesFeature;
class ProjectileFeature;
class SensorFeature;
class SoftFeature;

template <>
FeaturePointer<CarFeature>::FeaturePointer(Features& features);
template <>
FeaturePointer<InteractionFeature>::FeaturePointer(Features& features);
template <>
FeaturePointer<EmitterFeature>::FeaturePointer(Features& features);
template <>
FeaturePointer<MoleculesFeature>::FeaturePointer(Features& features);
template <>
FeaturePointer<ProjectileFeature>::FeaturePointer(Features& features);
template <>
FeaturePointer<SensorFeature>::FeaturePointer(Features& features);
template <>
FeaturePointer<SoftFeature>::FeaturePointer(Features& features);

/// The one list of features. A new kind of object is a member here and an entry in `all`.
struct Features {
  explicit Features(const SimdTarget& target) : simd(target), rigid(target) {}

  const SimdTarget simd;
  RigidFeature rigid;
  JointFeature joints{rigid.system};
  PointFeature points{*this};
  SpringFeature springs{rigid.system, points.points};
  CharacterFeature characters{rigid.system, rigid.queries};
  FeaturePointer<CarFeature> cars{*this};
  FeaturePointer<InteractionFeature> interactions{*this};
  FeaturePointer<EmitterFeature> emitters{*this};
  FeaturePointer<MoleculesFeature> molecule_sets{*this};
  FeaturePointer<ProjectileFeature> projectiles{*this};
  FeaturePointer<SoftFeature> cloths{*this};
  FeaturePointer<SoftFeature> soft_bodies{*this};
  FeaturePointer<SensorFeature> sensors{*this};

  /// In the order in which they step.
  const std::array<Feature*, 13> all{&rigid,
                                     &joints,
                                     &characters,
                                     cars.get(),
                                     &points,
                                     &springs,
                                     interactions.get(),
                                     emitters.get(),
                                     molecule_sets.get(),
                                     projectiles.get(),
                                     cloths.get(),
                                     soft_bodies.get(),
                                     sensors.get()};
};

}  // namespace visviva::detail
