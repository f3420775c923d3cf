#include "visviva/error.hpp"

namespace visviva {

Error::Error(const std::string& message) : Error(message, "") {}

Error::Error(const std::string& message, const std::string& field) : std::runtime_error(message), field_(field) {}

}  // namespace visviva
