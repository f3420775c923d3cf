#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numbers>

#include "capi/c_support.hpp"

namespace {

using CCalls = CWorld;

TEST_F(CCalls, ADefinitionIsEditedWhereItIs) {
  const vv_Body body = add(ball_def());
  vv_BodyDef* def = nullptr;
  EXPECT_OK(vv_body_definition(world, body, &def));
  vv_shape_release(&sphere);
  vv_OptionalSphere own{};
  EXPECT_OK(vv_shape_as_sphere(def->shape, &own));
  EXPECT_EQ(own.value.radius, 0.5);
  def->name = "Kügelchen";
  def->mass = {true, 4};
  def->force = {8, 0, 0};
  EXPECT_OK(vv_body_redefine(world, body, def));
  vv_free(def);

  step(10);
  vv_Vec3 velocity{};
  char* name = nullptr;
  EXPECT_OK(vv_body_velocity(world, body, &velocity));
  EXPECT_OK(vv_body_name(world, body, &name));
  EXPECT_NEAR(velocity.x, 2, 1e-6);
  EXPECT_STREQ(name, "Kügelchen");
  vv_free(name);
}

TEST_F(CCalls, AJointTakesNumbersOfTheKindThatItNeeds) {
  for (const vv_JointType type : {VV_JOINT_TYPE_HINGE, VV_JOINT_TYPE_SLIDER}) {
    vv_Motor motor = vv_default_motor();
    motor.velocity = 2;
    vv_JointDef def = vv_default_joint_def();
    def.type = type;
    def.between[1].id = add(ball_def({5.0 * type, 0, 0})).id;
    def.motor = &motor;
    def.limits = {true, {-1, 1.5}};
    vv_Joint joint{};
    EXPECT_OK(vv_world_add_joint(world, &def, &joint));
    step(20);
    double position = 0;
    EXPECT_OK(vv_joint_position(world, joint, &position));
    EXPECT_NEAR(position, 1.5, 0.02);
    vv_Vec3 anchors[2]{};
    EXPECT_OK(vv_joint_anchors(world, joint, &anchors));
    EXPECT_NEAR(anchors[1].z, type == VV_JOINT_TYPE_SLIDER ? 1.5 : 0, 0.02);
  }
}

TEST_F(CCalls, EventsAreAListThatIsNullWhenEmpty) {
  vv_BodyDef moving = ball_def({-1.25, 0, 0});
  moving.velocity = {1, 0, 0};
  const vv_Body a = add(moving);
  add(ball_def());
  vv_EventList events{};
  int steps = 0;
  for (; events.items == nullptr && steps < 10; ++steps) {
    step(1);
    EXPECT_OK(vv_world_events(world, &events));
  }
  EXPECT_EQ(steps, 3);
  ASSERT_EQ(events.count, 1U);
  EXPECT_EQ(events.items[0].type, VV_EVENT_TYPE_BEGIN);
  EXPECT_EQ(events.items[0].a.index, a.id.index);
  EXPECT_NEAR(events.items[0].approach_speed, 1, 1e-6);
  vv_free(events.items);
}

TEST_F(CCalls, ManyRaysFillTheCallersSpans) {
  add(ball_def({3, 0, 0}));
  add(ball_def({6, 0, 0}));
  std::array rays{vv_default_ray(), vv_default_ray()};
  rays[1].direction = {-1, 0, 0};
  std::array<vv_OptionalHit, 2> first{};
  std::array<vv_HitList, 2> all{};
  EXPECT_OK(vv_world_cast_ray_many(world, {rays.data(), 2}, {first.data(), 2}, nullptr));
  EXPECT_OK(vv_world_cast_ray_all_many(world, {rays.data(), 2}, {all.data(), 2}, nullptr));
  EXPECT_NEAR(first[0].value.distance, 2.5, 1e-6);
  EXPECT_FALSE(first[1].given);
  ASSERT_EQ(all[0].count, 2U);
  EXPECT_NEAR(all[0].items[1].distance, 5.5, 1e-6);
  EXPECT_EQ(all[1].count, 0U);
  for (const vv_HitList& hits : all) vv_free(hits.items);
}

TEST_F(CCalls, ACameraGivesItsImage) {
  add(ball_def({3, 0, 0}));
  vv_SensorDef def = vv_default_sensor_def();
  def.type = VV_SENSOR_TYPE_CAMERA;
  def.pixels = {true, {5, 3}};
  vv_Sensor camera{};
  vv_CameraImage* image = nullptr;
  vv_OpticalFlow* flow = nullptr;
  EXPECT_OK(vv_world_add_sensor(world, &def, &camera));
  EXPECT_OK(vv_sensor_image(world, camera, &image));
  EXPECT_OK(vv_sensor_optical_flow(world, camera, &flow));
  ASSERT_EQ(image->depth.count, 15U);
  EXPECT_NEAR(image->depth.items[7], 2.5, 1e-5);
  EXPECT_NEAR(image->normals.items[7][2], -1, 1e-5);
  EXPECT_TRUE(std::isinf(image->depth.items[0]));
  EXPECT_EQ(flow, nullptr);
  vv_free(image);
}

TEST_F(CCalls, AForceLawIsReleasedOnceWhenNothingHasIt) {
  struct Spring {
    double stiffness = 4;
    vv_Status status = VV_OK;
    int releases = 0;
  } spring;
  const vv_ForceLaw law{[](void* context, const vv_PointBatch* points, vv_Vec3* forces) {
                          const Spring& own = *static_cast<const Spring*>(context);
                          for (std::size_t i = 0; i < points->count; ++i)
                            forces[i].x = -own.stiffness * points->positions[i].x;
                          return own.status;
                        },
                        [](void* context) { ++static_cast<Spring*>(context)->releases; }, &spring};
  EXPECT_FAILS(vv_world_set_force_law(nullptr, "spring", law, nullptr), "world", "null");
  EXPECT_EQ(spring.releases, 1);

  vv_PointDef def = vv_default_point_def();
  def.position = {1, 0, 0};
  vv_Point point{};
  vv_Vec3 position{};
  EXPECT_OK(vv_world_add_point(world, &def, &point));
  EXPECT_OK(vv_world_set_force_law(world, "spring", law, nullptr));
  step(10);
  EXPECT_OK(vv_point_position(world, point, &position));
  EXPECT_NEAR(position.x, std::cos(2.0), 0.005);
  spring.status = VV_ERROR;
  EXPECT_FAILS(vv_world_step(world), "", "force law");
  EXPECT_EQ(spring.releases, 1);
  vv_world_release(&world);
  EXPECT_EQ(spring.releases, 2);
}

TEST_F(CCalls, AWorldRunsOnTheHostsJobs) {
  int runs = 0;
  const vv_JobSystem jobs{
      3,
      [](void* context, std::int32_t count, void (*job)(const void*, std::int32_t), const void* all) {
        ++*static_cast<int*>(context);
        while (count-- > 0) job(all, count);
      },
      &runs};
  vv_Execution execution = vv_default_execution();
  execution.job_system = &jobs;
  vv_world_release(&world);
  EXPECT_OK(vv_world_create(nullptr, &execution, &world));
  for (int i = 0; i < 3000; ++i) add(ball_def({0.99 * i, 0, 0}));
  step(2);
  EXPECT_GT(runs, 0);
}

TEST(CFunctions, ThrowAProjectile) {
  using std::numbers::pi;
  vv_Vec3 velocity{};
  vv_Vec3 position{};
  vv_Projectile* ball = nullptr;
  EXPECT_OK(vv_polar(5, pi / 8, 0, &velocity));
  EXPECT_OK(vv_projectile_create({42, 42, 0}, velocity, {0, -9.8, 0}, &ball));
  EXPECT_OK(vv_projectile_position(ball, 6, &position));
  EXPECT_NEAR(position.x, 42 + 30 * std::cos(pi / 8), 1e-12);
  EXPECT_NEAR(position.y, 42 + 30 * std::sin(pi / 8) - 4.9 * 36, 1e-12);
  vv_projectile_release(&ball);
}

TEST(CFunctions, ParseUnits) {
  double speed = 0;
  EXPECT_OK(vv_parse_quantity("60 mph", {.length = 1, .time = -1}, &speed));
  EXPECT_DOUBLE_EQ(speed, 26.8224);
  EXPECT_FAILS(vv_parse_quantity("3 m", {.mass = 1}, &speed), "", "a mass is needed");
}

}  // namespace
