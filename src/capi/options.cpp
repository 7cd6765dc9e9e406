#include "options.hpp"

#include <algorithm>
#include <array>

#include "retrotex/plt.hpp"

using namespace retrotex;

namespace {

constexpr auto reading_options = std::to_array<std::string_view>({"dds-rows", "salvage", "swap-aspect"});

bool has_option(std::span<const OptionSpec> specs, std::string_view name) {
  return std::any_of(specs.begin(), specs.end(), [&](const OptionSpec& spec) { return spec.name == name; });
}

bool is_switch(std::string_view name) {
  return std::ranges::find(batch_option_specs(), name, &OptionSpec::name)->value_name.empty();
}

}  // namespace

void retrotex_options::set(std::string_view name, std::string_view value) {
  if (name == "role") {
    role = parse_role(value);
    return;
  }
  const std::string quoted = '"' + std::string(name) + '"';
  if (name == "like" || name == "palette" || name == "layers") {
    throw UsageError(quoted + " takes a texture, through retrotex_options_set_texture()");
  }
  if (!has_option(convert_option_specs(), name) && std::ranges::count(reading_options, name) == 0) {
    throw UsageError("there is no option " + quoted + " for a texture in memory");
  }
  // Otherwise "false" would turn it on.
  if (is_switch(name) && !value.empty()) throw UsageError(quoted + " is a switch, so its value must be NULL");
  set_option(named, name, value);
}

void retrotex_options::set(std::string_view name, const Texture& texture) {
  if (name == "like") {
    like = texture;
  } else if (name == "layers") {
    layers = texture;
  } else if (name == "palette") {
    table = colour_table_of(texture);
  } else if (std::ranges::count(plt_layers, name, &PltLayer::palette) > 0) {
    plt_palettes.insert_or_assign(std::string(name), texture);
  } else {
    throw UsageError("there is no option \"" + std::string(name) + "\" that takes a texture");
  }
}

ReadOptions retrotex_options::read_options() const {
  return read_options_of(ListOptions{.game = named.convert.game, .dds_rows = named.listing.dds_rows}, named.repairs);
}

ConvertContext retrotex_options::applied_to(ConvertContext context) const {
  context.role = role.value_or(context.role);
  context.like = like;
  context.layers = layers;
  context.table = table;
  context.find_palette = [this](std::string_view name) {
    const auto found = plt_palettes.find(name);
    return found == plt_palettes.end() ? std::nullopt : std::optional(found->second);
  };
  return context;
}
