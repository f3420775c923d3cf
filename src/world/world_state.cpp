#include "world/world_state.hpp"

#include "base/thread_pool.hpp"
#include "world/sensor_feature.hpp"
#include "world/world_fields.hpp"

namespace visviva::detail {
namespace {

std::shared_ptr<JobSystem> job_system_for(const Execution& execution) {
  constexpr int max_threads = 1024;
  if (execution.job_system) return execution.job_system;
  if (execution.threads < 0 || execution.threads > max_threads)
    throw Error("threads must be from 1 to " + std::to_string(max_threads) + ", or 0 for one on each core", "threads");
  return std::make_shared<ThreadPool>(execution.threads == 0 ? available_threads() : execution.threads);
}

Time StepTimes::* phase_of(ObjectKind kind) {
  switch (kind) {
    case ObjectKind::Body:
    case ObjectKind::Joint: return &StepTimes::finish;
    case ObjectKind::Car: return &StepTimes::cars;
    case ObjectKind::Character: return &StepTimes::characters;
    case ObjectKind::Molecules: return &StepTimes::molecules;
    case ObjectKind::Cloth:
    case ObjectKind::SoftBody: return &StepTimes::soft;
    case ObjectKind::Sensor: return &StepTimes::sensors;
    default: return &StepTimes::points;
  }
}

}  // namespace

WorldState::WorldState(const WorldDef& def, const Execution& execution)
    : simd(execution.simd), team(job_system_for(execution)) {
  for (const Feature* feature : features.all)
    if (const QuerySource* source = feature->query_source()) query_sources_.push_back(source);
  configure(def);
}

void WorldState::configure(const WorldDef& def) {
  const DefaultFloatMode mode;
  validate(def);
  if (def.step != common.def.step) {
    common.clock.epoch_time = time();
    common.clock.epoch_steps = common.clock.steps;
  }
  common.def = def;
  for (Feature* feature : features.all) feature->configure(def);
}

void WorldState::step() {
  const DefaultFloatMode mode;
  const std::size_t first_event = common.events.size();
  times = {};
  Stopwatch whole;
  Stopwatch watch;
  // Reading the clock would be most of what a feature with no objects does.
  const auto charge = [&](Feature& feature) {
    if (feature.slots().live().count() != 0) times.*phase_of(feature.kind()) += watch.lap();
  };
  team.take_shareable_time();
  features.sensors->before_step(time(), team);
  charge(*features.sensors.get());
  for (Feature* feature : features.all) feature->prepare_step();
  const auto step_features = [&] {
    for (Feature* feature : features.all) {
      feature->open_step(time(), team);
      charge(*feature);
    }
    for (Feature* feature : features.all) {
      feature->step(to_si(common.def.step), team, common.events);
      charge(*feature);
    }
  };

  // A smaller step is over before another thread has woken.
  constexpr std::size_t least_to_share = 400;
  std::size_t workload = 0;
  for (const Feature* feature : features.all) workload += feature->workload();
  if (workload >= least_to_share) {
    team.gather(step_features);
  } else {
    step_features();
  }

  forget_removed_joints();
  ++common.clock.steps;
  features.rigid.queries.stand_ins.unmask(std::span(common.events).subspan(first_event));
  for (Event& event : std::span(common.events).subspan(first_event)) {
    event.time = from_si<Time>(time());
    if (event.type == EventType::Diverge) common.names.set(event.a, "");
    if (event.type == EventType::Diverge) remove_attachments(features.rigid.queries.stand_ins.mask(event.a));
  }
  features.points.rethrow_failure();
  features.sensors->after_step(time(), team);
  charge(*features.sensors.get());
  features.rigid.system.split_finish(times);
  times.total = whole.lap();
  times.serial = times.total - team.take_shareable_time();
}

void WorldState::forget_removed_joints() {
  std::vector<JointId>& removed = features.rigid.system.state().joints.removed;
  for (const JointId id : removed) common.names.set(id, "");
  removed.clear();
}

double WorldState::time() const {
  const Clock& clock = common.clock;
  return clock.epoch_time + static_cast<double>(clock.steps - clock.epoch_steps) * to_si(common.def.step);
}

void WorldState::remove_attachments(ObjectId object) {
  for (const SpringId spring : features.springs.springs_on(object)) {
    common.names.set(spring, "");
    features.springs.remove(spring.index);
  }
  for (const SensorId sensor : features.sensors->mounted_on(features.rigid.queries.stand_ins.unmask(object))) {
    common.names.set(sensor, "");
    features.sensors->remove(sensor.index);
  }
}

SavedState WorldState::save() const {
  SavedState saved{.common = common, .origin = weak_from_this()};
  for (const Feature* feature : features.all) saved.features.push_back(feature->save());
  return saved;
}

void WorldState::restore(const SavedState& saved) {
  const bool foreign = saved.origin.lock().get() != this;
  common = saved.common;
  for (std::size_t i = 0; i < features.all.size(); ++i) {
    features.all[i]->restore(saved.features[i].get());
    if (foreign) features.all[i]->slots().renumber(last_serial_);
  }
}

std::uint64_t WorldState::hash() const {
  const DefaultFloatMode mode;
  Hasher hasher;
  hasher.add(common.clock.steps, time());
  for (const Feature* feature : features.all) {
    hasher.add(feature->kind());
    feature->hash(hasher);
  }
  return hasher.value();
}

Totals WorldState::totals(const Vec3d& about) const {
  Totals sum;
  for (Feature* feature : features.all)
    feature->slots().live().for_each([&](std::uint32_t index) { sum += feature->totals(index, about); });
  return sum;
}

SlotPool* WorldState::slots_of(ObjectKind kind) const {
  for (Feature* feature : features.all)
    if (feature->kind() == kind) return &feature->slots();
  return nullptr;
}

bool WorldState::contains(ObjectId id) const {
  const SlotPool* slots = slots_of(id.kind);
  return slots != nullptr && slots->holds(id.index, id.generation);
}

}  // namespace visviva::detail
