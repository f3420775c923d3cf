#include "soft/mutual_contacts.hpp"

#include <bit>

#include "soft/simplex.hpp"

namespace visviva::detail::soft {
namespace {

using Places = std::array<Vec3f, 4>;

std::array<float, 4> weights_at(const Places& x, bool edges) {
  if (edges) {
    const auto [first, second] = nearest_shares(x[0], x[1], x[2], x[3]);
    return {1 - first, first, second - 1, -second};
  }
  const auto [a, b, c] = nearest_weights(x[1], x[2], x[3], x[0]);
  return {1, -a, -b, -c};
}

bool is_interior(const std::array<float, 4>& weights) { return weights[0] * weights[1] * weights[2] * weights[3] != 0; }

/// Whether more than a few slivers of a solid are inside out or flat. Contacts with itself would lock that in.
bool is_tangled(const Member& member) {
  const Model& model = *member.model;
  const double mean = model.volume / static_cast<double>(model.tetrahedra.size());
  const auto crushed = std::ranges::count_if(model.tetrahedra, [&](const Tetrahedron& corners) {
    return volume_of(member.object->positions, corners) < 1e-4 * mean;
  });
  return static_cast<std::size_t>(crushed) > model.tetrahedra.size() / 500;
}

/// Pairs of one kind that wait to be measured.
template <class Tag>
struct Queue {
  PairBatch batch;
  std::array<Tag, block_size> tags;

  /// Returns whether it is full.
  bool add(const std::array<std::uint32_t, 4>& nodes, Tag tag) {
    tags[batch.count] = tag;
    batch.add(nodes);
    return batch.count == block_size;
  }
};

template <class Visit>
void for_each_bit(Patch::Parts bits, const Visit& visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::uint32_t>(std::countr_zero(bits)));
}

}  // namespace

/// Finds the candidates of a site whose course is new.
class MutualContacts::SiteSearch {
 public:
  SiteSearch(MutualContacts& owner, std::uint32_t site, const Materials& materials)
      : owner_(owner), index_(site), own_(owner.swarm_.sites[site]), materials_(materials) {
    owner.sieve_.open(sieve_, own_, owner.courses_[site]);
  }

  void meet(std::uint32_t index) {
    const Site& other = owner_.swarm_.sites[index];
    const Course& course = owner_.courses_[index];
    Sieve::Matches matches;  // NOLINT(*-member-init): filled as far as it is read
    owner_.sieve_.sift(sieve_, other, course, std::min(course.until, sieve_.course->until) - owner_.time_, matches);
    const std::uint32_t* own = sieve_.course->nodes.at;
    const std::uint32_t* its = course.nodes.at;
    for_each_bit(matches.found, [&](std::uint32_t part) {
      for_each_bit(matches.parts[part], [&](std::uint32_t own_part) {
        if (part < Patch::first_face) {
          const auto [p, q] = own_.patch->edges[own_part];
          const auto [r, s] = other.patch->edges[part];
          consider({own[p], own[q], its[r], its[s]}, index, true);
        } else if (part < Patch::first_point) {
          const auto [q, r, s] = other.patch->faces[part - Patch::first_face];
          consider({own[own_part - Patch::first_point], its[q], its[r], its[s]}, index, false);
        } else {
          const auto [q, r, s] = own_.patch->faces[own_part - Patch::first_face];
          consider({its[part - Patch::first_point], own[q], own[r], own[s]}, index, false);
        }
      });
    });
  }

  void flush(bool edges) {
    Queue<std::uint32_t>& queue = queues_[edges ? 1 : 0];
    const Course& own = *sieve_.course;
    owner_.measure_(queue.batch, owner_.swarm_.nodes.data(), edges, own.until - own.since);
    for (std::uint32_t lane = 0; lane < queue.batch.count; ++lane) {
      const std::uint32_t other = queue.tags[lane];
      const auto thickness =
          static_cast<float>(own_.model->mutual_radius + owner_.swarm_.sites[other].model->mutual_radius);
      if (queue.batch.least.at[lane] <= thickness + own.slack + owner_.courses_[other].slack)
        keep(queue.batch, lane, other, thickness, edges);
    }
    queue.batch.count = 0;
  }

 private:
  void consider(const std::array<std::uint32_t, 4>& nodes, std::uint32_t other, bool edges) {
    if (queues_[edges ? 1 : 0].add(nodes, other)) flush(edges);
  }

