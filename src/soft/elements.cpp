#include "soft/elements.hpp"

#include <algorithm>
#include <map>

namespace visviva::detail::soft {
namespace {

void set(Lanes& lanes, std::uint32_t item, double value) { lanes.at[item % block_size] = static_cast<float>(value); }

/// Fills `first_row`, so that each block of points has rows for the longest of its lists.
template <class List>
void count_rows(const std::vector<List>& lists, SlotTable& table) {
  table.first_row.assign(blocks_for(size_of(lists)) + 1, 0);
  for (std::uint32_t point = 0; point < size_of(lists); ++point) {
    std::uint32_t& rows = table.first_row[point / block_size + 1];
    rows = std::max(rows, size_of(lists[point]));
  }
  for (std::size_t i = 1; i < table.first_row.size(); ++i) table.first_row[i] += table.first_row[i - 1];
}

/// Collects the slots that each point's force is the sum of.
class SlotLists {
 public:
  SlotLists(std::size_t points, std::uint32_t elements, std::uint32_t corners)
      : lists_(points), blocks_(blocks_for(elements)), corners_(corners) {}

  void add(std::uint32_t point, std::uint32_t element, std::uint32_t corner) {
    lists_[point].push_back((element / block_size * corners_ + corner) * block_size + element % block_size);
  }

  [[nodiscard]] SlotTable table() const {
    SlotTable table;
    table.block_count = blocks_;
    table.slot_count = blocks_ * corners_ * block_size;
    count_rows(lists_, table);
    IndexLanes idle{};
    std::ranges::fill(idle.at, table.slot_count);
    table.rows.assign(table.first_row.back(), idle);
    for (std::uint32_t point = 0; point < size_of(lists_); ++point)
      for (std::uint32_t i = 0; i < size_of(lists_[point]); ++i)
        table.rows[table.first_row[point / block_size] + i].at[point % block_size] = lists_[point][i];
    return table;
  }

