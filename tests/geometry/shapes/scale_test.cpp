#include <limits>
#include <variant>

#include "geometry/shapes/solids.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"

namespace visviva::detail {
namespace {

using test::Random;
using units::deg;
using units::m;

template <class Geometry>
bool is(const Shape& shape) {
  return std::holds_alternative<Geometry>(shape.geometry());
}

/// The integral of x xᵀ goes as S (∫ x xᵀ) S |det S|.
Moments image_of(const Moments& moments, const Vec3d& s) {
  const double growth = std::abs(s.x * s.y * s.z);
  const Vec3d spread =
      scale(uniform(dot(moments.inertia.diagonal, uniform(0.5))) - moments.inertia.diagonal, scale(s, s));
  return {moments.volume * growth,
          scale(moments.center, s),
          {(uniform(dot(spread, uniform(1))) - spread) * growth,
           scale(moments.inertia.mixed, {s.y * s.z, s.z * s.x, s.x * s.y}) * growth}};
}

Vec3d with_signs(const Vec3d& v, int bits) {
  return {bits % 2 == 0 ? v.x : -v.x, bits / 2 % 2 == 0 ? v.y : -v.y, bits / 4 % 2 == 0 ? v.z : -v.z};
}

Shape scaled(const Shape& shape, const Vec3d& factors) { return shape.scaled(with_unit<double>(factors)); }

std::vector<Shape> flat_sided_shapes() {
  const Shape box = Box{Vec3{1, 2, 3} * m};
  const Shape wedge = Hull{{Vec3{0, 0, 0} * m, Vec3{1, 0, 0} * m, Vec3{0, 2, 0} * m, Vec3{0.3, 0.4, 3} * m}};
  const Shape mesh = box_mesh({1, 2, 3}, {1, 2, 0.5}) + box_mesh({}, uniform(1));
  return {box, wedge, mesh, Compound{{box.placed(Random(9).pose(1 * m)), wedge, mesh}}};
}

std::vector<Shape> round_shapes() {
  return {Sphere{0.7 * m}, Capsule{0.4 * m, 1 * m}, Cylinder{0.4 * m, 1 * m}, Cone{0.6 * m, 1.5 * m}};
}

TEST(Scale, KeepsEveryKindWhenItIsEvenOrAMirror) {
  Random random(1);
  for (const std::vector<Shape>& shapes : {flat_sided_shapes(), round_shapes()}) {
    for (const Shape& kind : shapes) {
      for (int signs = 0; signs < 8; ++signs) {
        const Shape shape = kind.placed(random.pose(2 * m));
        const Vec3d factors = with_signs(uniform(1.7), signs);
        const Shape image = scaled(shape, factors);
        EXPECT_EQ(image.geometry().index(), shape.geometry().index());
        expect_near(moments_of(image), image_of(moments_of(shape), factors), 1e-11);
      }
    }
  }
}

TEST(Scale, IsExactForFlatSides) {
  Random random(2);
  for (const Shape& kind : flat_sided_shapes()) {
    for (int trial = 0; trial < 16; ++trial) {
      const Shape shape = trial < 8 ? kind : kind.placed(random.pose(2 * m));
      const Vec3d factors = with_signs(random.vector(0.3, 3), trial);
      expect_near(moments_of(scaled(shape, factors)), image_of(moments_of(shape), factors), 1e-11);
    }
  }
}

TEST(Scale, MakesAHullWithTheRightVolumeOfWhatIsNoLongerRound) {
  Random random(3);
  for (const Shape& kind : round_shapes()) {
    for (int trial = 0; trial < 4; ++trial) {
      const Shape shape = trial == 0 ? kind : kind.placed(random.pose(2 * m));
      const Vec3d factors = with_signs(random.vector(0.3, 3), trial);
      const Shape image = scaled(shape, factors);
      const Moments expected = image_of(moments_of(shape), factors);
      EXPECT_TRUE(is<Hull>(image));
      EXPECT_NEAR(to_si(image.volume()), expected.volume, 1e-9 * expected.volume);
      expect_near(moments_of(image), expected, 3e-3);
    }
  }
}

TEST(Scale, KeepsAKindThatIsStretchedAlongItsOwnAxes) {
  const Pose lying{.rotation = Rotation::about({0, 0, 1}, 90 * deg) * Rotation::about({0, 1, 0}, 20 * deg)};
  const Shape roller = Shape(Cylinder{1 * m, 1 * m}).placed(lying).scaled({5, 2, -2});
  EXPECT_NEAR(to_si(std::get<Cylinder>(roller.geometry()).length), 5, 1e-14);
  EXPECT_NEAR(to_si(std::get<Cylinder>(roller.geometry()).radius), 2, 1e-14);
  EXPECT_EQ(std::get<Box>(Shape(Box{}).scaled({2, -3, 4}).geometry()).size, (Vec3{2, 3, 4} * m));
  EXPECT_TRUE(is<Hull>(Shape(Box{}).placed(lying).scaled({1, 1, 2})));
  EXPECT_EQ(data_of(roller.scaled(1)), data_of(roller));
  EXPECT_TRUE(Shape().scaled(2).empty());
}

TEST(Scale, KeepsAMirroredMeshFacingOutward) {
  Mesh open = box_mesh({}, uniform(1));
  open.triangles.resize(10);
  ASSERT_GT(signed_volume(open), 0);
  EXPECT_NEAR(signed_volume(Shape(open).scaled({-1, 1, 1})), signed_volume(open), 1e-14);
}

TEST(Scale, KeepsAPlaneSolidOnTheRightSide) {
  Random random(4);
  for (int trial = 0; trial < 16; ++trial) {
    const Shape plane = Shape(Plane{}).placed(trial < 8 ? Pose{Vec3{1, 2, 3} * m} : random.pose(2 * m));
    const Vec3d factors = with_signs(random.vector(0.3, 3), trial);
    const auto height = [&](const Vec3d& local) {
      return raw(scaled(plane, factors).placement()).unapply(scale(raw(plane.placement()).apply(local), factors)).y;
    };
    EXPECT_NEAR(height({3, 0, 1}), 0, 1e-12);
    EXPECT_NEAR(height({-1, 0, 2}), 0, 1e-12);
    EXPECT_LT(height({0, -1, 0}), 0);
  }
}

struct Facet {
  Vec3d center, normal;
  std::uint32_t material;
};

std::vector<Facet> facets_of(const Shape& shape) {
  const Transform frame = raw(shape.placement()) * Transform{data_of(shape)->solid.centroid};
  std::vector<Facet> facets;
  for (std::uint32_t index = 0; index < surface_of(shape).triangle_count(); ++index) {
    const Triangle t = surface_of(shape).triangle(index);
    facets.push_back({frame.apply((t.corner[0] + t.corner[1] + t.corner[2]) * (1.0 / 3)),
                      rotate(frame.rotation, t.doubled_area()), surface_of(shape).source_of(index).material});
  }
  return facets;
}

TEST(Scale, KeepsEveryTriangleOfAHeightField) {
  const Shape ground = Shape(HeightField{{{1 * m, 2 * m, 0 * m}, {0 * m, 4 * m, 3 * m}}, 2 * m, {"a", "b"}, {{1, 0}}})
                           .placed({Vec3{1, 2, 3} * m});
  for (int trial = 0; trial < 16; ++trial) {
    const Vec3d factors = with_signs({2, 3, trial < 8 ? 2.0 : 5.0}, trial);
    const Shape image = scaled(ground, factors);
    EXPECT_EQ(is<HeightField>(image), trial < 8 && factors.y > 0);
    const std::vector<Facet> facets = facets_of(image);
    for (const Facet& facet : facets_of(ground)) {
      EXPECT_TRUE(std::ranges::any_of(facets, [&](const Facet& other) {
        return length(other.center - scale(facet.center, factors)) < 1e-12 && other.material == facet.material &&
               other.normal.y * factors.y > 0;
      })) << trial;
    }
  }
}

TEST(Scale, RefusesWhatLeavesNoShape) {
  EXPECT_REFUSED(Shape(Box{}).scaled({1, 0, 1}), "scale", "zero");
  EXPECT_REFUSED(Shape(Box{}).scaled(std::numeric_limits<double>::quiet_NaN()), "scale", "finite");
  for (const double factor : {1e-300, 1e-9, 1e9, 1e300})
    for (const Shape& shape : round_shapes()) EXPECT_REFUSED(shape.scaled(factor), "scale", "goes too far");
}

}  // namespace
}  // namespace visviva::detail
