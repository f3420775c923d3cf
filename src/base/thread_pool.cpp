#include "base/thread_pool.hpp"

#include <algorithm>
#include <system_error>

#ifdef __linux__
#include <sched.h>
#endif

namespace visviva {

int available_threads() {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

namespace detail {

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  work_came_.notify_all();
  for (std::thread& thread : threads_) thread.join();
}

void ThreadPool::run(int count, const std::function<void(int)>& job) {
  if (!started_) start_threads();
  std::unique_lock lock(mutex_);
  job_ = &job;
  count_ = count;
  claimed_ = ended_ = 0;
  work_came_.notify_all();
  run_unclaimed_jobs(lock);
  work_ended_.wait(lock, [this] { return ended_ == count_; });
}

void ThreadPool::start_threads() {
  started_ = true;
  try {
    for (int i = 1; i < concurrency_; ++i) threads_.emplace_back([this] { serve(); });
  } catch (const std::system_error&) {
    return;  // The system has no more threads to give. Fewer do the same work.
  }
}

void ThreadPool::serve() {
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    run_unclaimed_jobs(lock);
    work_came_.wait(lock, [this] { return stopping_ || claimed_ < count_; });
  }
}

void ThreadPool::run_unclaimed_jobs(std::unique_lock<std::mutex>& lock) {
  while (claimed_ < count_) {
    const int index = claimed_++;
    lock.unlock();
    (*job_)(index);
    lock.lock();
    if (++ended_ == count_) work_ended_.notify_one();
  }
}

}  // namespace detail
}  // namespace visviva
