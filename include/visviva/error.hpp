#pragma once

#include <stdexcept>
#include <string>

namespace visviva {

/// The one exception that the library throws. The call that threw it has changed nothing.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message);
  Error(const std::string& message, const std::string& field);

  /// The field of a definition that is at fault, such as "mass". Empty if no single field is.
  [[nodiscard]] const char* field() const noexcept { return field_.what(); }

 private:
  std::runtime_error field_;  // a string that copies without throwing, as an exception must
};

}  // namespace visviva
