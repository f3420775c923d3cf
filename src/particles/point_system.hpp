#pragma once

#include <exception>
#include <mutex>
#include <span>
#include <vector>

#include "base/team.hpp"
#include "particles/interactions.hpp"
#include "particles/pair_field.hpp"

namespace visviva::detail {

/// Why a point left the range of numbers. An earlier cause may bring about a later one in other points.
enum class Blame : std::uint8_t { Coincidence, Law, Tolerance, Unknown };

/// The first exception that a user's law has thrown in a step.
class LawFailure {
 public:
  void record() {
    const std::scoped_lock lock(mutex_);
    if (!failure_) failure_ = std::current_exception();
  }
  void rethrow();

 private:
  std::mutex mutex_;
  std::exception_ptr failure_;
};

/// Points whose forces vary, as one differential equation x″ = a(t, x, x′). Its nodes are the points that it moves and
/// those that only act on them, which go on at a steady velocity. All of it follows from the world's state.
class PointSystem {
 public:
  using Vectors = std::vector<Vec3d>;

  struct Node {
    /// `no_index` for a place that a spring holds on to.
    std::uint32_t point = no_index;
    /// Zero unless the system moves it.
    double inverse_mass = 0;
    Drag drag;
  };

  /// A spring between two nodes.
  struct Link {
    std::uint32_t a, b;
    double stiffness, damping, rest;
  };

  void clear();
  std::uint32_t add_node(const Node& node);
  void add_link(const Link& link) { links_.push_back(link); }
  /// Call once all nodes and links are in.
  void complete(const Points& points, const Interactions& interactions, const SimdTarget& simd);

  /// Takes its points' positions, velocities and steady forces.
  void load(const Points& points, const Breeze& breeze, Team& team);
  /// Until the next `load`.
  void add_steady(std::uint32_t node, const Vec3d& acceleration) { steady_[node] += acceleration; }
  /// The fastest that drag may take away a change of speed during a step.
  [[nodiscard]] double drag_decay(double step) const;
  /// Drag that would act faster than this slows all of a point's response, which leaves its terminal velocity exact.
  void limit_decay(double rate) { most_decay_ = rate; }

  void accelerate(double time, const Vectors& x, const Vectors& v, Vectors& a, Team& team);
  /// What interactions alone give each point, be it moved here or not.
  void accelerate_by_interactions(double time, const Vectors& x, const Vectors& v, Vectors& a, Team& team);

  [[nodiscard]] std::uint32_t size() const { return size_of(nodes_); }
  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
  [[nodiscard]] bool depends_on_velocity() const { return depends_on_velocity_; }
  /// Roughly how many items one evaluation visits.
  [[nodiscard]] std::size_t workload() const;

  /// Calls `visit(node)` for each, on all threads.
  template <class Visit>
  void for_each_node(Team& team, const Visit& visit) const {
    team.for_ranges(size(), 2048, [&](std::uint32_t first, std::uint32_t end, std::uint32_t) {
      for (std::uint32_t node = first; node < end; ++node) visit(node);
    });
  }

  Vectors positions;
  Vectors velocities;
  std::vector<Blame> blame;
  /// Takes what laws throw.
  LawFailure* failure = nullptr;

 private:
  struct Field {
    PairField sum;
    std::vector<std::uint32_t> nodes;
    std::vector<double> strengths;
    std::vector<double> responses;
  };

  void index_links();
  void add_field(const Points& points, const InteractionData& interaction, const SimdTarget& simd);
  void add_pair_forces(Field& field, const Vectors& x, Vectors& a, Team& team);
  void add_law(const ForceLaw& law, double time, std::uint32_t batch, const Vectors& x, const Vectors& v, Vectors& a);
  void measure_links(const Vectors& x, const Vectors& v, Team& team);
  [[nodiscard]] Vec3d with_drag(const Drag& drag, const Vec3d& position, const Vec3d& velocity,
                                const Vec3d& other) const;

  std::vector<Node> nodes_;
  Vectors steady_;
  Breeze breeze_;
  Axes locked_;
  double most_decay_ = 0;
  bool has_drag_ = false;
  bool depends_on_velocity_ = false;

  std::vector<Link> links_;
  /// On each link's a.
  Vectors pulls_;
  /// For each node, where its links begin in `ends_`, which holds 2 × link, plus 1 if the node is its b.
  std::vector<std::uint32_t> first_ends_;
  std::vector<std::uint32_t> ends_;

  std::vector<Field> fields_;
  std::vector<std::shared_ptr<const ForceLaw>> laws_;
  /// For laws: the nodes that are free points, and what is told of them.
  std::vector<std::uint32_t> subjects_;
  std::vector<PointId> ids_;
  std::vector<Mass> masses_;
  std::vector<Charge> charges_;
};

}  // namespace visviva::detail
