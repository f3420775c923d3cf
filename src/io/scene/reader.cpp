#include "io/scene/reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

#include "character/character_fields.hpp"
#include "dynamics/joint_fields.hpp"
#include "dynamics/material_fields.hpp"
#include "environment/environment_fields.hpp"
#include "geometry/shape_data.hpp"
#include "io/limits.hpp"
#include "io/scene/budget.hpp"
#include "io/scene/fields.hpp"
#include "io/scene/interaction_constant.hpp"
#include "io/scene/plane_scene.hpp"
#include "io/scene/read_changes.hpp"
#include "io/scene/read_fields.hpp"
#include "io/scene/read_import.hpp"
#include "io/scene/read_molecules.hpp"
#include "io/scene/read_projectile.hpp"
#include "io/scene/read_soft.hpp"
#include "io/scene/read_visual.hpp"
#include "io/scene/sources.hpp"
#include "io/scene/tables.hpp"
#include "io/text/text.hpp"
#include "particles/emitter_fields.hpp"
#include "particles/interaction_fields.hpp"
#include "particles/point_fields.hpp"
#include "sensors/sensor_fields.hpp"
#include "springs/spring_fields.hpp"
#include "vehicle/car_fields.hpp"

namespace visviva::detail {
namespace {

using Counts = std::array<std::size_t, 3>;

Counts counts_of(const Repeat& repeat, const Entry& body) {
  if (repeat.count.size() != 2 && repeat.count.size() != 3) {
    body.require("repeat").require("count").reject_value("must have a number for each axis, such as [10, 1, 1]");
  }
  Counts counts{1, 1, 1};
  std::ranges::copy(repeat.count, counts.begin());
  return counts;
}

// x runs fastest, then y, then z.
Vector3<Length> offset_of_copy(std::size_t index, const Counts& counts, const Vector3<Length>& spacing) {
  const Counts cell{index % counts[0], index / counts[0] % counts[1], index / counts[0] / counts[1]};
  return {spacing.x * static_cast<double>(cell[0]), spacing.y * static_cast<double>(cell[1]),
          spacing.z * static_cast<double>(cell[2])};
}

bool copies_coincide(const Counts& counts, const Vector3<Length>& spacing) {
  return (counts[0] > 1 && spacing.x == Length{}) || (counts[1] > 1 && spacing.y == Length{}) ||
         (counts[2] > 1 && spacing.z == Length{});
}

class SceneReader {
 public:
  SceneReader(Node root, const std::filesystem::path& folder, std::span<const Setting> settings)
      : root_(std::move(root)),
        shapes_{.folder = folder},
        has_air_(root_.find("air") != nullptr),
        has_molecules_(root_.find("molecules") != nullptr) {
    complete_tables(root_);
    name_objects(root_);
    edited_copies_ = apply_settings(root_, settings, has_imports() ? &import_settings_ : nullptr);
    if (root_.find("world")->find("plane") == nullptr) return;
    widen_plane_values(root_);
    for (auto& [name, copy] : edited_copies_) widen_plane_values(copy.table);
  }

  Scene read_model() && {
    Importer importer(scene_, shapes_, sources_, {});
    importer.adopt(Entry(root_.find("import")->children.front(), ""));
    read_world();
    read_air();
    read_each("material", [&](const Entry& entry) { read_material(entry); });
    importer.apply(import_settings_, root_.place);
    return finish();
  }

