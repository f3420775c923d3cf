#include "soft/mutual_contacts.hpp"

#include "soft/simplex.hpp"

namespace visviva::detail::soft {
namespace {

using Places = std::array<Vec3f, 4>;

/// The share of a deep overlap that is undone in a substep, and the most speed that may go into that.
constexpr float recovery = 0.2F;
constexpr float fastest_recovery = 1;

Vec3f unit_or_zero(const Vec3f& a) {
  const float size = length(a);
  return size > 1e-18F ? a * (1 / size) : Vec3f{};
}

Aabb padded(const Aabb& box, float padding) {
  const Vec3f all{padding, padding, padding};
  return {box.low - all, box.high + all};
}

std::array<float, 4> weights_at(const Places& x, bool edges) {
  if (edges) {
    const auto [first, second] = nearest_shares(x[0], x[1], x[2], x[3]);
    return {1 - first, first, second - 1, -second};
  }
  const auto [a, b, c] = nearest_weights(x[1], x[2], x[3], x[0]);
  return {1, -a, -b, -c};
}

/// The weights sum to zero, so measuring from the first keeps the digits.
VISVIVA_INLINE Vec3f weighted(const Places& x, const std::array<float, 4>& weights) {
  return (x[1] - x[0]) * weights[1] + (x[2] - x[0]) * weights[2] + (x[3] - x[0]) * weights[3];
}

bool is_interior(const std::array<float, 4>& weights) { return weights[0] * weights[1] * weights[2] * weights[3] != 0; }

VISVIVA_INLINE void read(const Swarm& swarm, const MutualRow& row, Places& places, Places& velocities) {
  for (int i = 0; i < 4; ++i) {
    places[i] = swarm.nodes[row.nodes[i]].place();
    velocities[i] = swarm.nodes[row.nodes[i]].velocity.value;
  }
}

void aim_row(const Swarm& swarm, MutualRow& row, const PairBatch& batch, std::uint32_t lane, float time) {
  // A part that is fast may be stopped meanwhile.
  const Vec3f speeds =
      upper(absolute(swarm.nodes[row.nodes[0]].velocity.value), absolute(swarm.nodes[row.nodes[3]].velocity.value));
  const float range = 1.25F * row.thickness + (speeds.x + speeds.y + speeds.z) * time;
  if (!row.close && batch.least.at[lane] > range) return;
  row.weights = batch.weights_of(lane);
  const Vec3f apart = get_lane(batch.apart, lane);
  if (length(apart) > 1e-3F * row.thickness) {
    // What has been pressed through is sent back.
    const bool crossed = row.close && dot(apart, row.normal) < 0 && is_interior(row.weights);
    row.normal = unit_or_zero(crossed ? -apart : apart);
  }
  float speed = 0;
  for (int i = 0; i < 4; ++i) speed += dot(swarm.nodes[row.nodes[i]].velocity.value, row.normal) * row.weights[i];
  row.close = dot(apart, row.normal) + std::min(speed, 0.0F) * time < range;
}

/// Returns the share of the thickness by which it changed the substep.
VISVIVA_INLINE float solve_row(Swarm& swarm, const MutualRow& row, float rate) {
  Places places{};
  Places velocities{};
  read(swarm, row, places, velocities);
  const float gap = dot(weighted(places, row.weights), row.normal) - row.thickness;
  const Vec3f velocity = weighted(velocities, row.weights);
  const float deep = std::max(-gap - row.thickness / 4, 0.0F);
  const float least = gap > 0 ? -gap * rate : std::min(deep * recovery * rate - gap * gentle_rate, fastest_recovery);
  const float pressing = least - dot(velocity, row.normal);
  if (pressing <= 0) return 0;
  float mobility = 0;
  for (int i = 0; i < 4; ++i) mobility += swarm.nodes[row.nodes[i]].velocity.w * row.weights[i] * row.weights[i];
  if (!(mobility > 1e-3F * swarm.nodes[row.nodes[0]].velocity.w + 1e-20F)) return 0;
  const Vec3f slip = reject(velocity, row.normal);
  const float speed = length(slip);
  const float held = speed > 1e-9F ? row.friction.impulse(speed, pressing) / speed : 1;
  const Vec3f impulse = (row.normal * pressing - slip * held) * (1 / mobility);
  for (int i = 0; i < 4; ++i) {
    Padded& own = swarm.nodes[row.nodes[i]].velocity;
    own.value += impulse * (own.w * row.weights[i]);
  }
  return pressing / (rate * row.thickness + 1e-9F);
}

}  // namespace

/// Finds the rows between two sites, which may be the same.
class MutualContacts::PairSearch {
 public:
  PairSearch(const MutualContacts& owner, std::uint32_t a, std::uint32_t b, const Materials& materials,
             const Outlook& outlook, std::vector<MutualRow>& rows)
      : owner_(owner),
        a_(owner.swarm_.sites[a]),
        b_(owner.swarm_.sites[b]),
        same_(a == b),
        time_(static_cast<float>(outlook.time)),
        thickness_(static_cast<float>(a_.model->mutual_radius + b_.model->mutual_radius)),
        reach_(thickness_ + static_cast<float>(2 * outlook.allowance)),
        drift_((owner.surveys_[a].velocities.low + owner.surveys_[a].velocities.high) * 0.5F),
        friction_(Friction::of(materials.between(a_.model->material, b_.model->material))),
        rows_(rows) {}

