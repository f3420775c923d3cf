#pragma once

#include <span>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "dynamics/rigid_state.hpp"
#include "dynamics/substep_client.hpp"

namespace visviva::detail {

/// Awake bodies that contacts and couplings join. Nothing else can affect them within a step.
struct Island {
  std::uint32_t first_body = 0;
  std::uint32_t body_count = 0;
  std::uint32_t contact_count = 0;
  std::uint32_t coupling_count = 0;
  /// Those of them that are not solved on vector instructions.
  std::uint32_t scalar_count = 0;
  std::uint32_t size_level_sum = 0;
  std::uint8_t load_level = 0;
  /// A coupling ties it to something that is not dynamic.
  bool anchored = false;
  /// It has a contact with such a thing, touching or not.
  bool grounded = false;
};

/// Finds the islands afresh, by union-find, in order of their lowest body.
class Islands {
 public:
  /// The last list of couplings begins with `wide_count` iterated joints.
  void find(const RigidState& state, std::span<const std::vector<Coupling>> couplings, std::size_t wide_count);

  [[nodiscard]] std::span<const Island> all() const { return islands_; }
  /// In rising order.
  [[nodiscard]] std::span<const std::uint32_t> bodies_of(const Island& island) const {
    return {bodies_.data() + island.first_body, island.body_count};
  }
  /// Of an awake body.
  [[nodiscard]] std::uint32_t index_of(std::uint32_t body) const { return sets_.parent[body]; }

 private:
  void number_islands(const BitSet& awake);

  std::vector<Island> islands_;
  std::vector<std::uint32_t> bodies_;
  /// Once the islands are numbered, each body's parent is replaced by its island's index.
  DisjointSets sets_;
};

}  // namespace visviva::detail
