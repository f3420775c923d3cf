// A crate lands on a lift, which then carries it up. Frames come at their own rate; the world keeps its fixed step.
#include <iostream>
#include <visviva/visviva.hpp>

using namespace visviva;
using namespace visviva::units;

int main() {
  World world;
  const Body lift = world.add_body({.type = BodyType::Kinematic, .shape = Box{Vec3{3, 0.2, 3} * m}});
  const Body crate = world.add_body({.shape = Box{}, .mass = 40 * kg, .position = Vec3{0, 2, 0} * m});

  const Time frame_time = s / 144;  // A game would measure this.
  for (int frame = 1; frame <= 720; ++frame) {
    world.advance(frame_time);

    for (const Event& event : world.events()) {
      if (event.type == EventType::Begin) {
        std::cout << "The crate lands at " << event.approach_speed.in(kph) << " km/h\n";
        if (lift.position().y < 1 * m) lift.move_to({.position = Vec3{0, 2, 0} * m}, 3 * s);
      } else if (event.type == EventType::Sleep && crate == event.a) {
        std::cout << "It falls asleep after " << event.time.in(s) << " s\n";
      }
    }

    const Pose drawn = crate.interpolated_pose();
    if (frame % 144 == 0) std::cout << "Frame " << frame << " draws it at " << drawn.position.y.in(m) << " m\n";
  }
}
