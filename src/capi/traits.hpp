#pragma once

#include <cstddef>

// What generated/types.hpp tells about each type.

namespace visviva::capi {

template <class Enum>
inline constexpr int last_value = -1;

/// A specialization has the C struct `C`, its `size` through its last member, and `each_member(c, cpp, visit)`.
template <class T>
struct Record;

template <class T>
concept IsRecord = requires { typename Record<T>::C; };

template <class C>
concept Growable = requires(C c) { c.layout; };

}  // namespace visviva::capi
