#include "soft/sieve.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "soft/sieve.cpp"
#include <hwy/foreach_target.h>

#include "soft/access-inl.h"

HWY_BEFORE_NAMESPACE();
namespace visviva::detail::HWY_NAMESPACE {
namespace {

using soft::Course;
using soft::Patch;
using soft::Sieve;

/// The site's own extent takes all bytes but those at either end, which stand for anything beyond it.
constexpr float own_limit = 126;

VISVIVA_INLINE float greatest(Wide a) { return hn::GetLane(hn::MaxOfLanes(Tag(), a)); }

bool watch_course(Course& course, const soft::Node* all, float time, float ahead) {
  Wide soon = zero();
  Wide ever = zero();
  Wide speed = zero();
  for (std::uint32_t lane = 0; lane < block_size; lane += lane_count) {
    const Records<const soft::Node> nodes(all, course.nodes.at + lane);
    const Vec3w place = nodes.gather(offsetof(soft::Node, start)).xyz + nodes.gather(offsetof(soft::Node, shift)).xyz;
    const Vec3w velocity = nodes.gather(offsetof(soft::Node, velocity)).xyz;
    store(course.present.place, lane, place);
    store(course.present.velocity, lane, velocity);
    const Vec3w planned = load(course.planned.velocity, lane);
    const Vec3w stray = place - load(course.planned.place, lane) - planned * wide(time - course.since);
    const Vec3w next = stray + (velocity - planned) * wide(ahead);
    const Vec3w last = stray + (velocity - planned) * wide(course.until - time);
    soon = max(soon, dot(next, next));
    ever = max(ever, max(dot(stray, stray), dot(last, last)));
    const Wide square = dot(velocity, velocity);
    speed = max(speed, select(square + dot(place, place) < wide(1e24F), square, wide(Aabb::infinity)));
  }
  course.speed = std::sqrt(greatest(speed));
  course.slack = course.allowance + std::sqrt(greatest(ever));
  return greatest(soon) <= course.allowance * course.allowance;
}

/// Where a site's points may come to be along each axis, within `time`.
VISVIVA_INLINE void project(const Sieve& sieve, const soft::Site& site, const Course& course, float time,
                            Lanes (&lows)[Sieve::axis_count], Lanes (&highs)[Sieve::axis_count]) {
  const Wide padding = wide(static_cast<float>(site.model->mutual_radius) + course.slack);
  for (std::uint32_t lane = 0; lane < block_size; lane += lane_count) {
    const Vec3w place = load(course.present.place, lane);
    const Vec3w way = (load(course.present.velocity, lane) - spread(sieve.course->drift)) * wide(time);
    for (std::uint32_t i = 0; i < Sieve::axis_count; ++i) {
      const Wide now = dot(place, spread(sieve.axes[i]));
      const Wide change = dot(way, spread(sieve.axes[i]));
      store(lows[i], lane, now + min(change, zero()) - padding);
      store(highs[i], lane, now + max(change, zero()) + padding);
    }
  }
}

/// This never reverses the order of two lengths, so parts that are apart in bytes are apart.
VISVIVA_INLINE void scale_to_bytes(const Sieve& sieve, Lanes (&lengths)[Sieve::axis_count]) {
  for (std::uint32_t i = 0; i < Sieve::axis_count; ++i)
    for (std::uint32_t lane = 0; lane < block_size; lane += lane_count) {
      const Wide scaled = (load(lengths[i], lane) - wide(sieve.start[i])) * wide(sieve.scale[i]) - wide(own_limit);
      store(lengths[i], lane, nearest_whole(max(min(scaled, wide(own_limit + 1)), wide(-own_limit - 1))));
    }
}

void open_sieve(Sieve& sieve, const soft::Site& site, const Course& course) {
  sieve.site = &site;
  sieve.course = &course;
  sieve.filled = false;
  sieve.axes = course.axes_for(*site.patch);
  project(sieve, site, course, course.until - course.since, sieve.point_lows, sieve.point_highs);
  for (std::uint32_t i = 0; i < Sieve::axis_count; ++i) {
    sieve.start[i] = std::ranges::min(sieve.point_lows[i].at);
    sieve.scale[i] = 2 * own_limit / std::max(std::ranges::max(sieve.point_highs[i].at) - sieve.start[i], 1e-12F);
  }
}

void fill_parts(Sieve& sieve) {
  sieve.filled = true;
  scale_to_bytes(sieve, sieve.point_lows);
  scale_to_bytes(sieve, sieve.point_highs);
  const Patch& patch = *sieve.site->patch;
  for (std::uint32_t i = 0; i < Sieve::axis_count; ++i) {
    std::int8_t* lows = sieve.lows[i];
    std::int8_t* highs = sieve.highs[i];
    std::fill_n(lows, Patch::first_point, 0);
    std::fill_n(highs, Patch::first_point, 0);
    for (std::uint32_t point = 0; point < Patch::max_points; ++point) {
      lows[Patch::first_point + point] = static_cast<std::int8_t>(sieve.point_lows[i].at[point]);
      highs[Patch::first_point + point] = static_cast<std::int8_t>(sieve.point_highs[i].at[point]);
    }
    const auto enclose = [&](std::uint32_t part, auto... corners) {
      lows[part] = std::min({lows[Patch::first_point + corners]...});
      highs[part] = std::max({highs[Patch::first_point + corners]...});
    };
    std::uint32_t part = 0;
    for (const auto [a, b] : patch.edges) enclose(part++, a, b);
    part = Patch::first_face;
    for (const auto [a, b, c] : patch.faces) enclose(part++, a, b, c);
  }
}

/// The points of the other site. A set of sides has two bits for each axis: wholly below, and wholly above. Two parts
/// are apart if all the corners of one are on one side of the other.
class Visitors {
 public:
  VISVIVA_INLINE Visitors(Sieve& sieve, const soft::Site& site, const Course& course, float time)
      : sieve_(sieve), course_(course), joined_(site.member == sieve.site->member) {
    project(sieve, site, course, time, lows_, highs_);
    scale_to_bytes(sieve, lows_);
    scale_to_bytes(sieve, highs_);
    const hn::RebindToSigned<Tag> whole;
    for (std::uint32_t lane = 0; lane < block_size; lane += lane_count) {
      Wide sides = zero();
      for (std::uint32_t i = 0; i < Sieve::axis_count; ++i)
        sides = sides * wide(4) + select(load(highs_[i], lane) < wide(-own_limit), wide(1),
                                         select(load(lows_[i], lane) > wide(own_limit), wide(2), zero()));
      hn::Store(hn::ConvertTo(whole, sides), whole, sides_of_site_.at + lane);
    }
  }

