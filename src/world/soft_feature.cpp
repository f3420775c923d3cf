#include "world/soft_feature.hpp"

#include <map>

#include "soft/gases.hpp"
#include "soft/soft_fields.hpp"
#include "units/raw.hpp"
#include "world/features.hpp"

namespace visviva::detail {
namespace {

Vec3d first_velocity(const soft::Model& model) {
  return std::visit([](const auto& def) { return raw(def.velocity); }, model.def);
}

}  // namespace

template <>
FeaturePointer<SoftFeature>::FeaturePointer(Features& features)
    : feature_(std::make_unique<SoftFeature>(features, this == &features.cloths ? nullptr : &*features.cloths)) {}

SoftFeature::SoftFeature(Features& features, SoftFeature* cloth)
    : cloth_(cloth),
      system_(cloth ? cloth->system_ : std::make_shared<soft::SoftSystem>(features.rigid.system, features.simd)),
      store_(system_->store(kind())),
      queries_(store_, kind(), features.simd) {}

ObjectId SoftFeature::id(std::uint32_t index) const {
  const std::uint32_t generation = store_.slots.generation(index);
  return cloth_ ? ObjectId(SoftBodyId{index, generation}) : ClothId{index, generation};
}

void SoftFeature::schema(std::vector<TableInfo>& tables) const {
  tables.push_back(cloth_ ? table_info<SoftBodyDef>() : table_info<ClothDef>());
}

void SoftFeature::configure(const WorldDef& /*def*/) {
  store_.slots.live().for_each([&](std::uint32_t index) { settle(index); });
}

std::size_t SoftFeature::workload() const {
  std::size_t points = 0;
  store_.slots.live().for_each(
      [&](std::uint32_t index) { points += (*this)[index].asleep ? 0 : (*this)[index].positions.size(); });
  return points;
}

void SoftFeature::mark_awake_as_moved() {
  store_.slots.live().for_each([&](std::uint32_t index) {
    if (!(*this)[index].asleep) queries_.mark_moved(index);
  });
}

void SoftFeature::step(double /*dt*/, Team& team, std::vector<Event>& events) {
  // Marking before the step as well covers those that fall asleep in it.
  mark_awake_as_moved();
  if (cloth_ == nullptr) return;
  system_->step(team, events);
  mark_awake_as_moved();
  cloth_->mark_awake_as_moved();
}

std::shared_ptr<const void> SoftFeature::save() const { return std::make_shared<const soft::Store>(store_); }

void SoftFeature::restore(const void* saved) {
  store_ = *static_cast<const soft::Store*>(saved);
  store_.slots.live().for_each([&](std::uint32_t index) { queries_.mark_moved(index); });
}

void SoftFeature::hash(Hasher& hasher) const {
  store_.slots.live().for_each([&](std::uint32_t index) {
    hasher.add(index, store_.slots.generation(index));
    (*this)[index].hash(hasher);
  });
}

double SoftFeature::elastic_energy(std::uint32_t index) const {
  const soft::Object& object = (*this)[index];
  const soft::Model& model = *object.model;
  const RigidState& state = system_->rigid();
  const double strain = soft::strain_energy(model.elements, object.positions, object.rotations, kernels());
  return strain * model.stiffness_share(state.settings.step) +
         (model.pressure ? soft::Gas(model, *state.environment).energy(object.volume()) : 0);
}

Totals SoftFeature::totals(std::uint32_t index, const Vec3d& about) const {
  const soft::Object& object = (*this)[index];
  Totals sum{.potential_energy = elastic_energy(index)};
  for (std::size_t i = 0; i < object.positions.size(); ++i)
    sum += Totals::of_mass(object.model->masses[i], object.positions[i], object.velocities[i],
                           system_->rigid().settings.gravity, about);
  return sum;
}

Mesh SoftFeature::surface(std::uint32_t index) const {
  const soft::Object& object = (*this)[index];
  const soft::Model& model = *object.model;
  Mesh mesh;
  mesh.points.reserve(model.seen_point_count());
  for (std::uint32_t i = 0; i < model.seen_point_count(); ++i)
    mesh.points.push_back(with_unit<Length>(model.seen(object.positions, i)));
  if (model.form() != soft::Form::Rope) mesh.triangles = model.seen_faces();
  return mesh;
}

void SoftFeature::draw(std::vector<DebugLine>& lines) const {
  store_.slots.live().for_each([&](std::uint32_t index) {
    const soft::Object& object = (*this)[index];
    for (const soft::Patch& patch : object.model->patches)
      for (const auto [a, b] : patch.edges)
        lines.push_back({id(index), with_unit<Length>(object.positions[patch.points[a]]),
                         with_unit<Length>(object.positions[patch.points[b]])});
  });
}

void SoftFeature::depict(Drawing& drawing) const {
  store_.slots.live().for_each([&](std::uint32_t index) {
    Mesh mesh = surface(index);
    if (!mesh.triangles.empty()) {
      drawing.triangles.push_back(
          {.points = std::move(mesh.points), .triangles = std::move(mesh.triangles), .object = id(index)});
      return;
    }
    DrawnLines& rope = drawing.lines.emplace_back(DrawnLines{.object = id(index)});
    rope.lines.reserve(mesh.points.size());
    for (std::size_t i = 1; i < mesh.points.size(); ++i) rope.lines.push_back({mesh.points[i - 1], mesh.points[i]});
  });
}

/// A point that was tied to the same body keeps its anchor.
void SoftFeature::tie(soft::Object& object, std::span<const soft::Tie> kept) const {
  std::map<std::pair<std::uint32_t, BodyId>, Vec3d> anchors;
  for (const soft::Tie& old : kept) anchors[{old.point, old.body}] = old.anchor;
  const auto& attachments =
      std::visit([](const auto& def) -> const std::vector<Attachment>& { return def.attach; }, object.model->def);
  for (std::size_t i = 0; i < attachments.size(); ++i) {
    const BodyId body{attachments[i].body.id.index, attachments[i].body.id.generation};
    const Transform frame = system_->rigid().bodies.frame(body.index);
    for (const std::uint32_t point : object.model->attached_points[i])
      object.ties.push_back(
          {point, body, anchors.emplace(std::pair(point, body), frame.unapply(object.positions[point])).first->second});
  }
}

void SoftFeature::settle(std::uint32_t index) {
  soft::Object& object = store_.objects[index];
  object.settle(system_->rigid().settings.locks.position);
  system_->disturb(object);
  queries_.mark_moved(index);
}

std::uint32_t SoftFeature::add(soft::Model model, std::uint64_t serial) {
  const std::uint32_t index = store_.slots.take(serial);
  grow_to(store_.objects, index) = {};
  redefine(index, std::move(model));
  return index;
}

void SoftFeature::redefine(std::uint32_t index, soft::Model model) {
  soft::Object& object = store_.objects[index];
  if (object.model) system_->disturb(object);
  const bool same_form = object.model && object.model->rest == model.rest && object.model->faces == model.faces;
  if (!same_form || first_velocity(*object.model) != first_velocity(model))
    object.velocities.assign(model.rest.size(), first_velocity(model));
  const std::vector<soft::Tie> old_ties = std::exchange(object.ties, {});
  if (!same_form) {
    object.positions = model.rest;
    object.rotations = soft::rotations_at(model.elements, model.rest, kernels());
  }
  object.model = std::make_shared<const soft::Model>(std::move(model));
  tie(object, std::span(old_ties).first(same_form ? old_ties.size() : 0));
  settle(index);
}

void SoftFeature::remove(std::uint32_t index) {
  store_.objects[index].asleep = false;  // That it wakes to be removed is no news.
  wake(index);
  system_->end_contacts(store_.objects[index]);
  store_.objects[index] = {};
  store_.slots.give_back(index);
}

void SoftFeature::set_positions(std::uint32_t index, std::vector<Vec3d> positions) {
  wake(index);
  soft::Object& object = store_.objects[index];
  object.positions = std::move(positions);
  object.rotations = soft::rotations_at(object.model->elements, object.positions, kernels());
  settle(index);
}

void SoftFeature::set_velocities(std::uint32_t index, std::vector<Vec3d> velocities) {
  store_.objects[index].velocities = std::move(velocities);
  settle(index);
}

}  // namespace visviva::detail
