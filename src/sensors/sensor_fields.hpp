#pragma once

#include "base/linear.hpp"
#include "schema/validate.hpp"
#include "visviva/sensor.hpp"

namespace visviva::detail {

template <>
struct Choices<SensorType> {
  static constexpr std::array<std::string_view, 5> names{"range", "lidar", "camera", "flow", "imu"};
};

template <>
struct Choices<SensorOutput> {
  static constexpr std::array<std::string_view, 8> names{"depth",    "normals",    "labels", "flow",
                                                         "flow_npy", "scene_flow", "ply",    "pcd"};
};

template <>
struct FieldTable<Intrinsics> {
  using Def = Intrinsics;
  static constexpr std::string_view name = "intrinsics";
  static constexpr std::string_view help = "A pinhole camera's matrix, in pixels, as in OpenCV.";
  static constexpr auto fields =
      std::make_tuple(field("fx", &Def::fx, "The focal length, in widths of a pixel.").within({1e-3, 1e9}).required(),
                      field("fy", &Def::fy, "The same in heights of a pixel.").within({1e-3, 1e9}).required(),
                      field("cx", &Def::cx, "The column of its axis.").within(range::plus_or_minus(1e6)).required(),
                      field("cy", &Def::cy, "The row of its axis.").within(range::plus_or_minus(1e6)).required());
};

template <>
struct FieldTable<SensorDef> {
  using Def = SensorDef;
  static constexpr std::string_view name = "sensor";
  static constexpr std::string_view help = "A range finder, lidar, camera, flow sensor or IMU.";
  static constexpr auto fields = std::make_tuple(
      name_field<Def>(), field("type", &Def::type, "What it measures.").required(),
      field("body", &Def::body, "Its mount: a body, a car or a character. The next three are in that frame."),
      field("position", &Def::position, "Where it is.").within(range::plus_or_minus(1e12)),
      field("direction", &Def::direction, "Where it looks: its own x."),
      field("up", &Def::up, "Toward its own y. If not given, +y, or +x if it looks along y."),
      field("rate", &Def::rate, "Readings in a second. If not given, one each step, which is also the most.")
          .within(range::not_negative),
      field("min_range", &Def::min_range, "What is nearer blocks a ray and gives no reading.").within({0, 1e12}),
      field("range", &Def::range, "How far it sees along a ray.").within({0, 1e12, true}),
      field("sees_mount", &Def::sees_mount, "Whether its mount is in its way."),
      field("ignore", &Def::ignore, "Further objects that it looks through."),
      field("mask", &Def::mask, "It sees only objects on one of these layers."),
      field("fov", &Def::fov,
            "The vertical field of view, or the full angle of a cone. If not given, 60 deg for a camera, 30 deg for a "
            "flow sensor or a lidar of several beams, and 0 for a range finder.")
          .within({0, half_turn}),
      field("pixels", &Def::pixels,
            "Width and height. If not given, [320, 240] for a camera and [16, 16] for a flow sensor.")
          .within({1, 16384}),
      field("intrinsics", &Def::intrinsics, "In place of `fov`."),
      field("optical_flow", &Def::optical_flow, "Whether a camera works out the flow from each image to the next."),
      field("beams", &Def::beams, "A lidar's beams, spread evenly over `fov`.").within({1, 4096}),
      field("elevations", &Def::elevations, "In place of those, the angle of each above the level.")
          .within(range::plus_or_minus(half_turn / 2)),
      field("samples", &Def::samples, "How often each beam fires in a sweep.").within({1, 1e6}),
      field("sweep", &Def::sweep, "The angle that it sweeps, from right to left, centered on `direction`.")
          .within({0, 2 * half_turn}),
      field("pattern", &Def::pattern, "In place of all that, directions in its own frame, which fire in turn."),
      field("world_frame", &Def::world_frame, "Gives a lidar's points in the world's frame, not its own."),
      field("noise", &Def::noise, "The standard deviation of distances.").within({0, 1e12}),
      field("acceleration_noise", &Def::acceleration_noise, "That of an IMU's specific force.").within({0, 1e12}),
      field("angular_noise", &Def::angular_noise, "That of an IMU's angular velocity, or a flow sensor's flow.")
          .within({0, 1e12}),
      field("acceleration_bias", &Def::acceleration_bias, "Added to an IMU's specific force."),
      field("angular_bias", &Def::angular_bias, "Added to an IMU's angular velocity."),
      field("dropout", &Def::dropout, "The chance that a reading, a point or a pixel's depth is lost.")
          .within(range::fraction),
      field("seed", &Def::seed, "For noise and dropouts. If not given, each sensor has another."),
      field("outputs", &Def::outputs,
            "What `--out` writes. If not given, depth, labels and flow for a camera, and ply for a lidar."),
      user_data_field<Def>());
};

}  // namespace visviva::detail
