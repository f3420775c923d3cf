// VISVIVA_STRESS_SEEDS="100 200" tries the seeds from 100 up to 200.
#include "stress/random_calls.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cstdlib>
#include <map>
#include <numeric>
#include <set>
#include <sstream>
#include <thread>

#include "visviva/snapshot_file.hpp"

namespace visviva::test {
namespace {

constexpr int steps = 300;
constexpr int calls_per_step = 3;

std::vector<std::uint64_t> seeds() {
  const char* given = std::getenv("VISVIVA_STRESS_SEEDS");  // NOLINT(concurrency-mt-unsafe)
  // With 9, a contact that slips by next to nothing shares a vector with one that bounces.
  if (given == nullptr) return {0, 1, 2, 9};
  std::uint64_t first = 0;
  std::uint64_t end = 0;
  std::istringstream(given) >> first >> end;
  std::vector<std::uint64_t> all(end - first);
  std::iota(all.begin(), all.end(), first);
  return all;
}

template <class Q>
bool is_finite(const Vector3<Q>& vector) {
  const Vec3 si = to_si(vector);
  return std::isfinite(si.x + si.y + si.z);
}

template <class Handles>
void expect_finite(const Handles& objects) {
  for (const auto& object : objects) {
    if constexpr (requires { object.positions(); }) {
      EXPECT_TRUE(std::ranges::all_of(object.positions(), is_finite<Length>));
      EXPECT_TRUE(std::ranges::all_of(object.velocities(), is_finite<Speed>));
    } else {
      EXPECT_TRUE(is_finite(object.position()) && is_finite(object.velocity()));
    }
  }
}

void expect_sound(const World& world) {
  std::apply([](const auto&... lists) { (expect_finite(lists), ...); },
             std::tuple(world.bodies(), world.points(), world.characters(), world.cars(), world.projectiles(),
                        world.cloths(), world.soft_bodies(), world.molecule_sets()));
  const auto is_there = [&](const ObjectRef& end) { return end.id == ObjectId() || world.contains(end.id); };
  for (const Joint& joint : world.joints()) EXPECT_TRUE(std::ranges::all_of(joint.definition().between, is_there));
  for (const Spring& spring : world.springs()) EXPECT_TRUE(std::ranges::all_of(spring.definition().between, is_there));
  for (const Sensor& sensor : world.sensors()) EXPECT_TRUE(is_there(sensor.definition().body));
  for (const Contact& contact : world.contacts()) {
    EXPECT_TRUE(world.contains(contact.a) && world.contains(contact.b));
    EXPECT_NEAR(std::hypot(contact.normal.x, contact.normal.y, contact.normal.z), 1, 1e-6);
  }
}

void expect_names_in_order(const World& world) {
  std::map<std::string, ObjectId> named;
  for (const ObjectId id : all_objects(world)) named[world.name_of(id)] = id;
  for (int i = 0; i < 200; ++i) {
    const std::string name = "thing" + std::to_string(i);
    EXPECT_EQ(world.find(name).value_or(ObjectId()), named[name]) << name;
  }
}

/// Contacts and triggers must begin and end in turn.
class EventLedger {
 public:
  void read(const World& world) {
    for (const Event& event : world.events()) {
      const bool trigger = event.type == EventType::Enter || event.type == EventType::Exit;
      const std::tuple key(trigger, event.a, event.b);
      if (event.type == EventType::Begin || event.type == EventType::Enter) {
        EXPECT_TRUE(open_.insert(key).second) << "it began twice: " << testing::PrintToString(key);
      } else if (event.type == EventType::End || event.type == EventType::Exit) {
        EXPECT_EQ(open_.erase(key), 1U) << "it never began: " << testing::PrintToString(key);
      }
    }
  }

