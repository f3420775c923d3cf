// Long runs: snapshots, random edits, and what the host does to the machine.
#include <cfenv>
#include <cmath>
#include <set>

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>
#endif

#include "support/job_systems.hpp"
#include "support/random.hpp"
#include "world/scenes.hpp"

namespace visviva::test {
namespace {

void add_crates(World& world, int width) {
  const Shape crate = Box{};
  for (int x = 0; x < width; ++x)
    for (int y = 0; y < 5; ++y)
      for (int z = 0; z < width; ++z) world.add_body({.shape = crate, .position = at(1.1 * x, 0.5 + y, 1.1 * z)});
}

/// All that can be seen of one step.
struct Record {
  std::uint64_t hash;
  std::vector<Event> events;
  BodyId added;

  bool operator==(const Record& other) const {
    return hash == other.hash && same_events(events, other.events) && added == other.added;
  }
};

Record plow_on(World& world) {
  BodyId added;
  if (world.step_count() == 150) added = add_cube(world, at(2, 8, 2));
  if (world.step_count() == 200) world.remove(world.bodies()[40]);
  std::vector<Event> events = run(world, 1);
  return {world.state_hash(), std::move(events), added};
}

TEST(Snapshots, ResumeAPlowedPileBitForBitInANewWorld) {
  constexpr std::size_t steps = 600;
  World world({}, {.threads = 1});
  add_floor(world);
  add_crates(world, 5);
  world.add_body({.type = BodyType::Kinematic, .shape = Box{at(2, 2, 3)}, .position = at(-7, 1, 1.5)})
      .move_to({at(13, 1, 1.5)}, 5 * s);

  std::vector<Snapshot> snapshots;
  std::vector<Record> records;
  std::set<EventType> seen;
  for (std::size_t step = 0; step < steps; ++step) {
    if (step % 10 == 0) snapshots.push_back(world.save());
    for (const Event& event : records.emplace_back(plow_on(world)).events) seen.insert(event.type);
  }
  EXPECT_EQ(seen, (std::set{EventType::Begin, EventType::End, EventType::Sleep, EventType::Wake}));

  for (const Snapshot& snapshot : snapshots) {
    World copy({}, {.threads = 1});
    copy.restore(snapshot);
    for (std::size_t step = copy.step_count(); step < steps; ++step)
      ASSERT_TRUE(plow_on(copy) == records[step]) << "step " << step << ", snapshot " << &snapshot - snapshots.data();
  }
}

TEST(Snapshots, AreNotChangedByLaterEdits) {
  World world;
  const Body body = world.add_body({.name = "crate", .shape = Box{}});
  body.apply_force(Vec3{6, 0, 0} * kN);
  world.advance(0.5 * dt * s);
  Snapshot snapshot = world.save();
  world.set_material({.density = 1 * kg / cube(m)});
  world.set_material({.name = "oak"});
  body.redefine({.name = "ball", .shape = Sphere{}});
  run(world, 3);

  world.restore(snapshot);
  EXPECT_EQ(body.name(), "crate");
  EXPECT_EQ(world.material("default").density, MaterialDef{}.density);
  EXPECT_REFUSED(world.material("oak"), "material");
  EXPECT_EQ(world.advance(0.5 * dt * s), 1);
  EXPECT_NEAR(to_si(body.velocity().x), 0.1, 1e-12);

  const Snapshot taker = std::move(snapshot);
  EXPECT_REFUSED(world.restore(snapshot), "", "moved from");  // NOLINT(bugprone-use-after-move)
}

Shape random_shape(Random& random) {
  const auto some = [&] { return random.between(0.3, 0.8) * m; };
  const Shape shapes[] = {Sphere{some() / 2}, Capsule{some() / 2, some()}, Box{{some(), some(), some()}},
                          random.hull(12, 0.6)};
  const Shape& shape = shapes[random.below(std::size(shapes))];
  return random.one_in(4) ? shape.placed(random.pose(0.2 * m)) : shape;
}

Pose above_the_floor(Random& random) { return Pose{at(0, 2.7, 0)} * random.pose(1.5 * m); }

/// One call of the API, as a game might make it. The first body is the floor.
void edit_at_random(World& world, Random& random) {
  const std::vector<Body> bodies = world.bodies();
  const Pose pose = above_the_floor(random);
  if (random.below(25) + 2 > bodies.size()) {
    world.add_body({.shape = random_shape(random), .position = pose.position, .rotation = pose.rotation});
    return;
  }
  const Body& body = bodies[1 + random.below(bodies.size() - 1)];
  switch (random.below(14)) {
    case 0: world.remove(body); break;
    case 1: body.set_pose(pose); break;
    case 2: body.set_shape(random_shape(random)); break;
    case 3: body.set_mass(random.between(50, 500) * kg); break;
    case 4: body.set_material(random.one_in(2) ? "default" : "rubber"); break;
    case 5:
      body.apply_impulse_at(body.mass() * random.vector_of(2 * m / s), random.vector_of(0.2 * m), Frame::Local);
      break;
    case 6: body.apply_force(random.vector_of(5 * kN)); break;
    case 7: body.wake(); break;
    case 8:
      body.set_collides(false);
      body.set_collides(true);
      break;
    case 9:
      // What cannot be pushed stays well above the floor, or it would press others through it.
      body.set_type(BodyType::Static);
      body.set_type(static_cast<BodyType>(random.below(3)));
      body.set_pose(Pose{at(0, 1, 0)} * pose);
      break;
    case 10:
      for (const Body& other : bodies)
        if (other.type() == BodyType::Kinematic) other.move_to(Pose{at(0, 1, 0)} * above_the_floor(random), 1 * s);
      break;
    case 11:
      world.set_material({.name = "rubber", .restitution = random.between(0, 0.6), .rolling_resistance = 0.2});
      break;
    case 12: world.redefine({.step = s / (random.one_in(2) ? 60 : 90), .sleep = !random.one_in(4)}); break;
    default: world.add_point({.velocity = random.vector_of(1 * m / s)}); break;
  }
}

/// Keeps track of a world by its events alone, and compares that with what the world says when asked.
class Witness {
 public:
  void read(const World& world) {
    for (const Event& event : world.events()) {
      ASSERT_NE(event.type, EventType::Diverge);
      ASSERT_TRUE(follow(event)) << "an event of type " << static_cast<int>(event.type) << " is out of turn";
    }
    std::set<std::pair<ObjectId, ObjectId>> reported;
    for (const Contact& contact : world.contacts()) reported.emplace(contact.a, contact.b);
    ASSERT_TRUE(reported == touching_);
    for (const Body& body : world.bodies()) {
      ASSERT_EQ(body.asleep(), asleep_.contains(body));
      ASSERT_TRUE(!body.asleep() || !body.contacts().empty()) << "asleep in the air";
      // One that is crushed between kinematic bodies may be flung beyond the floor's edge.
      const Vec3 center = body.center_of_mass().in(m);
      ASSERT_TRUE(center.y > -0.6 || std::max(std::abs(center.x), std::abs(center.z)) > 440) << "through the floor";
    }
  }

