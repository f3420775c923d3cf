// What is done in each substep with the rows that a search has found.
#include "soft/body_contacts.hpp"

namespace visviva::detail::soft {
namespace {

/// Of an overlap beyond half the radius, this share is undone in each substep, on top of the gentle rate.
constexpr float recovery = 0.1F;

/// How far a row may move before it is measured again.
float tolerance_of(const Model& model) {
  return static_cast<float>(std::min(0.5 * model.mutual_radius, 0.2 * model.edge));
}

bool has_moved(const Vec3f& from, const Vec3f& to, float tolerance) {
  return dot(to - from, to - from) > tolerance * tolerance;
}

}  // namespace

template <int Corners>
void BodyContacts::measure(Row<Corners>& row, const Obstacle& obstacle, const Model& model) const {
  if constexpr (Corners == 1) {
    row.barrier = obstacle.barrier_for(row.seen[0], model.edge);
  } else {
    const Vec3d a = to_double(row.seen[0]);
    const Vec3d b = to_double(row.seen[1]);
    const Vec3d c = to_double(row.seen[Corners - 1]);
    Vec3d nearest = obstacle.center();
    if (!obstacle.is_ball()) row.barrier = obstacle.barrier_for(Simplex(a, b, c), model.edge, nearest);
    const double share = nearest_share(a, b, nearest);
    const std::array<double, 3> weights =
        Corners == 3 ? nearest_weights(a, b, c, nearest) : std::array{1 - share, share, 0.0};
    for (int i = 0; i < Corners; ++i) row.weights[i] = static_cast<float>(weights[i]);
    if (obstacle.is_ball())
      row.barrier = obstacle.barrier_for(to_float(a * weights[0] + b * weights[1] + c * weights[2]), model.edge);
  }
}

template <int Corners>
float BodyContacts::leeway(Row<Corners>& row, const Obstacle& obstacle, const Model& model) const {
  const Partner& partner = partners_[obstacle.partner];
  const Vec3f normal = partner.turn_from_local(row.barrier.normal);
  // A place of contact that lags behind would drive a rolling body on.
  const float tolerance = tolerance_of(model) / (partner.dynamic ? 200 : 1);
  std::array<Vec3f, Corners> places{};
  float height = Aabb::infinity;
  float closing = 0;
  bool stale = false;
  for (int i = 0; i < Corners; ++i) {
    const Node& node = swarm_.nodes[row.nodes[i]];
    places[i] = partner.to_local(node.place());
    height = std::min(height, row.barrier.height_of(places[i]));
    closing = std::max(closing, dot(normal, partner.velocity_at(node.place()) - node.velocity.value));
    stale |= has_moved(row.seen[i], places[i], tolerance);
  }
  const float gap = height - 1.1F * static_cast<float>(model.radius);
  if (gap > closing * static_cast<float>(swarm_.substep)) return gap;
  if (stale) {
    row.seen = places;
    measure(row, obstacle, model);
  }
  // The ends of an edge and the edges of a face have rows of their own.
  return std::ranges::min(row.weights) > 1e-3F ? 0 : tolerance;
}

void BodyContacts::select(std::uint32_t index) {
  const Site& site = swarm_.sites[index];
  Found& found = found_[index];
  found.selected.clear();
  float speed = 0;
  for (std::uint32_t i = 0; i < size_of(site.patch->points); ++i) {
    const Vec3f& velocity = swarm_.nodes[site.node(i)].velocity.value;
    speed = std::max(speed, dot(velocity, velocity));
  }
  double fastest_body = 0;
  for (const Obstacle& obstacle : found.obstacles)
    fastest_body = std::max(fastest_body, partners_[obstacle.partner].top_speed());
  const float before = found.travel;
  found.travel += static_cast<float>((std::sqrt(speed) + fastest_body) * swarm_.substep);

  const auto radius = static_cast<float>(site.model->radius);
  const auto rate = static_cast<float>(1 / swarm_.substep);
  const auto consider = [&](auto& row) {
    if (row.due > found.travel) return;
    Obstacle& obstacle = found.obstacles[row.obstacle];
    if (const float room = leeway(row, obstacle, *site.model); room != 0) {
      row.due = before + room;
      return;
    }
    Partner& partner = partners_[obstacle.partner];
    Touch touch{.partner = &partner,
                .normal = partner.turn_from_local(row.barrier.normal),
                .friction = obstacle.friction,
                .load = &obstacle.load};
    touch.nodes.fill(row.nodes[0]);
    for (std::size_t i = 0; i < row.nodes.size(); ++i) {
      touch.nodes[i] = row.nodes[i];
      touch.weights[i] = row.weights[i];
      touch.place += swarm_.nodes[row.nodes[i]].place() * row.weights[i];
    }
    const float gap = row.barrier.height_of(partner.to_local(touch.place)) - radius;
    touch.least = least_speed(gap, radius, rate, recovery);
    if (gap < -site.model->burial()) {
      obstacle.buries = true;
      touch.friction = {};
    }
    if (obstacle.buries) {
      Vec3f velocity = -partner.velocity_at(touch.place);
      for (int i = 0; i < 3; ++i) velocity += swarm_.nodes[touch.nodes[i]].velocity.value * touch.weights[i];
      touch.least = with_limited_push(touch.least, dot(velocity, touch.normal), 1 / rate);
    }
    solver_.prepare(touch, found.selected);
  };
  std::ranges::for_each(found.points, consider);
  std::ranges::for_each(found.edges, consider);
  std::ranges::for_each(found.faces, consider);
}

// For one point and a body that does not give way, where impulses can be taken per mass.
Vec3f BodyContacts::solve_fixed(Row<1>& row, Obstacle& obstacle, const Site& site) {
  const Model& model = *site.model;
  const Partner& partner = partners_[obstacle.partner];
  Node& node = swarm_.nodes[row.nodes[0]];
  const auto radius = static_cast<float>(model.radius);
  const auto substep = static_cast<float>(swarm_.substep);
  const Vec3f place = partner.to_local(node.place());
  const Vec3f velocity = partner.turn_to_local(node.velocity.value - partner.velocity_at(node.place()));
  if (row.barrier.height_of(place) + dot(row.barrier.normal, velocity) * substep > 1.25F * radius) return {};
  if (has_moved(row.seen[0], place, tolerance_of(model))) {
    row.seen[0] = place;
    measure(row, obstacle, model);
  }
  const Vec3f& normal = row.barrier.normal;
  const float gap = row.barrier.height_of(place) - radius;
  const bool buried = gap < -model.burial();
  obstacle.buries |= buried;
  float least = least_speed(gap, radius, 1 / substep, 0);
  if (obstacle.buries) least = with_limited_push(least, dot(normal, velocity), substep);
  const float pressing = std::max(least - dot(normal, velocity), 0.0F);
  float load = pressing;
  if (!backings_.empty() && gap < 0.25F * radius) {
    Backing& backing = backings_[row.nodes[0]];
    load += backing.load * node.velocity.w;
    backing = {partner.turn_from_local(normal), obstacle.friction.sticking, 0};
  }
  if (load == 0) return {};
  const Vec3f slip = reject(velocity - partner.belt, normal);
  const float speed = length(slip);
  const float held = speed > 1e-9F ? obstacle.friction.impulse(speed, buried ? 0 : load) / speed : 1;
  const Vec3f kick = partner.turn_from_local(normal * pressing - slip * held);
  const Vec3f outward = partner.turn_from_local(normal);
  node.velocity.value += kick;
  obstacle.load.add(node.place(), outward,
                    (kick + outward * (load - pressing)) * static_cast<float>(model.masses[row.nodes[0] - site.first]));
  return partner.moves ? Vec3f{} : normal * pressing;
}

void BodyContacts::solve(const Anchor& anchor) {
  Partner& partner = partners_[anchor.partner];
  Node& node = swarm_.nodes[anchor.node];
  const Vec3f goal = partner.from_local(anchor.local);
  const Vec3f wanted = (goal - node.place()) * static_cast<float>(2 * recovery / swarm_.substep);
  for (const Vec3f& axis : {Vec3f{1, 0, 0}, Vec3f{0, 1, 0}, Vec3f{0, 0, 1}}) {
    const float lacking = dot(wanted + partner.velocity_at(goal) - node.velocity.value, axis);
    const Vec3f impulse = axis * (lacking / (node.velocity.w + partner.mobility(goal, axis)));
    node.velocity.value += impulse * node.velocity.w;
    partner.push(goal, -impulse);
  }
}

void BodyContacts::solve_shared(Team& team) {
  solver_.begin(swarm_.nodes, backings_);
  team.for_ranges(size_of(shared_sites_), 8, [&](std::uint32_t first, std::uint32_t end, std::uint32_t /*worker*/) {
    for (const std::uint32_t site : std::span(shared_sites_).subspan(first, end - first)) select(site);
  });
  for (const std::uint32_t site : shared_sites_) solver_.add(found_[site].selected);
  solver_.solve(swarm_.top_speed);
  for (const Anchor& anchor : anchors_) solve(anchor);
  for (Partner& partner : partners_) partner.finish_substep(swarm_.substep);
}

void BodyContacts::solve_fixed(Team& team) {
  team.for_ranges(size_of(fixed_sites_), 32, [&](std::uint32_t first, std::uint32_t end, std::uint32_t /*worker*/) {
    for (const std::uint32_t site : std::span(fixed_sites_).subspan(first, end - first)) {
      Found& found = found_[site];
      if (!backings_.empty())
        for (const Row<1>& row : found.fixed_points) backings_[row.nodes[0]].normal = {};
      Vec3f support{};
      for (Row<1>& row : found.fixed_points)
        support += solve_fixed(row, found.obstacles[row.obstacle], swarm_.sites[site]);
      found.support += support;
    }
  });
}

}  // namespace visviva::detail::soft
