#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "visviva/color.hpp"
#include "visviva/visual.hpp"
#include "visviva/world.hpp"

// Scene files. These functions are in the library visviva::io.

namespace visviva {

namespace detail {
class SceneSources;
struct ChangeAction;
}  // namespace detail

/// Two bodies that do not collide with each other.
struct Exclusion {
  std::string name;
  /// Their names. That of a repeated body stands for each of its copies.
  std::array<std::string, 2> between;
};

/// An edit that a scene file makes while it runs. A change of a repeated body has one for each copy.
struct Change {
  std::string name;
  /// It is made before the first step that starts then or later.
  Time time;
  /// The name of an object or a material, or "world".
  std::string target;
  std::shared_ptr<const detail::ChangeAction> action;
};

/// What a scene file holds, as plain definitions that may be changed before a world is made of them.
struct Scene {
  WorldDef world;
  /// How long the scene is meant to run.
  Time duration = from_si<Time>(10);
  /// Without it, a vacuum.
  std::optional<AirDef> air;
  std::vector<WaterDef> waters;
  std::vector<MaterialDef> materials;
  std::vector<MaterialPairDef> material_pairs;
  /// In the file's order, with a definition for each copy of a repeated body. Every body and point has a name.
  std::vector<BodyDef> bodies;
  std::vector<PointDef> points;
  /// They refer to bodies by name. A gear may come before its joints.
  std::vector<JointDef> joints;
  std::vector<SpringDef> springs;
  std::vector<CharacterDef> characters;
  std::vector<CarDef> cars;
  std::vector<InteractionDef> interactions;
  std::vector<EmitterDef> emitters;
  std::vector<MoleculesDef> molecule_sets;
  std::vector<ProjectileDef> projectiles;
  std::vector<ClothDef> cloths;
  std::vector<SoftBodyDef> soft_bodies;
  std::vector<SensorDef> sensors;
  std::vector<Exclusion> exclusions;
  /// In order of time.
  std::vector<Change> changes;
  /// For replays, by the names of objects.
  std::map<std::string, Color> colors;
  /// For replays and animations.
  std::vector<Visual> visuals;
  /// About things in the file that are allowed but probably not meant.
  std::vector<std::string> warnings;
  /// Lets `make_world` name the line of a definition that it refuses. May be null.
  std::shared_ptr<const detail::SceneSources> sources;
};

/// Reads a scene file, or a model: .gltf, .glb or .urdf. Each of `settings`, such as "body.ball.mass=2 kg", overrides a
/// key of the file.
/// Throws `Error` with the file, line, object and key of the first mistake.
[[nodiscard]] Scene read_scene(const std::filesystem::path& file, const std::vector<std::string>& settings = {});

/// The same for the text of a scene file. Its paths begin in the working folder.
[[nodiscard]] Scene parse_scene(std::string_view text, const std::vector<std::string>& settings = {});

/// Writes a scene in the format that the extension names: .toml, .gltf, .glb, .urdf or .vvs. Returns warnings about
/// what that cannot hold. A file that exists is replaced only by a complete one.
std::vector<std::string> write_scene(const Scene& scene, const std::filesystem::path& file);

/// A world that holds the scene. Throws `Error` for definitions that do not fit together.
/// Its steps make the scene's changes as they fall due, after a restore too. One whose target is gone does nothing.
/// One that the world refuses by then throws `Error` in place of the step.
[[nodiscard]] World make_world(const Scene& scene, const Execution& execution = {});

}  // namespace visviva
