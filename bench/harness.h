// Drives one engine through a scene and prints one line of JSON.
// An adapter derives from speed::Adapter and returns speed::run<It>(argc, argv) from main.
#pragma once

#include <algorithm>
#include <atomic>
#include <barrier>
#include <cmath>
#include <cstdlib>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <thread>
#include <vector>

#include "figures.hpp"
#include "scene.hpp"

namespace speed {

struct Options {
  int threads = 1, iterations = 0;
  int iterationsOr(int usual) const { return iterations > 0 ? iterations : usual; }
};

// Defaults for the optional parts. An adapter must also have a (const Scene&, Options) constructor, `void step()` and
// `Pose pose(int body)`.
struct Adapter {
  static bool supports(const Scene& scene, Options) { return scene.cloth.points.empty(); }
  // The distance to the nearest hit, negative for a miss. Called from several threads at once.
  float cast(const Ray&) { fail("this adapter casts no rays"); }
  V3 clothPoint(int) { return {}; }
  static constexpr bool has_fluids = false;
  static constexpr bool has_cars = false;
  // If set, it heeds motors, hinges without limits and `Scene::settling_steps`, can be made many times, and has
  // `void replace(const Scene&, std::span<const int> bodies)`.
  static constexpr bool has_games = false;
  // If set, it has `void take_picture()`, which casts all of the camera's rays on its threads, and
  // `std::vector<float> picture_distances()`, as `cast` would give them but in any order.
  static constexpr bool has_camera = false;
  double energy() { return 0; }  // of the fluid, kinetic and potential
  void profile(Figures&) {}      // called after each step: add to the figures; the mean is reported
};

inline int next_dynamic(const Scene& s, int body) {
  do {
    body = (body + 1) % static_cast<int>(s.bodies.size());
  } while (!s.bodies[body].dynamic);
  return body;
}

// Separate worlds of one thread each, which the threads take in turn. Each has its own speed of motors.
template <class Engine>
class Fleet : public Adapter {
 public:
  Fleet(const Scene& s, Options options) : gate_(options.threads) {
    for (int i = 0; i < s.worlds; ++i) {
      Scene own = s;
      for (Joint& j : own.joints) j.speed *= 1 - 0.5f * static_cast<float>(i) / static_cast<float>(s.worlds);
      worlds_.push_back(std::make_unique<Engine>(own, Options{1, options.iterations}));
    }
    for (int i = 1; i < options.threads; ++i) {
      std::thread([this] {
        while (true) take_worlds();
      }).detach();
    }
  }

  void step() {
    next_ = 0;
    take_worlds();
  }

  Pose pose(int body) { return worlds_.front()->pose(body); }

 private:
  void take_worlds() {
    gate_.arrive_and_wait();
    for (size_t i = next_++; i < worlds_.size(); i = next_++) worlds_[i]->step();
    gate_.arrive_and_wait();
  }

