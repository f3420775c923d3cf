// Characters and cars. Each has a body that stands in for it, which is read with the other bodies.
#include "character/character_fields.hpp"
#include "io/snapshot/kinds.hpp"
#include "vehicle/steering.hpp"
#include "world/car_feature.hpp"

namespace visviva::detail::snapshot {

template <>
struct Members<Ground> {
  static constexpr std::tuple list{logical("body", &Ground::body), logical("hit", &Ground::hit),
                                   logical("body_velocity", &Ground::body_velocity)};
};

template <>
struct Members<Push> {
  static constexpr std::tuple list{cached("body", &Push::body), cached("effort", &Push::effort),
                                   cached("stuck", &Push::stuck)};
};

template <>
struct Members<CharacterState> {
  using T = CharacterState;
  static constexpr std::tuple list{logical("position", &T::feet),
                                   logical("velocity", &T::velocity),
                                   logical("frame_velocity", &T::frame_velocity),
                                   logical("last_shift", &T::last_shift),
                                   logical("true_velocity", &T::true_velocity),
                                   logical("ground", &T::ground),
                                   logical("underfoot", &T::underfoot),
                                   logical("load", &T::load),
                                   cached("pushes", &T::pushes),
                                   cached("sinking", &T::sinking),
                                   elsewhere(&T::def),
                                   elsewhere(&T::body)};
};

template <>
struct Members<Planar> {
  static constexpr std::tuple list{logical("along", &Planar::along), logical("across", &Planar::across)};
};

template <>
struct Members<Grip> {
  static constexpr std::tuple list{cached("peak", &Grip::peak), cached("sliding", &Grip::sliding),
                                   cached("rolling_resistance", &Grip::rolling_resistance)};
};

template <>
struct Members<Footing> {
  using T = Footing;
  static constexpr std::tuple list{cached("body", &T::body),         cached("body_pose", &T::body_pose),
                                   cached("hub", &T::hub),           cached("normal", &T::normal),
                                   cached("belt", &T::belt),         cached("material_slot", &T::material_slot),
                                   cached("material", &T::material), cached("grip", &T::grip)};
};

template <>
struct Members<TireState> {
  using T = TireState;
  static constexpr std::tuple list{logical("force", &T::force), logical("deflection", &T::deflection),
                                   logical("slip", &T::slip)};
};

template <>
struct Members<WheelData> {
  using T = WheelData;
  static constexpr std::tuple list{logical("spin", &T::spin),
                                   logical("angle", &T::angle),
                                   logical("compression", &T::compression),
                                   logical("compression_rate", &T::compression_rate),
                                   logical("load", &T::load),
                                   logical("tire", &T::tire),
                                   logical("velocity", &T::velocity),
                                   logical("drive_torque", &T::drive_torque),
                                   logical("brake_torque", &T::brake_torque),
                                   logical("ground", &T::ground),
                                   logical("material", &T::material),
                                   logical("contact", &T::contact),
                                   logical("normal", &T::normal),
                                   cached("footing", &T::footing),
                                   elsewhere(&T::heading)};
};

template <>
struct Members<DrivetrainData> {
  using T = DrivetrainData;
  static constexpr std::tuple list{logical("gear", &T::gear),
                                   logical("shift_time", &T::shift_time),
                                   logical("haste", &T::haste),
                                   logical("engine_speed", &T::engine_speed),
                                   logical("engine_torque", &T::engine_torque),
                                   logical("clutch_torque", &T::clutch_torque),
                                   logical("clutch_slip", &T::clutch_slip),
                                   logical("engine_work", &T::engine_work),
                                   logical("braking_work", &T::braking_work)};
};

template <>
struct Members<CarState> {
  using T = CarState;
  static constexpr std::tuple list{logical("body", &T::chassis),
                                   logical("wheels", &T::wheels),
                                   logical("drivetrain", &T::drivetrain),
                                   cached("surveyed_from", &T::surveyed_from),
                                   elsewhere(&T::model),
                                   elsewhere(&T::tire_material),
                                   elsewhere(&T::controls)};
};

static_assert(has_member_count<Controls, 6>, "see `add_car`");

namespace {

/// Takes the object's slot, its name and its body.
void enlist(const Loading& loading, const ObjectReader& in, const std::string& name, BodyId body) {
  StandIns& stand_ins = loading.state.features.rigid.queries.stand_ins;
  in.check(loading.state.contains(body) && !stand_ins.contains(body), "has no body of its own");
  in.attempt([&] { loading.state.common.names.check(name); });
  loading.state.slots_of(in.id.kind)->take(loading.state.new_serial());
  loading.state.common.names.set(in.id, name);
  stand_ins.add(body, in.id);
}

void write_character(const Saving& saving, ObjectId id, const SectionWriter& out) {
  const CharacterState& character = saving.state.features.characters[id.index];
  out.definition(saving.world.character(id).definition(), {"position", "velocity"});
  out.logical("body", saving.rigid().bodies.id(character.body));
  out.members(character);
}

void add_character(const Loading& loading, ObjectReader& in) {
  const RigidState& rigid = loading.rigid();
  const auto body = in.logical<BodyId>("body");
  CharacterState character{.def = in.definition<CharacterDef>(), .body = body.index};
  in.attempt([&] {
    validate(character.def);
    std::ignore = rigid.materials->index_of(character.def.material);
  });
  enlist(loading, in, std::exchange(character.def.name, {}), body);
  const auto* capsule = std::get_if<Capsule>(&rigid.bodies.shape[body.index].geometry());
  in.check(rigid.bodies.traits[body.index].type == BodyType::Kinematic && capsule != nullptr &&
               capsule->radius == character.def.radius && character.def.height >= 2 * capsule->radius,
           "has a body that is not its kinematic capsule");
  in.members(character);
  in.check(is_moderate(character.feet) && is_moderate(character.velocity) && is_moderate(character.frame_velocity) &&
               is_moderate(character.last_shift) && is_moderate(character.true_velocity),
           "is too far away or too fast");
  in.check(!character.ground || character.ground->hit.material < rigid.materials->size(),
           "stands on a material that is not there");
  grow_to(Archivist::state(loading.state.features.characters).characters, in.id.index) = std::move(character);
}

void write_car(const Saving& saving, ObjectId id, const SectionWriter& out) {
  out.definition(saving.world.car(id).definition(), {"position", "rotation", "speed"});
  out.members((*saving.state.features.cars)[id.index]);
}

void add_car(const Loading& loading, ObjectReader& in) {
  const Materials& materials = *loading.rigid().materials;
  const auto def = in.definition<CarDef>();
  CarState car = in.attempt([&] {
    return CarState{.model = std::make_shared<const CarModel>(def),
                    .tire_material = materials.index_of(def.material),
                    .controls = {def.throttle, def.brake, def.handbrake, def.clutch, to_si(def.steer), def.gear}};
  });
  in.members(car);
  in.check(car.wheels.size() == car.model->wheels.size(), "has another number of wheels than its definition");
  in.check(car.drivetrain.gear >= -1 && car.drivetrain.gear <= car.model->drivetrain.top_gear(), "has no such gear");
  for (const WheelData& wheel : car.wheels)
    in.check(std::max(wheel.material, wheel.footing.material) < materials.size(), "is on a material that is not there");
  steer_wheels(car);
  enlist(loading, in, def.name, car.chassis);
  grow_to(Archivist::state(*loading.state.features.cars).cars, in.id.index) = std::move(car);
}

}  // namespace

const KindArchive character_archive{ObjectKind::Character, write_character, add_character};
const KindArchive car_archive{ObjectKind::Car, write_car, add_car};

}  // namespace visviva::detail::snapshot
