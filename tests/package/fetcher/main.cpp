// Runs a scene for 30 steps, and prints the hash of its state as the program does.
#include <iomanip>
#include <iostream>
#include <visviva/scene.hpp>

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  visviva::World world = visviva::make_world(visviva::read_scene(argv[1]));
  for (int i = 0; i < 30; ++i) world.step();
  std::cout << std::hex << std::setfill('0') << std::setw(16) << world.state_hash() << '\n';
}
