#include "geometry/mesh_inside.hpp"

#include <iterator>
#include <utility>

#include "geometry/mesh_patches.hpp"

namespace visviva::detail {
namespace {

/// Holes and loose sheets may have this share of the area of a mesh that is nearly closed. A cube may lack a triangle,
/// but not a face.
constexpr double most_gaps = 0.1;

/// Patches that are connected.
struct Piece {
  /// Zero for a sheet.
  double volume = 0;
  /// 1 if it was given facing outward, −1 if inward, and 0 if that is not clear.
  int winding = 0;
  bool cavity = false;
};

/// Whether the ray meets the triangle. It must not be aimed at an edge.
bool crosses(const Vec3d& origin, const Vec3d& direction, const Triangle& triangle) {
  const Vec3d a = triangle.corner[0] - origin;
  const Vec3d b = triangle.corner[1] - origin;
  const Vec3d c = triangle.corner[2] - origin;
  const double turn = dot(a, triangle.doubled_area());
  return turn * dot(direction, cross(a, b)) > 0 && turn * dot(direction, cross(b, c)) > 0 &&
         turn * dot(direction, cross(c, a)) > 0;
}

class InsideFinder {
 public:
  explicit InsideFinder(const MeshDraft& mesh)
      : mesh_(mesh),
        found_(find_patches(mesh)),
        order_(found_.patches.size()),
        facing_(order_.size()),
        piece_of_(order_.size()),
        space_volumes_(2 * order_.size()) {}

  MeshInside find() && {
    for (const MeshPatch& patch : found_.patches) {
      space_volumes_[patch.spaces[0]] -= patch.volume;
      space_volumes_[patch.spaces[1]] += patch.volume;
    }
    std::iota(order_.begin(), order_.end(), 0U);
    std::ranges::sort(order_, {}, [&](std::uint32_t index) { return std::pair(patch(index).piece, index); });
    for_each_run(
        std::span(order_), [&](std::uint32_t a, std::uint32_t b) { return patch(a).piece == patch(b).piece; },
        [&](std::span<const std::uint32_t> members) { add_piece(members); });
    find_cavities();

    MeshInside inside{enclosure()};
    inside.roles.reserve(found_.sides.size());
    for (const std::uint32_t side : found_.sides) {
      const int facing = facing_[side / 2];
      const bool turned = facing != 0 && (facing < 0) != pieces_[piece_of_[side / 2]].cavity;
      inside.roles.push_back({.flipped = turned != (side % 2 == 1), .bounds = facing != 0});
    }
    return inside;
  }

 private:
  [[nodiscard]] const MeshPatch& patch(std::uint32_t index) const { return found_.patches[index]; }

  [[nodiscard]] Enclosure enclosure() const {
    if (solid_area_ == 0 || gap_area_ > most_gaps * solid_area_) return Enclosure::Open;
    const bool mended = mesh_.triangles.size() > mesh_.given_count();
    return mended || gap_area_ > 0 ? Enclosure::NearlyClosed : Enclosure::Closed;
  }

  /// All that the outside cannot reach is solid.
  void fill(std::span<const std::uint32_t> members) {
    // The outside is the one space whose walls enclose a negative volume.
    std::uint32_t outside = patch(members[0]).spaces[0];
    for (const std::uint32_t index : members)
      for (const std::uint32_t space : patch(index).spaces)
        if (space_volumes_[space] < space_volumes_[outside]) outside = space;
    for (const std::uint32_t index : members)
      facing_[index] = (patch(index).spaces[0] == outside ? 1 : 0) - (patch(index).spaces[1] == outside ? 1 : 0);
  }

  /// Windings that are sound as given know better than `fill`: of hollows between joined solids, and of overlaps.
  void trust_sound_windings(std::span<const std::uint32_t> members) {
    double given = 0;
    double filled = 0;
    for (const std::uint32_t index : members) {
      if (patch(index).unbalanced) return;
      if (patch(index).has_clear_front()) given += patch(index).volume;
      filled += facing_[index] * patch(index).volume;
    }
    // The two skins of a double-sided solid close up too, around next to nothing.
    if (std::abs(given) <= 0.1 * filled) return;
    const auto as_given = [&](std::uint32_t index) {
      return patch(index).has_clear_front() ? static_cast<int>(std::copysign(1, given)) : 0;
    };
    for (const std::uint32_t index : members)
      if (facing_[index] != 0 && facing_[index] != as_given(index)) return;
    for (const std::uint32_t index : members) facing_[index] = as_given(index);
  }

