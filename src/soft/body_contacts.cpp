#include "soft/body_contacts.hpp"

#include <bitset>

namespace visviva::detail::soft {
namespace {

/// So that a row is measured when it is first needed.
constexpr Vec3f never_seen{1e15F, 0, 0};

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
        if (!std::isfinite(dot(place, place))) continue;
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
                                               model.burial(),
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
  Obstacle& piece = found.obstacles[obstacle];
  const Patch& patch = *site.patch;
  const Model& model = *site.model;
  const bool dynamic = partners_[piece.partner].dynamic;
  const auto is_tied = [&](std::uint8_t i) { return !holders_.empty() && holders_[site.node(i)] == piece.partner; };
  const bool pokes = piece.may_poke(view.box.low, view.box.high, model.edge, model.radius);
  const bool wall = swarm_.members[site.member].has_wall(piece.partner);
  if (wall && !pokes) return;

  std::array<Barrier, Patch::max_points> barriers;  // NOLINT(*-member-init): filled as far as it is read
  std::bitset<Patch::max_points> buried;
  for (std::uint32_t i = 0; i < (pokes ? size_of(patch.points) : patch.own_points); ++i) {
    barriers[i] = piece.barrier_for(view.places[i], model.edge);
    const std::array corner{static_cast<std::uint8_t>(i)};
    const bool is_free = swarm_.nodes[site.node(i)].velocity.w > 0;
    buried[i] = is_free && !is_tied(corner[0]) && barriers[i].height_of(view.places[i]) < model.radius - model.burial();
    if (wall || i >= patch.own_points || is_tied(corner[0]) || !view.nears(barriers[i], corner)) continue;
    if (dynamic || is_free)
      (dynamic ? found.points : found.fixed_points)
          .push_back({{site.node(i)}, obstacle, barriers[i], {view.places[i]}, {1}});
  }
  piece.buries = buried.any();
  if (!pokes) return;
  // Against a fixed body, points are solved after edges and faces. Buried, the two would stretch it like a ratchet.
  const auto may_meet = [&](const auto& corners) {
    return std::ranges::all_of(corners, [&](std::uint8_t i) {
      return !is_tied(i) && (dynamic || !buried[i]) && view.nears(barriers[i], corners);
    });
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

}  // namespace visviva::detail::soft
