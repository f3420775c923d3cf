// Points and what acts on them, emitters, molecules and projectiles.
#include <algorithm>
#include <numeric>

#include "io/snapshot/kinds.hpp"
#include "molecules/molecules_fields.hpp"
#include "particles/emitter_fields.hpp"
#include "units/raw.hpp"
#include "world/emitter_feature.hpp"
#include "world/molecules_feature.hpp"
#include "world/point_stepper.hpp"
#include "world/projectile_feature.hpp"

namespace visviva::detail::snapshot {

template <>
struct Members<PointMotion> {
  static constexpr std::tuple list{logical("position", &PointMotion::position),
                                   logical("velocity", &PointMotion::velocity)};
};

template <>
struct Members<PointContact> {
  using T = PointContact;
  static constexpr std::tuple list{logical("point", &T::point),    logical("body", &T::body),
                                   logical("position", &T::place), logical("arm", &T::arm),
                                   logical("normal", &T::normal),  logical("force", &T::force),
                                   logical("load", &T::load),      logical("approach_speed", &T::approach_speed),
                                   cached("advance", &T::advance)};
};

template <>
struct Members<SpringEnd> {
  using T = SpringEnd;
  static constexpr std::tuple list{logical("anchor", &T::anchor), logical("unplace", &T::unplace),
                                   cached("arm", &T::arm), elsewhere(&T::object)};
};

template <>
struct Members<SpringData> {
  using T = SpringData;
  static constexpr std::tuple list{logical("ends", &T::ends),
                                   logical("placed_axis", &T::axis),
                                   logical("placed_angle", &T::placed_angle),
                                   logical("rest", &T::rest),
                                   logical("coordinate", &T::coordinate),
                                   logical("tension", &T::tension),
                                   cached("solved_stretch", &T::solved_stretch),
                                   elsewhere(&T::torsion),
                                   elsewhere(&T::given),
                                   elsewhere(&T::by_frequency),
                                   elsewhere(&T::by_ratio),
                                   elsewhere(&T::user_data)};
};

template <>
struct Members<HeatBath> {
  using T = HeatBath;
  static constexpr std::tuple list{logical("frictions", &T::frictions), logical("steps", &T::steps),
                                   logical("heat", &T::heat), elsewhere(&T::def)};
};

template <>
struct Members<Lodging> {
  static constexpr std::tuple list{logical("body", &Lodging::body), logical("anchor", &Lodging::anchor),
                                   logical("support", &Lodging::support)};
};

template <>
struct Members<ProjectileState> {
  using T = ProjectileState;
  static constexpr std::tuple list{logical("position", &T::position), logical("velocity", &T::velocity),
                                   logical("spin", &T::spin),         logical("last_position", &T::last_position),
                                   logical("lodging", &T::lodging),   elsewhere(&T::build)};
};

// A new member of these must follow from the definition, or be written below.
static_assert(has_member_count<Points::Setup, 8> && has_member_count<ParticleCloud::Particle, 3> &&
              has_member_count<MoleculeState, 4> && has_member_count<Atoms, 5>);

namespace {

void write_point(const Saving& saving, ObjectId id, const SectionWriter& out) {
  const Points& points = saving.state.features.points.points;
  out.definition(saving.world.point(id).definition(), {"position", "velocity"});
  out.members(PointMotion{points.position(id.index), points.velocity(id.index)});
}

void add_point(const Loading& loading, ObjectReader& in) {
  const auto def = in.definition<PointDef>();
  in.attempt([&] { loading.world.add_point(def); });
  PointMotion motion;
  in.members(motion);
  in.check(!def.fixed || is_zero(motion.velocity), "is fixed, but moves");
  loading.state.features.points.points.set_motion(in.id.index, motion.position, motion.velocity);
}

void write_spring(const Saving& saving, ObjectId id, const SectionWriter& out) {
  out.definition(saving.world.spring(id).definition(), {"anchors", "angle", "rest_length", "rest_angle"});
  out.members(saving.state.features.springs[id.index]);
}

void add_spring(const Loading& loading, ObjectReader& in) {
  const auto def = in.definition<SpringDef>();
  in.attempt([&] { loading.world.add_spring(def); });
  in.members(Archivist::state(loading.state.features.springs).springs[in.id.index]);
}

void write_interaction(const Saving& saving, ObjectId id, const SectionWriter& out) {
  out.definition(saving.world.interaction(id).definition());
}

void add_interaction(const Loading& loading, ObjectReader& in) {
  const auto def = in.definition<InteractionDef>();
  in.attempt([&] { loading.world.add_interaction(def); });
}

/// An emitter's particles, without the slots that fill the last run.
struct Columns {
  std::vector<Vec3d> positions, velocities;
  std::vector<double> births, deaths;
};

void emitter_state(auto& section, auto& cloud, Columns& columns) {
  section.logical("owed", cloud.owed);
  section.logical("volleys", cloud.volleys);
  section.logical("positions", columns.positions);
  section.logical("velocities", columns.velocities);
  section.logical("births", columns.births);
  section.logical("deaths", columns.deaths);
}

void write_emitter(const Saving& saving, ObjectId id, const SectionWriter& out) {
  const ParticleCloud& cloud = (*saving.state.features.emitters)[id.index];
  out.definition(saving.world.emitter(id).definition());
  const std::uint32_t count = cloud.size();
  Columns columns{std::vector<Vec3d>(count),
                  std::vector<Vec3d>(count),
                  {cloud.births.begin(), cloud.births.begin() + count},
                  {cloud.deaths.begin(), cloud.deaths.begin() + count}};
  for (std::uint32_t i = 0; i < count; ++i) {
    columns.positions[i] = cloud.positions[i];
    columns.velocities[i] = cloud.velocities[i];
  }
  emitter_state(out, cloud, columns);
}

void add_emitter(const Loading& loading, ObjectReader& in) {
  const auto def = in.definition<EmitterDef>();
  in.attempt([&] { loading.world.add_emitter(def); });
  ParticleCloud& cloud = Archivist::state(*loading.state.features.emitters).clouds[in.id.index];
  Columns columns;
  emitter_state(in, cloud, columns);
  const std::size_t count = columns.positions.size();
  in.check(count <= most_particles && columns.velocities.size() == count && columns.births.size() == count &&
               columns.deaths.size() == count,
           "has lists of unequal length");
  in.check(cloud.owed >= -1e-9 && cloud.owed <= 1, "owes more than a particle, or less than none");
  cloud.resize(size_of(columns.positions));
  for (std::uint32_t i = 0; i < count; ++i)
    cloud.set(i, {{columns.positions[i], columns.velocities[i]}, columns.births[i], columns.deaths[i]});
}

void write_molecules(const Saving& saving, ObjectId id, const SectionWriter& out) {
  const MoleculeState& state = (*saving.state.features.molecule_sets)[id.index].state();
  out.definition(saving.world.molecules(id).definition());
  out.members(state.bath);
  out.cached("order", state.atoms.id);
  out.cached("listed_at", state.atoms.listed_at);
}

/// In the order of the cache.
Atoms read_atoms(const std::vector<AtomDef>& given, const ForceField& field, ObjectReader& in) {
  Atoms atoms{.id = std::vector<std::uint32_t>(given.size())};
  std::iota(atoms.id.begin(), atoms.id.end(), 0U);
  in.cached("order", atoms.id);
  BitSet seen;
  for (const std::uint32_t id : atoms.id) {
    in.check(id < given.size(), "has a cached order that is not of its atoms");
    seen.insert(id);
    atoms.species.push_back(field.species[id]);
    atoms.position.push_back(raw(given[id].position));
    atoms.velocity.push_back(raw(given[id].velocity));
  }
  atoms.listed_at = atoms.position;
  in.cached("listed_at", atoms.listed_at);
  in.check(seen.count() == given.size() && atoms.size() == given.size() && atoms.listed_at.size() == given.size(),
           "has a cached order that is not of its atoms");
  for (std::uint32_t slot = 0; slot < atoms.size(); ++slot) {
    const bool near = field.laws.empty() || length(atoms.listed_at[slot] - atoms.position[slot]) <= field.skin;
    in.check(near && is_moderate(atoms.position[slot], 1e100), "has an atom that is out of place");
  }
  return atoms;
}

// Not as a user's are added: atoms may since have come closer, or gone farther, than input may put them.
void add_molecules(const Loading& loading, ObjectReader& in) {
  auto def = in.definition<MoleculesDef>();
  const std::vector<AtomDef> atoms = std::exchange(def.atoms, {});
  in.check(!atoms.empty() && atoms.size() <= most_atoms && !def.lattice, "needs a list of atoms");
  MoleculeState state{.flat = loading.state.common.def.plane.has_value()};
  in.attempt([&] {
    validate(def);
    loading.state.common.names.check(def.name);
    def.atoms = atoms;
    state.field = std::make_shared<const ForceField>(def);
  });
  state.atoms = read_atoms(atoms, *state.field, in);
  in.attempt([&] { state.set_thermostat(def.thermostat); });
  in.members(state.bath);
  MoleculesFeature& sets = *loading.state.features.molecule_sets;
  grow_to(Archivist::systems(sets), sets.slots().take(loading.state.new_serial())) =
      std::make_unique<MoleculeSystem>(loading.state.simd, std::move(state));
  loading.state.common.names.set(in.id, def.name);
}

void write_projectile(const Saving& saving, ObjectId id, const SectionWriter& out) {
  out.definition(saving.world.projectile(id).definition(), {"position", "velocity", "spin"});
  out.members((*saving.state.features.projectiles)[id.index]);
}

void add_projectile(const Loading& loading, ObjectReader& in) {
  const auto def = in.definition<ProjectileDef>();
  in.attempt([&] { loading.world.add_projectile(def); });
  ProjectileState& state = Archivist::state(*loading.state.features.projectiles).projectiles[in.id.index];
  in.members(state);
  in.check(is_moderate(state.position, 1e30) && is_moderate(state.velocity, 1e30) && is_moderate(state.spin),
           "is too far away or too fast");
}

}  // namespace

const KindArchive point_archive{ObjectKind::Point, write_point, add_point};
const KindArchive spring_archive{ObjectKind::Spring, write_spring, add_spring};
const KindArchive interaction_archive{ObjectKind::Interaction, write_interaction, add_interaction};
const KindArchive emitter_archive{ObjectKind::Emitter, write_emitter, add_emitter};
const KindArchive molecules_archive{ObjectKind::Molecules, write_molecules, add_molecules};
const KindArchive projectile_archive{ObjectKind::Projectile, write_projectile, add_projectile};

template <>
struct Members<PointContacts> {
  static constexpr std::tuple list{logical("point_contacts", &PointContacts::last)};
};

void write_point_contacts(const Saving& saving, const SectionWriter& out) {
  out.members(Archivist::stepper(saving.state.features.points).contacts);
}

void read_point_contacts(const Loading& loading, SectionReader& in) {
  PointContacts& contacts = Archivist::stepper(loading.state.features.points).contacts;
  in.members(contacts);
  const auto order = [](const PointContact& contact) { return std::pair(contact.point.index, contact.body.index); };
  const auto is_whole = [](const PointContact& contact) {
    return contact.point.generation != 0 && contact.body.generation != 0;
  };
  in.check(std::ranges::is_sorted(contacts.last, {}, order) && std::ranges::all_of(contacts.last, is_whole),
           "has contacts of points that are out of order");
}

}  // namespace visviva::detail::snapshot
