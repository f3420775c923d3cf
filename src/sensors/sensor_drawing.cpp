#include "sensors/sensor_drawing.hpp"

#include "sensors/pictures.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

void depict_cloud(const LidarCloud& cloud, ObjectId id, Drawing& drawing) {
  constexpr std::size_t most_points = 6000;
  const std::size_t count = std::min(cloud.places.size(), most_points);
  DrawnPoints drawn{.look = {.color = Color{235, 60, 40}, .toggle = "Point clouds", .framed = false}, .object = id};
  drawn.points.reserve(count);
  // A steady stride could fall on the same beams in every volley.
  RandomStream random(0);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first = i * cloud.places.size() / count;
    const std::size_t end = (i + 1) * cloud.places.size() / count;
    drawn.points.push_back(with_unit<Length>(cloud.places[first + random.bits() % (end - first)]));
  }
  drawing.points.push_back(std::move(drawn));
}

void depict_images(const SensorState& sensor, ObjectId id, Drawing& drawing) {
  constexpr int longest_side = 128;
  const auto stride_for = [](const auto& image) {
    return (std::max(image.width, image.height) - 1) / longest_side + 1;
  };
  const auto add = [&](const char* name, DrawnImage picture) {
    picture.name = name;
    picture.object = id;
    drawing.images.push_back(std::move(picture));
  };
  add("depth", depth_picture(sensor.photo->image, stride_for(sensor.photo->image)));
  if (sensor.optical_flow) add("flow", flow_picture(*sensor.optical_flow, stride_for(*sensor.optical_flow)));
}

}  // namespace

std::vector<std::array<Vector3<Length>, 2>> sensor_lines(const SensorState& sensor, const Transform& pose) {
  std::vector<std::array<Vector3<Length>, 2>> lines;
  const auto add = [&](const Vec3d& from, const Vec3d& to) {
    lines.push_back({with_unit<Length>(from), with_unit<Length>(to)});
  };
  if (sensor.range || sensor.flow) add(sensor.beam[0], sensor.beam[1]);
  if (sensor.model->def.type != SensorType::Camera) return lines;
  const Pinhole& pinhole = sensor.model->pinhole;
  const auto corner = [&](int i) {
    const Vec3d point =
        PixelRays(pinhole.intrinsics)
            .through((i % 4 == 1 || i == 2 ? pinhole.width : 0) - 0.5, (i % 4 >= 2 ? pinhole.height : 0) - 0.5);
    return pose.apply(normalized(Vec3d{1, -point.y, point.x}) * std::min(0.5, to_si(sensor.model->def.range)));
  };
  for (int i = 0; i < 4; ++i) {
    add(pose.position, corner(i));
    add(corner(i), corner(i + 1));
  }
  return lines;
}

void depict_sensor(const SensorState& sensor, const Transform& pose, ObjectId id, Drawing& drawing) {
  if (auto lines = sensor_lines(sensor, pose); !lines.empty()) {
    drawing.lines.push_back({.lines = std::move(lines),
                             .look = {.color = Color{235, 60, 40}, .toggle = "Beams", .framed = false},
                             .object = id});
  }
  if (sensor.cloud) depict_cloud(*sensor.cloud, id, drawing);
  if (sensor.photo && sensor.model->def.type == SensorType::Camera) depict_images(sensor, id, drawing);

  const auto plot = [&](const char* name, const Plottable& value, const char* shared_plot = "") {
    drawing.series.push_back({name, value, shared_plot, id});
  };
  if (sensor.range && sensor.range->distance) plot("distance", *sensor.range->distance);
  if (sensor.flow && sensor.flow->height) plot("height", *sensor.flow->height);
  if (sensor.flow && sensor.flow->flow) {
    plot("right", sensor.flow->flow->x, "flow");
    plot("down", sensor.flow->flow->y, "flow");
  }
  if (sensor.imu) {
    plot("specific_force", sensor.imu->specific_force);
    plot("angular_velocity", sensor.imu->angular_velocity);
  }
}

}  // namespace visviva::detail
