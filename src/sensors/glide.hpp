#pragma once

#include "base/linear.hpp"

namespace visviva::detail {

/// From one pose to another, moving and turning at steady rates.
class Glide {
 public:
  Glide(const Transform& from, const Transform& to)
      : to_(to), shift_(to.position - from.position), turn_(turn_of(to.rotation * conjugate(from.rotation))) {}

  /// `share` goes from 0 to 1.
  [[nodiscard]] Transform at(double share) const {
    return {to_.position + shift_ * (share - 1), rotation_by(turn_ * (share - 1)) * to_.rotation};
  }

 private:
  Transform to_;
  Vec3d shift_, turn_;
};

}  // namespace visviva::detail
