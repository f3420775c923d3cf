#pragma once

#include "visviva/c_basics.h"

namespace visviva::capi {

/// Keeps the message of the exception that is being handled, for this thread.
vv_Status status_of_exception() noexcept;

template <class Work>
vv_Status guard(const Work& work) noexcept {
  try {
    work();
    return VV_OK;
  } catch (...) {
    return status_of_exception();
  }
}

/// Throws `Error`, blaming `name`.
[[noreturn]] void refuse(const char* name, const char* complaint);

template <class T>
T* required(T* pointer, const char* name) {
  if (pointer == nullptr) refuse(name, "is null");
  return pointer;
}

}  // namespace visviva::capi
