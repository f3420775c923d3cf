#include "soft/gases.hpp"

namespace visviva::detail::soft {
namespace {

/// Returns the volume, and leaves how it grows with each point's position.
template <class Place>
double measure(const Model& model, const Place& place, std::vector<Vec3f>& gradient) {
  gradient.assign(model.rest.size(), {});
  const float sixth = model.volume < 0 ? -1.0F / 6 : 1.0F / 6;
  const Vec3f origin = place(0);
  double volume = 0;
  for (const Corners& face : model.faces) {
    const Vec3f first = place(face[0]);
    const Vec3f part = cross(place(face[1]) - first, place(face[2]) - first) * sixth;
    volume += dot(first - origin, part);
    for (const std::uint32_t point : face) gradient[point] += part;
  }
  return volume;
}

}  // namespace

Gas::Gas(const Model& model, const Environment& environment)
    : ambient_(environment.air ? environment.air->at(0).pressure : 0),
      rest_volume_(std::abs(model.volume)),
      amount_((model.pressure.value_or(0) + ambient_) * rest_volume_) {}

double Gas::energy(double volume) const {
  const double least = std::max(volume, least_share * rest_volume_);
  return ambient_ * (volume - rest_volume_) - amount_ * (portable::log(least / rest_volume_) + volume / least - 1);
}

double Gas::squared_frequency(const Object& object, std::vector<Vec3f>& gradient) const {
  const Model& model = *object.model;
  const auto place = [&](std::uint32_t i) { return to_float(object.positions[i] - object.positions[0]); };
  // It may be squeezed further in the step.
  const double volume = std::max(0.7 * measure(model, place, gradient), least_share * rest_volume_);
  double breathing = 0;
  double turning = 0;
  for (std::size_t i = 0; i < gradient.size(); ++i) {
    breathing += model.inverse_masses[i] * dot(gradient[i], gradient[i]);
    turning = std::max<double>(turning, model.inverse_masses[i] * std::sqrt(length(gradient[i])));
  }
  return absolute_at(volume) / volume * breathing + std::abs(absolute_at(volume / 0.7) - ambient_) * turning;
}

void Gas::press(const Member& member, std::vector<Vec3f>& gradient) const {
  const ElasticJob& job = member.job;
  const double volume = measure(*member.model, [&](std::uint32_t i) { return job.probes[i].value; }, gradient);
  const auto impulse = static_cast<float>((absolute_at(volume) - ambient_) * job.substep);
  for (std::size_t i = 0; i < gradient.size(); ++i)
    job.nodes[i].velocity.value += gradient[i] * (impulse * job.nodes[i].velocity.w);
}

// Across a face or a rope the force is ½ ρ C A |u| times the part of the wind u that goes across. That gives lift in
// proportion to a small angle of attack, and so makes a flag flutter. Along it there is only skin friction.
void blow(const Member& member, const RigidState& state, double time) {
  constexpr float skin_friction = 0.03F;
  const Model& model = *member.model;
  const Atmosphere& air = *state.environment->air;
  const Vec3d& gravity = state.settings.gravity;
  Node* nodes = member.job.nodes;
  for (std::size_t i = 0; i < model.rest.size(); ++i)
    nodes[i].push.value = model.inverse_masses[i] > 0 ? to_float(gravity) : Vec3f{};

  const bool rope = model.form() == Form::Rope;
  const Vec3f wind = to_float(air.wind());
  const double density = air.at(dot(member.object->positions[0], upward(gravity))).density;
  // The front and the back of a closed surface share the drag.
  const auto factor = static_cast<float>(density * model.drag_coefficient / (model.volume != 0 ? 4 : 2));
  for (const Corners& face : model.faces) {
    const std::span<const std::uint32_t> corners(face.data(), rope ? 2 : 3);
    const float share = 1.0F / static_cast<float>(corners.size());
    Vec3f flow = wind;
    float lightest = 0;
    for (const std::uint32_t point : corners) {
      flow -= nodes[point].velocity.value * share;
      lightest = std::max(lightest, nodes[point].velocity.w);
    }
    const Vec3f edge = nodes[face[1]].place() - nodes[face[0]].place();
    const Vec3f axis = rope ? edge : cross(edge, nodes[face[2]].place() - nodes[face[0]].place());
    const float size = length(axis);
    if (!(size > 1e-15F)) continue;
    const Vec3f on_axis = axis * (dot(flow, axis) / (size * size));
    const Vec3f across = rope ? flow - on_axis : on_axis;
    const float area = size * (rope ? static_cast<float>(2 * model.radius) : 0.5F);
    // The limit keeps the faces at a point from more than stopping it against the air.
    const float drag =
        std::min(factor * area * length(flow) * share, 1 / (6 * lightest * static_cast<float>(time) + 1e-20F));
    const Vec3f force = (across + (flow - across) * skin_friction) * drag;
    for (const std::uint32_t point : corners) nodes[point].push.value += force * nodes[point].velocity.w;
  }
}

}  // namespace visviva::detail::soft
