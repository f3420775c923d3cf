#include "geometry/mesh_patches.hpp"

#include <tuple>

#include "base/disjoint_sets.hpp"

namespace visviva::detail {
namespace {

DisjointSets singletons(std::size_t count) {
  DisjointSets sets;
  sets.parent.resize(count);
  std::iota(sets.parent.begin(), sets.parent.end(), 0U);
  return sets;
}

/// A triangle at an edge that has more or fewer than two.
struct Wing {
  std::uint32_t low, high, triangle;
  /// As in `EdgeUse`. Once patches are known, a side of one of those. It looks toward greater angles.
  std::uint32_t side;
  /// About the edge.
  double angle = 0;
};

class PatchFinder {
 public:
  explicit PatchFinder(const MeshDraft& mesh) : mesh_(mesh) {}

  MeshPatches find() && {
    grow_patches();
    measure_patches();
    for (Wing& wing : wings_) wing.side = result_.sides[wing.triangle] ^ (wing.side & 1U);
    pieces_ = singletons(result_.patches.size());
    for_each_run(
        std::span(wings_), [](const Wing& a, const Wing& b) { return a.low == b.low && a.high == b.high; },
        [&](std::span<Wing> wings) { join_at_edge(wings); });
    for (std::uint32_t index = 0; index < size_of(result_.patches); ++index) {
      result_.patches[index].piece = pieces_.root_of(index);
      result_.patches[index].spaces = {spaces_.root_of(2 * index), spaces_.root_of(2 * index + 1)};
    }
    return std::move(result_);
  }

 private:
  void grow_patches() {
    DisjointSets sides = singletons(2 * mesh_.triangles.size());
    mesh_.for_each_edge([&](std::uint32_t low, std::span<const EdgeUse> uses) {
      if (uses.size() == 2) {
        sides.join(uses[0].side, uses[1].side ^ 1U);
        sides.join(uses[0].side ^ 1U, uses[1].side);
      } else {
        for (const EdgeUse& use : uses) wings_.push_back({low, use.high, use.side / 2, use.side});
      }
    });
    result_.sides.resize(mesh_.triangles.size());
    for (std::uint32_t index = 0; index < size_of(mesh_.triangles); ++index) {
      const std::uint32_t root = sides.root_of(2 * index);
      if (root != 2 * index) {
        result_.sides[index] = result_.sides[root / 2] ^ (root & 1U);
        continue;
      }
      const std::uint32_t front = result_.sides[index] = 2 * size_of(result_.patches);
      result_.patches.emplace_back();
      // A Möbius strip has one side.
      const bool one_sided = sides.root_of(root + 1) == root;
      spaces_.parent.insert(spaces_.parent.end(), {front, one_sided ? front : front + 1});
    }
  }

  void measure_patches() {
    for (std::uint32_t index = 0; index < size_of(mesh_.triangles); ++index) {
      MeshPatch& patch = result_.patches[result_.sides[index] / 2];
      const double sign = result_.sides[index] % 2 == 0 ? 1 : -1;
      const Triangle triangle = mesh_.triangle(index);
      const double area = length(triangle.doubled_area()) / 2;
      const bool given = index < mesh_.given_count();
      (given ? patch.area : patch.mended_area) += area;
      if (given && !mesh_.double_sided[index]) patch.lean += sign * area;
      patch.volume += sign * dot(triangle.corner[0] - mesh_.vertices.front(), triangle.doubled_area()) / 6;
    }
    for (std::uint32_t& side : result_.sides) side ^= result_.patches[side / 2].lean < 0 ? 1U : 0U;
    for (MeshPatch& patch : result_.patches) {
      if (patch.lean >= 0) continue;
      patch.lean = -patch.lean;
      patch.volume = -patch.volume;
    }
  }

  /// Going round the edge, each wing and the next bound the same space.
  void join_at_edge(std::span<Wing> wings) {
    wings = without_those_passing_through(wings);
    if (wings.size() > 2) sort_by_angle(wings);
    int balance = 0;
    for (std::size_t i = 0; i < wings.size(); ++i) {
      const std::uint32_t side = wings[i].side;
      const std::uint32_t next = wings[(i + 1) % wings.size()].side;
      spaces_.join(side, next ^ 1U);
      pieces_.join(side / 2, next / 2);
      if (result_.patches[side / 2].has_clear_front()) balance += side % 2 == 0 ? 1 : -1;
    }
    if (balance != 0) result_.patches[wings.front().side / 2].unbalanced = true;
  }

  /// A patch that goes on beyond the edge is whole without the others, and may well overlap them.
  static std::span<Wing> without_those_passing_through(std::span<Wing> wings) {
    std::ranges::sort(wings, {}, [](const Wing& wing) { return std::pair(wing.side, wing.triangle); });
    std::size_t kept = 0;
    for (const Wing& wing : wings) {
      if (kept > 0 && wings[kept - 1].side == (wing.side ^ 1U)) {
        --kept;
      } else {
        wings[kept++] = wing;
      }
    }
    return wings.first(kept);
  }

  void sort_by_angle(std::span<Wing> wings) const {
    constexpr double flush = 1e-4;
    const Vec3d origin = mesh_.vertices[wings[0].low];
    const Vec3d axis = normalized(mesh_.vertices[wings[0].high] - origin);
    const auto outward = [&](const Wing& wing) {
      const Corners& corners = mesh_.triangles[wing.triangle];
      return reject(mesh_.vertices[corners[0] ^ corners[1] ^ corners[2] ^ wing.low ^ wing.high] - origin, axis);
    };
    const Vec3d x = outward(wings[0]);
    for (Wing& wing : wings) {
      wing.angle = portable::atan2(dot(outward(wing), cross(axis, x)), dot(outward(wing), x));
      if (wing.angle < -flush) wing.angle += 2 * half_turn;
    }
    std::ranges::sort(wings, {}, [](const Wing& wing) { return std::pair(wing.angle, wing.triangle); });

    // Patches that lie on each other must be in the same order at every edge. So each is taken to have sunk a little
    // behind its own front, and the smaller ones further.
    const auto sunken_angle = [&](const Wing& wing) {
      const double back = wing.side % 2 == 0 ? -1 : 1;
      return std::tuple(back, -back * result_.patches[wing.side / 2].area, back * wing.side, wing.triangle);
    };
    for_each_run(
        wings, [&](const Wing& a, const Wing& b) { return b.angle - a.angle < flush; },
        [&](std::span<Wing> run) { std::ranges::sort(run, {}, sunken_angle); });
  }

  const MeshDraft& mesh_;
  MeshPatches result_;
  std::vector<Wing> wings_;
  /// Of the sides of patches, and of patches.
  DisjointSets spaces_, pieces_;
};

}  // namespace

MeshPatches find_patches(const MeshDraft& mesh) { return PatchFinder(mesh).find(); }

}  // namespace visviva::detail
