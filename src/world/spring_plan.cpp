#include "world/spring_plan.hpp"

namespace visviva::detail {
namespace {

/// `no_index` for an end that is no free point.
std::array<std::uint32_t, 2> free_points_of(const SpringData& spring, const Points& points) {
  const auto free_point = [&](ObjectId object) {
    return object.kind == ObjectKind::Point && points.moving_mass(object.index) > 0 ? object.index : no_index;
  };
  return {free_point(spring.ends[0].object), free_point(spring.ends[1].object)};
}

}  // namespace

bool SpringPlan::is_current(const SpringHosts& hosts) const {
  const auto same = [&](const auto& body) { return hosts.rigid.bodies.is_dynamic(body.first) == body.second; };
  return !stale_ && points_revision_ == hosts.points.revision() && std::ranges::all_of(bodies_, same);
}

bool SpringPlan::update(const SpringHosts& hosts, const BitSet& live, std::span<SpringData> springs,
                        const WorldDef& world) {
  if (is_current(hosts)) return false;
  stale_ = false;
  points_revision_ = hosts.points.revision();
  sum_loads(hosts, live, springs);

  bodies_.clear();
  live.for_each([&](std::uint32_t index) {
    const auto points = free_points_of(springs[index], hosts.points);
    bool networked_here = !pace_of(points).is_resolved_in(world);
    for (const SpringEnd& end : springs[index].ends) {
      if (end.object.kind != ObjectKind::Body) continue;
      networked_here |= bodies_.emplace_back(end.object.index, hosts.rigid.bodies.is_dynamic(end.object.index)).second;
    }
    if (const std::uint32_t point = std::min(points[0], points[1]); point != no_index)
      loads_[sets_.root_of(point)].networked |= networked_here;
  });

  plain.clear();
  networked.clear();
  tethered.clear();
  pace = {};
  live.for_each([&](std::uint32_t index) {
    const auto points = free_points_of(springs[index], hosts.points);
    const auto [first, second] = std::minmax(points[0], points[1]);
    if (first != no_index && !loads_[sets_.root_of(first)].networked) {
      plain.push_back(index);
      springs[index].solved_stretch.reset();
      const Pace own = pace_of(points);
      pace = {std::max(pace.frequency, own.frequency), std::max(pace.decay, own.decay)};
      return;
    }
    networked.push_back(index);
    if (first != no_index) tethered.insert(first);
    if (second != no_index) tethered.insert(second);
  });
  return true;
}

void SpringPlan::sum_loads(const SpringHosts& hosts, const BitSet& live, std::span<const SpringData> springs) {
  live.for_each([&](std::uint32_t index) {
    for (const std::uint32_t point : free_points_of(springs[index], hosts.points)) {
      if (point == no_index) continue;
      grow_to(loads_, point) = {};
      grow_to(sets_.parent, point) = point;
    }
  });
  live.for_each([&](std::uint32_t index) {
    const auto points = free_points_of(springs[index], hosts.points);
    const SpringRates rates = springs[index].rates(hosts.carriers(springs[index]));
    for (const std::uint32_t point : points) {
      if (point == no_index) continue;
      loads_[point].stiffness += rates.stiffness / hosts.points.moving_mass(point);
      loads_[point].damping += rates.damping / hosts.points.moving_mass(point);
    }
    if (std::max(points[0], points[1]) != no_index) sets_.join(points[0], points[1]);
  });
}

// No eigenvalue of a graph's Laplacian exceeds the greatest sum of the degrees at the two ends of an edge.
Pace SpringPlan::pace_of(const std::array<std::uint32_t, 2>& points) const {
  Load sum;
  for (const std::uint32_t point : points) {
    if (point == no_index) continue;
    sum.stiffness += loads_[point].stiffness;
    sum.damping += loads_[point].damping;
  }
  return {std::sqrt(sum.stiffness), sum.damping};
}

}  // namespace visviva::detail
