#include "world/car_feature.hpp"

#include "dynamics/sleep.hpp"
#include "units/raw.hpp"
#include "vehicle/car_defaults.hpp"
#include "vehicle/car_fields.hpp"
#include "vehicle/car_reading.hpp"
#include "vehicle/chassis.hpp"
#include "vehicle/gearbox.hpp"
#include "vehicle/road_materials.hpp"
#include "vehicle/steering.hpp"
#include "vehicle/suspension.hpp"
#include "world/features.hpp"

namespace visviva::detail {
namespace {

Controls controls_of(const CarDef& def) {
  return {def.throttle, def.brake, def.handbrake, def.clutch, to_si(def.steer), def.gear};
}

Shape shape_of(const CarModel& model) {
  return model.given.shape.empty() ? ChassisBounds(model).outline() : model.given.shape;
}

Vector3<Speed> velocity_of(const CarDef& def) {
  return with_unit<Speed>(rotate(raw(def.rotation), {to_si(def.speed), 0, 0}));
}

/// Whether something about it moves even while its chassis does not.
bool is_busy(const CarState& car) {
  const DrivetrainModel& model = car.model->drivetrain;
  const auto conveyed = [](const WheelData& wheel) { return !is_zero(wheel.footing.belt); };
  return (car.controls.throttle > 0 && model.engine != EngineType::None) || car.drivetrain.shift_time > 0 ||
         (model.engine == EngineType::Combustion && car.drivetrain.engine_speed > 1.001 * model.idle_speed) ||
         std::ranges::any_of(car.wheels, conveyed);
}

/// Checks that of the chassis too, which would otherwise be blamed on the key of a body.
std::uint32_t tire_material_of(const CarDef& def, const Materials& materials) {
  const std::uint32_t tire = materials.index_of(def.material);
  std::ignore = materials.index_of(def.chassis_material, "chassis_material");
  return tire;
}

template <class Visit>
void for_each_car(std::span<const Coupling> items, const Visit& visit) {
  std::uint32_t previous = no_index;
  for (const Coupling& coupling : items)
    if (std::exchange(previous, coupling.item) != coupling.item) visit(coupling.item);
}

}  // namespace

template <>
FeaturePointer<CarFeature>::FeaturePointer(Features& features)
    : feature_(std::make_unique<CarFeature>(features.rigid.system, features.rigid.queries)) {}

CarFeature::CarFeature(RigidSystem& rigid, BodyQueries& queries) : rigid_(rigid), queries_(queries) {
  rigid.add_client(*this);
  for (const MaterialDef& material : road_materials()) rigid.state().materials.edit().set(material);
}

void CarFeature::schema(std::vector<TableInfo>& tables) const { tables.push_back(table_info<CarDef>()); }

std::size_t CarFeature::workload() const {
  constexpr std::size_t bodies_per_car = 10;
  return std::min(state_.slots.live().count(), rigid_.state().bodies.awake.count()) * bodies_per_car;
}

void CarFeature::open_step(double /*time*/, Team& team) {
  RigidState& rigid = rigid_.state();
  scratch_.resize(state_.cars.size());
  state_.slots.live().for_each([&](std::uint32_t index) {
    const CarState& car = state_.cars[index];
    if (is_busy(car) || (rigid.bodies.asleep(car.chassis.index) && !footings_hold(rigid, car)))
      wake(rigid, car.chassis.index);
  });
  survey(team, [&](std::uint32_t index) { return rigid.bodies.awake.contains(state_.cars[index].chassis.index); });

  couplings_.clear();
  state_.slots.live().for_each([&](std::uint32_t index) {
    const CarState& car = state_.cars[index];
    if (!rigid.bodies.traits[car.chassis.index].dynamic()) return;
    for (const WheelData& wheel : car.wheels) {
      const std::uint32_t ground = wheel.footing.body.index;
      const bool moves = wheel.footing.found() && rigid.bodies.traits[ground].type != BodyType::Static;
      couplings_.push_back({index, car.chassis.index, moves ? ground : no_index});
    }
  });
}

void CarFeature::survey(Team& team, FunctionRef<bool(std::uint32_t)> is_due) {
  due_.clear();
  state_.slots.live().for_each([&](std::uint32_t index) {
    if (is_due(index)) due_.push_back(index);
  });
  surveys_.fit(team);
  team.for_ranges(size_of(due_), 8, [&](std::uint32_t first, std::uint32_t end, std::uint32_t worker) {
    for (const std::uint32_t index : std::span(due_).subspan(first, end - first))
      surveys_[worker].find_footings(rigid_.state(), rigid_.broad_phase(), state_.cars[index]);
  });
}

void CarFeature::prepare(const GroupView& /*group*/, std::span<const Coupling> items) {
  for_each_car(items, [&](std::uint32_t index) {
    select_gear(state_.cars[index], rigid_.state().settings.step);
    scratch_[index].substep.begin(rigid_.state(), state_.cars[index]);
    scratch_[index].stepped = true;
  });
}

void CarFeature::substep(GroupView& group, std::span<const Coupling> items) {
  for_each_car(items, [&](std::uint32_t index) { scratch_[index].substep.advance(group); });
}

void CarFeature::finish(const GroupView& group, std::span<const Coupling> items) {
  for_each_car(items, [&](std::uint32_t index) { scratch_[index].substep.end(group); });
}

void CarFeature::step(double /*dt*/, Team& team, std::vector<Event>& /*events*/) {
  const RigidState& rigid = rigid_.state();
  // A chassis that has diverged is gone.
  state_.slots.live().for_each([&](std::uint32_t index) {
    const BodyId chassis = state_.cars[index].chassis;
    if (rigid.bodies.slots.holds(chassis.index, chassis.generation)) return;
    state_.cars[index] = {};
    scratch_[index].stepped = false;
    state_.slots.give_back(index);
  });
  // One that has fallen asleep may be woken in the middle of a step, and needs its footings then.
  survey(team, [&](std::uint32_t index) {
    return std::exchange(scratch_[index].stepped, false) && rigid.bodies.asleep(state_.cars[index].chassis.index);
  });
}

std::shared_ptr<const void> CarFeature::save() const { return std::make_shared<const State>(state_); }

void CarFeature::restore(const void* saved) {
  state_ = *static_cast<const State*>(saved);
  state_.slots.live().for_each([&](std::uint32_t index) { queries_.stand_ins.add((*this)[index].chassis, id(index)); });
}

void CarFeature::hash(Hasher& hasher) const {
  state_.slots.live().for_each([&](std::uint32_t index) {
    const CarState& car = (*this)[index];
    const auto& [throttle, brake, handbrake, clutch, steer, gear] = car.controls;
    hasher.add(index, state_.slots.generation(index), throttle, brake, handbrake, clutch, steer, gear,
               car.drivetrain.gear, car.drivetrain.shift_time, car.drivetrain.haste, car.drivetrain.engine_speed);
    for (const WheelData& wheel : car.wheels)
      hasher.add(wheel.spin, wheel.angle, wheel.load, wheel.tire.deflection.along, wheel.tire.deflection.across);
  });
}

// The chassis has all of the mass, and is counted with the bodies.
Totals CarFeature::totals(std::uint32_t index, const Vec3d& /*about*/) const {
  const CarState& car = (*this)[index];
  const Basis axes(rigid_.state().bodies.motion[car.chassis.index].pose.rotation);
  Totals sum;
  for (std::size_t i = 0; i < car.wheels.size(); ++i) {
    const WheelModel& model = car.model->wheels[i];
    const WheelData& wheel = car.wheels[i];
    sum += {.angular_momentum = axle_of(wheel, axes) * (-model.inertia * wheel.spin),
            .kinetic_energy = model.inertia * wheel.spin * wheel.spin / 2,
            .potential_energy = strut_energy(model, wheel.compression, car.wheels[model.other].compression)};
  }
  return sum;
}

CarId CarFeature::add(const CarDef& def, std::uint64_t serial) {
  CarState car{.model = std::make_shared<const CarModel>(def),
               .tire_material = tire_material_of(def, *rigid_.state().materials),
               .controls = controls_of(def)};
  BodyDef chassis{
      .shape = shape_of(*car.model), .position = def.position, .rotation = def.rotation, .velocity = velocity_of(def)};
  describe_chassis(def, chassis);
  car.chassis = rigid_.state().bodies.id(rigid_.editor().add(chassis, serial));
  car.wheels.resize(car.model->wheels.size());
  steer_wheels(car);
  set_rolling(car, to_si(def.speed));
  const std::uint32_t index = state_.slots.take(serial);
  queries_.stand_ins.add(car.chassis, id(index));
  grow_to(state_.cars, index) = std::move(car);
  return id(index);
}

CarDef CarFeature::definition(std::uint32_t index) const {
  const CarState& car = (*this)[index];
  const Bodies& bodies = rigid_.state().bodies;
  CarDef def = car.model->given;
  const Pose pose = to_pose(bodies.frame(car.chassis.index));
  def.position = pose.position;
  def.rotation = pose.rotation;
  def.speed = from_si<Speed>(forward_speed(bodies.motion[car.chassis.index]));
  def.throttle = car.controls.throttle;
  def.brake = car.controls.brake;
  def.handbrake = car.controls.handbrake;
  def.clutch = car.controls.clutch;
  def.steer = from_si<Angle>(car.controls.steer);
  def.gear = car.controls.gear;
  return def;
}

void CarFeature::redefine(std::uint32_t index, const CarDef& def) {
  CarState& car = state_.cars[index];
  const CarDef old = definition(index);
  const auto model = std::make_shared<const CarModel>(def);
  const std::uint32_t tire_material = tire_material_of(def, *rigid_.state().materials);

  // What was done to the chassis as a body stays, unless the car now says otherwise.
  const auto outside = [](const CarDef& d) {
    return std::tie(d.chassis_material, d.mass, d.inertia, d.center_of_mass_height, d.drag_coefficient, d.frontal_area,
                    d.layers, d.mask, d.user_data, d.position, d.rotation, d.speed);
  };
  const bool reshaped = data_of(def.shape) != data_of(old.shape) ||
                        (def.shape.empty() ? ChassisBounds(*model) != ChassisBounds(*car.model)
                                           : def.shape.placement() != old.shape.placement());
  const bool launched = def.speed != old.speed || def.rotation != old.rotation;
  if (reshaped || outside(def) != outside(old)) {
    BodyDef chassis = rigid_.editor().definition(car.chassis.index);
    describe_chassis(def, chassis);
    if (reshaped) chassis.shape = shape_of(*model);
    chassis.position = def.position;
    chassis.rotation = def.rotation;
    if (launched) chassis.velocity = velocity_of(def);
    if (launched) chassis.angular_velocity = {};
    rigid_.editor().redefine(car.chassis.index, chassis);
  }

  const bool rebuilt = model->wheels.size() != car.wheels.size() || def.engine != old.engine ||
                       model->drivetrain.top_gear() < car.drivetrain.gear;
  if (rebuilt) car.wheels.assign(model->wheels.size(), {});
  car.model = model;
  car.tire_material = tire_material;
  car.controls = controls_of(def);
  steer_wheels(car);
  if (launched || rebuilt) set_rolling(car, to_si(def.speed));
  wake(rigid_.state(), car.chassis.index);
}

void CarFeature::set_controls(std::uint32_t index, const Controls& controls) {
  CarState& car = state_.cars[index];
  const auto check = [](const auto& value, std::string_view name, const Range& range) {
    validation::check(value, range, {.name = name});
  };
  check(controls.throttle, "throttle", range::fraction);
  check(controls.brake, "brake", range::fraction);
  check(controls.handbrake, "handbrake", range::fraction);
  check(controls.clutch, "clutch", range::fraction);
  check(from_si<Angle>(controls.steer), "steer", range::steer);
  check_gear(car.model->full, controls.gear);
  // A game sets its inputs in every frame, which must not keep a parked car awake.
  if (controls == car.controls) return;
  if (std::exchange(car.controls, controls).steer != controls.steer) steer_wheels(car);
  wake(rigid_.state(), car.chassis.index);
}

void CarFeature::remove(std::uint32_t index) {
  rigid_.editor().remove(state_.cars[index].chassis.index);
  queries_.stand_ins.unmask(rigid_.state().events);
  state_.cars[index] = {};
  state_.slots.give_back(index);
}

}  // namespace visviva::detail
