#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "cli/console.hpp"
#include "cli/verb.hpp"
#include "viewer/viewer.hpp"

namespace retrotex::cli {
namespace {

std::uint16_t port_of(const Arguments& arguments) {
  if (!arguments.has("port")) return 0;
  const std::string text = arguments.value("port");
  std::uint16_t port = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), port);
  if (error == std::errc() && end == text.data() + text.size()) return port;
  throw UsageError(fmt::format("--port takes a number from 0 to 65535, not \"{}\"", text));
}

int run_view(const Arguments& arguments) {
  if (std::count(arguments.operands.begin(), arguments.operands.end(), "-") > 0) {
    throw UsageError("view cannot read standard input; name a file");
  }
  viewer::ViewerOptions options{
      .inputs = arguments.operands, .port = port_of(arguments), .opens_browser = !arguments.has("no-browser")};
  if (arguments.has("game")) options.game = parse_game(arguments.value("game"));
  viewer::run_viewer(options, [](const std::string& url, bool in_browser) {
    print_message(in_browser ? "The viewer is opening in your browser, at this address. Press Ctrl-C here to stop it.\n"
                             : "Open this address in a browser. Press Ctrl-C here to stop the viewer.\n");
    print_result(url + '\n');
  });
  return exit_success;
}

}  // namespace

Verb view_verb() {
  return {.name = "view",
          .summary = "Browse, inspect and convert textures in your browser",
          .usage = {"[INPUT...] [options]"},
          .details =
              "The page is served to this computer only, at an address that is secret and new each time. With no "
              "INPUT, choose one in the page or drop files on it.",
          .options = {{"game", "GAME", "Start with this game's rules for findings, and its row order for standard DDS"},
                      {"port", "N", "Listen on this port (default: any free one)"},
                      {"no-browser", "", "Only print the address"}},
          .examples = {"Override", "swpc_tex_tpa.erf --game kotor"},
          .run = run_view};
}

}  // namespace retrotex::cli
