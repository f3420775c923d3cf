#include "io/gltf_looks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <vector>

#include "io/srgb.hpp"
#include "units/raw.hpp"

namespace visviva::detail::gltf {
namespace {

/// A material whose color is all in a texture leaves the choice to the replay.
Visual look_of(Document& document, const Primitive& primitive) {
  if (!primitive.material) return {};
  const Value& material = document.all("materials")[*primitive.material];
  const std::optional<Value> surface = material.find("pbrMetallicRoughness");
  const std::vector<double> c = surface ? surface->numbers("baseColorFactor", 4) : std::vector<double>{};
  if (c.empty()) return {};
  return {.color = Color{to_srgb(c[0]), to_srgb(c[1]), to_srgb(c[2])},
          .opacity = material.text("alphaMode") == "BLEND" ? std::clamp(c[3], 0.0, 1.0) : 1};
}

}  // namespace

void read_looks(Document& document, const Tree& tree, Shapes& shapes, const Bodies& bodies, bool is_level,
                Scene& scene) {
  const auto read_node = [&](std::size_t index, const Value& node) {
    const std::optional<std::size_t> body = bodies.owner(index);
    if (body && own_table(node, "color"))
      scene.colors[scene.bodies[*body].name] = parse_color(own_table(node, "color")->node().text);
    if (!node.has("mesh") || own_table(node, "shows_collider") || (is_level && !body)) return;
    if (!is_level && node.has("skin")) {
      document.warn(node, "a skinned mesh cannot follow its bodies, so it is not shown");
      return;
    }
    const std::string name = body ? scene.bodies[*body].name : "world";
    const Transform frame = body ? raw(Pose{scene.bodies[*body].position, scene.bodies[*body].rotation}) : Transform{};
    const std::vector<Primitive>& primitives = shapes.meshes().primitives_of(node);
    for (const Primitive& primitive : primitives) {
      Visual visual = look_of(document, primitive);
      if (is_level && primitives.size() == 1 && visual.opacity == 1) {
        if (visual.color) scene.colors[name] = *visual.color;
        return;
      }
      visual.body = name;
      visual.shape = shapes.of_primitive(primitive, node, tree[index].world.seen_from(frame));
      if (!visual.shape.empty()) scene.visuals.push_back(visual);
    }
  };
  for (const std::size_t index : tree.shown()) {
    const Value& node = document.all("nodes")[index];
    try {
      if (!is_zero(tree[index].world.stretches())) read_node(index, node);
    } catch (const Error& error) {
      const std::string_view cause = error.what();
      const std::string file = node.node().place.text() + ": ";
      document.warn(node,
                    fmt::format("its mesh is not shown: {}", cause.substr(cause.starts_with(file) ? file.size() : 0)));
    }
  }
}

}  // namespace visviva::detail::gltf