 private:
  std::set<std::tuple<bool, ObjectId, ObjectId>> open_;
};

void call_and_ignore_refusal(RandomCalls& calls) {
  try {
    calls.make_one();
  } catch (const Error& error) {
    EXPECT_STRNE(error.what(), "");
  }
}

void stir(World& world, RandomCalls& calls) {
  for (int i = 0; i < calls_per_step; ++i) call_and_ignore_refusal(calls);
  world.step();
}

TEST(RandomCalls, LeaveAWorldSound) {
  std::set<ObjectKind> kinds;
  std::set<JointType> joint_types;
  for (const std::uint64_t seed : seeds()) {
    World world;
    RandomCalls calls(world, seed);
    EventLedger ledger;
    for (int step = 0; step < steps && !HasFailure(); ++step) {
      SCOPED_TRACE("seed " + std::to_string(seed) + ", step " + std::to_string(step));
      stir(world, calls);
      ledger.read(world);
      expect_sound(world);
      expect_names_in_order(world);
      for (const ObjectId id : all_objects(world)) kinds.insert(id.kind);
      for (const Joint& joint : world.joints()) joint_types.insert(joint.type());
    }
  }
  EXPECT_EQ(kinds.size(), static_cast<std::size_t>(ObjectKind::Sensor));
  EXPECT_EQ(joint_types.size(), static_cast<std::size_t>(JointType::Pulley) + 1);
}

TEST(RandomCalls, ChangeNothingIfTheyAreRefused) {
  for (const std::uint64_t seed : seeds()) {
    World world;
    World spared;
    RandomCalls calls(world, seed);
    int refusals = 0;
    for (int step = 0; step < steps; ++step) {
      for (int i = 1; i < calls_per_step; ++i) call_and_ignore_refusal(calls);
      const Snapshot before = world.save();
      try {
        calls.make_one();
        world.step();
      } catch (const Error& error) {
        ++refusals;
        spared.restore(before);
        ASSERT_TRUE(snapshot_bytes(world) == snapshot_bytes(spared)) << "seed " << seed << ": " << error.what();
      }
    }
    EXPECT_GT(refusals, steps / 20);
  }
}

TEST(RandomCalls, GiveTheSameBitsOnOtherThreadsAndLanesAndAfterRestoring) {
  const std::vector<std::string> simd = simd_names();
  for (const std::uint64_t seed : seeds()) {
    World plain({}, {.threads = 1});
    World other({}, {.threads = 4, .simd = simd[(seed + 1) % simd.size()]});
    RandomCalls plain_calls(plain, seed);
    RandomCalls other_calls(other, seed);
    // A small world stays on one thread.
    for (World* world : {&plain, &other}) world->add_emitter({.burst = 5000, .lifetime = from_si<Time>(100)});
    for (int step = 0; step < steps; ++step) {
      if (step % 50 == 20) other.restore(other.save());
      if (step % 50 == 40) other.restore(parse_snapshot(snapshot_bytes(other)).world.save());
      stir(plain, plain_calls);
      stir(other, other_calls);
      ASSERT_EQ(plain.state_hash(), other.state_hash()) << "seed " << seed << ", step " << step;
      ASSERT_EQ(plain.events().size(), other.events().size()) << "seed " << seed << ", step " << step;
    }
  }
}

TEST(RandomCalls, MayBeFollowedByConstCallsFromManyThreadsAtOnce) {
  World world({}, {.threads = 3});
  RandomCalls calls(world, seeds().front());
  std::vector<Ray> rays(1000);
  Random random(1);
  for (Ray& ray : rays) ray = {random.vector_of(from_si<Length>(4)), to_si(random.vector_of(from_si<Length>(1)))};
  const auto look = [&] {
    std::vector<std::optional<Hit>> hits(rays.size());
    world.cast_ray(rays, hits);
    double sum = to_si(world.kinetic_energy() + world.potential_energy());
    for (const std::optional<Hit>& hit : hits) sum += hit ? to_si(hit->distance) : 0;
    for (const Sensor& sensor : world.sensors())
      if (sensor.type() == SensorType::Camera && sensor.image()) sum += to_si(sensor.image()->time);
    return std::tuple(std::bit_cast<std::uint64_t>(sum), world.contacts().size(), world.debug_lines().size(),
                      world.state_hash(), snapshot_bytes(world).size());
  };
  for (int step = 1; step <= steps; ++step) {
    stir(world, calls);
    if (step % 10 != 0) continue;
    for (int i = 0; i < 10; ++i) call_and_ignore_refusal(calls);
    std::array<decltype(look()), 3> seen;
    std::vector<std::thread> threads;
    threads.reserve(seen.size());
    for (auto& result : seen) threads.emplace_back([&] { result = look(); });
    for (std::thread& thread : threads) thread.join();
    for (const auto& result : seen) ASSERT_EQ(result, look()) << step;
  }
}

}  // namespace
}  // namespace visviva::test
