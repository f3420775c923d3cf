#include "soft/body_contacts.hpp"

#include <tuple>

namespace visviva::detail::soft {
namespace {

/// Of an overlap beyond half the radius, this share is undone in each substep, on top of the gentle rate.
constexpr float recovery = 0.1F;
/// So that a row is measured when it is first needed.
constexpr Vec3f never_seen{1e15F, 0, 0};

/// The least speed along the normal that a contact allows.
float least_speed(float gap, float radius, float per_substep, float share) {
  if (gap > 0) return -gap * per_substep;
  return std::min(std::max(-gap - radius / 2, 0.0F) * share * per_substep - gap * gentle_rate, fastest_parting);
}

bool has_moved(const Vec3f& from, const Vec3f& to, const Model& model, double care = 1) {
  const auto tolerance = static_cast<float>(std::min(0.5 * model.mutual_radius, 0.2 * model.edge) / care);
  return dot(to - from, to - from) > tolerance * tolerance;
}

}  // namespace

/// A site as one partner sees it.
struct BodyContacts::View {
  std::array<Vec3f, Patch::max_points> places;
  /// How far they will go.
  std::array<Vec3f, Patch::max_points> ways;
  Aabb box;
  /// Within this of a barrier, a point may touch.
  float reach;

  template <std::size_t Corners>
  [[nodiscard]] bool nears(const Barrier& barrier, const std::array<std::uint8_t, Corners>& corners) const {
    return std::ranges::any_of(corners, [&](std::uint8_t i) {
      return barrier.height_of(places[i]) + std::min(dot(barrier.normal, ways[i]), 0.0F) < reach;
    });
  }
};

void BodyContacts::begin_step(const RigidState& state, std::span<const std::uint32_t> bodies) {
  state_ = &state;
  partners_.clear();
  for (const std::uint32_t body : bodies) partners_.emplace_back(state, body, swarm_.origin);
  backings_.assign(std::ranges::any_of(partners_, &Partner::dynamic) ? swarm_.nodes.size() : 0, {});
  anchors_.clear();
  for (const Member& member : swarm_.members)
    for (const Tie& tie : member.object->ties) {
      const auto partner =
          static_cast<std::uint32_t>(std::ranges::lower_bound(bodies, tie.body.index) - bodies.begin());
      anchors_.push_back(
          {member.first + tie.point, partner, state.bodies.frame(tie.body.index).apply(tie.anchor) - swarm_.origin});
    }
  holders_.assign(anchors_.empty() ? 0 : swarm_.nodes.size(), no_index);
  for (const Anchor& anchor : anchors_) holders_[anchor.node] = anchor.partner;
  found_.resize(std::max(found_.size(), swarm_.sites.size()));
  for (Found& found : std::span(found_).first(swarm_.sites.size())) found.support = {};
  needs_search_ = false;
  for (Member& member : swarm_.members)
    for (std::uint32_t partner = 0; partner < size_of(partners_); ++partner)
      needs_search_ |= !take_as_wall(member, partner);
}

// Walls tell no backing and no support, which dynamic bodies and solids need.
bool BodyContacts::take_as_wall(Member& member, std::uint32_t partner) const {
  const Bodies& bodies = state_->bodies;
  const Model& model = *member.model;
  const std::uint32_t body = partners_[partner].body;
  const Traits& traits = bodies.traits[body];
  if (!backings_.empty() || model.form() == Form::Solid || !member.object->ties.empty() ||
      member.job.wall_count == member.walls.size())
    return false;
  if (partners_[partner].moves || traits.conveys || !traits.solid || traits.trigger ||
      !bodies.layering[body].meets(model.layering))
    return false;
  const ShapeData& shape = *data_of(bodies.shape[body]);
  const bool plane = shape.convex.kind == ShapeKind::Plane;
  if (!plane && !shape.convex.is_round() && shape.convex.kind != ShapeKind::Box) return false;
  const Transform pose{bodies.shape_pose[body].position - swarm_.origin, bodies.shape_pose[body].rotation};
  const Friction friction = Friction::of(state_->materials->between(traits.material, model.material));
  const Extent& extent = member.object->extent;
  const Vec3d reach = uniform(member.object->reach(state_->settings.step, state_->settings.gravity));
  if (Obstacle(Piece::whole({shape, pose}), partner, friction)
          .may_poke(to_float(extent.low - reach - swarm_.origin), to_float(extent.high + reach - swarm_.origin),
                    model.edge, model.radius))
    return false;

  constexpr float far = 1e15F;
  const Basis axes(pose.rotation);
  const Vec3f half = to_float(shape.convex.half_size);
  member.walls[member.job.wall_count] = partner;
  member.job.walls[member.job.wall_count++] = {to_float(pose.position),
                                               {to_float(axes.x), to_float(axes.y), to_float(axes.z)},
                                               plane ? Vec3f{-far, -far, -far} : -half,
                                               plane ? Vec3f{far, 0, far} : half,
                                               static_cast<float>(shape.convex.radius + model.radius),
                                               friction};
  return true;
}

Vec3d BodyContacts::support_of(std::uint32_t member) const {
  const auto sites = std::ranges::equal_range(swarm_.sites, member, {}, &Site::member);
  Vec3d sum{};
  for (const Found& found : std::span(found_).subspan(sites.begin() - swarm_.sites.begin(), sites.size()))
    sum += to_double(found.support);
  return is_zero(sum) ? sum : normalized(sum);
}

void BodyContacts::begin_substep(double time) {
  for (Partner& partner : partners_) partner.place(time, swarm_.substep);
}

void BodyContacts::search(const Outlook& outlook, Team& team) {
  shared_sites_.clear();
  fixed_sites_.clear();
  if (!needs_search_) return;
  searches_.fit(team);
  team.for_ranges(size_of(swarm_.sites), 32, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
    for (std::uint32_t site = first; site < end; ++site) {
      Found& found = found_[site];
      const auto clear = [](auto&... lists) { (lists.clear(), ...); };
      clear(found.obstacles, found.fixed_points, found.points, found.edges, found.faces);
      for (std::uint32_t partner = 0; partner < size_of(partners_); ++partner)
        find_obstacles(swarm_.sites[site], partner, outlook, searches_[worker], found);
    }
  });
  for (std::uint32_t site = 0; site < size_of(swarm_.sites); ++site) {
    const Found& found = found_[site];
    if (!found.fixed_points.empty()) fixed_sites_.push_back(site);
    if (!found.points.empty() || !found.edges.empty() || !found.faces.empty()) shared_sites_.push_back(site);
  }
  for (Partner& partner : partners_) partner.mark_course();
  std::ranges::fill(backings_, Backing{});
}

