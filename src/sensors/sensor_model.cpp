#include "sensors/sensor_model.hpp"

#include <algorithm>
#include <string>

#include "base/pool.hpp"
#include "sensors/sensor_fields.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

constexpr double degree = half_turn / 180;
/// With flow, a camera of this size takes about 2 GB.
constexpr std::size_t most_rays = std::size_t{1} << 24U;

[[noreturn]] void refuse(const std::string& field, const std::string& problem) {
  throw Error(field + " " + problem, field);
}

void check_uses(const SensorDef& def) {
  const SensorDef usual;
  const bool lidar = def.type == SensorType::Lidar;
  const bool camera = def.type == SensorType::Camera;
  const bool flow = def.type == SensorType::Flow;
  const bool imu = def.type == SensorType::Imu;
  const auto check = [&](const char* field, bool given, bool used, const char* hint = "") {
    if (given && !used) refuse(field, std::string("does not apply to ") + sensor_noun(def.type) + hint);
  };
  check("min_range", def.min_range != usual.min_range, !imu);
  check("range", def.range != usual.range, !imu);
  check("sees_mount", def.sees_mount, !imu);
  check("ignore", !def.ignore.empty(), !imu);
  check("mask", def.mask != usual.mask, !imu);
  check("fov", def.fov.has_value(), !imu);
  check("pixels", def.pixels.has_value(), camera || flow);
  check("intrinsics", def.intrinsics.has_value(), camera || flow);
  check("optical_flow", !def.optical_flow, camera);
  check("beams", def.beams != usual.beams, lidar);
  check("elevations", !def.elevations.empty(), lidar);
  check("samples", def.samples != usual.samples, lidar);
  check("sweep", def.sweep != usual.sweep, lidar);
  check("pattern", !def.pattern.empty(), lidar);
  check("world_frame", def.world_frame, lidar);
  check("noise", def.noise != usual.noise, !imu, "; give acceleration_noise or angular_noise");
  check("acceleration_noise", def.acceleration_noise != usual.acceleration_noise, imu);
  check("angular_noise", def.angular_noise != usual.angular_noise, imu || flow);
  check("acceleration_bias", def.acceleration_bias != usual.acceleration_bias, imu);
  check("angular_bias", def.angular_bias != usual.angular_bias, imu);
  check("outputs", !def.outputs.empty(), camera || lidar);
}

void check_outputs(const SensorDef& def) {
  for (const SensorOutput output : def.outputs) {
    const std::string has = "has \"" + std::string(Choices<SensorOutput>::names[static_cast<int>(output)]) + "\", ";
    const bool of_lidar = output >= SensorOutput::Ply;
    if (of_lidar != (def.type == SensorType::Lidar))
      refuse("outputs", has + "which " + sensor_noun(def.type) + " does not give");
    if (!of_lidar && output >= SensorOutput::Flow && !def.optical_flow)
      refuse("outputs", has + "but optical_flow is false");
  }
}

Vec3d unit_vector(const Vec3& given, const char* field) {
  if (given == Vec3{}) refuse(field, "must not be zero");
  return raw(direction(given));
}

Quatd orientation(const SensorDef& def, const Vec3d& ahead) {
  constexpr double least_sine = 1e-6;
  Vec3d up = reject(def.up ? unit_vector(*def.up, "up") : unit_axis(1), ahead);
  if (length(up) < least_sine) {
    if (def.up && def.type != SensorType::Range) refuse("up", "must not be along the direction");
    up = std::abs(ahead.x) < 0.5 ? reject(unit_axis(0), ahead) : reject(unit_axis(1), ahead);
  }
  const Quatd aim = raw(Rotation::between(Vec3{1, 0, 0}, with_unit<double>(ahead)));
  const Vec3d unrolled = rotate(aim, unit_axis(1));
  return rotation_by(ahead * portable::atan2(dot(cross(unrolled, up), ahead), dot(unrolled, up))) * aim;
}

/// The axis, and rings of 6, 12 and so on around it.
RayPattern cone_pattern(double full_angle) {
  constexpr int rings = 8;
  RayPattern cone{{unit_axis(0)}};
  for (int ring = 1; ring <= rings && full_angle > 0; ++ring) {
    const double tilt = full_angle / 2 * ring / rings;
    for (int i = 0; i < 6 * ring; ++i) {
      const double turn = half_turn * i / (3 * ring);
      const double aside = portable::sin(tilt);
      cone.directions.push_back({portable::cos(tilt), aside * portable::cos(turn), aside * portable::sin(turn)});
    }
  }
  cone.beams = size_of(cone.directions);
  return cone;
}

