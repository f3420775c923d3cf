// Prints hashes that every build must agree on, whatever its processor, compiler and options.
#include <iostream>
#include <utility>

#include "determinism/ballistics_scene.hpp"
#include "determinism/car_scene.hpp"
#include "determinism/level_scene.hpp"
#include "determinism/molecules_scene.hpp"
#include "determinism/point_scene.hpp"
#include "determinism/scenes.hpp"
#include "determinism/sensor_scene.hpp"
#include "determinism/soft_scene.hpp"

int main() {
  using namespace visviva;
  for (const auto& [name, scene] :
       {std::pair("ballistics_scene", &test::ballistics_scene), std::pair("busy_scene", &test::busy_scene),
        std::pair("car_scene", &test::car_scene), std::pair("stormy_scene", &test::stormy_scene),
        std::pair("level_scene", &test::level_scene), std::pair("soft_scene", &test::soft_scene),
        std::pair("molecules_scene", &test::molecules_scene), std::pair("point_scene", &test::point_scene),
        std::pair("swirling_scene", &test::swirling_scene)}) {
    const std::uint64_t hash = test::history_hash(scene(3, {.threads = 1}), 100);
    for (const std::string& simd : simd_names()) {
      if (test::history_hash(scene(3, {.threads = 2, .simd = simd}), 100) == hash) continue;
      std::cerr << simd << " on two threads gives another result\n";
      return 1;
    }
    std::cout << name << ' ' << std::hex << hash << '\n';
  }
  std::cout << "sensor_scene " << test::readings_history(test::sensor_scene(3, {.threads = 2}), 41) << '\n';
}
