#include "particles/interactions.hpp"

#include <string>
#include <utility>

#include "particles/interaction_fields.hpp"
#include "particles/pair_field.hpp"

namespace visviva::detail {
namespace {

void check(const InteractionDef& def) {
  validate(def);
  if (def.type == InteractionType::Law) {
    if (def.name.empty()) throw Error("a law needs a name, by which its function is attached", "name");
    if (def.constant) throw Error("constant is not for a law", "constant");
    if (def.softening != Length{}) throw Error("softening is not for a law", "softening");
  } else if (const bool electric = def.type == InteractionType::Coulomb;
             def.constant && !def.constant->suits(electric)) {
    throw Error(
        electric ? "constant must be in N m^2/C^2 for coulomb" : "constant must be in N m^2/kg^2 for gravitation",
        "constant");
  }
}

}  // namespace

double InteractionData::attraction() const {
  if (def.type == InteractionType::Coulomb) return -to_si(def.constant.value_or(coulomb_constant));
  return to_si(def.constant.value_or(gravitational_constant));
}

double InteractionData::potential_energy(const Points& points, const SimdTarget& simd) const {
  if (is_law()) return 0;
  std::vector<std::uint32_t> sources;
  points.slots.live().for_each([&](std::uint32_t point) {
    if (strength(points.setup(point)) != 0) sources.push_back(point);
  });
  PairField field(simd);
  field.resize(size_of(sources), to_si(def.softening));
  for (std::uint32_t i = 0; i < size_of(sources); ++i)
    field.set(i, points.position(sources[i]), strength(points.setup(sources[i])));
  return 0 - attraction() * field.pair_sum();
}

Vec3d InteractionData::acceleration(const Points& points, std::uint32_t point, double time) const {
  const Points::Setup& own = points.setup(point);
  if (is_law()) {
    const PointId id = points.id(point);
    const auto mass = from_si<Mass>(own.ball.mass);
    const auto charge = from_si<Charge>(own.charge);
    const Vector3<Length> position = with_unit<Length>(points.position(point));
    const Vector3<Speed> velocity = with_unit<Speed>(points.velocity(point));
    Vector3<Force> force;
    if (law)
      (*law)({from_si<Time>(time), {&id, 1}, {&mass, 1}, {&charge, 1}, {&position, 1}, {&velocity, 1}}, {&force, 1});
    return raw(force / mass);
  }
  const double softening = to_si(def.softening);
  Vec3d sum{};
  points.slots.live().for_each([&](std::uint32_t other) {
    const Vec3d toward = points.position(other) - points.position(point);
    const double square = dot(toward, toward) + softening * softening;
    if (square > 0) sum += toward * (strength(points.setup(other)) / (square * std::sqrt(square)));
  });
  return sum * response(own);
}

std::uint32_t Interactions::add(const InteractionDef& def, std::uint64_t serial) {
  check(def);
  const std::uint32_t index = slots.take(serial);
  grow_to(data_, index) = {def};
  ++revision_;
  return index;
}

void Interactions::redefine(std::uint32_t index, const InteractionDef& def) {
  check(def);
  data_[index].def = def;
  ++revision_;
}

void Interactions::remove(std::uint32_t index) {
  data_[index] = {};
  slots.give_back(index);
  ++revision_;
}

void Interactions::attach(std::uint32_t index, ForceLaw law) {
  data_[index].law = std::make_shared<const ForceLaw>(std::move(law));
  ++revision_;
}

void Interactions::require_laws() const {
  for_each([](const InteractionData& data) {
    if (data.is_law() && !data.law)
      throw Error("the law \"" + data.def.name + "\" has no function; a program must attach one with set_force_law");
  });
}

}  // namespace visviva::detail
