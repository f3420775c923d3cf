// Settings are made on the outline of a scene that has the world's objects by name alone. What they add to each table
// is then a change.
#include "io/snapshot/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>

#include "io/limits.hpp"
#include "io/scene/changes.hpp"
#include "io/scene/fields.hpp"
#include "io/scene/read_changes.hpp"
#include "io/scene/read_fields.hpp"
#include "io/scene/tables.hpp"
#include "io/snapshot/kinds.hpp"
#include "io/text/text.hpp"

namespace visviva::detail::snapshot {
namespace {

std::string_view table_of(ObjectId id) { return Choices<ObjectKind>::names.at(static_cast<std::size_t>(id.kind)); }

template <class Visit>
void for_each_object(const WorldState& state, const Visit& visit) {
  for (Feature* feature : state.features.all) {
    const SlotPool& slots = feature->slots();
    slots.live().for_each([&](std::uint32_t index) { visit(id_of(feature->kind(), index, slots)); });
  }
}

/// The names of the copies of each repeated body.
using Repeats = std::map<std::string, std::vector<std::string>>;

Repeats repeats_in(const World& world) {
  Repeats repeats;
  for (const Body& body : world.bodies()) {
    const std::string name = body.name();
    if (const std::string original(without_copy_index(name)); original != name && !world.find(original))
      repeats[original].push_back(name);
  }
  return repeats;
}

Node outline_of(const World& world, const Repeats& repeats, const Place& place, ShapeLibrary& library) {
  Node root{.place = place};
  complete_tables(root);
  const auto add = [&](std::string_view table, const std::string& name) {
    Node& objects = *root.find(table);
    if (name.empty() || objects.kind != Node::Kind::List) return;
    objects.children.emplace_back(Node{.place = place})
        .set("name", {.kind = Node::Kind::Text, .place = place, .text = name});
  };
  // These come first, so that a setting for one copy wins.
  for (const auto& [original, copies] : repeats) add("body", original);
  const WorldState& state = Access::state(world);
  for_each_object(state, [&](ObjectId id) { add(table_of(id), state.common.names.of(id)); });
  for (const WaterDef& water : world.waters()) add("water", water.name);
  const Materials& materials = *state.features.rigid.system.state().materials;
  for (std::uint32_t i = 0; i < size_of(materials); ++i) {
    root.find("material")->set(materials[i].name, {.place = place});
    library.materials.insert(materials[i].name);
  }
  return root;
}

void make_change(World& world, std::size_t table, const std::string& target, Node keys, const ShapeLibrary& library) {
  std::erase_if(keys.children, [](const Node& key) { return key.key == "name"; });
  if (keys.children.empty()) return;
  const std::string_view table_name = change_table_names.at(table);
  const Entry entry(keys, target == table_name ? target : object_label(table_name, target));
  ChangeAction action{.values = alternative<ChangeValues>(table)};
  const bool reduced_units = table_name == "molecules" && world.molecules(target).definition().reduced_units;
  read_action(entry, library, reduced_units, action);
  try {
    action.apply(world, target);
  } catch (const Error& error) {
    entry.reject_definition(error);
  }
}

void make_changes(World& world, std::size_t table, const Node& objects, const Repeats& repeats,
                  const ShapeLibrary& library) {
  const SceneTable& kind = *find_scene_table(change_table_names.at(table));
  if (kind.form != TableForm::Single) {
    for (const Node& object : objects.children) {
      const std::string& name = name_of(object, kind.form);
      const auto repeat = kind.name == "body" ? repeats.find(name) : repeats.end();
      const std::vector<std::string> targets = repeat != repeats.end() ? repeat->second : std::vector{name};
      refuse_one_place(Entry(object, object_label(kind.name, name)), targets);
      for (const std::string& target : targets) make_change(world, table, target, object, library);
    }
  } else if (kind.name != "molecules") {
    make_change(world, table, std::string(kind.name), objects, library);
  } else if (!objects.children.empty()) {
    const std::vector<Molecules> sets = world.molecule_sets();
    if (sets.size() != 1) Entry(objects.children[0], "molecules").reject_key("a setting needs exactly one set of them");
    make_change(world, table, sets[0].name(), objects, library);
  }
}

}  // namespace

void name_objects(World& world) {
  WorldState& state = Access::state(world);
  for_each_object(state, [&](ObjectId id) {
    if (!state.common.names.of(id).empty() || state.features.rigid.queries.stand_ins.unmask(id) != id) return;
    std::string name = fmt::format("{}{}", table_of(id), id.index + 1);
    while (world.find(name)) name += '_';
    state.common.names.set(id, name);
    // These two keep their names in their definitions. To redefine a joint would wake its bodies.
    if (id.kind == ObjectKind::Joint) {
      KeptJointDef& kept = state.features.rigid.system.state().joints.definitions[id.index];
      JointDef def = kept.whole();
      def.name = name;
      kept = KeptJointDef(def);
    } else if (id.kind == ObjectKind::Interaction) {
      InteractionDef def = world.interaction(id).definition();
      def.name = name;
      world.interaction(id).redefine(def);
    }
  });
}

void apply_settings(LoadedWorld& saved, const std::filesystem::path& file, std::span<const Setting> settings) {
  World& world = saved.world;
  ShapeLibrary library{.folder = file.parent_path()};
  const Repeats repeats = settings.empty() ? Repeats() : repeats_in(world);
  Node root = outline_of(world, repeats, {std::make_shared<const std::string>(path_text(file))}, library);
  if (const EditedCopies copies = detail::apply_settings(root, settings); !copies.empty()) {
    throw Error(fmt::format("{}: there is no body {}", copies.begin()->second.place.text(),
                            in_double_quotes(copies.begin()->first)));
  }
  Node& world_keys = *root.find("world");
  WorldKeys own{saved.scene.duration};
  read_own_fields(Entry(world_keys, "world"), library, own);
  std::erase_if(world_keys.children, [](const Node& key) { return key.key == "duration"; });
  for (std::size_t table = 0; table < change_table_names.size(); ++table)
    make_changes(world, table, *root.find(change_table_names[table]), repeats, library);

  saved.scene.duration = own.duration;
  saved.scene.world = world.definition();
  // With a shorter step, what was due now would seem to have been made.
  for (Change& change : saved.scene.changes) change.time = std::max(change.time, world.time());
  schedule_changes(saved.scene.changes, world);
  const StepGrid grid = final_step_grid(saved.scene, StepGrid::of(world));
  if (grid.steps_at(world.time() + own.duration) > limits::steps)
    throw Error(fmt::format("{}: the duration makes more than {:g} steps", path_text(file), limits::steps));
}

}  // namespace visviva::detail::snapshot
