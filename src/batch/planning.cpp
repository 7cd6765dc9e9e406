#include "batch/planning.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "convert/decide.hpp"
#include "core/findings/batch.hpp"
#include "core/text.hpp"
#include "games/game_profile.hpp"
#include "games/game_rules.hpp"
#include "inputs/mod_data.hpp"
#include "inputs/places.hpp"
#include "inputs/reading.hpp"
#include "inputs/roles.hpp"
#include "platform/paths.hpp"
#include "retrotex/context.hpp"

namespace retrotex {
namespace {

// Smaller outputs are counted as they are made. It would take thousands of them to fill an archive.
constexpr std::uint64_t least_area_worth_sizing = 1024 * 1024;

bool uses_roles(const ConvertOptions& options) {
  return options.game && profile_of(*options.game).engine != Engine::glide;
}

RoleChoice role_for(const Input& input, const TextureInfo& info, const ConvertOptions& options) {
  return choose_role(input, info, uses_roles(options) ? Evidence::names_and_references : Evidence::names);
}

void check_name(Task& task, const std::string& name, const Batch& batch) {
  const std::optional<Game> game = batch.options.convert.game;
  if (!game || batch.target.type == Target::Type::stream || !load_rank(name, *game)) return;
  const std::optional<Resource> member = batch.target.type == Target::Type::archive ? resource_of(name) : std::nullopt;
  const Findings findings = name_findings(member ? member->name : stem_of(name), *game);
  if (const Finding* error = first_error(findings)) throw Error(*error);
  task.findings.insert(task.findings.end(), findings.begin(), findings.end());
}

void assign_role(Task& task, const TextureInfo& info, const Batch& batch) {
  const RoleChoice choice = role_for(*task.input, info, batch.options.convert);
  task.role = choice.role;
  task.keeps_kind = task.keeps_kind || choice.is_left_alone;
  // The texels can wait for the conversion, unless the output's kind depends on them.
  if (choice.otherwise == Role::interface_art && uses_roles(batch.options.convert)) {
    task.role = choice.confirmed(read_input(*task.input, batch.options.repairs));
  } else {
    task.role_otherwise = choice.otherwise;
  }
}

// `--layer` and `--level` narrow the split. One that the texture lacks is kept, for the conversion to refuse.
std::vector<Output> split_outputs(const TextureInfo& info, const ConvertOptions& options, const std::string& stem,
                                  std::string_view extension) {
  std::vector<Output> outputs;
  for (std::uint32_t layer_step = 0; layer_step < (options.layer ? 1 : info.layers); ++layer_step) {
    for (std::uint32_t level_step = 0; level_step < (options.level ? 1 : info.levels); ++level_step) {
      const std::uint32_t layer = options.layer.value_or(layer_step);
      const std::uint32_t level = options.level.value_or(level_step);
      outputs.push_back({fmt::format("{}-{}-{}.{}", stem, layer, level, extension), layer, level});
    }
  }
  return outputs;
}

void name_texture_outputs(Task& task, const Batch& batch) {
  const std::string& path = task.input->relative_path;
  const std::string& given_name = batch.target.file_name;
  const TextureInfo info = describe_input(*task.input, batch.options.repairs);
  const std::optional<TextureInfo> original = describe_original(task);
  const TextureInfo* const original_info = original ? &*original : nullptr;
  assign_role(task, info, batch);
  const ConvertOptions options = options_for({}, batch);
  const ConvertContext context = context_for(task, batch);
  const std::string extension = !given_name.empty()
                                    ? context.extension
                                    : std::string(extension_of(target_kind(info, original_info, options, context)));
  const std::string stem(without_extension(!given_name.empty()        ? given_name
                                           : task.is_named_after_file ? without_extension(path)
                                                                      : path));
  task.stem_size = stem.size();
  if (batch.options.split) {
    task.outputs = split_outputs(info, batch.options.convert, stem, extension);
  } else {
    const std::string name = stem + "." + extension;
    task.outputs = {{!given_name.empty() ? given_name : ascii_lower(name) == ascii_lower(path) ? path : name}};
  }
  for (Output& output : task.outputs) {
    output.name = batch.destination().name_for(output.name);
    check_name(task, output.name, batch);
  }
  require_hides_nothing(task, batch);
  if (batch.target.type == Target::Type::archive && info.size.area() >= least_area_worth_sizing) {
    task.least_bytes = decide_from_headers(info, original_info, options, context).least_file_bytes;
  }
}

void name_outputs(Task& task, const Batch& batch) {
  if (!batch.options.move_originals.empty() && !is_on_disk(task.input->file)) {
    throw Error(batch_finding("cannot-move", "it is not a file, so it cannot be moved"));
  }
  if (task.is_texture()) return name_texture_outputs(task, batch);
  task.outputs = {{batch.destination().name_for(task.input->relative_path)}};
  if (batch.target.type == Target::Type::archive) task.least_bytes = open_input(*task.input)->size();
}

// The mod's own palettes come before the game's.
std::optional<Texture> palette_for(const Input& input, std::string_view name) {
  if (!input.mod) return {};
  const ModData& mod = input.mod->data();
  for (const std::vector<const Input*>& files : {mod.files_named(name), mod.files_around_named(name)}) {
    for (const Input* file : files) {
      if (file->type != InputType::texture) continue;
      try {
        return read_input(*file);
      } catch (const Error& error) {
        throw failure_in(file->file.path, error.finding());
      }
    }
  }
  return {};
}

}  // namespace

bool Batch::is_for_nwn() const {
  return options.convert.game && profile_of(*options.convert.game).engine == Engine::aurora;
}

ConvertOptions options_for(const Output& output, const Batch& batch) {
  ConvertOptions options = batch.options.convert;
  if (!batch.options.split) return options;
  options.kind = options.kind.value_or(kind_by_extension(batch.target.file_name).value_or(Kind::png));
  options.layer = output.layer;
  options.level = output.level;
  return options;
}

ConvertContext context_for(const Task& task, const Batch& batch) {
  return {.table = batch.table,
          .role = task.role,
          .extension = lower_extension(batch.target.file_name),
          .dds_row_order = batch.destination().dds_row_order(),
          .keeps_kind = task.keeps_kind,
          // Deciding asks only whether there is a layer picture. It is read with the input.
          .layers = task.input->layers ? std::optional(Texture::from_image(Image({1, 1}, Rgba{}))) : std::nullopt,
          .find_palette = [input = task.input](std::string_view name) { return palette_for(*input, name); },
          .is_icon_or_cursor =
              batch.is_for_nwn() && !what_needs_tga(*task.input, task.role, *batch.options.convert.game).empty()};
}

void plan_tasks(std::span<Task> tasks, const Batch& batch) {
  const auto texture = std::ranges::find_if(tasks, &Task::is_texture);
  if (uses_roles(batch.options.convert) && texture != tasks.end() && texture->input->mod)
    texture->input->mod->read_references(batch.executor);
  if (batch.originals != nullptr) match_originals(tasks, batch);
  keep_twins(tasks, batch);
  settle_inherited_txis(tasks, batch);
  batch.executor.for_each(tasks.size(),
                          [&](std::size_t index) { tasks[index].plan([&] { name_outputs(tasks[index], batch); }); });
  resolve_clashes(tasks, batch);
  batch.writer.prepare(tasks);
}

ConvertContext context_of(const Input& input, const Texture& texture, const ConvertOptions& options) {
  // It may have been listed for no game, yet only NWN has palettes.
  Input in_game = input;
  if (options.game) in_game.install = options.game;
  const RoleChoice choice = role_for(in_game, texture.info(), options);
  const Role role = choice.confirmed(texture);
  return {.role = role,
          .keeps_kind = choice.is_left_alone,
          .find_palette = [&input](std::string_view name) { return palette_for(input, name); },
          .is_icon_or_cursor = options.game && !what_needs_tga(input, role, *options.game).empty()};
}

}  // namespace retrotex
