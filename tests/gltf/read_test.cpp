#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>

#include <filesystem>
#include <fstream>
#include <set>
#include <string>

#include "gltf/model.hpp"
#include "support/data.hpp"
#include "support/random.hpp"
#include "support/refusal.hpp"
#include "visviva/shape_files.hpp"

namespace visviva::detail {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr double g = 9.80665;
constexpr const char* quarter_about_y = R"("rotation": [0, 0.7071067811865476, 0, 0.7071067811865476])";

TEST_F(Gltf, MotionIsInTheFrameOfItsNode) {
  const Scene scene = read(std::string("{") + quarter_about_y + R"(, "scale": [2, 2, 2], "children": [1]},
    {"name": "a", "translation": [1, 0, 0], physics{"collider": {"geometry": {"shape": 0}}, "motion": {"mass": 3,
      "centerOfMass": [0, 0, 0.25], "linearVelocity": [1, 0, 0], "angularVelocity": [0, 0, 2], "gravityFactor": -0.5,
      "inertiaDiagonal": [1, 2, 2.5], "inertiaOrientation": [0.5, 0.5, 0.5, 0.5]}}})");
  const World world = make_world(scene);
  const Body body = world.body("a");
  EXPECT_TRUE(is_near(body.center_of_mass(), {0.5, 0, -2}, 1e-12));
  EXPECT_NEAR(to_si(body.shape().volume()), 8, 1e-12);
  // The second principal axis lies along the node's z, and so along the world's x.
  EXPECT_TRUE(is_near(body.angular_momentum(), {2 * 2, 0, 0}, 1e-12));
  EXPECT_TRUE(is_near(after(scene, 1).body("a").center_of_mass(), {0.5, g / 4, -3}, 1e-9));
  EXPECT_TRUE(scene.warnings.empty());
}

TEST_F(Gltf, AMirroredBodyMovesAsItsMirrorImage) {
  const std::string body =
      R"(, "children": [1]}, {"name": "a", "translation": [1, 2, 3], "rotation": [0.1, 0.3, 0.5, 0.8],
    physics{"collider": {"geometry": {"mesh": 0, "convexHull": true}}, "motion": {"linearVelocity": [1, 2, 3],
      "angularVelocity": [3, 2, 1], "inertiaDiagonal": [3, 4, 5], "inertiaOrientation": [0.6, 0.2, 0.1, 0.7]}}})";
  const World plain = after(read(R"({"scale": [1, 1, 1])" + body), 1);
  const World mirrored =
      after(read(R"({"scale": [1, -1, 1])" + body, "", "", "", {"world.gravity=[0, 9.80665, 0]"}), 1);
  EXPECT_TRUE(
      is_near(mirrored.body("a").center_of_mass(), scale(raw(plain.body("a").center_of_mass()), {1, -1, 1}), 1e-9));
  EXPECT_TRUE(is_near(mirrored.body("a").angular_velocity(),
                      scale(raw(plain.body("a").angular_velocity()), {-1, 1, -1}), 1e-3));
}

TEST_F(Gltf, ShapesHaveTheirVolumes) {
  const auto volume = [&](const std::string& geometry, const std::string& shape = "",
                          const std::string& scale = "1, 1, 1") {
    const Scene scene = read(R"({"scale": [)" + scale + R"(], "children": [1]}, {"rotation": [0, 0, 0.3, 0.9],
      physics{"collider": {"geometry": {)" +
                                 geometry + R"(}}}}, {"mesh": 0, "scale": [5, 5, 5], "children": [3]},
      {"mesh": 0, "translation": [9, 0, 0], "scale": [-2, 1, 1]})",
                             "", shape);
    return to_si(scene.bodies[0].shape.volume());
  };
  const auto round = [&](const std::string& type, double bottom, double top) {
    return volume(R"("shape": 2)", R"(, {"type": ")" + type + R"(", ")" + type +
                                       R"(": {"height": 5, "radiusBottom": )" +
                                       std::to_string(static_cast<int>(bottom)) + R"(, "radiusTop": )" +
                                       std::to_string(static_cast<int>(top)) + "}}") /
           half_turn;
  };
  EXPECT_NEAR(volume(R"("shape": 0)", "", "1, -2, 3"), 6, 1e-9);
  EXPECT_NEAR(volume(R"("shape": 1)", "", "-2, 2, 2"), half_turn * 4 / 3, 1e-9);
  EXPECT_NEAR(volume(R"("shape": 1)", "", "1, 2, 3"), half_turn, 0.01 * half_turn);
  EXPECT_NEAR(volume(R"("mesh": 0)", "", "-1, 2, 3"), 6, 1e-9);
  EXPECT_NEAR(volume(R"("node": 2)"), 3, 1e-9);
  EXPECT_NEAR(round("cylinder", 1, 1), 5, 1e-9);
  EXPECT_NEAR(round("cylinder", 0, 3), 15, 1e-9);
  EXPECT_NEAR(round("cylinder", 2, 1), 5 * 7 / 3.0, 0.04);
  EXPECT_NEAR(round("capsule", 1, 1), 5 + 4 / 3.0, 1e-9);
  // The side touches at a sine of 3/5: caps of heights 6.4 and 0.4, and a frustum of radii 3.2 and 0.8 and height 3.2.
  const double tapered = (6.4 * 6.4 * (12 - 6.4) + 0.4 * 0.4 * (3 - 0.4) + 3.2 * (3.2 * 3.2 + 3.2 * 0.8 + 0.64)) / 3;
  EXPECT_NEAR(round("capsule", 4, 1), tapered, 0.01 * tapered);
}

