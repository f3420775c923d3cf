#pragma once

#include <bit>
#include <concepts>
#include <cstdint>

#include "base/linear.hpp"

namespace visviva::detail {

/// Hashes values, not memory, so that padding and byte order play no part. The two zeros hash alike.
class Hasher {
 public:
  template <class... Values>
  void add(const Values&... values) {
    (add_one(values), ...);
  }

  [[nodiscard]] std::uint64_t value() const { return state_; }

 private:
  // The finalizer of SplitMix64 (Steele, Lea and Flood), a bijection in which each bit reaches all others.
  void mix(std::uint64_t word) {
    std::uint64_t x = (state_ ^ word) + 0x9e3779b97f4a7c15U;
    x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
    state_ = x ^ (x >> 31U);
  }

  template <class T>
    requires std::integral<T> || std::is_enum_v<T>
  void add_one(T value) {
    mix(static_cast<std::uint64_t>(value));
  }
  template <std::floating_point T>
  void add_one(T value) {
    mix(std::bit_cast<std::uint64_t>(static_cast<double>(value) + 0.0));
  }
  template <class T>
  void add_one(const V3<T>& v) {
    add(v.x, v.y, v.z);
  }
  template <class T>
  void add_one(const Quat<T>& q) {
    add(q.v, q.w);
  }

  std::uint64_t state_ = 0;
};

}  // namespace visviva::detail