void BodyContacts::find_obstacles(const Site& site, std::uint32_t partner, const Outlook& outlook, PieceSearch& pieces,
                                  Found& found) const {
  const Bodies& bodies = state_->bodies;
  const Partner& other = partners_[partner];
  const Traits& traits = bodies.traits[other.body];
  if (!traits.solid || traits.trigger || !bodies.layering[other.body].meets(site.model->layering)) return;
  if (swarm_.members[site.member].has_wall(partner)) return;

  View view;  // NOLINT(*-member-init): filled as far as it is read
  float fastest = 0;
  for (std::uint32_t i = 0; i < size_of(site.patch->points); ++i) {
    const Node& node = swarm_.nodes[site.node(i)];
    const Vec3f velocity = other.turn_to_local(node.velocity.value - other.velocity_at(node.place()));
    view.places[i] = other.to_local(node.place());
    view.ways[i] = velocity * static_cast<float>(outlook.time);
    const Vec3f end = view.places[i] + view.ways[i];
    view.box = view.box.merged({lower(view.places[i], end), upper(view.places[i], end)});
    fastest = std::max(fastest, dot(velocity, velocity));
  }
  view.reach = static_cast<float>(site.model->radius + outlook.allowance * (other.dynamic ? 2 : 1)) +
               other.swerve(swarm_.nodes[site.node(0)].place(), std::sqrt(fastest), outlook.time);
  view.box = {view.box.low - to_float(uniform(view.reach)), view.box.high + to_float(uniform(view.reach))};

  const ShapeData& shape = *data_of(bodies.shape[other.body]);
  const Transform pose{bodies.shape_pose[other.body].position - swarm_.origin, bodies.shape_pose[other.body].rotation};
  if (!shape.unbounded) {
    const Vec3d half = shape.half_extent(pose.rotation);
    if (!view.box.overlaps(Aabb::around(pose.position - half, pose.position + half))) return;
  }
  const std::uint32_t first = size_of(found.obstacles);
  const auto add = [&](const Piece& piece) {
    const std::uint32_t material = bodies.material(other.body, material_slot(shape, piece.id));
    found.obstacles.emplace_back(piece, partner,
                                 Friction::of(state_->materials->between(material, site.model->material)));
  };
  if (shape.composite()) {
    const Vec3d half = to_double(view.box.high - view.box.low) * 0.5;
    const ShapeData probe{.convex = {.kind = ShapeKind::Box, .half_size = half, .polytope = &unit_cube()},
                          .size = site.model->edge,
                          .core_radius = length(half)};
    pieces.for_each_pair({shape, pose}, {probe, Transform{to_double(view.box.low) + half}}, {},
                         [&](const Piece& piece, const Piece& /*probe*/) { add(piece); });
    std::sort(found.obstacles.begin() + first, found.obstacles.end(),
              [](const Obstacle& a, const Obstacle& b) { return a.id < b.id; });
  } else {
    add(Piece::whole({shape, pose}));
    // A small body can be set spinning so fast that its corners dig in. A ball within it keeps it on its side.
    if (other.dynamic && !shape.convex.is_round() && shape.size < site.model->edge)
      add({Convex{.radius = shape.size / 4, .polytope = &unit_cube()}, pose, shape.size, 0});
  }
  for (std::uint32_t obstacle = first; obstacle < size_of(found.obstacles); ++obstacle)
    find_rows(site, obstacle, view, found);
}

