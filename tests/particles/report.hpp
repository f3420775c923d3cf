#pragma once

#include <gtest/gtest.h>

#include <string>

namespace visviva::test {

/// Puts a figure that the docs quote in the test's XML report.
inline double reported(const std::string& name, double value) {
  testing::Test::RecordProperty(name, testing::PrintToString(value));
  return value;
}

}  // namespace visviva::test