TEST_F(Gltf, APlaneEndsIfItHasASize) {
  const auto height = [&](const std::string& sizes, const std::string& x) {
    return to_si(
        after(
            read(
                R"({"scale": [3, 3, 3], physics{"collider": {"geometry": {"shape": 2}}}}, {"name": "a", "translation": [)" +
                    x + R"(, 1, 0], physics{"motion": {}, "collider": {"geometry": {"shape": 1}}}})",
                "", R"(, {"type": "plane", "plane": {)" + sizes + "}}"),
            1)
            .body("a")
            .position()
            .y);
  };
  EXPECT_NEAR(height("", "500"), 0.5, 0.01);
  EXPECT_NEAR(height(R"("sizeX": 2, "sizeZ": 1)", "2.9"), 0.5, 0.01);
  EXPECT_NEAR(height(R"("sizeX": 2, "sizeZ": 1)", "3.6"), 1 - g / 2, 1e-6);
}

TEST_F(Gltf, ChildrenMakeOneBodyUnlessTheyMove) {
  const Scene scene =
      read(R"({"name": "a", "children": [1, 2], physics{"motion": {}, "collider": {"geometry": {"shape": 0}}}},
    {"mesh": 0, "translation": [2, 0, 0], physics{"collider": {"geometry": {"shape": 0}}}},
    {"name": "a", "translation": [0, 5, 0], physics{"motion": {"isKinematic": true}}}, {"mesh": 0})");
  const World world = make_world(scene);
  ASSERT_EQ(scene.bodies.size(), 2);
  EXPECT_NEAR(to_si(world.body("a").mass()), 2000, 1e-9);
  EXPECT_TRUE(is_near(world.body("a").center_of_mass(), {1, 0, 0}, 1e-12));
  EXPECT_EQ(world.body("a_2").type(), BodyType::Kinematic);
  ASSERT_EQ(scene.visuals.size(), 2);
  EXPECT_EQ(scene.visuals[0].body, "a");
  EXPECT_EQ(scene.visuals[0].color, (Color{255, 128, 0}));
  EXPECT_TRUE(is_near(scene.visuals[0].shape.placement().position, {2, 0, 0}, 0));
  EXPECT_EQ(scene.visuals[1].body, "world");
}

TEST_F(Gltf, ZeroInertiaIsInfinite) {
  const auto spin = [&](const std::string& moments) {
    return after(read(R"({"name": "a", physics{"motion": {"mass": 1, "inertiaDiagonal": [)" + moments + R"(]},
      "collider": {"geometry": {"shape": 0}}}})",
                      "", "", "", {"body.a.torque=[1, 1, 1]"}),
                 0.1)
        .body("a")
        .angular_velocity();
  };
  EXPECT_TRUE(is_near(spin("0, 0, 0"), {}, 0));
  EXPECT_TRUE(is_near(spin("0, 2, 0"), {0, 0.05, 0}, 1e-5));
}

