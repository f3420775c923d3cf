#include <exception>
#include <new>
#include <string_view>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/options.hpp"
#include "cli/signals.hpp"
#include "cli/sweep.hpp"
#include "io/file_ledger.hpp"
#include "io/output_file.hpp"
#include "visviva/error.hpp"

namespace visviva::detail::cli {
namespace {

enum class Status { Done = 0, JobFailed = 1, BadInput = 2 };

void dispatch(const Options& options) {
  FileLedger ledger;  // NOLINT(misc-const-correctness): readers and writers make entries
  switch (options.command) {
    case Command::Run: run(options); break;
    case Command::Check: check(options); break;
    case Command::Convert: convert(options); break;
    case Command::Aim: aim(options); break;
    case Command::Car: car(options); break;
    case Command::Info: info(options); break;
    case Command::PrintText: print(options.text); break;
  }
}

Status report(std::string_view message, Status status) {
  if (!interrupted()) print_error(message);
  return status;
}

Status execute(int argc, const char* const* argv) {
  try {
    if (argc > 1 && std::string_view(argv[1]) == "sweep") hand_over_sweep({argv, argv + argc});
    dispatch(parse_options(argc, argv));
    return Status::Done;
  } catch (const WriteError& error) {
    return report(error.what(), Status::JobFailed);
  } catch (const Error& error) {
    return report(error.what(), Status::BadInput);
  } catch (const std::bad_alloc&) {
    return report("out of memory", Status::JobFailed);
  } catch (const std::exception& error) {
    return report(error.what(), Status::JobFailed);
  }
}

}  // namespace
}  // namespace visviva::detail::cli

int main(int argc, char** argv) {
  namespace cli = visviva::detail::cli;
  cli::survive_failed_writes();
  const cli::Status status = cli::execute(argc, argv);
  cli::die_if_interrupted();
  return static_cast<int>(status);
}
