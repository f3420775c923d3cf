#include "cli/signals.hpp"

#ifdef __linux__
#include <sys/prctl.h>
#endif

#include <atomic>
#include <csignal>
#include <initializer_list>

namespace visviva::detail::cli {
namespace {

std::atomic<int> noted_signal = 0;  // NOLINT(*-avoid-non-const-global-variables): a handler can reach nothing else

void note(int signal) { noted_signal = signal; }

}  // namespace

#ifdef _WIN32

void survive_failed_writes() {}

void defer_interruptions() {
  for (const int signal : {SIGINT, SIGTERM, SIGBREAK}) std::signal(signal, note);
}

#else

void survive_failed_writes() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

void defer_interruptions() {
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == SIG_IGN) continue;  // as under nohup
    action.sa_handler = note;
    action.sa_flags = 0;  // without SA_RESTART, a wait for a pipe ends too
    sigaction(signal, &action, nullptr);
  }
}

#endif

void die_with_parent() {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

bool interrupted() { return noted_signal != 0; }

void die_if_interrupted() {
  if (!interrupted()) return;
  std::signal(noted_signal, SIG_DFL);
  std::raise(noted_signal);
}

}  // namespace visviva::detail::cli
