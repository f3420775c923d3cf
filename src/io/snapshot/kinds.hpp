// How each kind of object is written and read. A world is read in two rounds. The first adds each object from its
// definition, with the checks that a user's would get. The second puts back its state, which later additions would have
// disturbed, and checks whatever a step relies on.
#pragma once

#include <string>
#include <vector>

#include "io/snapshot/archivist.hpp"
#include "io/snapshot/sections.hpp"
#include "visviva/world.hpp"
#include "world/world_state.hpp"

namespace visviva::detail::snapshot {

struct Saving {
  const World& world;
  const WorldState& state;

  [[nodiscard]] const RigidState& rigid() const { return state.features.rigid.system.state(); }
};

struct Loading {
  World& world;
  WorldState& state;
  std::vector<std::string>& warnings;

  [[nodiscard]] RigidState& rigid() const { return state.features.rigid.system.state(); }
};

struct ObjectReader : SectionReader {
  using SectionReader::SectionReader;

  /// Calls the engine, and blames this object for what that refuses.
  template <class Call>
  auto attempt(const Call& call) const {
    return blaming(logical_part.item(), call);
  }

  ObjectId id;
};

struct KindArchive {
  ObjectKind kind;
  void (*write)(const Saving& saving, ObjectId id, const SectionWriter& out);
  /// The slot that is taken next is the object's.
  void (*add)(const Loading& loading, ObjectReader& in);
  /// Null if `add` does all.
  void (*resume)(const Loading& loading, ObjectReader& in);
  /// Null, or whether the object is to be added after the others of its kind.
  bool (*comes_last)(ObjectReader& in);
};

extern const KindArchive body_archive, joint_archive, point_archive, spring_archive, interaction_archive,
    emitter_archive, molecules_archive, projectile_archive, character_archive, car_archive, cloth_archive,
    soft_body_archive, sensor_archive;

// What belongs to no one object. It is read after the second round.

void write_rigid_relations(const Saving& saving, const SectionWriter& out);
void read_rigid_relations(const Loading& loading, SectionReader& in);
void write_point_contacts(const Saving& saving, const SectionWriter& out);
void read_point_contacts(const Loading& loading, SectionReader& in);

inline ObjectId id_of(ObjectKind kind, std::uint32_t index, const SlotPool& slots) {
  ObjectId id;
  id.kind = kind;
  id.index = index;
  id.generation = slots.generation(index);
  return id;
}

/// Whether each component is of a size that a step can leave behind.
inline bool is_moderate(const Vec3d& vector, double limit = 1e15) {
  return std::abs(vector.x) < limit && std::abs(vector.y) < limit && std::abs(vector.z) < limit;
}

template <>
struct Members<Motion> {
  static constexpr std::tuple list{logical("pose", &Motion::pose), logical("velocity", &Motion::velocity),
                                   logical("angular_velocity", &Motion::angular_velocity)};
};

template <>
struct Members<HitKey> {
  static constexpr std::tuple list{logical("distance", &HitKey::distance), logical("object", &HitKey::object),
                                   logical("part", &HitKey::part), logical("triangle", &HitKey::triangle)};
};

template <>
struct Members<RawHit> {
  using T = RawHit;
  static constexpr std::tuple list{logical("on", &T::key),
                                   logical("material", &T::material),
                                   logical("barycentric", &T::barycentric),
                                   logical("position", &T::position),
                                   logical("normal", &T::normal),
                                   logical("velocity", &T::velocity)};
};

}  // namespace visviva::detail::snapshot
