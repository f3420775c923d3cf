#include "io/output_file.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "io/file_ledger.hpp"
#include "io/platform.hpp"
#include "io/text/text.hpp"

namespace visviva::detail {
namespace {

namespace fs = std::filesystem;

// Unlike fs::canonical, this also follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
  constexpr int longest_chain = 40;
  std::error_code error;
  for (int i = 0; i < longest_chain && fs::is_symlink(path, error); ++i) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

}  // namespace

OutputFile::OutputFile(std::FILE* stream, std::string name) : name_(std::move(name)), stream_(stream) {
  if (!platform::is_open(stream)) fail(EBADF);
  platform::make_binary(stream);
}

OutputFile::OutputFile(const fs::path& path) : name_(path_text(path)), owns_stream_(true) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  const bool is_new = status.type() == fs::file_type::not_found;
  if (error && !is_new) fail(error.value());
  if (!is_new) {
    // Opening to append changes nothing, and shows whether the user may write to it: a rename would not ask.
    stream_ = platform::open(path, "ab");
    if (stream_ == nullptr) fail(errno);
    if (!fs::is_regular_file(status)) return;
    std::fclose(std::exchange(stream_, nullptr));
  }
  target_ = follow_links(path);
  if (!target_.has_filename()) fail(ENOENT);
  FileLedger::open_output(target_);
  open_temporary();
  if (!is_new) platform::copy_owner_and_permissions(target_, stream_);
}

OutputFile::~OutputFile() {
  if (owns_stream_ && stream_ != nullptr) std::fclose(stream_);
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
  if (!target_.empty()) FileLedger::close_output(target_);
}

void OutputFile::open_temporary() {
  std::random_device random;
  const fs::path path = target_.parent_path() / fmt::format(".visviva-{:08x}{:08x}.tmp", random(), random());
  stream_ = platform::open(path, "wbx");
  if (stream_ == nullptr) fail(errno, errno == EACCES ? " in its folder" : "");
  temporary_ = path;
}

void OutputFile::write(std::string_view text) {
  // A stream that is buffered by lines may take all the text and still fail.
  if (std::fwrite(text.data(), 1, text.size(), stream_) != text.size() || std::ferror(stream_) != 0) fail(errno);
}

void OutputFile::finish() {
  if (stream_ == nullptr) return;
  if (std::fflush(stream_) != 0) fail(errno);
  if (!temporary_.empty() && !platform::sync_to_disk(stream_)) fail(errno);
  std::FILE* finished = std::exchange(stream_, nullptr);
  if (owns_stream_ && std::fclose(finished) != 0) fail(errno);
}

void OutputFile::commit() {
  finish();
  if (temporary_.empty()) return;
  std::error_code error;
  fs::rename(temporary_, target_, error);
  if (error) fail(error.default_error_condition().value());
  temporary_.clear();
}

void OutputFile::fail(int error_number, std::string_view detail) const {
  throw WriteError(
      fmt::format("{}: cannot be written: {}{}", name_, std::generic_category().message(error_number), detail));
}

bool is_same_file(const fs::path& a, const fs::path& b) {
  if (platform::is_same_existing_file(a, b)) return true;
  const auto resolved = [](const fs::path& path) {
    std::error_code error;
    return fs::weakly_canonical(fs::absolute(follow_links(path), error), error);
  };
  const fs::path first = resolved(a);
  return !first.empty() && first == resolved(b);
}

}  // namespace visviva::detail