 private:
  std::vector<std::vector<std::uint32_t>> lists_;
  std::uint32_t blocks_, corners_;
};

/// The weights of a triangle's two edges from `origin` that give the part of `vector` in its plane.
std::array<double, 2> in_edges(const Vec3d& first, const Vec3d& second, const Vec3d& vector) {
  const Vec3d area = cross(first, second);
  return {dot(cross(vector, second), area) / dot(area, area), dot(cross(first, vector), area) / dot(area, area)};
}

void set_weave(Weave& block, std::uint32_t index, const Triangle& triangle) {
  const Vec3d normal = normalized(triangle.doubled_area());
  const Vec3d warp = normalized(reject(unit_axis(std::abs(normal.x) < 0.9 ? 0 : 2), normal));
  const Vec3d first = triangle.corner[1] - triangle.corner[0];
  const Vec3d second = triangle.corner[2] - triangle.corner[0];
  for (int i = 0; i < 2; ++i) {
    set(block.warp[i], index, in_edges(first, second, warp)[i]);
    set(block.weft[i], index, in_edges(first, second, cross(warp, normal))[i]);
  }
  set(block.area, index, length(triangle.doubled_area()) / 2);
}

/// Puts into bands the triangles of each pattern that many points begin, and returns the rest.
std::vector<Corners> form_bands(std::span<const Vec3d> points, std::span<const Corners> triangles, Elements& elements) {
  std::map<std::array<std::uint32_t, 2>, std::vector<Corners>> patterns;
  for (Corners corners : triangles) {
    std::ranges::rotate(corners, std::ranges::min_element(corners));
    patterns[{corners[1] - corners[0], corners[2] - corners[0]}].push_back(corners);
  }
  std::vector<Corners> rest;
  for (const auto& [offsets, members] : patterns) {
    if (3 * members.size() < points.size()) {
      rest.insert(rest.end(), members.begin(), members.end());
      continue;
    }
    Band& band = elements.bands.emplace_back(Band{offsets, std::vector<Weave>(blocks_for(size_of(points)))});
    for (const Corners& corners : members) {
      Weave& weave = band.weaves[corners[0] / block_size];
      const bool repeated = weave.area.at[corners[0] % block_size] != 0;
      if (repeated) {
        rest.push_back(corners);
      } else {
        set_weave(weave, corners[0], triangle_at(points, corners));
      }
    }
  }
  std::ranges::sort(rest);
  return rest;
}

/// For each edge of each triangle, the far corner of the one other triangle there, or `no_index`.
std::vector<Corners> find_wings(std::span<const Corners> triangles) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::uint32_t>> sides;
  for (std::uint32_t side = 0; side < 3 * size_of(triangles); ++side) {
    const Corners& corners = triangles[side / 3];
    sides[std::minmax(corners[(side + 1) % 3], corners[(side + 2) % 3])].push_back(side);
  }
  std::vector<Corners> wings(triangles.size(), {no_index, no_index, no_index});
  for (const auto& [edge, both] : sides) {
    if (both.size() != 2) continue;
    for (int i = 0; i < 2; ++i) wings[both[i] / 3][both[i] % 3] = triangles[both[1 - i] / 3][both[1 - i] % 3];
  }
  return wings;
}

using Matrix = std::array<std::array<double, 3>, 3>;

/// A free edge turns until it bears no moment.
void release_edge(Matrix& stiffness, int edge) {
  const Matrix before = stiffness;
  for (int i = 0; i < 3; ++i)
    for (int j = 0; j < 3; ++j)
      stiffness[i][j] =
          i == edge || j == edge ? 0 : before[i][j] - before[i][edge] * before[edge][j] / before[edge][edge];
}

// A triangle's curvature is the tensor Σ θ w l / A t tᵀ over its edges, where θ is the fold at the edge, w the
// triangle's share of it, l its length and t its normal in the plane. The energy is ½ B A |curvature|². That holds on
// any mesh, which a spring on each fold does not (Oñate and Zárate; Grinspun and others). Returns whether it is curved.
bool set_bend(BendBlock& block, std::uint32_t index, const Triangle& triangle, std::span<const Vec3d> points,
              const Corners& wings, double bend_stiffness) {
  const double area = length(triangle.doubled_area()) / 2;
  const Vec3d normal = normalized(triangle.doubled_area());
  Vec3d directions[3] = {};
  double weights[3] = {1, 1, 1};
  bool curved = false;
  for (int i = 0; i < 3; ++i) {
    const Vec3d& start = triangle.corner[(i + 1) % 3];
    const Vec3d edge = triangle.corner[(i + 2) % 3] - start;
    directions[i] = normalized(edge);
    if (wings[i] == no_index) continue;
    const Vec3d wing = points[wings[i]] - start;
    const double height = length(cross(directions[i], wing));
    weights[i] = length(edge) / (area + length(edge) * height / 2) / height;
    const auto [along, across] = in_edges(edge, triangle.corner[i] - start, wing);
    block.wings[i].at[index % block_size] = wings[i];
    set(block.along[i], index, along);
    set(block.across[i], index, across);
    set(block.lift[i], index, dot(wing, normal));
    curved |= std::abs(dot(wing, normal)) > 1e-6 * height;
  }
  Matrix stiffness{};
  for (int i = 0; i < 3; ++i)
    for (int j = 0; j < 3; ++j) {
      const double cosine = dot(directions[i], directions[j]);
      stiffness[i][j] = bend_stiffness * area * weights[i] * weights[j] * cosine * cosine;
    }
  for (int i = 0; i < 3; ++i)
    if (wings[i] == no_index) release_edge(stiffness, i);
  set_lane(block.stiffness.diagonal, index % block_size,
           to_float(Vec3d{stiffness[0][0], stiffness[1][1], stiffness[2][2]}));
  set_lane(block.stiffness.mixed, index % block_size,
           to_float(Vec3d{stiffness[1][2], stiffness[2][0], stiffness[0][1]}));
  set(block.least_cross, index, area);
  return curved;
}

void add_bends(std::span<const Vec3d> points, std::span<const Corners> triangles, double stiffness,
               Elements& elements) {
  const std::vector<Corners> wings = find_wings(triangles);
  elements.bends.resize(blocks_for(size_of(triangles)));
  SlotLists lists(points.size(), size_of(triangles), 6);
  for (std::uint32_t i = 0; i < size_of(triangles); ++i) {
    BendBlock& block = elements.bends[i / block_size];
    for (std::uint32_t k = 0; k < 3; ++k) {
      block.corners[k].at[i % block_size] = triangles[i][k];
      lists.add(triangles[i][k], i, k);
      if (wings[i][k] != no_index) lists.add(wings[i][k], i, 3 + k);
    }
    elements.curved |= set_bend(block, i, triangle_at(points, triangles[i]), points, wings[i], stiffness);
  }
  elements.bending = lists.table();
}

struct Coupling {
  Vec3d gradient{};
  double laplacian = 0;
};

/// Averaging strain at the points makes a coarse beam too soft, and the tetrahedra alone make it too stiff. With this
/// share of the shear modulus, the two errors cancel.
constexpr double stabilizer_share = 0.4;

}  // namespace

