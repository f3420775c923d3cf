#include "geometry/box_tree.hpp"

#include <algorithm>
#include <tuple>

#include "geometry/box_tree_layout.hpp"

namespace visviva::detail {
namespace {

constexpr std::uint32_t width = BoxNode::width;

bool is_node(std::uint32_t child) { return (child & BoxNode::item_flag) == 0; }

void join_twins(std::vector<BoxTree::Item>& items) {
  constexpr float tolerated_growth = 1.5F;
  std::size_t kept = 0;
  for (const BoxTree::Item& item : items) {
    if (kept != 0 && items[kept - 1].id + 1 == item.id) {
      BoxTree::Item& last = items[kept - 1];
      const Aabb both = last.box.merged(item.box);
      if (both.area() <= tolerated_growth * std::min(last.box.area(), item.box.area())) {
        last = {both, last.id | BoxNode::twin_flag};
        continue;
      }
    }
    items[kept++] = item;
  }
  discard_pages(items.data() + kept, (items.size() - kept) * sizeof(BoxTree::Item));
  items.resize(kept);
}

}  // namespace

BoxNode::BoxNode(std::uint32_t parent) : parent_place(parent) {
  for (std::uint32_t lane = 0; lane < width; ++lane) {
    set_box(lane, {});
    child[lane] = no_index;
  }
}

Aabb BoxNode::box(std::uint32_t lane) const {
  return {{low[0][lane], low[1][lane], low[2][lane]}, {high[0][lane], high[1][lane], high[2][lane]}};
}

Aabb BoxNode::bounds() const {
  Aabb all;
  for (std::uint32_t lane = 0; lane < width; ++lane) all = all.merged(box(lane));
  return all;
}

void BoxNode::set_box(std::uint32_t lane, const Aabb& box) {
  for (int axis = 0; axis < 3; ++axis) {
    low[axis][lane] = component(box.low, axis);
    high[axis][lane] = component(box.high, axis);
  }
}

BoxTree::BoxTree(const SimdTarget& simd) : kernels_(kernels_for(simd)) { clear(); }

BoxTree::BoxTree(std::vector<Item> items) : BoxTree(SimdTarget()) {
  count_ = size_of(items);
  join_twins(items);
  // Below this depth the tree is balanced, so that it stays within `max_depth`.
  constexpr int careful_levels = 12;
  nodes_.reserve(items.size() / 4);
  build_node(0, items, careful_levels);
  release(items);
  std::ignore = refit();
}

void BoxTree::clear() {
  nodes_.assign(1, BoxNode(no_index));
  places_.clear();
  count_ = 0;
}

void BoxTree::update(std::span<const Item> items) {
  if (items.empty()) return;
  // A refit visits every node, so it waits until the changes have paid for it.
  changes_since_refit_ += items.size();
  const bool refit_due = changes_since_refit_ > count_ / 8;
  for (const Item& item : items) {
    if (!contains(item.id)) {
      ++additions_since_build_;
      continue;
    }
    put(places_[item.id], item);
    if (!refit_due) enlarge_ancestors(places_[item.id], item.box);
  }
  bool sound = additions_since_build_ <= count_ / 4;
  for (const Item& item : items) sound = sound && (contains(item.id) || insert(item));
  constexpr double tolerated_slowdown = 1.25;
  if (!sound || (refit_due && refit() > tolerated_slowdown * cost_when_built_)) rebuild(items);
}

void BoxTree::remove(std::uint32_t id) {
  if (!contains(id)) return;
  BoxNode& node = nodes_[places_[id] / width];
  node.set_box(places_[id] % width, {});
  node.child[places_[id] % width] = no_index;
  places_[id] = no_index;
  --count_;
  ++changes_since_refit_;
}

/// Follows the boxes that grow least. Fails if that leads too deep.
bool BoxTree::insert(const Item& item) {
  std::uint32_t node = 0;
  for (std::uint32_t depth = 1; depth < max_depth; ++depth) {
    std::uint32_t best = 0;
    float least_cost = Aabb::infinity;
    for (std::uint32_t lane = 0; lane < width; ++lane) {
      const Aabb box = nodes_[node].box(lane);
      const std::uint32_t child = nodes_[node].child[lane];
      // Joining an item takes a new node, whose whole area is a cost.
      const float cost = box.merged(item.box).area() - (is_node(child) ? box.area() : 0);
      if (cost < least_cost) std::tie(least_cost, best) = std::pair(cost, lane);
    }
    std::uint32_t place = node * width + best;
    const std::uint32_t child = nodes_[node].child[best];
    if (is_node(child)) {
      node = child;
      continue;
    }
    if (child != no_index) {
      const std::uint32_t fork = size_of(nodes_);
      nodes_.emplace_back(place);
      put(fork * width, {nodes_[node].box(best), child & ~BoxNode::item_flag});
      nodes_[node].child[best] = fork;
      place = fork * width + 1;
    }
    put(place, item);
    enlarge_ancestors(place, item.box);
    ++count_;
    return true;
  }
  return false;
}

void BoxTree::put(std::uint32_t place, const Item& item) {
  BoxNode& node = nodes_[place / width];
  node.set_box(place % width, item.box);
  node.child[place % width] = item.id | BoxNode::item_flag;
  note_place(item.id, place);
}

void BoxTree::note_place(std::uint32_t id, std::uint32_t place) {
  if (id >= places_.size()) places_.resize(id + 1, no_index);
  places_[id] = place;
}

void BoxTree::enlarge_ancestors(std::uint32_t place, const Aabb& box) {
  while ((place = nodes_[place / width].parent_place) != no_index) {
    BoxNode& node = nodes_[place / width];
    const Aabb old = node.box(place % width);
    if (old.contains(box)) return;
    node.set_box(place % width, old.merged(box));
  }
}

/// Shrinks every inner box to fit. Returns their total area, which the time of a query follows.
double BoxTree::refit() {
  double cost = 0;
  for (std::size_t node = nodes_.size() - 1; node > 0; --node) {
    const Aabb bounds = nodes_[node].bounds();
    const std::uint32_t place = nodes_[node].parent_place;
    nodes_[place / width].set_box(place % width, bounds);
    cost += bounds.area();
  }
  changes_since_refit_ = 0;
  return cost;
}

void BoxTree::rebuild(std::span<const Item> additions) {
  scratch_.clear();
  for (std::uint32_t id = 0; id < size_of(places_); ++id)
    if (contains(id)) scratch_.push_back({nodes_[places_[id] / width].box(places_[id] % width), id});
  for (const Item& item : additions)
    if (!contains(item.id)) scratch_.push_back(item);
  clear();
  count_ = size_of(scratch_);
  build_node(0, scratch_, 0);
  for (std::uint32_t place = 0; place < size_of(nodes_) * width; ++place)
    if (const std::uint32_t child = nodes_[place / width].child[place % width]; !is_node(child) && child != no_index)
      note_place(child & ~BoxNode::item_flag, place);
  cost_when_built_ = refit();
  additions_since_build_ = 0;
}

void BoxTree::build_node(std::uint32_t node, std::span<Item> items, int careful_levels) {
  const LaneShares shares = careful_levels > 0 ? share_by_area(items) : share_evenly(items);
  for (std::uint32_t lane = 0; lane < width && !shares[lane].empty(); ++lane) {
    const std::span<Item> part = shares[lane];
    if (part.size() == 1) {
      nodes_[node].set_box(lane, part.front().box);
      nodes_[node].child[lane] = part.front().id | BoxNode::item_flag;
      continue;
    }
    const std::uint32_t child = size_of(nodes_);
    nodes_.emplace_back(node * width + lane);
    nodes_[node].child[lane] = child;
    build_node(child, part, careful_levels - 1);
  }
}

void BoxTree::find_overlaps(const Aabb& box, std::vector<std::uint32_t>& ids) const {
  if (box.unbounded()) {
    walk([](const Aabb& /*box*/) { return true; }, [&](std::uint32_t id) { ids.push_back(id); });
  } else if (count_ != 0) {
    kernels_.find_overlaps(nodes_.data(), box, ids);
  }
}

void BoxTree::walk(FunctionRef<bool(const Aabb&)> wanted, FunctionRef<void(std::uint32_t)> visit) const {
  std::uint32_t stack[max_depth * width] = {0};
  for (std::uint32_t waiting = 1; waiting != 0;) {
    const BoxNode& node = nodes_[stack[--waiting]];
    for (std::uint32_t lane = 0; lane < width; ++lane) {
      if (node.child[lane] == no_index || !wanted(node.box(lane))) continue;
      if (is_node(node.child[lane])) {
        stack[waiting++] = node.child[lane];
      } else {
        BoxNode::for_each_item(node.child[lane], visit);
      }
    }
  }
}

}  // namespace visviva::detail
