#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "visviva/body.hpp"
#include "visviva/car.hpp"
#include "visviva/character.hpp"
#include "visviva/cloth.hpp"
#include "visviva/debug_line.hpp"
#include "visviva/emitter.hpp"
#include "visviva/events.hpp"
#include "visviva/execution.hpp"
#include "visviva/fluids.hpp"
#include "visviva/flying_projectile.hpp"
#include "visviva/interaction.hpp"
#include "visviva/joint.hpp"
#include "visviva/material.hpp"
#include "visviva/molecules.hpp"
#include "visviva/point.hpp"
#include "visviva/query.hpp"
#include "visviva/sensor.hpp"
#include "visviva/soft_body.hpp"
#include "visviva/spring.hpp"
#include "visviva/step_times.hpp"
#include "visviva/world_def.hpp"

namespace visviva {

namespace detail {
struct SavedState;
}

/// All that steers a world's future, as `World::save` found it. Immutable and cheap to copy.
class Snapshot {
 private:
  friend class World;
  explicit Snapshot(std::shared_ptr<const detail::SavedState> state) : state_(std::move(state)) {}

  std::shared_ptr<const detail::SavedState> state_;
};

/// Holds objects and moves them through time. Worlds are independent of each other. Const calls on one world may run
/// on several threads at once; any other call needs the world to itself.
class World {
 public:
  explicit World(const WorldDef& def = {}, const Execution& execution = {});
  /// Handles follow a world that is moved.
  World(World&& other) noexcept;
  World& operator=(World&& other) noexcept;
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  // Settings

  [[nodiscard]] WorldDef definition() const;
  /// Changes any settings at once, and wakes every body.
  void redefine(const WorldDef& def);
  [[nodiscard]] int threads() const;
  [[nodiscard]] std::string simd() const;

  // Time

  /// Moves everything on by one step.
  void step();
  /// For a game loop: takes as many whole steps as fit into `elapsed` and what earlier calls left over, and returns
  /// how many. Time beyond `max_steps` is dropped, so that one slow frame cannot cause a slower one.
  int advance(Time elapsed, int max_steps = 8);
  [[nodiscard]] Time time() const;
  [[nodiscard]] std::uint64_t step_count() const;
  /// What happened in the last `step` or `advance`, and through the edits before it, in a fixed order.
  /// Edits leave it alone: it stays valid until the next `step`, `advance` or `restore`.
  [[nodiscard]] std::span<const Event> events() const;
  [[nodiscard]] StepTimes step_times() const;

  // Materials

  /// Adds a material, or changes the one of that name, along with the mass of bodies that derive theirs from it.
  void set_material(const MaterialDef& def);
  /// Adds or replaces the rule for two materials.
  void set_material_pair(const MaterialPairDef& def);
  [[nodiscard]] MaterialDef material(std::string_view name) const;
  [[nodiscard]] MaterialDef material(MaterialId id) const;

  // Air and water

  /// A world begins with none, as a vacuum. A change wakes every body.
  void set_air(const std::optional<AirDef>& def);
  [[nodiscard]] std::optional<AirDef> air() const;
  /// All zero in a vacuum.
  [[nodiscard]] AirState air_at(const Vector3<Length>& position) const;
  /// Adds a water, or changes the one of that name, which may be empty. A change wakes the bodies in and near it.
  void set_water(const WaterDef& def);
  /// Throws `Error` if there is no such water.
  void remove_water(std::string_view name);
  /// Throws `Error` if there is no such water.
  [[nodiscard]] WaterDef water(std::string_view name) const;
  /// In the order in which they were added.
  [[nodiscard]] std::vector<WaterDef> waters() const;

  // Objects of any kind

  [[nodiscard]] bool contains(ObjectId id) const;
  [[nodiscard]] std::optional<ObjectId> find(std::string_view name) const;
  // The next three throw `Error` if there is no such object.
  [[nodiscard]] std::string name_of(ObjectId id) const;         ///< Empty if the object has none.
  [[nodiscard]] std::uint64_t user_data_of(ObjectId id) const;  ///< That of the object's definition.
  void remove(ObjectId id);                                     ///< Along with the joints, springs and sensors on it.

  // Bodies and points

  Body add_body(const BodyDef& def);
  Point add_point(const PointDef& def);
  void remove(const Body& body);
  void remove(const Point& point);

