// Times scenes that only Visviva runs, and that are made through its API.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <exception>
#include <iomanip>
#include <iostream>
#include <span>
#include <string>
#include <string_view>
#include <vector>
#include <visviva/visviva.hpp>

namespace speed {

struct OwnScene {
  std::string_view name;
  void (*build)(visviva::World&);
};

inline std::size_t count_points(visviva::World& world) {
  std::size_t count = world.points().size();
  for (const visviva::Emitter& emitter : world.emitters()) count += emitter.particle_count();
  for (const visviva::Cloth& cloth : world.cloths()) count += cloth.point_count();
  for (const visviva::SoftBody& body : world.soft_bodies()) count += body.point_count();
  return count;
}

inline void time_scene(const OwnScene& scene, std::size_t steps, int threads) {
  visviva::World world({.sleep = false}, {.threads = threads});
  scene.build(world);
  world.step();
  std::vector<double> times(steps);
  double total = 0;
  for (double& time : times) {
    const auto start = std::chrono::steady_clock::now();
    world.step();
    total += time = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
  }
  std::ranges::sort(times);
  std::cout << std::left << std::setw(12) << scene.name << std::right << std::setw(9) << count_points(world)
            << std::fixed << std::setprecision(2);
  for (const double time : {total / static_cast<double>(steps), times[steps / 2], times.back()})
    std::cout << std::setw(9) << time;
  std::cout << '\n';
}

/// The whole of a program that takes `[THREADS [SCENE]]`.
inline int time_scenes(std::span<const OwnScene> scenes, std::size_t steps, std::span<char*> arguments) try {
  const int threads = arguments.size() > 1 ? std::stoi(arguments[1]) : 2;
  std::cout << "scene          points  mean ms   median    worst\n";
  for (const OwnScene& scene : scenes)
    if (arguments.size() < 3 || scene.name == arguments[2]) time_scene(scene, steps, threads);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "usage: " << arguments[0] << " [THREADS [SCENE]]: " << error.what() << '\n';
  return 2;
}

}  // namespace speed
