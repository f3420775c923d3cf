// Round, concave and composite shapes at rest and rolling.
#include "levels/meshes.hpp"

namespace visviva::test {
namespace {

std::vector<Shape> grounds() {
  return {Plane{}, at(Box{Vec3{400, 2, 400} * m}, -up), sheet(400, 400, 20),
          at(HeightField{std::vector(201, std::vector<Length>(201)), 2 * m}, {-200, 0, -200})};
}

TEST(Cylinder, RollsDownhillAtTwoThirds) {
  for (const Shape& ground : grounds()) {
    for (const auto& [radius, angle] : {std::pair(0.5, 20 * deg), std::pair(0.03, 5 * deg), std::pair(2.0, 40 * deg)}) {
      World world = laboratory({.friction = 0.5});
      const Slope slope(angle, 25 * deg);
      add_static(world, ground, {}, slope.tilt);
      const Body log = world.add_body({.shape = Cylinder{radius * m, 2 * radius * m},
                                       .position = slope.normal * radius * m,
                                       .rotation = Rotation::between(up, slope.side)});
      run(world, 0.5);
      const Vec3 before = velocity(log);
      run(world, 2);
      const double acceleration = -dot(velocity(log) - before, slope.uphill) / 2;
      EXPECT_NEAR(acceleration / (gravity * sin(angle) * 2 / 3), 1, 1e-3) << radius << " " << ground.geometry().index();
      EXPECT_NEAR(dot(position(log), slope.side), 0, 0.01 * radius);
    }
  }
}

TEST(Cylinder, TopplesWhenItsCenterPassesItsRim) {
  for (const Angle heading : {0 * deg, 33 * deg, 45 * deg}) {
    for (const double share : {0.85, 1.05}) {
      World world = laboratory({.friction = 2});
      const Slope slope(std::atan(0.4 * share) * rad, heading);
      slope.add_to(world);
      const Body can = slope.lay(world, Cylinder{0.2 * m, 1 * m}, 0.5, 10);
      run(world, 4);
      EXPECT_EQ(dot(can.rotation() * up, slope.normal) > 0.99, share < 1) << to_si(heading);
    }
  }
}

TEST(Cylinder, FeelsRollingResistanceOnItsSide) {
  World world = laboratory({.rolling_resistance = 0.05});
  add_static(world, Plane{});
  const Body log = world.add_body({.shape = Cylinder{0.5 * m, 1 * m},
                                   .position = 0.5 * up * m,
                                   .rotation = Rotation::about({1, 0, 0}, 90 * deg),
                                   .velocity = Vec3{2, 0, 0} * m / s,
                                   .angular_velocity = Vec3{0, 0, -4} * rad / s});
  run(world, 2);
  EXPECT_NEAR(velocity(log).x, 2 - 2 * 0.05 * gravity * 2 / 3, 0.01);
}

TEST(Cone, RollsAroundItsTip) {
  World world = laboratory();
  add_static(world, Plane{});
  const Angle half_angle = std::atan(0.3) * rad;
  const Rotation lying = Rotation::about({0, 0, 1}, 90 * deg + half_angle);
  const Vec3 tip = 0.5 * up;
  const Body cone = world.add_body({.shape = Cone{0.3 * m, 1 * m}, .position = -(lying * tip) * m, .rotation = lying});
  const Vec3 turning{2, 0, 0};
  cone.set_angular_velocity(turning * rad / s);
  cone.set_velocity(cross(turning, to_si(cone.center_of_mass())) * m / s);
  const double start = to_si(world.kinetic_energy());
  run(world, 10, [&] { ASSERT_LT(magnitude(to_si(cone.pose().point_to_world(tip * m))), 0.02); });
  EXPECT_NEAR(to_si(world.kinetic_energy()) / start, 1, 0.1);
}

TEST(EveryShape, RestsOnEveryGroundAndSleeps) {
  const std::vector<Shape> shapes{Sphere{0.25 * m},       cube(0.5),  Cylinder{0.3 * m, 0.5 * m},
                                  Cone{0.3 * m, 0.5 * m}, stool(0.5), box_mesh({1, 0.5, 0.7}),
                                  torus(0.75, 0.25)};
  for (const Shape& ground : grounds()) {
    for (const Shape& shape : shapes) {
      SCOPED_TRACE(testing::Message() << &shape - shapes.data() << " on " << ground.geometry().index());
      World world;
      add_static(world, ground);
      const Body body = world.add_body(
          {.shape = shape, .position = Vec3{0.1, 0.8, 0.05} * m, .rotation = Rotation::about({1, 0, 2}, 3 * deg)});
      run(world, 3);
      EXPECT_NEAR(position(body).y, 0.25, 0.002);
      EXPECT_TRUE(body.asleep());
      Force load;
      for (const Contact& contact : body.contacts()) load += contact.force.y;
      EXPECT_NEAR(to_si(load) / to_si(body.mass()), 9.80665, 0.1);
    }
  }
}

TEST(Stacks, OfCansRingsAndMeshCubesStand) {
  const std::vector<Shape> shapes{Cylinder{0.4 * m, 0.5 * m}, torus(0.75, 0.25), box_mesh({1, 0.5, 1}), stool(0.5)};
  for (const Shape& shape : shapes) {
    World world = laboratory();
    add_static(world, sheet(8, 8, 1));
    std::vector<Body> stack;
    stack.reserve(5);
    for (int i = 0; i < 5; ++i)
      stack.push_back(world.add_body({.shape = shape,
                                      .position = Vec3{0.004 * i, 0.26 + 0.52 * i, 0} * m,
                                      .rotation = Rotation::about(up, 2.0 * i * deg)}));
    run(world, 6);
    EXPECT_NEAR(position(stack.back()).y, 2.25, 0.02) << &shape - shapes.data();
    EXPECT_LT(magnitude(velocity(stack.back())), 0.01) << &shape - shapes.data();
  }
}

TEST(ConcaveMesh, LetsABallThroughItsHoleAndHoldsALargerOne) {
  World world = laboratory();
  add_static(world, Plane{});
  world.add_body({.shape = torus(0.75, 0.25, 48, 24), .position = 0.25 * up * m});
  const Body small = world.add_body({.shape = Sphere{0.05 * m}, .position = 1 * up * m});
  const Body large = world.add_body({.shape = Sphere{0.8 * m}, .position = 2 * up * m});
  run(world, 3);
  EXPECT_NEAR(position(small).y, 0.05, 0.002);
  EXPECT_NEAR(position(large).y, 0.25 + std::sqrt(1.05 * 1.05 - 0.75 * 0.75), 0.01);
}

TEST(ConcaveMesh, RingsHangAsAChain) {
  World world = laboratory();
  const Shape ring = torus(0.5, 0.1);
  std::vector<Body> links;
  links.reserve(5);
  for (int i = 0; i < 5; ++i)
    links.push_back(
        world.add_body({.type = i == 0 ? BodyType::Static : BodyType::Dynamic,
                        .shape = ring,
                        .position = -0.7 * i * up * m,
                        .rotation = Rotation::about(i % 2 == 0 ? Vec3{1, 0, 0} : Vec3{0, 0, 1}, 90 * deg)}));
  run(world, 1);
  links.back().set_velocity(Vec3{3, 0, 1} * m / s);
  run(world, 5, [&] {
    for (std::size_t i = 1; i < links.size(); ++i)
      ASSERT_LT(magnitude(position(links[i]) - position(links[i - 1])), 0.84);
  });
}

TEST(OpenMesh, IsAThinShellOnceItHasAMass) {
  Mesh tray = box_mesh({1, 0.4, 1});
  tray.triangles.erase(tray.triangles.begin() + 6, tray.triangles.begin() + 8);
  World world = laboratory();
  add_static(world, sheet(8, 8, 1));
  const Body body = world.add_body({.shape = tray, .mass = 5 * kg, .position = 0.5 * up * m});
  const Body ball = world.add_body({.shape = Sphere{0.1 * m}, .position = 1.5 * up * m});
  run(world, 3);
  EXPECT_NEAR(position(body).y, 0.2, 0.006);
  EXPECT_NEAR(position(ball).y, 0.1, 0.006);
}

TEST(Groove, HoldsABallByBothSides) {
  World world = laboratory({.friction = 0});
  add_static(world,
             grid_mesh(2, 1, [](double i, double j) { return Vec3{4 * (i - 1), 3 * std::abs(i - 1), 8 * j - 4}; }));
  const Body ball = world.add_body({.shape = Sphere{0.4 * m}, .mass = 8 * kg, .position = 0.6 * up * m});
  run(world, 2);
  EXPECT_NEAR(position(ball).y, 0.4 / 0.8, 0.001);
  ASSERT_EQ(ball.contacts().size(), 2U);
  for (const Contact& contact : ball.contacts())
    EXPECT_NEAR(to_si(magnitude(contact.force)), 8 * gravity / 2 / 0.8, 0.2);
}

TEST(HeightField, LiftsWhatStartsHalfBuried) {
  World world = laboratory();
  add_static(world, grounds().back());
  const Body ball = world.add_body({.shape = Sphere{0.5 * m}, .position = Vec3{0.3, -0.2, 0.4} * m});
  const Body crate = world.add_body({.shape = cube(1), .position = Vec3{4, -0.2, 0} * m});
  run(world, 3);
  EXPECT_NEAR(position(ball).y, 0.5, 0.002);
  EXPECT_NEAR(position(crate).y, 0.5, 0.002);
}

TEST(FlatWorld, PartsWhatOverlapsByMoreThanItIsThick) {
  World world({.plane = WorldPlane::XY});
  add_static(world, Box{Vec3{100, 10, 1} * m}, {0, -5, 0});
  const Body square = world.add_body({.shape = Box{Vec3{4, 4, 1} * m}, .position = Vec3{-20, 0.8, 0} * m});
  const Body lower = world.add_body({.shape = circle(2 * m), .position = Vec3{0, 2, 0} * m});
  const Body upper = world.add_body({.shape = circle(2 * m), .position = Vec3{2, 2, 0} * m});
  run(world, 3);
  EXPECT_NEAR(position(square).y, 2, 0.01);
  EXPECT_GT(magnitude(position(upper) - position(lower)), 3.98);
}

TEST(Materials, OfTrianglesCellsAndPartsSetTheFriction) {
  Mesh mesh = sheet(40, 4, 4);
  mesh.materials = {"ice", ""};
  for (std::size_t i = 0; i < mesh.triangles.size(); ++i) mesh.triangle_materials.push_back(i < 10 ? 0 : 1);
  const HeightField field{std::vector(3, std::vector<Length>(2)), 20 * m, {"", "ice"}, {{1}, {0}}};
  const Box slab{Vec3{20, 1, 4} * m};
  const Compound slabs{{at(slab, {-10, -0.5, 0}), at(slab, {10, -0.5, 0})}, {"ice", ""}};
  for (const Shape& floor : {Shape(mesh), at(field, {-20, 0, -10}), Shape(slabs), Shape(Compound{{mesh}})}) {
    World world = laboratory({.friction = 0.3});
    world.set_material({.name = "ice", .friction = 0});
    add_static(world, floor);
    const Body puck = world.add_body(
        {.shape = Box{Vec3{0.2, 0.1, 0.2} * m}, .position = Vec3{-6, 0.05, 0} * m, .velocity = Vec3{6, 0, 0} * m / s});
    run(world, 0.9);
    EXPECT_NEAR(velocity(puck).x, 6, 1e-3);
    run(world, 3);
    EXPECT_NEAR(position(puck).x, 36 / (2 * 0.3 * gravity), 0.15);
  }
}

TEST(Materials, OfPartsSetTheirDensities) {
  World world;
  world.set_material({.name = "steel", .density = 8000 * kg / (m * m * m)});
  const Body hammer = world.add_body({.shape = Compound{{cube(1), at(cube(1), {3, 0, 0})}, {"", "steel"}}});
  EXPECT_NEAR(to_si(hammer.mass()), 9000, 1e-9);
  EXPECT_NEAR(to_si(hammer.center_of_mass().x), 3 * 8.0 / 9, 1e-12);
  world.set_material({.name = "steel", .density = 2000 * kg / (m * m * m)});
  EXPECT_NEAR(to_si(hammer.center_of_mass().x), 2, 1e-12);
}

TEST(Collisions, OfAnyTwoShapesKeepMomentumAndGainNoEnergy) {
  Random random(4);
  std::vector<Shape> shapes = mixed_shapes(random, 1);
  shapes.insert(shapes.end(), {stool(1), torus(0.5, 0.3, 12, 6), box_mesh({1, 0.6, 0.8})});
  for (const Shape& first : shapes) {
    for (const Shape& second : shapes) {
      SCOPED_TRACE(testing::Message() << &first - shapes.data() << " and " << &second - shapes.data());
      World world = laboratory({.restitution = random.between(0, 0.8)}, 0);
      const Body a = world.add_body({.shape = first, .rotation = random.pose({}).rotation});
      const Body b = world.add_body({.shape = second,
                                     .position = Vec3{-3, 0.25, 0} * m,
                                     .rotation = random.pose({}).rotation,
                                     .velocity = Vec3{random.between(4, 30), 0, 0} * m / s});
      const Vec3 momentum = to_si(world.momentum());
      const double start = energy(world);
      run(world, 1);
      EXPECT_LT(magnitude(to_si(world.momentum()) - momentum), 1e-5 * momentum.x);
      EXPECT_LT(energy(world), start);
      EXPECT_GT(velocity(a).x, 0) << velocity(b).x;
    }
  }
}

}  // namespace
}  // namespace visviva::test
