#include "soft/body_contacts.hpp"

namespace visviva::detail::soft {
namespace {

/// Of an overlap beyond half the radius, this share is undone in each substep, on top of the gentle rate.
constexpr float recovery = 0.1F;
/// So that a row is measured when it is first needed.
constexpr Vec3f never_seen{1e15F, 0, 0};

/// How far a row may move before it is measured again.
float tolerance_of(const Model& model) {
  return static_cast<float>(std::min(0.5 * model.mutual_radius, 0.2 * model.edge));
}

bool has_moved(const Vec3f& from, const Vec3f& to, float tolerance) {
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
  for (Found& found : std::span(found_).first(swarm_.sites.size())) {
    found.support = {};
    found.obstacles.clear();
  }
  needs_search_ = false;
  for (Member& member : swarm_.members)
    for (std::uint32_t partner = 0; partner < size_of(partners_); ++partner)
      needs_search_ |= !take_as_wall(member, partner);
  std::size_t blocks = 0;
  for (const Member& member : swarm_.members)
    blocks += std::size_t{member.job.wall_count} * member.model->elements.point_blocks();
  wall_kicks_.assign(blocks, {});
  for (Member& member : swarm_.members)
    for (Wall& wall : std::span(member.job.walls).first(member.job.wall_count))
      wall.kicks = &wall_kicks_[blocks -= member.model->elements.point_blocks()];
}

void BodyContacts::enter_obstacles() {
  for (std::uint32_t site = 0; site < size_of(swarm_.sites); ++site)
    for (const Obstacle& obstacle : found_[site].obstacles)
      if (obstacle.load.pressing > 0)
        swarm_.ledger.between(swarm_.sites[site].member, false, obstacle.partner) += obstacle.load;
}

void BodyContacts::end_step() {
  enter_obstacles();
  for (std::uint32_t index = 0; index < size_of(swarm_.members); ++index) {
    const Member& member = swarm_.members[index];
    const Model& model = *member.model;
    for (std::uint32_t wall = 0; wall < member.job.wall_count; ++wall) {
      const Obstacle obstacle = whole(member.walls[wall], model);
      Load& load = swarm_.ledger.between(index, false, obstacle.partner);
      for (std::uint32_t point = 0; point < size_of(model.masses); ++point) {
        const Vec3f kick = get_lane(member.job.walls[wall].kicks[point / block_size], point % block_size);
        if (is_zero(kick)) continue;
        const Vec3f place = member.job.nodes[point].place();
        load.add(place, obstacle.barrier_for(place, model.edge).normal, kick * static_cast<float>(model.masses[point]));
      }
    }
  }
}

Obstacle BodyContacts::whole(std::uint32_t partner, const Model& model) const {
  const Bodies& bodies = state_->bodies;
  const std::uint32_t body = partners_[partner].body;
  const Transform pose{bodies.shape_pose[body].position - swarm_.origin, bodies.shape_pose[body].rotation};
  return {Piece::whole({*data_of(bodies.shape[body]), pose}), partner,
          Friction::of(state_->materials->between(bodies.traits[body].material, model.material))};
}

// Walls tell no backing and no support, which dynamic bodies and solids need. Edges and faces do not meet them.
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
  const Obstacle obstacle = whole(partner, model);
  const Extent& extent = member.object->extent;
  const Vec3d reach = uniform(member.object->reach(state_->settings.step, state_->settings.gravity));
  const bool pokes = obstacle.may_poke(to_float(extent.low - reach - swarm_.origin),
                                       to_float(extent.high + reach - swarm_.origin), model.edge, model.radius);

  constexpr float far = 1e15F;
  const Basis axes(bodies.shape_pose[body].rotation);
  const Vec3f half = to_float(shape.convex.half_size);
  member.walls[member.job.wall_count] = partner;
  member.job.walls[member.job.wall_count++] = {to_float(obstacle.center()),
                                               {to_float(axes.x), to_float(axes.y), to_float(axes.z)},
                                               plane ? Vec3f{-far, -far, -far} : -half,
                                               plane ? Vec3f{far, 0, far} : half,
                                               static_cast<float>(shape.convex.radius + model.radius),
                                               obstacle.friction,
                                               nullptr};
  return !pokes;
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
  enter_obstacles();
  searches_.fit(team);
  team.for_ranges(size_of(swarm_.sites), 32, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
    for (std::uint32_t site = first; site < end; ++site) {
      Found& found = found_[site];
      const auto clear = [](auto&... lists) { (lists.clear(), ...); };
      clear(found.obstacles, found.fixed_points, found.points, found.edges, found.faces);
      found.travel = 0;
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
  const bool wall = swarm_.members[site.member].has_wall(piece.partner);
  if (wall && !pokes) return;

  std::array<Barrier, Patch::max_points> barriers;  // NOLINT(*-member-init): filled as far as it is read
  for (std::uint32_t i = 0; i < (pokes ? size_of(patch.points) : patch.own_points); ++i) {
    barriers[i] = piece.barrier_for(view.places[i], model.edge);
    const std::array corner{static_cast<std::uint8_t>(i)};
    if (wall || i >= patch.own_points || is_tied(corner[0]) || !view.nears(barriers[i], corner)) continue;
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
    touch.least = least_speed(row.barrier.height_of(partner.to_local(touch.place)) - radius, radius, rate, recovery);
    solver_.add(touch);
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

void BodyContacts::solve_shared() {
  solver_.begin(swarm_.nodes, backings_);
  for (const std::uint32_t site : shared_sites_) select(site);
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