void BodyContacts::find_rows(const Site& site, std::uint32_t obstacle, const View& view, Found& found) const {
  const Obstacle& piece = found.obstacles[obstacle];
  const Patch& patch = *site.patch;
  const Model& model = *site.model;
  const bool dynamic = partners_[piece.partner].dynamic;
  const auto is_tied = [&](std::uint8_t i) { return !holders_.empty() && holders_[site.node(i)] == piece.partner; };
  const bool pokes = piece.may_poke(view.box.low, view.box.high, model.edge, model.radius);

  std::array<Barrier, Patch::max_points> barriers;  // NOLINT(*-member-init): filled as far as it is read
  for (std::uint32_t i = 0; i < (pokes ? size_of(patch.points) : patch.own_points); ++i) {
    barriers[i] = piece.barrier_for(view.places[i], model.edge);
    const std::array corner{static_cast<std::uint8_t>(i)};
    if (i >= patch.own_points || is_tied(corner[0]) || !view.nears(barriers[i], corner)) continue;
    if (dynamic || swarm_.nodes[site.node(i)].velocity.w > 0)
      (dynamic ? found.points : found.fixed_points)
          .push_back({{site.node(i)}, obstacle, barriers[i], {view.places[i]}, {1}});
  }
  if (!pokes) return;
  const auto may_meet = [&](const auto& corners) {
    return std::ranges::all_of(corners,
                               [&](std::uint8_t i) { return !is_tied(i) && view.nears(barriers[i], corners); });
  };
  for (const auto& edge : patch.edges)
    if (may_meet(edge))
      found.edges.push_back({{site.node(edge[0]), site.node(edge[1])}, obstacle, barriers[edge[0]], {never_seen}, {}});
  for (const auto& face : patch.faces)
    if (may_meet(face))
      found.faces.push_back({{site.node(face[0]), site.node(face[1]), site.node(face[2])},
                             obstacle,
                             barriers[face[0]],
                             {never_seen},
                             {}});
}

