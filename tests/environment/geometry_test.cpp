#include "environment/solids.hpp"
#include "geometry/immersion.hpp"
#include "geometry/silhouette.hpp"
#include "support/random.hpp"

namespace visviva::test {
namespace {

using namespace detail;

/// Evenly spread over a cube of side 2, with no rows.
Vec3d sample(int index) {
  const auto part = [&](double ratio) { return 2 * std::fmod(index * ratio, 1.0) - 1; };
  return {part(0.8191725133961645), part(0.6710436067037893), part(0.5497004779019703)};
}

TEST(Immersion, AgreesWithCountingPoints) {
  constexpr int count = 400'000;
  Random random(5);
  for (const Specimen& specimen : specimens()) {
    const ShapeData& shape = *data_of(specimen.shape);
    std::vector<Vec3d> inside;
    for (int i = 0; i < count; ++i)
      if (specimen.contains(with_unit<double>(sample(i)))) inside.push_back(sample(i) - shape.solid.centroid);
    for (int trial = 0; trial < 20; ++trial) {
      const Quatd rotation = trial < 6 ? no_rotation : random.rotation();
      const Vec3d upward = trial < 6 ? unit_axis(trial % 3) : random.direction();
      const double level = random.between(-0.6, 0.6);
      Immersion counted;
      for (const Vec3d& point : inside)
        if (dot(rotate(rotation, point), upward) < level) counted.add({.volume = 8.0 / count}, rotate(rotation, point));
      const Immersion found = immerse(shape, rotation, upward, level);
      ASSERT_NEAR(found.volume, counted.volume, 0.003) << specimen.shape.geometry().index() << ' ' << trial;
      ASSERT_LT(length(found.moment - counted.moment), 0.002) << specimen.shape.geometry().index() << ' ' << trial;
    }
  }
}

TEST(Immersion, TheCutIsHowVolumeAndMomentChange) {
  constexpr double step = 1e-5;
  Random random(6);
  for (const Specimen& specimen : specimens()) {
    for (int trial = 0; trial < 30; ++trial) {
      const Vec3d upward = trial < 6 ? unit_axis(trial % 3) : random.direction();
      const Vec3d side = perpendicular(upward);
      const double level = random.between(-0.25, 0.25);
      const auto cut = [&](double rise, double tilt) {
        return immerse(*data_of(specimen.shape), no_rotation, normalized(upward - side * tilt), level + rise);
      };
      const Immersion here = cut(0, 0);
      SCOPED_TRACE(testing::Message() << specimen.shape.geometry().index() << ' ' << trial);
      ASSERT_NEAR(here.cut_area, (cut(step, 0).volume - cut(-step, 0).volume) / (2 * step), 0.003);
      ASSERT_LT(length(here.cut_moment - (cut(step, 0).moment - cut(-step, 0).moment) * (0.5 / step)), 0.003);
      ASSERT_LT(length(here.cut_spread * side - (cut(0, step).moment - cut(0, -step).moment) * (0.5 / step)), 0.003);
    }
  }
}

TEST(Immersion, RoundShapesMatchClosedForms) {
  const Shape cylinder = Cylinder{1 * m, 4 * m};
  const Shape capsule = Capsule{1 * m, 4 * m};
  const Shape cone = Cone{1 * m, 4 * m};
  for (const double depth : {0.001, 0.05, 0.7, 1.9}) {
    const double segment = std::acos(1 - depth) - (1 - depth) * std::sqrt(depth * (2 - depth));
    const double cap = pi * depth * depth * (1 - depth / 3);
    const auto volume = [](const Shape& shape, const Vec3d& upward, double level) {
      return immerse(*data_of(shape), no_rotation, upward, level).volume;
    };
    EXPECT_NEAR(volume(cylinder, unit_axis(0), depth - 1) / (4 * segment), 1, 1e-5);
    EXPECT_NEAR(volume(cylinder, unit_axis(1), depth - 2) / (pi * depth), 1, 1e-5);
    EXPECT_NEAR(volume(capsule, unit_axis(2), depth - 1) / (4 * segment + cap), 1, 1e-4);
    EXPECT_NEAR(volume(cone, -unit_axis(1), depth - 3) / (pi * depth * depth * depth / 48), 1, 1e-5);
  }
}

TEST(Silhouette, AgreesWithCountingRays) {
  Random random(8);
  for (const Specimen& specimen : specimens()) {
    for (int trial = 0; specimen.convex && trial < 4; ++trial) {
      const Vec3d way = random.direction();
      const Vec3d side = perpendicular(way);
      constexpr int rays = 6000;
      int hits = 0;
      for (int i = 0; i < rays; ++i) {
        const Vec3d start = side * sample(i).x + cross(way, side) * sample(i).y;
        bool hit = false;
        for (int along = -150; along < 150 && !hit; ++along)
          hit = specimen.contains(with_unit<double>(start + way * (along / 150.0)));
        hits += hit ? 1 : 0;
      }
      const double counted = 4.0 * hits / rays;
      EXPECT_NEAR(silhouette_area(*data_of(specimen.shape), way), counted, 0.03 * counted);
    }
  }
}

TEST(Silhouette, OfPartsInARowIsThatOfOne) {
  const Shape pair = Compound{{cube(1), Shape(cube(1)).placed({x_axis * 3 * m, {}})}};
  EXPECT_NEAR(silhouette_area(*data_of(pair), unit_axis(0)), 1, 1e-12);
  EXPECT_NEAR(silhouette_area(*data_of(pair), unit_axis(1)), 2, 1e-12);
}

}  // namespace
}  // namespace visviva::test
