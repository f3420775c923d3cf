#include "io/scene/read_changes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <tuple>
#include <utility>
#include <variant>

#include "ballistics/projectile_fields.hpp"
#include "character/character_fields.hpp"
#include "dynamics/joint_fields.hpp"
#include "dynamics/material_fields.hpp"
#include "environment/environment_fields.hpp"
#include "io/limits.hpp"
#include "io/scene/changes.hpp"
#include "io/scene/fields.hpp"
#include "io/scene/given_keys.hpp"
#include "io/scene/interaction_constant.hpp"
#include "io/scene/read_molecules.hpp"
#include "io/scene/read_projectile.hpp"
#include "io/scene/tables.hpp"
#include "io/text/text.hpp"
#include "molecules/molecules_fields.hpp"
#include "particles/emitter_fields.hpp"
#include "particles/interaction_fields.hpp"
#include "particles/point_fields.hpp"
#include "sensors/sensor_fields.hpp"
#include "soft/soft_fields.hpp"
#include "springs/spring_fields.hpp"
#include "vehicle/car_fields.hpp"
#include "vehicle/road_materials.hpp"

namespace visviva::detail {
namespace {

using Apply = decltype(ChangeAction::apply);

bool has(const Node& keys, std::string_view key) { return keys.find(key) != nullptr; }

// What follows from the keys that a change gives, for those that it does not.

template <class Object, class Def>
void settle(const Object& /*object*/, const Node& /*keys*/, Def& /*def*/) {}

void settle(const Body& /*body*/, const Node& keys, BodyDef& def) {
  if (def.type == BodyType::Static && !has(keys, "velocity")) def.velocity = {};
  if (def.type == BodyType::Static && !has(keys, "angular_velocity")) def.angular_velocity = {};
}

void settle(const Point& /*point*/, const Node& keys, PointDef& def) {
  if (def.fixed && !has(keys, "velocity")) def.velocity = {};
}

void settle(const Interaction& /*interaction*/, const Node& keys, InteractionDef& def) { settle_constant(keys, def); }

/// A joint that is made anew stays attached where it is now, not where it was at first.
void settle(const Joint& joint, const Node& keys, JointDef& def) {
  const auto frames = [](const JointDef& d) { return std::tie(d.type, d.axis, d.second_axis, d.pulleys, d.ratio); };
  const JointDef old = joint.definition();
  if (frames(def) == frames(old) && to_si(def.offset) == to_si(old.offset) && !has(keys, "between")) return;
  if (has(keys, "anchor") || has(keys, "anchors")) return;
  if (def.anchors) {
    def.anchors = joint.anchors();
  } else if (def.anchor) {
    def.anchor = joint.anchors()[def.between[1].id.kind == ObjectKind::None ? 1 : 0];
  }
}

void settle(const World& /*world*/, const Node& keys, MaterialDef& def) {
  if (has(keys, "friction") && !has(keys, "static_friction")) def.static_friction.reset();
  if (has(keys, "friction") && !has(keys, "kinetic_friction")) def.kinetic_friction.reset();
}

/// The keys that a change gives to its target.
template <class Def>
struct Given {
  Node keys;
  Def values;

