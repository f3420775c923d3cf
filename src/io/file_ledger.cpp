#include "io/file_ledger.hpp"

#include <system_error>
#include <utility>

#include "io/text/text.hpp"
#include "visviva/error.hpp"

namespace visviva::detail {
namespace {

namespace fs = std::filesystem;

// NOLINTNEXTLINE(*-avoid-non-const-global-variables): readers and writers share no other context
thread_local FileLedger* current = nullptr;

/// To replace one of a file's hard links leaves the others, so names are compared.
fs::path resolved(const fs::path& file) {
  std::error_code error;
  const fs::path whole = fs::weakly_canonical(fs::absolute(file, error), error);
  return error ? file : whole;
}

}  // namespace

FileLedger::FileLedger() : outer_(std::exchange(current, this)) {}

FileLedger::~FileLedger() { current = outer_; }

void FileLedger::note_input(const fs::path& file) {
  if (current != nullptr) current->inputs_.insert(resolved(file));
}

void FileLedger::allow_replacing(const fs::path& input) {
  if (current != nullptr) current->inputs_.erase(resolved(input));
}

void FileLedger::open_output(const fs::path& file) {
  if (current == nullptr) return;
  const fs::path place = resolved(file);
  if (current->inputs_.contains(place)) throw Error(path_text(file) + " would replace a file that was just read");
  if (!current->outputs_.insert(place).second) throw Error(path_text(file) + " would be written by two outputs");
}

void FileLedger::close_output(const fs::path& file) {
  if (current != nullptr) current->outputs_.erase(resolved(file));
}

}  // namespace visviva::detail
