#include <limits>

#include "geometry/shapes/solids.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"

namespace visviva::detail {
namespace {

using test::Random;
using units::m;

Mesh cube_at(double x, double y = 0, double z = 0, bool crossed = false) {
  return box_mesh({x, y, z}, uniform(1), crossed);
}

Mesh without(Mesh mesh, int first, int count) {
  mesh.triangles.erase(mesh.triangles.begin() + first, mesh.triangles.begin() + first + count);
  return mesh;
}

Mesh with_random_windings(Mesh mesh, Random& random) {
  for (Corners& corners : mesh.triangles)
    if (random.one_in(2)) std::swap(corners[0], corners[1]);
  return mesh;
}

/// Turned, moved and rounded to floats, as a file would hold it.
Mesh exported(Mesh mesh, Random& random) {
  const Transform pose{random.vector(-3, 3), random.rotation()};
  for (Vector3<Length>& point : mesh.points) point = with_unit<Length>(to_double(to_float(pose.apply(raw(point)))));
  return mesh;
}

/// As it is, inside out, and in several poses.
testing::AssertionResult encloses(const Mesh& mesh, double volume, Enclosure enclosure = Enclosure::Closed) {
  Random random(1);
  for (int trial = 0; trial < 12; ++trial) {
    const Mesh posed = trial < 2 ? mesh : exported(mesh, random);
    const Shape shape = trial % 2 == 0 ? posed : inside_out(posed);
    if (surface_of(shape).enclosure() != enclosure || std::abs(to_si(shape.volume()) - volume) > 1e-5 * volume)
      return testing::AssertionFailure() << "trial " << trial << ": volume " << to_si(shape.volume()) << ", enclosure "
                                         << static_cast<int>(surface_of(shape).enclosure());
  }
  return testing::AssertionSuccess();
}

/// A cube whose faces are grids of 1, 2, 3, 4, 5 and 6 squares a side, so that every edge has T-junctions.
Mesh cracked_cube() {
  Mesh mesh;
  const Mesh cube = cube_at(0);
  for (int face = 0; face < 6; ++face) {
    const Vec3d corner = raw(cube.points[4 * static_cast<std::size_t>(face)]);
    const Vec3d a = (raw(cube.points[4 * face + 1]) - corner) * (1.0 / (face + 1));
    const Vec3d b = (raw(cube.points[4 * face + 3]) - corner) * (1.0 / (face + 1));
    for (int i = 0; i <= face; ++i)
      for (int j = 0; j <= face; ++j) add_quad(mesh, corner + a * i + b * j, a, b);
  }
  return mesh;
}

TEST(ClosedForms, OfCylinderAndCone) {
  const double cylinder = 12 * half_turn;
  expect_near(moments_of(Cylinder{2 * m, 3 * m}), {cylinder, {}, {Vec3d{1.75, 2, 1.75} * cylinder, {}}}, 1e-14);
  const double across = 3.0 * 4 / 20 + 3.0 * 9 / 80;
  expect_near(moments_of(Cone{2 * m, 3 * m}),
              {cylinder / 3, {0, -0.75, 0}, {Vec3d{across, 1.2, across} * (cylinder / 3), {}}}, 1e-14);
}

TEST(ClosedForms, OfMeshes) {
  expect_near(moments_of(box_mesh({4, 5, 6}, {1, 2, 3})), {6, {4.5, 6, 7.5}, {{6.5, 5, 2.5}, {}}}, 1e-13);
  const Mesh hollow = box_mesh(uniform(-1.5), uniform(3)) + inside_out(box_mesh(uniform(-0.5), uniform(1)));
  expect_near(moments_of(hollow), {26, {}, {uniform(242.0 / 6), {}}}, 1e-13);
}

TEST(ClosedForms, OfCompounds) {
  const double ball = 4 * half_turn / 3;
  const Shape dumbbell =
      Compound{{Shape(Sphere{1 * m}).placed({Vec3{2, 1, 0} * m}), Shape(Sphere{1 * m}).placed({Vec3{-2, 1, 0} * m})}};
  expect_near(moments_of(dumbbell), {2 * ball, {0, 1, 0}, {Vec3d{0.8, 8.8, 8.8} * ball, {}}}, 1e-14);

  const Shape inner = Compound{{Shape(Box{}).placed({Vec3{1, 0, 0} * m}), cube_at(-0.5, -0.5, -0.5)}};
  const Shape corner = Compound{{inner, Shape(Box{}).placed({Vec3{0, 1, 0} * m})}};
  expect_near(moments_of(corner), {3, {1.0 / 3, 1.0 / 3, 0}, {{7.0 / 6, 7.0 / 6, 11.0 / 6}, {0, 0, 1.0 / 3}}}, 1e-13);
}

TEST(MeshRepair, WeldsPointsThatDifferByRounding) {
  Random random(2);
  for (const double distance : {1.0, 1000.0}) {
    Mesh mesh = cube_at(distance);
    for (Vector3<Length>& point : mesh.points) point += with_unit<Length>(random.vector(-1e-7, 1e-7) * distance);
    const Shape shape = mesh;
    EXPECT_EQ(surface_of(shape).enclosure(), Enclosure::Closed);
    EXPECT_NEAR(to_si(shape.volume()), 1, 1e-6 * distance);
  }
}

TEST(MeshRepair, KeepsFineDetailFarFromTheOrigin) {
  EXPECT_NEAR(to_si(Shape(box_mesh(uniform(1e6), {1, 0.001, 1})).volume()), 0.001, 1e-9);
}

TEST(MeshRepair, DropsTrianglesThatHaveNoAreaOrAreRepeats) {
  Mesh mesh{.points = {Vec3{0, 0, 0} * m, Vec3{0.5, 0, 0} * m, Vec3{1, 0, 0} * m}, .triangles = {{0, 1, 2}, {0, 0, 1}}};
  mesh = mesh + cube_at(3) + cube_at(3);
  const Shape shape = mesh;
  ASSERT_EQ(surface_of(shape).triangle_count(), 12U);
  for (std::uint32_t i = 0; i < 12; ++i) EXPECT_EQ(surface_of(shape).source_of(i).triangle, i + 2);
  EXPECT_NEAR(to_si(shape.volume()), 1, 1e-14);
}

TEST(MeshRepair, TurnsAnyWindingOutward) {
  Random random(3);
  for (int trial = 0; trial < 20; ++trial) {
    const Mesh mesh = with_random_windings(cube_at(0) + cube_at(3), random);
    const Shape shape = mesh;
    EXPECT_NEAR(to_si(shape.volume()), 2, 1e-13);
    EXPECT_NEAR(signed_volume(shape), 2, 1e-13);
    for (std::uint32_t i = 0; i < 24; ++i)
      EXPECT_EQ(surface_of(shape).source_of(i).flipped != 0, mesh.triangles[i][0] > mesh.triangles[i][1]);
  }
  EXPECT_TRUE(encloses(cube_at(0) + inside_out(cube_at(3)), 2));
}

TEST(MeshRepair, SeesThroughDoubleSidedExports) {
  EXPECT_TRUE(encloses(cube_at(0) + inside_out(cube_at(0)), 1));
  EXPECT_TRUE(encloses(cube_at(0) + inside_out(cube_at(0, 0, 0, true)), 1));
  const Mesh hollow = box_mesh(uniform(-1), uniform(3)) + cube_at(0);
  EXPECT_TRUE(encloses(hollow + inside_out(hollow), 26));
}

TEST(MeshRepair, KeepsCavities) {
  const Mesh hollow = box_mesh(uniform(-2), uniform(5)) + inside_out(box_mesh(uniform(-1), uniform(3)));
  EXPECT_TRUE(encloses(hollow, 98));
  EXPECT_NEAR(signed_volume(inside_out(hollow)), 98, 1e-12);
  EXPECT_TRUE(encloses(hollow + cube_at(0), 99));
  EXPECT_TRUE(encloses(hollow + inside_out(cube_at(9)), 99));
}

TEST(MeshRepair, CountsPartsThatOverlapAsACompoundDoes) {
  const Mesh big = box_mesh(uniform(-1), uniform(3));
  EXPECT_TRUE(encloses(big + cube_at(0), 28));
  EXPECT_TRUE(encloses(big + inside_out(cube_at(1.5)), 28));
  EXPECT_TRUE(encloses(cube_at(0) + box_mesh({}, {2, 1, 0.5}), 2));
}

TEST(MeshRepair, JoinsSolidsThatShareAFaceAnEdgeOrACorner) {
  Random random(4);
  for (const bool crossed : {false, true}) {
    const Mesh pair = cube_at(0) + cube_at(1, 0, 0, crossed);
    EXPECT_TRUE(encloses(pair, 2));
    EXPECT_TRUE(encloses(cube_at(0) + inside_out(cube_at(1, 0, 0, crossed)), 2));
    EXPECT_TRUE(encloses(with_random_windings(pair, random), 2));
    EXPECT_TRUE(encloses(pair + inside_out(pair), 2));
  }
  EXPECT_TRUE(encloses(cube_at(0) + without(cube_at(1), 0, 2), 2));
  EXPECT_TRUE(encloses(cube_at(0) + inside_out(cube_at(1, 1)), 2));
  EXPECT_TRUE(encloses(cube_at(0) + inside_out(cube_at(1, 1, 1)), 2));
}

TEST(MeshRepair, GivesAnyHeapOfVoxelsItsVolume) {
  Random random(5);
  for (int trial = 0; trial < 12; ++trial) {
    Mesh mesh;
    double count = 0;
    for (int i = 0; i < 64; ++i) {
      const Vec3d dice = random.vector(0, 1);
      const int cell[] = {i % 4, i / 4 % 4, i / 16};
      if (dice.x > 0.4 + 0.05 * trial) continue;
      mesh = mesh + cube_at(cell[0], cell[1], cell[2], dice.y < 0.5);
      ++count;
    }
    EXPECT_TRUE(encloses(mesh, count)) << trial;
  }
}

TEST(MeshRepair, MendsSmallHolesAndCracks) {
  EXPECT_TRUE(encloses(without(cube_at(0), 5, 1), 1, Enclosure::NearlyClosed));
  EXPECT_TRUE(encloses(cracked_cube(), 1, Enclosure::NearlyClosed));
  EXPECT_TRUE(encloses(without(cracked_cube(), 150, 2), 1, Enclosure::NearlyClosed));
  Random random(6);
  EXPECT_TRUE(encloses(with_random_windings(cracked_cube(), random), 1, Enclosure::NearlyClosed));
  Mesh finned = cube_at(0);
  add_quad(finned, {}, {1, 0, 0}, {0, -0.2, -0.2});
  EXPECT_TRUE(encloses(finned, 1, Enclosure::NearlyClosed));
}

TEST(MeshRepair, GivesNoVolumeToWhatIsOpenOrFlat) {
  EXPECT_TRUE(encloses(without(cube_at(0), 6, 2), 0, Enclosure::Open));
  const Mesh square = without(cube_at(0), 2, 10);
  EXPECT_TRUE(encloses(square, 0, Enclosure::Open));
  EXPECT_TRUE(encloses(square + inside_out(without(cube_at(0, 0, 0, true), 2, 10)), 0, Enclosure::Open));
  Mesh level = cube_at(0);
  add_quad(level, {-5, 0, -5}, {0, 0, 10}, {10, 0, 0});
  EXPECT_TRUE(encloses(level, 0, Enclosure::Open));

  const Solid sheet = data_of(Shape(square))->solid;
  EXPECT_LT(length(sheet.centroid - Vec3d{0, 0.5, 0.5}), 1e-15);
  EXPECT_NEAR(dot(sheet.gyration, uniform(1)), 1.0 / 3, 1e-15);
}

TEST(MeshRepair, SurvivesAnySoup) {
  Random random(7);
  for (int trial = 0; trial < 300; ++trial) {
    Mesh mesh = without(cube_at(0), 1, 11);
    for (int i = 0; i < 3 * (trial % 40); ++i) {
      const Vec3d p = random.vector(0, 2 + trial % 2);
      mesh.points.push_back(with_unit<Length>({std::floor(p.x), std::floor(p.y), std::floor(p.z)}));
      const std::uint32_t end = size_of(mesh.points);
      if (i % 3 == 2) mesh.triangles.push_back({end - 3, end - 2, end - 1});
    }
    const Shape shape = mesh;
    const Solid& solid = data_of(shape)->solid;
    EXPECT_EQ(solid.volume > 0, surface_of(shape).encloses_volume());
    EXPECT_GT(std::min({solid.gyration.x, solid.gyration.y, solid.gyration.z}), 0);
    EXPECT_TRUE(std::isfinite(length(solid.centroid)));
  }
}

TEST(ShapeErrors, OfMeshes) {
  const auto changed = [](auto change) {
    Mesh mesh = cube_at(0);
    change(mesh);
    return Shape(mesh);
  };
  EXPECT_REFUSED(Shape(Mesh{}), "triangles", "empty");
  EXPECT_REFUSED(changed([](Mesh& mesh) { mesh.triangles[3][1] = 24; }), "triangles", "triangles[3] has the index 24");
  EXPECT_REFUSED(changed([](Mesh& mesh) { mesh.points[2].y *= std::numeric_limits<double>::quiet_NaN(); }), "points",
                 "finite");
  EXPECT_REFUSED(changed([](Mesh& mesh) { mesh.triangles = {{0, 1, 1}}; }), "triangles", "none with any area");
  EXPECT_REFUSED(changed([](Mesh& mesh) { mesh.materials = {"a"}; }), "triangle_materials", "12 triangles");
  EXPECT_REFUSED(changed([](Mesh& mesh) { mesh.triangle_materials.resize(12); }), "triangle_materials", "index 0");
}

TEST(ShapeErrors, OfHeightFieldsCompoundsAndRoundShapes) {
  const std::vector<Length> row(2);
  EXPECT_REFUSED(Shape(HeightField{{row}}), "heights", "at least 2 rows");
  EXPECT_REFUSED(Shape(HeightField{{row, {0 * m}}}), "heights", "heights[1] has 1 entries");
  EXPECT_REFUSED(Shape(HeightField{{row, {0 * m, std::numeric_limits<double>::infinity() * m}}}), "heights", "finite");
  EXPECT_REFUSED(Shape(HeightField{{row, row}, 0 * m}), "cell", "more than zero");
  EXPECT_REFUSED(Shape(HeightField{{row, row}, 1 * m, {"a"}}), "cell_materials", "0 rows");
  EXPECT_REFUSED(Shape(HeightField{{row, row}, 1 * m, {"a"}, {{1}}}), "cell_materials", "index 1");
  EXPECT_REFUSED(Shape(Compound{}), "parts", "empty");
  EXPECT_REFUSED(Shape(Compound{{Box{}, Shape()}}), "parts", "parts[1] has no shape");
  EXPECT_REFUSED(Shape(Compound{{Box{}}, {"a", "b"}}), "materials", "1 parts");
  EXPECT_REFUSED(Shape(Cylinder{1 * m, 0 * m}), "length", "more than zero");
  EXPECT_REFUSED(Shape(Cone{-1 * m}), "radius", "more than zero");
}

}  // namespace
}  // namespace visviva::detail
