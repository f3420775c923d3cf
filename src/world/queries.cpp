#include "units/raw.hpp"
#include "visviva/world.hpp"
#include "world/handles.hpp"
#include "world/hit.hpp"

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

/// A query's shape, in the world.
struct PlacedShape {
  const ShapeData* shape;
  Transform pose;

  [[nodiscard]] Collider collider() const { return {*shape, pose}; }
};

PlacedShape checked_shape(const Shape& shape, const Vector3<Length>& position, const Rotation& rotation) {
  static const ShapeData point{.convex = {.polytope = &unit_cube()}, .size = 1};
  const Transform frame{checked_place(position, "position"), raw(rotation)};
  const ShapeData* data = data_of(shape);
  if (data == nullptr) return {&point, frame};
  if (data->unbounded) refuse("shape", "of a query cannot be a plane");
  return {data, frame * raw(shape.placement()) * Transform{data->solid.centroid}};
}

// Each kind of query checks its input as it is made, and knows what to ask of a source.

struct RayQuery {
  using Input = Ray;
  Vec3d origin, direction;
  double range;

  VISVIVA_INLINE explicit RayQuery(const Ray& ray)
      : origin(checked_place(ray.origin, "origin")),
        direction(checked_direction(ray.direction)),
        range(checked_range(ray.range)) {}
  void ask(const QuerySource& source, HitSearch& search) const { source.cast_ray(origin, direction, search); }
};

struct CastQuery {
  using Input = ShapeCast;
  PlacedShape shape;
  Vec3d direction;
  double range;

  explicit CastQuery(const ShapeCast& cast)
      : shape(checked_shape(cast.shape, cast.position, cast.rotation)),
        direction(checked_direction(cast.direction)),
        range(checked_range(cast.range)) {
    if (cast.shape.empty()) refuse("shape", "is needed; to cast a point, cast a ray");
  }
  void ask(const QuerySource& source, HitSearch& search) const {
    source.cast_shape(shape.collider(), direction, search);
  }
};

struct OverlapQuery {
  using Input = Probe;
  PlacedShape shape;
  double range;

  explicit OverlapQuery(const Probe& probe)
      : shape(checked_shape(probe.shape, probe.position, probe.rotation)),
        range(probe.range ? checked_range(*probe.range) : 0) {}
  void ask(const QuerySource& source, HitSearch& search) const { source.find_overlaps(shape.collider(), search); }
};

struct ClosestQuery {
  using Input = Probe;
  PlacedShape shape;
  double range;

  explicit ClosestQuery(const Probe& probe)
      : shape(checked_shape(probe.shape, probe.position, probe.rotation)),
        range(probe.range ? checked_range(*probe.range) : std::numeric_limits<double>::infinity()) {}
  void ask(const QuerySource& source, HitSearch& search) const { source.find_closest(shape.collider(), search); }
};

// Answering

template <class Query>
VISVIVA_INLINE HitSearch run(const WorldState& world, const typename Query::Input& input, Goal goal,
                             const QueryFilter& filter) {
  const Query query(input);
  HitSearch search(goal, query.range, filter);
  for (const QuerySource* source : world.query_sources()) query.ask(*source, search);
  return search;
}

template <class Query>
std::optional<Hit> nearest_hit(const WorldState& world, const typename Query::Input& query, const QueryFilter& filter) {
  const DefaultFloatMode mode;
  const HitSearch search = run<Query>(world, query, Goal::Nearest, filter);
  if (!search.found()) return std::nullopt;
  return to_hit(search.nearest());
}

template <class Query>
bool any_hit(const WorldState& world, const typename Query::Input& query, const QueryFilter& filter) {
  const DefaultFloatMode mode;
  return run<Query>(world, query, Goal::Any, filter).found();
}

/// A ray through an edge or a corner meets all the triangles there, but crosses the surface once.
bool repeats(const RawHit& hit, std::span<const RawHit> earlier) {
  const double since = hit.key.distance - 1e-11 * (hit.key.distance + length(hit.position));
  for (auto other = earlier.rbegin(); other != earlier.rend() && other->key.distance >= since; ++other)
    if (other->key.object == hit.key.object && other->key.part == hit.key.part) return true;
  return false;
}

template <class Query>
std::vector<Hit> all_hits(const WorldState& world, const typename Query::Input& query, const QueryFilter& filter) {
  const DefaultFloatMode mode;
  HitSearch search = run<Query>(world, query, Goal::All, filter);
  const std::span<RawHit> found = search.all();
  std::ranges::sort(found, std::less(), &RawHit::key);
  std::vector<Hit> hits;
  for (std::size_t i = 0; i < found.size(); ++i)
    if (!repeats(found[i], found.first(i))) hits.push_back(to_hit(found[i]));
  return hits;
}