  Scene read() && {
    read_world();
    read_air();
    read_each("water", [&](const Entry& entry) { read_object(entry, scene_.waters.emplace_back()); });
    read_each("material", [&](const Entry& entry) { read_material(entry); });
    read_each("material_pair", [&](const Entry& entry) { read_material_pair(entry); });
    read_each("shape", [&](const Entry& entry) { shapes_.named[entry.node().key] = read_shape(entry, shapes_); });
    count_bodies();
    read_each("body", [&](const Entry& entry) { read_bodies(entry); });
    read_each("joint", [&](const Entry& entry) { read_object(entry, scene_.joints.emplace_back()); });
    read_each("point", [&](const Entry& entry) { read_colored(entry, scene_.points.emplace_back()); });
    read_each("spring", [&](const Entry& entry) { read_object(entry, scene_.springs.emplace_back()); });
    read_each("character", [&](const Entry& entry) { read_colored(entry, scene_.characters.emplace_back()); });
    read_each("car", [&](const Entry& entry) { read_colored(entry, scene_.cars.emplace_back()); });
    read_each("interaction", [&](const Entry& entry) { read_interaction(entry); });
    read_each("emitter", [&](const Entry& entry) { read_colored(entry, scene_.emitters.emplace_back()); });
    read_molecule_set();
    read_each("projectile", [&](const Entry& entry) {
      add_colored(entry, read_projectile(entry, shapes_, scene_.warnings), scene_.projectiles);
    });
    SceneBudget budget;
    read_each("cloth", [&](const Entry& entry) {
      add_colored(entry, read_cloth(entry, shapes_), scene_.cloths);
      budget.charge(scene_.cloths.back(), entry);
    });
    read_each("soft_body",
              [&](const Entry& entry) { add_colored(entry, read_soft_body(entry, shapes_), scene_.soft_bodies); });
    read_each("sensor", [&](const Entry& entry) {
      read_object(entry, scene_.sensors.emplace_back());
      budget.charge(scene_.sensors.back(), entry);
    });
    read_each("exclusion", [&](const Entry& entry) { read_object(entry, scene_.exclusions.emplace_back()); });
    read_imports();
    read_each("visual", [&](const Entry& entry) { read_visual(entry, shapes_, scene_); });
    read_changes(change_tables(), shapes_, scene_);

    if (!edited_copies_.empty()) {
      const auto& [name, copy] = *edited_copies_.begin();
      throw Error(fmt::format("{}: body {} has no copy {}; repeat numbers them from 0", copy.place.text(),
                              in_double_quotes(without_copy_index(name)), in_double_quotes(name)));
    }
    if (scene_.bodies.empty() && scene_.points.empty() && scene_.characters.empty() && scene_.cars.empty() &&
        scene_.emitters.empty() && scene_.molecule_sets.empty() && scene_.projectiles.empty() &&
        scene_.cloths.empty() && scene_.soft_bodies.empty()) {
      scene_.warnings.push_back(*root_.place.source + ": the scene has no [[body]] and no [[point]]");
    }
    return finish();
  }

 private:
  [[nodiscard]] bool has_imports() const { return !root_.find("import")->children.empty(); }

  Scene finish() {
    scene_.sources = std::make_shared<const SceneSources>(std::move(sources_));
    return std::move(scene_);
  }

  // They come after the scene's own objects, which so keep their names.
  void read_imports() {
    if (!has_imports()) return;
    std::set<std::string> taken;
    for (const auto& [name, line] : name_lines_) taken.insert(name);
    Importer importer(scene_, shapes_, sources_, std::move(taken));
    read_each("import", [&](const Entry& entry) { importer.add(entry); });
    importer.apply(import_settings_, root_.place);
  }

  template <class Read>
  void read_each(std::string_view table, const Read& read_one) {
    for (Node& object : root_.find(table)->children) {
      const std::string name = name_of(object, find_scene_table(table)->form);
      read_one(Entry(object, object_label(table, name)));
      sources_.add(table, name, std::move(object));
    }
  }

  template <class Def, class... Keys>
  void read_object(const Entry& entry, Def& def, Keys&... keys) {
    read_fields(entry, shapes_, def, keys...);
    claim_name(def.name, entry);
  }

  template <class Def, class... Keys>
  void read_colored(const Entry& entry, Def& def, Keys&... keys) {
    ColorKeys<Def> color;
    read_object(entry, def, keys..., color);
    keep_color(def.name, color.color, entry);
  }

  template <class Def>
  void add_colored(const Entry& entry, Colored<Def> read, std::vector<Def>& defs) {
    claim_name(read.def.name, entry);
    keep_color(read.def.name, read.keys.color, entry);
    defs.push_back(std::move(read.def));
  }

