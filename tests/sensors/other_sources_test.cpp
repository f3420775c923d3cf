#include <gtest/gtest.h>

#include "collision/deforming_source.hpp"
#include "dynamics/rigid_system.hpp"
#include "sensors/optical_flow.hpp"
#include "sensors/ranging.hpp"

namespace visviva::detail {
namespace {

/// A sheet at x = 10 m that stretches along z, and says that it comes on at 5 m/s.
template <class Source>
class Sheet : public Source {  // NOLINT(cppcoreguidelines-virtual-class-destructor): never deleted through a pointer
 public:
  void cast_ray(const Vec3d& origin, const Vec3d& direction, HitSearch& search) const override {
    const double distance = (10 - origin.x) / direction.x;
    const Vec3d place = origin + direction * distance;
    search.add({{distance, ClothId{0, 1}}, 0, {place.y, place.z / stretch}, place, {-1, 0, 0}, {-5, 0, 0}});
  }
  void cast_shape(const Collider& /*shape*/, const Vec3d& /*direction*/, HitSearch& /*search*/) const override {}
  void find_overlaps(const Collider& /*shape*/, HitSearch& /*search*/) const override {}
  void find_closest(const Collider& /*shape*/, HitSearch& /*search*/) const override {}

  double stretch = 1;
};

class TrackedSheet final : public Sheet<DeformingSource> {
 public:
  [[nodiscard]] std::optional<Vec3d> locate(const RawHit& hit) const override {
    return Vec3d{10, hit.barycentric[0], hit.barycentric[1] * stretch};
  }
};

class OtherSources : public testing::Test {
 protected:
  /// Over 0.2 s, in which the sheet stretches by a tenth. Pixel i is i columns right of the axis.
  template <class Surface>
  OpticalFlow flow_on(Surface& sheet) {
    const SensorModel camera({.type = SensorType::Camera, .pixels = {{20, 1}}, .intrinsics = Intrinsics{50, 50, 0, 0}},
                             no_index, {});
    const QuerySource* const sources[] = {&sheet};
    view_.open(sources, 0);
    Photo before;
    Photo after;
    expose(camera, {}, 0, view_, team_, before);
    sheet.stretch = 1.1;
    expose(camera, {}, 0.2, view_, team_, after);
    OpticalFlow flow;
    find_flow(before, after, camera.filter, view_, team_, flow);
    return flow;
  }

  SimdTarget simd_;
  Team team_;
  RigidSystem rigid_{simd_};
  BodyQueries queries_{rigid_.state(), rigid_.broad_phase()};
  SensorView view_{rigid_.state(), queries_, simd_};
};

TEST_F(OtherSources, FlowFollowsThePointThatTheSourceLocates) {
  TrackedSheet sheet;
  const OpticalFlow flow = flow_on(sheet);
  for (int pixel = 0; pixel < 20; ++pixel) {
    EXPECT_NEAR(flow.flow[pixel][0], 0.1 * pixel, 1e-5);
    EXPECT_EQ(flow.visible[pixel], 1.1 * pixel < 19.5 ? 1 : 0);
  }
}

TEST_F(OtherSources, OrElseGoesByItsVelocity) {
  Sheet<QuerySource> sheet;
  const OpticalFlow flow = flow_on(sheet);
  for (int pixel = 0; pixel < 20; ++pixel) EXPECT_NEAR(flow.flow[pixel][0], pixel / 9.0, 1e-5);
}

TEST_F(OtherSources, ALidarSeesThemWhereTheyWere) {
  const Sheet<QuerySource> sheet;
  const QuerySource* const sources[] = {&sheet};
  view_.open(sources, 0.1);
  const SensorModel lidar({.type = SensorType::Lidar, .samples = 1}, no_index, {});
  const LidarVolley volleys[] = {{0.025, 0.25, {}}};
  LidarCloud cloud;
  fire_volleys(lidar, 0, volleys, true, {lidar.def, 0, 0}, view_, team_, cloud);
  EXPECT_NEAR(to_si(cloud.scan.points.at(0).range), 10 + 5 * 0.075, 1e-12);
}

}  // namespace
}  // namespace visviva::detail
