#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

#include "visviva/error.hpp"

namespace visviva::detail {

/// The fault lies with the disk or the reader of a pipe, not with the input.
class WriteError : public Error {
 public:
  using Error::Error;
};

/// A destination that never holds half a result. Text goes to a temporary file beside it, which `commit` renames over
/// it, and which is removed otherwise. A link is followed, not replaced. Devices and pipes are written directly.
/// Every call throws WriteError on failure.
class OutputFile {
 public:
  explicit OutputFile(const std::filesystem::path& path);
  /// For a stream that stays open, such as standard output.
  OutputFile(std::FILE* stream, std::string name);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view text);
  /// Gets all that was written onto the disk. Of several outputs, finish all before committing any.
  void finish();
  void commit();

 private:
  void open_temporary();
  [[noreturn]] void fail(int error_number, std::string_view detail = {}) const;

  std::string name_;
  std::filesystem::path target_;
  std::filesystem::path temporary_;
  std::FILE* stream_ = nullptr;
  bool owns_stream_ = false;
};

/// Whether two paths lead to one file, which need not exist yet.
bool is_same_file(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace visviva::detail
