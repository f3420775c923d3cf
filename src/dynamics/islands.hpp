#pragma once

#include <span>
#include <vector>

#include "dynamics/rigid_state.hpp"
#include "dynamics/substep_client.hpp"

namespace visviva::detail {

/// Awake bodies that contacts and couplings join. Nothing else can affect them within a step.
struct Island {
  std::uint32_t first_body = 0;
  std::uint32_t body_count = 0;
  std::uint32_t contact_count = 0;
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
  void find(const RigidState& state, std::span<const std::vector<Coupling>> couplings);

  [[nodiscard]] std::span<const Island> all() const { return islands_; }
  /// In rising order.
  [[nodiscard]] std::span<const std::uint32_t> bodies_of(const Island& island) const {
    return {bodies_.data() + island.first_body, island.body_count};
  }
  /// Of an awake body.
  [[nodiscard]] std::uint32_t index_of(std::uint32_t body) const { return parent_[body]; }

 private:
  std::uint32_t root_of(std::uint32_t body);
  void join(std::uint32_t a, std::uint32_t b);
  void number_islands(const BitSet& awake);

  std::vector<Island> islands_;
  std::vector<std::uint32_t> bodies_;
  /// By body: a lower body of its island while joining, and the island's index afterward.
  std::vector<std::uint32_t> parent_;
};

}  // namespace visviva::detail
