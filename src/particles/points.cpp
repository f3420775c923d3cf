#include "particles/points.hpp"

#include "particles/point_fields.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

/// Beyond this, in SI units, a square would overflow.
constexpr double divergence_limit = 1e150;

void check(const PointDef& def) {
  validate(def);
  if (def.fixed && !is_zero(raw(def.velocity))) throw Error("a fixed point can have no velocity", "velocity");
}

bool is_sane(double position, double velocity) { return std::abs(position) + std::abs(velocity) < divergence_limit; }

}  // namespace

std::uint32_t Points::add(const PointDef& def, std::uint64_t serial) {
  check(def);
  const std::uint32_t point = slots.take(serial);
  write(point, def);
  return point;
}

void Points::redefine(std::uint32_t point, const PointDef& def) {
  check(def);
  write(point, def);
}

void Points::remove(std::uint32_t point) {
  write(point, {.fixed = true});  // An empty slot is stepped with the rest, and stays as it is.
  slots.give_back(point);
}

PointDef Points::definition(std::uint32_t point) const {
  const Setup& setup = setup_[point];
  return {.mass = from_si<Mass>(setup.mass),
          .position = with_unit<Length>(position_[point]),
          .velocity = with_unit<Speed>(velocity_[point]),
          .force = with_unit<Force>(setup.force),
          .fixed = setup.fixed,
          .user_data = setup.user_data};
}

void Points::configure(const Vec3d& gravity, Axes locked) {
  gravity_ = gravity;
  locked_ = locked;
  slots.live().for_each([&](std::uint32_t point) {
    velocity_.set(point, locked_.drop(velocity_[point]));
    update_acceleration(point);
  });
}

std::vector<std::uint32_t> Points::step(double dt) {
  std::vector<std::uint32_t> diverged;
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<double>& x = position_.axes[axis];
    std::vector<double>& v = velocity_.axes[axis];
    const std::vector<double>& a = acceleration_.axes[axis];
    // Kick, drift, kick. The forces are constant, so the second kick is like the first.
    for (std::size_t i = 0; i < x.size(); ++i) {
      x[i] += (v[i] + a[i] * (dt / 2)) * dt;
      v[i] += a[i] * dt;
    }
    for (std::uint32_t i = 0; i < size_of(x); ++i)
      if (!is_sane(x[i], v[i])) diverged.push_back(i);
  }
  std::ranges::sort(diverged);
  diverged.erase(std::ranges::unique(diverged).begin(), diverged.end());
  return diverged;
}

bool Points::set_motion(std::uint32_t point, const Vec3d& position, const Vec3d& velocity) {
  position_.set(point, position);
  velocity_.set(point, velocity);
  return is_sane(position.x, velocity.x) && is_sane(position.y, velocity.y) && is_sane(position.z, velocity.z);
}

void Points::write(std::uint32_t point, const PointDef& def) {
  grow_to(setup_, point) = {to_si(def.mass), raw(def.force), def.fixed, def.user_data};
  position_.set(point, raw(def.position));
  velocity_.set(point, locked_.drop(raw(def.velocity)));
  update_acceleration(point);
}

void Points::update_acceleration(std::uint32_t point) {
  const Setup& setup = setup_[point];
  const Vec3d pushed{setup.force.x / setup.mass, setup.force.y / setup.mass, setup.force.z / setup.mass};
  acceleration_.set(point, setup.fixed ? Vec3d{} : locked_.drop(gravity_ + pushed));
}

}  // namespace visviva::detail
