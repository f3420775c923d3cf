#pragma once

#include <span>
#include <vector>

#include "base/team.hpp"
#include "collision/piece_search.hpp"
#include "dynamics/rigid_state.hpp"

namespace visviva::detail {

/// Finds what has entered and left triggers, once the bodies have moved. What crossed one within the step does both.
class TriggerWatch {
 public:
  /// `pairs` are sensing ones.
  void update(RigidState& state, std::span<const std::uint32_t> pairs, Team& team);

 private:
  struct Change {
    std::uint32_t pair;
    bool entered;

    /// Entering comes first.
    bool operator<(const Change& other) const {
      return pair != other.pair ? pair < other.pair : entered && !other.entered;
    }
  };
  struct Worker {
    PieceSearch search;
    std::vector<Change> changes;
  };

  PerWorker<Worker> workers_;
  std::vector<Change> changes_;
};

}  // namespace visviva::detail
