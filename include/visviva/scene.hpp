#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "visviva/color.hpp"
#include "visviva/world.hpp"

// Scene files. These functions are in the library visviva::io.

namespace visviva {

namespace detail {
class SceneSources;
}

/// What a scene file holds, as plain definitions that may be changed before a world is made of them.
struct Scene {
  WorldDef world;
  /// How long the scene is meant to run.
  Time duration = from_si<Time>(10);
  std::vector<MaterialDef> materials;
  std::vector<MaterialPairDef> material_pairs;
  /// In the file's order, with a definition for each copy of a repeated body. Every body and point has a name.
  std::vector<BodyDef> bodies;
  std::vector<PointDef> points;
  /// They refer to bodies by name. A gear may come before its joints.
  std::vector<JointDef> joints;
  std::vector<SpringDef> springs;
  /// For replays, by the names of objects.
  std::map<std::string, Color> colors;
  /// About things in the file that are allowed but probably not meant.
  std::vector<std::string> warnings;
  /// Lets `make_world` name the line of a definition that it refuses. May be null.
  std::shared_ptr<const detail::SceneSources> sources;
};

/// Reads a scene file. Each of `settings`, such as "body.ball.mass=2 kg", overrides a key of the file.
/// Throws `Error` with the file, line, object and key of the first mistake.
[[nodiscard]] Scene read_scene(const std::filesystem::path& file, const std::vector<std::string>& settings = {});

/// The same for the text of a scene file. Its paths begin in the working folder.
[[nodiscard]] Scene parse_scene(std::string_view text, const std::vector<std::string>& settings = {});

/// A world that holds the scene. Throws `Error` for definitions that do not fit together.
[[nodiscard]] World make_world(const Scene& scene, const Execution& execution = {});

}  // namespace visviva
