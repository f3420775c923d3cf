#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "base/function_ref.hpp"
#include "visviva/error.hpp"

namespace visviva::test {

/// Whether `call` throws an `Error` that blames `field` and whose message holds `words`.
inline testing::AssertionResult refuses(detail::FunctionRef<void()> call, std::string_view field,
                                        std::string_view words = "") {
  try {
    call();
  } catch (const Error& error) {
    if (error.field() == field && std::string_view(error.what()).find(words) != std::string_view::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it blames \"" << error.field() << "\": " << error.what();
  }
  return testing::AssertionFailure() << "nothing was thrown";
}

}  // namespace visviva::test

/// `EXPECT_REFUSED(body.set_mass(-1 * kg), "mass", "more than zero")`
#define EXPECT_REFUSED(expression, ...) \
  EXPECT_TRUE(::visviva::test::refuses([&] { static_cast<void>(expression); }, __VA_ARGS__))
