#pragma once

#include <span>

#include "cli/options.hpp"
#include "io/input_redirect.hpp"

// Sweeps are written in Python (bindings/python/visviva/sweeps), and start this program for each run.

namespace visviva::detail::cli {

/// Becomes Python, given the whole command line `visviva sweep ...`. Throws Failure if that cannot be started.
[[noreturn]] void hand_over_sweep(std::span<const char* const> arguments);

/// What --list-inputs and --map-inputs ask for.
InputRedirect::Locate input_locator(const Options& options);

}  // namespace visviva::detail::cli
