#include "world/point_stepper.hpp"

namespace visviva::detail {

PointStepper::PointStepper(RigidSystem& rigid, Points& points, SpringFeature& springs, const Interactions& interactions,
                           const SimdTarget& simd)
    : rigid_(rigid),
      points_(points),
      springs_(springs),
      interactions_(interactions),
      simd_(simd),
      kernels_(simd),
      scenery_(rigid.state(), rigid.broad_phase()),
      assembly_(rigid.state(), points),
      tethered_(points, scenery_) {
  assembly_.system.failure = &failure;
  springs.stepper().watcher = &tethered_;
}

void PointStepper::prepare() {
  const Basis basis{points_.revision(), interactions_.revision(), springs_.update_plan(),
                    rigid_.state().environment->air.has_value()};
  if (std::exchange(stale_, false) || basis != basis_) assembly_.build(springs_, interactions_, simd_);
  basis_ = basis;
}

std::size_t PointStepper::workload() const {
  return points_.slots.live().count() / 32 + points_.solid().count() / 4 + assembly_.system.workload() / 4;
}

void PointStepper::open(double time, Team& team) {
  time_ = time;
  contacts.apply_loads(rigid_, points_);
  assembly_.load(team);
  if (pulls_tethered()) measure_pulls(time, team);
  tethered_.begin(springs_.stepper().networks(), contacts, [&](std::uint32_t point) { return pull_on(point); });
}

void PointStepper::step(Team& team, std::vector<Event>& events) {
  const double dt = to_si(world.step);
  rooms_.fit(team);
  if (points_.solid().count() != 0) scenery_.survey();
  fall(team);
  springs_.stepper().end(dt);
  tethered_.end(contacts);
  integrate(team);
  if (pulls_tethered()) {
    assembly_.load(team);
    measure_pulls(time_ + dt, team);
    tethered_.close([&](std::uint32_t point) { return pull_on(point); });
  }
  contacts.settle(rigid_, points_, events);
  find_diverged();
}

// All points fall, which is quicker than choosing. Those that something else moves are overwritten later.
void PointStepper::fall(Team& team) {
  const std::uint32_t grain = points_.solid().count() == 0 || scenery_.empty() ? 64 : 4;
  team.for_ranges(points_.run_count(), grain, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
    for (std::uint32_t run = first; run < end; ++run) fall_run(run, rooms_[worker]);
  });
  for (const Leg& leg : collide_threatened()) points_.set_motion(leg.index, leg.to.position, leg.to.velocity);
}

void PointStepper::fall_run(std::uint32_t run, Room& room) {
  static_assert(run_size == BitSet::word_size);
  room.legs.clear();
  if (run < points_.solid().word_count() && !scenery_.empty()) {
    points_.solid().for_each_in_words(run, run + 1, [&](std::uint32_t point) {
      if (!assembly_.moves(point) && !springs_.plan().tethered.contains(point))
        room.legs.push_back({point, {points_.position(point), points_.velocity(point)}});
    });
  }
  // All methods are exact under a steady force but Euler's, which moves with the velocity of half a substep later.
  const double dt = to_si(world.step);
  const double lag = world.integrator == Integrator::SemiImplicitEuler ? dt / world.substeps.value_or(1) : 0;
  if (!points_.fall(run, dt, (dt + lag) / 2, kernels_))
    for (std::uint32_t i = 0; i < run_size; ++i) room.suspects.push_back(run * run_size + i);
  if (room.legs.empty()) return;
  for (Leg& leg : room.legs) leg.to = {points_.position(leg.index), points_.velocity(leg.index)};
  sift(room);
}

