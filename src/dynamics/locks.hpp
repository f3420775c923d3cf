#pragma once

#include <array>
#include <cstdint>

#include "base/linear.hpp"

namespace visviva::detail {

/// A row of a contact or a joint is inert if locks leave each of its bodies less than this share of the way that it
/// would give. That is a direction within 0.01 rad of a locked one, along which a small error would call for a great
/// move.
inline constexpr double least_freedom = 1e-4;

/// Some of the world's axes.
struct Axes {
  static constexpr std::uint8_t x = 1, y = 2, z = 4, all = 7;

  std::uint8_t bits = 0;

  static Axes of(const std::array<bool, 3>& flags) {
    return {static_cast<std::uint8_t>((flags[0] ? x : 0U) | (flags[1] ? y : 0U) | (flags[2] ? z : 0U))};
  }

  [[nodiscard]] bool any() const { return bits != 0; }
  [[nodiscard]] bool several() const { return (bits & (bits - 1U)) != 0; }
  [[nodiscard]] bool has(std::uint8_t some) const { return (bits & some) != 0; }
  Axes operator|(Axes other) const { return {static_cast<std::uint8_t>(bits | other.bits)}; }

  /// `inside` along these axes, and `outside` along the others.
  [[nodiscard]] Vec3d pick(const Vec3d& inside, const Vec3d& outside) const {
    return {has(x) ? inside.x : outside.x, has(y) ? inside.y : outside.y, has(z) ? inside.z : outside.z};
  }
  [[nodiscard]] Vec3d drop(const Vec3d& vector) const { return any() ? pick({}, vector) : vector; }
  [[nodiscard]] Sym3<double> drop(const Sym3<double>& matrix) const {
    const Vec3d& mixed = matrix.mixed;
    return {drop(matrix.diagonal), {has(y | z) ? 0 : mixed.x, has(z | x) ? 0 : mixed.y, has(x | y) ? 0 : mixed.z}};
  }

  /// The inverse of what the other axes have of a positive definite matrix, and zero along these.
  [[nodiscard]] Sym3<double> invert_rest(const Sym3<double>& matrix) const {
    if (!any()) return inverse(matrix);
    if (bits == all) return {};
    Sym3<double> rest = drop(matrix);
    rest.diagonal = pick(uniform(rest.diagonal.x + rest.diagonal.y + rest.diagonal.z), rest.diagonal);
    return drop(inverse(rest));
  }

  /// Whether more than a trace of `direction` lies along the other axes.
  [[nodiscard]] bool leaves_free(const Vec3d& direction) const {
    return dot(drop(direction), direction) > least_freedom * dot(direction, direction);
  }
};

/// The axes along which a body's center of mass has no velocity, and those about which it has no angular velocity.
struct Locks {
  Axes position, rotation;

  [[nodiscard]] bool any() const { return (position | rotation).any(); }
  Locks operator|(Locks other) const { return {position | other.position, rotation | other.rotation}; }

  /// As much of the way from one pose to another as they allow.
  [[nodiscard]] Transform confine(const Transform& from, const Transform& to) const {
    if (!rotation.any()) return {position.pick(from.position, to.position), to.rotation};
    const Vec3d turn = turn_of(to.rotation * conjugate(from.rotation));
    const Vec3d allowed = rotation.drop(turn);
    return {position.pick(from.position, to.position),
            allowed == turn ? to.rotation : normalized(rotation_by(allowed) * from.rotation)};
  }
};

inline constexpr Locks xy_plane_locks{{Axes::z}, {Axes::x | Axes::y}};

}  // namespace visviva::detail
