#pragma once

#include <cstdint>
#include <vector>

#include "base/pool.hpp"
#include "collision/patch.hpp"

namespace visviva::detail {

/// The states of friction. They are floats because the solver keeps them in vector lanes.
namespace grip {
inline constexpr float stuck = 0;
/// Static friction is at its limit, which may only be the solver settling.
inline constexpr float strained = 1;
inline constexpr float sliding = 2;
}  // namespace grip

/// What the solver reads and writes of a contact, in groups of four floats, which is how they move into lanes.
/// Loads are forces, not impulses, so they stay right when the substep changes.
struct alignas(64) Manifold {
  struct Point {
    /// From b's center of mass.
    Vec3f arm;
    /// Its share in placing the center of friction. Zero for a point that is not in use.
    float weight;
  };

  Vec3f normal;
  float static_friction;
  /// From a's center of mass to b's. Zero if a is static.
  Vec3f offset;
  float kinetic_friction;
  Point points[Patch::max_points];
  float restitution;
  /// Rolling resistance times radius.
  float rolling_lever;
  /// The smaller shape's least width.
  float size;
  float grip;

  float separation[Patch::max_points];
  float force[Patch::max_points];
  Vec3f friction_force;
  float twist_torque;
  Vec3f rolling_torque;
  /// The speed of sliding as the last step ended.
  float slip;
  /// Of the last step, on b.
  Vec3f mean_force;
  float approach_speed;
};
static_assert(sizeof(Manifold) == 192);

/// What a row of the solver has to do besides pressing and friction.
namespace row_flag {
inline constexpr std::uint8_t bounces = 1;
inline constexpr std::uint8_t resists_rolling = 2;
inline constexpr std::uint8_t two_frictions = 4;
inline constexpr std::uint8_t conveys = 8;
}  // namespace row_flag

/// A contact as an edge of the graph of bodies. It is apart from the manifold so that graph passes stay in the cache.
struct Link {
  /// b is dynamic.
  std::uint32_t a, b;
  /// See `substeps.hpp`.
  float strain;
  std::uint8_t level_for_load;
  std::uint8_t level_for_size;
  std::uint8_t color;
  std::uint8_t point_count;
  std::uint8_t flags;
  bool a_dynamic;
  bool touching;
};

/// Contacts of one color share no dynamic body, so the solver can take them at once.
inline constexpr std::uint8_t color_count = 32;
/// The color of contacts at a body that has run out of them. These are solved one by one.
inline constexpr std::uint8_t overflow_color = color_count;

/// The velocity of b against a at which a contact does not slip. It is zero but on a conveyor.
struct alignas(16) Belt {
  Vec3f velocity;
  float unused;
};

/// A pair has a contact for each normal along which it touches. They form a list.
struct Chain {
  std::uint32_t pair = no_index;
  std::uint32_t next = no_index;
};

struct Contacts {
  std::vector<Manifold> manifolds;
  std::vector<Link> links;
  std::vector<Belt> belts;
  std::vector<Chain> chains;
  /// Those whose bodies are awake.
  BitSet active;

  /// Adds an active contact with an empty manifold, and gives it a color for life.
  std::uint32_t add(std::uint32_t a, std::uint32_t b, bool a_dynamic);
  void remove(std::uint32_t index);

  /// Calls `visit(contact)` for those of a pair, from its first on.
  template <class Visit>
  void for_each_from(std::uint32_t first, const Visit& visit) const {
    for (std::uint32_t contact = first; contact != no_index; contact = chains[contact].next) visit(contact);
  }

 private:
  friend struct Archivist;
  IndexPool indices_;
  /// By body, a bit for each color in use.
  std::vector<std::uint32_t> colors_;
};

}  // namespace visviva::detail
