#include "springs/spring_definition.hpp"

#include <string>

#include "springs/spring_fields.hpp"
#include "units/raw.hpp"

namespace visviva::detail {
namespace {

void refuse_if(bool wrong, const std::string& field, const std::string& complaint) {
  if (wrong) throw Error(field + " " + complaint, field);
}

template <class Q>
double si_or(const std::optional<Q>& value, double otherwise) {
  return value ? to_si(*value) : otherwise;
}

void check_kind(const SpringDef& def) {
  if (def.axis) {
    refuse_if(is_zero(raw(*def.axis)), "axis", "must not be zero");
    const std::string complaint = "is not for a spring with an axis, which takes ";
    refuse_if(def.stiffness.has_value(), "stiffness", complaint + "torsion_stiffness");
    refuse_if(def.damping.has_value(), "damping", complaint + "torsion_damping");
    refuse_if(def.rest_length.has_value(), "rest_length", complaint + "rest_angle");
  } else {
    const std::string complaint = "is for a torsion spring, which needs an axis";
    refuse_if(def.torsion_stiffness.has_value(), "torsion_stiffness", complaint);
    refuse_if(def.torsion_damping.has_value(), "torsion_damping", complaint);
    refuse_if(def.angle.has_value(), "angle", complaint);
    refuse_if(def.rest_angle.has_value(), "rest_angle", complaint);
  }
}

void check_rates(const SpringDef& def) {
  const std::string prefix = def.axis ? "torsion_" : "";
  const bool has_stiffness = def.stiffness || def.torsion_stiffness;
  refuse_if(!has_stiffness && !def.frequency, prefix + "stiffness", "or frequency is needed");
  refuse_if(has_stiffness && def.frequency, "frequency", "and " + prefix + "stiffness cannot both be given");
  refuse_if((def.damping || def.torsion_damping) && def.damping_ratio, "damping_ratio",
            "and " + prefix + "damping cannot both be given");
}

void check_ends(const SpringDef& def, const std::array<ObjectId, 2>& objects, const Carriers& carriers) {
  refuse_if(objects[0] == objects[1], "between", "must name two different objects");
  for (std::size_t end = 0; end < 2; ++end) {
    const ObjectKind kind = objects[end].kind;
    refuse_if(kind != ObjectKind::None && kind != ObjectKind::Body && kind != ObjectKind::Point, "between",
              "must name bodies, points or the world");
    if (kind != ObjectKind::Point) continue;
    refuse_if(def.axis.has_value(), "between", "names a point, which a torsion spring cannot turn");
    if (!def.anchors) continue;
    constexpr double rounding = 1e-9;
    const Vec3d place = carriers[end].motion.pose.position;
    refuse_if(length(raw((*def.anchors)[end]) - place) > rounding * length(place), "anchors",
              "must hold a point at its own position");
  }
}

}  // namespace

SpringData make_spring(const SpringDef& def, const std::array<ObjectId, 2>& objects, const Carriers& carriers) {
  validate(def);
  check_kind(def);
  check_ends(def, objects, carriers);
  check_rates(def);

  SpringData spring{.torsion = def.axis.has_value(),
                    .axis = def.axis ? raw(direction(*def.axis)) : Vec3d{},
                    .placed_angle = si_or(def.angle, 0),
                    .given = {si_or(def.frequency, si_or(def.stiffness, si_or(def.torsion_stiffness, 0))),
                              def.damping_ratio.value_or(si_or(def.damping, si_or(def.torsion_damping, 0)))},
                    .by_frequency = def.frequency.has_value(),
                    .by_ratio = def.damping_ratio.has_value(),
                    .user_data = def.user_data,
                    .coordinate = si_or(def.angle, 0)};
  for (std::size_t end = 0; end < 2; ++end) {
    const Transform& pose = carriers[end].motion.pose;
    spring.ends[end] = {.object = objects[end], .unplace = conjugate(pose.rotation)};
    if (def.anchors && objects[end].kind != ObjectKind::Point)
      spring.ends[end].arm = pose.unapply(raw((*def.anchors)[end]));
  }
  spring.coordinate = spring.measure(carriers[0].motion, carriers[1].motion).coordinate;
  spring.rest = si_or(def.rest_length, si_or(def.rest_angle, spring.coordinate));
  return spring;
}

SpringDef definition_of(const SpringData& spring, const Carriers& carriers) {
  const auto anchor = [&](std::size_t end) {
    return with_unit<Length>(carriers[end].motion.pose.apply(spring.ends[end].arm));
  };
  SpringDef def{.between = {spring.ends[0].object, spring.ends[1].object},
                .anchors = std::array{anchor(0), anchor(1)},
                .user_data = spring.user_data};
  const auto [stiffness, damping] = spring.given;
  const bool has_damping = !spring.by_ratio && damping != 0;
  if (spring.by_frequency) def.frequency = from_si<Frequency>(stiffness);
  if (spring.by_ratio) def.damping_ratio = damping;
  if (spring.torsion) {
    def.axis = with_unit<double>(spring.axis_on(0, carriers[0].motion));
    def.angle = from_si<Angle>(spring.measure(carriers[0].motion, carriers[1].motion).coordinate);
    def.rest_angle = from_si<Angle>(spring.rest);
    if (!spring.by_frequency) def.torsion_stiffness = from_si<TorsionStiffness>(stiffness);
    if (has_damping) def.torsion_damping = from_si<TorsionDamping>(damping);
  } else {
    def.rest_length = from_si<Length>(spring.rest);
    if (!spring.by_frequency) def.stiffness = from_si<Stiffness>(stiffness);
    if (has_damping) def.damping = from_si<Damping>(damping);
  }
  return def;
}

}  // namespace visviva::detail