  void run() {
    const Sweeps of_a = sweep(a_);
    const Sweeps of_b = sweep(b_);
    if (!of_a.all.overlaps(of_b.all)) return;
    points_and_faces(a_, of_a, b_, of_b);
    if (!same_) points_and_faces(b_, of_b, a_, of_a);
    flush(false);
    edges_and_edges(of_a, of_b);
    flush(true);
  }

 private:
  /// Where a site's points may come to be, seen from the pair's drift.
  struct Sweeps {
    std::array<Aabb, Patch::max_points> points;
    Aabb all;
  };

  [[nodiscard]] Sweeps sweep(const Site& site) const {
    Sweeps sweeps;
    for (std::uint32_t i = 0; i < size_of(site.patch->points); ++i) {
      const Node& node = owner_.swarm_.nodes[site.node(i)];
      const Vec3f end = node.place() + (node.velocity.value - drift_) * time_;
      sweeps.points[i] = padded({lower(node.place(), end), upper(node.place(), end)}, reach_ / 2);
      sweeps.all = sweeps.all.merged(sweeps.points[i]);
    }
    return sweeps;
  }

  void points_and_faces(const Site& first, const Sweeps& of_first, const Site& second, const Sweeps& of_second) {
    for (const auto [p, q, r] : second.patch->faces) {
      const Aabb box = of_second.points[p].merged(of_second.points[q]).merged(of_second.points[r]);
      if (!box.overlaps(of_first.all)) continue;
      for (std::uint32_t i = 0; i < first.patch->own_points; ++i)
        if (box.overlaps(of_first.points[i]))
          consider({first.node(i), second.node(p), second.node(q), second.node(r)}, false);
    }
  }

  void edges_and_edges(const Sweeps& of_a, const Sweeps& of_b) {
    std::array<Aabb, Patch::max_points> boxes;
    std::array<std::uint32_t, Patch::max_points> near{};
    std::uint32_t count = 0;
    for (std::uint32_t j = 0; j < size_of(b_.patch->edges); ++j) {
      boxes[count] = of_b.points[b_.patch->edges[j][0]].merged(of_b.points[b_.patch->edges[j][1]]);
      if (boxes[count].overlaps(of_a.all)) near[count++] = j;
    }
    for (std::uint32_t i = 0; i < size_of(a_.patch->edges); ++i) {
      const auto [p, q] = a_.patch->edges[i];
      const Aabb box = of_a.points[p].merged(of_a.points[q]);
      if (!box.overlaps(of_b.all)) continue;
      for (std::uint32_t k = same_ ? i + 1 : 0; k < count; ++k) {
        const auto [r, s] = b_.patch->edges[near[k]];
        if (box.overlaps(boxes[k])) consider({a_.node(p), a_.node(q), b_.node(r), b_.node(s)}, true);
      }
    }
  }

  void consider(const std::array<std::uint32_t, 4>& nodes, bool edges) {
    const auto [p, q, r, s] = nodes;
    if (p == q || p == r || p == s || q == r || q == s) return;
    batch_.add(nodes);
    if (batch_.count == block_size) flush(edges);
  }

  void flush(bool edges) {
    owner_.measure_(batch_, owner_.swarm_.nodes.data(), edges, time_);
    for (std::uint32_t lane = 0; lane < batch_.count; ++lane)
      if (batch_.least.at[lane] <= reach_) keep(lane, edges);
    batch_.count = 0;
  }

