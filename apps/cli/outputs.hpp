#pragma once

#include <memory>

#include "cli/options.hpp"
#include "io/output_file.hpp"

namespace visviva::detail::cli {

/// The files that a run's options name, open from before its first step.
class Outputs {
 public:
  /// Throws Error if two things would land in one place, and WriteError if one cannot be opened.
  explicit Outputs(const Options& options);

  /// Null if not asked for.
  [[nodiscard]] OutputFile* csv() const { return csv_.get(); }
  [[nodiscard]] OutputFile* events() const { return events_.get(); }
  [[nodiscard]] OutputFile* xyz() const { return xyz_.get(); }
  [[nodiscard]] OutputFile* telemetry() const { return telemetry_.get(); }
  [[nodiscard]] OutputFile* html() const { return html_.get(); }
  [[nodiscard]] OutputFile* gltf() const { return gltf_.get(); }
  [[nodiscard]] OutputFile* snapshot() const { return snapshot_.get(); }
  [[nodiscard]] bool take_standard_output() const { return take_standard_output_; }

  void drop_snapshot() { snapshot_.reset(); }
  /// Replaces no file until all are complete.
  void commit() const;

 private:
  std::unique_ptr<OutputFile> csv_;
  std::unique_ptr<OutputFile> events_;
  std::unique_ptr<OutputFile> xyz_;
  std::unique_ptr<OutputFile> telemetry_;
  std::unique_ptr<OutputFile> html_;
  std::unique_ptr<OutputFile> gltf_;
  std::unique_ptr<OutputFile> snapshot_;
  bool take_standard_output_ = false;
};

}  // namespace visviva::detail::cli
