// Sharing the engine with Python's other threads.
#pragma once

#include <chrono>
#include <thread>

#ifndef _WIN32
#include <unistd.h>
#endif

#include "value.hpp"

namespace visviva::python {

/// Differs in a fork, such as `multiprocessing` makes. That has none of the engine's threads, and would wait forever
/// for them to end, so it must not destroy what it inherited.
inline long process_id() {
#ifdef _WIN32
  return 0;
#else
  return getpid();
#endif
}

/// Lets other Python threads run.
class WithoutGil {
 public:
  WithoutGil() : state_(PyEval_SaveThread()) {}
  WithoutGil(const WithoutGil&) = delete;
  WithoutGil& operator=(const WithoutGil&) = delete;
  ~WithoutGil() {
    try {
      PyEval_RestoreThread(state_);
    } catch (...) {
      // Before 3.14, an interpreter that is exiting ends a daemon thread by unwinding it, which would abort here.
      while (true) std::this_thread::sleep_for(std::chrono::hours(1));
    }
  }

 private:
  PyThreadState* state_;
};

/// Keeps other calls away from a world or a recording. It needs the GIL at both ends.
/// It does not wait, because a force law that used its own world would then wait forever.
class Claim {
 public:
  Claim() = default;
  explicit Claim(const Value& value) : busy_(value.busy) {
    if (busy_ && std::exchange(*busy_, true))
      throw Error("this is in use by another call, on another thread or around a force law");
  }
  Claim(Claim&& other) noexcept = default;
  Claim& operator=(Claim&& other) noexcept {
    std::swap(busy_, other.busy_);
    return *this;
  }
  ~Claim() {
    if (busy_) *busy_ = false;
  }

  [[nodiscard]] bool covers(const Value& value) const { return busy_ == value.busy; }

 private:
  std::shared_ptr<bool> busy_;
};

void define_calls(nb::module_& module);
void define_stepping(nb::module_& module);

}  // namespace visviva::python