TEST_F(Gltf, MaterialsCombineByTheirModes) {
  const auto friction = [&](const std::string& first, const std::string& second) {
    const auto material = [](const char* value, const std::string& mode) {
      return std::string(R"({"staticFriction": 1, "dynamicFriction": )") + value +
             (mode.empty() ? "" : R"(, "frictionCombine": ")" + mode + '"') + "}";
    };
    const Scene scene = read(R"({physics{"collider": {"geometry": {"shape": 2}, "physicsMaterial": 0}}},
      {"name": "a", "translation": [0, 0.5, 0], physics{"motion": {"linearVelocity": [9, 0, 0]},
       "collider": {"geometry": {"shape": 0}, "physicsMaterial": 1}}})",
                             R"("physicsMaterials": [)" + material("0.2", first) + ", " + material("0.6", second) + "]",
                             R"(, {"type": "plane"})");
    return (9 - to_si(after(scene, 1).body("a").velocity().x)) / g;
  };
  EXPECT_NEAR(friction("", ""), 0.4, 0.005);
  EXPECT_NEAR(friction("maximum", "average"), 0.4, 0.005);
  EXPECT_NEAR(friction("maximum", "minimum"), 0.2, 0.005);
  EXPECT_NEAR(friction("multiply", "maximum"), 0.6, 0.005);
  EXPECT_NEAR(friction("", "multiply"), 0.12, 0.005);
}

TEST_F(Gltf, EachColliderOfABodyHasItsOwnFilter) {
  // The lower cube passes through the floor, and the upper one comes to rest on it.
  const Scene scene = read(
      R"({"translation": [0, -0.5, 0], "scale": [9, 1, 9], physics{"collider": {"geometry": {"shape": 0}, "collisionFilter": 0}}},
    {"name": "a", "translation": [0, 1, 0], "children": [2], physics{"motion": {"mass": 6}, "collider": {"geometry": {"shape": 0}, "collisionFilter": 1}}},
    {"name": "top", "translation": [0, 2, 0], physics{"collider": {"geometry": {"shape": 0}}}})",
      R"("collisionFilters": [{"collisionSystems": ["floor"]}, {"notCollideWithSystems": ["floor"]}])");
  const World world = after(scene, 3);
  EXPECT_TRUE(is_near(world.body("a").position(), {0, -1.5, 0}, 0.01));
  EXPECT_NEAR(to_si(world.body("a").mass() + world.body("top").mass()), 6, 1e-12);
}

TEST_F(Gltf, FiltersMayHaveMoreSystemsThanThereAreLayers) {
  std::string nodes = R"({physics{"collider": {"geometry": {"shape": 2}, "collisionFilter": 0}}})";
  std::string filters = R"("collisionFilters": [{"collideWithSystems": ["s7", "s39"]})";
  for (int i = 1; i < 40; ++i) {
    const std::string number = std::to_string(i);
    nodes += replaced_all(
        R"(, {"translation": [#0, 0.5, 0], physics{"motion": {}, "collider": {"geometry": {"shape": 1}, "collisionFilter": #}}})",
        "#", number);
    filters += replaced_all(R"(, {"collisionSystems": ["s#"]})", "#", number);
  }
  std::set<std::string> held;
  const World world = after(read(nodes, filters + "]", R"(, {"type": "plane"})"), 0.5);
  for (const Body& body : world.bodies()) {
    if (to_si(body.position().y) > 0.4) held.insert(body.name());
  }
  EXPECT_THAT(held, ElementsAre("node39", "node7"));
}

TEST_F(Gltf, ATriggerMovesWithItsBody) {
  const Scene scene = read(
      R"({"name": "a", "children": [1], physics{"motion": {"mass": 1, "gravityFactor": 0, "linearVelocity": [1, 0, 0]},
      "collider": {"geometry": {"shape": 1}}}},
    {"name": "feeler", "children": [2], physics{"trigger": {"nodes": [2]}}},
    {"translation": [0, 2, 0], physics{"trigger": {"geometry": {"shape": 1}}}},
    {"name": "post", "translation": [2, 2, 0], physics{"collider": {"geometry": {"shape": 0}}}})");
  World world = make_world(scene);
  std::vector<double> times;
  while (to_si(world.time()) < 4) {
    world.step();
    for (const Event& event : world.events()) {
      EXPECT_EQ(event.a, world.body("feeler").id());
      times.push_back(to_si(event.time));
    }
  }
  EXPECT_THAT(times, ElementsAre(testing::DoubleNear(1, 0.02), testing::DoubleNear(3, 0.02)));
  EXPECT_NEAR(to_si(world.body("a").velocity().x), 1, 1e-6);
}

