// Three IFToMM multibody benchmarks at a step of 1 ms. Their data is not part of the project, and they are skipped
// without it. VISVIVA_DATA says where it is.

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "joints/rig.hpp"
#include "support/data.hpp"

namespace visviva::test {
namespace {

using Json = nlohmann::json;

std::filesystem::path data_folder() { return test::data_folder(VISVIVA_SOURCE_DIR) / "multibody"; }

Vec3 vector_of(const Json& list) { return {list.at(0), list.at(1), list.size() > 2 ? list[2].get<double>() : 0}; }

Vec3 axis_named(const std::string& name) {
  if (name == "x") return x_axis;
  return name == "y" ? up : z_axis;
}

World world_for(const Json& problem) {
  return World({.gravity = vector_of(problem.at("gravity")) * m / (s * s), .step = 1 * ms, .sleep = false});
}

/// Its own x runs along it.
Body add_bar(World& world, const Vec3& from, const Vec3& to, double mass, double axial, double transverse) {
  return world.add_body({.mass = mass * kg,
                         .inertia = Vec3{axial, transverse, transverse} * kg * m * m,
                         .position = (from + to) / 2 * m,
                         .rotation = Rotation::between(x_axis, to - from)});
}

void launch(const Body& body, const Vec3& linear, const Vec3& angular) {
  body.set_velocity(linear * m / s);
  body.set_angular_velocity(angular * rad / s);
}

class Published : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(data_folder())) GTEST_SKIP() << data_folder() << " is absent; set VISVIVA_DATA";
  }
  static Json read_problem(const char* name) {
    return Json::parse(std::ifstream(data_folder() / "benchmarks.json")).at(name);
  }
};

// Twice a turn all its bars lie in one line, where it could fold another way.
TEST_F(Published, DoubleFourBar) {
  const Json problem = read_problem("double_four_bar");
  World world = world_for(problem);
  const double mass = problem.at("bar_mass");
  const double length = problem.at("bar_length");
  const auto add_rod = [&](const Vec3& from, const Vec3& to) {
    const double transverse = mass * length * length / 12;
    return add_bar(world, from, to, mass, 1e-3 * transverse, transverse);  // none turns about its length
  };
  std::vector<Body> cranks;
  Vec3 last_tip;
  for (const Json& place : problem.at("ground_pivots")) {
    const Vec3 pivot = vector_of(place);
    const Vec3 tip = pivot + length * up;
    const Body crank = add_rod(pivot, tip);
    launch(crank, x_axis / 2, -z_axis / length);
    add_hinge(world, {}, crank, pivot);
    if (!cranks.empty()) {
      const Body coupler = add_rod(last_tip, tip);
      launch(coupler, x_axis, {});
      add_hinge(world, cranks.back(), coupler, last_tip);
      add_hinge(world, crank, coupler, tip);
    }
    cranks.push_back(crank);
    last_tip = tip;
  }
  const Json& reference = problem.at("reference");
  run(world, reference.at("t"));
  const Vec3 tip = position(cranks[0]) + cranks[0].rotation() * (length / 2 * x_axis);
  EXPECT_TRUE(is_near(tip, vector_of(reference.at("position")), 0.005));
}

TEST_F(Published, SpatialSliderCrank) {
  const Json problem = read_problem("slider_crank");
  World world = world_for(problem);
  const Json& crank_data = problem.at("crank");
  const Json& rod_data = problem.at("rod");
  const Json& slider_data = problem.at("slider");
  const Vec3 pivot = vector_of(crank_data.at("pivot"));
  const Vec3 pin = pivot + crank_data.at("length").get<double>() * z_axis;
  const Vec3 end = vector_of(slider_data.at("position"));

  const Vec3 moments = vector_of(crank_data.at("inertia_about_com"));
  const Vec3 spin = vector_of(crank_data.at("angular_velocity"));
  const Body crank = add_bar(world, pivot, pin, crank_data.at("mass"), moments.z, moments.x);
  launch(crank, cross(spin, (pin - pivot) / 2), spin);
  const Body rod =
      add_bar(world, pin, end, rod_data.at("mass"), rod_data.at("inertia_axial"), rod_data.at("inertia_transverse"));
  launch(rod, vector_of(rod_data.at("velocity")), vector_of(rod_data.at("angular_velocity")));
  const Body slider = add_part(world, end, slider_data.at("mass"));
  launch(slider, vector_of(slider_data.at("velocity")), {});

  add_hinge(world, {}, crank, pivot, x_axis);
  world.add_joint({.type = JointType::Ball, .between = {crank, rod}, .anchor = pin * m});
  world.add_joint({.type = JointType::Universal,
                   .between = {slider, rod},
                   .anchor = end * m,
                   .axis = x_axis,
                   .second_axis = cross(x_axis, end - pin)});
  world.add_joint({.type = JointType::Slider, .between = {"world", slider}, .axis = x_axis});

  std::ifstream table(data_folder() / problem.at("reference").get<std::string>());
  std::string header;
  std::getline(table, header);
  double time = 0;
  double x = 0;
  for (char comma = 0; table >> time >> comma >> x && time <= 2;) {
    run(world, time - to_si(world.time()));
    EXPECT_NEAR(position(slider).x, x, 0.005) << "at " << time << " s";
  }
  EXPECT_EQ(world.step_count(), 2000);
}

// Its six hinges take 30 freedoms from five bars, and yet it moves.
TEST_F(Published, Bricard) {
  const Json problem = read_problem("bricard");
  World world = world_for(problem);
  const Json& points = problem.at("hinge_points");
  const double mass = problem.at("bar_mass");
  const Vec3 size = vector_of(problem.at("bar_size"));
  ObjectRef last;
  for (std::size_t i = 0; i < points.size(); ++i) {
    ObjectRef next;
    if (i + 1 < points.size()) {
      next = add_bar(world, vector_of(points[i]), vector_of(points[i + 1]), mass, mass * size.y * size.y / 6,
                     mass * (size.x * size.x + size.y * size.y) / 12);
    }
    add_hinge(world, last, next, vector_of(points[i]), axis_named(problem.at("hinge_axes").at(i)));
    last = next;
  }
  const double start = energy(world);
  double drift = 0;
  double most_kinetic = 0;
  run(world, problem.at("duration"), [&] {
    drift = std::max(std::abs(energy(world) - start), drift);
    most_kinetic = std::max(to_si(world.kinetic_energy()), most_kinetic);
  });
  EXPECT_GT(most_kinetic, 1);
  EXPECT_LE(drift, 0.005 * most_kinetic);
}

}  // namespace
}  // namespace visviva::test
