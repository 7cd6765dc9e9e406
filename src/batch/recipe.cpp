#include "batch/recipe.hpp"

#include <chrono>

#include "batch/join.hpp"
#include "codecs/colour_table.hpp"
#include "core/text.hpp"
#include "inputs/reading.hpp"
#include "platform/file_source.hpp"
#include "retrotex/plt.hpp"
#include "retrotex/version.hpp"

namespace retrotex {
namespace {

using namespace std::chrono_literals;

class Stamps {
 public:
  void add(const Input& input) {
    add(&input.file);
    add(input.txi ? &*input.txi : input.inherited_txi.get());
    add(input.layers.get());
  }

  Digest digest() const { return maker_.digest(); }
  /// False if a file could still change without its stamp showing it.
  bool are_settled() const { return are_settled_; }

 private:
  void add(const InputFile* file) {
    maker_.add(file != nullptr);
    if (file == nullptr) return;
    const auto* member = dynamic_cast<const ClosedFile*>(file->source.get());
    const os::Status status = member != nullptr   ? member->status()
                              : is_on_disk(*file) ? os::status_of(file->path)
                                                  : os::Status();
    maker_.add(stamp_of(status), member != nullptr ? member->offset() : 0);
    // Two saves within one tick of the file system's clock get the same date. FAT's tick is two seconds.
    const std::chrono::nanoseconds tick = status.modified_ns % 1'000'000'000 == 0 ? 2s : 20ms;
    const std::chrono::nanoseconds age =
        std::chrono::system_clock::now().time_since_epoch() -
        std::chrono::nanoseconds(status.touched_ns != 0 ? status.touched_ns : status.modified_ns);
    are_settled_ = are_settled_ && status.type == os::FileType::file && std::chrono::abs(age) > tick;
  }

  DigestMaker maker_;
  bool are_settled_ = true;
};

// Naming every field makes a new option fail to compile until it is added here.
void add_options(DigestMaker& maker, const ConvertOptions& options) {
  const auto& [kind, format, game, quality, mips, mip_filter, gamma, resize, max_size, flip, dither, alpha, alpha_mean,
               level, layer, sheet, colours, key] = options;
  maker.add(kind, format, game, quality, mips, mip_filter, gamma, resize, max_size, flip, dither, alpha, alpha_mean,
            level, layer, sheet, key, colours.has_value());
  if (colours) maker.add(colours->rows, colours->are_made_up);
}

void add_material(DigestMaker& maker, const Material* material) {
  maker.add(material != nullptr);
  if (material == nullptr) return;
  const std::optional<Txi>& txi = material->options.loose_txi;
  maker.add(digest_of(material->file.text()), txi.has_value(), digest_of(txi ? std::string_view(txi->text()) : ""));
}

}  // namespace

Digest stamps_of(const Input& input) {
  Stamps stamps;
  stamps.add(input);
  return stamps.digest();
}

std::vector<Recipe> recipes_of(const Task& task, const ConvertContext& context, const Batch& batch) {
  const BatchOptions& options = batch.options;
  Stamps stamps;
  DigestMaker settings;
  settings.add(version(), options.lower_case, task.is_texture());
  for (const Input* input : {task.input, task.original}) {
    if (input == nullptr) continue;
    stamps.add(*input);
    settings.add(input->dds_row_order, input->dds_row_source, input->install);
  }
  settings.add(options.repairs, task.role, task.role_otherwise, context.keeps_kind, context.is_icon_or_cursor,
               context.dds_row_order);
  for (const Image& mip : joined_mips_of(*task.input)) settings.add(digest_of(mip.bytes().text()));
  if (context.table) settings.add(context.table->colours);
  if (options.convert.colours && (context.layers || lower_extension(task.input->relative_path) == "plt")) {
    for (const PltLayer& layer : plt_layers) {
      const std::optional<Texture> palette = context.find_palette(layer.palette);
      settings.add(digest_of(palette ? palette->surface().text() : ""));
    }
  }

  std::vector<Recipe> recipes;
  for (const Output& output : task.outputs) {
    DigestMaker own = settings;
    if (task.is_texture()) add_options(own, options_for(output, batch));
    Recipe& recipe = recipes.emplace_back(Recipe{.settings = own.digest()});
    if (stamps.are_settled()) recipe.stamps = own.add(stamps.digest()).digest();
  }
  return recipes;
}

void add_contents(std::span<Recipe> recipes, const Materials& materials) {
  DigestMaker contents;
  add_material(contents, &materials.input);
  add_material(contents, materials.original ? &*materials.original : nullptr);
  add_material(contents, materials.layers ? &*materials.layers : nullptr);
  for (Recipe& recipe : recipes) recipe.contents = DigestMaker(contents).add(recipe.settings).digest();
}

}  // namespace retrotex