  void keep(const PairBatch& batch, std::uint32_t lane, std::uint32_t index, float thickness, bool edges) {
    const Site& other = owner_.swarm_.sites[index];
    if (std::exchange(material_, other.model->material) != other.model->material)
      friction_ = Friction::of(materials_.between(own_.model->material, material_));
    const std::array<std::uint32_t, 4> nodes = batch.nodes_of(lane);
    const bool leads = nodes[0] - own_.first < own_.model->rest.size();
    const std::array members{leads ? own_.member : other.member, leads ? other.member : own_.member};
    Candidate pair{{nodes, {}, {}, thickness, friction_, members, edges}, index, 0, false};
    const bool self = own_.member == other.member;
    if (!owner_.outward_.empty() && !face_each_other(pair, batch, lane, self)) return;
    if (self && own_.model->shortest < 2 * thickness) {
      // Parts that are nearer than the thickness at rest must not push each other apart.
      const std::vector<Vec3d>& rest = own_.model->rest;
      Places places{};
      for (int i = 0; i < 4; ++i) places[i] = to_float(rest[nodes[i] - own_.first] - rest[nodes[0] - own_.first]);
      pair.row.thickness = std::min(thickness, 0.5F * length(weighted(places, weights_at(places, edges))));
    }
    owner_.aim(pair, index_, batch, lane);
    owner_.candidates_[index_].push_back(pair);
  }

  /// Only the outsides of solids meet, so one that has been crushed can unfold through itself.
  bool face_each_other(Candidate& pair, const PairBatch& batch, std::uint32_t lane, bool self) const {
    const std::vector<Vec3f>& outward = owner_.outward_;
    MutualRow& row = pair.row;
    const Vec3f apart = get_lane(batch.apart, lane);
    row.normal = unit_or_zero(apart);
    const auto [p, q, r, s] = row.nodes;
    const Vec3f first = row.edges ? unit_or_zero(outward[p] + outward[q]) : outward[p];
    Vec3f second = unit_or_zero(outward[r] + outward[s]);
    if (!row.edges && !is_zero(second)) {
      const std::vector<Node>& nodes = owner_.swarm_.nodes;
      second = unit_or_zero(cross(nodes[r].place() - nodes[q].place(), nodes[s].place() - nodes[q].place()));
      // A point that is just under the face of another solid is let out.
      pair.close = !self && is_interior(batch.weights_of(lane)) && dot(row.normal, second) < 0 &&
                   length(apart) < 3 * row.thickness;
      if (pair.close) row.normal = second;
    }
    return dot(row.normal, first) < 0.2F && dot(row.normal, second) > -0.2F;
  }

  MutualContacts& owner_;
  std::uint32_t index_;
  const Site& own_;
  const Materials& materials_;
  /// With the material that was last met.
  std::uint32_t material_ = no_index;
  Friction friction_{};
  Sieve sieve_;
  /// Tagged with the other site.
  std::array<Queue<std::uint32_t>, 2> queues_{};
};

void MutualContacts::watch(std::uint32_t site, const RigidState& state) {
  const Site& own = swarm_.sites[site];
  Course& course = courses_[site];
  if (time_ == 0) {
    progress_[site] = {};
    for (std::uint32_t i = 0; i < block_size; ++i) course.nodes.at[i] = own.node(i < own.patch->points.size() ? i : 0);
  }
  const bool holds = sieve_.watch(course, swarm_.nodes.data(), time_, interval_);
  const auto left = static_cast<float>(state.settings.step) - time_;
  const bool renewed = time_ == 0 || !holds || course.until < time_ + 0.99F * std::min(interval_, left);
  progress_[site] = {progress_[site].travel, progress_[site].travel + course.speed * interval_, renewed};
  if (!renewed) return;
  course.renew(own, time_, interval_, left, static_cast<float>(length(state.settings.gravity)));
  if (time_ != 0) boxes_[site] = course.box(own, drift_);
}

void MutualContacts::survey_members() {
  outward_.clear();
  meets_itself_.clear();
  for (const Member& member : swarm_.members) {
    const bool solid = member.model->form() == Form::Solid;
    meets_itself_.push_back(member.model->self_collision && !(solid && is_tangled(member)));
    if (!solid) continue;
    outward_.resize(swarm_.nodes.size());
    const Node* nodes = member.job.nodes;
    for (const auto [a, b, c] : member.model->faces) {
      const Vec3f normal =
          unit_or_zero(cross(nodes[b].place() - nodes[a].place(), nodes[c].place() - nodes[a].place()));
      for (const std::uint32_t corner : {a, b, c}) outward_[member.first + corner] += normal;
    }
  }
  for (Vec3f& direction : outward_) direction = unit_or_zero(direction);
}

void MutualContacts::place_boxes() {
  if (time_ == 0) {
    drift_ = {};
    for (const Course& course : courses_) drift_ += course.drift * (1 / static_cast<float>(courses_.size()));
    for (std::size_t site = 0; site < courses_.size(); ++site)
      boxes_[site] = courses_[site].box(swarm_.sites[site], drift_);
  }
  renewed_.clear();
  for (std::uint32_t site = 0; site < size_of(courses_); ++site)
    if (progress_[site].renewed) renewed_.push_back({boxes_[site], site});
  tree_.update(renewed_);
}

