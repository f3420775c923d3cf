#pragma once

#include <optional>

#include "collision/query_source.hpp"

namespace visviva::detail {

/// A source that can follow a point of its surface over any span of time, where a hit's velocity holds only briefly.
class DeformingSource : public QuerySource {
 public:
  /// Where the point of an earlier hit is now. Nothing if it is gone.
  [[nodiscard]] virtual std::optional<Vec3d> locate(const RawHit& hit) const = 0;

 protected:
  ~DeformingSource() = default;
};

}  // namespace visviva::detail
