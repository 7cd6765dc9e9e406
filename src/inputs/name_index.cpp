#include "inputs/name_index.hpp"

#include <algorithm>
#include <map>

#include "platform/paths.hpp"

namespace retrotex {
namespace {

std::uint32_t hash_of(std::string_view name) {
  return static_cast<std::uint32_t>(std::hash<std::string_view>()(name));
}

}  // namespace

std::string lookup_name(const Input& input) {
  return fold_case(stem_of(input.relative_path));
}

NameIndex::NameIndex(std::initializer_list<std::span<const Input>> lists, const FileTest& is_wanted) : lists_(lists) {
  std::uint32_t position = 0;
  for (const std::span<const Input> list : lists_) {
    for (const Input& input : list) {
      if (input.type != InputType::place && (!is_wanted || is_wanted(input)))
        entries_.push_back({hash_of(lookup_name(input)), position});
      ++position;
    }
  }
  std::sort(entries_.begin(), entries_.end());
}

const Input& NameIndex::at(std::uint32_t position) const {
  auto list = lists_.begin();
  for (; position >= list->size(); ++list) position -= static_cast<std::uint32_t>(list->size());
  return (*list)[position];
}

const Input* NameIndex::find(std::string_view name, const FileTest& test) const {
  const std::uint32_t hash = hash_of(name);
  for (auto entry = std::lower_bound(entries_.begin(), entries_.end(), Entry{hash, 0});
       entry != entries_.end() && entry->hash == hash; ++entry) {
    const Input& file = at(entry->position);
    if (test(file) && lookup_name(file) == name) return &file;
  }
  return nullptr;
}

std::vector<const Input*> NameIndex::named(std::string_view name) const {
  std::vector<const Input*> files;
  find(name, [&](const Input& file) {
    if (lookup_name(file) == name) files.push_back(&file);
    return false;
  });
  return files;
}

void NameIndex::for_each_shared_name(const std::function<void(std::span<const Input* const>)>& visit) const {
  for (auto first = entries_.begin(), last = first; first != entries_.end(); first = last) {
    last = std::find_if(first, entries_.end(), [&](const Entry& entry) { return entry.hash != first->hash; });
    if (last - first == 1) continue;
    std::map<std::string, std::vector<const Input*>> by_name;
    for (auto entry = first; entry != last; ++entry)
      by_name[lookup_name(at(entry->position))].push_back(&at(entry->position));
    for (const auto& [name, files] : by_name) {
      if (files.size() > 1) visit(files);
    }
  }
}

}  // namespace retrotex
