#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>

#include "visviva/handle.hpp"
#include "visviva/joint_value.hpp"
#include "visviva/quantity.hpp"
#include "visviva/vector.hpp"

namespace visviva {

using GravitationalConstant = QuantityOf<3, -1, -2>;     ///< N m²/kg²
using CoulombConstant = QuantityOf<3, 1, -4, 0, 0, -2>;  ///< N m²/C²

// From CODATA 2022.
inline constexpr auto gravitational_constant = from_si<GravitationalConstant>(6.67430e-11);
inline constexpr auto coulomb_constant = from_si<CoulombConstant>(8.9875517862e9);

/// Either of the two, as the type of the interaction needs.
using InteractionConstant = JointValue<GravitationalConstant, CoulombConstant>;

enum class InteractionType : std::uint8_t {
  Gravitation,  ///< Each two points attract with G m₁ m₂ / r².
  Coulomb,      ///< Each two points repel with k q₁ q₂ / r².
  Law,          ///< A function of your own. See `World::set_force_law`.
};

/// Describes a force that acts on all points. Fixed points exert it too.
struct InteractionDef {
  /// Optional, and unique among the world's objects. A law needs one.
  std::string name;
  InteractionType type = InteractionType::Gravitation;
  /// If not given, the physical one.
  std::optional<InteractionConstant> constant;
  /// Takes √(r² + softening²) for the distance, which keeps close encounters gentle.
  Length softening;
  std::uint64_t user_data = 0;
};

/// Some points at a moment within a step. The spans are equally long.
struct PointBatch {
  Time time;
  std::span<const PointId> ids;
  std::span<const Mass> masses;
  std::span<const Charge> charges;
  std::span<const Vector3<Length>> positions;
  std::span<const Vector3<Speed>> velocities;
};

/// Writes the force on each point of a batch. The forces are zero at first.
///
/// It must be pure: a point's force follows from that point's own values and the time. It is called for trial states,
/// in any order and on several threads at once, and must not use the world. If it throws, the step goes on without that
/// batch's forces, and then throws the same.
using ForceLaw = std::function<void(const PointBatch& points, std::span<Vector3<Force>> forces)>;

/// Refers to an interaction in a world, under the same rules as `Body`.
class Interaction : public detail::Handle<ObjectKind::Interaction> {
 public:
  [[nodiscard]] bool exists() const;

  [[nodiscard]] InteractionDef definition() const;
  /// Changes any fields at once. The interaction keeps its id.
  void redefine(const InteractionDef& def) const;

  [[nodiscard]] std::string name() const;
  [[nodiscard]] std::uint64_t user_data() const;
  /// Of all pairs of points, zero if they were infinitely far apart. Zero for a law.
  [[nodiscard]] Energy potential_energy() const;
};

}  // namespace visviva
