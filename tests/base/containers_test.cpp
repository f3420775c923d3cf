#include <gtest/gtest.h>

#include <array>
#include <map>
#include <set>

#include "base/copy_on_write.hpp"
#include "base/hasher.hpp"
#include "base/pool.hpp"
#include "base/sparse_array.hpp"
#include "support/random.hpp"

namespace visviva::detail {
namespace {

TEST(SparseArray, BehavesAsAnArray) {
  test::Random random(1);
  SparseArray<std::uint32_t> sparse;
  std::vector<std::uint32_t> model(50);
  for (int round = 0; round < 3000; ++round) {
    const std::uint32_t index = random.below(50);
    ASSERT_EQ(sparse[index], model[index]);
    if (random.one_in(2)) {
      ASSERT_EQ(++sparse.edit(index), ++model[index]);
    } else {
      model[index] = random.below(3);
      sparse.set(index, model[index]);
      ASSERT_EQ(sparse.find(index) == nullptr, model[index] == 0);
    }
  }
}

TEST(GrowTo, KeepsEveryItemOfALargeArray) {
  constexpr std::uint32_t count = 300'000;
  std::vector<std::array<std::uint32_t, 3>> items;
  for (std::uint32_t i = 0; i < count; ++i) grow_to(items, i) = {i, ~i, 1};
  for (std::uint32_t i = 0; i < count; ++i) ASSERT_EQ(items[i], (std::array<std::uint32_t, 3>{i, ~i, 1}));
}

TEST(BitSet, BehavesAsAnOrderedSet) {
  test::Random random(1);
  BitSet bits;
  std::set<std::uint32_t> model;
  for (int round = 0; round < 3000; ++round) {
    const std::uint32_t index = random.below(200);
    ASSERT_EQ(bits.contains(index), model.contains(index));
    if (random.one_in(500)) {
      bits.clear();
      model.clear();
    } else if (random.one_in(3)) {
      bits.erase(index);
      model.erase(index);
    } else {
      bits.insert(index);
      model.insert(index);
    }
    std::vector<std::uint32_t> visited;
    bits.for_each([&](std::uint32_t i) { visited.push_back(i); });
    ASSERT_EQ(visited, std::vector(model.begin(), model.end()));
    ASSERT_EQ(bits.count(), model.size());
  }
  EXPECT_FALSE(bits.contains(no_index));
  bits.for_each([&](std::uint32_t i) { bits.erase(i); });
  EXPECT_EQ(bits.count(), 0U);
}

TEST(SlotPool, ReusesIndicesButNeverAnId) {
  test::Random random(2);
  SlotPool pool;
  std::map<std::pair<std::uint32_t, std::uint32_t>, bool> alive;
  std::vector<std::uint32_t> taken;
  std::size_t most_taken = 0;
  for (std::uint64_t serial = 1; serial < 500; ++serial) {
    if (!taken.empty() && random.one_in(2)) {
      const auto chosen = taken.begin() + random.below(taken.size());
      alive[{*chosen, pool.generation(*chosen)}] = false;
      pool.give_back(*chosen);
      taken.erase(chosen);
      continue;
    }
    const std::uint32_t index = taken.emplace_back(pool.take(serial));
    most_taken = std::max(most_taken, taken.size());
    ASSERT_LT(index, most_taken);
    ASSERT_EQ(pool.serial(index), serial);
    ASSERT_FALSE(pool.holds(index, 0));
    ASSERT_TRUE(alive.emplace(std::pair(index, pool.generation(index)), true).second);
  }
  for (const auto& [id, expected] : alive) EXPECT_EQ(pool.holds(id.first, id.second), expected);
}

TEST(CopyOnWrite, SharesUntilAnEdit) {
  CopyOnWrite<int> original;
  original.edit() = 1;
  const CopyOnWrite<int> copy = original;
  EXPECT_EQ(&*copy, &*original);
  original.edit() = 2;
  EXPECT_EQ(*copy, 1);
  EXPECT_EQ(*original, 2);
}

TEST(Hasher, SeesOrderAndTheLastBitButNotTheSignOfZero) {
  const auto hash = [](double first, double second) {
    Hasher hasher;
    hasher.add(first, second);
    return hasher.value();
  };
  EXPECT_NE(hash(1, 2), hash(2, 1));
  EXPECT_NE(hash(1, 2), hash(std::nextafter(1.0, 2.0), 2));
  EXPECT_EQ(hash(0.0, 2), hash(-0.0, 2));
}

}  // namespace
}  // namespace visviva::detail
