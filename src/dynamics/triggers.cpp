#include "dynamics/triggers.hpp"

#include "collision/proximity.hpp"
#include "dynamics/contact_report.hpp"
#include "dynamics/last_step.hpp"
#include "dynamics/pair_collider.hpp"

namespace visviva::detail {
namespace {

/// A body has left once it is this share of the size away, so that one at rest on the boundary does not flicker.
constexpr double exit_share = 1e-3;

/// Whether two bodies that are apart now, and were before the step, touched during it.
bool crossed(const Bodies& bodies, const Pair& pair, double size, PieceSearch& search) {
  const double sweep = bodies.travel[pair.a].last_sweep + bodies.travel[pair.b].last_sweep;
  const Vec3d shift = last_shift(bodies, pair.b) - last_shift(bodies, pair.a);
  if (length(shift) + sweep < 0.1 * size) return false;
  // The step is cut into slices in which they hardly turn.
  const int slices = static_cast<int>(std::clamp(std::ceil(2 * sweep / size), 1.0, 64.0));
  for (int slice = 0; slice < slices; ++slice) {
    const double share = static_cast<double>(slice) / slices;
    const Transform of_a = shape_pose_at(bodies, pair.a, share);
    const Transform of_b = shape_pose_at(bodies, pair.b, share);
    if (find_first_touch({*data_of(bodies.shape[pair.a]), of_a}, {*data_of(bodies.shape[pair.b]), of_b},
                         {shift * (1.0 / slices)}, search))
      return true;
  }
  return false;
}

}  // namespace

void TriggerWatch::update(RigidState& state, std::span<const std::uint32_t> pairs, Team& team) {
  const Bodies& bodies = state.bodies;
  workers_.fit(team);
  team.for_ranges(size_of(pairs), 64, [&](std::uint32_t first, std::uint32_t end, std::uint32_t index) {
    Worker& worker = workers_[index];
    for (const std::uint32_t which : pairs.subspan(first, end - first)) {
      const Pair& pair = state.pairs[which];
      if (!pair.sensing) continue;
      const double size = std::min(bodies.traits[pair.a].size, bodies.traits[pair.b].size);
      const bool inside = overlap(collider_of(bodies, pair.a), collider_of(bodies, pair.b),
                                  pair.touching ? exit_share * size : 0, worker.search);
      if (inside != pair.touching) {
        worker.changes.push_back({which, inside});
      } else if (!inside && crossed(bodies, pair, size, worker.search)) {
        worker.changes.insert(worker.changes.end(), {{which, true}, {which, false}});
      }
    }
  });
  workers_.drain_sorted(&Worker::changes, changes_);
  for (const auto [pair, entered] : changes_) set_touching(state, state.pairs[pair], entered);
}

}  // namespace visviva::detail
