#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>
#include <utility>

#include "dynamics/body_fields.hpp"
#include "io/text/text.hpp"
#include "io/urdf/geometry.hpp"
#include "io/urdf/robot.hpp"
#include "io/urdf/xml.hpp"

namespace visviva::detail::urdf {
namespace {

using Indices = std::map<std::string, std::uint32_t>;

double not_negative(const Element& element, const char* attribute, double value) {
  if (value < 0) element.reject(fmt::format("<{}> {}=\"{}\" must not be negative", element.tag(), attribute, value));
  return value;
}

double amount_in(const Element& element, const char* attribute) {
  return not_negative(element, attribute, element.number(attribute).value_or(0));
}

Inertial read_inertial(const Element& element) {
  const Transform frame = origin_in(element);
  Inertial inertial{.center = frame.position};
  const Element mass = element.required_child("mass");
  inertial.mass = not_negative(mass, "value", mass.value());
  if (const std::optional<Element> inertia = element.child("inertia")) {
    const auto entry = [&](const char* name) { return inertia->number(name).value_or(0); };
    inertial.tensor = turned({{entry("ixx"), entry("iyy"), entry("izz")}, {entry("iyz"), entry("ixz"), entry("ixy")}},
                             frame.rotation);
  }
  return inertial;
}

double friction_in(const Element& element) {
  constexpr double most = 1000;
  return std::min(not_negative(element, "value", element.value()), most);
}

/// What Bullet's `<contact>` says.
void read_contact(const Element& contact, Link& link) {
  if (const std::optional<Element> friction = contact.child("lateral_friction")) link.friction = friction_in(*friction);
  if (const std::optional<Element> restitution = contact.child("restitution"))
    link.restitution = std::clamp(restitution->value(), 0.0, 1.0);
}

class Parser {
 public:
  explicit Parser(const std::filesystem::path& file) : document_(file), robot_{.file = file} {}

  Robot parse(bool fixed_base) && {
    const Element root = document_.robot();
    robot_.name = printable(root.text("name").value_or("robot"));
    if (document_.stray_line() != 0) robot_.warn(document_.stray_line(), "what follows </robot> is passed over");
    if (const std::string version = root.text("version").value_or("1.0");
        version != "1.0" && version != "1.1" && version != "1.2")
      warn(root,
           fmt::format("version {} of URDF is unknown, and is read as 1.0 to 1.2 are", in_double_quotes(version)));
    const std::vector<Element> links = root.children("link");
    const std::vector<Element> joints = root.children("joint");
    if (links.empty()) root.reject("the robot has no <link>");
    for (const Element& link : links) read_link(link);
    for (const Element& joint : joints) read_joint(joint);
    for (std::size_t i = 0; i < joints.size(); ++i) read_mimic(joints[i], robot_.joints[i]);
    for (const Element& gazebo : root.children("gazebo")) read_gazebo(gazebo);
    arrange_links(robot_, fixed_base);

    GeometryReader geometry(root, robot_);
    for (std::size_t i = 0; i < links.size(); ++i) geometry.read(links[i], robot_.links[i]);
    geometry.finish();
    if (const std::string unread = document_.unread(); !unread.empty())
      robot_.warn(0, "not supported, and left out: " + unread);
    return std::move(robot_);
  }

 private:
  void warn(const Element& element, std::string_view remark) { robot_.warn(element.line(), element.about(remark)); }

  void read_link(const Element& element) {
    Link link{.name = element.required_text("name"), .line = element.line()};
    const auto [first, is_new] = link_indices_.try_emplace(link.name, size_of(robot_.links));
    if (!is_new) element.reject(fmt::format("the link on line {} has this name too", robot_.links[first->second].line));
    if (const std::optional<Element> inertial = element.child("inertial")) link.inertial = read_inertial(*inertial);
    if (const std::optional<Element> contact = element.child("contact")) read_contact(*contact, link);
    robot_.links.push_back(std::move(link));
  }

  std::uint32_t link_in(const Element& end) {
    const std::string name = end.required_text("link");
    if (const auto found = link_indices_.find(name); found != link_indices_.end()) return found->second;
    if (name == "world") {
      robot_.links.push_back({.name = name, .line = end.line()});
      return link_indices_[name] = size_of(robot_.links) - 1;
    }
    std::vector<std::string_view> names;
    names.reserve(robot_.links.size());
    for (const Link& link : robot_.links) names.push_back(link.name);
    end.reject(
        fmt::format("its {} {} is not a link{}", end.tag(), in_double_quotes(name), suggestion(name, names, "links")));
  }

