#include <cstring>

#include "cli/program.hpp"
#include "sensors/pictures.hpp"

namespace visviva::detail {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

// The camera's focal length is 3 pixels, and it moves 0.5 m to the right in a step, 10 m from the wall.
constexpr std::string_view watched_wall = R"(
world = { step = "0.5 s", duration = "1 s" }
body = [
  { name = "wall", type = "static", shape = { type = "box", size = [2, 100, 100] }, position = [11, 0, 0] },
  { name = "rig", type = "kinematic", velocity = [0, 0, 1] },
]
sensor = [
  { name = "beam", type = "range", body = "rig" },
  { name = "eye", type = "camera", body = "rig", pixels = [8, 6], fov = "90 deg" },
  { name = "spin", type = "lidar", samples = 4, outputs = ["ply", "pcd"] },
  { name = "imu", type = "imu", body = "rig" },
  { name = "flow", type = "flow", body = "rig" },
]
change = [{ time = "0.5 s", target = "beam", range = "5 m" }]
)";

template <class T>
T at(const std::string& bytes, std::size_t offset) {
  T value{};
  std::memcpy(&value, bytes.substr(offset, sizeof value).data(), sizeof value);
  return value;
}

class SensorFiles : public Program {
 protected:
  SensorFiles() { folder_.write("wall.toml", watched_wall); }
};

TEST_F(SensorFiles, Tables) {
  ASSERT_EQ(visviva("run wall.toml --out data").err, "");
  EXPECT_EQ(folder_.read("data/beam.csv"), "time_s,distance_m\n0,10\n0.5,10\n1,\n");
  EXPECT_THAT(split(folder_.read("data/imu.csv"), '\n'),
              ElementsAre(StartsWith("time_s,fx_mps2"), "0.5,0,9.80665,0,0,0,0", "1,0,9.80665,0,0,0,0"));
  const std::vector<std::string> flow = split(split(folder_.read("data/flow.csv"), '\n').at(1), ',');
  EXPECT_NEAR(std::stod(flow.at(1)), -0.1, 1e-6);
  EXPECT_EQ(flow.at(3), "10");
}

TEST_F(SensorFiles, Frames) {
  ASSERT_EQ(visviva(R"(run wall.toml --out data --set 'sensor.eye.rate=2 Hz')").status, 0);
  const std::string depth = folder_.read("data/eye/000002.depth.npy");
  EXPECT_THAT(depth, HasSubstr("{'descr': '<f4', 'fortran_order': False, 'shape': (6, 8), }"));
  ASSERT_EQ(depth.size(), 128U + 48 * 4);
  EXPECT_EQ(at<std::uint16_t>(depth, 8), 118);
  EXPECT_FLOAT_EQ(at<float>(depth, 128), 10);
  EXPECT_EQ(at<std::uint32_t>(folder_.read("data/eye/000000.labels.npy"), 128), 1U);
  EXPECT_EQ(folder_.read("data/eye/labels.csv"), "label,name\n1,wall\n2,rig\n");

  const std::string flow = folder_.read("data/eye/000001.flo");
  ASSERT_EQ(flow.size(), 12U + 48 * 8);
  EXPECT_EQ(at<float>(flow, 0), 202021.25F);
  EXPECT_EQ(at<std::int32_t>(flow, 4), 8);
  EXPECT_NEAR(at<float>(flow, 12), -0.15, 1e-6);
  EXPECT_FALSE(std::filesystem::exists(folder_ / "data/eye/000002.flo"));
  for (const char* picture : {"depth", "flow", "visible"})
    EXPECT_THAT(folder_.read("data/eye/000000." + std::string(picture) + ".png"), StartsWith("\x89PNG"));

  const std::string ply = folder_.read("data/spin/000001.ply");
  const std::string pcd = folder_.read("data/spin/000001.pcd");
  EXPECT_THAT(ply, HasSubstr("element vertex 1\n"));
  EXPECT_THAT(pcd, HasSubstr("POINTS 1\n"));
  const std::string point = ply.substr(ply.find("end_header\n") + 11);
  EXPECT_EQ(point, pcd.substr(pcd.find("DATA binary\n") + 12));
  ASSERT_EQ(point.size(), 44U);
  EXPECT_EQ(at<float>(point, 0), 10);
  EXPECT_EQ(at<double>(point, 28), 0.375);
}

TEST_F(SensorFiles, BadInputStopsTheRunBeforeItStarts) {
  expect_failure("run wall.toml --out data --set 'sensor.beam.direction=[0, 0, 0]'", 2, "must not be zero");
  expect_failure("run wall.toml --out data --set 'sensor.eye.pixels=[100000, 0]'", 2, "pixels");
  expect_failure("run point.toml --out data", 2, "the scene has no [[sensor]]");
  expect_failure("run wall.toml --out ''", 2, "--out needs");
  folder_.write("slash.toml", R"(sensor = [{ name = "a/b", type = "imu" }])");
  expect_failure("run slash.toml --out data", 2, "a name that no file can have");
  EXPECT_FALSE(std::filesystem::exists(folder_ / "data"));
  expect_failure("run wall.toml --out point.toml/data", 1, "cannot be made a folder");
}

// The colors are those of Middlebury's wheel.
TEST(FlowPicture, HasTheUsualColors) {
  const OpticalFlow flow{.width = 5, .height = 1, .flow = {{2, 0}, {0, 2}, {-2, 0}, {0, 0}, {std::nanf(""), 0}}};
  EXPECT_THAT(flow_picture(flow).pixels,
              ElementsAre(Color{255, 0, 0}, Color{255, 230, 0}, Color{0, 209, 255}, Color{255, 255, 255}, Color{}));
}

}  // namespace
}  // namespace visviva::detail