  [[nodiscard]] VISVIVA_INLINE bool are_all_beyond() const {
    std::int32_t sides = -1;
    for (const std::int32_t own : sides_of_site_.at) sides &= own;
    return sides != 0;
  }

  /// Those of `Count` parts from `First` that may meet the part with these corners.
  template <std::uint32_t First, std::uint32_t Count, class... Corner>
  VISVIVA_INLINE Patch::Parts meeting(Corner... corners) {
    if ((sides_of_site_.at[corners] & ...) != 0) return 0;
    (((known_ >> corners & 1U) == 0 ? compare(corners) : void()), ...);
    const hn::CappedTag<std::int8_t, 16> bytes;
    Patch::Parts parts = 0;
    for (std::size_t part = First; part < First + Count; part += hn::MaxLanes(bytes)) {
      std::uint8_t bits[8] = {};
      hn::StoreMaskBits(bytes, (hn::Load(bytes, sides_[corners] + part) & ...) == hn::Zero(bytes), bits);
      parts |= (bits[0] | Patch::Parts{bits[1]} << 8U) << part;
    }
    return parts & (strangers_[corners] & ...);
  }

 private:
  void compare(std::uint32_t point) {
    known_ |= 1U << point;
    if (!sieve_.filled) fill_parts(sieve_);
    const hn::CappedTag<std::int8_t, Patch::max_parts> bytes;
    for (std::size_t part = 0; part < Patch::max_parts; part += hn::MaxLanes(bytes)) {
      auto sides = hn::Zero(bytes);
      for (std::uint32_t i = 0; i < Sieve::axis_count; ++i) {
        const auto low = hn::Set(bytes, static_cast<std::int8_t>(lows_[i].at[point]));
        const auto high = hn::Set(bytes, static_cast<std::int8_t>(highs_[i].at[point]));
        // A mask that is true is −1.
        sides = sides + sides - hn::VecFromMask(bytes, high < hn::Load(bytes, sieve_.lows[i] + part));
        sides = sides + sides - hn::VecFromMask(bytes, hn::Load(bytes, sieve_.highs[i] + part) < low);
      }
      hn::Store(sides, bytes, sides_[point] + part);
    }
    strangers_[point] = sieve_.site->patch->parts;
    if (!joined_) return;
    const hn::RebindToUnsigned<Tag> indices;
    for (std::uint32_t lane = 0; lane < block_size; lane += lane_count) {
      const std::intptr_t same = hn::FindFirstTrue(
          indices, hn::Load(indices, sieve_.course->nodes.at + lane) == hn::Set(indices, course_.nodes.at[point]));
      if (same >= 0) strangers_[point] &= ~sieve_.site->patch->parts_at[lane + same];
    }
  }