  template <class Object>
  [[nodiscard]] Def applied_to(const Object& object, Def def) const {
    copy_given(keys, values, def);
    settle(object, keys, def);
    return def;
  }
};

// What a change does to each kind of target. With no keys it removes it.

template <class Def, class Handle>
Apply object_edit(const Given<Def>& given, Handle (World::*find)(std::string_view) const) {
  return [given, find](World& world, const std::string& name) {
    if (!world.find(name)) return false;
    const Handle object = (world.*find)(name);
    if (given.keys.children.empty()) {
      world.remove(object);
    } else {
      object.redefine(given.applied_to(object, object.definition()));
    }
    return true;
  };
}

Apply edit_of(const Given<BodyDef>& given) { return object_edit(given, &World::body); }
Apply edit_of(const Given<PointDef>& given) { return object_edit(given, &World::point); }
Apply edit_of(const Given<JointDef>& given) { return object_edit(given, &World::joint); }
Apply edit_of(const Given<SpringDef>& given) { return object_edit(given, &World::spring); }
Apply edit_of(const Given<CharacterDef>& given) { return object_edit(given, &World::character); }
Apply edit_of(const Given<CarDef>& given) { return object_edit(given, &World::car); }
Apply edit_of(const Given<InteractionDef>& given) { return object_edit(given, &World::interaction); }
Apply edit_of(const Given<EmitterDef>& given) { return object_edit(given, &World::emitter); }
Apply edit_of(const Given<MoleculesDef>& given) { return object_edit(given, &World::molecules); }
Apply edit_of(const Given<ProjectileDef>& given) { return object_edit(given, &World::projectile); }
Apply edit_of(const Given<ClothDef>& given) { return object_edit(given, &World::cloth); }
Apply edit_of(const Given<SoftBodyDef>& given) { return object_edit(given, &World::soft_body); }
Apply edit_of(const Given<SensorDef>& given) { return object_edit(given, &World::sensor); }

Apply edit_of(const Given<WorldDef>& given) {
  if (given.keys.children.empty()) return {};
  return [given](World& world, const std::string&) {
    world.redefine(given.applied_to(world, world.definition()));
    return true;
  };
}

Apply edit_of(const Given<MaterialDef>& given) {
  if (given.keys.children.empty()) return {};
  return [given](World& world, const std::string& name) {
    world.set_material(given.applied_to(world, world.material(name)));
    return true;
  };
}

Apply edit_of(const Given<AirDef>& given) {
  return [given](World& world, const std::string&) {
    const AirDef air = given.applied_to(world, world.air().value_or(AirDef{}));
    world.set_air(given.keys.children.empty() ? std::nullopt : std::optional(air));
    return true;
  };
}

Apply edit_of(const Given<WaterDef>& given) {
  return [given](World& world, const std::string& name) {
    if (std::ranges::count(world.waters(), name, &WaterDef::name) == 0) return false;
    if (given.keys.children.empty()) {
      world.remove_water(name);
    } else {
      world.set_water(given.applied_to(world, world.water(name)));
    }
    return true;
  };
}

/// Of a target.
struct Kind {
  ChangeValues blank;
  bool reduced_units = false;
};

class ChangeReader {
 public:
  ChangeReader(const ShapeLibrary& shapes, Scene& scene) : shapes_(shapes), scene_(scene) {
    add_objects(scene.bodies);
    add_objects(scene.points);
    add_objects(scene.joints);
    add_objects(scene.springs);
    add_objects(scene.characters);
    add_objects(scene.cars);
    add_objects(scene.interactions);
    add_objects(scene.emitters);
    for (const MoleculesDef& def : scene.molecule_sets)
      targets_[def.name] = {std::make_shared<const Kind>(Kind{MoleculesDef{}, def.reduced_units}), {def.name}};
    add_objects(scene.projectiles);
    add_objects(scene.cloths);
    add_objects(scene.soft_bodies);
    add_objects(scene.sensors);
    targets_["world"] = {std::make_shared<const Kind>(Kind{WorldDef{}}), {"world"}};
    const auto water = std::make_shared<const Kind>(Kind{WaterDef{}});
    for (const WaterDef& def : scene.waters) targets_[def.name] = {water, {def.name}};
    targets_.try_emplace("air", Target{std::make_shared<const Kind>(Kind{AirDef{}}), {"air"}});
    const auto material = std::make_shared<const Kind>(Kind{MaterialDef{}});
    const auto add_material = [&](const std::string& name) {
      for (const std::string& alias : {name, "material." + name}) targets_.try_emplace(alias, Target{material, {name}});
    };
    add_material("default");
    for (const MaterialDef& preset : road_materials()) add_material(preset.name);
    for (const std::string& name : shapes.materials) add_material(name);
  }

  void read(const Entry& entry) {
    ChangeKeys own;
    read_own_fields(entry, shapes_, own);
    const Target& target = find_target(entry.require("target"));
    Node keys = entry.node();
    std::erase_if(keys.children,
                  [](const Node& key) { return std::ranges::count(keys_of<ChangeKeys>(), key.key) > 0; });
    const Entry given = entry.replaced(keys);
    for (const Node& key : keys.children) {
      if (own.remove) given.child(key).reject_key("cannot be given beside remove = true");
      if (key.key == "repeat" || key.key == "color" || key.key == "duration") {
        given.child(key).reject_key("cannot change during a run");
      }
    }
    refuse_one_place(given, target.names);

    const auto action =
        std::make_shared<ChangeAction>(ChangeAction{.source = entry.node(), .values = target.kind->blank});
    if (own.remove) {
      bind_action(*action);
      if (!action->apply) entry.require("target").reject_value("cannot be removed");
    } else {
      if (keys.children.empty()) entry.reject_key("it changes nothing; give a key of its target, or remove = true");
      std::erase_if(action->source.children, [](const Node& key) { return key.key == "remove"; });
      read_action(given, shapes_, target.kind->reduced_units, *action);
    }
    for (const std::string& name : target.names) by_time_.emplace(own.time, Change{own.name, own.time, name, action});
  }

