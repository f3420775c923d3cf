#include "dynamics/inertia.hpp"

#include "dynamics/body_fields.hpp"
#include "geometry/shape_data.hpp"
#include "units/raw.hpp"

namespace visviva::detail {

Quatd Inertia::turn_freely(const Quatd& rotation, const Vec3d& angular_velocity, double time) const {
  if (isotropic()) return rotation_by(angular_velocity * time) * rotation;
  const Vec3d momentum = momentum_of(rotation, angular_velocity);
  Quatd principal = rotation * axes;
  for (const int axis : {0, 2, 0}) {
    const double share = (1 / component(moments, axis) - 1 / moments.y) * (axis == 0 ? time / 2 : time);
    if (share != 0)
      principal = principal * rotation_by(unit_axis(axis) * (component(unrotate(principal, momentum), axis) * share));
  }
  return rotation_by(momentum * (time / moments.y)) * principal * conjugate(axes);
}

MassProperties resolve_mass(const BodyDef& def, Density density) {
  const bool dynamic = def.type == BodyType::Dynamic;
  if (dynamic && def.shape.empty() && !(def.mass && def.inertia))
    throw Error("a dynamic body needs a shape, or else both mass and inertia", "shape");

  MassProperties properties = def.shape.mass_properties(density);
  if (def.mass) {
    properties.mass = *def.mass;
    if (const ShapeData* shape = data_of(def.shape))
      properties.inertia = with_unit<MomentOfInertia>(shape->solid.gyration * to_si(*def.mass));
  }
  if (def.inertia) {
    properties.inertia = *def.inertia;
    properties.principal_axes = {};
  }
  if (def.center_of_mass) properties.center_of_mass = *def.center_of_mass;

  const double mass = to_si(properties.mass);
  if (dynamic && (mass < range::body_mass.low || mass > range::body_mass.high))
    throw Error(std::string("the mass that follows from shape and density is too ") + (mass < 1 ? "small" : "large") +
                    " to simulate; give a mass",
                "shape");
  return properties;
}

Inertia inertia_from(const MassProperties& properties) {
  Inertia inertia{to_si(properties.mass), raw(properties.inertia), raw(properties.principal_axes)};
  Vec3d& moments = inertia.moments;
  // A third of a turn about (1, 1, 1) takes x to y, y to z and z to x.
  constexpr Quatd cycle{{0.5, 0.5, 0.5}, 0.5};
  while (moments.y < std::min(moments.x, moments.z) || moments.y > std::max(moments.x, moments.z)) {
    moments = {moments.y, moments.z, moments.x};
    inertia.axes = inertia.axes * cycle;
  }
  return inertia;
}

}  // namespace visviva::detail
