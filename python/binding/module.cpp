// retrotex._core: one function for each call into the library. retrotex/_core.pyi gives their types.

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include "buffers.hpp"
#include "records.hpp"
#include "retrotex/batch.hpp"
#include "retrotex/mod.hpp"
#include "retrotex/system.hpp"
#include "retrotex/version.hpp"

namespace py = pybind11;

namespace retrotex::python {
namespace {

using OptionTexts = std::vector<std::pair<std::string, std::string>>;
using OptionalText = std::optional<std::string>;
using WithoutGil = py::call_guard<py::gil_scoped_release>;

template <class Work>
auto without_gil(const Work& work) {
  const py::gil_scoped_release released;
  return work();
}

ConvertOptions parse_options(const OptionTexts& texts) {
  ConvertOptions options;
  for (const auto& [name, value] : texts) set_option(options, name, value);
  return options;
}

std::optional<Game> game_named(const OptionalText& name) {
  return name ? std::optional(parse_game(*name)) : std::nullopt;
}

std::optional<Txi> parse_txi(const OptionalText& text) {
  return text ? std::optional(Txi(*text)) : std::nullopt;
}

void bind_types(py::module_& module) {
  py::class_<Bytes>(module, "Bytes", py::buffer_protocol()).def_buffer([](const Bytes& bytes) {
    return buffer_of(bytes);
  });
  py::enum_<RowOrder>(module, "RowOrder")
      .value("top_first", RowOrder::top_first)
      .value("bottom_first", RowOrder::bottom_first);
  py::enum_<Role>(module, "MapRole")
      .value("colour", Role::surface)
      .value("normal", Role::normal)
      .value("scalar", Role::scalar);
}

void bind_texture(py::module_& module) {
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
          WithoutGil());

  module.def("read", [](const py::bytes& file, const std::string& name, const OptionalText& txi, RowOrder row_order,
                        bool salvage, bool swap_aspect) {
    const Bytes shared = share(file);
    return without_gil([&] { return Texture::read(shared, {name, parse_txi(txi), row_order, salvage, swap_aspect}); });
  });
  module.def("from_array", [](const py::buffer& array, const OptionalText& txi) {
    return Texture::from_image(copy_texels(array), parse_txi(txi));
  });
}

void bind_inputs(py::module_& module) {
  py::class_<Input>(module, "Input")
      .def("path", [](const Input& input) { return path_of(input.file.path); })
      .def("name", [](const Input& input) { return text_of(input.name); })
      .def("txi_path", [](const Input& input) { return input.txi ? path_of(input.txi->path) : py::none(); })
      .def("role", [](const Input& input) { return purpose_of(input, describe_input(input)).role; })
      .def("is_texture", [](const Input& input) { return input.type == InputType::texture; })
      .def("has_failed", [](const Input& input) { return first_error(input.findings) != nullptr; })
      .def("describe", [](const Input& input) { return record_of(without_gil([&] { return describe_input(input); })); })
      .def(
          "read",
          [](Input input, std::optional<RowOrder> row_order, bool salvage, bool swap_aspect) {
            input.dds_row_order = row_order.value_or(input.dds_row_order);
            return read_input(input, {salvage, swap_aspect});
          },
          WithoutGil());

  module.def(
      "list_inputs",
      [](const std::vector<std::string>& paths, const std::vector<std::string>& match) {
        return list_inputs(paths, {.match = match});
      },
      WithoutGil());
  module.def(
      "load_texture", [](const std::string& path) { return load_texture(path); }, WithoutGil());
}

void bind_conversion(py::module_& module) {
  py::class_<Converted>(module, "Converted")
      .def("info", [](const Converted& converted) { return record_of(converted.info); })
      .def("file", [](const Converted& converted) { return converted.file; })
      .def("method", [](const Converted& converted) { return name_of(converted.method); })
      .def(
          "read",
          [](const Converted& converted, const OptionalText& txi) {
            return Texture::read(converted.file, {.name = std::string(".").append(extension_of(converted.info.kind)),
                                                  .loose_txi = parse_txi(txi),
                                                  .dds_row_order = converted.info.row_order});
          },
          WithoutGil());

  module.def("option_specs", [] {
    py::dict specs;
    for (const OptionSpec& spec : convert_option_specs()) {
      specs[text_of(spec.name)] = py::make_tuple(spec.value_name, spec.choices);
    }
    return specs;
  });
  module.def(
      "convert",
      [](const Texture& texture, const OptionTexts& options, const std::optional<Texture>& like, Role role,
         unsigned threads) {
        return convert(texture, parse_options(options), {.like = like, .role = role}, Executor(threads));
      },
      WithoutGil());
  module.def(
      "save",
      [](const Texture& texture, const std::string& path, const OptionTexts& options, bool replace,
         const std::optional<Texture>& like, Role role, unsigned threads) {
        return save_texture(texture, path, parse_options(options), replace, {.like = like, .role = role},
                            Executor(threads));
      },
      WithoutGil());
}

void bind_inspection(py::module_& module) {
  module.def("check_texture", [](const Texture& texture, const OptionalText& game, const std::string& name,
                                 unsigned threads) {
    return record_of(without_gil([&] { return check_texture(texture, game_named(game), name, Executor(threads)); }));
  });
  module.def("check_paths", [](const std::vector<std::string>& paths, const OptionalText& game,
                               const std::vector<std::string>& against, unsigned threads) {
    const CheckOptions options{game_named(game), against};
    const std::vector<CheckRecord> records = without_gil(
        [&] { return check_inputs(list_inputs(paths, {.game = options.game}), options, Executor(threads)); });
    py::list reports;
    for (const CheckRecord& record : records) reports.append(record_of(record));
    return reports;
  });
  module.def("compare", [](const Texture& first, const Texture& second, unsigned threads) {
    return record_of(without_gil([&] { return compare_textures(first, second, Executor(threads)); }));
  });
}

}  // namespace
}  // namespace retrotex::python

PYBIND11_MODULE(_core, module) {
  using namespace retrotex::python;
  retrotex::os::use_huge_pages();
  py::register_local_exception_translator(translate_exception);
  module.def("version", retrotex::version);
  bind_types(module);
  bind_texture(module);
  bind_inputs(module);
  bind_conversion(module);
  bind_inspection(module);
}
