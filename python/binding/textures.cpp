#include <map>

#include "buffers.hpp"
#include "calls.hpp"
#include "records.hpp"
#include "retrotex/context.hpp"
#include "retrotex/plt.hpp"

namespace py = pybind11;

namespace retrotex::python {
namespace {

std::optional<Txi> parse_txi(const OptionalText& text) {
  return text ? std::optional(Txi(*text)) : std::nullopt;
}

/// What a conversion is given beside its texture and its options.
struct Context {
  std::optional<Input> origin;
  OptionalText role;  ///< It beats the origin's.
  std::optional<Texture> like;
  std::optional<Texture> layers;
  std::optional<Texture> palette;
  std::map<std::string, Texture, std::less<>> plt_palettes;  ///< They beat the origin's.

  ConvertContext applied(const Texture& texture, const ConvertOptions& options) const {
    ConvertContext context = origin ? context_of(*origin, texture, options) : ConvertContext();
    if (role) context.role = parse_role(*role);
    context.like = like;
    context.layers = layers;
    if (palette) context.table = colour_table_of(*palette);
    context.find_palette = [this, nearby = context.find_palette](std::string_view name) -> std::optional<Texture> {
      if (const auto given = plt_palettes.find(name); given != plt_palettes.end()) return given->second;
      return nearby ? nearby(name) : std::nullopt;
    };
    return context;
  }
};

/// One byte of each texel of a PLT, top row first.
Bytes plt_plane(const Texture& plt, bool wants_layers) {
  if (plt.info().kind != Kind::plt) throw UsageError("only a PLT has shades and layers");
  const Size size = plt.info().size;
  std::vector<std::uint8_t> plane(size.area());
  for (std::size_t y = 0; y < size.height; ++y) {
    const std::uint8_t* stored = plt.surface().data() + (size.height - 1 - y) * size.width * 2;
    for (std::size_t x = 0; x < size.width; ++x) {
      plane[y * size.width + x] = wants_layers ? plt_layer_of(stored[2 * x + 1]) : stored[2 * x];
    }
  }
  return Bytes(std::move(plane));
}

Texture layer_picture_of(const py::buffer& numbers) {
  Image picture = copy_texels(numbers);
  for (Rgba& texel : std::span(picture.edit().first_row, picture.size().area())) {
    if (texel.red >= plt_layer_count) {
      throw UsageError("a PLT's layers count from 0 to 9, and there is no layer " + std::to_string(texel.red));
    }
    texel = plt_layers[texel.red].mark;
  }
  return Texture::from_image(picture);
}

void bind_reading(py::module_& module) {
  py::class_<Bytes>(module, "Bytes", py::buffer_protocol()).def_buffer([](const Bytes& bytes) {
    return buffer_of(bytes);
  });
  py::enum_<RowOrder>(module, "RowOrder")
      .value("top_first", RowOrder::top_first)
      .value("bottom_first", RowOrder::bottom_first);

  py::class_<Texture>(module, "Texture")
      .def("info", [](const Texture& texture) { return record_of(texture.info()); })
      .def("surface", &Texture::surface)
      .def("level_size",
           [](const Texture& texture, std::uint32_t level) {
             const Size size = texture.level_size(level);
             return std::pair(size.width, size.height);
           })
      .def("colour_table",
           [](const Texture& texture) {
             const std::span<const Rgba> colours = texture.colour_table();
             return py::bytes(reinterpret_cast<const char*>(colours.data()), colours.size_bytes());
           })
      .def(
          "decode",
          [](const Texture& texture, std::uint32_t layer, std::uint32_t level, unsigned threads) {
            return texture.decode(layer, level, Executor(threads)).bytes();
          },
          WithoutGil())
      .def("plt_plane", plt_plane, WithoutGil());

  module.def("read", [](const py::bytes& file, const std::string& name, const OptionalText& txi,
                        std::optional<RowOrder> row_order, bool salvage, bool swap_aspect) {
    const Bytes shared = share(file);
    return without_gil([&] {
      ReadOptions options = read_options_of(ListOptions{.dds_rows = row_order}, {salvage, swap_aspect});
      options.name = name;
      options.loose_txi = parse_txi(txi);
      return Texture::read(shared, options);
    });
  });
  module.def("from_array", [](const py::buffer& array, const OptionalText& txi) {
    return Texture::from_image(copy_texels(array), parse_txi(txi));
  });
  module.def("layer_picture", layer_picture_of);
  module.def("plt_layers", [] {
    std::vector<std::pair<std::string_view, std::string_view>> layers;
    for (const PltLayer& layer : plt_layers) layers.emplace_back(layer.name, layer.palette);
    return layers;
  });
}

void bind_inputs(py::module_& module) {
  py::class_<Input>(module, "Input")
      .def(py::init(&input_named))
      .def("path", [](const Input& input) { return path_of(input.file.path); })
      .def("name", [](const Input& input) { return text_of(input.name); })
      .def("txi_path", [](const Input& input) { return input.txi ? path_of(input.txi->path) : py::none(); })
      .def("is_texture", [](const Input& input) { return input.type == InputType::texture; })
      .def("has_failed", [](const Input& input) { return first_error(input.findings) != nullptr; })
      .def("describe", [](const Input& input) { return record_of(without_gil([&] { return describe_input(input); })); })
      .def(
          "role_without_references",
          [](const Input& input, const Texture& texture) { return name_of(context_of(input, texture, {}).role); },
          WithoutGil())
      .def("purpose",
           [](const Input& input, const std::optional<Texture>& texture) {
             return record_of(without_gil([&] {
               if (input.mod) input.mod->read_references(Executor());
               return purpose_of(input, texture ? texture->info() : describe_input(input));
             }));
           })
      .def(
          "read",
          [](Input input, std::optional<RowOrder> row_order, bool salvage, bool swap_aspect) {
            if (row_order) {
              input.dds_row_order = *row_order;
              input.dds_row_source = RowOrderSource::option;
            }
            return read_input(input, {salvage, swap_aspect});
          },
          WithoutGil())
      .def(
          "read_layers",
          [](const Input& input) -> std::optional<Texture> {
            if (!input.layers) return {};
            return Texture::read(input.layers->read(), {.name = input.layers->path});
          },
          WithoutGil());

  module.def(
      "load_texture", [](const std::string& path) { return load_texture(path); }, WithoutGil());
}

void bind_conversion(py::module_& module) {
  py::class_<Converted>(module, "Converted")
      .def("info", [](const Converted& converted) { return record_of(converted.info); })
      .def("file", [](const Converted& converted) { return converted.file; })
      .def("layers_picture", [](const Converted& converted) { return converted.layers_picture; })
      .def("method", [](const Converted& converted) { return name_of(converted.method); })
      .def(
          "read",
          [](const Converted& converted, const OptionalText& txi) {
            return Texture::read(converted.file, {.name = std::string(".").append(extension_of(converted.info.kind)),
                                                  .loose_txi = parse_txi(txi),
                                                  .dds_row_order = converted.info.row_order});
          },
          WithoutGil());

  py::class_<Context>(module, "Context")
      .def(py::init<>())
      .def_readwrite("origin", &Context::origin)
      .def_readwrite("role", &Context::role)
      .def_readwrite("like", &Context::like)
      .def_readwrite("layers", &Context::layers)
      .def_readwrite("palette", &Context::palette)
      .def_readwrite("plt_palettes", &Context::plt_palettes);

  module.def(
      "convert",
      [](const Texture& texture, const OptionTexts& texts, const Context& context, unsigned threads) {
        const auto options = parse_options<ConvertOptions>(texts);
        return convert(texture, options, context.applied(texture, options), Executor(threads));
      },
      WithoutGil());
  module.def(
      "save",
      [](const Texture& texture, const std::string& path, const OptionTexts& texts, bool replace,
         const Context& context, unsigned threads) {
        const auto options = parse_options<ConvertOptions>(texts);
        return save_texture(texture, path, options, replace, context.applied(texture, options), Executor(threads));
      },
      WithoutGil());
}

void bind_inspection(py::module_& module) {
  module.def("check_texture",
             [](const Texture& texture, const OptionalText& game_name, const std::string& name, unsigned threads) {
               const std::optional<Game> game = game_name ? std::optional(parse_game(*game_name)) : std::nullopt;
               return record_of(without_gil([&] { return check_texture(texture, game, name, Executor(threads)); }));
             });
  module.def("compare", [](const Texture& first, const Texture& second, unsigned threads) {
    return record_of(without_gil([&] { return compare_textures(first, second, Executor(threads)); }));
  });
}

}  // namespace

void bind_textures(py::module_& module) {
  bind_reading(module);
  bind_inputs(module);
  bind_conversion(module);
  bind_inspection(module);
}

}  // namespace retrotex::python