  void keep(std::uint32_t lane, bool edges) {
    const std::array<std::uint32_t, 4> nodes = batch_.nodes_of(lane);
    const std::uint32_t p = nodes[0];
    const Vec3f apart = get_lane(batch_.apart, lane);
    MutualRow row{nodes, batch_.weights_of(lane), unit_or_zero(apart), thickness_, friction_, edges, false};
    if (!face_each_other(row, length(apart))) return;
    if (a_.member == b_.member && a_.model->shortest < 2 * thickness_) {
      // Parts that are nearer than the thickness at rest must not push each other apart.
      const std::vector<Vec3d>& rest = a_.model->rest;
      Places places{};
      for (int i = 0; i < 4; ++i) places[i] = to_float(rest[nodes[i] - a_.first] - rest[p - a_.first]);
      row.thickness = std::min(thickness_, 0.5F * length(weighted(places, weights_at(places, edges))));
    }
    rows_.push_back(row);
  }

  /// Only the outsides of solids meet, so one that has been crushed can unfold through itself.
  bool face_each_other(MutualRow& row, float distance) const {
    const std::vector<Vec3f>& outward = owner_.outward_;
    if (outward.empty()) return true;
    const auto [p, q, r, s] = row.nodes;
    const Vec3f first = row.edges ? unit_or_zero(outward[p] + outward[q]) : outward[p];
    Vec3f second = unit_or_zero(outward[r] + outward[s]);
    if (!row.edges && !is_zero(second)) {
      const std::vector<Node>& nodes = owner_.swarm_.nodes;
      second = unit_or_zero(cross(nodes[r].place() - nodes[q].place(), nodes[s].place() - nodes[q].place()));
      // A point that is just under the face of another solid is let out.
      row.close = a_.member != b_.member && is_interior(row.weights) && dot(row.normal, second) < 0 &&
                  distance < 3 * thickness_;
      if (row.close) row.normal = second;
    }
    return dot(row.normal, first) < 0.2F && dot(row.normal, second) > -0.2F;
  }

