#pragma once

#include <stdexcept>

#include "cli/options.hpp"

// Each command throws Error for bad input, and WriteError or Failure for a job that could not be done.

namespace visviva::detail::cli {

class Failure : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

void run(const Options& options);
void check(const Options& options);
void convert(const Options& options);
void aim(const Options& options);
void car(const Options& options);
void info(const Options& options);

}  // namespace visviva::detail::cli
