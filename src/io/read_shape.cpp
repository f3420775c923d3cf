#include <fmt/format.h>

#include <string_view>
#include <vector>

#include "io/read_fields.hpp"
#include "io/scene_fields.hpp"
#include "io/text.hpp"
#include "io/unsupported.hpp"

namespace visviva::detail {
namespace {

Vector3<Length> scaled(const Vector3<Length>& v, const Vec3& scale) {
  return {v.x * scale.x, v.y * scale.y, v.z * scale.z};
}

double uniform(const Vec3& scale, std::string_view shape) {
  if (scale.x != scale.y || scale.x != scale.z) {
    throw Error(fmt::format("scale must be the same along all axes, or this would no longer be a {}", shape), "scale");
  }
  return scale.x;
}

void apply_scale(Sphere& sphere, const Vec3& scale) { sphere.radius *= uniform(scale, "sphere"); }
void apply_scale(Box& box, const Vec3& scale) { box.size = scaled(box.size, scale); }
void apply_scale(Plane& /*is its own scaled image*/, const Vec3&) {}
void apply_scale(Capsule& capsule, const Vec3& scale) {
  capsule.radius *= uniform(scale, "capsule");
  capsule.length *= scale.y;
}
void apply_scale(Hull& hull, const Vec3& scale) {
  for (Vector3<Length>& point : hull.points) point = scaled(point, scale);
}

template <class Geometry>
void scale_within_range(Geometry& geometry, const Vec3& scale) {
  apply_scale(geometry, scale);
  try {
    validate(geometry);
  } catch (const Error& error) {
    throw Error(fmt::format("scale goes too far: {}", error.what()), "scale");
  }
}

template <class Geometry>
Shape read_geometry(const Entry& entry) {
  Geometry geometry;
  ShapeKeys keys;
  read_fields(entry, {}, geometry, keys);
  try {
    scale_within_range(geometry, keys.scale);
    return Shape(geometry).placed({keys.position, keys.rotation});
  } catch (const Error& error) {
    entry.reject_definition(error);
  }
}

// `scale = 2` is short for `scale = [2, 2, 2]`.
void widen_scale(Node& table) {
  Node* scale = table.find("scale");
  if (scale == nullptr) return;
  const bool is_one_number = scale->kind == Node::Kind::Text && scale->text.find(',') == std::string::npos;
  if (!scale->is_numeric() && !is_one_number) return;
  table.set("scale", {.kind = Node::Kind::List, .place = scale->place, .children = {*scale, *scale, *scale}});
}

ShapeType read_type(const Entry& entry) {
  if (entry.node().find("type") == nullptr) {
    entry.expect_keys(keys_of<ShapeKeys, Capsule, Box, Hull>(), "shape");  // it may be there, misspelled
  }
  const Entry type = entry.require("type");
  if (is_unsupported("shape type", type.node().text)) type.reject_value(unsupported_complaint);
  return static_cast<ShapeType>(read_choice(type, Choices<ShapeType>::names));
}

Shape read_table(const Entry& written) {
  Node table = written.node();
  widen_scale(table);
  const Entry entry = written.replaced(table);
  switch (read_type(entry)) {
    case ShapeType::Sphere: return read_geometry<Sphere>(entry);
    case ShapeType::Box: return read_geometry<Box>(entry);
    case ShapeType::Capsule: return read_geometry<Capsule>(entry);
    case ShapeType::Plane: return read_geometry<Plane>(entry);
    case ShapeType::Hull: break;
  }
  return read_geometry<Hull>(entry);
}

Shape look_up(const Entry& entry, const NamedShapes& named) {
  const std::string& name = entry.node().text;
  if (const auto found = named.find(name); found != named.end()) return found->second;
  if (std::ranges::count(Choices<ShapeType>::names, name) > 0) {
    entry.reject_value(fmt::format("names no [shape.{0}]; for a shape of that type write {{ type = \"{0}\" }}", name));
  }
  std::vector<std::string_view> names;
  for (const auto& shape : named) names.push_back(shape.first);
  entry.reject_value("is not the name of a shape" + suggestion(name, names, "named shapes"));
}

}  // namespace

Shape read_shape(const Entry& entry, const NamedShapes& named) {
  const Node& node = entry.node();
  switch (node.kind) {
    case Node::Kind::Table: return read_table(entry);
    case Node::Kind::Text: return look_up(entry, named);
    case Node::Kind::List:
      if (node.children.size() > 1) {
        entry.reject_key(fmt::format("lists {} shapes, and more than one on a body {}", node.children.size(),
                                     unsupported_complaint));
      }
      return node.children.empty() ? Shape{} : read_shape(entry.item(0), named);
    default: entry.reject_value(R"(is not a shape; a name is needed, or a table such as { type = "sphere" })");
  }
}

}  // namespace visviva::detail
