// Sensors, with their latest readings and what they have gathered toward the next.
#include <algorithm>

#include "io/snapshot/kinds.hpp"
#include "units/raw.hpp"
#include "world/sensor_feature.hpp"

namespace visviva::detail::snapshot {

template <>
struct Members<Cadence> {
  static constexpr std::tuple list{logical("start", &Cadence::start), logical("periods", &Cadence::periods)};
};

template <>
struct Members<RangeReading> {
  using T = RangeReading;
  static constexpr std::tuple list{logical("time", &T::time), logical("distance", &T::distance),
                                   logical("object", &T::object)};
};

template <>
struct Members<LidarPoint> {
  using T = LidarPoint;
  static constexpr std::tuple list{logical("position", &T::position), logical("normal", &T::normal),
                                   logical("range", &T::range),       logical("time", &T::time),
                                   logical("object", &T::object),     logical("ray", &T::ray)};
};

template <>
struct Members<LidarScan> {
  using T = LidarScan;
  static constexpr std::tuple list{logical("time", &T::time), logical("pose", &T::pose), logical("points", &T::points)};
};

template <>
struct Members<LidarCloud> {
  static constexpr std::tuple list{logical("scan", &LidarCloud::scan), logical("places", &LidarCloud::places)};
};

template <>
struct Members<Intrinsics> {
  using T = Intrinsics;
  static constexpr std::tuple list{logical("fx", &T::fx), logical("fy", &T::fy), logical("cx", &T::cx),
                                   logical("cy", &T::cy)};
};

template <>
struct Members<CameraImage> {
  using T = CameraImage;
  static constexpr std::tuple list{logical("time", &T::time),
                                   logical("pose", &T::pose),
                                   logical("width", &T::width),
                                   logical("height", &T::height),
                                   logical("intrinsics", &T::intrinsics),
                                   logical("depth", &T::depth),
                                   logical("normals", &T::normals),
                                   logical("objects", &T::objects)};
};

template <>
struct Members<Photo::Stance> {
  using T = Photo::Stance;
  static constexpr std::tuple list{cached("generation", &T::generation), cached("frame", &T::frame)};
};

template <>
struct Members<Photo> {
  using T = Photo;
  static constexpr std::tuple list{logical("image", &T::image),
                                   cached("pose", &T::pose),
                                   cached("bodies", &T::bodies),
                                   cached("marks", &T::marks),
                                   cached("clean_depth", &T::clean_depth),
                                   cached("stances", &T::stances)};
};

template <>
struct Members<OpticalFlow> {
  using T = OpticalFlow;
  static constexpr std::tuple list{logical("start", &T::start),    logical("end", &T::end),
                                   logical("width", &T::width),    logical("height", &T::height),
                                   logical("flow", &T::flow),      logical("scene_flow", &T::scene_flow),
                                   logical("visible", &T::visible)};
};

template <>
struct Members<Vector2<AngularSpeed>> {
  using T = Vector2<AngularSpeed>;
  static constexpr std::tuple list{logical("x", &T::x), logical("y", &T::y)};
};

template <>
struct Members<FlowReading> {
  using T = FlowReading;
  static constexpr std::tuple list{logical("time", &T::time), logical("flow", &T::flow), logical("height", &T::height),
                                   logical("quality", &T::quality)};
};

template <>
struct Members<ImuReading> {
  using T = ImuReading;
  static constexpr std::tuple list{logical("time", &T::time), logical("specific_force", &T::specific_force),
                                   logical("angular_velocity", &T::angular_velocity)};
};

template <>
struct Members<InertialSum> {
  using T = InertialSum;
  static constexpr std::tuple list{logical("time", &T::time), logical("force", &T::force), logical("turn", &T::turn)};
};

template <>
struct Members<SensorState> {
  using T = SensorState;
  static constexpr std::tuple list{logical("seed", &T::seed),
                                   logical("readings", &T::readings),
                                   logical("is_new", &T::is_new),
                                   logical("cadence", &T::cadence),
                                   logical("range", &T::range),
                                   logical("beam", &T::beam),
                                   logical("cloud", &T::cloud),
                                   logical("sweep", &T::sweep),
                                   logical("volleys_fired", &T::volleys_fired),
                                   logical("photo", &T::photo),
                                   logical("optical_flow", &T::optical_flow),
                                   logical("flow", &T::flow),
                                   logical("imu", &T::imu),
                                   logical("felt", &T::felt),
                                   logical("last_motion", &T::last_motion),
                                   elsewhere(&T::model)};
};

namespace {

/// Whether each list has an entry for each pixel.
template <class Picture, class... Lists>
bool is_filled(const Picture& picture, const Lists&... lists) {
  const auto pixels = static_cast<std::size_t>(std::int64_t{picture.width} * picture.height);
  return picture.width > 0 && picture.height > 0 && ((lists.size() == pixels) && ...);
}

/// Without the cache, the flow into the next image is unknown, as for objects that are gone.
void settle_photo(Photo& photo, const ObjectReader& in) {
  const CameraImage& image = photo.image;
  in.check(is_filled(image, image.depth, image.normals, image.objects), "has an image with lists of the wrong length");
  if (!in.cache) {
    photo.pose = raw(image.pose);
    photo.bodies.assign(image.depth.size(), no_index);
    photo.marks.resize(image.depth.size());
  }
  bool fits = is_filled(image, photo.bodies, photo.depth());
  for (std::size_t pixel = 0; fits && pixel < photo.bodies.size(); ++pixel) {
    const std::uint32_t body = photo.bodies[pixel];
    const bool is_missed = image.objects[pixel].kind == ObjectKind::None;
    fits = is_missed || (body == no_index ? pixel < photo.marks.size() : body < photo.stances.size());
  }
  in.check(fits, "has a cache that does not fit its image");
}

bool has_its_reading(const SensorState& sensor) {
  switch (sensor.model->def.type) {
    case SensorType::Range: return sensor.range.has_value();
    case SensorType::Lidar: return sensor.cloud != nullptr;
    case SensorType::Camera: return sensor.photo != nullptr;
    case SensorType::Flow: return sensor.flow.has_value();
    case SensorType::Imu: break;
  }
  return true;
}

/// A sweep that is far behind would be caught up with in one endless step.
bool is_on_time(const SensorState& sensor, double time, double step) {
  const std::optional<Frequency>& rate = sensor.model->def.rate;
  if (sensor.model->def.type != SensorType::Lidar) return true;
  if (sensor.volleys_fired >= sensor.model->pattern.volleys()) return false;
  if (!rate || sensor.waits() || 1 / to_si(*rate) <= step) return true;
  return std::abs(sensor.cadence.periods) < 1e15 && sensor.cadence.after(3, std::min(1 / to_si(*rate), 1e300)) > time;
}

void write_sensor(const Saving& saving, ObjectId id, const SectionWriter& out) {
  const SensorFeature& sensors = *saving.state.features.sensors;
  out.definition(saving.world.sensor(id).definition());
  SensorState sensor;
  {
    // Another thread may be taking its first look.
    const std::lock_guard lock(Archivist::mutex(sensors));
    sensor = Archivist::state(sensors).sensors[id.index];
  }
  out.members(sensor);
  out.cached("placement", sensor.model->placement);
}

void add_sensor(const Loading& loading, ObjectReader& in) {
  const auto def = in.definition<SensorDef>();
  in.attempt([&] { loading.world.add_sensor(def); });
  SensorState& sensor = Archivist::state(*loading.state.features.sensors).sensors[in.id.index];
  // It follows from the size that a character had when the sensor was mounted.
  SensorModel model = *sensor.model;
  in.cached("placement", model.placement);
  in.check(is_moderate(model.placement.position), "is too far from its mount");
  sensor.model = std::make_shared<const SensorModel>(std::move(model));

  in.members(sensor);
  in.check(sensor.readings == 0 || has_its_reading(sensor), "lacks its last reading");
  in.check(is_on_time(sensor, loading.state.time(), loading.rigid().settings.step),
           "has a sweep that is not the present one");
  if (sensor.photo) settle_photo(*sensor.photo, in);
  if (const auto& flow = sensor.optical_flow)
    in.check(is_filled(*flow, flow->flow, flow->scene_flow, flow->visible),
             "has a flow with lists of the wrong length");
}

}  // namespace

const KindArchive sensor_archive{ObjectKind::Sensor, write_sensor, add_sensor};

}  // namespace visviva::detail::snapshot
