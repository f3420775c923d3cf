#include "dynamics/contact_finder.hpp"

#include <utility>

#include "base/prefetch.hpp"
#include "dynamics/sleep.hpp"

namespace visviva::detail {
namespace {

/// A manifold is reused until its bodies have moved against each other by this share of the smaller one's size.
constexpr double reuse_share = 0.01;

/// Loading a scene finds all its contacts at once. Room for so many is not needed again.
template <class T>
void release_if_large(std::vector<T>& items) {
  if (items.capacity() > 4096) items = std::vector<T>();
}

void prefetch_for(const RigidState& state, const Pair& pair) {
  for (const std::uint32_t body : {pair.a, pair.b}) {
    prefetch(state.bodies.shape_pose[body]);
    prefetch(Access::data(state.bodies.shape[body]));
    prefetch(state.bodies.motion[body].pose.position);
  }
  if (pair.manifold == no_index) return;
  prefetch(state.contacts.manifolds[pair.manifold]);
  prefetch(state.contacts.links[pair.manifold]);
}

}  // namespace

void ContactFinder::update(Team& team) {
  sag_ = static_cast<float>(state_.settings.sag());
  findings_.fit(team);
  add_new_pairs(team);

  const BitSet& active = state_.pairs.active;
  team.for_ranges(active.word_count(), 8, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
    Findings& findings = findings_[worker];
    for (std::uint32_t word = first; word < end; word += 8) {
      active.for_each_in_words(word, std::min(word + 8, end), [&](std::uint32_t index) { review(index, findings); });
      collide_due(findings);
    }
  });
  commit();
  review_activated(team);
  broad_phase_.settle();
}

void ContactFinder::wake_late(Team& team, std::span<const std::uint32_t> bodies) {
  for (const std::uint32_t body : bodies) wake(state_, body, &activated_);
  review_activated(team);
}

/// Waking an island brings its pairs back, and those may wake another.
void ContactFinder::review_activated(Team& team) {
  while (!activated_.empty()) {
    team.for_ranges(size_of(activated_), 256, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
      for (std::uint32_t i = first; i < end; ++i) review(activated_[i], findings_[worker]);
      collide_due(findings_[worker]);
    });
    commit();
  }
}

void ContactFinder::add_new_pairs(Team& team) {
  const std::vector<Traits>& traits = state_.bodies.traits;
  for (const auto [low, high] : broad_phase_.find_new_overlaps(team)) {
    if (!traits[high].dynamic() && !traits[low].dynamic()) continue;
    const std::uint32_t index = traits[high].dynamic() ? state_.pairs.add(low, high) : state_.pairs.add(high, low);
    state_.pairs[index].muted = state_.joints.mutes(low, high);
  }
}

void ContactFinder::review(std::uint32_t index, Findings& findings) {
  Pair& pair = state_.pairs[index];
  const Bodies& bodies = state_.bodies;
  const Proxies& proxies = state_.proxies;
  if ((proxies.moved.contains(pair.a) || proxies.moved.contains(pair.b)) &&
      !proxies.boxes[pair.a].overlaps(proxies.boxes[pair.b])) {
    findings.parted_pairs.push_back(index);
    return;
  }
  if ((!pair.fresh || pair.muted) && !bodies.awake.contains(pair.b) && !bodies.moving(pair.a)) {
    findings.resting_pairs.push_back(index);
    return;
  }
  if (pair.muted) return;

  const Travel& a = bodies.travel[pair.a];
  const Travel& b = bodies.travel[pair.b];
  const Vec3f last = b.last_shift - a.last_shift;
  const Vec3f next = b.next_shift - a.next_shift;
  const bool has_contact = pair.manifold != no_index;
  pair.slack -= a.last_sweep + b.last_sweep + (has_contact ? length(last) : -dot(pair.axis, last));
  // A contact holds a resting body against the fall that its prediction includes.
  const float ahead = std::max(has_contact ? length(next) - sag_ : -dot(pair.axis, next), 0.0F);
  if (pair.fresh || pair.slack <= ahead + a.next_sweep + b.next_sweep) {
    findings.due.push_back(index);
  } else if (has_contact) {
    note_sleepers(pair, findings);
  }
}

void ContactFinder::collide_due(Findings& findings) {
  constexpr std::size_t lead = 3;
  const std::vector<std::uint32_t>& due = findings.due;
  for (std::size_t i = 0; i < due.size(); ++i) {
    if (i + lead < due.size()) prefetch_for(state_, state_.pairs[due[i + lead]]);
    collide_pair(due[i], findings);
  }
  findings.due.clear();
}

void ContactFinder::collide_pair(std::uint32_t index, Findings& findings) {
  Pair& pair = state_.pairs[index];
  const Bodies& bodies = state_.bodies;
  const Collider a{*data_of(bodies.shape[pair.a]), bodies.shape_pose[pair.a]};
  const Collider b{*data_of(bodies.shape[pair.b]), bodies.shape_pose[pair.b]};
  const Travel& travel_a = bodies.travel[pair.a];
  const Travel& travel_b = bodies.travel[pair.b];
  const double size = std::min(a.shape.size, b.shape.size);
  const double margin = contact_margin * size + sag_;
  const Approach approach{to_double(travel_b.next_shift - travel_a.next_shift),
                          margin + travel_a.next_sweep + travel_b.next_sweep};

  const Encounter encounter = collide(a, b, approach, to_double(pair.axis), pair.features);
  const bool fresh = std::exchange(pair.fresh, false);
  pair.axis = to_float(encounter.axis);
  if (encounter.patch.count == 0) {
    pair.slack = static_cast<float>(encounter.gap - margin);
    if (pair.manifold != no_index) findings.ended_contacts.push_back(index);
    return;
  }

  pair.slack = encounter.time > 0 ? 0 : static_cast<float>(reuse_share * size);
  note_sleepers(pair, findings);
  const ContactShape shape = contact_shape(bodies, pair, encounter, approach.shift);
  if (pair.manifold == no_index) {
    findings.new_contacts.push_back({index, shape});
    return;
  }
  if (fresh) findings.regroup |= refresh_contact(state_, pair.manifold);
  findings.regroup |= reshape_contact(state_, pair.manifold, shape);
}

void ContactFinder::note_sleepers(const Pair& pair, Findings& findings) const {
  const Bodies& bodies = state_.bodies;
  if (!bodies.awake.contains(pair.b)) findings.bodies_to_wake.push_back(pair.b);
  if (bodies.asleep(pair.a)) findings.bodies_to_wake.push_back(pair.a);
}

void ContactFinder::commit() {
  findings_.drain_sorted(&Findings::parted_pairs, merged_);
  for (const std::uint32_t index : merged_) remove_pair(state_, index);
  findings_.drain_sorted(&Findings::resting_pairs, merged_);
  for (const std::uint32_t index : merged_) state_.pairs.active.erase(index);
  findings_.drain_sorted(&Findings::ended_contacts, merged_);
  for (const std::uint32_t index : merged_) end_contact(state_, state_.pairs[index]);

  findings_.drain_sorted(&Findings::new_contacts, merged_contacts_);
  findings_.for_each([&](Findings& findings) {
    state_.regroup |= std::exchange(findings.regroup, false);
    release_if_large(findings.new_contacts);
  });
  for (const auto& [index, shape] : merged_contacts_) begin_contact(state_, state_.pairs[index], shape);
  release_if_large(merged_contacts_);

  activated_.clear();
  findings_.drain_sorted(&Findings::bodies_to_wake, merged_);
  for (const std::uint32_t body : merged_) wake(state_, body, &activated_);
}

}  // namespace visviva::detail