  const MutualContacts& owner_;
  const Site& a_;
  const Site& b_;
  bool same_;
  float time_, thickness_, reach_;
  Vec3f drift_;
  Friction friction_;
  std::vector<MutualRow>& rows_;
  PairBatch batch_{};
};

void MutualContacts::survey(std::uint32_t site) {
  const Site& own = swarm_.sites[site];
  Survey& survey = surveys_[site] = {};
  for (std::uint32_t i = 0; i < size_of(own.patch->points); ++i) {
    const Node& node = swarm_.nodes[own.node(i)];
    survey.places = survey.places.merged({node.place(), node.place()});
    survey.velocities = survey.velocities.merged({node.velocity.value, node.velocity.value});
  }
  const auto place = [&](std::uint8_t i) { return swarm_.nodes[own.node(i)].place(); };
  const auto add = [&](const Vec3f& direction) {
    survey.direction_sum += survey.directions[survey.direction_count++] = unit_or_zero(direction);
  };
  for (const auto [a, b, c] : own.patch->faces) add(cross(place(b) - place(a), place(c) - place(a)));
  if (own.patch->faces.empty())
    for (const auto [a, b] : own.patch->edges) add(place(b) - place(a));
}

void MutualContacts::find_outward() {
  outward_.clear();
  for (std::uint32_t site = 0; site < size_of(swarm_.sites); ++site) {
    const Site& own = swarm_.sites[site];
    if (own.model->form() != Form::Solid) continue;
    outward_.resize(swarm_.nodes.size());
    for (std::size_t face = 0; face < own.patch->faces.size(); ++face)
      for (const std::uint8_t corner : own.patch->faces[face])
        outward_[own.node(corner)] += surveys_[site].directions[face];
  }
  for (Vec3f& direction : outward_) direction = unit_or_zero(direction);
}

bool MutualContacts::may_meet(std::uint32_t a, std::uint32_t b, const Outlook& outlook) const {
  const Site& first = swarm_.sites[a];
  const Site& second = swarm_.sites[b];
  const bool self = first.member == second.member;
  if (self ? !first.model->self_collision : !first.model->layering.meets(second.model->layering)) return false;
  const Survey& p = surveys_[a];
  const Survey& q = surveys_[b];
  const auto time = static_cast<float>(outlook.time);
  const Aabb swept{q.places.low + lower(q.velocities.low - p.velocities.high, {}) * time,
                   q.places.high + upper(q.velocities.high - p.velocities.low, {}) * time};
  const double reach = first.model->mutual_radius + second.model->mutual_radius + 2 * outlook.allowance;
  if (!padded(p.places, static_cast<float>(reach)).overlaps(swept)) return false;

  // Joined faces that all look the same way cannot meet until they have folded (Volino and Magnenat-Thalmann).
  const auto patch = static_cast<std::uint32_t>(second.patch - second.model->patches.data());
  if (!self || !std::ranges::binary_search(first.patch->neighbors, patch)) return true;
  const Aabb velocities = p.velocities.merged(q.velocities);
  if (length(velocities.high - velocities.low) * time > 2 * first.model->edge) return true;
  const Vec3f axis = unit_or_zero(p.direction_sum + q.direction_sum);
  const auto folds = [&](const Survey& survey) {
    return std::ranges::any_of(std::span(survey.directions).first(survey.direction_count),
                               [&](const Vec3f& direction) { return dot(direction, axis) < 0.3F; });
  };
  return folds(p) || folds(q);
}

void MutualContacts::search(const Materials& materials, const Outlook& outlook, Team& team) {
  const std::uint32_t count = size_of(swarm_.sites);
  if (count != items_.size()) tree_.clear();
  items_.resize(count);
  surveys_.resize(count);
  rows_.resize(std::max<std::size_t>(rows_.size(), count));
  close_.resize(rows_.size());
  const Vec3f drift = swarm_.nodes[0].velocity.value;
  const auto time = static_cast<float>(outlook.time);
  team.for_ranges(count, 64, [&](std::uint32_t first, std::uint32_t end, std::uint32_t /*worker*/) {
    for (std::uint32_t site = first; site < end; ++site) {
      survey(site);
      const Survey& own = surveys_[site];
      const Aabb swept{own.places.low + lower(own.velocities.low - drift, {}) * time,
                       own.places.high + upper(own.velocities.high - drift, {}) * time};
      items_[site] = {padded(swept, static_cast<float>(swarm_.sites[site].model->mutual_radius + outlook.allowance)),
                      site};
    }
  });
  find_outward();
  tree_.update(items_);

  near_.fit(team);
  team.for_ranges(count, 8, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
    std::vector<std::uint32_t>& near = near_[worker];
    for (std::uint32_t site = first; site < end; ++site) {
      rows_[site].clear();
      near.clear();
      tree_.find_overlaps(items_[site].box, near);
      std::erase_if(near, [&](std::uint32_t other) { return other < site || !may_meet(site, other, outlook); });
      std::ranges::sort(near);
      for (const std::uint32_t other : near) PairSearch(*this, site, other, materials, outlook, rows_[site]).run();
    }
  });
  busy_sites_.clear();
  for (std::uint32_t site = 0; site < count; ++site)
    if (!rows_[site].empty()) busy_sites_.push_back(site);
}

void MutualContacts::aim_rows(std::uint32_t site, bool edges, float time) {
  PairBatch batch{};
  std::array<MutualRow*, block_size> rows{};
  const auto flush = [&] {
    measure_(batch, swarm_.nodes.data(), edges, time);
    for (std::uint32_t lane = 0; lane < batch.count; ++lane) {
      aim_row(swarm_, *rows[lane], batch, lane, time);
      if (rows[lane]->close) close_[site].push_back(*rows[lane]);
    }
    batch.count = 0;
  };
  for (MutualRow& row : rows_[site]) {
    if (row.edges != edges) continue;
    rows[batch.count] = &row;
    batch.add(row.nodes);
    if (batch.count == block_size) flush();
  }
  flush();
}

void MutualContacts::aim(double time, Team& team) {
  team.for_ranges(size_of(busy_sites_), 8, [&](std::uint32_t first, std::uint32_t end, std::uint32_t /*worker*/) {
    for (const std::uint32_t site : std::span(busy_sites_).subspan(first, end - first)) {
      close_[site].clear();
      for (const bool edges : {false, true}) aim_rows(site, edges, static_cast<float>(time));
    }
  });
}

// One pass does for layers at rest. An impact has to be handed on from layer to layer.
void MutualContacts::solve() {
  constexpr int most_passes = 8;
  const auto rate = static_cast<float>(1 / swarm_.substep);
  float worst = 1;
  for (int pass = 0; pass < most_passes && worst > 0.05F; ++pass) {
    worst = 0;
    for (const std::uint32_t site : busy_sites_)
      for (const MutualRow& row : close_[site]) worst = std::max(worst, solve_row(swarm_, row, rate));
  }
}

}  // namespace visviva::detail::soft
