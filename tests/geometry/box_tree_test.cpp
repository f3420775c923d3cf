#include "geometry/box_tree.hpp"

#include <gtest/gtest.h>

#include <set>

#include "support/random.hpp"
#include "visviva/execution.hpp"

namespace visviva::detail {
namespace {

using test::Random;

/// Whether the segment touches the box once that is grown by `slack`.
bool meets(const Aabb& box, const Vec3d& origin, const Vec3d& direction, double range, double slack) {
  double enter = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = component(box.low, axis) - slack - component(origin, axis);
    const double high = component(box.high, axis) + slack - component(origin, axis);
    const double rate = component(direction, axis);
    if (rate == 0 && (low > 0 || high < 0)) return false;
    if (rate == 0) continue;
    enter = std::max(enter, std::min(low / rate, high / rate));
    range = std::min(range, std::max(low / rate, high / rate));
  }
  return enter <= range;
}

/// A tree beside a plain list of the same boxes.
struct Twins {
  explicit Twins(const std::string& simd) : tree(SimdTarget(simd)) {}

  void update(const std::vector<BoxTree::Item>& items) {
    for (const BoxTree::Item& item : items) grow_to(boxes, item.id) = item.box;
    tree.update(items);
  }

  void expect_same_overlaps(const Aabb& query) const {
    std::vector<std::uint32_t> expected;
    for (std::uint32_t id = 0; id < boxes.size(); ++id)
      if (!boxes[id].empty() && boxes[id].overlaps(query)) expected.push_back(id);
    std::vector<std::uint32_t> found;
    tree.find_overlaps(query, found);
    std::ranges::sort(found);
    ASSERT_EQ(found, expected);
  }

  void expect_same_hits(const Vec3d& origin, const Vec3d& direction, double range) const {
    std::multiset<std::uint32_t> found;
    tree.trace({origin, direction}, range, [&](std::uint32_t id) {
      found.insert(id);
      return range;
    });
    for (std::uint32_t id = 0; id < boxes.size(); ++id) {
      ASSERT_EQ(tree.contains(id), !boxes[id].empty());
      ASSERT_GE(found.count(id), tree.contains(id) && meets(boxes[id], origin, direction, range, 0) ? 1U : 0U);
      ASSERT_LE(found.count(id), tree.contains(id) && meets(boxes[id], origin, direction, range, 1e-3) ? 1U : 0U);
    }
  }

  BoxTree tree;
  std::vector<Aabb> boxes;
};

/// Some are on a grid, so that they touch exactly or coincide.
Aabb random_box(Random& random) {
  const Vec3d low = random.vector(10);
  if (!random.one_in(3)) return Aabb::around(low, low + random.vector(0, random.one_in(20) ? 20 : 3));
  const Vec3d cell{std::floor(low.x / 4), std::floor(low.y / 4), 0};
  return {to_float(cell), to_float(cell + uniform(1))};
}

TEST(BoxTree, AgreesWithBruteForceThroughAddsMovesAndRemovals) {
  constexpr std::uint32_t count = 400;
  for (const std::string& simd : simd_names()) {
    Random random(1);
    Twins twins(simd);
    twins.boxes.resize(count);
    for (int round = 0; round < 200; ++round) {
      const std::uint32_t rarity = random.one_in(8) ? 2 : 60;
      const bool emptying = round % 50 > 35;
      std::vector<BoxTree::Item> items;
      for (std::uint32_t id = 0; id < count; ++id) {
        if (random.one_in(emptying ? 3 : 100)) {
          twins.tree.remove(id);
          twins.boxes[id] = {};
        } else if (!emptying && random.one_in(rarity)) {
          items.push_back({random_box(random), id});
        }
      }
      twins.update(items);
      SCOPED_TRACE(simd + ", round " + std::to_string(round));
      ASSERT_NO_FATAL_FAILURE(twins.expect_same_overlaps(Aabb::everything()));
      ASSERT_NO_FATAL_FAILURE(twins.expect_same_overlaps(random_box(random)));
      const Vec3d origin = random.vector(10);
      ASSERT_NO_FATAL_FAILURE(twins.expect_same_hits(origin, random.direction(), 15));
      ASSERT_NO_FATAL_FAILURE(twins.expect_same_hits({-20, std::floor(origin.y / 4), 0}, {1, 0, 0}, 30));
    }
  }
}

TEST(BoxTree, CopesWithBoxesThatWouldMakeItDeep) {
  using Layout = double (*)(double);
  const Layout layouts[] = {[](double) { return 0.0; }, [](double i) { return i; },
                            [](double i) { return std::pow(1.03, i); }};
  for (const Layout layout : layouts) {
    for (const bool at_once : {false, true}) {
      Twins twins("");
      std::vector<BoxTree::Item> items;
      for (std::uint32_t id = 0; id < 1000; ++id) {
        items.push_back({Aabb::around({layout(id), 0, 0}, {layout(id) + 1, 1, 1}), id});
        if (!at_once) twins.update({items.back()});
      }
      if (at_once) twins.update(items);
      twins.expect_same_overlaps(Aabb::everything());
      twins.expect_same_overlaps(items[500].box);
      twins.expect_same_hits({-1, 0.5, 0.5}, {1, 0, 0}, std::numeric_limits<double>::infinity());
    }
  }
}

}  // namespace
}  // namespace visviva::detail