  void add_piece(std::span<const std::uint32_t> members) {
    fill(members);
    if (members.size() > 1) trust_sound_windings(members);
    MeshPatch skin;
    double loose_area = 0;
    for (const std::uint32_t index : members) {
      const MeshPatch& member = patch(index);
      piece_of_[index] = size_of(pieces_);
      if (facing_[index] != 0) {
        skin.area += member.area;
        skin.mended_area += member.mended_area;
        skin.lean += facing_[index] * member.lean;
        skin.volume += facing_[index] * member.volume;
      } else if (member.spaces[0] == member.spaces[1]) {
        loose_area += member.area;
      }
    }
    Piece& piece = pieces_.emplace_back();
    if (skin.volume > mesh_.tolerance * skin.area / 2 && skin.mended_area <= most_gaps * skin.area) {
      piece.volume = skin.volume;
      if (std::abs(skin.lean) > skin.area / 2) piece.winding = skin.lean > 0 ? 1 : -1;
      solid_area_ += skin.area;
      gap_area_ += skin.mended_area + loose_area;
    } else {
      for (const std::uint32_t index : members) facing_[index] = 0;
      gap_area_ += skin.area + loose_area;
    }
  }

  /// A piece within another is a cavity, unless both were clearly given facing the same way.
  void find_cavities() {
    std::vector<std::uint32_t> solids;
    int windings = 0;
    for (std::uint32_t index = 0; index < size_of(pieces_); ++index) {
      if (pieces_[index].volume > 0) solids.push_back(index);
      windings += pieces_[index].winding;
    }
    if (solids.size() < 2 || std::abs(windings) == std::ssize(solids)) return;

    std::vector<BoxTree::Item> items;
    std::vector<std::vector<std::uint32_t>> skins(pieces_.size());
    for (std::uint32_t index = 0; index < size_of(mesh_.triangles); ++index) {
      if (facing_[found_.sides[index] / 2] == 0) continue;
      items.push_back({mesh_.triangle(index).bounds(), index});
      skins[piece_at(index)].push_back(index);
    }
    const BoxTree tree(items);
    std::ranges::sort(solids, {}, [&](std::uint32_t index) { return std::pair(-pieces_[index].volume, index); });
    for (const std::uint32_t index : solids) {
      const Piece* around = smallest_around(pieces_[index], skins[index], tree);
      pieces_[index].cavity = around != nullptr && !around->cavity && around->winding * pieces_[index].winding <= 0;
    }
  }

  [[nodiscard]] std::uint32_t piece_at(std::uint32_t triangle) const { return piece_of_[found_.sides[triangle] / 2]; }

  /// Of the pieces that hold all of a spread of points on its skin. Null if there is none.
  [[nodiscard]] const Piece* smallest_around(const Piece& piece, std::span<const std::uint32_t> skin,
                                             const BoxTree& tree) const {
    const std::size_t samples = std::min<std::size_t>(skin.size(), 32);
    std::vector<std::uint32_t> around;
    for (std::size_t i = 0; i < samples && (i == 0 || !around.empty()); ++i) {
      const Triangle triangle = mesh_.triangle(skin[i * skin.size() / samples]);
      const Vec3d point = triangle.corner[0] * 0.8 + triangle.corner[1] * 0.13 + triangle.corner[2] * 0.07;
      const std::vector<std::uint32_t> here = larger_around(point, piece.volume, tree);
      if (i == 0) around = here;
      std::erase_if(around, [&](std::uint32_t other) { return !std::ranges::binary_search(here, other); });
    }
    if (around.empty()) return nullptr;
    return &pieces_[std::ranges::min(around, {}, [&](std::uint32_t other) { return pieces_[other].volume; })];
  }

  /// The pieces of more than `volume` that a ray from `point` crosses an odd number of times, in order.
  [[nodiscard]] std::vector<std::uint32_t> larger_around(const Vec3d& point, double volume, const BoxTree& tree) const {
    const Vec3d askew = normalized(Vec3d{0.5381, 0.7193, 0.4397});
    constexpr double far = 1e9;
    std::vector<std::uint32_t> crossed;
    tree.trace({point, askew}, far, [&](std::uint32_t index) {
      if (pieces_[piece_at(index)].volume > volume && crosses(point, askew, mesh_.triangle(index)))
        crossed.push_back(piece_at(index));
      return far;
    });
    std::ranges::sort(crossed);
    std::vector<std::uint32_t> around;
    for_each_run(std::span(crossed), std::equal_to{}, [&](std::span<const std::uint32_t> run) {
      if (run.size() % 2 == 1) around.push_back(run[0]);
    });
    return around;
  }

  const MeshDraft& mesh_;
  MeshPatches found_;
  /// Patches, piece by piece.
  std::vector<std::uint32_t> order_;
  /// By patch: 1 if only its back is in its piece, −1 if only its front is, and otherwise 0.
  std::vector<int> facing_;
  std::vector<std::uint32_t> piece_of_;
  std::vector<double> space_volumes_;
  std::vector<Piece> pieces_;
  double solid_area_ = 0;
  double gap_area_ = 0;
};

}  // namespace

MeshInside find_inside(const MeshDraft& mesh) { return InsideFinder(mesh).find(); }

}  // namespace visviva::detail
