#pragma once

#include <cstdint>
#include <limits>
#include <vector>

#include "base/pool.hpp"
#include "collision/convex_pair.hpp"

namespace visviva::detail {

/// Two bodies whose padded boxes overlap, and what was last learned about them.
struct alignas(64) Pair {
  /// The slack of a pair that must be collided in the next step, whichever way its bodies move.
  static constexpr float overdue = -std::numeric_limits<float>::infinity();

  std::uint32_t a = no_index;
  std::uint32_t b = no_index;
  /// From a toward b. Zero if not known.
  Vec3f axis{};
  /// For simple shapes without a manifold, a lower bound on their distance along the axis. Otherwise, how much more
  /// they may move against each other before they are collided anew.
  float slack = 0;
  /// The first of its contacts.
  std::uint32_t manifold = no_index;
  ClosestFeatures features;
  /// New or edited, so it must be looked at even if both bodies rest.
  bool fresh = true;
  /// Its bodies may not collide.
  bool muted = false;
  /// One is a trigger, and watches the other.
  bool sensing = false;
  /// What the last event said: that they touch, or that the one is in the trigger.
  bool touching = false;
  /// Its neighbors in a's list and in b's.
  std::uint32_t next[2] = {no_index, no_index};
  std::uint32_t previous[2] = {no_index, no_index};

  void start_afresh() {
    fresh = true;
    axis = {};
    features = {};
  }

  [[nodiscard]] std::uint32_t other_than(std::uint32_t body) const { return body == a ? b : a; }
  [[nodiscard]] int side_of(std::uint32_t body) const { return body == a ? 0 : 1; }
};

static_assert(sizeof(Pair) == 64);

/// All pairs, each linked into a list for both of its bodies. A pair keeps its index while it lasts.
class PairTable {
 public:
  /// The new pair is active.
  std::uint32_t add(std::uint32_t a, std::uint32_t b);
  void remove(std::uint32_t index);

  Pair& operator[](std::uint32_t index) { return pairs_[index]; }
  const Pair& operator[](std::uint32_t index) const { return pairs_[index]; }

  /// `visit` may remove the pair that it is given.
  template <class Visit>
  void for_each_of(std::uint32_t body, const Visit& visit) const {
    for (std::uint32_t index = body < first_.size() ? first_[body] : no_index; index != no_index;) {
      const std::uint32_t next = pairs_[index].next[pairs_[index].side_of(body)];
      visit(index);
      index = next;
    }
  }

  /// The pairs that a step looks at. Those between resting bodies cost nothing.
  BitSet active;

 private:
  friend struct Archivist;
  IndexPool indices_;
  std::vector<Pair> pairs_;
  /// By body.
  std::vector<std::uint32_t> first_;
};

}  // namespace visviva::detail
