// Job systems as hosts might bring them.
#pragma once

#include <thread>
#include <vector>

#include "visviva/execution.hpp"

namespace visviva::test {

/// Claims four threads, but runs the jobs one after the other.
class SerialJobs final : public JobSystem {
 public:
  explicit SerialJobs(bool reversed) : reversed_(reversed) {}

  [[nodiscard]] int concurrency() const override { return 4; }
  void run(int count, const std::function<void(int)>& job) override {
    ++runs;
    for (int i = 0; i < count; ++i) job(reversed_ ? count - 1 - i : i);
  }

  int runs = 0;

 private:
  bool reversed_;
};

/// Starts a thread for each job, and does none itself.
class DetachedJobs final : public JobSystem {
 public:
  [[nodiscard]] int concurrency() const override { return 3; }
  void run(int count, const std::function<void(int)>& job) override {
    std::vector<std::thread> threads;
    threads.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) threads.emplace_back(job, i);
    for (std::thread& thread : threads) thread.join();
  }
};

}  // namespace visviva::test
