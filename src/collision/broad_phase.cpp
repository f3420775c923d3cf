#include "collision/broad_phase.hpp"

namespace visviva::detail {

void BroadPhase::reset(std::uint32_t id, bool fixed) {
  grow_to(proxies_.boxes, id) = grow_to(proxies_.paired_boxes, id) = {};
  proxies_.moved.erase(id);
  proxies_.fixed.erase(id);
  if (fixed) proxies_.fixed.insert(id);
  behind_.erase(id);
  unbounded_.erase(id);
  fixed_.remove(id);
  moving_.remove(id);
}

void BroadPhase::mark_moved(std::uint32_t id) {
  proxies_.moved.insert(id);
  behind_.insert(id);
  trees_behind_.store(true, std::memory_order_relaxed);
}

void BroadPhase::start_over() {
  fixed_.clear();
  moving_.clear();
  unbounded_.clear();
  behind_.clear();
  for (std::uint32_t id = 0; id < size_of(proxies_.boxes); ++id)
    if (!proxies_.boxes[id].empty()) behind_.insert(id);
  trees_behind_ = true;
}

void BroadPhase::update_trees() const {
  if (!trees_behind_.load(std::memory_order_acquire)) return;
  const std::lock_guard lock(mutex_);
  if (!trees_behind_.load(std::memory_order_relaxed)) return;
  fixed_items_.clear();
  moving_items_.clear();
  behind_.for_each([&](std::uint32_t id) {
    const Aabb& box = proxies_.boxes[id];
    if (box.unbounded()) {
      unbounded_.insert(id);
    } else {
      (proxies_.fixed.contains(id) ? fixed_items_ : moving_items_).push_back({box, id});
    }
  });
  fixed_.update(fixed_items_);
  moving_.update(moving_items_);
  behind_.clear();
  trees_behind_.store(false, std::memory_order_release);
}

void BroadPhase::search_around(std::uint32_t id, Search& search) const {
  const Aabb& box = proxies_.boxes[id];
  search.candidates.clear();
  moving_.find_overlaps(box, search.candidates);
  if (!proxies_.fixed.contains(id)) {
    fixed_.find_overlaps(box, search.candidates);
    unbounded_.for_each([&](std::uint32_t other) { search.candidates.push_back(other); });
  }
  const Aabb& before = proxies_.paired_boxes[id];
  for (const std::uint32_t other : search.candidates) {
    if (before.overlaps(proxies_.paired_boxes[other])) continue;
    const bool found_by_other = other <= id && proxies_.moved.contains(other);
    if (!found_by_other) search.found.push_back({std::min(id, other), std::max(id, other)});
  }
}

std::span<const Overlap> BroadPhase::find_new_overlaps(Team& team) {
  update_trees();
  movers_.clear();
  proxies_.moved.for_each([&](std::uint32_t id) { movers_.push_back(id); });
  searches_.fit(team);
  team.for_ranges(size_of(movers_), 64, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
    for (std::uint32_t i = first; i < end; ++i) search_around(movers_[i], searches_[worker]);
  });
  searches_.drain_sorted(&Search::found, found_);
  return found_;
}

void BroadPhase::find_near(const Aabb& box, std::vector<std::uint32_t>& ids) const {
  update_trees();
  moving_.find_overlaps(box, ids);
  fixed_.find_overlaps(box, ids);
  unbounded_.for_each([&](std::uint32_t id) { ids.push_back(id); });
}

void BroadPhase::settle() {
  proxies_.moved.for_each([&](std::uint32_t id) { proxies_.paired_boxes[id] = proxies_.boxes[id]; });
  proxies_.moved.clear();
}

}  // namespace visviva::detail