  /// Throws `Error` if there is no such object.
  [[nodiscard]] Body body(ObjectId id) const;
  [[nodiscard]] Body body(std::string_view name) const;
  [[nodiscard]] Point point(ObjectId id) const;
  [[nodiscard]] Point point(std::string_view name) const;
  /// In order of index.
  [[nodiscard]] std::vector<Body> bodies() const;
  [[nodiscard]] std::vector<Point> points() const;

  /// Whether two bodies may meet, as they do unless this, their layers or a joint forbids it. Triggers heed it too.
  void set_collides(const Body& a, const Body& b, bool collides);

  /// Many bodies at once. The spans must be equally long.
  void read_body_states(std::span<const BodyId> ids, std::span<BodyState> states) const;
  void write_body_states(std::span<const BodyId> ids, std::span<const BodyState> states);
  /// The same for points.
  void read_point_states(std::span<const PointId> ids, std::span<PointState> states) const;
  void write_point_states(std::span<const PointId> ids, std::span<const PointState> states);

  // Joints

  Joint add_joint(const JointDef& def);
  /// Also removes the gears on it.
  void remove(const Joint& joint);
  [[nodiscard]] Joint joint(ObjectId id) const;
  [[nodiscard]] Joint joint(std::string_view name) const;
  [[nodiscard]] std::vector<Joint> joints() const;
  /// The coordinates of many joints at once. The spans must be equally long.
  void read_joint_states(std::span<const JointId> ids, std::span<JointState> states) const;
  /// Poses a mechanism: teleports bodies so that these hinges and sliders have these positions and velocities, and its
  /// other joints keep theirs. What the mechanism is anchored to stays put, or else a of its first joint.
  /// Throws `Error` for a mechanism with a closed loop.
  void write_joint_states(std::span<const JointId> ids, std::span<const JointState> states);

  // Totals over dynamic bodies and free points

  [[nodiscard]] Vector3<Momentum> momentum() const;
  /// About the origin.
  [[nodiscard]] Vector3<AngularMomentum> angular_momentum() const;
  /// About a point of the world.
  [[nodiscard]] Vector3<AngularMomentum> angular_momentum(const Vector3<Length>& about) const;
  [[nodiscard]] Energy kinetic_energy() const;
  [[nodiscard]] Energy potential_energy() const;

  // Springs

  /// A spring lasts until it, or an object that it holds, is removed. Its energy counts in `potential_energy`.
  Spring add_spring(const SpringDef& def);
  void remove(const Spring& spring);
  [[nodiscard]] Spring spring(ObjectId id) const;
  [[nodiscard]] Spring spring(std::string_view name) const;
  [[nodiscard]] std::vector<Spring> springs() const;

  // Characters

  Character add_character(const CharacterDef& def);
  void remove(const Character& character);
  [[nodiscard]] Character character(ObjectId id) const;
  [[nodiscard]] Character character(std::string_view name) const;
  [[nodiscard]] std::vector<Character> characters() const;

  // Cars. One can be an end of a joint or a spring.

  Car add_car(const CarDef& def);
  void remove(const Car& car);
  [[nodiscard]] Car car(ObjectId id) const;
  [[nodiscard]] Car car(std::string_view name) const;
  [[nodiscard]] std::vector<Car> cars() const;

  // Forces between points, particle effects, molecules and projectiles

  Interaction add_interaction(const InteractionDef& def);
  /// Attaches a function to the interaction of that name, which is added, of type `Law`, if there is none.
  /// A world that was read from a file refuses to step until each of its laws is attached.
  Interaction set_force_law(const std::string& name, ForceLaw law);
  void remove(const Interaction& interaction);
  [[nodiscard]] Interaction interaction(ObjectId id) const;
  [[nodiscard]] Interaction interaction(std::string_view name) const;
  [[nodiscard]] std::vector<Interaction> interactions() const;

  Emitter add_emitter(const EmitterDef& def);
  void remove(const Emitter& emitter);
  [[nodiscard]] Emitter emitter(ObjectId id) const;
  [[nodiscard]] Emitter emitter(std::string_view name) const;
  [[nodiscard]] std::vector<Emitter> emitters() const;

  Molecules add_molecules(const MoleculesDef& def);
  void remove(const Molecules& molecules);
  [[nodiscard]] Molecules molecules(ObjectId id) const;
  [[nodiscard]] Molecules molecules(std::string_view name) const;
  [[nodiscard]] std::vector<Molecules> molecule_sets() const;

