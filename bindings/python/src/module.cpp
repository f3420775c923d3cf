#include <nanobind/nanobind.h>
#include <nanobind/stl/string_view.h>

#include "visviva/version.hpp"

NB_MODULE(_core, module) { module.def("version", &visviva::version); }
