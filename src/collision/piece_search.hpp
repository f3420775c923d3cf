#pragma once

#include <vector>

#include "collision/piece.hpp"

namespace visviva::detail {

/// How far two shapes may come toward each other. A search that is under way heeds a smaller `share` or `margin`.
struct Reach {
  /// Of b, as seen from a.
  Vec3d shift{};
  /// How much of the shift counts.
  double share = 1;
  /// In any direction.
  double margin = 0;
};

/// Finds the pieces of two shapes that may be within reach of each other, in no particular order. It holds only memory.
class PieceSearch {
 public:
  using VisitPair = FunctionRef<void(const Piece& a, const Piece& b)>;

  void for_each_pair(const Collider& a, const Collider& b, const Reach& reach, VisitPair visit);

 private:
  class Region;
  using Visit = FunctionRef<void(const Piece&)>;
  /// A piece, or all of a shape, that moves by `sign` times the reach.
  struct Probe {
    const Piece& piece;
    const Reach& reach;
    double sign;
    bool unbounded;
  };

  /// `part` is `no_index` unless the target is one of a compound.
  void search(const Collider& target, const Probe& probe, std::uint32_t part, Visit visit);
  void search_parts(const Collider& target, const Probe& probe, Visit visit);
  void search_triangles(const Collider& target, const Probe& probe, std::uint32_t part, Visit visit);
  void search_tree(const BoxTree& tree, const Region& region, FunctionRef<void(std::uint32_t)> visit);

  /// A stack, since searches nest.
  std::vector<std::uint32_t> found_;
};

}  // namespace visviva::detail