void PointStepper::integrate(Team& team) {
  PointSystem& system = assembly_.system;
  if (system.size() == 0) return;
  assembly_.retrace_others();
  Pace pace = springs_.plan().pace;
  pace.decay += system.drag_decay(to_si(world.step));
  starts_.resize(scenery_.empty() ? 0 : assembly_.solid_nodes.size());
  supports_.resize(starts_.size());
  for (std::size_t i = 0; i < supports_.size(); ++i) {
    const std::uint32_t node = assembly_.solid_nodes[i];
    const PointSystem::Node& own = system.nodes()[node];
    supports_[i] = contacts.load_on(points_.id(own.point), rigid_.state().bodies, false) * own.inverse_mass;
    system.add_steady(node, supports_[i]);
  }
  const auto before = [&] {
    for (std::size_t i = 0; i < starts_.size(); ++i)
      starts_[i] = {system.positions[assembly_.solid_nodes[i]], system.velocities[assembly_.solid_nodes[i]]};
  };
  const auto after = [&](const Interval& interval) { return !starts_.empty() && collide_nodes(interval, team); };
  integration_.run(system, world, time_, pace.substeps_in(world), {before, after}, team);
  assembly_.store(team);
}

bool PointStepper::collide_nodes(const Interval& interval, Team& team) {
  PointSystem& system = assembly_.system;
  const double duration = (interval.to - interval.from) * to_si(world.step);
  const auto put = [&](const Leg& leg) {
    system.positions[assembly_.node_of(leg.index)] = leg.to.position;
    system.velocities[assembly_.node_of(leg.index)] = leg.to.velocity;
  };
  team.for_ranges(runs_for(size_of(starts_)), 4, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
    Room& room = rooms_[worker];
    for (std::uint32_t run = first; run < end; ++run) {
      room.legs.clear();
      for (std::uint32_t i = run * run_size; i < std::min((run + 1) * run_size, size_of(starts_)); ++i) {
        const std::uint32_t node = assembly_.solid_nodes[i];
        Leg leg{system.nodes()[node].point, starts_[i], {system.positions[node], system.velocities[node]}, interval};
        leg.undo(supports_[i], duration);
        put(leg);
        room.legs.push_back(leg);
      }
      sift(room);
    }
  });
  const std::span<const Leg> changed = collide_threatened();
  std::ranges::for_each(changed, put);
  return !changed.empty() || !std::ranges::all_of(supports_, is_zero<double>);
}

void PointStepper::sift(Room& room) const {
  scenery_.keep_threatened(room.legs, [&](std::uint32_t point) { return points_.setup(point).ball; }, room.near);
  room.threatened.insert(room.threatened.end(), room.legs.begin(), room.legs.end());
}

std::span<const Leg> PointStepper::collide_threatened() {
  rooms_.drain_sorted(&Room::threatened, legs_);
  std::size_t changed = 0;
  for (Leg& leg : legs_) {
    const Ledger ledger = contacts.ledger_for(leg.index, rigid_.state().bodies);
    if (collider_.move(scenery_, points_.setup(leg.index).ball, leg, &ledger)) legs_[changed++] = leg;
  }
  return std::span(legs_).first(changed);
}

bool PointStepper::pulls_tethered() const {
  return springs_.plan().tethered.count() != 0 && interactions_.slots.live().count() != 0;
}

void PointStepper::measure_pulls(double time, Team& team) {
  PointSystem& system = assembly_.system;
  system.accelerate_by_interactions(time, system.positions, system.velocities, pulls_, team);
}

Vec3d PointStepper::pull_on(std::uint32_t point) const {
  const std::uint32_t node = assembly_.node_of(point);
  return node == no_index ? Vec3d{} : pulls_[node];
}

void PointStepper::find_diverged() {
  rooms_.drain_sorted(&Room::suspects, suspects_);
  diverged_.clear();
  const auto judge = [&](std::uint32_t point) {
    if (is_sane(points_.position(point), points_.velocity(point))) return;
    const std::uint32_t node = assembly_.node_of(point);
    diverged_.push_back({points_.id(point), node == no_index ? Blame::Unknown : assembly_.system.blame[node]});
  };
  for (const std::uint32_t point : suspects_) judge(point);
  springs_.plan().tethered.for_each(judge);
  for (const PointSystem::Node& node : assembly_.system.nodes())
    if (node.inverse_mass > 0) judge(node.point);
  std::ranges::sort(diverged_, {}, [](const Divergence& d) { return std::pair(d.blame, d.point); });
  diverged_.erase(std::ranges::unique(diverged_, {}, &Divergence::point).begin(), diverged_.end());
}

}  // namespace visviva::detail