template <int Corners>
void BodyContacts::measure(Row<Corners>& row, const Obstacle& obstacle, const Model& model) const {
  if constexpr (Corners == 1) {
    row.barrier = obstacle.barrier_for(row.seen[0], model.edge);
  } else {
    const Vec3d a = to_double(row.seen[0]);
    const Vec3d b = to_double(row.seen[1]);
    const Vec3d c = to_double(row.seen[Corners - 1]);
    Vec3d nearest{};
    row.barrier = obstacle.barrier_for(Simplex(a, b, c), model.edge, nearest);
    const double share = nearest_share(a, b, nearest);
    const std::array<double, 3> weights =
        Corners == 3 ? nearest_weights(a, b, c, nearest) : std::array{1 - share, share, 0.0};
    for (int i = 0; i < Corners; ++i) row.weights[i] = static_cast<float>(weights[i]);
  }
}

/// Whether it may touch in this substep. If so, its barrier is up to date.
template <int Corners>
bool BodyContacts::is_in_play(Row<Corners>& row, const Obstacle& obstacle, const Model& model) const {
  const Partner& partner = partners_[obstacle.partner];
  const Vec3f normal = partner.turn_from_local(row.barrier.normal);
  std::array<Vec3f, Corners> places{};
  bool near = false;
  bool stale = false;
  for (int i = 0; i < Corners; ++i) {
    const Node& node = swarm_.nodes[row.nodes[i]];
    places[i] = partner.to_local(node.place());
    const float speed = dot(normal, node.velocity.value - partner.velocity_at(node.place()));
    near |= row.barrier.height_of(places[i]) + speed * static_cast<float>(swarm_.substep) <
            static_cast<float>(model.radius);
    // A place of contact that lags behind would drive a rolling body on.
    stale |= has_moved(row.seen[i], places[i], model, partner.dynamic ? 200 : 1);
  }
  if (!near) return false;
  if (stale) {
    row.seen = places;
    measure(row, obstacle, model);
  }
  // The ends of an edge and the edges of a face have rows of their own.
  return std::ranges::min(row.weights) > 1e-3F;
}

template <int Corners>
void BodyContacts::solve(Row<Corners>& row, const Obstacle& obstacle, const Model& model) {
  if (!is_in_play(row, obstacle, model)) return;
  Partner& partner = partners_[obstacle.partner];
  const Vec3f normal = partner.turn_from_local(row.barrier.normal);
  Vec3f place{};
  Vec3f velocity{};
  float mobility = 0;
  Friction friction = obstacle.friction;
  std::array<float, Corners> yields{};
  for (int i = 0; i < Corners; ++i) {
    const Node& node = swarm_.nodes[row.nodes[i]];
    place += node.place() * row.weights[i];
    velocity += node.velocity.value * row.weights[i];
    // A light point between a body and the ground would pass the load on only bit by bit, so it counts as ground.
    if (partner.dynamic && dot(backings_[row.nodes[i]].normal, normal) < -0.9F) {
      const float least = backings_[row.nodes[i]].friction;
      friction = {std::min(friction.sticking, least), std::min(friction.sliding, least)};
      velocity -= normal * (dot(node.velocity.value, normal) * row.weights[i]);
      continue;
    }
    yields[i] = node.velocity.w * row.weights[i];
    mobility += yields[i] * row.weights[i];
  }
  const float height = row.barrier.height_of(partner.to_local(place));
  const auto rate = static_cast<float>(1 / swarm_.substep);
  const auto radius = static_cast<float>(model.radius);
  const float lacking =
      least_speed(height - radius, radius, rate, recovery) - dot(normal, velocity - partner.velocity_at(place));
  const float both = mobility + partner.mobility(place, normal);
  if (lacking <= 0 || !(both > 0)) return;
  const float pressing = lacking / both;
  partner.push(place, normal * -pressing);
  Vec3f impulse = normal * pressing;

  const Vec3f slip = reject(velocity - partner.velocity_at(place) - partner.turn_from_local(partner.belt), normal);
  if (const float speed = length(slip); speed > 1e-9F) {
    const Vec3f direction = slip * (1 / speed);
    const Vec3f drag = direction * friction.impulse(speed / (mobility + partner.mobility(place, direction)), pressing);
    partner.push(place, drag);
    impulse -= drag;
  }
  // A light body would run ahead of the next points, and leave them unstopped.
  if (mobility > 0 && both > 1.05F * mobility) partner.steady();
  for (int i = 0; i < Corners; ++i) {
    swarm_.nodes[row.nodes[i]].velocity.value += impulse * yields[i];
    if (yields[i] == 0 && partner.dynamic) backings_[row.nodes[i]].load += pressing * row.weights[i];
  }
}

