#include "world/character_feature.hpp"

#include "character/character_fields.hpp"
#include "character/character_forces.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

void check(const CharacterDef& def) {
  validate(def);
  if (def.height < 2 * def.radius) throw Error("height must be at least twice the radius", "height");
}

}  // namespace

void CharacterFeature::schema(std::vector<TableInfo>& tables) const { tables.push_back(table_info<CharacterDef>()); }

void CharacterFeature::configure(const WorldDef& /*def*/) {
  const Bodies& bodies = rigid_.state().bodies;
  const Vec3d up = up_in(rigid_.state().settings);
  state_.slots.live().for_each([&](std::uint32_t index) {
    const Quatd& rotation = bodies.motion[state_.characters[index].body].pose.rotation;
    if (length(rotate(rotation, {0, 1, 0}) - up) > 1e-8) step_of(index).take_place();
  });
}

CharacterStep CharacterFeature::step_of(std::uint32_t index) {
  return {state_.characters[index], rigid_, queries_, memory_};
}

void CharacterFeature::prepare_step() {
  state_.slots.live().for_each([&](std::uint32_t index) { grow_to(journeys_, index) = step_of(index).set_out(); });
  state_.slots.live().for_each([&](std::uint32_t index) { grow_to(memory_.leads, (*this)[index].body) = {}; });
}

void CharacterFeature::step(double /*dt*/, Team& /*team*/, std::vector<Event>& events) {
  const Bodies& bodies = rigid_.state().bodies;
  double least_radius = std::numeric_limits<double>::infinity();
  state_.slots.live().for_each(
      [&](std::uint32_t index) { least_radius = std::min(least_radius, to_si((*this)[index].def.radius)); });
  racers_.clear();
  if (state_.slots.live().count() != 0)
    bodies.steered.for_each([&](std::uint32_t body) {
      if (length(bodies.travel[body].last_shift) + bodies.travel[body].last_sweep > least_radius)
        racers_.push_back(body);
    });

  state_.slots.live().for_each([&](std::uint32_t index) {
    CharacterStep character = step_of(index);
    if (character.in_range()) character.arrive(journeys_[index], racers_);
    if (character.in_range()) return;
    events.push_back({.type = EventType::Diverge, .a = id(index)});
    remove(index);
  });
}

std::shared_ptr<const void> CharacterFeature::save() const { return std::make_shared<const State>(state_); }

void CharacterFeature::restore(const void* saved) {
  state_ = *static_cast<const State*>(saved);
  state_.slots.live().for_each(
      [&](std::uint32_t index) { queries_.stand_ins.add(rigid_.state().bodies.id((*this)[index].body), id(index)); });
}

void CharacterFeature::hash(Hasher& hasher) const {
  state_.slots.live().for_each([&](std::uint32_t index) {
    const CharacterState& character = (*this)[index];
    hasher.add(index, state_.slots.generation(index), to_si(character.def.mass), character.feet, character.velocity,
               raw(character.def.walk), character.ground.has_value(), character.sinking);
  });
}

void CharacterFeature::depict(Drawing& drawing) const {
  const RigidState& rigid = rigid_.state();
  state_.slots.live().for_each([&](std::uint32_t index) {
    const CharacterState& character = (*this)[index];
    const Transform& center = rigid.bodies.motion[character.body].pose;
    const Totals own = Totals::of_mass(to_si(character.def.mass), center.position, character.true_velocity,
                                       rigid.settings.gravity, {});
    // Its frame is at its feet, as in every other output.
    drawing.shapes.push_back({.shape = rigid.bodies.shape[character.body].placed({{{}, character.def.height / 2, {}}}),
                              .pose = to_pose({character.feet, center.rotation}),
                              .motion = drawn_motion(character.true_velocity, own),
                              .object = id(index)});
  });
}

BodyDef CharacterFeature::stand_in_for(const CharacterDef& def) const {
  const Vec3d up = up_in(rigid_.state().settings);
  return {.type = BodyType::Kinematic,
          .shape = Capsule{def.radius, def.height - 2 * def.radius},
          .material = def.material,
          .mass = def.mass,
          .position = with_unit<Length>(raw(def.position) + up * (to_si(def.height) / 2)),
          .rotation = to_rotation(upright(up)),
          .layers = def.layers,
          .mask = def.mask};
}

void CharacterFeature::adopt(std::uint32_t index, const CharacterDef& def) {
  CharacterState& character = state_.characters[index];
  character.def = def;
  character.def.name.clear();
  character.feet = raw(def.position);
  character.true_velocity += raw(def.velocity) - std::exchange(character.velocity, raw(def.velocity));
}

CharacterId CharacterFeature::add(const CharacterDef& def, std::uint64_t serial) {
  check(def);
  const std::uint32_t body = rigid_.editor().add(stand_in_for(def), serial);
  const std::uint32_t index = state_.slots.take(serial);
  grow_to(state_.characters, index) = {.body = body};
  queries_.stand_ins.add(rigid_.state().bodies.id(body), id(index));
  adopt(index, def);
  step_of(index).take_place();
  state_.characters[index].true_velocity = state_.characters[index].velocity;
  return id(index);
}

CharacterDef CharacterFeature::definition(std::uint32_t index) const {
  CharacterDef def = (*this)[index].def;
  def.position = with_unit<Length>((*this)[index].feet);
  def.velocity = with_unit<Speed>((*this)[index].velocity);
  return def;
}

void CharacterFeature::redefine(std::uint32_t index, const CharacterDef& def) {
  check(def);
  CharacterState& character = state_.characters[index];
  const CharacterDef old = definition(index);
  const auto outside = [](const CharacterDef& d) { return std::tie(d.height, d.radius, d.material, d.layers, d.mask); };
  if (outside(def) != outside(old)) {
    BodyDef stand_in = stand_in_for(def);
    // A new shape would make it leave and enter the triggers that it is in.
    if (def.height == old.height && def.radius == old.radius)
      stand_in.shape = rigid_.state().bodies.shape[character.body];
    rigid_.editor().redefine(character.body, stand_in);
  }
  adopt(index, def);
  if (def.position != old.position) {
    step_of(index).take_place();
  } else if (dot(raw(def.velocity - old.velocity), up_in(rigid_.state().settings)) > 0) {
    character.ground.reset();
  }
}

bool CharacterFeature::jump(std::uint32_t index, double speed) {
  if (speed <= 0 || !range::character_speed.contains(speed))
    throw Error("speed must be more than zero and at most 1,000 km/s", "speed");
  CharacterState& character = state_.characters[index];
  if (!character.ground) return false;
  const Vec3d up = up_in(rigid_.state().settings);
  push_off(character, up, speed, rigid_);
  character.velocity += up * speed;
  character.true_velocity += up * speed;
  character.ground.reset();
  return true;
}

void CharacterFeature::remove(std::uint32_t index) {
  rigid_.editor().remove(state_.characters[index].body);
  queries_.stand_ins.unmask(rigid_.state().events);
  state_.characters[index] = {};
  state_.slots.give_back(index);
}

}  // namespace visviva::detail
