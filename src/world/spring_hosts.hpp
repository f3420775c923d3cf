#pragma once

#include "dynamics/rigid_state.hpp"
#include "particles/points.hpp"
#include "springs/spring_data.hpp"

namespace visviva::detail {

/// What springs hold on to.
struct SpringHosts {
  RigidState& rigid;
  Points& points;

  [[nodiscard]] Carrier carrier(ObjectId object) const {
    const std::uint32_t index = object.index;
    if (object.kind == ObjectKind::Point)
      return {{{points.position(index)}, points.velocity(index)},
              {.mass = points.moving_mass(index), .locks = {points.locked()}}};
    if (object.kind != ObjectKind::Body) return {};
    const Bodies& bodies = rigid.bodies;
    return {bodies.motion[index], bodies.traits[index].dynamic() ? bodies.inertia[index] : Inertia{}};
  }
  [[nodiscard]] Carriers carriers(const SpringData& spring) const {
    return {carrier(spring.ends[0].object), carrier(spring.ends[1].object)};
  }
  /// In the object's own frame.
  [[nodiscard]] Vec3d center_of_mass(ObjectId object) const {
    return object.kind == ObjectKind::Body ? rigid.bodies.setup[object.index].center_of_mass : Vec3d{};
  }
};

}  // namespace visviva::detail
