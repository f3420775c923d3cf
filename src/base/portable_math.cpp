#include "base/portable_math.hpp"

#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <numbers>

// Each function reduces its argument to a short interval and sums a Taylor series there. From <cmath> come only
// operations with one right answer: sqrt, and those that take a number apart (frexp, floor, abs, copysign).

namespace visviva::detail::portable {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
// Returned by name, because the sign of a computed NaN differs between x86 and ARM.
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

// A number of about 106 bits, as an unevaluated sum. The arithmetic is Knuth's and Dekker's.
struct Extended {
  double high = 0;
  double low = 0;
};

constexpr Extended half_pi{0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
constexpr Extended ln2{0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
constexpr Extended one_third{0x1.5555555555555p-2, 0x1.5555555555555p-56};

Extended exact_sum(double a, double b) {
  const double sum = a + b;
  const double b_part = sum - a;
  return {sum, (a - (sum - b_part)) + (b - b_part)};
}

// Two halves of 26 bits each, whose products are exact.
Extended split(double a) {
  const double spread = a * (0x1p27 + 1);
  const double high = spread - (spread - a);
  return {high, a - high};
}

Extended exact_product(double a, double b) {
  const double product = a * b;
  const Extended x = split(a);
  const Extended y = split(b);
  return {product, ((x.high * y.high) - product) + (x.high * y.low) + (x.low * y.high) + (x.low * y.low)};
}

Extended operator-(Extended a) { return {-a.high, -a.low}; }

Extended operator+(Extended a, Extended b) {
  const Extended sum = exact_sum(a.high, b.high);
  return exact_sum(sum.high, sum.low + (a.low + b.low));
}

Extended operator*(Extended a, Extended b) {
  const Extended product = exact_product(a.high, b.high);
  return exact_sum(product.high, product.low + ((a.high * b.low) + (a.low * b.high)));
}

Extended operator/(double a, Extended b) {
  const double quotient = a / b.high;
  const Extended remainder = Extended{a} + -(Extended{quotient} * b);
  return exact_sum(quotient, remainder.high / b.high);
}

// For exponents from -1022 to 1023.
double power_of_two(int exponent) { return std::bit_cast<double>(static_cast<std::uint64_t>(exponent + 1023) << 52U); }

// The coefficients run from the highest power down.
template <std::size_t Count>
double polynomial(const std::array<double, Count>& coefficients, double x) {
  double sum = 0;
  for (const double coefficient : coefficients) sum = (sum * x) + coefficient;
  return sum;
}

// 1/first! + x/(first + stride)! + x²/(first + 2 stride)! + ...
template <std::size_t Count>
constexpr std::array<double, Count> inverse_factorials(int first, int stride) {
  std::array<double, Count> coefficients{};
  int n = first;
  for (auto term = coefficients.rbegin(); term != coefficients.rend(); ++term, n += stride) {
    double factorial = 1;  // exact up to 22!
    for (int factor = 2; factor <= n; ++factor) factorial *= factor;
    *term = 1 / factorial;
  }
  return coefficients;
}

// 1/first + x/(first + 2) + x²/(first + 4) + ...
template <std::size_t Count>
constexpr std::array<double, Count> inverse_odd_numbers(int first) {
  std::array<double, Count> coefficients{};
  int n = first;
  for (auto term = coefficients.rbegin(); term != coefficients.rend(); ++term, n += 2) *term = 1.0 / n;
  return coefficients;
}

// The binary digits of 2/π, after 64 zeros that stand before the point.
constexpr int two_over_pi_padding = 64;
constexpr std::array<std::uint32_t, 39> two_over_pi{
    0,          0,          0xa2f9836e, 0x4e441529, 0xfc2757d1, 0xf534ddc0, 0xdb629599, 0x3c439041,
    0xfe5163ab, 0xdebbc561, 0xb7246e3a, 0x424dd2e0, 0x06492eea, 0x09d1921c, 0xfe1deb1c, 0xb129a73e,
    0xe88235f5, 0x2ebb4484, 0xe99c7026, 0xb45f7e41, 0x3991d639, 0x835339f4, 0x9c845f8b, 0xbdf9283b,
    0x1ff897ff, 0xde05980f, 0xef2f118b, 0x5a0a6d1f, 0x6d367ecf, 0x27cb09b7, 0x4f463f66, 0x9e5fea2d,
    0x7527bac7, 0xebe5f17b, 0x3d0739f7, 0x8a5292ea, 0x6bfb5fb1, 0x1f8d5d08, 0x56033046};

// The 32 digits of 2/π that follow the first `skipped` digits after the point.
std::uint64_t two_over_pi_digits(int skipped) {
  const int padded = skipped + two_over_pi_padding;
  const auto position = static_cast<std::size_t>(padded);
  const std::uint64_t pair =
      (std::uint64_t{two_over_pi.at(position / 32)} << 32U) | two_over_pi.at((position / 32) + 1);
  return (pair << (position % 32)) >> 32U;
}

// x = quarter_turns π/2 + rest, with |rest| <= π/4. Whole turns are dropped.
struct ReducedAngle {
  std::uint64_t quarter_turns = 0;
  Extended rest;
};

// Payne and Hanek's reduction, for x >= 0. With x = m 2^e for an integer m, the first e - 2 digits of 2/π add only
// whole turns to x 2/π. The next 192 give it in fixed point, with two bits before the point and an error below
// 2^-137. That is enough, as no double comes within 2^-62 of a multiple of π/2.
ReducedAngle reduce(double x) {
  if (x <= half_pi.high / 2) return {0, {x}};
  constexpr std::uint64_t limb_mask = 0xffffffff;
  int exponent = 0;
  const auto mantissa = static_cast<std::uint64_t>(std::frexp(x, &exponent) * 0x1p53);

  std::array<std::uint64_t, 6> limbs{};  // of 32 bits, the lowest first
  int skipped = exponent - 53 - 2 + 192;
  std::uint64_t carry = 0;
  for (std::uint64_t& limb : limbs) {
    skipped -= 32;
    const std::uint64_t digits = two_over_pi_digits(skipped);
    const std::uint64_t low = (digits * (mantissa & limb_mask)) + (carry & limb_mask);
    limb = low & limb_mask;
    carry = (digits * (mantissa >> 32U)) + (carry >> 32U) + (low >> 32U);
  }

  // Round to the nearest quarter turn. When that is up, the rest is minus the complement of the fraction.
  const std::uint64_t round_up = (limbs.back() >> 29U) & 1U;
  const std::uint64_t quarter_turns = (limbs.back() >> 30U) + round_up;
  for (std::uint64_t& limb : limbs) limb ^= round_up * limb_mask;
  limbs.back() &= limb_mask >> 2U;

  Extended fraction;
  double weight = 0x1p-190;
  for (const std::uint64_t limb : limbs) {
    fraction = fraction + Extended{static_cast<double>(limb) * weight};
    weight *= 0x1p32;
  }
  return {quarter_turns, (round_up == 0 ? fraction : -fraction) * half_pi};
}

// sin(h + l) ≈ sin h + l cos h, for |h| <= π/4.
double sin_series(Extended x) {
  static constexpr auto series = inverse_factorials<8>(3, 2);
  const double x2 = x.high * x.high;
  return x.high + ((x.low * (1 - (x2 / 2))) - (x.high * x2 * polynomial(series, -x2)));
}

// cos(h + l) ≈ cos h - l sin h, for |h| <= π/4.
double cos_series(Extended x) {
  static constexpr auto series = inverse_factorials<8>(4, 2);
  const double x2 = x.high * x.high;
  const Extended leading = exact_sum(1, -x2 / 2);
  return leading.high + (leading.low + ((x2 * x2 * polynomial(series, -x2)) - (x.low * x.high)));
}

double sin_of(ReducedAngle angle) {
  const double value = angle.quarter_turns % 2 == 0 ? sin_series(angle.rest) : cos_series(angle.rest);
  return angle.quarter_turns % 4 < 2 ? value : -value;
}

double cos_of(ReducedAngle angle) { return sin_of({angle.quarter_turns + 1, angle.rest}); }

// For t from 0 to 1: atan t = atan c + atan((t - c)/(1 + t c)), where c is the multiple of 1/8 below t.
Extended atan_to_one(double t) {
  static constexpr std::array<double, 9> atan_of_eighths{0,
                                                         0x1.fd5ba9aac2f6ep-4,
                                                         0x1.f5b75f92c80ddp-3,
                                                         0x1.6f61941e4def1p-2,
                                                         0x1.dac670561bb4fp-2,
                                                         0x1.1e00babdefeb4p-1,
                                                         0x1.4978fa3269ee1p-1,
                                                         0x1.700a7c5784634p-1,
                                                         0x1.921fb54442d18p-1};
  static constexpr auto series = inverse_odd_numbers<9>(3);
  const double eighths = std::floor(t * 8);
  const double c = eighths / 8;
  const double u = (t - c) / (1 + (t * c));
  return exact_sum(atan_of_eighths.at(static_cast<std::size_t>(eighths)), u - (u * u * u * polynomial(series, -u * u)));
}

// e^x = 2^k e^r, with |r| <= ln(2)/2.
double exp_of(Extended x) {
  static constexpr auto series = inverse_factorials<13>(2, 1);
  if (x.high > 710) return infinity;
  if (x.high < -746) return 0;
  const double k = std::floor((x.high / ln2.high) + 0.5);
  const Extended r = x + Extended{-k} * ln2;
  const Extended sum = Extended{1} + r + Extended{r.high * r.high * polynomial(series, r.high), r.high * r.low};
  // In two steps, since 2^k itself may be out of range.
  const int half = static_cast<int>(k) / 2;
  return sum.high * power_of_two(half) * power_of_two(static_cast<int>(k) - half);
}

// ln(2^k m) = k ln 2 + 2 (s + s³/3 + s⁵/5 + ...), with m within a factor √2 of 1 and s = (m - 1)/(m + 1).
// It is good to about 64 bits, because pow multiplies the error by up to 745.
Extended log_of(double x) {
  static constexpr auto series = inverse_odd_numbers<12>(5);
  int k = 0;
  double m = std::frexp(x, &k);
  if (m < std::numbers::sqrt2 / 2) {
    m *= 2;
    --k;
  }
  const Extended s = (m - 1) / exact_sum(m, 1);
  const Extended s2 = s * s;
  const Extended atanh = s + s * s2 * (one_third + s2 * Extended{polynomial(series, s2.high)});
  return Extended{static_cast<double>(k)} * ln2 + (atanh + atanh);
}

// For a base >= 0 and an exponent other than 0.
double pow_of_positive(double base, double exponent) {
  if (base == 1) return 1;
  if (base == 0 || base == infinity || std::abs(exponent) > 0x1p64) return (base > 1) == (exponent > 0) ? infinity : 0;
  return exp_of(log_of(base) * Extended{exponent});
}

bool is_whole(double x) { return std::floor(x) == x; }

}  // namespace

double sin(double x) {
  if (!std::isfinite(x)) return not_a_number;
  return std::copysign(1.0, x) * sin_of(reduce(std::abs(x)));
}

double cos(double x) {
  if (!std::isfinite(x)) return not_a_number;
  return cos_of(reduce(std::abs(x)));
}

double tan(double x) {
  if (!std::isfinite(x)) return not_a_number;
  const ReducedAngle angle = reduce(std::abs(x));
  return std::copysign(1.0, x) * sin_of(angle) / cos_of(angle);
}

double asin(double x) { return atan2(x, std::sqrt((1 - x) * (1 + x))); }

double acos(double x) { return atan2(std::sqrt((1 - x) * (1 + x)), x); }

double atan2(double y, double x) {
  if (std::isnan(x) || std::isnan(y)) return not_a_number;
  const double rise = std::abs(y);
  const double run = std::abs(x);
  Extended angle;
  if (rise > run) {
    angle = half_pi + -atan_to_one(run / rise);
  } else if (rise > 0) {
    angle = atan_to_one(rise == run ? 1 : rise / run);  // both may be infinite
  }
  if (std::signbit(x)) angle = half_pi + half_pi + -angle;
  return std::copysign(angle.high, y);
}

double exp(double x) { return std::isnan(x) ? not_a_number : exp_of({x}); }

double log(double x) {
  if (std::isnan(x) || x < 0) return not_a_number;
  if (x == 0) return -infinity;
  return x == infinity ? infinity : log_of(x).high;
}

double pow(double base, double exponent) {
  if (exponent == 0 || base == 1) return 1;
  if (std::isnan(base) || std::isnan(exponent)) return not_a_number;
  if (base < 0 && base != -infinity && !is_whole(exponent)) return not_a_number;
  const double size = pow_of_positive(std::abs(base), exponent);
  const bool odd = is_whole(exponent) && !is_whole(exponent / 2);
  return odd ? std::copysign(size, base) : size;
}

double cbrt(double x) {
  if (std::isnan(x)) return not_a_number;
  if (x == 0 || std::isinf(x)) return x;
  return std::copysign(exp_of(log_of(std::abs(x)) * one_third), x);
}

}  // namespace visviva::detail::portable
