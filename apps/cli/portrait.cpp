#include "retrotex/portrait.hpp"

#include <fmt/format.h>

#include <array>
#include <charconv>

#include "cli/console.hpp"
#include "cli/verb.hpp"
#include "common/json.hpp"
#include "common/text.hpp"

namespace retrotex::cli {
namespace {

/// The value of an option that is `Count` whole numbers with commas between them.
template <std::size_t Count>
std::array<std::uint32_t, Count> numbers_of(const Arguments& arguments, std::string_view option,
                                            std::string_view expected) {
  const std::string given = arguments.value(option);
  const std::string text = given + ',';
  std::array<std::uint32_t, Count> numbers{};
  std::size_t at = 0;
  for (std::uint32_t& number : numbers) {
    at = std::min(text.find_first_not_of(' ', at), text.size());
    const auto [end, error] = std::from_chars(text.data() + at, text.data() + text.size(), number);
    at = static_cast<std::size_t>(end - text.data()) + 1;
    if (error != std::errc() || *end != ',' || (&number == &numbers.back()) != (at == text.size())) {
      throw UsageError(fmt::format("--{} takes {}, not \"{}\"", option, expected, given));
    }
  }
  return numbers;
}

PortraitOptions portrait_options_of(const Arguments& arguments) {
  PortraitOptions options{.name = arguments.has("name") ? arguments.value("name")
                                                        : portrait_name_from(arguments.operands.front())};
  if (arguments.has("crop")) {
    const auto [x, y, width, height] = numbers_of<4>(arguments, "crop", "X,Y,W,H in pixels, such as 100,0,640,1000");
    options.crop = Crop{x, y, {width, height}};
  }
  if (arguments.has("scale")) options.scale = numbers_of<1>(arguments, "scale", "a whole number, such as 2").front();
  validate(options);
  return options;
}

int run_portrait(const Arguments& arguments) {
  if (arguments.operands.size() != 1 || !arguments.has("output"))
    throw UsageError("give one picture, and -o with a folder or a HAK");
  const std::string& path = arguments.operands.front();
  if (path == "-" && !arguments.has("name")) throw UsageError("a picture from standard input needs --name");
  const PortraitOptions options = portrait_options_of(arguments);
  BatchOptions batch{.output = arguments.value("output")};
  arguments.apply(batch_option_specs(), batch);

  FindingPrinter printer;
  const auto show = [&](const ConversionRecord& record) {
    printer.print(record.path, record.findings);
    if (arguments.has("json")) return print_result(apps::json_line(record));
    for (const std::string& output : record.outputs) print_result(printable(output) + '\n');
  };
  const Executor executor(threads_of(arguments));
  std::size_t failed = 1;
  try {
    failed = save_portraits(make_portraits(load_texture(path), options, executor), batch, executor, {.on_record = show})
                 .failed;
  } catch (const Error& error) {
    show({.path = path, .findings = {error.finding()}});
  }
  printer.finish();
  return failed > 0 ? exit_failure : exit_success;
}

}  // namespace

Verb portrait_verb() {
  return {.name = "portrait",
          .summary = "Make the five files of a Neverwinter Nights portrait from one picture",
          .usage = {"PICTURE -o OUT [options]"},
          .details =
              "It writes po_NAME_h.tga, _l, _m, _s and _t to a folder or a HAK. The picture is cropped to 16:25, "
              "scaled, and padded below with black, as the game expects.",
          .options = {{"output", "OUT", "The folder or HAK to write to", 'o'},
                      {"name", "NAME", "Up to 11 letters, digits and underscores (default: the picture's name)"},
                      {"crop", "X,Y,W,H", "The part to use, in pixels from the top left (default: the middle)"},
                      {"scale", "N", "Make each file N times as wide and tall, for NWN:EE"},
                      library_option("force"),
                      json_option(),
                      threads_option()},
          .examples = {"photo.jpg -o portraits", "photo.jpg -o mymod.hak --name aribeth --crop 40,0,160,250 --scale 2"},
          .run = run_portrait};
}

}  // namespace retrotex::cli