  void keep_color(const std::string& name, const std::optional<std::string>& text, const Entry& entry) {
    try {
      if (text) scene_.colors[name] = parse_color(*text);
    } catch (const Error& error) {
      entry.require("color").reject_text(error);
    }
  }

  void claim_name(const std::string& name, const Entry& object) {
    if (name == "world") object.require("name").reject_value("is reserved for the fixed frame");
    const auto [first, is_new] = name_lines_.try_emplace(name, object.node().place_of("name").line);
    if (!is_new) {
      object.require("name").reject_key(
          fmt::format("= {} is also used on line {}", in_double_quotes(name), first->second));
    }
  }

  std::vector<Entry> change_tables() {
    std::vector<Entry> tables;
    for (const Node& table : root_.find("change")->children) {
      const std::string& name = name_of(table, TableForm::Listed);
      claim_name(name, tables.emplace_back(table, object_label("change", name)));
    }
    return tables;
  }

  void read_world() {
    const Entry entry(*root_.find("world"), "world");
    WorldKeys keys{scene_.duration};
    read_fields(entry, shapes_, scene_.world, keys);
    scene_.duration = keys.duration;
    if (scene_.duration / scene_.world.step > limits::steps) {
      const char* key = entry.node().find("duration") != nullptr ? "duration" : "step";
      entry.require(key).reject_value(fmt::format("makes more than {:g} steps", limits::steps));
    }
  }

  void read_air() {
    const Entry entry(*root_.find("air"), "air");
    if (!has_air_ && entry.node().children.empty()) return;
    AirDef& air = scene_.air ? *scene_.air : scene_.air.emplace();
    read_fields(entry, shapes_, air);
    try {
      std::ignore = air_at(air);
    } catch (const Error& error) {
      entry.reject_definition(error);
    }
  }

  void read_molecule_set() {
    Node& table = *root_.find("molecules");
    if (!has_molecules_ && table.children.empty()) return;
    const Entry entry(table, "molecules");
    add_colored(entry, read_molecules(entry, shapes_, scene_.warnings), scene_.molecule_sets);
    sources_.add("molecules", scene_.molecule_sets.back().name, std::move(table));
  }

  void read_interaction(const Entry& entry) {
    InteractionDef& def = scene_.interactions.emplace_back();
    read_object(entry, def);
    settle_constant(entry.node(), def);
    if (def.type == InteractionType::Gravitation && root_.find("world")->find("gravity") == nullptr) {
      scene_.warnings.push_back(
          entry.located("the world's uniform gravity acts as well; for orbits, give [world] gravity = [0, 0, 0]"));
    }
  }

  void read_material(const Entry& entry) {
    const std::string& name = entry.node().key;
    const auto known = std::ranges::find(scene_.materials, name, &MaterialDef::name);
    MaterialDef& def =
        known != scene_.materials.end() ? *known : scene_.materials.emplace_back(MaterialDef{.name = name});
    read_fields(entry, shapes_, def);
    if (def.name != name) entry.require("name").reject_value("differs from the name in the table's header");
    shapes_.materials.insert(name);
  }

  // The world would let a second rule replace the first without a word.
  void read_material_pair(const Entry& entry) {
    MaterialPairDef& def = scene_.material_pairs.emplace_back();
    read_object(entry, def);
    const Entry between = entry.require("between");
    const auto [first, is_new] =
        pair_lines_.try_emplace(std::minmax(def.between[0], def.between[1]), entry.node().place.line);
    if (!is_new) between.reject_value(fmt::format("already has a rule, on line {}", first->second));
  }

  static void check_ground(const BodyDef& def, const Entry& entry) {
    const ShapeData* shape = data_of(def.shape);
    if (shape == nullptr || entry.node().find("type") != nullptr) return;
    const char* verb = shape->parts.empty() ? "is" : "has";
    if (shape->unbounded) {
      entry.require("shape").reject_key(
          fmt::format(R"({} a plane, which only a static body can have; add type = "static")", verb));
    }
    if (shape->ground) {
      entry.require("shape").reject_key(
          fmt::format(R"({} a height field, which cannot be dynamic; add type = "static")", verb));
    }
  }

