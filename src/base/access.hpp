#pragma once

namespace visviva::detail {

/// The one friend of the public classes, through which the implementation reaches their private parts.
struct Access {
  template <class T>
  static auto& data(T& object) {
    return object.data_;
  }
  template <class T>
  static auto& world(T& handle) {
    return handle.world_;
  }
  template <class T>
  static auto& id(T& handle) {
    return handle.id_;
  }
  template <class T>
  static auto& serial(T& handle) {
    return handle.serial_;
  }
  template <class T>
  static auto& state(T& world) {
    return world.state();
  }
};

}  // namespace visviva::detail
