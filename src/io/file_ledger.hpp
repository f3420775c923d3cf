#pragma once

#include <filesystem>
#include <set>

namespace visviva::detail {

/// While one lives, no output of this thread may replace a file that it has read, or one that it is still writing.
class FileLedger {
 public:
  FileLedger();
  FileLedger(const FileLedger&) = delete;
  FileLedger& operator=(const FileLedger&) = delete;
  ~FileLedger();

  // These do nothing if none lives.

  static void note_input(const std::filesystem::path& file);
  static void allow_replacing(const std::filesystem::path& input);
  /// Throws Error if it may not be written.
  static void open_output(const std::filesystem::path& file);
  static void close_output(const std::filesystem::path& file);

 private:
  std::set<std::filesystem::path> inputs_, outputs_;
  FileLedger* outer_;
};

}  // namespace visviva::detail
