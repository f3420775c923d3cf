// Bodies and joints.
#include <algorithm>

#include "dynamics/kinematics.hpp"
#include "dynamics/prediction.hpp"
#include "geometry/shape_data.hpp"
#include "io/snapshot/contacts.hpp"
#include "io/snapshot/kinds.hpp"

namespace visviva::detail::snapshot {

template <>
struct Members<Drive> {
  using T = Drive;
  static constexpr std::tuple list{logical("step_force", &T::step_force),
                                   logical("step_torque", &T::step_torque),
                                   logical("work", &T::work),
                                   logical("power", &T::power),
                                   elsewhere(&T::force),
                                   elsewhere(&T::torque),
                                   elsewhere(&T::linear_damping),
                                   elsewhere(&T::angular_damping)};
};

template <>
struct Members<Travel> {
  using T = Travel;
  static constexpr std::tuple list{cached("last_shift", &T::last_shift), cached("last_sweep", &T::last_sweep),
                                   cached("next_shift", &T::next_shift), cached("next_sweep", &T::next_sweep)};
};

template <>
struct Members<History> {
  using T = History;
  static constexpr std::tuple list{cached("last_turn", &T::rotation), cached("acceleration", &T::acceleration),
                                   cached("angular_acceleration", &T::angular_acceleration)};
};

template <>
struct Members<Rest> {
  static constexpr std::tuple list{cached("rest_time", &Rest::time), cached("first_speed", &Rest::first_speed),
                                   elsewhere(&Rest::next_asleep)};
};

template <>
struct Members<Aabb> {
  static constexpr std::tuple list{cached("low", &Aabb::low), cached("high", &Aabb::high)};
};

template <>
struct Members<Destination> {
  static constexpr std::tuple list{logical("steps_left", &Destination::steps_left), logical("pose", &Destination::pose),
                                   elsewhere(&Destination::body)};
};

template <>
struct Members<Linkage> {
  static constexpr std::tuple list{logical("a", &Linkage::frame_a), logical("b", &Linkage::frame_b),
                                   elsewhere(&Linkage::a), elsewhere(&Linkage::b)};
};

template <>
struct Members<JointData> {
  using T = JointData;
  static constexpr std::tuple list{
      logical("frames", &T::linkage), logical("zero", &T::zero),     logical("turns", &T::turns),
      logical("force", &T::force),    logical("torque", &T::torque), cached("pin_force", &T::pin_force),
      elsewhere(&T::pinned),          elsewhere(&T::collide),        elsewhere(&T::coordinate),
      elsewhere(&T::first_row),       elsewhere(&T::row_count),      elsewhere(&T::counted_turns),
      elsewhere(&T::restless),        elsewhere(&T::widest_angle),   elsewhere(&T::next_at)};
};

template <>
struct Members<JointExtras> {
  using T = JointExtras;
  static constexpr std::tuple list{logical("applied_force", &T::applied_force),
                                   logical("applied_torque", &T::applied_torque),
                                   elsewhere(&T::break_force),
                                   elsewhere(&T::break_torque),
                                   elsewhere(&T::geared),
                                   elsewhere(&T::ratio),
                                   elsewhere(&T::pulleys)};
};

// A new member of these must follow from the definition, or be written below.
static_assert(has_member_count<RigidState, 12> && has_member_count<Bodies, 16> && has_member_count<Traits, 12> &&
              has_member_count<Proxies, 4> && has_member_count<Joints, 10> && has_member_count<JointRow, 7>);

namespace {

/// The sets that a body is in.
struct Marks {
  bool steered = false;
  bool moved = false;
};

void body_state(auto& section, auto& rigid, std::uint32_t body, Drive& drive, Marks& marks) {
  auto& bodies = rigid.bodies;
  section.members(drive);
  section.members(bodies.travel[body]);
  section.members(bodies.history[body]);
  section.members(bodies.rest[body]);
  section.cached("driven", bodies.traits[body].driven);
  section.cached("shape_pose", bodies.shape_pose[body]);
  section.cached("box", rigid.proxies.boxes[body]);
  section.cached("paired_box", rigid.proxies.paired_boxes[body]);
  section.cached("steered", marks.steered);
  section.cached("moved", marks.moved);
}

void write_body(const Saving& saving, ObjectId id, const SectionWriter& out) {
  const RigidState& rigid = saving.rigid();
  out.definition(saving.world.body(id).definition(), {"position", "rotation", "velocity", "angular_velocity"});
  out.members(rigid.bodies.motion[id.index]);
  const auto destination = std::ranges::lower_bound(rigid.destinations, id.index, {}, &Destination::body);
  if (destination != rigid.destinations.end() && destination->body == id.index)
    out.logical("destination", *destination);
  Marks marks{rigid.bodies.steered.contains(id.index), rigid.proxies.moved.contains(id.index)};
  Drive drive = rigid.bodies.drive[id.index];
  body_state(out, rigid, id.index, drive, marks);
}

void add_body(const Loading& loading, ObjectReader& in) {
  const auto def = in.definition<BodyDef>();
  in.attempt([&] { loading.world.add_body(def); });
  Bodies& bodies = loading.rigid().bodies;
  Motion& motion = bodies.motion[in.id.index];
  in.members(motion);
  in.check(is_moderate(motion.pose.position) && is_moderate(motion.velocity) && is_moderate(motion.angular_velocity),
           "is too far away or too fast");
  in.check(def.type != BodyType::Static || motion.stands_still(), "is static, but moves");
  bodies.place_shape(in.id.index);
}

bool is_usable(const Aabb& box, bool unbounded) {
  if (unbounded) return box.low == Aabb::everything().low && box.high == Aabb::everything().high;
  const Vec3d size = to_double(box.high) - to_double(box.low);
  return is_moderate(to_double(box.low), 1e30) && is_moderate(size, 1e30) && std::min({size.x, size.y, size.z}) >= 0;
}

void check_cache(const RigidState& rigid, std::uint32_t body, const Marks& marks, const ObjectReader& in) {
  const Bodies& bodies = rigid.bodies;
  const Traits& traits = bodies.traits[body];
  const auto fits = [&](const Aabb& box) {
    return traits.solid && is_usable(box, data_of(bodies.shape[body])->unbounded);
  };
  const auto is_none = [](const Aabb& box) { return box.low == Aabb{}.low && box.high == Aabb{}.high; };
  const Aabb& paired = rigid.proxies.paired_boxes[body];
  in.check((traits.solid ? fits(rigid.proxies.boxes[body]) : is_none(rigid.proxies.boxes[body]) && !marks.moved) &&
               (is_none(paired) || fits(paired)),
           "has a cached box that does not fit it");
  const Travel& travel = bodies.travel[body];
  in.check(is_moderate(to_double(travel.last_shift), 1e30) && is_moderate(to_double(travel.next_shift), 1e30) &&
               is_moderate({travel.last_sweep, travel.next_sweep, 0}, 1e30) &&
               std::min(travel.last_sweep, travel.next_sweep) >= 0 &&
               is_moderate(bodies.shape_pose[body].position, 1e16) &&
               (!marks.steered || traits.type == BodyType::Kinematic),
           "has a cached motion that does not fit it");
}

void resume_body(const Loading& loading, ObjectReader& in) {
  RigidState& rigid = loading.rigid();
  const std::uint32_t body = in.id.index;
  Traits& traits = rigid.bodies.traits[body];
  if (auto destination = in.logical<std::optional<Destination>>("destination")) {
    in.check(traits.type == BodyType::Kinematic && is_moderate(destination->pose.position),
             "cannot have that destination");
    destination->body = body;
    rigid.destinations.insert(find_destination(rigid, body), *destination);
  }
  Marks marks{traits.type == BodyType::Kinematic && !rigid.bodies.motion[body].stands_still(), traits.solid};
  Drive drive = rigid.bodies.drive[body];
  body_state(in, rigid, body, drive, marks);
  rigid.bodies.drive.set(body, drive);
  in.check(is_moderate(drive.step_force, 1e31) && is_moderate(drive.step_torque, 1e31), "has too great a load");
  if (in.cache) {
    check_cache(rigid, body, marks, in);
  } else {
    traits.driven = !drive.idle();
    rigid.proxies.boxes[body] = {};
    std::ignore = predict(rigid, body);
  }
  if (marks.steered) rigid.bodies.steered.insert(body);
  if (!marks.moved) rigid.proxies.moved.erase(body);
}

using Island = std::vector<BodyId>;

std::vector<Island> sleeping_islands(const Bodies& bodies) {
  std::vector<Island> islands;
  BitSet seen;
  bodies.slots.live().for_each([&](std::uint32_t body) {
    if (!bodies.asleep(body) || seen.contains(body)) return;
    Island& island = islands.emplace_back();
    for (; !seen.contains(body); body = bodies.rest[body].next_asleep) {
      seen.insert(body);
      island.push_back(bodies.id(body));
    }
  });
  return islands;
}

void write_joint(const Saving& saving, ObjectId id, const SectionWriter& out) {
  const Joints& joints = saving.rigid().joints;
  out.definition(joints.definitions[id.index].whole());
  out.members(joints.data[id.index]);
  out.members(joints.extras[id.index]);
  std::vector<double> forces(joints.data[id.index].row_count);
  std::ranges::transform(joints.rows_of(id.index), forces.begin(), &JointRow::force);
  out.cached("row_forces", forces);
}

bool is_gear(ObjectReader& in) { return in.definition<JointDef>().type == JointType::Gear; }

// The definition tells of the bodies as they were when it was made, so the frames that it gives now are replaced.
void add_joint(const Loading& loading, ObjectReader& in) {
  const auto def = in.definition<JointDef>();
  JointDef placeable = def;
  if (def.type == JointType::Distance) placeable.anchors = {{{}, {from_si<Length>(1e6), {}, {}}}};
  const Joint joint = in.attempt([&] { return loading.world.add_joint(placeable); });
  Joints& joints = loading.rigid().joints;
  JointData& data = joints.data[in.id.index];
  in.members(data);
  JointExtras extras = joints.extras[in.id.index];
  in.members(extras);
  joints.extras.set(in.id.index, extras);
  in.check(is_moderate(data.linkage.frame_a.position) && is_moderate(data.linkage.frame_b.position), "is too long");
  JointDef kept = joint.definition();
  kept.anchors = def.anchors;
  joints.definitions[in.id.index] = KeptJointDef(kept);
  in.attempt([&] { joint.redefine(kept); });  // The rows of a rope depend on `zero`.

  const std::span<JointRow> rows = joints.rows_of(in.id.index);
  std::vector<double> forces(rows.size());
  in.cached("row_forces", forces);
  in.check(forces.size() == rows.size(), "has other rows in the cache");
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i].force = forces[i];
}

}  // namespace

