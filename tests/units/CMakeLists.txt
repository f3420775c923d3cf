# Mixing units must not compile, and the first error must be one short line that names both kinds of quantity.
# Each mistake is tried with the project's compiler and, if it is installed, with the other of GCC and Clang.
if(MSVC)
  return()
endif()

if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  find_program(VISVIVA_OTHER_COMPILER NAMES g++)
else()
  find_program(VISVIVA_OTHER_COMPILER NAMES clang++-19 clang++)
endif()
mark_as_advanced(VISVIVA_OTHER_COMPILER)
set(compilers ${CMAKE_CXX_COMPILER})
if(VISVIVA_OTHER_COMPILER)
  list(APPEND compilers ${VISVIVA_OTHER_COMPILER})
endif()

# The arguments after the statement are words that the first error must contain.
function(must_not_compile name statement)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <visviva/mechanics.hpp>
#include <visviva/units.hpp>
using namespace visviva;
using namespace visviva::units;
void mistake() { @statement@; }
]])
  add_test(NAME units/MustNotCompile.${name}
           COMMAND ${CMAKE_COMMAND} "-DCOMPILERS=${compilers}" -DINCLUDE=${PROJECT_SOURCE_DIR}/include
                   -DSOURCE=${source} "-DWORDS=${ARGN}" -P ${CMAKE_CURRENT_SOURCE_DIR}/expect_short_error.cmake)
endfunction()

must_not_compile(LengthAsMass "Mass x = 3 * ft" Length Mass)
must_not_compile(ProductAsMass "Mass x = 3 * m / s" Speed Mass)
must_not_compile(LengthPlusTime "auto x = 3 * m + 2 * s" Length Time)
must_not_compile(LengthBelowTime "bool x = 3 * m < 2 * s" Length Time)
must_not_compile(LengthInKilograms "double x = (3 * m).in(kg)" Mass)
must_not_compile(NumberAsLength "Length x = 3.0" double Length)
must_not_compile(LengthAsNumber "double x = 3 * m" Length double)
must_not_compile(NumberAsAngle "Angle x = 30.0" double Angle)
must_not_compile(HertzAsAngularSpeed "AngularSpeed x = 1 * Hz" Frequency AngularSpeed)
must_not_compile(RpmAsFrequency "Frequency x = 60 * rpm" AngularSpeed Frequency)
must_not_compile(TorqueAsEnergy "Energy x = torque(2 * m, 3 * N)" Torque Energy)
must_not_compile(SumOfTemperatures "auto x = 30 * degC + 20 * degC" Temperature)
must_not_compile(DifferenceAsTemperature "Temperature x = 30 * degC - 20 * degC" TemperatureDifference)
must_not_compile(RootOfLength "auto x = sqrt(2 * m)" "no square root")
must_not_compile(PositionAsVelocity "Vector3<Speed> x = Vec3{1, 2, 3} * m" Length Speed)
must_not_compile(NumbersAsPosition "Vector3<Length> x = Vec3{1, 2, 3}" double Length)
must_not_compile(PolarVelocityAsForce "Vector3<Force> x = polar(60 * mph, 30 * deg)" Speed Force)
must_not_compile(PositionPlusForce "auto x = Vec3{1, 2, 3} * m + Vec3{1, 2, 3} * N" Length Force)
must_not_compile(WrongUnitInField "struct Def { Mass mass; }; Def x{.mass = 3 * ft}" Length Mass)
must_not_compile(ScalarInVectorField "struct Def { Vector3<Speed> velocity; }; Def x{.velocity = 3 * mph}"
                 "a vector is needed")
