#include "io/snapshot/definitions.hpp"

#include <algorithm>

#include "ballistics/projectile_fields.hpp"
#include "character/character_fields.hpp"
#include "dynamics/joint_fields.hpp"
#include "dynamics/material_fields.hpp"
#include "environment/environment_fields.hpp"
#include "molecules/molecules_fields.hpp"
#include "particles/emitter_fields.hpp"
#include "particles/interaction_fields.hpp"
#include "particles/point_fields.hpp"
#include "sensors/sensor_fields.hpp"
#include "soft/soft_fields.hpp"
#include "springs/spring_fields.hpp"
#include "vehicle/car_fields.hpp"
#include "world/world_fields.hpp"

namespace visviva::detail {

template <>
struct Choices<DragModel> {
  static constexpr std::array<std::string_view, 5> names{"G1", "G7", "sphere", "constant", "table"};
};

namespace snapshot {

template <>
struct Members<DragLaw> {
  static constexpr std::tuple list{logical("model", &DragLaw::model), logical("coefficient", &DragLaw::coefficient),
                                   logical("table", &DragLaw::table)};
};

template <HasFields Def>
void put(const Encoder& to, const Def& def) {
  put_definition(to, def);
}
template <HasFields Def>
void get(const Decoder& from, const Item& item, Def& def) {
  get_definition(from, item, def);
}

namespace {

/// As `copy_given` goes.
template <class T>
void put_field(const Encoder& to, const T& value, const Node* given) {
  if constexpr (HasFields<T>) {
    put_definition(to, value, {.given = given});
  } else if constexpr (requires { requires Optional<T> && HasFields<typename T::value_type>; }) {
    if (value) put_definition(to, *value, {.given = given});
    if (!value) to.out.null();
  } else {
    put(to, value);
  }
}

bool put_key(const Encoder& to, std::string_view key, const Selection& selection) {
  if (selection.given ? !selection.given->find(key) : std::ranges::count(selection.without, key) != 0) return false;
  to.out.text(key);
  return true;
}

}  // namespace

template <class Def>
void put_definition(const Encoder& to, const Def& def, const Selection& selection) {
  to.out.begin_map();
  for_each_field<Def>([&](const auto& field) {
    if (put_key(to, field.rules.name, selection))
      put_field(to, def.*field.member, selection.given ? selection.given->find(field.rules.name) : nullptr);
  });
  to.out.end_map();
}

template <class Def>
void get_definition(const Decoder& from, const Item& item, Def& def) {
  Record record(item);
  for_each_field<Def>([&](const auto& field) {
    if (const std::optional<Item> value = record.find(field.rules.name)) get(from, *value, def.*field.member);
  });
  record.finish();
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type
#define VISVIVA_DEFINITION(Def)                                                    \
  template void put_definition<Def>(const Encoder&, const Def&, const Selection&); \
  template void get_definition<Def>(const Decoder&, const Item&, Def&)
// NOLINTEND(bugprone-macro-parentheses)

VISVIVA_DEFINITION(WorldDef);
VISVIVA_DEFINITION(MaterialDef);
VISVIVA_DEFINITION(MaterialPairDef);
VISVIVA_DEFINITION(AirDef);
VISVIVA_DEFINITION(WaterDef);
VISVIVA_DEFINITION(Sphere);
VISVIVA_DEFINITION(Box);
VISVIVA_DEFINITION(Capsule);
VISVIVA_DEFINITION(Cylinder);
VISVIVA_DEFINITION(Cone);
VISVIVA_DEFINITION(Plane);
VISVIVA_DEFINITION(Hull);
VISVIVA_DEFINITION(Mesh);
VISVIVA_DEFINITION(HeightField);
VISVIVA_DEFINITION(BodyDef);
VISVIVA_DEFINITION(PointDef);
VISVIVA_DEFINITION(JointDef);
VISVIVA_DEFINITION(SpringDef);
VISVIVA_DEFINITION(CharacterDef);
VISVIVA_DEFINITION(CarDef);
VISVIVA_DEFINITION(InteractionDef);
VISVIVA_DEFINITION(EmitterDef);
VISVIVA_DEFINITION(MoleculesDef);
VISVIVA_DEFINITION(ProjectileDef);
VISVIVA_DEFINITION(ClothDef);
VISVIVA_DEFINITION(SoftBodyDef);
VISVIVA_DEFINITION(SensorDef);

}  // namespace snapshot
}  // namespace visviva::detail
