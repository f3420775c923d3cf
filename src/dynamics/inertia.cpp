#include "dynamics/inertia.hpp"

#include "dynamics/body_fields.hpp"
#include "geometry/shape_data.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

/// The shape as a solid whose volume stands for its mass.
Solid weigh(const ShapeData& shape, const Materials& materials, const std::string& material) {
  const auto density_of = [&](const std::string& name) {
    return to_si(materials[name.empty() ? materials.index_of(material) : materials.index_of(name, "shape")].density);
  };
  Solid whole = shape.solid;
  whole.volume *= density_of("");
  if (shape.parts.empty() || shape.materials.empty() || shape.solid.volume == 0) return whole;
  std::vector<Solid> parts;
  for (const ShapePart& part : shape.parts) {
    parts.push_back(part.solid(shape.solid.centroid));
    parts.back().volume *= density_of(part.material == no_index ? "" : shape.materials[part.material]);
  }
  return solid_union(parts);
}

}  // namespace

Sym3<double> Inertia::locked_inverse_tensor(const Quatd& rotation) const {
  if (isotropic()) return {locks.rotation.drop(inverse_moments()), {}};
  return locks.rotation.invert_rest(tensor(rotation));
}

Quatd Inertia::turn_freely(const Quatd& rotation, const Vec3d& angular_velocity, double time) const {
  if (!tumbles()) return rotation_by(angular_velocity * time) * rotation;
  if (locks.rotation.any()) {
    const Quatd halfway = rotation_by(angular_velocity * (time / 2)) * rotation;
    return rotation_by(angular_velocity_of(halfway, momentum_of(rotation, angular_velocity)) * time) * rotation;
  }
  // All in the principal frame as it is now. Turning about one of its axes leaves that part of the momentum alone.
  const Quatd principal = rotation * axes;
  const Vec3d spin = unrotate(principal, angular_velocity);
  const Vec3d about_momentum = scale(spin, moments) * (time / moments.y);
  const Vec3d relative = spin * time - about_momentum;
  if (moments.x == moments.y || moments.z == moments.y)
    return principal * (rotation_by(about_momentum) * rotation_by({relative.x, 0, relative.z})) * conjugate(axes);
  Quatd turned = rotation_by({relative.x / 2, 0, 0});
  turned = turned * rotation_by({0, 0, unrotate(turned, about_momentum).z * (moments.y / moments.z - 1)});
  turned = turned * rotation_by({unrotate(turned, about_momentum).x * (moments.y / moments.x - 1) / 2, 0, 0});
  return principal * (rotation_by(about_momentum) * turned) * conjugate(axes);
}

MassProperties resolve_mass(const BodyDef& def, const Materials& materials) {
  const bool dynamic = def.type == BodyType::Dynamic;
  if (dynamic && def.shape.empty() && !(def.mass && def.inertia))
    throw Error("a dynamic body needs a shape, or else both mass and inertia", "shape");

  const ShapeData* shape = data_of(def.shape);
  const Solid solid = shape ? weigh(*shape, materials, def.material) : Solid{};
  if (dynamic && !def.mass && solid.volume == 0)
    throw Error(
        "the mesh is open or flat, so it has no volume to take a mass from; give a mass, or make the body static",
        "shape");

  MassProperties properties =
      mass_properties_of(solid, def.mass ? to_si(*def.mass) : solid.volume, def.shape.placement());
  if (def.inertia) {
    properties.inertia = *def.inertia;
    properties.principal_axes = def.principal_axes;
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
