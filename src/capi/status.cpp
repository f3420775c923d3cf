#include "capi/status.hpp"

#include <exception>
#include <new>
#include <optional>
#include <stdexcept>
#include <string>

#include "visviva/error.hpp"

namespace visviva::capi {
namespace {

/// Nothing stands for a lack of memory, which must be told without any.
std::optional<Error>& last_error() {
  thread_local std::optional<Error> error = Error("");
  return error;
}

vv_Status keep_exception() {
  try {
    throw;
  } catch (const Error& error) {
    last_error() = error;
    return VV_ERROR;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::length_error&) {
    throw;
  } catch (const std::exception& error) {
    last_error() = Error(error.what());
  } catch (...) {
    last_error() = Error("a callback threw an exception");
  }
  return VV_SYSTEM_ERROR;
}

}  // namespace

vv_Status status_of_exception() noexcept {
  try {
    return keep_exception();
  } catch (...) {
    last_error().reset();
    return VV_OUT_OF_MEMORY;
  }
}

void refuse(const char* name, const char* complaint) { throw Error(std::string(name) + ' ' + complaint, name); }

}  // namespace visviva::capi

const char* vv_error_message() {
  const auto& error = visviva::capi::last_error();
  return error ? error->what() : "there is not enough memory";
}

const char* vv_error_field() {
  const auto& error = visviva::capi::last_error();
  return error ? error->field() : "";
}
