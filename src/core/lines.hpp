#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>

namespace retrotex {

/// The lines of a text, which may end in LF, CR LF or CR.
class Lines {
 public:
  explicit Lines(std::string_view text, std::size_t offset = 0)
      : text_(text), offset_(offset), feed_(find('\n')), return_(find('\r')) {}

  /// The next line, without its end.
  std::optional<std::string_view> next() {
    if (offset_ >= text_.size()) return std::nullopt;
    // Each kind of end is sought again only once it is passed, so that a text with one kind takes linear time.
    if (feed_ < offset_) feed_ = find('\n');
    if (return_ < offset_) return_ = find('\r');
    const std::size_t end = std::min(feed_, return_);
    const std::string_view line = text_.substr(offset_, end - offset_);
    offset_ = std::min(text_.size(), end + (return_ + 1 == feed_ ? 2 : 1));
    ++number_;
    return line;
  }

  /// Where the line after the last one given starts.
  std::size_t offset() const { return offset_; }
  /// Of the last line given, counted from 1.
  std::size_t number() const { return number_; }

 private:
  std::size_t find(char end) const { return std::min(text_.find(end, offset_), text_.size()); }

  std::string_view text_;
  std::size_t offset_;
  std::size_t feed_;
  std::size_t return_;
  std::size_t number_ = 0;
};

}  // namespace retrotex
