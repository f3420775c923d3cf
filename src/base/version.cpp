#include "visviva/version.hpp"

namespace visviva {

std::string_view version() { return VISVIVA_VERSION; }

}  // namespace visviva