  static JointKind kind_of(const Element& element) {
    const std::string type = element.required_text("type");
    const std::string name = type == "ball" ? "spherical" : lower_case(type);
    // NOLINTNEXTLINE(readability-qualified-auto): it is no pointer in Microsoft's library
    const auto found = std::ranges::find(joint_kind_names, name);
    if (found == joint_kind_names.end()) {
      element.reject(
          fmt::format("type={} is unknown{}", in_double_quotes(type), suggestion(type, joint_kind_names, "types")));
    }
    return static_cast<JointKind>(found - joint_kind_names.begin());
  }

  void read_joint(const Element& element) {
    Joint joint{.name = element.required_text("name"), .line = element.line(), .kind = kind_of(element)};
    joint.parent = link_in(element.required_child("parent"));
    joint.child = link_in(element.required_child("child"));
    joint.origin = origin_in(element);
    const std::optional<Element> axis = element.child("axis");
    if (axis) joint.axis = axis->vector("xyz").value_or(joint.axis);
    if (length(joint.axis) < 1e-12) {
      if (joint.has_coordinate() || joint.kind == JointKind::Planar) element.reject("its <axis> must not be zero");
      joint.axis = Joint{}.axis;
    }
    joint.axis = normalized(joint.axis);
    if (joint.has_coordinate()) {
      read_limit(element, joint);
      read_dynamics(element, joint);
    } else if (joint.kind == JointKind::Fixed) {
      // These mean nothing here, so nothing is lost with them.
      Joint unused;
      read_limit(element, unused);
      read_dynamics(element, unused);
    }
    joint_indices_.try_emplace(joint.name, size_of(robot_.joints));
    robot_.joints.push_back(std::move(joint));
  }

  void read_limit(const Element& element, Joint& joint) {
    std::optional<double> lower;
    std::optional<double> upper;
    constexpr double far = range::body_position.high;
    if (const std::optional<Element> limit = element.child("limit")) {
      const auto bound = [&](const char* attribute) {
        const double value = limit->number(attribute).value_or(0);
        return value > 0 && value < far ? value : 0;
      };
      joint.effort = bound("effort");
      joint.velocity = bound("velocity");
      lower = limit->number("lower");
      upper = limit->number("upper");
    }
    if (joint.kind != JointKind::Revolute && joint.kind != JointKind::Prismatic) return;
    const double low = std::clamp(lower.value_or(0), -far, far);
    const double high = std::clamp(upper.value_or(0), -far, far);
    if (!lower && !upper) {
      warn(element, "it has no lower or upper <limit>, so it moves without one");
    } else if (low == 0 && high == 0 && joint.effort == 0 && joint.velocity == 0) {
      warn(element, "its <limit> is all zeros, as exporters leave one that is not set, so it moves without one");
    } else if (low > high) {
      warn(element, "its lower limit is above its upper one, so it moves without any");
    } else if (low > -far || high < far) {
      if (low == high) warn(element, "its two limits are equal, so it cannot move");
      joint.limits = {low, high};
    }
  }

  static void read_dynamics(const Element& element, Joint& joint) {
    const std::optional<Element> dynamics = element.child("dynamics");
    if (!dynamics) return;
    joint.damping = amount_in(*dynamics, "damping");
    joint.friction = amount_in(*dynamics, "friction");
  }

  void read_mimic(const Element& element, Joint& joint) {
    const std::optional<Element> mimic = joint.has_coordinate() ? element.child("mimic") : std::nullopt;
    if (!mimic) return;
    const std::string name = mimic->required_text("joint");
    const double multiplier = mimic->number("multiplier").value_or(1);
    const double offset = mimic->number("offset").value_or(0);
    const auto leader = joint_indices_.find(name);
    if (leader == joint_indices_.end() || !robot_.joints[leader->second].has_coordinate()) {
      warn(*mimic, fmt::format("it mimics {}, which is no joint that turns or slides, so it moves freely",
                               in_double_quotes(name)));
      return;
    }
    joint.mimic = {leader->second, multiplier, offset};
  }

  void read_gazebo(const Element& gazebo) {
    const auto found = link_indices_.find(gazebo.text("reference").value_or(""));
    if (found == link_indices_.end()) return;
    const std::optional<Element> first = gazebo.child("mu1");
    Link& link = robot_.links[found->second];
    if (!first) return;
    const double friction = friction_in(*first);
    if (!link.friction) link.friction = friction;
    if (const std::optional<Element> second = gazebo.child("mu2"); second && friction_in(*second) != friction)
      warn(*second, "<mu2> differs from <mu1>, but friction is the same in all directions");
  }

  Document document_;
  Robot robot_;
  Indices link_indices_, joint_indices_;
};

}  // namespace

void Robot::warn(std::size_t line, std::string_view remark) {
  warnings.push_back(fmt::format("{}{}: {}", path_text(file), line == 0 ? "" : fmt::format(":{}", line), remark));
}

Robot parse_robot(const std::filesystem::path& file, bool fixed_base) { return Parser(file).parse(fixed_base); }

}  // namespace visviva::detail::urdf
