// Every query on every kind of shape, against the reference.
#include <gtest/gtest.h>

#include "queries/reference.hpp"

namespace visviva::test {
namespace {

using namespace units;

constexpr double exact = 1e-8;
/// Searches for distances stop at about this.
constexpr double close = 1e-4;

struct Specimen {
  Specimen(Random& random, Kind kind, double spread = 0.5)
      : shape(random_shape(random, kind).placed(random.pose(0.3 * m))), pose(random.pose(spread * m)) {}

  [[nodiscard]] Solids solids(const Vec3d& shift = {}) const {
    return solids_of(shape, {pose.position + with_unit<Length>(shift), pose.rotation});
  }
  Body add_to(World& world, BodyType type = BodyType::Static) const {
    return world.add_body({.type = type, .shape = shape, .position = pose.position, .rotation = pose.rotation});
  }

  Shape shape;
  Pose pose;
};

/// The hit is on the piece that it names, where its barycentric coordinates say, with a normal that leads out.
void expect_on_surface(const Hit& hit, const Solids& solids, double tolerance) {
  const Vec3d position = raw(hit.position);
  const Vec3d normal = raw(hit.normal);
  EXPECT_NEAR(length(normal), 1, 1e-9);
  const auto is_it = [&](const Solid& solid) {
    if (solid.part != hit.part || solid.triangle != hit.triangle || solid.distance(position) > tolerance) return false;
    if (solid.face) {
      const auto [a, b, c] = *solid.face;
      return length(a + (b - a) * hit.barycentric.x + (c - a) * hit.barycentric.y - position) < 10 * tolerance;
    }
    return std::abs(solid.distance(position + normal * 0.1) - 0.1) < 10 * tolerance;
  };
  EXPECT_TRUE(std::ranges::any_of(solids, is_it)) << "part " << hit.part << ", triangle " << hit.triangle;
}

template <class Check>
void for_each_pair_of_kinds(int rounds, const Check& check) {
  Random random(7);
  for (std::uint32_t target = 0; target < kind_count; ++target)
    for (std::uint32_t probe = 0; probe + 1 < kind_count; ++probe)
      for (int round = 0; round < rounds && !testing::Test::HasFailure(); ++round) {
        SCOPED_TRACE(testing::Message() << "kinds " << target << " and " << probe << ", round " << round);
        check(random, static_cast<Kind>(target), static_cast<Kind>(probe));
      }
}

TEST(QueryProperties, RaysEnterWhereTheReferenceDoes) {
  int hits = 0;
  for_each_pair_of_kinds(1, [&](Random& random, Kind first, Kind second) {
    const Specimen specimens[] = {{random, first}, {random, second, 1.5}};
    World world;
    specimens[0].add_to(world);
    specimens[1].add_to(world, BodyType::Kinematic);
    const Solids solids[] = {specimens[0].solids(), specimens[1].solids()};
    for (int i = 0; i < 30; ++i) {
      const Vec3d origin = random.vector(2.5);
      const Vec3d direction = normalized(random.vector(1) - origin);
      const double range = random.between(1, 6);
      std::vector<std::pair<double, std::uint32_t>> expected;
      for (const std::uint32_t body : {0U, 1U})
        for (const Solid& solid : solids[body])
          if (const auto t = entry_into(solid, origin, direction, range)) expected.emplace_back(*t, body);
      std::ranges::sort(expected);

      const Ray ray{with_unit<Length>(origin), with_unit<double>(direction * 3.0), range * m};
      const std::vector<Hit> all = world.cast_ray_all(ray);
      ASSERT_EQ(all.size(), expected.size());
      for (std::size_t k = 0; k < all.size(); ++k, ++hits) {
        EXPECT_NEAR(all[k].distance.in(m), expected[k].first, exact);
        ASSERT_EQ(all[k].object.index, expected[k].second);
        EXPECT_LT(dot(raw(all[k].normal), direction), 0);
        expect_on_surface(all[k], solids[expected[k].second], exact);
      }
      EXPECT_EQ(world.cast_ray_any(ray), !all.empty());
      const std::optional<Hit> nearest = world.cast_ray(ray);
      ASSERT_EQ(nearest.has_value(), !all.empty());
      if (nearest) {
        EXPECT_EQ(nearest->position, all[0].position);
      }
    }
  });
  EXPECT_GT(hits, 1000);
}

TEST(QueryProperties, TheClosestPointToAPointIsThatOfTheReference) {
  for_each_pair_of_kinds(1, [](Random& random, Kind first, Kind second) {
    const Specimen specimens[] = {{random, first}, {random, second, 3}};
    World world;
    for (const Specimen& specimen : specimens) specimen.add_to(world);
    const Solids solids[] = {specimens[0].solids(), specimens[1].solids()};
    for (int i = 0; i < 10; ++i) {
      const Vec3d point = random.vector(i == 0 ? 100 : 2);
      const double expected = std::min(distance_to(solids[0], point), distance_to(solids[1], point));
      const Hit hit = world.closest_point({.position = with_unit<Length>(point)}).value();
      EXPECT_NEAR(std::max(hit.distance.in(m), 0.0), expected, close);
      EXPECT_LT(length(raw(hit.position + hit.normal * hit.distance) - point), close);
      expect_on_surface(hit, solids[hit.object.index], close);
      EXPECT_EQ(world.closest_point({.position = with_unit<Length>(point), .range = 0.5 * m}).has_value(),
                expected < 0.5);
    }
  });
}

TEST(QueryProperties, ClosestPointsAndOverlapsOfShapesAreThoseOfTheReference) {
  int apart = 0;
  int overlapping = 0;
  for_each_pair_of_kinds(6, [&](Random& random, Kind first, Kind second) {
    const Specimen target(random, first);
    const Specimen other(random, second, 1.5);
    World world;
    const Body body = target.add_to(world);
    const Probe probe{other.shape, other.pose.position, other.pose.rotation};
    const Hit hit = world.closest_point(probe).value();
    const std::vector<Hit> overlaps = world.overlaps(probe);
    EXPECT_NEAR(world.closest_point(body, other.add_to(world)).distance.in(m), hit.distance.in(m), close);

    // The two points show that the shapes are no farther apart than it says, and the reference finds none nearer.
    const double gap = gap_at_most(target.solids(), other.solids());
    EXPECT_LT(hit.distance.in(m), gap + close);
    if (hit.distance > 0 * m) {
      ++apart;
      expect_on_surface(hit, target.solids(), close);
      EXPECT_LT(distance_to(other.solids(), raw(hit.position + hit.normal * hit.distance)), close);
      const auto may_enclose = [](Kind kind) { return kind >= Kind::Soup && kind != Kind::Plane; };
      EXPECT_TRUE(overlaps.empty() || may_enclose(first) || may_enclose(second));
    } else {
      ++overlapping;
      EXPECT_LT(gap < close ? gap : gap_at_most(target.solids(), other.solids(), 2000), 0.003);
      ASSERT_EQ(overlaps.size(), 1U);
      EXPECT_NEAR(overlaps[0].distance.in(m), hit.distance.in(m), close);
      // Moving by the depth along the normal just parts two convex shapes.
      if (target.solids().size() + other.solids().size() == 2) {
        EXPECT_GT(gap_at_most(target.solids(), other.solids(raw(hit.normal * (1 * cm - hit.distance)))), 0.009);
      }
    }
  });
  EXPECT_GT(apart, 150);
  EXPECT_GT(overlapping, 150);
}

TEST(QueryProperties, ShapeCastsStopAtTheFirstTouch) {
  int hits = 0;
  int misses = 0;
  for_each_pair_of_kinds(4, [&](Random& random, Kind first, Kind second) {
    const Specimen target(random, first);
    const Specimen moving(random, second, 4);
    World world;
    target.add_to(world);
    const Vec3d direction = normalized(random.vector(1) - raw(moving.pose.position));
    const double range = random.between(2, 8);
    const std::optional<Hit> hit = world.cast_shape(
        {moving.shape, moving.pose.position, moving.pose.rotation, with_unit<double>(direction), range * m});
    const double way = hit ? hit->distance.in(m) : range;
    const Solids solids = target.solids();
    if (way == 0) {
      EXPECT_LT(gap_at_most(solids, moving.solids(), 500), 0.01);
      return;
    }
    for (const double share : {0.0, 0.2, 0.35, 0.5, 0.6, 0.7, 0.8, 0.9, 0.99})
      EXPECT_GT(gap_at_most(solids, moving.solids(direction * (way * share))), 1e-9) << share;
    ++(hit ? hits : misses);
    if (!hit) return;
    EXPECT_LE(way, range);
    EXPECT_LT(dot(raw(hit->normal), direction), 0);
    expect_on_surface(*hit, solids, close);
    EXPECT_LT(distance_to(moving.solids(direction * way), raw(hit->position)), close);
  });
  EXPECT_GT(hits, 150);
  EXPECT_GT(misses, 30);
}

}  // namespace
}  // namespace visviva::test