/// A cube of 2 kg and 1 kg m² that is tied to the world.
class GltfJoint : public Gltf {
 protected:
  [[nodiscard]] Scene tied(const std::string& rules, const std::string& motion = R"("gravityFactor": 0)",
                           const std::string& pose = "", const std::string& scale = "1, 1, 1") const {
    return read(
        R"({"scale": [)" + scale +
            R"(], "children": [1, 2]}, {"name": "j", physics{"joint": {"connectedNode": 2, "joint": 0}}},
      {"name": "a", )" +
            pose +
            R"( physics{"collider": {"geometry": {"shape": 0}}, "motion": {"mass": 2, "inertiaDiagonal": [1, 1, 1], )" +
            motion + "}}}",
        R"("physicsJoints": [{)" +
            replaced_all(replaced_all(rules, "LOCK", R"("min": 0, "max": 0)"), "PIN",
                         R"({"linearAxes": [0, 1, 2], "max": 0})") +
            "}]");
  }
};

TEST_F(GltfJoint, TakesTheSimplestType) {
  const auto type = [&](const std::string& limits) {
    return tied(R"("limits": [)" + limits + "]", R"("gravityFactor": 0)").joints.at(0).type;
  };
  EXPECT_EQ(type(R"(PIN, {"angularAxes": [0, 1, 2], LOCK})"), JointType::Fixed);
  EXPECT_EQ(type("PIN"), JointType::Ball);
  EXPECT_EQ(type(R"(PIN, {"angularAxes": [0, 2], LOCK})"), JointType::Hinge);
  EXPECT_EQ(type(R"(PIN, {"angularAxes": [1], LOCK}, {"angularAxes": [0], "max": 1})"), JointType::Universal);
  EXPECT_EQ(type(R"(PIN, {"angularAxes": [2], LOCK})"), JointType::Universal);
  EXPECT_EQ(type(R"(PIN, {"angularAxes": [0], LOCK})"), JointType::Ball);
  EXPECT_EQ(type(R"({"linearAxes": [0, 1], LOCK}, {"angularAxes": [0, 1, 2], LOCK})"), JointType::Slider);
  EXPECT_EQ(type(R"({"linearAxes": [0, 1, 2], "max": 1})"), JointType::Rope);
  EXPECT_EQ(type(R"({"linearAxes": [1], LOCK})"), JointType::General);
}

TEST_F(GltfJoint, LimitsCountFromItsFramesNotFromTheStart) {
  const World slid = after(
      tied(
          R"("limits": [{"linearAxes": [0, 2], LOCK}, {"angularAxes": [0, 1, 2], LOCK}, {"linearAxes": [1], "min": -2}])",
          R"("gravityFactor": 1)", R"("translation": [0, -0.5, 0],)"),
      2);
  EXPECT_TRUE(is_near(slid.body("a").position(), {0, -2, 0}, 1e-3));
  const World turned =
      after(tied(R"("limits": [PIN, {"angularAxes": [0, 2], LOCK}, {"angularAxes": [1], "min": 0, "max": 2}])",
                 R"("angularVelocity": [0, 1, 0])", std::string(quarter_about_y) + ","),
            2);
  EXPECT_NEAR(to_si(turned.body("a").rotation().angle()), 2, 1e-3);
  const World hung = after(tied(R"("limits": [{"linearAxes": [0, 1, 2], "min": 0.1, "max": 3}])",
                                R"("gravityFactor": 1)", R"("translation": [0, -1, 0],)"),
                           2);
  EXPECT_TRUE(is_near(hung.body("a").position(), {0, -3, 0}, 1e-3));
  const World drawn =
      after(tied(R"("limits": [PIN])", R"("gravityFactor": 0)", R"("translation": [0.1, -0.2, 0.3],)"), 2);
  EXPECT_TRUE(is_near(drawn.body("a").position(), {}, 1e-3));
}

TEST_F(GltfJoint, TwoAnglesMakeACone) {
  const World world =
      after(tied(R"("limits": [PIN, {"angularAxes": [0, 1], "max": 0.5}])", R"("angularVelocity": [1, 1, 0])"), 1);
  EXPECT_NEAR(raw(world.body("a").rotation() * Vec3{0, 0, 1}).z, std::cos(0.5), 1e-3);
}

