#include "io/input_redirect.hpp"

#include <system_error>
#include <utility>

namespace visviva::detail {
namespace {

// NOLINTNEXTLINE(*-avoid-non-const-global-variables): the readers share no other context
thread_local const InputRedirect::Locate* current = nullptr;

}  // namespace

InputRedirect::InputRedirect(Locate locate) : locate_(std::move(locate)), outer_(std::exchange(current, &locate_)) {}

InputRedirect::~InputRedirect() { current = outer_; }

std::filesystem::path locate_input(const std::filesystem::path& file) {
  return current != nullptr ? (*current)(file) : file;
}

bool input_exists(const std::filesystem::path& file) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(locate_input(file), ignored);
}

}  // namespace visviva::detail