  FlyingProjectile add_projectile(const ProjectileDef& def);
  void remove(const FlyingProjectile& projectile);
  [[nodiscard]] FlyingProjectile projectile(ObjectId id) const;
  [[nodiscard]] FlyingProjectile projectile(std::string_view name) const;
  [[nodiscard]] std::vector<FlyingProjectile> projectiles() const;

  // Cloth, ropes and soft bodies

  Cloth add_cloth(const ClothDef& def);
  void remove(const Cloth& cloth);
  [[nodiscard]] Cloth cloth(ObjectId id) const;
  [[nodiscard]] Cloth cloth(std::string_view name) const;
  [[nodiscard]] std::vector<Cloth> cloths() const;

  SoftBody add_soft_body(const SoftBodyDef& def);
  void remove(const SoftBody& body);
  [[nodiscard]] SoftBody soft_body(ObjectId id) const;
  [[nodiscard]] SoftBody soft_body(std::string_view name) const;
  [[nodiscard]] std::vector<SoftBody> soft_bodies() const;

  // Sensors. One lasts until it, or its mount, is removed.

  Sensor add_sensor(const SensorDef& def);
  void remove(const Sensor& sensor);
  [[nodiscard]] Sensor sensor(ObjectId id) const;
  [[nodiscard]] Sensor sensor(std::string_view name) const;
  [[nodiscard]] std::vector<Sensor> sensors() const;

  // Looking around

  /// Everything that touched in the last step, sleeping bodies included, in order of ids.
  [[nodiscard]] std::vector<Contact> contacts() const;
  [[nodiscard]] std::vector<DebugLine> debug_lines() const;

  // Queries. Lists of hits are in order of distance, and a tie goes to the lower id. The calls that take spans, which
  // must be equally long, answer many queries at once on the world's threads.

  /// Where the ray first enters an object. It does not see a convex shape that it starts inside.
  [[nodiscard]] std::optional<Hit> cast_ray(const Ray& ray, const QueryFilter& filter = {}) const;
  /// Whether it enters any, which is quicker to tell.
  [[nodiscard]] bool cast_ray_any(const Ray& ray, const QueryFilter& filter = {}) const;
  /// Every convex part that it enters, and every triangle that it crosses.
  [[nodiscard]] std::vector<Hit> cast_ray_all(const Ray& ray, const QueryFilter& filter = {}) const;
  void cast_ray(std::span<const Ray> rays, std::span<std::optional<Hit>> hits, const QueryFilter& filter = {}) const;
  void cast_ray_any(std::span<const Ray> rays, std::span<bool> hits, const QueryFilter& filter = {}) const;
  void cast_ray_all(std::span<const Ray> rays, std::span<std::vector<Hit>> hits, const QueryFilter& filter = {}) const;

  /// Where the shape first touches an object. One that it starts in is hit at a distance of zero.
  [[nodiscard]] std::optional<Hit> cast_shape(const ShapeCast& cast, const QueryFilter& filter = {}) const;
  void cast_shape(std::span<const ShapeCast> casts, std::span<std::optional<Hit>> hits,
                  const QueryFilter& filter = {}) const;

  /// A hit for each object that the probe overlaps. What is inside a closed mesh or under a height field overlaps it.
  [[nodiscard]] std::vector<Hit> overlaps(const Probe& probe, const QueryFilter& filter = {}) const;
  void overlaps(std::span<const Probe> probes, std::span<std::vector<Hit>> hits, const QueryFilter& filter = {}) const;

  /// The place on any object's surface that is nearest to the probe. That on the probe is position + normal × distance.
  [[nodiscard]] std::optional<Hit> closest_point(const Probe& probe, const QueryFilter& filter = {}) const;
  void closest_point(std::span<const Probe> probes, std::span<std::optional<Hit>> hits,
                     const QueryFilter& filter = {}) const;
  /// The same on one body, with another as the probe. Throws `Error` if either has no shape, or both are planes.
  [[nodiscard]] Hit closest_point(const Body& on, const Body& to) const;

  // State

  [[nodiscard]] Snapshot save() const;
  /// Becomes the world that was saved, be it this one or another, and goes on exactly as that would have.
  /// Handles to objects that this world saved in the snapshot work again; all others are dead.
  void restore(const Snapshot& snapshot);
  /// Equal for worlds whose objects are in the same state, on any machine.
  [[nodiscard]] std::uint64_t state_hash() const;

 private:
  friend struct detail::Access;
  [[nodiscard]] detail::WorldState& state() const;

  std::shared_ptr<detail::WorldState> state_;
};

}  // namespace visviva
