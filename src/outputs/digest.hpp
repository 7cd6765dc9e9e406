#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>

#include "core/byte_source.hpp"
#include "platform/os.hpp"

struct XXH3_state_s;

namespace retrotex {

/// A hash that tells whether something is as it was.
using Digest = std::uint64_t;

/// It matches nothing, not even itself.
inline constexpr Digest unknown_digest = 0;

inline bool is_same(Digest first, Digest second) {
  return first != unknown_digest && first == second;
}

Digest digest_of(std::string_view bytes);
/// Throws Error.
Digest digest_of(const ByteSource& source);

/// A stamp stands for a file's size, dates and identity. It shows without a read that the bytes are still the same.
Digest stamp_of(const os::Status& status);

/// Makes one digest of several values.
class DigestMaker {
 public:
  template <class... Values>
  DigestMaker& add(const Values&... values) {
    (add_one(values), ...);
    return *this;
  }

  Digest digest() const { return digest_of(bytes_); }

 private:
  template <class Value>
  void add_one(const Value& value) {
    if constexpr (std::is_floating_point_v<Value> ||
                  (std::has_unique_object_representations_v<Value> && !std::is_same_v<Value, std::string_view>)) {
      bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else if constexpr (requires { value.has_value(); }) {
      add_one(value.has_value());
      if (value) add_one(*value);
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
      add_one(value.size());
      bytes_.append(value);
    } else {
      add_one(value.size());
      for (const auto& element : value) add_one(element);
    }
  }

  std::string bytes_;
};

/// Passes on another source's bytes, and takes their digest as they go by, so that a copied file is read only once.
/// One thread at a time may use it.
class DigestingSource final : public ByteSource {
 public:
  explicit DigestingSource(std::shared_ptr<const ByteSource> source) : source_(std::move(source)) {}

  std::uint64_t size() const override { return source_->size(); }
  /// Reads what has not been read yet. Throws Error.
  Digest digest() const;

 private:
  struct FreeState {
    void operator()(XXH3_state_s* state) const;
  };

  Bytes read_inside(std::uint64_t offset, std::size_t size_bytes) const override;

  std::shared_ptr<const ByteSource> source_;
  mutable std::unique_ptr<XXH3_state_s, FreeState> state_;
  mutable std::uint64_t digested_bytes_ = 0;
  mutable Digest digest_ = digest_of("");
};

}  // namespace retrotex