// The same for one point and a body that does not give way, where impulses can be taken per mass.
Vec3f BodyContacts::solve_fixed(Row<1>& row, const Obstacle& obstacle, const Model& model) {
  const Partner& partner = partners_[obstacle.partner];
  Node& node = swarm_.nodes[row.nodes[0]];
  const auto radius = static_cast<float>(model.radius);
  const auto substep = static_cast<float>(swarm_.substep);
  const Vec3f place = partner.to_local(node.place());
  const Vec3f velocity = partner.turn_to_local(node.velocity.value - partner.velocity_at(node.place()));
  if (row.barrier.height_of(place) + dot(row.barrier.normal, velocity) * substep > 1.25F * radius) return {};
  if (has_moved(row.seen[0], place, model)) {
    row.seen[0] = place;
    measure(row, obstacle, model);
  }
  const Vec3f& normal = row.barrier.normal;
  const float gap = row.barrier.height_of(place) - radius;
  const float pressing = std::max(least_speed(gap, radius, 1 / substep, 0) - dot(normal, velocity), 0.0F);
  float load = pressing;
  if (!backings_.empty() && gap < 0.25F * radius) {
    Backing& backing = backings_[row.nodes[0]];
    load += backing.load * node.velocity.w;
    backing = {partner.turn_from_local(normal), obstacle.friction.sticking, 0};
  }
  if (load == 0) return {};
  const Vec3f slip = reject(velocity - partner.belt, normal);
  const float speed = length(slip);
  const float held = speed > 1e-9F ? obstacle.friction.impulse(speed, load) / speed : 1;
  node.velocity.value += partner.turn_from_local(normal * pressing - slip * held);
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

void BodyContacts::solve_shared() {
  // A light body is passed back and forth between the points that press on it, which takes more passes to settle.
  int passes = backings_.empty() ? 1 : 2;
  for (const Partner& partner : partners_)
    for (const Member& member : swarm_.members) {
      const double point_mass = member.model->mass / static_cast<double>(member.model->masses.size());
      if (partner.dynamic && partner.touched && state_->bodies.inertia[partner.body].mass < 10 * point_mass) passes = 8;
    }
  for (; passes > 0; --passes)
    for (const std::uint32_t site : shared_sites_) {
      Found& found = found_[site];
      const Model& model = *swarm_.sites[site].model;
      for (Row<1>& row : found.points) solve(row, found.obstacles[row.obstacle], model);
      for (Row<2>& row : found.edges) solve(row, found.obstacles[row.obstacle], model);
      for (Row<3>& row : found.faces) solve(row, found.obstacles[row.obstacle], model);
    }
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
        support += solve_fixed(row, found.obstacles[row.obstacle], *swarm_.sites[site].model);
      found.support += support;
    }
  });
}

}  // namespace visviva::detail::soft
