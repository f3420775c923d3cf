#include "io/urdf/writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <string_view>
#include <utility>

#include "dynamics/joint_fields.hpp"
#include "dynamics/material_fields.hpp"
#include "geometry/shape_data.hpp"
#include "io/input_file.hpp"
#include "io/scene/tables.hpp"
#include "io/scene/toml_values.hpp"
#include "io/text/text.hpp"
#include "io/urdf/outline.hpp"
#include "io/urdf/printer.hpp"
#include "io/urdf/robot.hpp"
#include "units/raw.hpp"
#include "world/world_fields.hpp"

namespace visviva::detail {
namespace urdf {
namespace {

/// URDF has no way to say that there is no bound.
constexpr double far = range::body_position.high;

std::string_view type_of(const JointDef& def) {
  switch (def.type) {
    case JointType::Ball: return "spherical";
    case JointType::Hinge: return def.limits ? "revolute" : "continuous";
    case JointType::Slider: return "prismatic";
    case JointType::General: return "planar";
    default: return "fixed";
  }
}

bool has_coordinate(const JointDef& def) { return def.type == JointType::Hinge || def.type == JointType::Slider; }

World world_of_bodies(const Scene& scene) {
  Scene bodies;
  bodies.materials = scene.materials;
  bodies.bodies = scene.bodies;
  return make_world(bodies, {.threads = 1});
}

class Writer {
 public:
  Writer(const Scene& scene, const std::filesystem::path& file)
      : scene_(scene),
        file_(file),
        world_(world_of_bodies(scene)),
        bodies_(world_.bodies()),
        outline_(outline_of(scene)),
        printer_(file),
        frames_(scene.bodies.size()) {
    for (const BodyDef& def : scene.bodies) names_.push_back(free_name(def.name.empty() ? "link" : def.name));
    for (const JointDef& def : scene.joints) taken_.insert(def.name);
    for (const Visual& visual : scene.visuals) visuals_[visual.body].push_back(visual);
    for (const Branch& branch : outline_.branches) {
      frames_[branch.body] = link_frame(branch);
      if (branch.joint != nullptr && has_coordinate(*branch.joint)) coordinates_[branch.joint->name] = branch.joint;
    }
  }

  std::vector<std::string> write() && {
    find_mimics();
    printer_.open("robot", {{"name", path_text(file_.stem())}});
    const bool needs_world = !is_plain_robot();
    if (needs_world) {
      printer_.open("link", {{"name", "world"}});
      for (const Visual& visual : visuals_["world"]) printer_.shape(visual.shape, {{}, y_to_z}, &visual);
      printer_.close();
    }
    std::vector<Branch> branches = outline_.branches;
    std::ranges::sort(branches, {}, &Branch::body);
    for (const Branch& branch : branches) add_link(branch.body);
    for (const Branch& branch : branches)
      if (branch.joint != nullptr || needs_world) add_joint(branch);
    printer_.close();
    note_other_losses();
    printer_.commit();
    std::vector<std::string> warnings;
    warnings.reserve(losses_.size());
    for (const auto& [what, owners] : losses_) warnings.push_back(loss_warning(what, owners));
    return warnings;
  }

 private:
  std::string free_name(std::string name) {
    while (!taken_.insert(name).second) name += '_';
    return name;
  }

  [[nodiscard]] Transform body_frame(std::uint32_t body) const {
    return Transform{{}, y_to_z} * raw(Pose{scene_.bodies[body].position, scene_.bodies[body].rotation});
  }

  /// A link turns about its own origin, so that must lie on the joint.
  [[nodiscard]] Transform link_frame(const Branch& branch) const {
    Transform frame = body_frame(branch.body);
    const JointDef* joint = branch.joint;
    if (joint == nullptr || (joint->type != JointType::Hinge && joint->type != JointType::Ball)) return frame;
    if (joint->anchor) {
      frame.position = rotate(y_to_z, raw(*joint->anchor));
    } else if (branch.reversed && branch.parent != no_index) {
      frame.position = body_frame(branch.parent).position;
    }
    return frame;
  }

  /// One free tree, whose base stands upright at the origin.
  [[nodiscard]] bool is_plain_robot() const {
    const Branch& root = outline_.branches.front();
    const Transform& frame = frames_[root.body];
    return root.joint == nullptr && std::ranges::count(outline_.branches, no_index, &Branch::parent) == 1 &&
           scene_.bodies[root.body].type == BodyType::Dynamic && !visuals_.contains("world") &&
           length(frame.position) + length(frame.rotation.v) < 1e-12;
  }

  void find_mimics() {
    for (const JointDef& def : scene_.joints) {
      if (def.type != JointType::Gear) continue;
      const bool fits = coordinates_.contains(def.between[0].name) && coordinates_.contains(def.between[1].name);
      if (!fits || !gears_.try_emplace(def.between[1].name, &def).second) outline_.left_out.push_back(def.name);
    }
  }

