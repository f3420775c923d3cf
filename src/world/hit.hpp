#pragma once

#include "collision/query_source.hpp"
#include "units/raw.hpp"

namespace visviva::detail {

VISVIVA_INLINE Hit to_hit(const RawHit& hit) {
  return {hit.key.object,
          hit.key.part,
          hit.key.triangle,
          {hit.barycentric[0] + 0.0, hit.barycentric[1] + 0.0},
          from_si<Length>(hit.key.distance + 0.0),
          with_unit<Length>(hit.position),
          with_unit<double>(hit.normal),
          {hit.material},
          with_unit<Speed>(hit.velocity)};
}

}  // namespace visviva::detail