const KindArchive body_archive{ObjectKind::Body, write_body, add_body, resume_body};
const KindArchive joint_archive{ObjectKind::Joint, write_joint, add_joint, nullptr, is_gear};

void write_rigid_relations(const Saving& saving, const SectionWriter& out) {
  const RigidState& rigid = saving.rigid();
  std::vector<std::array<BodyId, 2>> exclusions;
  for (const auto& [a, b] : *rigid.exclusions)
    if (a < b) exclusions.push_back({rigid.bodies.id(a), rigid.bodies.id(b)});
  out.logical("exclusions", exclusions);
  out.logical("sleeping_islands", sleeping_islands(rigid.bodies));
  write_contacts(rigid, out);
}

void read_rigid_relations(const Loading& loading, SectionReader& in) {
  RigidState& rigid = loading.rigid();
  Bodies& bodies = rigid.bodies;
  for (const auto& [a, b] : in.logical<std::vector<std::array<BodyId, 2>>>("exclusions")) {
    in.check(loading.state.contains(a) && loading.state.contains(b) && a != b, "has an exclusion without two bodies");
    rigid.exclusions.edit().insert({{a.index, b.index}, {b.index, a.index}});
  }
  for (const Island& island : in.logical<std::vector<Island>>("sleeping_islands")) {
    for (std::size_t i = 0; i < island.size(); ++i) {
      const std::uint32_t body = island[i].index;
      in.check(rigid.settings.sleep && loading.state.contains(island[i]) && bodies.awake.contains(body),
               "has a sleeping island with a body that cannot be in it");
      bodies.awake.erase(body);
      bodies.rest[body].next_asleep = island[(i + 1) % island.size()].index;
    }
  }
  read_contacts(rigid, loading.state.simd, in);
}

}  // namespace visviva::detail::snapshot