  /// Puts the changes in order, and those whose time was only rounded at the start of their step.
  void schedule() {
    constexpr double most_rounding = 0.05;
    for (auto& [time, change] : by_time_) scene_.changes.push_back(std::move(change));
    StepGrid grid{scene_.world.step};
    const ChangeAction* last = nullptr;
    Time latest;
    for (Change& change : scene_.changes) {
      const Entry entry(change.action->source, object_label("change", change.name));
      const double steps = grid.steps_at(change.time);
      if (std::abs(steps - std::round(steps)) <= most_rounding) {
        change.time = grid.time_at(std::round(steps));
      } else if (change.action.get() != last) {
        scene_.warnings.push_back(entry.require("time").located(
            fmt::format("no step starts at {:g} s, so it is made at {:g} s", to_si(change.time),
                        to_si(grid.time_at(grid.steps_before(change.time))))));
      }
      latest = change.time = std::max(change.time, latest);
      last = change.action.get();
      grid.follow(change);
      if (grid.steps_at(scene_.duration) > limits::steps) {
        entry.require("step").reject_value(fmt::format("makes more than {:g} steps", limits::steps));
      }
    }
  }

 private:
  struct Target {
    std::shared_ptr<const Kind> kind;
    /// Several for a repeated body.
    std::vector<std::string> names;
  };

  template <class Def>
  void add_objects(const std::vector<Def>& defs) {
    const auto kind = std::make_shared<const Kind>(Kind{Def{}});
    for (const Def& def : defs) {
      targets_[def.name] = {kind, {def.name}};
      const std::string_view original = without_copy_index(def.name);
      if (original == def.name) continue;
      Target& copies = targets_.try_emplace(std::string(original), Target{kind}).first->second;
      if (copies.kind == kind && (copies.names.empty() || copies.names[0] != original))
        copies.names.push_back(def.name);
    }
  }

  [[nodiscard]] const Target& find_target(const Entry& entry) const {
    const std::string& name = entry.node().text;
    if (const auto found = targets_.find(name); found != targets_.end()) return found->second;
    std::vector<std::string_view> names;
    for (const auto& [known, target] : targets_) {
      if (without_copy_index(known) == known && !known.starts_with("material.")) names.push_back(known);
    }
    entry.reject_value("names nothing that can change" + suggestion(name, names, "targets"));
  }

  const ShapeLibrary& shapes_;
  Scene& scene_;
  std::map<std::string, Target> targets_;
  /// Those of equal time stay in the order of the file.
  std::multimap<Time, Change> by_time_;
};

}  // namespace

void refuse_one_place(const Entry& keys, std::span<const std::string> targets) {
  if (targets.size() < 2 || !keys.has("position")) return;
  keys.require("position")
      .reject_key(fmt::format(R"(would put all the copies in one place; name one, such as "{}")", targets[0]));
}

void bind_action(ChangeAction& action) {
  action.apply =
      std::visit([&]<class Def>(const Def& values) { return edit_of(Given<Def>{action.keys, values}); }, action.values);
  if (const auto* world = std::get_if<WorldDef>(&action.values); world && has(action.keys, "step"))
    action.step = world->step;
}

void read_action(const Entry& keys, const ShapeLibrary& shapes, bool reduced_units, ChangeAction& action) {
  const bool of_molecules = std::holds_alternative<MoleculesDef>(action.values);
  action.keys = of_molecules ? molecule_change_in_full(keys, reduced_units) : keys.node();
  std::visit([&](auto& values) { read_given(keys.replaced(action.keys), shapes, values); }, action.values);
  bind_action(action);
}

void read_changes(std::span<const Entry> tables, const ShapeLibrary& shapes, Scene& scene) {
  if (tables.empty()) return;
  ChangeReader reader(shapes, scene);
  for (const Entry& table : tables) reader.read(table);
  reader.schedule();
}

}  // namespace visviva::detail
