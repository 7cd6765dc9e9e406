#include "inputs/usage.hpp"

#include "containers/container.hpp"
#include "core/findings/common.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "inputs/companions.hpp"
#include "inputs/reading.hpp"
#include "platform/failures.hpp"

namespace retrotex {
namespace {

References references_in(const Input& file) {
  References references;
  if (embeds_txi(file.file)) {
    // Whoever reads the texture reports what is wrong with it.
    failure_of([&] { references = references_of(embedded_txi_of(file.file).value_or(Txi()), file.name); });
    return references;
  }
  std::optional<Finding> failure = failure_of([&] {
    const std::shared_ptr<const ByteSource> source = open_input(file);
    if (source->size() > limits::model_bytes)
      throw Error(common_finding("over-limit", "it is larger than the limit of 256 MiB for a model or a table"));
    references = read_references(source->read_all(), file.relative_path);
  });
  if (!failure) return references;
  failure->severity = Severity::warning;  // No texture is the worse for it.
  return {.findings = {*failure}};
}

bool may_name_textures(const Input& file) {
  const bool has_own_txi = file.type == InputType::texture && !file.txi && embeds_txi(file.file);
  return has_own_txi || (file.type != InputType::place && can_name_textures(lower_extension(file.relative_path)));
}

}  // namespace

References references_of(const Input& input) {
  if (input.type == InputType::place) return {.findings = input.findings};
  if (input.txi) return references_in({.type = InputType::txi, .file = *input.txi, .relative_path = input.txi->path});
  return may_name_textures(input) ? references_in(input) : References();
}

Usage::Usage(std::span<const Input* const> files, const Executor& executor) {
  std::vector<const Input*> to_read;
  for (const Input* file : files) {
    if (may_name_textures(*file)) to_read.push_back(file);
  }
  std::vector<References> found(to_read.size());
  executor.for_each(to_read.size(), [&](std::size_t index) { found[index] = references_in(*to_read[index]); });
  for (std::size_t index = 0; index < found.size(); ++index) {
    if (found[index].names.empty() && found[index].findings.empty()) continue;
    referrers_.push_back({to_read[index]->file.path, std::move(found[index])});
  }
  for (const Referrer& referrer : referrers_) {
    for (const Reference& reference : referrer.references.names) {
      if (reference.use != TextureUse::material)
        mentions_[fold_case(reference.name)].push_back({&referrer, reference.use});
    }
  }
}

std::span<const Mention> Usage::mentions_of(const std::string& name) const {
  const auto found = mentions_.find(name);
  return found == mentions_.end() ? std::span<const Mention>() : found->second;
}

}  // namespace retrotex
