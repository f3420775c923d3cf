#include <gtest/gtest.h>

#include <array>
#include <bit>
#include <limits>

#include "simd/target.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"
#include "visviva/execution.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "simd/wide_test.cpp"
#include <hwy/foreach_target.h>

#include "simd/gather-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

using Record = std::array<float, 12>;

/// Swaps floats 4 to 7 of the indexed records with the four `lanes`.
void exchange_quads(Record* records, const std::uint32_t* index, detail::Quat<Lanes>& lanes) {
  for (std::uint32_t lane = 0; lane < block_size; lane += lane_count) {
    const Records<Record> some(records, index + lane);
    const Quad old = some.gather(4 * sizeof(float));
    some.scatter(4 * sizeof(float), {load(lanes.v, lane), load(lanes.w, lane)});
    store(lanes, lane, Quatw{old.xyz, old.w});
  }
}

void rotations_by(const detail::V3<Lanes>& turns, detail::Quat<Lanes>& rotations) {
  for (std::uint32_t lane = 0; lane < block_size; lane += lane_count)
    store(rotations, lane, rotation_by(load(turns, lane)));
}

void extremes(const Lanes& a, const Lanes& b, Lanes& least, Lanes& most) {
  for (std::uint32_t lane = 0; lane < block_size; lane += lane_count) {
    store(least, lane, min(load(a, lane), load(b, lane)));
    store(most, lane, max(load(a, lane), load(b, lane)));
  }
}

std::int64_t compiled_target() { return HWY_TARGET; }

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {

HWY_EXPORT(exchange_quads);
HWY_EXPORT(rotations_by);
HWY_EXPORT(extremes);
HWY_EXPORT(compiled_target);

namespace {

TEST(SimdTarget, EachNamePicksCodeOfItsOwnAndTheBestIsFirst) {
  const std::vector<std::string> names = simd_names();
  ASSERT_FALSE(names.empty());
  EXPECT_EQ(SimdTarget().name(), names.front());
  std::int64_t better = 0;
  for (const std::string& name : names) {
    const std::int64_t target = SimdTarget(name).pick(HWY_DISPATCH_TABLE(compiled_target))();
    EXPECT_GT(target, better) << name;  // Highway gives its better targets the lower bits.
    better = target;
  }
}

TEST(SimdTarget, IgnoresCaseAndListsTheChoicesForAnUnknownName) {
  const std::string best = simd_names().front();
  std::string capitalized = best;
  capitalized[0] = static_cast<char>(best[0] - 'a' + 'A');
  EXPECT_EQ(SimdTarget(capitalized).name(), best);
  EXPECT_REFUSED(SimdTarget("mmx"), "simd", best);
}

TEST(Records, GatherAndScatterTheirFourFloatsAndNoOthers) {
  for (const std::string& name : simd_names()) {
    std::vector<std::array<float, 12>> records(37);
    float next = 0;
    for (auto& record : records)
      for (float& value : record) value = next++;
    std::uint32_t index[block_size];
    Quat<Lanes> lanes{};
    Lanes* const parts[] = {&lanes.v.x, &lanes.v.y, &lanes.v.z, &lanes.w};
    for (std::uint32_t lane = 0; lane < block_size; ++lane) {
      index[lane] = (11 * lane + 5) % 37;
      for (Lanes* part : parts) part->at[lane] = next++;
    }

    auto expected = records;
    for (std::uint32_t lane = 0; lane < block_size; ++lane)
      for (std::uint32_t i = 0; i < 4; ++i) expected[index[lane]][4 + i] = parts[i]->at[lane];
    SimdTarget(name).pick(HWY_DISPATCH_TABLE(exchange_quads))(records.data(), index, lanes);
    EXPECT_EQ(records, expected) << name;
    for (std::uint32_t lane = 0; lane < block_size; ++lane)
      for (std::uint32_t i = 0; i < 4; ++i)
        EXPECT_EQ(parts[i]->at[lane], static_cast<float>(12 * index[lane] + 4 + i)) << name;
  }
}

TEST(Wide, RotationByMatchesSineAndCosineWithEqualBitsEverywhere) {
  test::Random random(1);
  for (const double limit : {0.0, 1e-25, 1e-6, 0.1, 2.0, 4.0, 30.0, 1000.0}) {
    V3<Lanes> turns{};
    for (std::uint32_t lane = 0; lane < block_size; ++lane) set_lane(turns, lane, to_float(random.vector(limit)));
    Quat<Lanes> best{};
    SimdTarget().pick(HWY_DISPATCH_TABLE(rotations_by))(turns, best);
    for (const std::string& name : simd_names()) {
      Quat<Lanes> result{};
      SimdTarget(name).pick(HWY_DISPATCH_TABLE(rotations_by))(turns, result);
      for (std::uint32_t lane = 0; lane < block_size; ++lane) {
        EXPECT_TRUE(get_lane(result.v, lane) == get_lane(best.v, lane) && result.w.at[lane] == best.w.at[lane]) << name;
        const Vec3d turn = to_double(get_lane(turns, lane));
        const double angle = length(turn);
        const Quatd exact{turn * (angle > 0 ? std::sin(angle / 2) / angle : 0), std::cos(angle / 2)};
        const Quatd error = Quatd{to_double(get_lane(result.v, lane)), result.w.at[lane]} * conjugate(exact);
        EXPECT_LT(length(error.v), 3e-7 * angle + 1e-19) << name << " " << angle;
        EXPECT_NEAR(std::abs(error.w), 1, 5e-7) << name << " " << angle;
      }
    }
  }
}

TEST(Wide, MinAndMaxSelectAsAComparisonDoesEvenForZerosAndNan) {
  const float values[] = {0.0F, -0.0F, 1, std::numeric_limits<float>::quiet_NaN()};
  Lanes a{};
  Lanes b{};
  for (std::uint32_t lane = 0; lane < block_size; ++lane) {
    a.at[lane] = values[lane % 4];
    b.at[lane] = values[lane / 4 % 4];
  }
  const auto bits = [](float x) { return std::bit_cast<std::uint32_t>(x); };
  for (const std::string& name : simd_names()) {
    Lanes least{};
    Lanes most{};
    SimdTarget(name).pick(HWY_DISPATCH_TABLE(extremes))(a, b, least, most);
    for (std::uint32_t i = 0; i < block_size; ++i) {
      EXPECT_EQ(bits(least.at[i]), bits(a.at[i] < b.at[i] ? a.at[i] : b.at[i])) << name << " " << i;
      EXPECT_EQ(bits(most.at[i]), bits(a.at[i] > b.at[i] ? a.at[i] : b.at[i])) << name << " " << i;
    }
  }
}

}  // namespace
}  // namespace visviva::detail
#endif
