#pragma once

#include <map>
#include <optional>
#include <string>

#include "visviva/world.hpp"

namespace visviva::detail::cli {

/// Explains a divergence. By then the object is gone, so it is made before the run.
class DivergenceAdvice {
 public:
  explicit DivergenceAdvice(const World& world);

  /// `point "probe" diverged at 3 s: ...`
  [[nodiscard]] std::string explain(ObjectId object, const std::string& name, const World& world) const;

 private:
  struct MoleculeFacts {
    std::optional<Time> suggested_step;
    bool reduced_units = false;
  };

  [[nodiscard]] std::string molecule_cause(ObjectId object, Time step) const;

  std::map<ObjectId, MoleculeFacts> molecule_sets_;
};

}  // namespace visviva::detail::cli
