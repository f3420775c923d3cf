#include "io/model_edits.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <utility>
#include <variant>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "base/pool.hpp"
#include "geometry/shape_data.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

template <class Visit>
void for_each_point(JointDef& joint, const Visit& visit) {
  if (joint.anchor) visit(*joint.anchor);
  for (auto* pair : {&joint.anchors, &joint.pulleys}) {
    if (*pair) std::ranges::for_each(**pair, visit);
  }
}

/// A joint, or one axis of a general one.
template <class Def>
void scale_coordinate(Def& def, double factor) {
  const auto stretch = [&](JointPosition& position) {
    if (!position.angular()) position = from_si<Length>(to_si(position) * factor);
  };
  if (def.limits) std::ranges::for_each(*def.limits, stretch);
  if (def.servo) stretch(def.servo->target);
  if (def.motor && !def.motor->velocity.angular())
    def.motor->velocity = from_si<Speed>(to_si(def.motor->velocity) * factor);
}

void scale_joints(std::vector<JointDef>& joints, double factor) {
  std::set<std::string> sliders;
  for (const JointDef& joint : joints) {
    if (joint.type == JointType::Slider) sliders.insert(joint.name);
  }
  const auto stretch_of = [&](const ObjectRef& joint) { return sliders.contains(joint.name) ? factor : 1; };
  for (JointDef& joint : joints) {
    for_each_point(joint, [&](Vector3<Length>& point) { point = point * factor; });
    scale_coordinate(joint, factor);
    for (FreeAxis& axis : joint.axes) scale_coordinate(axis, factor);
    if (joint.max_velocity && !joint.max_velocity->angular())
      joint.max_velocity = from_si<Speed>(to_si(*joint.max_velocity) * factor);
    if (joint.type == JointType::Slider) joint.offset = from_si<Length>(to_si(joint.offset) * factor);
    if (joint.length) *joint.length *= factor;
    if (joint.type == JointType::Gear) joint.ratio *= stretch_of(joint.between[1]) / stretch_of(joint.between[0]);
  }
}

/// Shapes that shared their data go on doing so.
class EvenScaling {
 public:
  explicit EvenScaling(double factor) : factor_(factor) {}

  Shape operator()(const Shape& shape) {
    auto& made = made_[data_of(shape)];
    for (const auto& [original, scaled] : made) {
      if (original.placement() == shape.placement()) return scaled;
    }
    return made.emplace_back(shape, shape.scaled(factor_)).second;
  }

 private:
  double factor_;
  std::map<const ShapeData*, std::vector<std::pair<Shape, Shape>>> made_;
};

void scale_evenly(Scene& model, double factor) {
  EvenScaling scaled(factor);
  for (BodyDef& body : model.bodies) {
    body.shape = scaled(body.shape);
    body.position = body.position * factor;
    body.velocity = body.velocity * factor;
    body.surface_velocity = body.surface_velocity * factor;
    if (body.center_of_mass) body.center_of_mass = *body.center_of_mass * factor;
    if (body.drag_area) *body.drag_area *= factor * factor;
    // A mass that follows from the volume grows with that.
    const double mass_factor = body.mass ? 1 : factor * factor * factor;
    if (body.inertia) body.inertia = *body.inertia * (mass_factor * factor * factor);
  }
  for (Visual& visual : model.visuals) visual.shape = scaled(visual.shape);
  scale_joints(model.joints, factor);
}

void stretch_level(Scene& model, const Vec3& factors) {
  std::map<std::string, Rotation> rotations;
  const auto stretched = [&](const Shape& shape, const Rotation& rotation) {
    return shape.placed({.rotation = rotation}).scaled(factors).placed({.rotation = rotation.inverse()});
  };
  for (BodyDef& body : model.bodies) {
    rotations[body.name] = body.rotation;
    body.shape = stretched(body.shape, body.rotation);
    body.position = with_unit<Length>(scale(raw(body.position), raw(factors)));
  }
  for (Visual& visual : model.visuals) visual.shape = stretched(visual.shape, rotations[visual.body]);
}

void rename(std::string& name, const Renaming& names) {
  if (const auto found = names.find(name); found != names.end()) name = found->second;
}

