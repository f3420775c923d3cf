#include "soft/object.hpp"

namespace visviva::detail::soft {
namespace {

/// The rigid motion that has an object's two momenta.
Motion rigid_part(const Object& object) {
  const Model& model = *object.model;
  const Vec3d center = object.center_of_mass();
  Vec3d momentum{};
  Vec3d angular_momentum{};
  Sym3<double> spread{};
  for (std::size_t i = 0; i < object.positions.size(); ++i) {
    const Vec3d arm = object.positions[i] - center;
    momentum += object.velocities[i] * model.masses[i];
    angular_momentum += cross(arm, object.velocities[i] * model.masses[i]);
    spread = spread + outer(arm, model.masses[i]);
  }
  // A straight rope would have no inertia about itself.
  const double trace = (spread.diagonal.x + spread.diagonal.y + spread.diagonal.z) * (1 + 1e-9);
  const Sym3<double> inertia{uniform(trace) - spread.diagonal, -spread.mixed};
  return {{center}, momentum * (1 / model.mass), trace > 0 ? inverse(inertia) * angular_momentum : Vec3d{}};
}

}  // namespace

void Object::settle(Axes locked) {
  extent = {};
  for (std::size_t i = 0; i < positions.size(); ++i) {
    velocities[i] = model->inverse_masses[i] == 0 ? Vec3d{} : locked.drop(velocities[i]);
    extent.add(positions[i], velocities[i]);
  }
}

void Object::damp(double time, bool held, const Vec3d& support) {
  if (model->damping == 0) return;
  const double decay = portable::exp(-model->damping * time);
  Motion spared = held ? Motion{} : rigid_part(*this);
  spared.velocity = reject(spared.velocity, support);
  extent.speed_squared = 0;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    velocities[i] = velocities[i] * decay + spared.velocity_at(positions[i]) * (1 - decay);
    extent.add(positions[i], velocities[i]);
  }
}

Vec3d Object::center_of_mass() const {
  Vec3d sum{};
  for (std::size_t i = 0; i < positions.size(); ++i) sum += (positions[i] - positions[0]) * model->masses[i];
  return positions[0] + sum * (1 / model->mass);
}

Vec3d Object::velocity_near(const Vec3d& place) const {
  const auto square = [&](const Vec3d& point) { return dot(point - place, point - place); };
  return velocities[std::ranges::min_element(positions, {}, square) - positions.begin()];
}

double Object::volume() const {
  return model->volume == 0 ? 0 : volume_within(positions, model->faces) * std::copysign(1.0, model->volume);
}

void Object::hash(Hasher& hasher) const {
  hasher.add(model->mass, model->frequency, model->damping, rest_time, asleep, ties.size());
  for (std::size_t i = 0; i < positions.size(); ++i) hasher.add(positions[i], velocities[i]);
}

}  // namespace visviva::detail::soft
