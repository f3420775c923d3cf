// Times saving and restoring 1,000 bodies that touch and are awake, in memory, as rollback networking does.
#include <algorithm>
#include <chrono>
#include <cstddef>
#include <iomanip>
#include <iostream>
#include <optional>
#include <vector>
#include <visviva/visviva.hpp>

using namespace visviva;
using namespace visviva::units;

namespace {

/// Ten layers of ten by ten cubes. With no gap, each is a pair with all 26 around it.
World cubes(double gap) {
  World world({.sleep = false}, {.threads = 1});
  world.add_body({.type = BodyType::Static, .shape = Plane{}});
  const Shape cube = Box{};
  for (int x = 0; x < 10; ++x)
    for (int y = 0; y < 10; ++y)
      for (int z = 0; z < 10; ++z)
        world.add_body({.shape = cube, .position = Vec3{x * (1 + gap), y + 0.5, z * (1 + gap)} * m});
  for (int step = 0; step < 60; ++step) world.step();
  return world;
}

/// Cubes, balls and capsules that have been poured into a pit.
World pile() {
  World world({.sleep = false}, {.threads = 1});
  world.add_body({.type = BodyType::Static, .shape = Plane{}});
  for (const double side : {-7.5, 7.5}) {
    world.add_body({.type = BodyType::Static, .shape = Box{Vec3{1, 40, 16} * m}, .position = Vec3{side, 0, 0} * m});
    world.add_body({.type = BodyType::Static, .shape = Box{Vec3{16, 40, 1} * m}, .position = Vec3{0, 0, side} * m});
  }
  const Shape shapes[] = {Box{}, Sphere{}, Capsule{0.3 * m, 0.5 * m}};
  for (int x = 0; x < 10; ++x)
    for (int y = 0; y < 10; ++y)
      for (int z = 0; z < 10; ++z) {
        const Vec3 place{1.3 * x - 6 + 0.03 * y, 1.2 * y + 1, 1.3 * z - 6 + 0.1 * (y % 3)};
        world.add_body({.shape = shapes[(x + y + z) % 3], .position = place * m});
      }
  for (int step = 0; step < 300; ++step) world.step();
  return world;
}

class Timings {
 public:
  template <class Call>
  void time(const Call& call) {
    const auto start = std::chrono::steady_clock::now();
    call();
    times_.push_back(std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  double median() {
    std::ranges::sort(times_);
    return times_[times_.size() / 2];
  }

 private:
  std::vector<double> times_;
};

/// Saves each frame into a ring of eight, and after every fourth goes back by three.
void measure(const char* name, World world) {
  std::vector<std::optional<Snapshot>> ring(8);
  Timings save;
  Timings restore;
  Timings step;
  Timings step_after;
  for (std::size_t frame = 0; frame < 400; ++frame) {
    save.time([&] { ring[frame % ring.size()] = world.save(); });
    step.time([&] { world.step(); });
    if (frame % 4 != 3) continue;
    restore.time([&] { world.restore(*ring[(frame - 3) % ring.size()]); });
    step_after.time([&] { world.step(); });
  }
  std::cout << std::left << std::setw(10) << name << std::right << std::setw(9) << world.contacts().size() << std::fixed
            << std::setprecision(3);
  for (Timings* timings : {&save, &restore, &step, &step_after}) std::cout << std::setw(9) << timings->median();
  std::cout << '\n';
}

}  // namespace

int main() {
  std::cout << "Snapshots of 1,000 bodies in memory, median ms\n"
            << "scene      contacts     save  restore     step  step after a restore\n";
  measure("stacks", cubes(0.5));
  measure("pile", pile());
  measure("block", cubes(0));
}
