#include "sensors/instrument.hpp"

#include <utility>

#include "sensors/optical_flow.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

/// What is due within this share of a step after its end, is due at its end.
constexpr double lateness = 1e-6;

/// Memory is used again only if no reader or snapshot holds it.
template <class T>
T& writable(std::shared_ptr<T>& held) {
  if (held.use_count() != 1) held = std::make_shared<T>();
  return *held;
}

}  // namespace

Motion Instrument::mount_motion() const {
  return model_.body == no_index ? Motion{} : view_.bodies().motion[model_.body];
}

Transform Instrument::placement_from_center() const {
  if (model_.body == no_index) return model_.placement;
  return {model_.placement.position - view_.bodies().setup[model_.body].center_of_mass, model_.placement.rotation};
}

void Instrument::measure(double time) {
  state_.is_new = false;
  switch (model_.def.type) {
    case SensorType::Range: {
      RangeReading reading{from_si<Time>(time)};
      reading.distance = measure_distance(reading.object);
      state_.range = reading;
      ++state_.readings;
      break;
    }
    case SensorType::Lidar: measure_scan(time); break;
    case SensorType::Camera:
      take_image(time);
      add_noise(noise(), team_, *state_.photo);
      ++state_.readings;
      break;
    case SensorType::Flow: measure_flow(time); break;
    case SensorType::Imu: measure_motion(time); break;
  }
}

void Instrument::begin_step() {
  if (model_.def.type != SensorType::Imu) return;
  if (!state_.last_motion) state_.last_motion = mount_motion();
  // A body that was put elsewhere has not flown there.
  state_.last_motion->pose = mount_motion().pose;
}

void Instrument::end_step(double time, double dt) {
  if (model_.def.type == SensorType::Imu) {
    state_.felt.add(*state_.last_motion, mount_motion(), placement_from_center(), view_.rigid().settings.gravity, dt);
    state_.last_motion = mount_motion();
  }
  if (state_.waits()) return;
  const double period = model_.def.rate ? std::min(1 / to_si(*model_.def.rate), 1e300) : 0;
  Cadence& cadence = state_.cadence;
  const bool every_step = period <= dt * (1 + lateness);
  if (every_step) cadence = {time, -1};
  if (model_.def.type == SensorType::Lidar) {
    continue_sweep(time, dt, every_step ? dt : period);
  } else if (every_step || cadence.after(1, period) <= time + dt * lateness) {
    ++cadence.periods;
    measure(time);
  }
}

std::optional<Length> Instrument::measure_distance(ObjectId& object) {
  const Sighting seen = find_range(model_, mount(), view_);
  const Transform pose = mount() * model_.placement;
  state_.beam = {pose.position, pose.apply({})};
  if (!seen.found()) return std::nullopt;
  const std::optional<double> distance = noise().disturb(seen.distance, 0);
  if (!distance) return std::nullopt;
  state_.beam = {pose.position, pose.apply({*distance, 0, 0})};
  object = seen.object;
  return from_si<Length>(*distance + 0.0);
}

void Instrument::measure_scan(double time) {
  const Transform pose = mount() * model_.placement;
  const std::vector<LidarVolley> volleys(model_.pattern.volleys(), {time, 1, pose});
  LidarCloud cloud;
  fire_volleys(model_, 0, volleys, false, noise(), view_, team_, cloud);
  finish_scan(std::move(cloud), time, pose);
}

void Instrument::finish_scan(LidarCloud cloud, double time, const Transform& pose) {
  cloud.scan.time = from_si<Time>(time);
  cloud.scan.pose = to_pose(pose);
  state_.cloud = std::make_shared<const LidarCloud>(std::move(cloud));
  ++state_.readings;
}

// The last volley of a sweep fires as its period ends. The rest of that step belongs to the next sweep.
void Instrument::continue_sweep(double time, double dt, double period) {
  const Glide way = model_.body == no_index ? Glide({}, {}) : view_.glide(model_.body);
  const Transform placement = placement_from_center();
  const std::uint32_t count = model_.pattern.volleys();
  std::vector<LidarVolley> volleys;
  for (;;) {
    volleys.clear();
    for (std::uint32_t volley = state_.volleys_fired; volley < count; ++volley) {
      const double due = state_.cadence.after((volley + 1.0) / count, period);
      if (due > time + dt * lateness) break;
      const double when = std::clamp(due, time - dt, time);
      const double share = 1 + (when - time) / dt;
      volleys.push_back({when, share, way.at(share) * placement});
    }
    fire_volleys(model_, state_.volleys_fired, volleys, true, noise(), view_, team_, state_.sweep);
    state_.volleys_fired += size_of(volleys);
    if (state_.volleys_fired < count) return;
    finish_scan(std::exchange(state_.sweep, {}), volleys.back().time, volleys.back().pose);
    state_.volleys_fired = 0;
    ++state_.cadence.periods;
    if (period == dt) return;
  }
}

void Instrument::take_image(double time) {
  expose(model_, mount() * model_.placement, time, view_, team_, writable(spare_));
  if (state_.photo && model_.def.optical_flow) {
    find_flow(*state_.photo, *spare_, model_.filter, view_, team_, writable(state_.optical_flow));
  } else {
    state_.optical_flow.reset();
  }
  std::swap(state_.photo, spare_);
}

void Instrument::measure_flow(double time) {
  take_image(time);
  if (!state_.optical_flow || state_.optical_flow->end <= state_.optical_flow->start) return;
  const OpticalFlow& flow = *state_.optical_flow;
  const CameraImage& earlier = spare_->image;
  Vec3d sum{};
  double count = 0;
  for (std::size_t pixel = 0; pixel < flow.flow.size(); ++pixel) {
    const auto [right, down] = flow.flow[pixel];
    if (earlier.objects[pixel].kind == ObjectKind::None || std::isnan(right)) continue;
    sum += {right / earlier.intrinsics.fx, down / earlier.intrinsics.fy, 0};
    ++count;
  }

  FlowReading reading{from_si<Time>(time)};
  ObjectId ground;
  reading.height = measure_distance(ground);
  if (std::optional<RandomStream> random = noise().stream(1); random && count > 0) {
    const Vec3d mean = sum * (1 / (count * to_si(flow.end - flow.start)));
    const auto rate = with_unit<AngularSpeed>(mean + random->normal_vector() * to_si(model_.def.angular_noise));
    reading.flow = {rate.x, rate.y};
    reading.quality = count / static_cast<double>(flow.flow.size());
  }
  state_.flow = reading;
  ++state_.readings;
}

void Instrument::measure_motion(double time) {
  if (state_.felt.time == 0) return;
  const InertialSum felt = std::exchange(state_.felt, {});
  const SensorDef& def = model_.def;
  state_.imu.reset();
  if (std::optional<RandomStream> random = noise().stream(0)) {
    const Vec3d force_error = raw(def.acceleration_bias) + random->normal_vector() * to_si(def.acceleration_noise);
    const Vec3d rate_error = raw(def.angular_bias) + random->normal_vector() * to_si(def.angular_noise);
    state_.imu = {from_si<Time>(time), with_unit<Acceleration>(felt.force * (1 / felt.time) + force_error),
                  with_unit<AngularSpeed>(felt.turn * (1 / felt.time) + rate_error)};
  }
  ++state_.readings;
}

}  // namespace visviva::detail
