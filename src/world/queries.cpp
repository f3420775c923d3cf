#include "units/raw.hpp"
#include "visviva/world.hpp"
#include "world/world_state.hpp"

namespace visviva {

using namespace detail;

namespace {

using Goal = HitSearch::Goal;

// Checking

[[noreturn]] void refuse(const char* field, const char* problem) {
  throw Error(std::string(field) + " " + problem, field);
}

template <class Q>
VISVIVA_INLINE Vec3d checked_place(const Vector3<Q>& given, const char* field) {
  const Vec3d place = raw(given);
  if (dot(place, place) < 1e36) return place;
  checked(given, field);
  refuse(field, "is too large");
}

VISVIVA_INLINE Vec3d checked_direction(const Vec3& given) {
  const Vec3d way = raw(given);
  if (const double square = dot(way, way); square > 1e-200 && square < 1e200) {
    // One step of Newton's method is exact to rounding this close to unit length, and much quicker than a root.
    const double excess = square - 1;
    return way * (std::abs(excess) < 1e-6 ? 1 - excess * (0.5 - 0.375 * excess) : 1 / std::sqrt(square));
  }
  if (is_zero(checked(given, "direction"))) refuse("direction", "must not be zero");
  return raw(direction(given));
}

VISVIVA_INLINE double checked_range(Length range) {
  if (!(to_si(range) >= 0)) refuse("range", "must not be negative");
  return to_si(range);
}

VISVIVA_INLINE RawRay prepare(const Ray& ray) {
  return {checked_place(ray.origin, "origin"), checked_direction(ray.direction), checked_range(ray.range)};
}

// Asking

VISVIVA_INLINE void ask(const QuerySource& source, const RawRay& ray, HitSearch& search) {
  source.cast_ray(ray.origin, ray.direction, search);
}

template <class Query>
VISVIVA_INLINE HitSearch run(const WorldState& world, const Query& query, Goal goal, const QueryFilter& filter) {
  const auto prepared = prepare(query);
  HitSearch search(goal, prepared.range, filter);
  for (const QuerySource* source : world.query_sources()) ask(*source, prepared, search);
  return search;
}

VISVIVA_INLINE Hit to_hit(const RawHit& hit) {
  return {hit.key.object,
          hit.key.part,
          hit.key.triangle,
          {hit.barycentric[0] + 0.0, hit.barycentric[1] + 0.0},
          from_si<Length>(hit.key.distance + 0.0),
          with_unit<Length>(hit.position),
          with_unit<double>(hit.normal),
          {hit.material},
          with_unit<Speed>(hit.velocity)};
}

template <class Query>
std::optional<Hit> nearest_hit(const WorldState& world, const Query& query, const QueryFilter& filter) {
  const DefaultFloatMode mode;
  const HitSearch search = run(world, query, Goal::Nearest, filter);
  if (!search.found()) return std::nullopt;
  return to_hit(search.nearest());
}

template <class Query>
bool any_hit(const WorldState& world, const Query& query, const QueryFilter& filter) {
  const DefaultFloatMode mode;
  return run(world, query, Goal::Any, filter).found();
}

/// A ray through an edge or a corner meets all the triangles there, but crosses the surface once.
bool repeats(const RawHit& hit, std::span<const RawHit> earlier) {
  const double since = hit.key.distance - 1e-11 * (hit.key.distance + length(hit.position));
  for (auto other = earlier.rbegin(); other != earlier.rend() && other->key.distance >= since; ++other)
    if (other->key.object == hit.key.object && other->key.part == hit.key.part) return true;
  return false;
}

template <class Query>
std::vector<Hit> all_hits(const WorldState& world, const Query& query, const QueryFilter& filter) {
  const DefaultFloatMode mode;
  HitSearch search = run(world, query, Goal::All, filter);
  const std::span<RawHit> found = search.all();
  std::ranges::sort(found, std::less(), &RawHit::key);
  std::vector<Hit> hits;
  for (std::size_t i = 0; i < found.size(); ++i)
    if (!repeats(found[i], found.first(i))) hits.push_back(to_hit(found[i]));
  return hits;
}

// Batches

template <class Query>
void check_batch(std::span<const Query> queries, std::size_t answer_count) {
  if (queries.size() != answer_count)
    throw Error("there are " + std::to_string(queries.size()) + " queries, but room for " +
                std::to_string(answer_count) + " answers");
  if (queries.size() >= std::size_t{1} << 31U) throw Error("there are too many queries for one batch");
  std::size_t index = 0;
  try {
    for (; index < queries.size(); ++index) std::ignore = prepare(queries[index]);
  } catch (const Error& error) {
    throw Error("query " + std::to_string(index) + ": " + error.what(), error.field());
  }
}

/// One batch at a time has the world's threads. Any other that runs meanwhile stays on its caller's.
template <class Query, class Answer>
void answer_batch(WorldState& world, std::span<const Query> queries, std::span<Answer> answers,
                  const QueryFilter& filter, Answer (*answer)(const WorldState&, const Query&, const QueryFilter&)) {
  const DefaultFloatMode mode;
  check_batch(queries, answers.size());
  const auto answer_range = [&](std::uint32_t first, std::uint32_t end, std::uint32_t /*worker*/) {
    for (std::uint32_t i = first; i < end; ++i) answers[i] = answer(world, queries[i], filter);
  };
  // Fewer than a few tasks are over before another thread has woken.
  constexpr std::uint32_t grain = std::is_same_v<Query, Ray> ? 128 : 8;
  std::unique_lock lock(world.team_mutex, std::defer_lock);
  if (queries.size() >= std::size_t{4} * grain && lock.try_lock()) {
    world.team.gather([&] { world.team.for_ranges(size_of(queries), grain, answer_range); });
  } else {
    answer_range(0, size_of(queries), 0);
  }
}

}  // namespace

MaterialDef World::material(MaterialId id) const {
  const Materials& materials = *state().features.rigid.system.state().materials;
  if (id.index >= materials.size()) throw Error("the world has no material with that id");
  return materials[id.index];
}

std::optional<Hit> World::cast_ray(const Ray& ray, const QueryFilter& filter) const {
  return nearest_hit(state(), ray, filter);
}

bool World::cast_ray_any(const Ray& ray, const QueryFilter& filter) const { return any_hit(state(), ray, filter); }

std::vector<Hit> World::cast_ray_all(const Ray& ray, const QueryFilter& filter) const {
  return all_hits(state(), ray, filter);
}

void World::cast_ray(std::span<const Ray> rays, std::span<std::optional<Hit>> hits, const QueryFilter& filter) const {
  answer_batch(state(), rays, hits, filter, nearest_hit<Ray>);
}

void World::cast_ray_any(std::span<const Ray> rays, std::span<bool> hits, const QueryFilter& filter) const {
  answer_batch(state(), rays, hits, filter, any_hit<Ray>);
}

void World::cast_ray_all(std::span<const Ray> rays, std::span<std::vector<Hit>> hits, const QueryFilter& filter) const {
  answer_batch(state(), rays, hits, filter, all_hits<Ray>);
}

}  // namespace visviva
