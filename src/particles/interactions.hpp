#pragma once

#include <memory>
#include <span>
#include <vector>

#include "particles/points.hpp"
#include "simd/target.hpp"
#include "visviva/interaction.hpp"

namespace visviva::detail {

struct InteractionData {
  InteractionDef def;
  /// Null until one is attached.
  std::shared_ptr<const ForceLaw> law;

  [[nodiscard]] bool is_law() const { return def.type == InteractionType::Law; }
  /// The charge for Coulomb's force, and otherwise the mass.
  [[nodiscard]] double strength(const Points::Setup& point) const {
    return def.type == InteractionType::Coulomb ? point.charge : point.ball.mass;
  }
  /// The constant, negative if like strengths repel.
  [[nodiscard]] double attraction() const;
  /// What turns the sum of a `PairField` into the point's acceleration.
  [[nodiscard]] double response(const Points::Setup& point) const {
    return attraction() * (strength(point) / point.ball.mass);
  }

  [[nodiscard]] double potential_energy(const Points& points, const SimdTarget& simd) const;
  /// Of one point, between steps.
  [[nodiscard]] Vec3d acceleration(const Points& points, std::uint32_t point, double time) const;
};

/// A world's interactions. A copy is a snapshot.
class Interactions {
 public:
  /// These two throw `Error` before they change anything.
  std::uint32_t add(const InteractionDef& def, std::uint64_t serial);
  void redefine(std::uint32_t index, const InteractionDef& def);
  void remove(std::uint32_t index);
  void attach(std::uint32_t index, ForceLaw law);
  /// Throws `Error` if a law has no function.
  void require_laws() const;

  const InteractionData& operator[](std::uint32_t index) const { return data_[index]; }
  template <class Visit>
  void for_each(const Visit& visit) const {
    slots.live().for_each([&](std::uint32_t index) { visit(data_[index]); });
  }
  /// Grows with each edit.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  SlotPool slots;

 private:
  std::vector<InteractionData> data_;
  std::uint64_t revision_ = 0;
};

}  // namespace visviva::detail
