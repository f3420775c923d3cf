// Contacts and ties between an island and bodies.
//
// Each point, edge and face that may meet a convex piece keeps a plane that the piece lies behind. While it stays in
// front of that, it is not looked at. Only one that is about to touch, and has moved, is measured again.
#pragma once

#include <span>
#include <vector>

#include "collision/piece_search.hpp"
#include "soft/body_solver.hpp"
#include "soft/obstacle.hpp"

namespace visviva::detail::soft {

class BodyContacts {
 public:
  explicit BodyContacts(Swarm& swarm) : swarm_(swarm) {}

  /// `bodies` are in rising order, and include those that points are tied to.
  void begin_step(const RigidState& state, std::span<const std::uint32_t> bodies);
  void begin_substep(double time);
  void search(const Outlook& outlook, Team& team);
  /// Solves all but the contacts of points with bodies that cannot give way.
  void solve_shared(Team& team);
  /// Solves those, which come last so that nothing is pressed into the ground.
  void solve_fixed(Team& team);

  /// Call after the last substep. Enters what bodies have given in the ledger.
  void end_step();

  /// The direction in which bodies at rest have pushed a member in this step, or zero.
  [[nodiscard]] Vec3d support_of(std::uint32_t member) const;
  /// False if there is nothing but walls and ties.
  [[nodiscard]] bool needs_search() const { return needs_search_; }
  [[nodiscard]] bool idle() const { return shared_sites_.empty() && fixed_sites_.empty() && anchors_.empty(); }
  [[nodiscard]] std::span<const Partner> partners() const { return partners_; }

 private:
  /// A point, an edge or a face near an obstacle.
  template <int Corners>
  struct Row {
    std::array<std::uint32_t, Corners> nodes;
    std::uint32_t obstacle;
    Barrier barrier;
    /// Where the corners were, locally, when the barrier was found, and their weights at the nearest place.
    std::array<Vec3f, Corners> seen;
    std::array<float, Corners> weights;
    /// It is left alone until its site has traveled this far.
    float due = 0;
  };

  struct Found {
    std::vector<Obstacle> obstacles;
    std::vector<Row<1>> fixed_points, points;
    std::vector<Row<2>> edges;
    std::vector<Row<3>> faces;
    /// Those of the last three that may touch in this substep.
    std::vector<BodySolver::Row> selected;
    /// A bound on how far any point has gone against any obstacle since the search.
    float travel = 0;
    /// The velocity that bodies at rest have given its points along their normals, in this step.
    Vec3f support{};
  };

  struct Anchor {
    std::uint32_t node, partner;
    Vec3d local;
  };

  struct View;

  /// Returns whether that settles all their contacts.
  bool take_as_wall(Member& member, std::uint32_t partner) const;
  [[nodiscard]] Obstacle whole(std::uint32_t partner, const Model& model) const;
  void find_obstacles(const Site& site, std::uint32_t partner, const Outlook& outlook, PieceSearch& pieces,
                      Found& found) const;
  void find_rows(const Site& site, std::uint32_t obstacle, const View& view, Found& found) const;
  template <int Corners>
  void measure(Row<Corners>& row, const Obstacle& obstacle, const Model& model) const;
  /// Returns how far the row is from having to be solved. If that is zero, its barrier is up to date.
  template <int Corners>
  [[nodiscard]] float leeway(Row<Corners>& row, const Obstacle& obstacle, const Model& model) const;
  void select(std::uint32_t index);
  /// Returns what it adds to `Found::support`.
  Vec3f solve_fixed(Row<1>& row, Obstacle& obstacle, const Site& site);
  void enter_obstacles();
  void solve(const Anchor& anchor);

  Swarm& swarm_;
  const RigidState* state_ = nullptr;
  bool needs_search_ = false;
  std::vector<Partner> partners_;
  std::vector<Anchor> anchors_;
  /// By node: the partner that it is tied to. Empty if none is.
  std::vector<std::uint32_t> holders_;
  /// By node. Empty if no partner is dynamic.
  std::vector<Backing> backings_;
  BodySolver solver_;
  std::vector<V3<Lanes>> wall_kicks_;
  /// By site.
  std::vector<Found> found_;
  /// The sites that have rows for each of the two solves.
  std::vector<std::uint32_t> shared_sites_, fixed_sites_;
  PerWorker<PieceSearch> searches_;
};

}  // namespace visviva::detail::soft
