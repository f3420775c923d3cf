#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>
#include <vector>

#include "visviva/execution.hpp"

namespace visviva::detail {

/// The job system of a world whose host brings none. Its threads start on first use, and sleep between runs.
class ThreadPool final : public JobSystem {
 public:
  explicit ThreadPool(int concurrency) : concurrency_(concurrency) {}
  ~ThreadPool() override;

  [[nodiscard]] int concurrency() const override { return concurrency_; }
  void run(int count, const std::function<void(int)>& job) override;

 private:
  void start_threads();
  void serve();
  void run_unclaimed_jobs(std::unique_lock<std::mutex>& lock);

  int concurrency_;
  bool started_ = false;
  std::vector<std::thread> threads_;

  std::mutex mutex_;
  std::condition_variable work_came_;
  std::condition_variable work_ended_;
  const std::function<void(int)>* job_ = nullptr;
  int count_ = 0;
  int claimed_ = 0;
  int ended_ = 0;
  bool stopping_ = false;
};

}  // namespace visviva::detail
