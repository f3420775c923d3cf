#include "world/sensor_feature.hpp"

#include <utility>

#include "sensors/sensor_drawing.hpp"
#include "sensors/sensor_fields.hpp"
#include "world/features.hpp"

namespace visviva::detail {
namespace {

/// Those that users do not choose lie far from those that they do.
std::uint64_t seed_of(const SensorModel& model, std::uint32_t index) {
  return model.def.seed.value_or(~std::uint64_t{index});
}

bool needs_first_look(const SensorState& sensor) { return sensor.is_new && !sensor.waits(); }

}  // namespace

template <>
FeaturePointer<SensorFeature>::FeaturePointer(Features& features)
    : feature_(std::make_unique<SensorFeature>(features)) {}

SensorFeature::SensorFeature(Features& features)
    : features_(features), view_(features.rigid.system.state(), features.rigid.queries, features.simd) {}

void SensorFeature::schema(std::vector<TableInfo>& tables) const { tables.push_back(table_info<SensorDef>()); }

std::shared_ptr<const void> SensorFeature::save() const {
  const std::lock_guard lock(mutex_);
  return std::make_shared<const State>(state_);
}

void SensorFeature::restore(const void* saved) { state_ = *static_cast<const State*>(saved); }

void SensorFeature::draw(std::vector<DebugLine>& lines) const {
  const std::lock_guard lock(mutex_);
  state_.slots.live().for_each([&](std::uint32_t index) {
    for (const auto& [from, to] : sensor_lines(state_.sensors[index], pose(index)))
      lines.push_back({id(index), from, to});
  });
}

void SensorFeature::depict(Drawing& drawing) const {
  const std::lock_guard lock(mutex_);
  state_.slots.live().for_each(
      [&](std::uint32_t index) { depict_sensor(state_.sensors[index], pose(index), id(index), drawing); });
}

Transform SensorFeature::pose(std::uint32_t index) const {
  return mount_frame(model(index), view_.bodies()) * model(index).placement;
}

Instrument SensorFeature::instrument(std::uint32_t index, Team& team) {
  return {state_.sensors[index], grow_to(spares_, index), view_, team};
}

void SensorFeature::open_view(double step) {
  others_.clear();
  for (Feature* feature : features_.all) {
    const QuerySource* source = feature->query_source();
    if (source != nullptr && feature != &features_.rigid && feature->slots().live().count() != 0)
      others_.push_back(source);
  }
  view_.open(others_, step);
}

void SensorFeature::before_step(double time, Team& team) {
  if (state_.slots.live().count() == 0) return;
  open_view(0);
  noted_poses_ = false;
  state_.slots.live().for_each([&](std::uint32_t index) {
    if (needs_first_look(state_.sensors[index])) instrument(index, team).measure(time);
    instrument(index, team).begin_step();
    noted_poses_ = noted_poses_ || state_.sensors[index].sweeps();
  });
  if (noted_poses_) view_.note_poses();
}

void SensorFeature::after_step(double time, Team& team) {
  if (state_.slots.live().count() == 0) return;
  const double dt = view_.rigid().settings.step;
  open_view(noted_poses_ ? dt : 0);
  state_.slots.live().for_each([&](std::uint32_t index) { instrument(index, team).end_step(time, dt); });
}

void SensorFeature::measure(std::uint32_t index, double time, Team& team) {
  open_view(0);
  instrument(index, team).measure(time);
}

const SensorState& SensorFeature::read(std::uint32_t index, double time, Team& team, std::mutex& team_mutex) {
  const std::lock_guard lock(mutex_);
  if (needs_first_look(state_.sensors[index])) {
    const std::lock_guard team_lock(team_mutex);
    measure(index, time, team);
  }
  return state_.sensors[index];
}

SensorId SensorFeature::add(SensorModel model, double time, std::uint64_t serial) {
  // If there is no room for an image, that shows now and not in a step.
  auto spare = std::make_shared<Photo>();
  spare->fit(model.pinhole);
  const auto shared = std::make_shared<const SensorModel>(std::move(model));
  const std::uint32_t index = state_.slots.take(serial);
  grow_to(state_.sensors, index) = {.model = shared, .seed = seed_of(*shared, index), .cadence = {time}};
  grow_to(spares_, index) = std::move(spare);
  return id(index);
}

void SensorFeature::redefine(std::uint32_t index, SensorModel model, double time) {
  SensorState& sensor = state_.sensors[index];
  const auto old = std::exchange(sensor.model, std::make_shared<const SensorModel>(std::move(model)));
  const SensorModel& next = *sensor.model;
  sensor.seed = seed_of(next, index);
  if (next.body != old->body) sensor.last_motion.reset();
  if (next.def.rate == old->def.rate && next.pattern.directions == old->pattern.directions &&
      next.pattern.beams == old->pattern.beams && next.def.world_frame == old->def.world_frame)
    return;
  sensor.cadence = {time};
  sensor.sweep = {};
  sensor.volleys_fired = 0;
}

void SensorFeature::remove(std::uint32_t index) {
  state_.sensors[index] = {};
  grow_to(spares_, index).reset();
  state_.slots.give_back(index);
}

std::vector<SensorId> SensorFeature::mounted_on(ObjectId object) const {
  std::vector<SensorId> found;
  state_.slots.live().for_each([&](std::uint32_t index) {
    if (model(index).def.body.id == object) found.push_back(id(index));
  });
  return found;
}

}  // namespace visviva::detail
