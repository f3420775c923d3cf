#include "geometry/mesh_holes.hpp"

#include "base/disjoint_sets.hpp"

namespace visviva::detail {
namespace {

/// The edges that have only one triangle.
class Rim {
 public:
  explicit Rim(MeshDraft& mesh) : mesh_(mesh) {
    mesh.for_each_edge([&](std::uint32_t low, std::span<const EdgeUse> uses) {
      if (uses.size() != 1) return;
      neighbors_.resize(mesh.vertices.size());
      link(low, uses[0].high);
    });
  }

  /// Where two edges leave a vertex in one direction, a sliver between them leaves only the rest of the longer one.
  void zip_cracks() {
    std::vector<std::uint32_t> pending;
    for (std::uint32_t start = 0; start < size_of(neighbors_); ++start) {
      pending.push_back(start);
      while (!pending.empty()) {
        const std::uint32_t vertex = pending.back();
        pending.pop_back();
        if (zip_at(vertex)) pending.insert(pending.end(), mesh_.triangles.back().begin(), mesh_.triangles.back().end());
      }
    }
  }

  /// Edges that hang together are one hole, and each gets a triangle to the middle of it.
  void cap_holes() {
    DisjointSets holes;
    holes.resize(size_of(neighbors_));
    for (std::uint32_t vertex = 0; vertex < size_of(neighbors_); ++vertex) holes.isolate(vertex);
    for_each_edge([&](std::uint32_t a, std::uint32_t b) { holes.join(a, b); });

    std::vector<std::uint32_t> middles(neighbors_.size(), no_index);
    std::vector<double> perimeters(neighbors_.size());
    for_each_edge([&](std::uint32_t a, std::uint32_t b) {
      const std::uint32_t hole = holes.root_of(a);
      if (middles[hole] == no_index) {
        middles[hole] = size_of(mesh_.vertices);
        mesh_.vertices.push_back({});
      }
      const double span = length(mesh_.vertices[b] - mesh_.vertices[a]);
      perimeters[hole] += span;
      Vec3d& middle = mesh_.vertices[middles[hole]];
      middle += ((mesh_.vertices[a] + mesh_.vertices[b]) * 0.5 - middle) * (span / perimeters[hole]);
      mesh_.triangles.push_back({a, b, middles[hole]});
    });
  }

 private:
  template <class Visit>
  void for_each_edge(const Visit& visit) const {
    for (std::uint32_t a = 0; a < size_of(neighbors_); ++a)
      for (const std::uint32_t b : neighbors_[a])
        if (a < b) visit(a, b);
  }

  void link(std::uint32_t a, std::uint32_t b) {
    neighbors_[a].push_back(b);
    neighbors_[b].push_back(a);
  }

  /// Returns whether they were linked.
  bool unlink(std::uint32_t a, std::uint32_t b) {
    return std::erase(neighbors_[a], b) + std::erase(neighbors_[b], a) > 0;
  }

  [[nodiscard]] bool aligned(const Vec3d& a, const Vec3d& b) const {
    const double sine_share = 1e-4 * length(a) * length(b);
    const double rounding = 2 * mesh_.tolerance * std::max(length(a), length(b));
    return dot(a, b) > 0 && length(cross(a, b)) <= std::max(sine_share, rounding);
  }

  bool zip_at(std::uint32_t vertex) {
    // More edges than this meet only at the hub of many loose triangles, where trying all pairs would take long.
    constexpr std::size_t most_edges = 32;
    const std::vector<std::uint32_t>& ends = neighbors_[vertex];
    if (ends.size() > most_edges) return false;
    for (std::size_t i = 0; i < ends.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        const std::uint32_t a = ends[i];
        const std::uint32_t b = ends[j];
        const Vec3d& origin = mesh_.vertices[vertex];
        if (!aligned(mesh_.vertices[a] - origin, mesh_.vertices[b] - origin)) continue;
        mesh_.triangles.push_back({vertex, a, b});
        unlink(vertex, a);
        unlink(vertex, b);
        if (!unlink(a, b)) link(a, b);
        return true;
      }
    }
    return false;
  }

  MeshDraft& mesh_;
  /// By vertex. Empty if the mesh has no rim.
  std::vector<std::vector<std::uint32_t>> neighbors_;
};

}  // namespace

void mend_holes(MeshDraft& mesh) {
  Rim rim(mesh);
  rim.zip_cracks();
  rim.cap_holes();
}

}  // namespace visviva::detail