bool MutualContacts::may_meet(std::uint32_t a, std::uint32_t b) const {
  const Site& first = swarm_.sites[a];
  const Site& second = swarm_.sites[b];
  if (first.member != second.member) return first.model->layering.meets(second.model->layering);
  const auto patch = static_cast<std::uint32_t>(second.patch - second.model->patches.data());
  return meets_itself_[first.member] &&
         !(courses_[a].is_flat_with(courses_[b]) && std::ranges::binary_search(first.patch->neighbors, patch));
}

void MutualContacts::aim(Candidate& pair, std::uint32_t site, const PairBatch& batch, std::uint32_t lane) const {
  MutualRow& row = pair.row;
  const float distance = batch.distance.at[lane];
  // A part that is fast may be stopped meanwhile.
  const float room = 1.25F * row.thickness;
  const float range = room + batch.haste.at[lane] * interval_;
  const float travel = progress_[site].traveled + progress_[pair.other].traveled;
  if (!pair.close && distance > range) {
    pair.due = travel + distance - room;
    return;
  }
  row.weights = batch.weights_of(lane);
  const Vec3f apart = get_lane(batch.apart, lane);
  if (distance > 1e-3F * row.thickness) {
    // What has been pressed through is sent back.
    const bool crossed = pair.close && dot(apart, row.normal) < 0 && is_interior(row.weights);
    row.normal = apart * ((crossed ? -1.0F : 1.0F) / distance);
  }
  pair.close = dot(apart, row.normal) <= range;
  pair.due = travel + (pair.close ? row.thickness : distance - room);
}

bool MutualContacts::revise(std::uint32_t site) {
  std::vector<Candidate>& candidates = candidates_[site];
  if (candidates.empty()) return false;
  std::array<Queue<Candidate*>, 2> queues;  // NOLINT(*-member-init): filled as far as it is read
  queues[0].batch.count = queues[1].batch.count = 0;
  bool changed = false;
  const auto flush = [&](bool edges) {
    auto& [batch, pairs] = queues[edges ? 1 : 0];
    measure_(batch, swarm_.nodes.data(), edges, 0);
    for (std::uint32_t lane = 0; lane < batch.count; ++lane) {
      const bool was_close = pairs[lane]->close;
      aim(*pairs[lane], site, batch, lane);
      changed |= pairs[lane]->close != was_close;
    }
    batch.count = 0;
  };
  const float travel = progress_[site].travel;
  for (std::size_t i = 0; i < candidates.size();) {
    Candidate& pair = candidates[i];
    const Progress& other = progress_[pair.other];
    if (other.renewed) {
      pair = candidates.back();
      candidates.pop_back();
      changed = true;
      continue;
    }
    ++i;
    if (travel + other.travel >= pair.due && queues[pair.row.edges ? 1 : 0].add(pair.row.nodes, &pair))
      flush(pair.row.edges);
  }
  for (const bool edges : {false, true}) flush(edges);
  return changed;
}

void MutualContacts::update(std::uint32_t site, const Materials& materials, std::vector<std::uint32_t>& near) {
  std::vector<Candidate>& candidates = candidates_[site];
  if (progress_[site].renewed) {
    candidates.clear();
    near.clear();
    tree_.find_overlaps(boxes_[site], near);
    std::erase_if(near, [&](std::uint32_t other) {
      return (other < site && progress_[other].renewed) || !may_meet(site, other);
    });
    if (!near.empty()) {
      std::ranges::sort(near);
      SiteSearch search(*this, site, materials);
      for (const std::uint32_t other : near) search.meet(other);
      for (const bool edges : {false, true}) search.flush(edges);
    }
  } else if (!revise(site)) {
    return;
  }
  close_[site].clear();
  for (const Candidate& pair : candidates)
    if (pair.close) close_[site].push_back(&pair.row);
}

double MutualContacts::look(const RigidState& state, double time, double interval, Team& team) {
  const std::uint32_t count = size_of(swarm_.sites);
  time_ = static_cast<float>(time);
  interval_ = static_cast<float>(interval);
  if (time == 0) {
    if (count != courses_.size()) tree_.clear();
    courses_.resize(count);
    progress_.resize(count);
    boxes_.resize(count);
    grow_to(candidates_, count);
    grow_to(close_, count);
    survey_members();
  }
  team.for_ranges(count, 32, [&](std::uint32_t first, std::uint32_t end, std::uint32_t /*worker*/) {
    for (std::uint32_t site = first; site < end; ++site) watch(site, state);
  });
  const float speed = std::ranges::max_element(courses_, {}, &Course::speed)->speed;
  if (!std::isfinite(speed)) return speed;
  place_boxes();

  near_.fit(team);
  team.for_ranges(count, 8, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
    for (std::uint32_t site = first; site < end; ++site) update(site, *state.materials, near_[worker]);
  });
  all_close_.clear();
  for (const std::vector<const MutualRow*>& rows : std::span(close_).first(count))
    all_close_.insert(all_close_.end(), rows.begin(), rows.end());
  return speed;
}

}  // namespace visviva::detail::soft
