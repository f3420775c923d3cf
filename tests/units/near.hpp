#pragma once

#include <gtest/gtest.h>

#include <type_traits>

#include "visviva/unit_text.hpp"
#include "visviva/vector.hpp"

namespace visviva::test {

/// Whether two vectors are within `tolerance` SI units of each other.
template <class Q>
testing::AssertionResult is_near(const Vector3<Q>& actual, const std::type_identity_t<Vector3<Q>>& expected,
                                 double tolerance = 1e-14) {
  if (to_si(magnitude(actual - expected)) <= tolerance) return testing::AssertionSuccess();
  return testing::AssertionFailure() << to_string(actual) << " is not " << to_string(expected);
}

}  // namespace visviva::test