// Batches

template <class Query>
void check_batch(std::span<const typename Query::Input> queries, std::size_t answer_count) {
  if (queries.size() != answer_count)
    throw Error("there are " + std::to_string(queries.size()) + " queries, but room for " +
                std::to_string(answer_count) + " answers");
  if (queries.size() >= std::size_t{1} << 31U) throw Error("there are too many queries for one batch");
  std::size_t index = 0;
  try {
    for (; index < queries.size(); ++index) std::ignore = Query(queries[index]);
  } catch (const Error& error) {
    throw Error("query " + std::to_string(index) + ": " + error.what(), error.field());
  }
}

/// One batch at a time has the world's threads. Any other that runs meanwhile stays on its caller's.
template <class Query, class Answer>
void answer_batch(WorldState& world, std::span<const typename Query::Input> queries, std::span<Answer> answers,
                  const QueryFilter& filter,
                  Answer (*answer)(const WorldState&, const typename Query::Input&, const QueryFilter&)) {
  const DefaultFloatMode mode;
  check_batch<Query>(queries, answers.size());
  const auto answer_range = [&](std::uint32_t first, std::uint32_t end, std::uint32_t /*worker*/) {
    for (std::uint32_t i = first; i < end; ++i) answers[i] = answer(world, queries[i], filter);
  };
  // Fewer than a few tasks are over before another thread has woken.
  constexpr std::uint32_t grain = std::is_same_v<Query, RayQuery> ? 128 : 8;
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
  return nearest_hit<RayQuery>(state(), ray, filter);
}

bool World::cast_ray_any(const Ray& ray, const QueryFilter& filter) const {
  return any_hit<RayQuery>(state(), ray, filter);
}

std::vector<Hit> World::cast_ray_all(const Ray& ray, const QueryFilter& filter) const {
  return all_hits<RayQuery>(state(), ray, filter);
}

void World::cast_ray(std::span<const Ray> rays, std::span<std::optional<Hit>> hits, const QueryFilter& filter) const {
  answer_batch<RayQuery>(state(), rays, hits, filter, nearest_hit<RayQuery>);
}

void World::cast_ray_any(std::span<const Ray> rays, std::span<bool> hits, const QueryFilter& filter) const {
  answer_batch<RayQuery>(state(), rays, hits, filter, any_hit<RayQuery>);
}

void World::cast_ray_all(std::span<const Ray> rays, std::span<std::vector<Hit>> hits, const QueryFilter& filter) const {
  answer_batch<RayQuery>(state(), rays, hits, filter, all_hits<RayQuery>);
}

std::optional<Hit> World::cast_shape(const ShapeCast& cast, const QueryFilter& filter) const {
  return nearest_hit<CastQuery>(state(), cast, filter);
}

void World::cast_shape(std::span<const ShapeCast> casts, std::span<std::optional<Hit>> hits,
                       const QueryFilter& filter) const {
  answer_batch<CastQuery>(state(), casts, hits, filter, nearest_hit<CastQuery>);
}

std::vector<Hit> World::overlaps(const Probe& probe, const QueryFilter& filter) const {
  return all_hits<OverlapQuery>(state(), probe, filter);
}

void World::overlaps(std::span<const Probe> probes, std::span<std::vector<Hit>> hits, const QueryFilter& filter) const {
  answer_batch<OverlapQuery>(state(), probes, hits, filter, all_hits<OverlapQuery>);
}

std::optional<Hit> World::closest_point(const Probe& probe, const QueryFilter& filter) const {
  return nearest_hit<ClosestQuery>(state(), probe, filter);
}

void World::closest_point(std::span<const Probe> probes, std::span<std::optional<Hit>> hits,
                          const QueryFilter& filter) const {
  answer_batch<ClosestQuery>(state(), probes, hits, filter, nearest_hit<ClosestQuery>);
}

Hit World::closest_point(const Body& on, const Body& to) const {
  const DefaultFloatMode mode;
  const std::uint32_t first = own_index(state(), on);
  const std::uint32_t second = own_index(state(), to);
  if (first == second) throw Error("give two different bodies");
  if (on.shape().empty() || to.shape().empty()) throw Error("a body with no shape has no closest point");
  const BodyQueries& queries = state().features.rigid.queries;
  const std::optional<RawHit> hit = queries.find_closest(first, second);
  if (!hit) throw Error("two planes have no closest points");
  return to_hit(*hit);
}

}  // namespace visviva