TEST_F(GltfJoint, DrivesFollowTheirLaw) {
  const auto along_z = [&](const std::string& drive, double time, const std::string& scale = "1, 1, 1") {
    const World world = after(tied(R"("limits": [{"linearAxes": [0, 1], LOCK}, {"angularAxes": [0, 1, 2], LOCK}],
      "drives": [{"type": "linear", "axis": 2, )" +
                                       drive + "}]",
                                   R"("gravityFactor": 0)", "", scale),
                              time);
    return std::pair(to_si(world.body("a").position().z), to_si(world.body("a").velocity().z));
  };
  EXPECT_NEAR(along_z(R"("mode": "force", "velocityTarget": 3, "damping": 4)", 0.5).second, 3 * (1 - std::exp(-1)),
              0.01);
  EXPECT_NEAR(along_z(R"("mode": "acceleration", "velocityTarget": 3, "damping": 4)", 0.5).second,
              3 * (1 - std::exp(-2)), 0.01);
  EXPECT_NEAR(along_z(R"("mode": "force", "velocityTarget": 3, "damping": 1000, "maxForce": 1)", 1).second, 0.5, 0.001);
  const std::string spring = R"("mode": "force", "positionTarget": 1, "stiffness": 8)";
  EXPECT_NEAR(along_z(spring, 1).first, 1 - std::cos(2), 0.001);
  EXPECT_NEAR(along_z(spring, 1, "1, 1, -1").first, std::cos(2) - 1, 0.001);
  EXPECT_NEAR(along_z(spring + R"(, "velocityTarget": 2, "damping": 8)", 8).first, 3, 0.01);
}

TEST_F(GltfJoint, ASoftLockIsASpring) {
  const World world = after(
      tied(R"("limits": [{"linearAxes": [0, 1, 2], LOCK, "stiffness": 100, "damping": 20}])", R"("gravityFactor": 1)"),
      3);
  EXPECT_TRUE(is_near(world.body("a").position(), {0, -2 * g / 100, 0}, 1e-3));
}

TEST_F(Gltf, WithoutPhysicsItIsALevel) {
  const Scene scene = read(
      R"({"name": "rock", "mesh": 0, "scale": [2, 2, 2]}, {"mesh": 0, "matrix": [0,1,0,0, 1,0,0,0, 0,0,1,0, 5,0,0,1]})",
      "", "",
      R"(, "extensionsRequired": ["KHR_materials_unlit", "KHR_texture_basisu", "KHR_mesh_quantization"], "cameras": [{}])");
  const World world = make_world(scene);
  EXPECT_EQ(world.body("rock").type(), BodyType::Static);
  EXPECT_NEAR(to_si(world.body("rock").shape().volume()), 8, 1e-12);
  EXPECT_TRUE(is_near(world.body("node1").center_of_mass(), {5.5, 0.25, 0.75}, 1e-12));
  EXPECT_EQ(scene.colors.at("rock"), (Color{255, 128, 0}));
  EXPECT_THAT(scene.warnings,
              ElementsAre(HasSubstr("ignored: KHR_materials_unlit, KHR_texture_basisu"), HasSubstr("cameras")));
}

TEST_F(Gltf, AFaultInLooksIsOnlyAWarning) {
  const Scene scene = read(R"({"mesh": 7, physics{"collider": {"geometry": {"shape": 0}, "bounce": 1}}})");
  EXPECT_THAT(scene.warnings,
              ElementsAre(HasSubstr(R"("bounce" is unknown)"), HasSubstr("nodes[0].mesh = 7 is out of range")));
  EXPECT_REFUSED(read(R"({physics{"collider": {"geometry": {"mesh": 7}}}})"),
                 "nodes[0].extensions.KHR_physics_rigid_bodies.collider.geometry.mesh", "a.gltf: nodes[0]");
  EXPECT_REFUSED(read(R"({"children": [1]}, {"children": [0]})"), "nodes", "their own ancestors");
}

TEST_F(Gltf, DracoIsDecoded) {
  const std::array<std::array<float, 3>, 4> points{{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 3}}};
  draco::TriangleSoupMeshBuilder builder;
  builder.Start(4);
  const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
  std::uint32_t face = 0;
  for (const auto& [a, b, c] : {std::array{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}})
    builder.SetAttributeValuesForFace(id, draco::FaceIndex(face++), points.at(a).data(), points.at(b).data(),
                                      points.at(c).data());
  draco::EncoderBuffer encoded;
  ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
  folder_.write("a.bin", {encoded.data(), encoded.size()});
  folder_.write("a.gltf",
                replaced_all(R"({"asset": {"version": "2.0"}, "meshes": [{"primitives": [{"attributes": {"POSITION": 0},
    "extensions": {"KHR_draco_mesh_compression": {"bufferView": 0, "attributes": {"POSITION": 0}}}}]}],
    "accessors": [{"componentType": 5126, "count": 4, "type": "VEC3"}], "bufferViews": [{"buffer": 0, "byteLength": #}],
    "buffers": [{"uri": "a.bin", "byteLength": #}]})",
                             "#", std::to_string(encoded.size())));
  EXPECT_NEAR(to_si(Shape(read_mesh(folder_ / "a.gltf")).volume()), 1, 1e-9);
}

TEST_F(Gltf, LoadsOrIsRefusedWhenDamaged) {
  write_scene(read_scene(VISVIVA_SOURCE_DIR "/examples/models/mill.gltf"), folder_ / "whole.glb");
  test::Random random(1);
  for (const std::string& whole :
       {contents_of(VISVIVA_SOURCE_DIR "/examples/models/mill.gltf"), folder_.read("whole.glb")}) {
    for (int trial = 0; trial < 200; ++trial) {
      std::string bytes = whole;
      const auto start = static_cast<std::size_t>(random.between(0, 3500));
      bytes.at(std::min(bytes.find_first_of("0123456789", start), bytes.size() - 1)) = "0139"[trial % 4];
      folder_.write("a.glb", bytes);
      try {
        after(read_scene(folder_ / "a.glb"), 0.02);
      } catch (const Error& error) {
        EXPECT_THAT(error.what(), HasSubstr("a.glb"));
      }
    }
  }
}

TEST(GltfFiles, LoadUnlessTheValidatorFindsAnErrorInThePhysics) {
  const std::filesystem::path folder = test::data_folder(VISVIVA_SOURCE_DIR) / "gltf";
  std::ifstream table(folder / "validator" / "expected.csv");
  if (!table) GTEST_SKIP() << folder << " is absent; set VISVIVA_DATA";
  std::string row;
  int files = 0;
  for (std::getline(table, row); std::getline(table, row); ++files) {
    const std::string name = row.substr(0, row.find(','));
    const std::string counts = row.substr(name.size(), 5);
    // An empty list says nothing wrong.
    if (counts[1] != '0' && row.find("EMPTY_ENTITY") == std::string::npos) {
      EXPECT_THAT([&] { return read_scene(folder / "validator" / name); },
                  testing::ThrowsMessage<Error>(HasSubstr(name)));
      continue;
    }
    const Scene scene = read_scene(folder / "validator" / name);
    after(scene, 0.1);
    if (counts[3] != '0') {
      EXPECT_THAT(scene.warnings, testing::Contains(HasSubstr("is unknown"))) << name;
    }
  }
  EXPECT_EQ(files, 44);
}

TEST(GltfFiles, OfAnotherProgramMoveAsTheyShould) {
  const std::filesystem::path folder = test::data_folder(VISVIVA_SOURCE_DIR) / "gltf" / "mesheditor-gpl";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << folder << " is absent; set VISVIVA_DATA";
  const auto run = [&](const std::string& name, double time) {
    return after(read_scene(folder / (name + ".gltf")), time);
  };
  EXPECT_TRUE(is_near(run("FallingCube", 3).body("Cube").position(), {0, 1, 0}, 0.01));
  EXPECT_TRUE(is_near(run("RollingVsSliding_a_Rolling", 1).body("Rolling").velocity(), {0.1, 0, 0}, 1e-3));
  // The drive makes up for friction by lagging.
  EXPECT_TRUE(is_near(run("RollingVsSliding_b_Sliding", 1).body("Sliding").velocity(),
                      {0.1 - 0.3 * 0.5 * g / 1000, 0, 0}, 1e-3));
  EXPECT_TRUE(
      is_near(run("FrictionLadder_c_FullGrip", 0.5).body("Full grip").velocity(), {1 - 0.075 * g / 2, 0, 0}, 0.01));
  const World pile = run("Pile", 0.1);
  EXPECT_EQ(pile.bodies().size(), 6);
  EXPECT_NEAR(to_si(pile.body("Bracket").shape().volume()), 0.04 * (0.1 * 0.02 + 0.02 * 0.07), 1e-12);
  // It falls 0.25 m, and rises by the square of the restitution.
  const double fall = std::sqrt(2 * 0.25 / g);
  EXPECT_NEAR(to_si(run("Separation_a_Bouncing", 1.9 * fall).body("Bouncing").position().y), 0.0259 + 0.81 * 0.25,
              0.005);
}

}  // namespace
}  // namespace visviva::detail
