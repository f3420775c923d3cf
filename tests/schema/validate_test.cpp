#include "schema/validate.hpp"

#include <gtest/gtest.h>

#include <limits>
#include <string>

#include "dynamics/body_fields.hpp"
#include "dynamics/material_fields.hpp"
#include "geometry/shape_fields.hpp"
#include "particles/point_fields.hpp"
#include "schema/winch.hpp"
#include "visviva/error.hpp"
#include "visviva/units.hpp"
#include "world/world_fields.hpp"

namespace visviva::detail {
namespace {

using units::kg;
using units::m;
using units::s;

constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double infinity = std::numeric_limits<double>::infinity();

/// "field | message", or "valid".
template <class Def>
std::string verdict(const Def& def) {
  try {
    validate(def);
    return "valid";
  } catch (const Error& error) {
    return std::string(error.field()) + " | " + error.what();
  }
}

TEST(Validate, AcceptsEveryDefault) {
  for (const std::string& result : {verdict(Sphere{}), verdict(Box{}), verdict(Capsule{}), verdict(Plane{}),
                                    verdict(Hull{}), verdict(MaterialDef{}), verdict(MaterialPairDef{}),
                                    verdict(BodyDef{}), verdict(PointDef{}), verdict(WorldDef{})}) {
    EXPECT_EQ(result, "valid");
  }
}

TEST(Validate, SaysWhichLimitWasCrossed) {
  EXPECT_EQ(verdict(BodyDef{.mass = -3 * kg}), "mass | mass = -3 kg must be more than zero");
  EXPECT_EQ(verdict(WorldDef{.step = 0 * s}), "step | step = 0 s must be more than zero");
  EXPECT_EQ(verdict(WorldDef{.substeps = 2000}), "substeps | substeps = 2000 must be at most 1024");
  EXPECT_EQ(verdict(MaterialDef{.restitution = 1.5}), "restitution | restitution = 1.5 must be from 0 to 1");
  EXPECT_EQ(verdict(MaterialPairDef{.friction = -1}), "friction | friction = -1 must not be negative");
  EXPECT_EQ(verdict(Box{Vec3{1, 0, 2} * m}), "size | size = (1, 0, 2) m must be more than zero in each component");
  EXPECT_TRUE(verdict(Sphere{1e-9 * m}).find("must be at least") != std::string::npos);
}

TEST(Validate, RefusesWhatIsNotFinite) {
  for (const double bad : {nan, infinity, -infinity}) {
    EXPECT_TRUE(verdict(BodyDef{.gravity_scale = bad}).ends_with("must be finite"));
    EXPECT_TRUE(verdict(PointDef{.mass = bad * kg}).ends_with("must be finite"));
    EXPECT_TRUE(verdict(PointDef{.position = {0 * m, 0 * m, bad * m}}).ends_with("must be finite in each component"));
  }
}

TEST(Validate, LimitsThemselvesAreAllowed) {
  EXPECT_EQ(verdict(Capsule{.length = 0 * m}), "valid");
  EXPECT_EQ(verdict(MaterialDef{.friction = 0, .restitution = 1}), "valid");
  EXPECT_EQ(verdict(Sphere{1e-6 * m}), "valid");
}

TEST(Validate, APointMayBeLighterOrHeavierThanABody) {
  for (const Mass mass : {9.1e-31 * kg, 2e30 * kg}) {
    EXPECT_EQ(verdict(PointDef{.mass = mass}), "valid");
    EXPECT_NE(verdict(BodyDef{.mass = mass}), "valid");
  }
  EXPECT_NE(verdict(PointDef{.mass = 0 * kg}), "valid");
}

TEST(Validate, RefusesAValueOutsideAnEnum) {
  EXPECT_EQ(verdict(BodyDef{.type = static_cast<BodyType>(3)}), "type | type = 3 is not one of its enumerators");
}

TEST(Validate, NamesThePathIntoListsAndNestedStructs) {
  EXPECT_EQ(verdict(Winch{.motor = Motor{.max_force = -1 * units::N}}),
            "motor.max_force | motor.max_force = -1 N must not be negative");
  EXPECT_EQ(verdict(Winch{.heights = {{1 * m}, {2 * m, -3 * m}}}),
            "heights | heights[1][1] = -3 m must not be negative");
}

}  // namespace
}  // namespace visviva::detail