  Sieve& sieve_;
  const Course& course_;
  bool joined_;
  Lanes lows_[Sieve::axis_count], highs_[Sieve::axis_count];
  LanesOf<std::int32_t> sides_of_site_;
  /// The points that have been compared with each part: on which sides of it they are, and which are not theirs.
  std::uint32_t known_ = 0;
  alignas(64) std::int8_t sides_[Patch::max_points][Patch::max_parts];
  Patch::Parts strangers_[Patch::max_points];
};

void sift_site(Sieve& sieve, const soft::Site& other, const Course& course, float time, Sieve::Matches& matches) {
  matches.found = 0;
  Visitors visitors(sieve, other, course, time);
  if (visitors.are_all_beyond()) return;
  const auto note = [&](std::uint32_t part, Patch::Parts parts) {
    matches.parts[part] = parts;
    matches.found |= Patch::Parts{parts != 0} << part;
  };
  const Patch& patch = *other.patch;
  // Within one site, each pair would be found from both ends.
  const bool same = &other == sieve.site;
  for (std::uint32_t i = 0; i < size_of(patch.edges); ++i) {
    const Patch::Parts edges = visitors.meeting<0, Patch::max_edges>(patch.edges[i][0], patch.edges[i][1]);
    note(i, same ? edges & ((Patch::Parts{1} << i) - 1) : edges);
  }
  for (std::uint32_t i = 0; i < size_of(patch.faces); ++i) {
    const auto [a, b, c] = patch.faces[i];
    note(Patch::first_face + i, visitors.meeting<Patch::first_point, Patch::max_points>(a, b, c));
  }
  for (std::uint32_t i = 0; i < (same ? 0 : patch.own_points); ++i)
    note(Patch::first_point + i, visitors.meeting<Patch::first_face, Patch::max_faces>(i));
}

}  // namespace
}  // namespace visviva::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace visviva::detail {

HWY_EXPORT(watch_course);
HWY_EXPORT(open_sieve);
HWY_EXPORT(sift_site);

soft::SieveKernels soft::SieveKernels::for_target(const SimdTarget& simd) {
  return {simd.pick(HWY_DISPATCH_TABLE(watch_course)), simd.pick(HWY_DISPATCH_TABLE(open_sieve)),
          simd.pick(HWY_DISPATCH_TABLE(sift_site))};
}

}  // namespace visviva::detail
#endif
