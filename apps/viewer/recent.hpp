#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "viewer/http.hpp"

namespace retrotex::viewer {

/// The last few of something that requests share, each under a serial that is never given again. A request keeps the
/// one that it got, even once it is forgotten here.
template <class Value>
class Recent {
 public:
  /// `when_gone` tells the user why a serial is no longer known.
  Recent(std::size_t capacity, std::string when_gone) : capacity_(capacity), when_gone_(std::move(when_gone)) {}

  /// Gives its serial.
  std::uint64_t add(std::shared_ptr<Value> value) {
    typename Values::node_type oldest;  // Destroying it may take long, so that waits until the lock is free.
    const std::lock_guard lock(mutex_);
    if (values_.size() == capacity_) oldest = values_.extract(values_.begin());
    values_.emplace(++last_serial_, std::move(value));
    return last_serial_;
  }

  /// Throws Refusal if it has been forgotten.
  std::shared_ptr<Value> at(std::uint64_t serial) const {
    const std::lock_guard lock(mutex_);
    const auto found = values_.find(serial);
    if (found == values_.end()) throw Refusal(Status::gone, when_gone_);
    return found->second;
  }

  /// It may be null.
  std::shared_ptr<Value> latest() const {
    const std::lock_guard lock(mutex_);
    return values_.empty() ? nullptr : values_.rbegin()->second;
  }

  void clear() {
    Values forgotten;
    const std::lock_guard lock(mutex_);
    values_.swap(forgotten);
  }

 private:
  using Values = std::map<std::uint64_t, std::shared_ptr<Value>>;

  std::size_t capacity_;
  std::string when_gone_;
  mutable std::mutex mutex_;
  Values values_;
  std::uint64_t last_serial_ = 0;
};

}  // namespace retrotex::viewer
