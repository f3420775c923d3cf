// All of the core library. Scene files are in visviva/scene.hpp, which needs visviva::io.
#pragma once

#include "visviva/aim.hpp"
#include "visviva/error.hpp"
#include "visviva/mechanics.hpp"
#include "visviva/projectile.hpp"
#include "visviva/road.hpp"
#include "visviva/shape_2d.hpp"
#include "visviva/trajectory.hpp"
#include "visviva/unit_text.hpp"
#include "visviva/units.hpp"
#include "visviva/version.hpp"
#include "visviva/world.hpp"
