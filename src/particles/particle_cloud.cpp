#include "particles/particle_cloud.hpp"

#include <limits>
#include <string>

#include "particles/emitter_fields.hpp"
#include "units/raw.hpp"

namespace visviva::detail {

void ParticleCloud::define(const EmitterDef& given, const Materials& materials) {
  validate(given);
  if (given.collides && given.radius == Length{}) throw Error("collides needs a radius", "collides");
  const double alive = to_si(given.rate) * to_si(given.lifetime) * (1 + given.lifetime_spread);
  if (alive + given.burst > most_particles) {
    throw Error("rate and lifetime would keep more than " + std::to_string(most_particles) + " particles alive",
                "rate");
  }
  ball = {to_si(given.mass), to_si(given.radius), materials.index_of(given.material), {given.layers, given.mask}};
  def = given;
  def.name.clear();
}

void ParticleCloud::confine(Axes locked) {
  for (std::uint32_t i = 0; i < size_ && locked.any(); ++i) velocities.set(i, locked.drop(velocities[i]));
}

void ParticleCloud::resize(std::uint32_t count) {
  constexpr double never = std::numeric_limits<double>::infinity();
  const std::uint32_t slots = runs_for(count) * run_size;
  positions.fit(count);
  velocities.fit(count);
  births.resize(slots);
  deaths.resize(slots);
  for (std::uint32_t i = count; i < slots; ++i) set(i, {.death = never});
  size_ = count;
}

void ParticleCloud::hash(Hasher& hasher) const {
  hasher.add(raw(def.position), raw(def.velocity), to_si(def.rate), def.burst, def.seed, owed, volleys, size_);
  for (std::uint32_t i = 0; i < size_; ++i) hasher.add(positions[i], velocities[i], deaths[i]);
}

}  // namespace visviva::detail
