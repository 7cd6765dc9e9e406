#pragma once

#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "retrotex.h"
#include "retrotex/convert.hpp"

// Each of these is a struct of retrotex.h together with the memory that it points to, so it cannot be moved.

namespace retrotex::capi {

struct Pinned {
  Pinned() = default;
  Pinned(const Pinned&) = delete;
  Pinned& operator=(const Pinned&) = delete;
};

/// Gives text the NUL that C needs, and keeps one copy of it.
class Texts : Pinned {
 public:
  const char* keep(std::string_view text);

 private:
  std::mutex mutex_;
  std::set<std::string, std::less<>> texts_;
};

class ErrorRecord : public retrotex_error {
 public:
  explicit ErrorRecord(const Finding& cause);

 private:
  Texts texts_;
};

class FindingsRecord : public retrotex_findings {
 public:
  explicit FindingsRecord(const Findings& findings);

 private:
  Texts texts_;
  std::vector<retrotex_finding> items_;
};

class InfoRecord : public retrotex_info {
 public:
  explicit InfoRecord(TextureInfo info);

  /// Null where the TXI lacks the word.
  const char* txi_value(std::string_view word) const;

 private:
  TextureInfo info_;
  FindingsRecord findings_;
  mutable Texts texts_;
};

class OutputRecord : public retrotex_output {
 public:
  explicit OutputRecord(const Converted& converted);

 private:
  Bytes file_;
  Bytes layers_picture_;
  InfoRecord info_;
  Texts texts_;
};

}  // namespace retrotex::capi