RayPattern given_pattern(const SensorDef& def) {
  const SensorDef usual;
  if (def.fov || def.beams != usual.beams || !def.elevations.empty() || def.samples != usual.samples ||
      def.sweep != usual.sweep)
    refuse("pattern", "cannot be given beside fov, beams, elevations, samples or sweep");
  if (def.pattern.size() > most_rays) refuse("pattern", "has more than " + std::to_string(most_rays) + " rays");
  RayPattern pattern;
  pattern.directions.reserve(def.pattern.size());
  for (const Vec3& way : def.pattern) {
    if (way == Vec3{}) refuse("pattern", "has a direction of zero, at index " + std::to_string(pattern.volleys()));
    pattern.directions.push_back(raw(direction(way)));
  }
  return pattern;
}

std::vector<double> elevations_of(const SensorDef& def) {
  if (!def.elevations.empty() && (def.fov || def.beams != 1))
    refuse("elevations", "cannot be given beside fov or beams");
  if (def.fov && def.beams == 1) refuse("fov", "is the angle between a lidar's outer beams, so it needs beams too");
  std::vector<double> angles(def.elevations.empty() ? def.beams : def.elevations.size());
  const double fov = def.fov ? to_si(*def.fov) : 30 * degree;
  for (std::size_t i = 0; i < angles.size(); ++i) {
    if (!def.elevations.empty()) angles[i] = to_si(def.elevations[i]);
    if (def.beams > 1) angles[i] = fov * (static_cast<double>(i) / (def.beams - 1) - 0.5);
  }
  return angles;
}

RayPattern spinning_pattern(const SensorDef& def) {
  const std::vector<double> elevations = elevations_of(def);
  const std::size_t count = elevations.size() * def.samples;
  if (count > most_rays)
    refuse("samples", "makes " + std::to_string(count) + " rays, but the most is " + std::to_string(most_rays));
  RayPattern pattern{.beams = size_of(elevations)};
  pattern.directions.reserve(count);
  // A full turn must not end where it began.
  const double sweep = to_si(def.sweep);
  const int gaps = sweep > 2 * half_turn - 1e-9 ? def.samples : def.samples - 1;
  for (int sample = 0; sample < def.samples; ++sample) {
    const double azimuth = def.samples == 1 ? 0 : sweep * (static_cast<double>(sample) / gaps - 0.5);
    const Vec3d level{portable::cos(azimuth), 0, -portable::sin(azimuth)};
    for (const double elevation : elevations)
      pattern.directions.push_back(level * portable::cos(elevation) + Vec3d{0, portable::sin(elevation), 0});
  }
  return pattern;
}

Pinhole pinhole_of(const SensorDef& def) {
  const bool camera = def.type == SensorType::Camera;
  const auto [width, height] = def.pixels.value_or(camera ? std::array{320, 240} : std::array{16, 16});
  Pinhole pinhole{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
  if (pinhole.pixel_count() > most_rays)
    refuse("pixels", "makes " + std::to_string(pinhole.pixel_count()) + " in all, but the most is " +
                         std::to_string(most_rays) + ", as in [4096, 4096]");
  if (def.intrinsics && def.fov) refuse("intrinsics", "cannot be given beside fov");
  const double usual_fov = (camera ? 60 : 30) * degree;
  const double fov = def.fov ? to_si(*def.fov) : usual_fov;
  if (fov < 0.999e-3 * degree || fov > 179.0001 * degree) refuse("fov", "must be from 0.001 deg to 179 deg");
  const double focal_length = height / (2 * portable::tan(fov / 2));
  pinhole.intrinsics =
      def.intrinsics.value_or(Intrinsics{focal_length, focal_length, (width - 1) / 2.0, (height - 1) / 2.0});
  return pinhole;
}

}  // namespace

SensorModel::SensorModel(const SensorDef& given, std::uint32_t mount_body, const Vec3d& mount_origin)
    : def(given), body(mount_body), filter{.mask = given.mask} {
  validate(def);
  check_uses(def);
  check_outputs(def);
  if (def.min_range >= def.range) refuse("min_range", "must be less than the range");
  def.name.clear();
  ahead = unit_vector(def.direction, "direction");
  placement = {mount_origin + raw(def.position), orientation(def, ahead)};
  for (const ObjectRef& object : def.ignore) filter.ignore.push_back(object.id);
  if (!def.sees_mount && body != no_index) filter.ignore.push_back(def.body.id);

  if (def.type == SensorType::Range) pattern = cone_pattern(to_si(def.fov.value_or(Angle{})));
  if (def.type == SensorType::Lidar) pattern = def.pattern.empty() ? spinning_pattern(def) : given_pattern(def);
  if (def.type == SensorType::Camera || def.type == SensorType::Flow) pinhole = pinhole_of(def);
}

const char* sensor_noun(SensorType type) {
  constexpr const char* nouns[] = {"a range finder", "a lidar", "a camera", "a flow sensor", "an IMU"};
  return nouns[static_cast<std::size_t>(type)];
}

}  // namespace visviva::detail
