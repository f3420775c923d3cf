#include "world/settled.hpp"

#include "dynamics/joint_fields.hpp"
#include "schema/joint_kinds.hpp"

namespace visviva::detail {

JointDef settled(JointDef def) {
  using enum JointType;
  for (FreeAxis& free : def.axes) settle_kinds(free, free.axis >= JointAxis::TurnX);
  settle_kinds(def, def.type == Ball || def.type == Hinge || def.type == Universal);
  return def;
}

InteractionDef settled(InteractionDef def) {
  settle_kinds(def.constant, def.type == InteractionType::Coulomb);
  return def;
}

}  // namespace visviva::detail
