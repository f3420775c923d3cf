#pragma once

#include <filesystem>
#include <functional>

namespace visviva::detail {

/// While one lives, it decides which file this thread's readers get for each name. A sweep learns so which files a
/// scene needs, and runs it from copies whatever paths it spells. Messages keep the original names.
class InputRedirect {
 public:
  /// Returns an empty path for a file that is not to be found.
  using Locate = std::function<std::filesystem::path(const std::filesystem::path&)>;

  explicit InputRedirect(Locate locate);
  InputRedirect(const InputRedirect&) = delete;
  InputRedirect& operator=(const InputRedirect&) = delete;
  ~InputRedirect();

 private:
  Locate locate_;
  const Locate* outer_;
};

/// The path to open or look for in place of `file`. Every reader must ask.
std::filesystem::path locate_input(const std::filesystem::path& file);

/// Whether that is a regular file.
bool input_exists(const std::filesystem::path& file);

}  // namespace visviva::detail
