#pragma once

#include <memory>

namespace visviva::detail {

/// A value that seldom changes, shared between a world and its snapshots until one of them edits it.
template <class T>
class CopyOnWrite {
 public:
  const T& operator*() const { return *value_; }
  const T* operator->() const { return value_.get(); }

  T& edit() {
    if (value_.use_count() > 1) value_ = std::make_shared<T>(*value_);
    return *value_;
  }

 private:
  std::shared_ptr<T> value_ = std::make_shared<T>();
};

}  // namespace visviva::detail
