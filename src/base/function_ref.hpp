#pragma once

#include <concepts>
#include <type_traits>

namespace visviva::detail {

template <class Signature>
class FunctionRef;

/// Refers to a callable that outlives it. Unlike std::function it never allocates.
template <class Result, class... Args>
class FunctionRef<Result(Args...)> {
 public:
  template <class Callable>
    requires(!std::same_as<Callable, FunctionRef>)
  FunctionRef(const Callable& callable)
      : callable_(&callable),
        call_([](const void* target, Args... args) { return (*static_cast<const Callable*>(target))(args...); }) {}

  Result operator()(Args... args) const { return call_(callable_, args...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Args...);
};

}  // namespace visviva::detail
