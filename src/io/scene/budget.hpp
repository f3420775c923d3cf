#pragma once

#include "io/scene/entry.hpp"
#include "visviva/cloth.hpp"
#include "visviva/sensor.hpp"

namespace visviva::detail {

/// Adds up what a scene's objects will take, before any is made. A few lines can ask for more than memory holds.
class SceneBudget {
 public:
  /// These throw Error, which blames `entry`, once it is too much.
  void charge(const ClothDef& def, const Entry& entry);
  void charge(const SensorDef& def, const Entry& entry);

 private:
  double cloth_points_ = 0;
  double pixels_ = 0;
};

}  // namespace visviva::detail