 private:
  bool follow(const Event& event) {
    if (event.type == EventType::Begin) return event.a < event.b && touching_.emplace(event.a, event.b).second;
    if (event.type == EventType::End) return touching_.erase({event.a, event.b}) == 1;
    return event.type == EventType::Sleep ? asleep_.insert(event.a).second : asleep_.erase(event.a) == 1;
  }

  std::set<std::pair<ObjectId, ObjectId>> touching_;
  std::set<ObjectId> asleep_;
};

TEST(RandomEdits, KeepEventsInTurnAndCopiesInStep) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    World world;
    world.set_material({.rolling_resistance = 0.2});
    world.set_material({.name = "rubber", .restitution = 0.5});
    world.add_body({.type = BodyType::Static,
                    .shape = seed % 2 == 0 ? Shape(Plane{}) : Shape(Box{at(900, 1, 900)}).placed({at(0, -0.5, 0)})});
    World copy;
    copy.restore(world.save());
    Random random(seed);
    Witness witness;
    for (int step = 0; step < 1500; ++step) {
      const bool busy = step % 500 < 200;  // The calm between lets bodies fall asleep.
      while (random.one_in(busy ? 3 : 40)) {
        Random again = random;
        edit_at_random(world, random);
        edit_at_random(copy, again);
      }
      if (random.one_in(100)) copy.restore(world.save());
      world.step();
      copy.step();
      ASSERT_NO_FATAL_FAILURE(witness.read(world)) << "seed " << seed << ", step " << step;
      ASSERT_TRUE(copy.state_hash() == world.state_hash() && same_events(copy.events(), world.events()))
          << "seed " << seed << ", step " << step;
    }
  }
}

