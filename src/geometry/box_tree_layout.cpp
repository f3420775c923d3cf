#include "geometry/box_tree_layout.hpp"

#include <algorithm>
#include <tuple>

namespace visviva::detail {
namespace {

constexpr std::size_t width = BoxNode::width;
constexpr float Vec3f::* axes[] = {&Vec3f::x, &Vec3f::y, &Vec3f::z};

using Items = std::span<BoxTree::Item>;

Vec3f doubled_center(const BoxTree::Item& item) { return item.box.low + item.box.high; }

Aabb around_centers(Items items) {
  Aabb centers;
  for (const BoxTree::Item& item : items) centers = centers.merged({doubled_center(item), doubled_center(item)});
  return centers;
}

std::size_t runs_in(std::size_t count, std::size_t run) { return (count + run - 1) / run; }

/// Orders the items so that each run of `run` lies close together, by halving along the longest side.
void cluster(Items items, std::size_t run) {
  if (items.size() <= run) return;
  const Aabb centers = around_centers(items);
  const float Vec3f::* axis = axes[largest_axis(centers.high - centers.low)];
  const std::size_t half = runs_in(items.size(), run) / 2 * run;
  std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(half), items.end(),
                   [axis](const BoxTree::Item& a, const BoxTree::Item& b) {
                     return a.box.low.*axis + a.box.high.*axis < b.box.low.*axis + b.box.high.*axis;
                   });
  cluster(items.first(half), run);
  cluster(items.subspan(half), run);
}

struct Group {
  Items items;
  Aabb box;
  bool settled = false;
};

/// Cuts a group in two where the boxes' areas, times the runs of items in each, add up to the least.
std::pair<Group, Group> split(const Group& group, std::size_t run) {
  struct Bin {
    Aabb box;
    std::size_t count = 0;

    [[nodiscard]] Bin merged(const Bin& other) const { return {box.merged(other.box), count + other.count}; }
    [[nodiscard]] double cost(std::size_t size) const { return box.area() * static_cast<double>(runs_in(count, size)); }
  };
  constexpr int bin_count = 16;
  const Items items = group.items;
  const Aabb centers = around_centers(items);
  const auto bin_of = [&](const BoxTree::Item& item, float Vec3f::* axis) {
    const float share = (doubled_center(item).*axis - centers.low.*axis) / (centers.high.*axis - centers.low.*axis);
    return share < 1 ? static_cast<int>(share * bin_count) : bin_count - 1;
  };

  struct Cut {
    double cost = std::numeric_limits<double>::infinity();
    float Vec3f::* axis = nullptr;
    int first_above = 0;
    Aabb below, above;
  } best;
  for (float Vec3f::* axis : axes) {
    if (!(centers.high.*axis > centers.low.*axis)) continue;
    std::array<Bin, bin_count> bins;
    for (const BoxTree::Item& item : items) {
      Bin& bin = bins[bin_of(item, axis)];
      bin = bin.merged({item.box, 1});
    }
    std::array<Bin, bin_count> above = bins;
    for (int i = bin_count - 2; i > 0; --i) above[i] = above[i].merged(above[i + 1]);
    Bin below;
    for (int i = 1; i < bin_count; ++i) {
      below = below.merged(bins[i - 1]);
      const double cost = below.cost(run) + above[i].cost(run);
      if (cost < best.cost) best = {cost, axis, i, below.box, above[i].box};
    }
  }
  if (best.axis == nullptr) {
    const std::size_t half = runs_in(items.size(), width) / 2 * width;
    return {{items.first(half), group.box}, {items.subspan(half), group.box}};
  }
  const auto is_below = [&](const BoxTree::Item& item) { return bin_of(item, best.axis) < best.first_above; };
  const auto middle = std::ranges::partition(items, is_below).begin();
  return {{{items.begin(), middle}, best.below}, {{middle, items.end()}, best.above}};
}

}  // namespace

LaneShares share_evenly(Items items) {
  // Runs of whole leaves keep the leaves full.
  std::size_t run = items.size() <= width ? 1 : runs_in(items.size(), width * width) * width;
  if (run > width) run = runs_in(run, width * width) * (width * width);
  if (run > 1) cluster(items, run);
  LaneShares shares;
  for (Items& share : shares) {
    share = items.first(std::min(run, items.size()));
    items = items.subspan(share.size());
  }
  return shares;
}

LaneShares share_by_area(Items items) {
  if (items.size() <= width) return share_evenly(items);
  // The lowest levels are too large for the cache, so their nodes should be few and full. A group that fits into a full
  // subtree is cut only if that leaves out much empty space.
  std::size_t run = width;
  while (run < width * width * width && run * width < items.size()) run *= width;
  std::array<Group, width> groups{{{items, {}}}};
  const auto urgency = [](const Group& group) {
    return group.items.size() > width && !group.settled ? group.box.area() : -1;
  };
  for (std::size_t used = 1; used < width;) {
    Group& largest = *std::ranges::max_element(groups, {}, urgency);
    if (urgency(largest) < 0) break;
    const bool fits = largest.items.size() <= run;
    const auto [below, above] = split(largest, fits ? width : run);
    largest.settled = fits && below.box.area() + above.box.area() > 0.8F * largest.box.area();
    if (!largest.settled) std::tie(largest, groups[used++]) = std::pair(below, above);
  }
  LaneShares shares;
  std::ranges::transform(groups, shares.begin(), &Group::items);
  return shares;
}

}  // namespace visviva::detail