  /// Notes each key of the definition that is not at its default, apart from those that are `kept`.
  template <class Def>
  void note_losses(const Def& def, const std::string& owner, const std::set<std::string_view>& kept) {
    for (const auto& [key, value] : TomlSpeller().keys(def))
      if (key != "name" && !kept.contains(key))
        losses_[fmt::format("{} {}", FieldTable<Def>::name, key)].push_back(owner);
  }

  void add_inertial(std::uint32_t body, const Transform& frame) {
    const BodyDef& def = scene_.bodies[body];
    if (def.type != BodyType::Dynamic && (!def.mass || to_si(*def.mass) <= range::body_mass.low)) return;
    const MassProperties mass = bodies_[body].mass_properties();
    const Sym3<double> tensor = Basis(frame.rotation * raw(mass.principal_axes)).with_eigenvalues(raw(mass.inertia));
    printer_.open("inertial");
    printer_.origin({frame.apply(raw(mass.center_of_mass))});
    printer_.leaf("mass", {{"value", spelled(to_si(mass.mass))}});
    printer_.leaf("inertia", {{"ixx", spelled(tensor.diagonal.x)},
                              {"ixy", spelled(tensor.mixed.z)},
                              {"ixz", spelled(tensor.mixed.y)},
                              {"iyy", spelled(tensor.diagonal.y)},
                              {"iyz", spelled(tensor.mixed.x)},
                              {"izz", spelled(tensor.diagonal.z)}});
    printer_.close();
  }

  void add_contact(const BodyDef& def) {
    const MaterialDef material = world_.material(def.material);
    const double friction = material.kinetic_friction.value_or(material.friction);
    if (def.shape.empty() || (friction == MaterialDef{}.friction && material.restitution == 0)) return;
    printer_.open("contact");
    printer_.leaf("lateral_friction", {{"value", spelled(friction)}});
    if (material.restitution != 0) printer_.leaf("restitution", {{"value", spelled(material.restitution)}});
    printer_.close();
  }

  void add_link(std::uint32_t body) {
    BodyDef def = scene_.bodies[body];
    const Transform frame{frames_[body].unapply(body_frame(body).position)};
    printer_.open("link", {{"name", names_[body]}});
    add_contact(def);
    add_inertial(body, frame);
    std::vector<Visual>& visuals = visuals_[def.name];
    if (visuals.empty()) visuals.push_back({.shape = def.shape});
    auto color = scene_.colors.find(def.name);
    if (color == scene_.colors.end()) color = scene_.colors.find(std::string(without_copy_index(def.name)));
    for (Visual& visual : visuals) {
      if (!visual.color && color != scene_.colors.end()) visual.color = color->second;
      printer_.shape(visual.shape, frame, &visual);
    }
    if (def.collides && !def.trigger) printer_.shape(def.shape, frame, nullptr);
    printer_.close();

    if (def.type == BodyType::Kinematic) losses_["kinematic bodies, which are anchored"].push_back(def.name);
    if (!def.shape.empty() && !data_of(def.shape)->materials.empty())
      losses_["materials of a shape's parts"].push_back(def.name);
    def.shape = {};
    note_losses(def, def.name,
                {"type", "material", "mass", "inertia", "principal_axes", "center_of_mass", "position", "rotation",
                 "collides"});
  }

  void add_coordinate(const JointDef& def) {
    const bool bounded = def.limits || def.type == JointType::Slider;
    const double low = def.limits ? to_si((*def.limits)[0]) : -far;
    const double high = def.limits ? to_si((*def.limits)[1]) : far;
    if (bounded || def.max_effort || def.max_velocity) {
      printer_.leaf("limit", {{"lower", bounded ? spelled(low) : ""},
                              {"upper", bounded ? spelled(high) : ""},
                              {"effort", spelled(def.max_effort ? to_si(*def.max_effort) : far)},
                              {"velocity", spelled(def.max_velocity ? to_si(*def.max_velocity) : far)}});
    }
    if (to_si(def.damping) != 0 || to_si(def.friction) != 0)
      printer_.leaf("dynamics", {{"damping", spelled(to_si(def.damping))}, {"friction", spelled(to_si(def.friction))}});
    if (const auto found = gears_.find(def.name); found != gears_.end()) {
      const JointDef& gear = *found->second;
      const JointDef& leader = *coordinates_[gear.between[0].name];
      printer_.leaf("mimic", {{"joint", leader.name},
                              {"multiplier", spelled(gear.ratio)},
                              {"offset", spelled(to_si(def.offset) - gear.ratio * to_si(leader.offset))}});
    } else if (std::abs(to_si(def.offset) - std::min(std::max(0.0, low), high)) > 1e-12) {
      losses_["starting coordinates of joints"].push_back(def.name);
    }
  }

