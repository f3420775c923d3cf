#pragma once

#include "visviva/quantity.hpp"

namespace visviva {

/// Where the last step spent its time, by the wall clock. It is no part of a world's state.
struct StepTimes {
  Time total;
  /// The part of that in which only one thread could have worked.
  Time serial;

  // Rigid bodies

  /// Finding the bodies that are near each other.
  Time pairs;
  /// Finding where those touch.
  Time contacts;
  /// Sorting the solver's work.
  Time islands;
  /// Contacts and joints, and the springs, tires and fluids that act in the same substeps.
  Time solver;
  /// Keeping fast bodies from passing through others.
  Time sweeps;
  /// Events, triggers and sleep.
  Time finish;

  // The rest

  /// Finding the ground under wheels.
  Time cars;
  Time characters;
  /// Point masses and their springs, particle effects and projectiles.
  Time points;
  Time molecules;
  /// Cloth and soft bodies.
  Time soft;
  Time sensors;
};

}  // namespace visviva