Elements rope_elements(std::span<const Vec3d> points, double stretch_stiffness, double bend_stiffness) {
  const std::uint32_t count = size_of(points) - 1;
  Elements elements{.form = Form::Rope, .segments = std::vector<RopeBlock>(blocks_for(count))};
  SlotLists lists(points.size(), count, 3);
  for (std::uint32_t i = 0; i < count; ++i) {
    RopeBlock& block = elements.segments[i / block_size];
    const Corners corners{i == 0 ? 1 : i - 1, i, i + 1};
    for (std::uint32_t k = 0; k < 3; ++k) {
      block.points[k].at[i % block_size] = corners[k];
      lists.add(corners[k], i, k);
    }
    const double before = length(points[i] - points[corners[0]]);
    const double own = length(points[i + 1] - points[i]);
    set(block.inverse_length[0], i, 1 / before);
    set(block.inverse_length[1], i, 1 / own);
    set(block.stretch_stiffness, i, stretch_stiffness);
    set(block.bend_stiffness, i, i == 0 ? 0 : 2 * bend_stiffness / (before + own));
  }
  elements.strain = lists.table();
  return elements;
}

Elements sheet_elements(std::span<const Vec3d> points, std::span<const Corners> triangles,
                        const SheetStiffness& stiffness) {
  Elements elements{.form = Form::Sheet,
                    .stretch_stiffness = static_cast<float>(stiffness.stretch),
                    .shear_stiffness = static_cast<float>(stiffness.shear)};
  const std::vector<Corners> rest = form_bands(points, triangles, elements);
  elements.triangles.resize(blocks_for(size_of(rest)));
  SlotLists lists(points.size(), size_of(rest), 3);
  for (std::uint32_t i = 0; i < size_of(rest); ++i) {
    TriangleBlock& block = elements.triangles[i / block_size];
    set_weave(block.weave, i, triangle_at(points, rest[i]));
    for (std::uint32_t k = 0; k < 3; ++k) {
      block.corners[k].at[i % block_size] = rest[i][k];
      lists.add(rest[i][k], i, k);
    }
  }
  elements.strain = lists.table();
  if (stiffness.bend > 0) add_bends(points, triangles, stiffness.bend, elements);
  return elements;
}

// Each point takes the mean deformation gradient of the tetrahedra around it, and the material's law acts on that.
// A mesh has far fewer points than tetrahedra, so keeping volume does not lock it (Bonet and Burton; Puso and Solberg).
Elements solid_elements(std::span<const Vec3d> points, std::span<const Tetrahedron> tetrahedra, double youngs_modulus,
                        double poisson_ratio) {
  std::vector<std::map<std::uint32_t, Coupling>> couplings(points.size());
  std::vector<double> volumes(points.size());
  for (const Tetrahedron& corners : tetrahedra) {
    const Vec3d a = points[corners[1]] - points[corners[0]];
    const Vec3d b = points[corners[2]] - points[corners[0]];
    const Vec3d c = points[corners[3]] - points[corners[0]];
    const double volume = dot(a, cross(b, c)) / 6;
    Vec3d gradients[4] = {cross(c - a, b - a), cross(b, c), cross(c, a), cross(a, b)};
    for (Vec3d& gradient : gradients) gradient = gradient * (1 / (6 * volume));
    for (int i = 0; i < 4; ++i) {
      volumes[corners[i]] += volume / 4;
      for (const int j : {(i + 1) % 4, (i + 2) % 4, (i + 3) % 4}) {
        Coupling& coupling = couplings[corners[i]][corners[j]];
        coupling.gradient += gradients[j] * (volume / 4);
        coupling.laplacian -= volume * dot(gradients[i], gradients[j]);
      }
    }
  }

  const double mu = youngs_modulus / (2 + 2 * poisson_ratio);
  const std::uint32_t blocks = blocks_for(size_of(points));
  Elements elements{.form = Form::Solid,
                    .volumes = std::vector<Lanes>(blocks),
                    .mu = static_cast<float>(mu),
                    .lambda = static_cast<float>(2 * mu * poisson_ratio / (1 - 2 * poisson_ratio)),
                    .stabilizer = static_cast<float>(stabilizer_share * mu),
                    .strain = {.block_count = blocks, .slot_count = 3 * blocks * block_size}};
  count_rows(couplings, elements.strain);
  elements.neighbors.resize(elements.strain.first_row.back());
  elements.reverse_gradients.resize(elements.strain.first_row.back());
  for (std::uint32_t point = 0; point < size_of(points); ++point) {
    const std::uint32_t lane = point % block_size;
    set(elements.volumes[point / block_size], point, volumes[point]);
    std::uint32_t row = elements.strain.first_row[point / block_size];
    for (const auto& [neighbor, coupling] : couplings[point]) {
      elements.neighbors[row].point.at[lane] = neighbor;
      set_lane(elements.neighbors[row].gradient, lane, to_float(coupling.gradient));
      set(elements.neighbors[row].laplacian, point, coupling.laplacian);
      set_lane(elements.reverse_gradients[row++], lane, to_float(couplings[neighbor].at(point).gradient));
    }
  }
  return elements;
}

}  // namespace visviva::detail::soft