  void add_joint(const Branch& branch) {
    const JointDef def = branch.joint != nullptr ? *branch.joint : JointDef{};
    const bool floats = branch.joint == nullptr && scene_.bodies[branch.body].type == BodyType::Dynamic;
    const Transform& frame = frames_[branch.body];
    const Vec3d axis = unrotate(frame.rotation, rotate(y_to_z, normalized(raw(def.axis)))) * (branch.reversed ? -1 : 1);
    const Vec3d back = axis * -to_si(def.offset);
    const Transform at_zero =
        frame * (def.type == JointType::Hinge ? Transform{{}, rotation_by(back)} : Transform{back});
    printer_.open("joint", {{"name", def.name.empty() ? free_name(names_[branch.body] + "_joint") : def.name},
                            {"type", std::string(floats ? "floating" : type_of(def))}});
    printer_.leaf("parent", {{"link", branch.parent == no_index ? "world" : names_[branch.parent]}});
    printer_.leaf("child", {{"link", names_[branch.body]}});
    printer_.origin(branch.parent == no_index ? at_zero : inverse_of(frames_[branch.parent]) * at_zero);
    if (def.type != JointType::Fixed) printer_.leaf("axis", {{"xyz", spelled(axis)}});
    std::set<std::string_view> kept{"type", "between", "anchor", "axis", "second_axis", "axes"};
    if (has_coordinate(def)) {
      add_coordinate(def);
      kept.insert({"offset", "limits", "friction", "damping", "max_effort", "max_velocity"});
    }
    printer_.close();
    if (def.type == JointType::Ball)
      losses_[R"(ball joints, which are written as "spherical", a type that ROS refuses)"].push_back(def.name);
    note_losses(def, def.name, kept);
  }

  void note_other_losses() {
    if (!outline_.left_out.empty()) losses_["joints that close a loop or are of another type"] = outline_.left_out;
    note_losses(scene_.world, "", {});
    for (const MaterialDef& def : scene_.materials)
      note_losses(def, def.name, {"friction", "kinetic_friction", "restitution", "density"});
    // Releases of ROS before urdfdom 5.1 refuse a whole file of any version but 1.0.
    if (printer_.has_capsule()) losses_[R"(capsules, which ROS reads only if <robot> is given version="1.1")"];
    if (printer_.has_plane()) losses_["planes, which are written as <plane>, a shape that ROS does not read"];
    if (scene_.air) losses_["the air"];
    const auto note = [&](const auto& defs, const char* what) {
      for (const auto& def : defs) losses_[what].push_back(def.name);
    };
    note(scene_.waters, "waters");
    note(scene_.material_pairs, "material pairs");
    note(scene_.points, "points");
    note(scene_.springs, "springs");
    note(scene_.characters, "characters");
    note(scene_.cars, "cars");
    note(scene_.interactions, "interactions");
    note(scene_.emitters, "emitters");
    note(scene_.molecule_sets, "molecules");
    note(scene_.projectiles, "projectiles");
    note(scene_.cloths, "cloths");
    note(scene_.soft_bodies, "soft bodies");
    note(scene_.sensors, "sensors");
    note(scene_.exclusions, "exclusions, which a reader chooses for itself");
    note(scene_.changes, "changes");
  }

  [[nodiscard]] std::string loss_warning(const std::string& what, const std::vector<std::string>& owners) const {
    constexpr std::size_t most_named = 5;
    std::vector<std::string> named;
    for (const std::string& owner : owners)
      if (!owner.empty() && named.size() < most_named) named.push_back(in_double_quotes(owner));
    std::string text = fmt::format("{}: URDF has no place for {}", path_text(file_), what);
    if (!named.empty()) text += fmt::format(": {}", fmt::join(named, ", "));
    if (!named.empty() && owners.size() > named.size())
      text += fmt::format(" and {} more", owners.size() - named.size());
    return text;
  }

  const Scene& scene_;
  const std::filesystem::path& file_;
  /// It works out the masses.
  World world_;
  std::vector<Body> bodies_;
  Outline outline_;
  Printer printer_;
  /// Of each body's link. Frames have z up.
  std::vector<Transform> frames_;
  std::vector<std::string> names_;
  std::set<std::string> taken_{"world"};
  std::map<std::string, std::vector<Visual>> visuals_;
  /// The hinges and sliders of the tree, and the gear that each follows, by their names.
  std::map<std::string, const JointDef*> coordinates_, gears_;
  /// What is left out, and of which objects.
  std::map<std::string, std::vector<std::string>> losses_;
};

}  // namespace
}  // namespace urdf

std::vector<std::string> write_urdf(const Scene& scene, const std::filesystem::path& file) {
  if (scene.bodies.empty()) reject_file(file, "cannot be written, as URDF needs a link and the scene has no body");
  return urdf::Writer(scene, file).write();
}

}  // namespace visviva::detail