  /// Before any copies are made.
  void count_bodies() const {
    const std::vector<Node>& tables = root_.find("body")->children;
    auto total = static_cast<double>(tables.size());
    if (total > limits::bodies)
      Entry(*root_.find("body"), "").reject_key(fmt::format("the scene has more than {} bodies", limits::bodies));
    for (const Node& table : tables) {
      if (table.find("repeat") == nullptr) continue;
      const Entry entry(table, object_label("body", name_of(table, TableForm::Listed)));
      BodyKeys keys;
      read_own_fields(entry, shapes_, keys);
      const Counts counts = counts_of(*keys.repeat, entry);
      total += static_cast<double>(counts[0]) * static_cast<double>(counts[1]) * static_cast<double>(counts[2]) - 1;
      if (total <= limits::bodies) continue;
      entry.require("repeat").require("count").reject_value(
          fmt::format("would give the scene more than {} bodies", limits::bodies));
    }
  }

  void read_bodies(const Entry& entry) {
    BodyDef def;
    BodyKeys keys;
    read_colored(entry, def, keys);
    check_ground(def, entry);
    if (keys.repeat) {
      add_copies(def, *keys.repeat, entry);
    } else {
      scene_.bodies.push_back(std::move(def));
    }
  }

  void add_copies(const BodyDef& original, const Repeat& repeat, const Entry& entry) {
    const Counts counts = counts_of(repeat, entry);
    if (copies_coincide(counts, repeat.spacing)) {
      const Entry spacing = entry.require("repeat").require("spacing");
      scene_.warnings.push_back(spacing.located("repeat.spacing puts several copies in the same place"));
    }
    for (std::size_t i = 0; i < counts[0] * counts[1] * counts[2]; ++i) {
      BodyDef& copy = scene_.bodies.emplace_back(original);
      copy.name = fmt::format("{}[{}]", original.name, i);
      copy.position += offset_of_copy(i, counts, repeat.spacing);
      claim_name(copy.name, entry);
      if (auto edited = edited_copies_.extract(copy.name)) reread_copy(copy, std::move(edited.mapped()));
    }
  }

  void reread_copy(BodyDef& copy, EditedCopy edited) {
    const Entry entry(edited.table, object_label("body", copy.name));
    BodyDef def;
    BodyKeys keys;
    ColorKeys<BodyDef> color;
    read_fields(entry, shapes_, def, keys, color);
    keep_color(copy.name, color.color, entry);
    check_ground(def, entry);
    def.name = copy.name;
    if (!edited.has_own_position) def.position = copy.position;
    copy = std::move(def);
    sources_.add("body", copy.name, std::move(edited.table));
  }

  Node root_;
  EditedCopies edited_copies_;
  std::vector<Setting> import_settings_;
  ShapeLibrary shapes_;
  /// An empty [air] is the standard atmosphere, whereas none is a vacuum.
  bool has_air_;
  bool has_molecules_;
  std::unordered_map<std::string, std::size_t> name_lines_;
  std::map<std::pair<std::string, std::string>, std::size_t> pair_lines_;
  SceneSources sources_;
  Scene scene_;
};

}  // namespace

Scene read_scene_tree(Node root, const std::filesystem::path& folder, std::span<const Setting> settings) {
  return SceneReader(std::move(root), folder, settings).read();
}

Scene read_model_as_scene(const std::filesystem::path& file, std::span<const Setting> settings) {
  const Place place{std::make_shared<const std::string>(path_text(file))};
  const std::u8string path = file.u8string();
  Node table{.place = place};
  table.set("name", {.kind = Node::Kind::Text, .place = place, .text = "model"});
  table.set("file", {.kind = Node::Kind::Text, .place = place, .text = {path.begin(), path.end()}});
  Node root{.place = place};
  root.set("import", {.kind = Node::Kind::List, .place = place, .children = {table}});
  return SceneReader(std::move(root), {}, settings).read_model();
}

}  // namespace visviva::detail
