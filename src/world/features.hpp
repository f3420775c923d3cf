#pragma once

#include <array>

#include "world/character_feature.hpp"
#include "world/joint_feature.hpp"
#include "world/point_feature.hpp"
#include "world/rigid_feature.hpp"
#include "world/spring_feature.hpp"

namespace visviva::detail {

/// The one list of features. A new kind of object is a member here and an entry in `all`.
struct Features {
  explicit Features(const SimdTarget& simd) : rigid(simd) {}

  RigidFeature rigid;
  JointFeature joints{rigid.system};
  PointFeature points;
  SpringFeature springs{rigid.system, points.points};
  CharacterFeature characters{rigid.system, rigid.queries};

  /// In the order in which they step.
  const std::array<Feature*, 5> all{&rigid, &joints, &points, &springs, &characters};
};

}  // namespace visviva::detail
