// A planet goes round an ellipse a hundred times, once with each integrator. The error in its energy stays bounded
// with the symplectic ones, and grows with the others.
#include <algorithm>
#include <cmath>
#include <iomanip>
#include <iostream>
#include <utility>
#include <visviva/visviva.hpp>

using namespace visviva;
using namespace visviva::units;

namespace {

constexpr int steps_in_an_orbit = 365;

World planetary_system(Integrator integrator) {
  constexpr double eccentricity = 0.5;
  const Mass sun = 1.9884e30 * kg;
  const Length perihelion = (1 - eccentricity) * astronomical_unit;
  // The vis-viva equation.
  const Speed speed = sqrt(gravitational_constant * sun * (2 / perihelion - 1 / astronomical_unit));

  World world({.gravity = {}, .step = julian_year / steps_in_an_orbit, .integrator = integrator});
  world.add_interaction({.type = InteractionType::Gravitation});
  world.add_point({.mass = sun, .fixed = true});
  world.add_point({.mass = 6e24 * kg, .position = Vec3{1, 0, 0} * perihelion, .velocity = Vec3{0, 1, 0} * speed});
  return world;
}

Energy energy(const World& world) { return world.kinetic_energy() + world.potential_energy(); }

}  // namespace

int main() {
  std::cout << "The worst relative error in energy after\n"
            << "                        1 orbit        10       100\n"
            << std::scientific << std::setprecision(1);
  for (const auto& [name, integrator] : {std::pair("semi-implicit Euler", Integrator::SemiImplicitEuler),
                                         {"velocity Verlet", Integrator::Verlet},
                                         {"Runge-Kutta 4", Integrator::RungeKutta4},
                                         {"symplectic 4", Integrator::Symplectic4},
                                         {"Dormand-Prince", Integrator::DormandPrince}}) {
    World world = planetary_system(integrator);
    const Energy start = energy(world);
    double worst = 0;
    std::cout << std::left << std::setw(21) << name << std::right;
    for (const unsigned orbits : {1U, 10U, 100U}) {
      while (world.step_count() / steps_in_an_orbit < orbits) {
        world.step();
        worst = std::max(worst, std::abs(energy(world) / start - 1));
      }
      std::cout << std::setw(10) << worst;
    }
    std::cout << '\n';
  }
}
