#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "visviva/drawing.hpp"
#include "visviva/visual.hpp"
#include "visviva/world.hpp"

// Animations are in the library visviva::io.

namespace visviva {

struct AnimationDef {
  /// If empty, the world's name.
  std::string name;
  /// By the names of objects. "crate" also colors "crate[3]".
  std::map<std::string, Color> colors;
  std::vector<Visual> visuals;
};

struct AnimationFile {
  /// A whole file, which needs no other.
  std::string bytes;
  /// About what was left out.
  std::vector<std::string> warnings;
};

/// Records a world as a glTF animation, which Blender and other programs import. It has no physics.
class Animation {
 public:
  explicit Animation(const AnimationDef& def = {});
  Animation(Animation&& other) noexcept;
  Animation& operator=(Animation&& other) noexcept;
  Animation(const Animation&) = delete;
  Animation& operator=(const Animation&) = delete;
  ~Animation();

  /// Adds a frame: the world as it is now, and `extra`. It replaces any frames of the same time or later.
  void record(const World& world, const Drawing& extra = {});

  /// Of all frames so far, of which there must be one. Recording may go on afterward.
  [[nodiscard]] AnimationFile gltf();
  [[nodiscard]] AnimationFile glb();
  /// Writes one of these, by the extension, and returns its warnings. A file that exists is replaced only by a
  /// complete one.
  std::vector<std::string> write(const std::filesystem::path& file);

 private:
  struct State;
  [[nodiscard]] State& state();

  std::unique_ptr<State> state_;
};

}  // namespace visviva
