#include "base/team.hpp"

#include <hwy/cache_control.h>

#include <thread>
#include <utility>

#include "base/float_mode.hpp"

namespace visviva::detail {
namespace {

/// Spins for about as long as a task takes, then gives way, in case the thread waited for has no core.
template <class Condition>
void wait_until(const Condition& condition) {
  constexpr int spins_before_yielding = 200;
  for (int spins = 0; !condition();) {
    if (spins < spins_before_yielding) {
      ++spins;
      hwy::Pause();
    } else {
      std::this_thread::yield();
    }
  }
}

constexpr std::uint64_t one_task = std::uint64_t{1} << 32U;

}  // namespace

Team::Team(std::shared_ptr<JobSystem> jobs)
    : jobs_(std::move(jobs)), size_(static_cast<std::uint32_t>(std::max(1, jobs_->concurrency()))), shares_(size_) {}

void Team::gather(FunctionRef<void()> work) {
  if (size_ == 1) {
    work();
    return;
  }
  arrived_ = 0;
  dismissed_ = false;
  gathered_ = true;
  jobs_->run(static_cast<int>(size_), [this, &work](int) {
    const DefaultFloatMode mode;
    if (const std::uint32_t worker = arrived_++; worker != 0) {
      help(worker);
      return;
    }
    try {
      work();
    } catch (...) {
      record_failure();
    }
    dismissed_ = true;
  });
  gathered_ = false;
  if (failed_.exchange(false)) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void Team::share(std::uint32_t tasks, Task task) {
  task_ = &task;
  unfinished_.store(tasks, std::memory_order_relaxed);
  for (std::uint64_t worker = 0; worker < size_; ++worker) {
    const std::uint64_t first = tasks * worker / size_;
    const std::uint64_t end = tasks * (worker + 1) / size_;
    shares_[worker].range.store(first * one_task + end, std::memory_order_release);
  }
  loops_posted_.fetch_add(1, std::memory_order_release);
  take_tasks(0);
  wait_until([this] { return unfinished_.load(std::memory_order_acquire) == 0; });
  if (failed_) std::rethrow_exception(failure_);
}

void Team::take_tasks(std::uint32_t worker) {
  std::uint32_t finished = 0;
  for (std::uint32_t offset = 0; offset < size_; ++offset) {
    std::atomic<std::uint64_t>& range = shares_[(worker + offset) % size_].range;
    std::uint64_t seen = range.load(std::memory_order_relaxed);
    while (seen / one_task < seen % one_task) {
      // The owner takes from the front and thieves from the back, so the boundary between them moves little.
      const bool own = offset == 0;
      if (!range.compare_exchange_weak(seen, own ? seen + one_task : seen - 1, std::memory_order_acquire)) continue;
      try {
        (*task_)(static_cast<std::uint32_t>(own ? seen / one_task : seen % one_task - 1), worker);
      } catch (...) {
        record_failure();
      }
      ++finished;
      seen = range.load(std::memory_order_relaxed);
    }
  }
  if (finished != 0) unfinished_.fetch_sub(finished, std::memory_order_release);
}

void Team::help(std::uint32_t worker) {
  while (!dismissed_) {
    const std::uint32_t loop = loops_posted_.load(std::memory_order_acquire);
    take_tasks(worker);
    wait_until([&] { return loops_posted_.load(std::memory_order_relaxed) != loop || dismissed_; });
  }
}

void Team::record_failure() {
  if (!failed_.exchange(true)) failure_ = std::current_exception();
}

}  // namespace visviva::detail
