#pragma once

namespace visviva::detail::cli {

/// Turns a closed pipe and a file size limit from sudden death into failed writes.
void survive_failed_writes();

/// From now on Ctrl-C, a hangup or a request to terminate is only noted, so that temporary files can be removed.
void defer_interruptions();
[[nodiscard]] bool interrupted();
/// Dies of the noted signal, if there is one. A shell script stops only if its command really died of Ctrl-C.
void die_if_interrupted();

/// So that a sweep that is killed leaves no runs behind. Does nothing where the system cannot.
void die_with_parent();

}  // namespace visviva::detail::cli
