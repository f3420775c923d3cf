#include <algorithm>

#include "sensors/studio.hpp"

namespace visviva::test {
namespace {

// A cloth that hangs from two corners swings down under a camera. Each point is followed on the cloth's own mesh.
TEST(Camera, FlowFollowsACloth) {
  World world;
  const Cloth cloth = world.add_cloth({.resolution = {9, 9}, .pin = {0, 8}});
  const Sensor camera = world.add_sensor({.type = SensorType::Camera,
                                          .position = Vec3{0, 2, 0} * m,
                                          .direction = {0, -1, 0},
                                          .rate = 4 * Hz,
                                          .pixels = {{40, 40}}});
  const auto image = camera.image();
  const auto [fx, fy, cx, cy] = image->intrinsics;
  std::vector<std::optional<Hit>> hits;
  for (int row = 0; row < 40; ++row)
    for (int column = 0; column < 40; ++column)
      hits.push_back(
          world.cast_ray({image->pose.position, image->pose.rotation * Vec3{(column - cx) / fx, (row - cy) / fy, 1}}));
  while (camera.reading_count() < 2) world.step();

  const Mesh mesh = cloth.surface();
  const auto flow = camera.optical_flow();
  double longest = 0;
  for (int pixel = 0; pixel < 1600; ++pixel) {
    ASSERT_EQ(image->objects[pixel], hits[pixel] ? ObjectId(cloth) : ObjectId{});
    if (!hits[pixel]) continue;
    const auto [a, b, c] = mesh.triangles[hits[pixel]->triangle];
    const auto [u, v] = hits[pixel]->barycentric;
    const Vec3 point =
        image->pose.point_to_local(mesh.points[a] * (1 - u - v) + mesh.points[b] * u + mesh.points[c] * v).in(m);
    const int row = pixel / 40;
    const Vec2 expected{fx * point.x / point.z + cx - pixel % 40, fy * point.y / point.z + cy - row};
    ASSERT_NEAR(flow->flow[pixel][0], expected.x, 1e-4);
    ASSERT_NEAR(flow->flow[pixel][1], expected.y, 1e-4);
    longest = std::max(longest, magnitude(expected));
  }
  EXPECT_GT(longest, 1);
}

}  // namespace
}  // namespace visviva::test