  std::vector<std::unique_ptr<Engine>> worlds_;
  std::atomic<size_t> next_{0};
  std::barrier<> gate_;
};

template <class Engine>
void time_steps(const Scene& s, Engine& engine, Figures& out) {
  std::vector<Pose> now(s.bodies.size());
  std::vector<Pose> before;
  Figures profile;
  const double first_energy = s.fluid.cells > 0 ? engine.energy() : 0;
  std::vector<int> replaced(s.churn);
  int last_replaced = 0;
  for (int step = 0; step < s.settling_steps; ++step) engine.step();
  for (int step = 1; step <= s.steps; ++step) {
    for (int& body : replaced) body = last_replaced = next_dynamic(s, last_replaced);
    const double cpu = cpu_ms();
    const double start = wall_ms();
    if constexpr (Engine::has_games) {
      if (s.churn > 0) engine.replace(s, replaced);
    }
    engine.step();
    const double ms = wall_ms() - start;
    out["cpu_ms"] += (cpu_ms() - cpu) / s.steps;
    out["ms"] += ms / s.steps;
    keep_max(out["worst_ms"], ms);
    engine.profile(profile);
    if (step % 10 != 0 && step < s.steps - 1) continue;  // reading poses disturbs the caches
    before = now;
    for (size_t i = 0; i < now.size(); ++i)
      now[i] = s.bodies[i].dynamic ? engine.pose(static_cast<int>(i)) : s.bodies[i].pose;
    measure_joints(s, now, out);
  }
  measure_bodies(s, before, now, out);
  if (s.fluid.cells > 0) out["drift_pct"] = 100 * std::abs(engine.energy() / first_energy - 1);
  std::vector<V3> cloth(s.cloth.points.size());
  for (size_t i = 0; i < cloth.size(); ++i) cloth[i] = engine.clothPoint(static_cast<int>(i));
  measure_cloth(s.cloth, cloth, out);
  for (auto& [name, sum] : profile) out["profile." + name] = sum / s.steps;
}

// Calls `visit(first, end)` for blocks that cover 0 to `count`.
template <class Visit>
void share_blocks(size_t count, size_t block, int threads, const Visit& visit) {
  std::atomic<size_t> next{0};
  auto work = [&] {
    for (size_t first = next.fetch_add(block); first < count; first = next.fetch_add(block))
      visit(first, std::min(first + block, count));
  };
  std::vector<std::thread> helpers;
  for (int i = 1; i < threads; ++i) helpers.emplace_back(work);
  work();
  for (std::thread& t : helpers) t.join();
}

template <class Engine>
void time_rays(const Scene& s, Engine& engine, int threads, Figures& out) {
  const bool as_picture = Engine::has_camera && s.camera.width > 0;
  std::vector<float> distances(as_picture ? 0 : s.rays.size());
  const double cpu = cpu_ms();
  const double start = wall_ms();
  if (!as_picture) {
    share_blocks(s.rays.size(), 1000, threads, [&](size_t first, size_t end) {
      for (size_t i = first; i < end; ++i) distances[i] = engine.cast(s.rays[i]);
    });
  } else if constexpr (Engine::has_camera) {
    engine.take_picture();
  }
  out["ms"] = wall_ms() - start;
  out["cpu_ms"] = cpu_ms() - cpu;
  if constexpr (Engine::has_camera) {
    if (as_picture) distances = engine.picture_distances();
  }
  double hits = 0;
  double sum = 0;
  for (const float distance : distances) {
    if (distance < 0) continue;
    ++hits;
    sum += distance;
  }
  out.insert({{"hits", hits}, {"mean_distance", sum / hits}});
}

template <class Engine>
[[noreturn]] void measure(const Scene& scene, Options options) {
  const double base_mb = memory_mb("VmRSS:");
  const double start = wall_ms();
  Engine engine(scene, options);
  Figures out{{"build_ms", wall_ms() - start}};
  if (scene.rays.empty()) {
    time_steps(scene, engine, out);
  } else {
    time_rays(scene, engine, options.threads, out);
  }
  out["peak_mb"] = memory_mb("VmHWM:") - base_mb;
  print(out);
  std::_Exit(0);  // adapters need no teardown
}

// Exit status 3 means that the engine cannot do this scene or thread count.
template <class Engine>
int run(int argc, char** argv) {
  if (argc < 2) fail("arguments: SCENE [THREADS [ITERATIONS]]");
  const Scene scene = read_scene(argv[1]);
  const Options options{argc > 2 ? std::max(1, std::atoi(argv[2])) : 1, argc > 3 ? std::atoi(argv[3]) : 0};
  if (!Engine::supports(scene, options) || (scene.fluid.cells > 0 && !Engine::has_fluids)) return 3;
  if (!scene.traffic.cars.empty() && !Engine::has_cars) return 3;
  if (scene.camera.width > 0 && scene.steps > 0 && !Engine::has_camera) return 3;
  const bool is_game = scene.settling_steps > 0 || scene.worlds > 1 || scene.churn > 0;
  if (is_game && !Engine::has_games) return 3;
  if (scene.worlds > 1) measure<Fleet<Engine>>(scene, options);
  measure<Engine>(scene, options);
}

}  // namespace speed
