#include <gtest/gtest.h>

#include <thread>

#include "queries/reference.hpp"
#include "support/job_systems.hpp"
#include "support/refusal.hpp"

namespace visviva::test {
namespace {

using namespace units;

constexpr Vec3 down{0, -1, 0};
constexpr double infinity = std::numeric_limits<double>::infinity();

Vector3<Length> at(double x, double y, double z) { return Vec3{x, y, z} * m; }

Body add_fixed(World& world, const Shape& shape, const Vector3<Length>& position = {}, const Rotation& rotation = {}) {
  return world.add_body({.type = BodyType::Static, .shape = shape, .position = position, .rotation = rotation});
}

HeightField hills(std::size_t points, double cell) {
  Random random(3);
  HeightField field{.heights = {points, std::vector<Length>(points)}, .cell = cell * m};
  for (std::vector<Length>& row : field.heights)
    for (Length& height : row) height = random.between(-cell, cell) * m;
  return field;
}

Mesh mesh_of(const Shape& shape) {
  Mesh mesh;
  for (const Solid& solid : solids_of(shape, {})) {
    const auto first = static_cast<std::uint32_t>(mesh.points.size());
    for (const Vec3d& corner : solid.face.value()) mesh.points.push_back(with_unit<Length>(corner));
    mesh.triangles.push_back({first, first + 1, first + 2});
  }
  return mesh;
}

/// Its corners are 1 m out on the axes.
Mesh octahedron() {
  return {{at(1, 0, 0), at(-1, 0, 0), at(0, 1, 0), at(0, -1, 0), at(0, 0, 1), at(0, 0, -1)},
          {{0, 2, 4}, {2, 1, 4}, {1, 3, 4}, {3, 0, 4}, {2, 0, 5}, {1, 2, 5}, {3, 1, 5}, {0, 3, 5}}};
}

TEST(Rays, NoneSlipsThroughAVertexAnEdgeOrADiagonal) {
  Random random(1);
  for (const double cell : {1.0, 0.1, 0.003, 37.3}) {
    const Shape field = hills(12, cell);
    for (const Shape& shape : {field, Shape(mesh_of(field))}) {
      for (const Pose& pose : {Pose{}, Pose{at(1234.5, -7.7, 0.3)}, random.pose(1e5 * m)}) {
        World world;
        add_fixed(world, shape, pose.position, pose.rotation);
        const Vec3d up = rotate(raw(pose.rotation), {0, 1, 0});
        for (const Solid& solid : solids_of(field, pose)) {
          const Face face = solid.face.value();
          for (std::size_t i = 0; i < 3; ++i)
            for (const double share : {0.0, 0.5, 0.3}) {
              const Vec3d target = face[i] + (face[(i + 1) % 3] - face[i]) * share;
              const std::vector<Hit> hits =
                  world.cast_ray_all({with_unit<Length>(target + up * 100.0), with_unit<double>(-up)});
              ASSERT_EQ(hits.size(), 1U) << cell << ' ' << solid.triangle;
              ASSERT_NEAR(hits[0].distance.in(m), 100, 1e-8);
            }
        }
      }
    }
  }
}

TEST(Rays, NoneLeavesAClosedMeshThroughACornerOrSlipsBetweenFlushBoxes) {
  Random random(2);
  World world;
  const Pose pose = random.pose(50 * m);
  add_fixed(world, octahedron(), pose.position, pose.rotation);
  for (int i = 0; i < 600; ++i) {
    const Vec3d from = raw(pose).apply(random.vector(0.3));
    const Vec3d corner = raw(pose).apply(raw(octahedron().points[i % 6]));
    const Hit hit = world.cast_ray({with_unit<Length>(from), with_unit<double>(corner - from)}).value();
    ASSERT_LT(length(raw(hit.position) - corner), 1e-10);
  }

  World floor;
  for (int i = 0; i < 50; ++i) add_fixed(floor, Box{at(0.1, 1, 1)}, at(0.1 * i + 0.05, -0.5, 0));
  for (int i = 0; i <= 50; ++i)
    EXPECT_NEAR(floor.cast_ray({at(i / 10.0, 2, 0), down}).value().distance.in(m), 2, 1e-12);
}

TEST(Rays, AlongTheAxesAndSidesOfCylindersAndCones) {
  World world;
  add_fixed(world, Cone{1 * m, 1 * m});
  add_fixed(world, Cylinder{1 * m, 2 * m}, at(10, 0, 0));
  const auto distance = [&](const Vector3<Length>& origin, const Vec3& direction) {
    const std::optional<Hit> hit = world.cast_ray({origin, direction, 6 * m});
    return hit ? hit->distance.in(m) : -1;
  };
  EXPECT_NEAR(distance(at(0, 3, 0), down), 2.5, 1e-9);
  EXPECT_NEAR(distance(at(0.5, 3, 0), down), 3, 1e-9);
  EXPECT_NEAR(distance(at(0, -3, 0), -down), 2.5, 1e-9);
  EXPECT_NEAR(distance(at(-3, 0, 0), {1, 0, 0}), 2.5, 1e-9);
  EXPECT_NEAR(distance(at(-1.5, 1, 0), {1, -1, 0}), std::sqrt(2.0), 1e-9);
  EXPECT_EQ(distance(at(-0.5, 1.5, 0), {1, -1, 0}), -1);
  EXPECT_EQ(distance(at(-3, 1, 0), {1, 0, 0}), -1);
  EXPECT_NEAR(distance(at(10, 3, 0), down), 2, 1e-9);
  EXPECT_NEAR(distance(at(11, 3, 0), down), 2, 1e-9);
  EXPECT_EQ(distance(at(11.001, 3, 0), down), -1);
  EXPECT_EQ(distance(at(10, 0, 0), down), -1);
}

TEST(Rays, SeeMeshesFromBothSidesAndGroundFromAbove) {
  World world;
  const Shape field = HeightField{.heights = {2, std::vector<Length>(2)}};
  add_fixed(world, field);
  add_fixed(world, mesh_of(field), at(5, 0, 0));
  EXPECT_FALSE(world.cast_ray({at(0.3, -1, 0.3), -down}));
  EXPECT_EQ(world.cast_ray({at(5.3, -1, 0.3), -down}).value().normal, down);
  // From the surface, only a ray that goes into it.
  for (const double x : {0.3, 5.3}) {
    EXPECT_FALSE(world.cast_ray({at(x, 0, 0.3), -down}));
    EXPECT_EQ(world.cast_ray({at(x, 0, 0.3), down}).value().distance, 0 * m);
  }
}

TEST(Queries, GiveTheMaterialAndTheSurfacesVelocity) {
  World world;
  for (const char* name : {"ice", "mud", "oak"}) world.set_material({.name = name});
  const HeightField field{{3, std::vector<Length>(2)}, 1 * m, {"", "mud"}, {{0}, {1}}};
  world.add_body({.type = BodyType::Kinematic,
                  .shape = Compound{{Shape(Sphere{}).placed({at(-5, 0, 0.5)}), field}, {"ice", ""}},
                  .material = "oak",
                  .velocity = Vec3{0, 2, 0} * m / s,
                  .surface_velocity = Vec3{3, 0, 0} * m / s});
  for (const auto& [x, material] : {std::pair(-5.0, "ice"), std::pair(0.5, "oak"), std::pair(1.5, "mud")}) {
    const Vector3<Length> above = at(x, 1, 0.5);
    for (const Hit& hit :
         {world.cast_ray({above, down}).value(), world.closest_point({.position = above}).value(),
          world.cast_shape({.shape = Sphere{0.1 * m}, .position = above, .direction = down}).value()}) {
      EXPECT_EQ(world.material(hit.material).name, material);
      EXPECT_LT(length(raw(hit.velocity) - Vec3d{3, 2, 0}), 1e-6);
    }
  }
  EXPECT_REFUSED(world.material(MaterialId{40}), "", "no material");
}

TEST(Queries, AllHeedTheFilter) {
  World world;
  world.add_body({.shape = Box{}, .position = at(1.5, 0, 0), .collides = false});
  const Body trigger =
      world.add_body({.type = BodyType::Static, .shape = Box{}, .position = at(2, 0, 0), .trigger = true});
  const Body wall = add_fixed(world, Box{}, at(4, 0, 0));
  const Body crate = world.add_body({.shape = Box{}, .position = at(6, 0, 0)});
  const Body ghost = world.add_body({.shape = Box{}, .position = at(8, 0, 0), .layers = 6});
  const std::pair<QueryFilter, ObjectId> cases[] = {{{}, wall},
                                                    {{.triggers = true}, trigger},
                                                    {{.ignore = {wall, crate}}, ghost},
                                                    {{.static_objects = false}, crate},
                                                    {{.mask = 2}, ghost},
                                                    {{.ignore = {wall}, .moving_objects = false}, {}}};
  for (const auto& [filter, expected] : cases) {
    const auto first = [](const std::vector<Hit>& hits) { return hits.empty() ? ObjectId{} : hits[0].object; };
    EXPECT_EQ(world.cast_ray({}, filter).value_or(Hit{}).object, expected);
    EXPECT_EQ(world.cast_ray_any({}, filter), expected != ObjectId{});
    EXPECT_EQ(first(world.cast_ray_all({}, filter)), expected);
    EXPECT_EQ(world.cast_shape({.shape = Sphere{}}, filter).value_or(Hit{}).object, expected);
    EXPECT_EQ(first(world.overlaps({.range = 20 * m}, filter)), expected);
    EXPECT_EQ(world.closest_point(Probe{}, filter).value_or(Hit{}).object, expected);
  }
  EXPECT_TRUE(world.cast_ray({.range = 7 * m}, {.mask = 1}));
}

TEST(Queries, SeeEveryEditWithoutAStep) {
  World world;
  const auto gap = [&] {
    const double ray = world.cast_ray({}).value_or(Hit{}).distance.in(m);
    EXPECT_NEAR(world.cast_shape({.shape = Sphere{1 * um}}).value_or(Hit{}).distance.in(m), ray, 1e-5);
    EXPECT_NEAR(world.closest_point(Probe{}).value_or(Hit{}).distance.in(m), ray, 1e-9);
    return ray;
  };
  const Body cube = world.add_body({.shape = Box{}, .position = at(3, 0, 0)});
  EXPECT_EQ(gap(), 2.5);
  const Snapshot saved = world.save();
  cube.set_position(at(30, 0, 0));
  EXPECT_EQ(gap(), 29.5);
  world.restore(saved);
  EXPECT_EQ(gap(), 2.5);
  world.remove(cube);
  EXPECT_EQ(gap(), 0);
}

TEST(Queries, TiesGoToTheLowerId) {
  World world;
  const Body first = world.add_body({.shape = Compound{{Box{}, Box{}}}, .position = at(3, 0, 0)});
  for (int i = 0; i < 40; ++i) add_fixed(world, Box{}, at(3, 0, 0));
  for (const Hit& hit : {world.cast_ray({}).value(), world.cast_shape({.shape = Sphere{}}).value(),
                         world.closest_point(Probe{}).value()}) {
    EXPECT_EQ(hit.object, first.id());
    EXPECT_EQ(hit.part, 0U);
  }
}

TEST(Queries, WhatIsInsideAClosedMeshOrUnderGroundOverlapsIt) {
  World world;
  add_fixed(world, octahedron());
  add_fixed(world, HeightField{.heights = {2, std::vector<Length>(2)}}, at(10, 0, 0));
  const std::vector<Hit> inside = world.overlaps({.shape = Sphere{0.1 * m}, .position = at(0.1, 0.1, 0.1)});
  ASSERT_EQ(inside.size(), 1U);
  EXPECT_NEAR(inside[0].distance.in(m), 0.1 - 0.7 / std::sqrt(3.0), 1e-9);
  EXPECT_NEAR(inside[0].normal.y, 1 / std::sqrt(3.0), 1e-9);
  EXPECT_TRUE(world.overlaps({.position = at(0.4, 0.4, 0.4)}).empty());
  EXPECT_TRUE(world.overlaps({.position = at(10.5, 0.1, 0.5)}).empty());
  for (const double depth : {0.001, 7.0}) {
    const std::vector<Hit> buried = world.overlaps({.position = at(10.5, -depth, 0.5)});
    ASSERT_EQ(buried.size(), 1U);
    EXPECT_NEAR(buried[0].distance.in(m), -depth, 1e-9);
  }
}

TEST(Queries, AShapeIsNotStoppedByWhatItOnlyRestsOn) {
  World world;
  const Body floor = add_fixed(world, Plane{});
  const Body wall = add_fixed(world, Box{}, at(5, 0.5, 0));
  const Hit along = world.cast_shape({.shape = Box{}, .position = at(0, 0.5, 0), .range = infinity * m}).value();
  EXPECT_EQ(along.object, wall.id());
  EXPECT_NEAR(along.distance.in(m), 4, 1e-6);
  EXPECT_EQ(world.cast_shape({.shape = Box{}, .position = at(0, 0.5, 0), .direction = down}).value().distance, 0 * m);
  EXPECT_EQ(world.cast_shape({.shape = Box{}, .position = at(0, 0.4, 0)}).value().object, floor.id());
}

void fill(World& world) {
  Random random(5);
  add_fixed(world, hills(30, 1), at(-15, -8, -15));
  for (std::uint32_t i = 0; i < 200; ++i)
    world.add_body({.type = i % 3 == 0 ? BodyType::Static : BodyType::Kinematic,
                    .shape = random_shape(random, static_cast<Kind>(i % (kind_count - 1))),
                    .position = random.vector_of(10 * m)});
}

using Summary = std::vector<std::tuple<ObjectId, std::uint32_t, double, double>>;

void note(Summary& summary, const Hit& hit) {
  summary.emplace_back(hit.object, hit.triangle, to_si(hit.distance), hit.normal.x);
}
void note(Summary& summary, const std::optional<Hit>& hit) { note(summary, hit.value_or(Hit{})); }
void note(Summary& summary, bool any) { note(summary, Hit{.triangle = any ? 1U : 0U}); }
void note(Summary& summary, const std::vector<Hit>& hits) {
  for (const Hit& hit : hits) note(summary, hit);
}

Summary survey(const World& world, bool batched) {
  constexpr std::size_t count = 600;
  Random random(6);
  std::vector<Ray> rays;
  std::vector<ShapeCast> casts;
  std::vector<Probe> probes;
  for (std::size_t i = 0; i < count; ++i) {
    rays.push_back({random.vector_of(10 * m), random.vector_of(1.0)});
    if (i % 10 != 0) continue;
    casts.push_back({.shape = Capsule{}, .position = rays[i].origin, .direction = rays[i].direction});
    probes.push_back({.shape = Box{}, .position = rays[i].origin});
  }
  Summary summary;
  const auto ask = [&]<class Query>(const std::vector<Query>& queries, const auto& call) {
    std::array<decltype(call(queries[0])), count> room{};
    const auto answers = std::span(room).first(queries.size());
    if (batched) call(queries, answers);
    for (std::size_t i = 0; i < queries.size(); ++i) note(summary, batched ? answers[i] : call(queries[i]));
  };
  ask(rays, [&](const auto&... all) { return world.cast_ray(all...); });
  ask(rays, [&](const auto&... all) { return world.cast_ray_any(all...); });
  ask(rays, [&](const auto&... all) { return world.cast_ray_all(all...); });
  ask(casts, [&](const auto&... all) { return world.cast_shape(all...); });
  ask(probes, [&](const auto&... all) { return world.overlaps(all...); });
  ask(probes, [&](const auto&... all) { return world.closest_point(all...); });
  return summary;
}

TEST(Batches, AnswerAsSingleQueriesDoOnAnyThreadsVectorsAndTrees) {
  World plain({}, {.threads = 1});
  fill(plain);
  const Summary expected = survey(plain, false);
  for (const std::string& simd : simd_names()) {
    World world({}, {.threads = 3, .simd = simd});
    fill(world);
    // Taking each body out and back leaves the trees in another shape.
    for (const Body& body : world.bodies()) {
      const BodyDef def = body.definition();
      body.set_collides(false);
      std::ignore = world.cast_ray({});
      body.set_collides(def.collides);
    }
    EXPECT_EQ(survey(world, true), expected) << simd;
  }

  const auto jobs = std::make_shared<SerialJobs>(true);
  World hosted({}, {.job_system = jobs});
  fill(hosted);
  EXPECT_EQ(survey(hosted, true), expected);
  EXPECT_EQ(jobs->runs, 6);
}

TEST(Batches, MayRunAtOnce) {
  World world({}, {.threads = 2});
  fill(world);
  std::array<Summary, 3> summaries;
  {
    std::vector<std::jthread> threads;
    threads.reserve(summaries.size());
    for (Summary& summary : summaries) threads.emplace_back([&] { summary = survey(world, true); });
  }
  for (const Summary& summary : summaries) EXPECT_EQ(summary, survey(world, false));
}

TEST(Queries, RefuseBadInput) {
  World world;
  const Body floor = add_fixed(world, Plane{});
  EXPECT_REFUSED(world.cast_ray({.origin = at(1e30, 0, 0)}), "origin", "too large");
  EXPECT_REFUSED(world.cast_shape(ShapeCast{}), "shape", "cast a ray");
  EXPECT_REFUSED(world.cast_shape({.shape = Box{}, .direction = {}}), "direction", "zero");
  EXPECT_REFUSED(world.overlaps({.shape = Plane{}}), "shape", "plane");
  EXPECT_REFUSED(world.closest_point({.position = at(infinity, 0, 0)}), "position", "finite");
  EXPECT_REFUSED(world.closest_point({.range = -1 * m}), "range", "negative");
  EXPECT_REFUSED(world.closest_point(floor, floor), "", "different");
  EXPECT_REFUSED(world.closest_point(floor, add_fixed(world, Plane{})), "", "planes");
  EXPECT_REFUSED(world.closest_point(floor, add_fixed(world, {})), "", "no shape");

  const std::vector<Ray> rays{{at(0, 1, 0), down}, {.direction = {}}};
  std::vector<std::optional<Hit>> hits(2);
  EXPECT_REFUSED(world.cast_ray(rays, hits), "direction", "query 1");
  EXPECT_FALSE(hits[0]);
  EXPECT_REFUSED(world.cast_ray(rays, std::span(hits).first(1)), "", "2 queries");
}

}  // namespace
}  // namespace visviva::test
