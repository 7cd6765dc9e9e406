#pragma once

#include <functional>
#include <initializer_list>

#include "inputs/places.hpp"

namespace retrotex {

/// The name under which a game looks a file up, in one letter case.
std::string lookup_name(const Input& input);

using FileTest = std::function<bool(const Input&)>;

/// Finds files by lookup_name(). It keeps only hashes, since a large mod cannot afford a second copy of its names.
class NameIndex {
 public:
  /// The lists must stay as they are while this lives.
  explicit NameIndex(std::initializer_list<std::span<const Input>> lists, const FileTest& is_wanted = {});

  /// In the order of the lists.
  std::vector<const Input*> named(std::string_view name) const;

  /// The first that passes the test, or null. It is quicker where thousands of folders have one name.
  const Input* find(std::string_view name, const FileTest& test) const;

  /// Calls `visit` with the files of each name that more than one has.
  void for_each_shared_name(const std::function<void(std::span<const Input* const>)>& visit) const;

 private:
  struct Entry {
    std::uint32_t hash;
    std::uint32_t position;

    auto operator<=>(const Entry&) const = default;
  };

  const Input& at(std::uint32_t position) const;

  std::vector<std::span<const Input>> lists_;
  std::vector<Entry> entries_;
};

}  // namespace retrotex
