#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "retrotex/export.hpp"

namespace retrotex {

/// Runs parallel loops. No result in this library depends on the number of threads.
class RETROTEX_API Executor {
 public:
  /// `threads` counts the caller's own; 0 means one for each core. They start when a loop first needs them.
  explicit Executor(unsigned threads = 0);
  ~Executor();
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;

  /// Runs everything on the calling thread.
  static const Executor& serial();

  unsigned threads() const;

  /// Calls `body(0)` to `body(count - 1)`, starting them in order, and returns when all are done. Loops may nest, and
  /// several threads may run loops at once. After an exception no further call starts, and it is thrown again here.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& body) const;

 private:
  class Pool;
  std::unique_ptr<Pool> pool_;
};

}  // namespace retrotex
