#include "units/parse.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>

#include "visviva/error.hpp"
#include "visviva/unit_text.hpp"
#include "visviva/units.hpp"

using namespace visviva;
using namespace visviva::units;
using testing::HasSubstr;

namespace {

template <class Q>
void expect_reads(Q expected, std::initializer_list<std::string_view> texts) {
  for (const std::string_view text : texts) EXPECT_DOUBLE_EQ(to_si(parse<Q>(text)), to_si(expected)) << text;
}

template <class T>
std::string complaint(std::string_view text) {
  try {
    return "accepted as " + to_string(parse<T>(text));
  } catch (const Error& error) {
    return error.what();
  }
}

TEST(Parse, GivesTheSameBitsAsCode) {
  EXPECT_EQ(parse<Speed>("60 mph"), 60 * mph);
  EXPECT_EQ(parse<Speed>("100 km/h"), 100 * kph);
  EXPECT_EQ(parse<Speed>("3 mps"), 3 * m / s);
  EXPECT_EQ(parse<AngularSpeed>("1 rps"), revolution / s);
  EXPECT_EQ(parse<Mass>("2 Mg"), 2 * tonne);
  EXPECT_EQ(parse<Time>("5 msec"), 5 * ms);
  EXPECT_EQ(parse<Time>("1/60 s"), 1.0 / 60 * s);
  EXPECT_EQ(parse<Acceleration>("9.81 m/s^2"), 9.81 * m / s / s);
  EXPECT_EQ(parse<Temperature>("20 degC"), 20 * degC);
  EXPECT_EQ(parse<Angle>("22.5 deg"), 22.5 * deg);
}

template <class Q>
void expect_spells(Q unit, const std::string& name) {
  EXPECT_EQ(detail::parse_quantity("1 " + name, Q::dimension), to_si(1 * unit)) << name;
}

TEST(Parse, KnowsEveryConstantByItsName) {
#define SPELLS(unit) expect_spells(unit, #unit)
  // clang-format off
  SPELLS(m); SPELLS(km); SPELLS(cm); SPELLS(mm); SPELLS(um); SPELLS(nm); SPELLS(angstrom); SPELLS(in); SPELLS(ft);
  SPELLS(yd); SPELLS(mile); SPELLS(nautical_mile); SPELLS(astronomical_unit); SPELLS(liter); SPELLS(kg); SPELLS(g);
  SPELLS(mg); SPELLS(tonne); SPELLS(lb); SPELLS(oz); SPELLS(grain); SPELLS(slug); SPELLS(dalton); SPELLS(s); SPELLS(ms);
  SPELLS(us); SPELLS(ns); SPELLS(ps); SPELLS(femtosecond); SPELLS(minute); SPELLS(hour); SPELLS(day);
  SPELLS(julian_year); SPELLS(rad); SPELLS(mrad); SPELLS(revolution); SPELLS(deg); SPELLS(arcmin); SPELLS(Hz);
  SPELLS(kHz); SPELLS(rpm); SPELLS(kph); SPELLS(mph); SPELLS(knot); SPELLS(standard_gravity); SPELLS(N); SPELLS(kN);
  SPELLS(kgf); SPELLS(lbf); SPELLS(J); SPELLS(kJ); SPELLS(MJ); SPELLS(kWh); SPELLS(eV); SPELLS(W); SPELLS(kW);
  SPELLS(hp); SPELLS(metric_hp); SPELLS(Pa); SPELLS(hPa); SPELLS(kPa); SPELLS(MPa); SPELLS(GPa); SPELLS(bar);
  SPELLS(atm); SPELLS(psi); SPELLS(inHg); SPELLS(ampere); SPELLS(coulomb); SPELLS(K);
  // clang-format on
#undef SPELLS
}

TEST(Parse, ReadsWhatPeopleWrite) {
  expect_reads(2 * kg,
               {"2kg", " 2 kg\t", "+2 kilograms", "2 KG", "2. kg", "2e3 g", "2", "4 / 2 kg", "2*kg", "2\u00a0kg"});
  expect_reads(-3 * m, {"-3 metres", "\u22123 m", "-3 Meters", "-3e6 µm", "-.003 km"});
  expect_reads(0.75 * in, {"3/4 in", "0.75 in.", "0.75 inches"});
  expect_reads(5 * m / s, {"5 m/s", "5 m·s⁻¹", "5 m s^-1", "5 m.s-1", "5 m s^(-1)", "5 meters per second", "5 m / s"});
  expect_reads(2 * m / s / s, {"2 m/s²", "2 m/s/s", "2 m/s2", "2 m/s**2", "2 metres per second squared"});
  expect_reads(30 * deg, {"30°", "30 degrees", "1/12 turn"});
  expect_reads(60 * rpm, {"60 RPM", "60 rev/min", "360 °/s"});
  expect_reads(5 * Hz, {"5 Hz", "5/s", "5 1/s", "5 s^-1", "5 per second"});
  expect_reads(20 * degC, {"20 °C", "20°C", "20 ° C", "20 ℃", "20 degrees Celsius", "68 °F", "293.15 K", "293.15"});
  expect_reads(2 * m * m, {"2 square meters", "2 m²"});
  expect_reads(2 * Pa * s, {"2 kg/(m s)", "2 Pa s"});
  expect_reads(0.365 * lb / square(in), {"0.365 lb/in^2"});
  expect_reads(2 * eV, {"2eV"});
  expect_reads(0.5, {"0.5", "1/2", "50 %"});
}

TEST(Parse, TakesEverydaySpellingsButKeepsAnglesStrict) {
  expect_reads<Torque>(50 * N * m, {"50 N m", "50 N*m", "50 Nm", "50 N-m", "50 J/rad", "50 newton meters"});
  expect_reads<MomentOfInertia>(2 * kg * m * m, {"2 kg m^2", "2 kg·m²"});
  expect_reads<TorsionStiffness>(3 * N * m / deg, {"3 N m/deg"});
  expect_reads(Angle{}, {"0"});
  EXPECT_THAT(complaint<Energy>("50 J/rad"), HasSubstr("is a torque"));
  EXPECT_THAT(complaint<AngularSpeed>("1 Hz"), HasSubstr("is a frequency; an angular speed is needed"));
  EXPECT_THAT(complaint<Frequency>("60 rpm"), HasSubstr("is an angular speed"));
  EXPECT_EQ(complaint<Angle>("30"), R"("30" has no unit; an angle is needed, such as "30 deg")");
  EXPECT_THAT(complaint<Vector3<AngularSpeed>>("(0, 1, 0)"), HasSubstr("has no unit"));
}

TEST(Parse, TellsTemperaturesFromDifferences) {
  expect_reads<TemperatureDifference>(-10 * K, {"-10 K", "-10 degC", "-18 degF"});
  expect_reads(2 * J / K, {"2 J/degC"});
  EXPECT_THAT(complaint<Temperature>("-300 degC"), HasSubstr("below absolute zero"));
}

TEST(Parse, NamesTheCauseOfAnError) {
  EXPECT_EQ(complaint<Mass>("3 m"), R"("3 m" is a length; a mass is needed, such as "3 kg")");
  EXPECT_EQ(complaint<Mass>("3 kilgram"), R"("3 kilgram" has the unknown unit "kilgram"; did you mean "kilogram"?)");
  EXPECT_THAT(complaint<Mass>("3 zebras"), HasSubstr("unknown unit \"zebras\"; a mass is needed"));
  EXPECT_THAT(complaint<Pressure>("3 mPa"), HasSubstr("did you mean \"MPa\""));
  EXPECT_THAT(complaint<Mass>("2,000 kg"), HasSubstr("comma"));
  EXPECT_THAT(complaint<Mass>("2 000 kg"), HasSubstr("more than one number"));
  EXPECT_THAT(complaint<Length>("5 ft 3 in"), HasSubstr("more than one number"));
  EXPECT_THAT(complaint<Length>("5ft3in"), HasSubstr("more than one number"));
  EXPECT_THAT(complaint<Length>("1.2.3 m"), HasSubstr("where a unit should be"));
  EXPECT_THAT(complaint<Pressure>("1 kg/m s^2"), HasSubstr("ambiguous"));
  EXPECT_THAT(complaint<Length>("1 m^1.5"), HasSubstr("whole number"));
  EXPECT_THAT(complaint<Speed>("1 m/"), HasSubstr("ends where a unit should follow"));
  EXPECT_THAT(complaint<Time>("1/0 s"), HasSubstr("divides by zero"));
  EXPECT_THAT(complaint<Mass>(" "), HasSubstr("is empty"));
  EXPECT_THAT(complaint<Mass>("kg"), HasSubstr("lacks a number"));
  EXPECT_THAT(complaint<Mass>("--2 kg"), HasSubstr("lacks a number"));
  EXPECT_THAT(complaint<Mass>("2 kg)"), HasSubstr("unexpected"));
  EXPECT_THAT(complaint<Mass>("(1, 2) kg"), HasSubstr("is a vector"));
  EXPECT_THAT(complaint<Torque>("200 lb-ft"), HasSubstr("lbf"));
  EXPECT_THAT(complaint<Temperature>("20 C"), HasSubstr("C is the coulomb"));
  EXPECT_THAT(complaint<Acceleration>("2 g"), HasSubstr("g is the gram"));
}

TEST(Parse, RefusesWhatIsNotFinite) {
  for (const char* text : {"nan", "NaN m", "inf m", "-infinity", "∞ m"}) {
    EXPECT_THAT(complaint<Length>(text), HasSubstr("not a finite number"));
  }
  for (const char* text : {"1e999 m", "1e308 km", "1e300/1e-300", "1 au^99/m^98"}) {
    EXPECT_THAT(complaint<Length>(text), HasSubstr("too large"));
  }
}

TEST(Parse, KeepsErrorsToOneShortLine) {
  const std::string message = complaint<Length>("1\n" + std::string(10000, '('));
  EXPECT_THAT(message, HasSubstr("too many parentheses"));
  EXPECT_LT(message.size(), 120U);
  EXPECT_EQ(message.find('\n'), std::string::npos);
}

TEST(Parse, ReadsVectors) {
  for (const char* text : {"(20, -3, 0) m/s", "(20,-3)m/s", "[20, -3, 0]", "(20 m/s, -3 m/s, 0)"}) {
    EXPECT_EQ(parse<Vector3<Speed>>(text), (Vec3{20, -3, 0} * m / s)) << text;
  }
  EXPECT_EQ(parse<Vector3<Length>>("(1 ft, 2 m, 1/2 km)"), (Vector3{1 * ft, 2 * m, 500 * m}));
  EXPECT_EQ(parse<Vector2<Length>>("(1,2) ft"), (Vec2{1, 2} * ft));
  EXPECT_EQ(detail::parse_vector("(0,100,0) N m", Torque::dimension), (Vec3{0, 100, 0}));
}

TEST(Parse, RefusesUnclearVectors) {
  using Position = Vector3<Length>;
  EXPECT_THAT(complaint<Position>("3 m"), HasSubstr("a vector is needed, such as \"(1, 2, 3) m\""));
  EXPECT_THAT(complaint<Position>("(1) m"), HasSubstr("two or three components"));
  EXPECT_THAT(complaint<Position>("(1, 2, 3, 4) m"), HasSubstr("two or three components"));
  EXPECT_THAT(complaint<Position>("(1, 2, 3 m"), HasSubstr("closing"));
  EXPECT_THAT(complaint<Position>("(1, 2, 3) kg"), HasSubstr("is a mass"));
  EXPECT_THAT(complaint<Position>("(1, 2, 3 ft)"), HasSubstr("only some components"));
  EXPECT_THAT(complaint<Position>("(1 m, 2 m) ft"), HasSubstr("both inside and after"));
  EXPECT_THAT(complaint<Position>("(0, -9,8) m"), HasSubstr("comma inside a number"));
  EXPECT_THAT(complaint<Position>("(1,000,2) m"), HasSubstr("comma inside a number"));
  EXPECT_THAT(complaint<Vector2<Length>>("(1, 2, 3) m"), HasSubstr("z component"));
}

TEST(Parse, ReadsItsOwnSymbolAndExampleOfEveryDimension) {
  for (int code = 0; code < 7 * 3 * 5 * 4 * 3 * 2; ++code) {
    const Dimension d{code % 7 - 3,       code / 7 % 3 - 1,   code / 21 % 5 - 3,
                      code / 105 % 4 - 2, code / 420 % 3 - 1, code / 1260};
    EXPECT_EQ(detail::parse_quantity("7 " + detail::si_symbol(d), d), 7) << detail::si_symbol(d);
    EXPECT_GT(detail::parse_quantity(detail::example_of(d), d), 0) << detail::example_of(d);
  }
}

TEST(Parse, GivesAFiniteValueOrAnErrorForAnyText) {
  constexpr std::array pieces{"1", "0",  "99", "e", ".", "-", "/", "^",   "(",  ")",    ",",   " ",
                              "m", "km", "s",  "²", "°", "*", "[", "per", "sq", "\xE2", "nan", "m/m"};
  std::mt19937 random(1);
  for (int i = 0; i < 5000; ++i) {
    std::string text = i % 2 == 0 ? "2" : "(2, 1";
    for (int n = i % 9; n > 0; --n) text += pieces.at(random() % pieces.size());
    try {
      const double value = i % 2 == 0 ? to_si(parse<Length>(text)) : parse<Vector3<Length>>(text).y.in(m);
      EXPECT_TRUE(std::isfinite(value)) << text;
    } catch (const Error& error) {
      EXPECT_THAT(error.what(), testing::StartsWith('"' + text + "\" "));
    }
  }
}

}  // namespace
