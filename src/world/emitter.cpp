#include "visviva/emitter.hpp"

#include "particles/emitter_fields.hpp"
#include "visviva/world.hpp"
#include "world/emitter_feature.hpp"
#include "world/handles.hpp"

namespace visviva {

using namespace detail;

namespace {

struct EmitterTarget : Target {
  explicit EmitterTarget(const Emitter& emitter) : Target(emitter) {}

  [[nodiscard]] const ParticleCloud& cloud() const { return (*world->features.emitters)[index]; }

  template <class Change>
  void edit(const Change& change) const {
    EmitterDef def = cloud().def;
    change(def);
    world->features.emitters->redefine(index, def);
  }

  /// Sets each of `values` to what `read` gives for its particle.
  template <class Value, class Read>
  void read_all(std::span<Value> values, const char* name, const Read& read) const {
    const ParticleCloud& particles = cloud();
    if (values.size() != particles.size())
      throw Error(std::string(name) + " must have room for exactly " + std::to_string(particles.size()) + " particles",
                  name);
    for (std::uint32_t i = 0; i < particles.size(); ++i) values[i] = read(particles, i);
  }
};

}  // namespace

Emitter World::add_emitter(const EmitterDef& def) {
  const DefaultFloatMode mode;
  WorldState& world = state();
  world.common.names.check(def.name);
  const EmitterId id = world.features.emitters->add(def, world.new_serial());
  world.common.names.set(id, def.name);
  return make_handle<Emitter>(world, id);
}

void World::remove(const Emitter& emitter) { state().features.emitters->remove(release(state(), emitter)); }
Emitter World::emitter(ObjectId id) const { return find_handle<Emitter, ObjectKind::Emitter>(state(), id); }
Emitter World::emitter(std::string_view name) const { return emitter(state().common.names.require(name)); }
std::vector<Emitter> World::emitters() const { return all_handles<Emitter, ObjectKind::Emitter>(state()); }

bool Emitter::exists() const { return world_of(*this) != nullptr; }

EmitterDef Emitter::definition() const {
  EmitterDef def = EmitterTarget(*this).cloud().def;
  def.name = name();
  return def;
}

void Emitter::redefine(const EmitterDef& def) const {
  const Target emitter(*this);
  emitter.world->common.names.check(def.name, id());
  emitter.world->features.emitters->redefine(emitter.index, def);
  emitter.world->common.names.set(id(), def.name);
}

std::string Emitter::name() const { return Target(*this).world->common.names.of(id()); }
std::uint64_t Emitter::user_data() const { return EmitterTarget(*this).cloud().def.user_data; }

void Emitter::set_position(const Vector3<Length>& position) const {
  EmitterTarget(*this).edit([&](EmitterDef& def) { def.position = position; });
}

void Emitter::burst(int count) const {
  if (count < 0 || count > most_particles)
    throw Error("count must be from 0 to " + std::to_string(most_particles), "count");
  EmitterTarget(*this).edit([&](EmitterDef& def) { def.burst += count; });
}

std::size_t Emitter::particle_count() const { return EmitterTarget(*this).cloud().size(); }

void Emitter::read_positions(std::span<Vector3<Length>> positions) const {
  EmitterTarget(*this).read_all(positions, "positions", [](const ParticleCloud& cloud, std::uint32_t i) {
    return with_unit<Length>(cloud.positions[i]);
  });
}

void Emitter::read_velocities(std::span<Vector3<Speed>> velocities) const {
  EmitterTarget(*this).read_all(velocities, "velocities", [](const ParticleCloud& cloud, std::uint32_t i) {
    return with_unit<Speed>(cloud.velocities[i]);
  });
}

void Emitter::read_ages(std::span<Time> ages) const {
  const EmitterTarget emitter(*this);
  const double now = emitter.world->time();
  emitter.read_all(ages, "ages", [now](const ParticleCloud& cloud, std::uint32_t i) {
    return from_si<Time>(std::max(now - cloud.births[i], 0.0));
  });
}

}  // namespace visviva
