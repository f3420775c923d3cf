#pragma once

#include "base/linear.hpp"
#include "dynamics/locks.hpp"
#include "dynamics/materials.hpp"
#include "visviva/body_def.hpp"

namespace visviva::detail {

struct Inertia {
  double mass = 0;
  /// The middle one is y, which is the order in which free rotation is integrated best.
  Vec3d moments{};
  /// From the principal frame to the body's.
  Quatd axes = no_rotation;
  /// Its own and the world's. All that turns momentum into velocity heeds them.
  Locks locks;

  [[nodiscard]] bool isotropic() const { return moments.x == moments.y && moments.y == moments.z; }
  /// Whether its angular velocity changes as it turns freely. With only one axis to turn about, it cannot.
  [[nodiscard]] bool tumbles() const { return !isotropic() && !locks.rotation.several(); }

  /// In the world frame, for a body that is turned by `rotation`.
  [[nodiscard]] Vec3d momentum_of(const Quatd& rotation, const Vec3d& angular_velocity) const {
    return isotropic() ? angular_velocity * moments.x : stretch(rotation, angular_velocity, moments);
  }
  [[nodiscard]] Vec3d angular_velocity_of(const Quatd& rotation, const Vec3d& momentum) const {
    if (locks.rotation.any()) return inverse_tensor(rotation) * momentum;
    return isotropic() ? momentum * (1 / moments.x) : stretch(rotation, momentum, inverse_moments());
  }
  [[nodiscard]] Vec3d velocity_of(const Vec3d& momentum) const { return locks.position.drop(momentum * (1 / mass)); }
  /// The inverse mass along each axis.
  [[nodiscard]] Vec3d mobility() const { return velocity_of(uniform(1)); }
  [[nodiscard]] Sym3<double> tensor(const Quatd& rotation) const {
    return isotropic() ? Sym3<double>{moments, {}} : Basis(rotation * axes).with_eigenvalues(moments);
  }
  [[nodiscard]] Vec3d inverse_moments() const { return {1 / moments.x, 1 / moments.y, 1 / moments.z}; }
  [[nodiscard]] Sym3<double> inverse_tensor(const Quatd& rotation) const {
    if (locks.rotation.any()) return locked_inverse_tensor(rotation);
    if (isotropic()) return {uniform(1 / moments.x), {}};
    return Basis(rotation * axes).with_eigenvalues(inverse_moments());
  }
  /// The rotation after `time` of free motion, by the split that `body_passes-inl.h` explains.
  [[nodiscard]] Quatd turn_freely(const Quatd& rotation, const Vec3d& angular_velocity, double time) const;

 private:
  [[nodiscard]] Sym3<double> locked_inverse_tensor(const Quatd& rotation) const;
  [[nodiscard]] Vec3d stretch(const Quatd& rotation, const Vec3d& vector, const Vec3d& factors) const {
    const Basis principal(rotation * axes);
    return principal.rotate(scale(principal.unrotate(vector), factors));
  }
};

/// What the definition gives, and for the rest what its shape has at the densities of its materials.
/// Throws `Error` if a dynamic body would be left without a usable mass or inertia.
MassProperties resolve_mass(const BodyDef& def, const Materials& materials);

Inertia inertia_from(const MassProperties& properties);

}  // namespace visviva::detail
