#include "inputs/companions.hpp"

#include <algorithm>
#include <map>

#include "containers/container.hpp"
#include "core/findings/batch.hpp"
#include "core/text.hpp"
#include "inputs/name_index.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

using Files = std::vector<const Input*>;

bool is_layer_picture(const Input& input) {
  return input.type == InputType::texture && lower_extension(input.relative_path) == "png" &&
         lookup_name(input).ends_with(layers_ending);
}

/// The files of one name and sort, by how near they lie. One name may be in thousands of folders.
class Nearby {
 public:
  void add(const Input* file) {
    by_place_[file->place].push_back(file);
    by_scope_.try_emplace(file->scope, file);
  }

  const Input* nearest_to(const Input& texture) const {
    if (const auto here = by_place_.find(texture.place); here != by_place_.end()) {
      const auto exact = std::ranges::find(here->second, texture.name, &Input::name);
      return exact != here->second.end() ? *exact : here->second.front();
    }
    const auto merged = by_scope_.find(texture.scope);
    return merged != by_scope_.end() ? merged->second : nullptr;
  }

 private:
  std::map<std::string_view, Files> by_place_;
  std::map<std::uint32_t, const Input*> by_scope_;
};

class Linker {
 public:
  Linker(Listed& listed, const ListOptions& options)
      : listed_(listed), options_(options), index_({listed.files, listed.neighbours}) {}

  std::unordered_set<const Input*> link() && {
    index_.for_each_shared_name([&](std::span<const Input* const> namesakes) { link_txis(namesakes); });
    link_layer_pictures();
    return std::move(taken_);
  }

 private:
  /// The same entry, open to change, if it is a listed texture or may turn out to be one.
  Input* as_texture(const Input* file) const {
    const bool is_listed = std::greater_equal<>()(file, listed_.files.data()) &&
                           std::less<>()(file, listed_.files.data() + listed_.files.size());
    const bool is_texture = file->type == InputType::texture || file->may_be_screenshot;
    return is_listed && is_texture ? &listed_.files[file - listed_.files.data()] : nullptr;
  }

  void take(Input& texture, const Input& companion) {
    if (texture.type == InputType::texture) taken_.insert(&companion);
    if (const Finding* error = first_error(companion.findings)) {
      texture.findings.push_back(failure_in(companion.file.path, *error).finding());
    }
  }

  void give_txi(Input& texture, const Input& txi) {
    texture.txi = txi.file;
    texture.hidden.insert(texture.hidden.end(), txi.hidden.begin(), txi.hidden.end());
    take(texture, txi);
  }

  void link_txis(std::span<const Input* const> namesakes) {
    Nearby txis;
    Nearby tpcs;
    for (const Input* file : namesakes) {
      if (file->type == InputType::txi) txis.add(file);
      if (file->type == InputType::texture && embeds_txi(file->file)) tpcs.add(file);
    }
    std::vector<Input*> without_txi;
    for (const Input* file : namesakes) {
      Input* texture = as_texture(file);
      if (texture == nullptr) continue;
      const Input* txi = txis.nearest_to(*texture);
      txi != nullptr ? give_txi(*texture, *txi) : without_txi.push_back(texture);
    }
    // Textures and TXIs may come as paths of their own, and still meet in the archive.
    const auto stray = std::ranges::find_if(
        namesakes, [&](const Input* file) { return file->type == InputType::txi && !taken_.contains(file); });
    const bool takes_stray = stray != namesakes.end() && options_.is_flattened && !options_.are_rivals;
    for (Input* texture : without_txi) {
      if (takes_stray) {
        give_txi(*texture, **stray);
      } else if (const Input* tpc = tpcs.nearest_to(*texture); tpc != nullptr && !embeds_txi(texture->file)) {
        texture->inherited_txi = std::make_shared<const InputFile>(tpc->file);
      }
    }
  }

  void link_layer_pictures() {
    std::map<std::pair<std::string_view, std::string>, const Input*> pictures;
    for (const Inputs* files : {&listed_.files, &listed_.neighbours}) {
      for (const Input& file : *files) {
        if (is_layer_picture(file)) pictures.try_emplace({file.place, lookup_name(file)}, &file);
      }
    }
    if (pictures.empty()) return;
    for (Input& shade : listed_.files) {
      const std::optional<Kind> kind = kind_by_extension(shade.relative_path);
      const auto picture = pictures.find({shade.place, lookup_name(shade).append(layers_ending)});
      if (picture == pictures.end() || !kind || !is_picture(*kind) || as_texture(&shade) == nullptr) continue;
      shade.layers = std::make_shared<const InputFile>(picture->second->file);
      take(shade, *picture->second);
    }
    for (Input& file : listed_.files) {
      if (!is_layer_picture(file) || taken_.contains(&file)) continue;
      file.findings.push_back(batch_finding(
          "layers-without-shade", "it is the layer picture of a PLT, and its shade picture is not among the inputs"));
    }
  }

  Listed& listed_;
  const ListOptions& options_;
  NameIndex index_;
  std::unordered_set<const Input*> taken_;
};

}  // namespace

std::string layers_path_of(std::string_view path) {
  return std::string(without_extension(path)).append(layers_ending).append(".png");
}

std::string_view without_suffix(std::string_view stem, std::span<const std::string> suffixes) {
  for (const std::string& suffix : suffixes) {
    if (suffix.size() >= stem.size()) continue;
    const std::size_t kept_bytes = stem.size() - suffix.size();
    if (fold_case(stem.substr(kept_bytes)) == fold_case(suffix)) return stem.substr(0, kept_bytes);
  }
  return stem;
}

std::unordered_set<const Input*> link_companions(Listed& listed, const ListOptions& options) {
  return Linker(listed, options).link();
}

bool embeds_txi(const InputFile& file) {
  const std::optional<Kind> kind = kind_by_extension(file.path);
  return kind && container_of(*kind).embeds_txi;
}

// With no loose TXI, KOTOR takes the trailer of a TPC of the same name, even one whose pixels are hidden.
const InputFile* settings_among(std::span<const Input* const> namesakes,
                                const std::function<bool(const InputFile&)>& counts) {
  const InputFile* tpc = nullptr;
  for (const Input* namesake : namesakes) {
    std::vector<const InputFile*> files{&namesake->file};
    for (const InputFile& hidden : namesake->hidden) files.push_back(&hidden);
    for (const InputFile* file : files) {
      const bool is_txi = lower_extension(file->path) == "txi";
      if ((!is_txi && (tpc != nullptr || !embeds_txi(*file))) || !counts(*file)) continue;
      if (is_txi) return file;
      tpc = file;
    }
  }
  return tpc;
}

}  // namespace retrotex