/// Made beforehand, because the test's own arithmetic is subject to the host's mode.
struct Tumble {
  Tumble() {
    Random random(5);
    for (Pose& pose : poses) pose = above_the_floor(random);
    hull = random.hull(10, 0.5);
  }

  /// Everything that a short, crowded run lets a user read, as numbers.
  [[nodiscard]] std::pair<std::uint64_t, std::vector<double>> results(const Execution& execution) const {
    World world(def, execution);
    add_floor(world);
    const Shape shape = Shape(hull).placed(poses[0]).placed(poses[1]);
    for (const Pose& pose : poses)
      world.add_body({.shape = shape, .position = pose.position, .rotation = pose.rotation});
    const Point dust = world.add_point({.velocity = subnormal});
    run(world, 7);
    const Body body = world.bodies().back();
    return {world.state_hash(),
            {to_si(world.time()), to_si(world.kinetic_energy()), to_si(world.potential_energy()),
             to_si(world.momentum().x), to_si(world.angular_momentum().y), to_si(world.contacts().at(0).position.x),
             to_si(world.debug_lines().at(50).to.x), to_si(body.position().x), to_si(body.kinetic_energy()),
             to_si(body.interpolated_pose().position.z), to_si(dust.position().x),
             to_si(shape.mass_properties(MaterialDef{}.density).inertia.x)}};
  }

  WorldDef def;
  Vector3<Speed> subnormal = moving(1e-310, 0, 0);
  std::vector<Pose> poses{250};
  Hull hull;
};

TEST(Hosts, JobSystemsChangeNoResult) {
  const Tumble tumble;
  const auto expected = tumble.results({.threads = 1});
  const auto reversed = std::make_shared<SerialJobs>(true);
  EXPECT_EQ(tumble.results({.job_system = reversed}), expected);
  EXPECT_GT(reversed->runs, 0);
  EXPECT_LE(reversed->runs, 7);
  EXPECT_EQ(tumble.results({.job_system = std::make_shared<DetachedJobs>()}), expected);
  for (const std::string& name : simd_names()) EXPECT_EQ(World({}, {.simd = name}).simd(), name);
}

TEST(Hosts, RoundingModesChangeNoResultAndAreLeftAlone) {
  const Tumble tumble;
  const auto expected = tumble.results({.threads = 1});
  for (const int mode : {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO}) {
    std::fesetround(mode);
    const auto results = tumble.results({.threads = 2});
    const int mode_after = std::fegetround();
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(mode_after, mode);
    EXPECT_EQ(results, expected);
  }
}

#if defined(__x86_64__) || defined(_M_X64)
TEST(Hosts, FlushingToZeroChangesNoResultAndIsLeftAlone) {
  constexpr unsigned flush_both_ways = 0x8040;
  const Tumble tumble;
  const auto expected = tumble.results({.threads = 1});
  const unsigned before = _mm_getcsr();
  _mm_setcsr(before | flush_both_ways);
  const auto results = tumble.results({.threads = 2});
  const unsigned after = _mm_getcsr();
  _mm_setcsr(before);
  EXPECT_EQ(after & flush_both_ways, flush_both_ways);
  EXPECT_EQ(results, expected);
}
#endif

}  // namespace
}  // namespace visviva::test
