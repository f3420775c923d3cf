// The handles of cloth and soft bodies.
#include "soft/soft_fields.hpp"
#include "units/raw.hpp"
#include "visviva/cloth.hpp"
#include "visviva/soft_body.hpp"
#include "visviva/world.hpp"
#include "world/handles.hpp"
#include "world/soft_feature.hpp"

namespace visviva {

using namespace detail;

namespace {

SoftFeature& feature_of(WorldState& world, ObjectKind kind) {
  return kind == ObjectKind::Cloth ? *world.features.cloths : *world.features.soft_bodies;
}

struct SoftTarget : Target {
  template <ObjectKind Kind>
  explicit SoftTarget(const Handle<Kind>& handle)
      : Target(handle), feature(feature_of(*world, Kind)), object(feature[index]) {}

  [[nodiscard]] const soft::Model& model() const { return *object.model; }
  [[nodiscard]] double step() const { return to_si(world->common.def.step); }

  SoftFeature& feature;
  const soft::Object& object;
};

template <class Def>
soft::Model model_of(WorldState& world, Def def) {
  for (Attachment& attachment : def.attach) {
    attachment.body = resolve(world, attachment.body, "attach");
    if (attachment.body.id.kind == ObjectKind::None)
      throw Error("attach needs a body; pin holds points to the fixed frame", "attach");
    if (attachment.body.id.kind != ObjectKind::Body)
      throw Error("attach needs a body, not a " + noun_for(attachment.body.id.kind), "attach");
  }
  def.name.clear();
  return soft::make_model(def, *world.features.rigid.system.state().materials, world.features.cloths->kernels());
}

template <class Public, ObjectKind Kind, class Def>
Public add_object(WorldState& world, const Def& def) {
  const DefaultFloatMode mode;
  world.common.names.check(def.name);
  soft::Model model = model_of(world, def);
  SoftFeature& feature = feature_of(world, Kind);
  const std::uint32_t index = feature.add(std::move(model), world.new_serial());
  const Id<Kind> id{index, feature.slots().generation(index)};
  world.common.names.set(id, def.name);
  return make_handle<Public>(world, id);
}

template <class Def, ObjectKind Kind>
Def definition_of(const Handle<Kind>& handle) {
  const SoftTarget target(handle);
  Def def = std::get<Def>(target.model().def);
  def.name = target.world->common.names.of(handle.id());
  std::erase_if(def.attach, [&](const Attachment& attachment) { return !target.world->contains(attachment.body.id); });
  return def;
}

template <class Def, ObjectKind Kind>
void redefine_object(const Handle<Kind>& handle, const Def& def) {
  const SoftTarget target(handle);
  target.world->common.names.check(def.name, handle.id());
  target.feature.redefine(target.index, model_of(*target.world, def));
  target.world->common.names.set(handle.id(), def.name);
}

template <class Q>
std::vector<Vector3<Q>> with_units(const std::vector<Vec3d>& values) {
  std::vector<Vector3<Q>> result;
  result.reserve(values.size());
  for (const Vec3d& value : values) result.push_back(with_unit<Q>(value));
  return result;
}

template <class Q>
std::vector<Vec3d> for_each_point(const SoftTarget& target, std::span<const Vector3<Q>> values, const Range& range,
                                  const char* name) {
  const std::size_t count = target.object.positions.size();
  if (values.size() != count)
    throw Error(std::string(name) + " must have one value for each of the " + std::to_string(count) + " points", name);
  std::vector<Vec3d> result;
  result.reserve(count);
  const validation::Path list{.name = name};
  for (const Vector3<Q>& value : values) {
    validation::check(value, range, {.parent = &list, .index = result.size()});
    result.push_back(raw(value));
  }
  return result;
}

}  // namespace

Cloth World::add_cloth(const ClothDef& def) { return add_object<Cloth, ObjectKind::Cloth>(state(), def); }
void World::remove(const Cloth& cloth) { state().features.cloths->remove(release(state(), cloth)); }
Cloth World::cloth(ObjectId id) const { return find_handle<Cloth, ObjectKind::Cloth>(state(), id); }
Cloth World::cloth(std::string_view name) const { return cloth(state().common.names.require(name)); }
std::vector<Cloth> World::cloths() const { return all_handles<Cloth, ObjectKind::Cloth>(state()); }

SoftBody World::add_soft_body(const SoftBodyDef& def) {
  return add_object<SoftBody, ObjectKind::SoftBody>(state(), def);
}
void World::remove(const SoftBody& body) { state().features.soft_bodies->remove(release(state(), body)); }
SoftBody World::soft_body(ObjectId id) const { return find_handle<SoftBody, ObjectKind::SoftBody>(state(), id); }
SoftBody World::soft_body(std::string_view name) const { return soft_body(state().common.names.require(name)); }
std::vector<SoftBody> World::soft_bodies() const { return all_handles<SoftBody, ObjectKind::SoftBody>(state()); }

ClothDef Cloth::definition() const { return definition_of<ClothDef>(*this); }
void Cloth::redefine(const ClothDef& def) const { redefine_object(*this, def); }

SoftBodyDef SoftBody::definition() const { return definition_of<SoftBodyDef>(*this); }
void SoftBody::redefine(const SoftBodyDef& def) const { redefine_object(*this, def); }
std::vector<std::array<std::uint32_t, 4>> SoftBody::tetrahedra() const { return SoftTarget(*this).model().tetrahedra; }

namespace detail {

template <ObjectKind Kind>
bool DeformableHandle<Kind>::exists() const {
  return world_of(*this) != nullptr;
}

template <ObjectKind Kind>
std::string DeformableHandle<Kind>::name() const {
  return Target(*this).world->common.names.of(this->id());
}

template <ObjectKind Kind>
std::uint64_t DeformableHandle<Kind>::user_data() const {
  return std::visit([](const auto& def) { return def.user_data; }, SoftTarget(*this).model().def);
}

template <ObjectKind Kind>
Mass DeformableHandle<Kind>::mass() const {
  return from_si<Mass>(SoftTarget(*this).model().mass);
}

template <ObjectKind Kind>
std::size_t DeformableHandle<Kind>::point_count() const {
  return SoftTarget(*this).object.positions.size();
}

template <ObjectKind Kind>
std::vector<Vector3<Length>> DeformableHandle<Kind>::positions() const {
  return with_units<Length>(SoftTarget(*this).object.positions);
}

template <ObjectKind Kind>
std::vector<Vector3<Speed>> DeformableHandle<Kind>::velocities() const {
  return with_units<Speed>(SoftTarget(*this).object.velocities);
}

template <ObjectKind Kind>
void DeformableHandle<Kind>::set_positions(std::span<const Vector3<Length>> positions) const {
  const SoftTarget target(*this);
  target.feature.set_positions(target.index,
                               for_each_point<Length>(target, positions, range::soft_position, "positions"));
}

template <ObjectKind Kind>
void DeformableHandle<Kind>::set_velocities(std::span<const Vector3<Speed>> velocities) const {
  const SoftTarget target(*this);
  target.feature.set_velocities(target.index,
                                for_each_point<Speed>(target, velocities, range::soft_speed, "velocities"));
}

template <ObjectKind Kind>
Mesh DeformableHandle<Kind>::surface() const {
  const SoftTarget target(*this);
  return target.feature.surface(target.index);
}

template <ObjectKind Kind>
Volume DeformableHandle<Kind>::volume() const {
  return from_si<Volume>(SoftTarget(*this).object.volume());
}

template <ObjectKind Kind>
Vector3<Length> DeformableHandle<Kind>::center_of_mass() const {
  return with_unit<Length>(SoftTarget(*this).object.center_of_mass());
}

template <ObjectKind Kind>
Vector3<Momentum> DeformableHandle<Kind>::momentum() const {
  const SoftTarget target(*this);
  return with_unit<Momentum>(target.feature.totals(target.index, {}).momentum);
}

template <ObjectKind Kind>
Energy DeformableHandle<Kind>::kinetic_energy() const {
  const SoftTarget target(*this);
  return from_si<Energy>(target.feature.totals(target.index, {}).kinetic_energy);
}

template <ObjectKind Kind>
Energy DeformableHandle<Kind>::elastic_energy() const {
  const SoftTarget target(*this);
  return from_si<Energy>(target.feature.elastic_energy(target.index));
}

template <ObjectKind Kind>
int DeformableHandle<Kind>::substeps() const {
  const SoftTarget target(*this);
  return target.model().substeps(target.step());
}

template <ObjectKind Kind>
double DeformableHandle<Kind>::stiffness_share() const {
  const SoftTarget target(*this);
  return target.model().stiffness_share(target.step());
}

template <ObjectKind Kind>
bool DeformableHandle<Kind>::asleep() const {
  return SoftTarget(*this).object.asleep;
}

template <ObjectKind Kind>
void DeformableHandle<Kind>::wake() const {
  const SoftTarget target(*this);
  target.feature.wake(target.index);
}

template class DeformableHandle<ObjectKind::Cloth>;
template class DeformableHandle<ObjectKind::SoftBody>;

}  // namespace detail
}  // namespace visviva