Shape with_renamed_materials(const Shape& shape, const Renaming& names) {
  const auto changes = [&](const std::string& name) { return names.contains(name); };
  if (shape.empty() || std::ranges::none_of(data_of(shape)->materials, changes)) return shape;
  return std::visit(
      [&]<class Geometry>(const Geometry& original) {
        if constexpr (requires { original.materials; }) {
          Geometry geometry = original;
          if constexpr (std::is_same_v<Geometry, Compound>) {
            for (Shape& part : geometry.parts) part = with_renamed_materials(part, names);
          }
          for (std::string& name : geometry.materials) rename(name, names);
          return Shape(std::move(geometry)).placed(shape.placement());
        } else {
          return shape;
        }
      },
      shape.geometry());
}

}  // namespace

void scale_model(Scene& model, const Vec3& scale) {
  if (scale.x == 0 || scale.y == 0 || scale.z == 0) throw Error("scale must not be zero on any axis", "scale");
  if (scale.x > 0 && scale.x == scale.y && scale.x == scale.z) {
    if (scale.x != 1) scale_evenly(model, scale.x);
    return;
  }
  const auto moves = [](const BodyDef& body) { return body.type != BodyType::Static; };
  if (!model.joints.empty() || std::ranges::any_of(model.bodies, moves))
    throw Error("scale must be one number above zero, as the model has joints or bodies that move", "scale");
  stretch_level(model, scale);
}

void place_model(Scene& model, const Pose& pose) {
  if (pose == Pose{}) return;
  const Rotation& turn = pose.rotation;
  for (BodyDef& body : model.bodies) {
    body.position = pose.point_to_world(body.position);
    body.rotation = turn * body.rotation;
    body.velocity = turn * body.velocity;
    body.angular_velocity = turn * body.angular_velocity;
    body.force = turn * body.force;
    body.torque = turn * body.torque;
  }
  for (JointDef& joint : model.joints) {
    for_each_point(joint, [&](Vector3<Length>& point) { point = pose.point_to_world(point); });
    if (joint.type == JointType::General || joint.type == JointType::Universal)
      joint.second_axis = turn * joint.second_axis.value_or(with_unit<double>(perpendicular(raw(joint.axis))));
    joint.axis = turn * joint.axis;
  }
  for (Visual& visual : model.visuals) {
    if (visual.body == "world") visual.shape = visual.shape.placed(pose);
  }
}

void anchor_bases(Scene& model) {
  // Item 0 is the world, with all that is not dynamic.
  std::map<std::string, std::uint32_t> items;
  DisjointSets sets;
  sets.resize(size_of(model.bodies) + 1);
  for (std::uint32_t i = 0; i < size_of(model.bodies); ++i) {
    sets.isolate(i + 1);
    items[model.bodies[i].name] = model.bodies[i].type == BodyType::Dynamic ? i + 1 : 0;
  }
  std::vector<bool> hangs(model.bodies.size() + 1);
  for (const JointDef& joint : model.joints) {
    sets.join(items[joint.between[0].name], items[joint.between[1].name]);
    hangs[items[joint.between[1].name]] = true;
  }
  // Only a ring has no body that hangs from none.
  for (const bool in_ring : {false, true}) {
    for (BodyDef& body : model.bodies) {
      const std::uint32_t item = items[body.name];
      if (sets.root_of(item) == 0 || hangs[item] != in_ring) continue;
      sets.join(0, item);
      body.type = BodyType::Static;
      body.velocity = {};
      body.angular_velocity = {};
    }
  }
}

void rename_objects(Scene& model, const Renaming& names) {
  for (BodyDef& body : model.bodies) rename(body.name, names);
  for (JointDef& joint : model.joints) {
    rename(joint.name, names);
    for (ObjectRef& end : joint.between) rename(end.name, names);
  }
  for (Exclusion& exclusion : model.exclusions) {
    for (std::string& end : exclusion.between) rename(end, names);
  }
  for (Visual& visual : model.visuals) rename(visual.body, names);
  for (const auto& [old, color] : std::exchange(model.colors, {})) {
    std::string name = old;
    rename(name, names);
    model.colors[name] = color;
  }
}

void rename_materials(Scene& model, const Renaming& names) {
  for (MaterialDef& material : model.materials) rename(material.name, names);
  for (MaterialPairDef& pair : model.material_pairs) {
    for (std::string& end : pair.between) rename(end, names);
  }
  for (BodyDef& body : model.bodies) {
    rename(body.material, names);
    body.shape = with_renamed_materials(body.shape, names);
  }
}

}  // namespace visviva::detail
