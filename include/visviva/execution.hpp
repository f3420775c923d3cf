#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace visviva {

/// Lets a world run on the host's threads instead of its own.
class JobSystem {
 public:
  JobSystem() = default;
  JobSystem(const JobSystem&) = delete;
  JobSystem& operator=(const JobSystem&) = delete;
  virtual ~JobSystem() = default;

  /// How many jobs can run at once, counting the caller of `run`.
  [[nodiscard]] virtual int concurrency() const = 0;
  /// Calls `job(0)` to `job(count - 1)` and returns when all have ended. Any order and any overlap will do, one after
  /// the other included. Jobs do not throw. A step calls this once at most.
  virtual void run(int count, const std::function<void(int)>& job) = 0;
};

/// How a world uses the machine. No choice here changes a result by a single bit.
struct Execution {
  /// Zero means one for each core. Threads start only once a step is large enough to share.
  int threads = 0;
  /// One of `simd_names()`. Empty means the best.
  std::string simd;
  /// If set, the world starts no threads, and `threads` is ignored.
  std::shared_ptr<JobSystem> job_system;
};

/// The instruction sets that this machine can use, best first.
[[nodiscard]] std::vector<std::string> simd_names();

/// The cores that this process may use.
[[nodiscard]] int available_threads();

}  // namespace visviva
