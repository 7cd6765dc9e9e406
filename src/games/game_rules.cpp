#include "games/game_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "containers/dds.hpp"
#include "containers/tga.hpp"
#include "core/byte_reader.hpp"
#include "core/findings/format.hpp"
#include "core/findings/game.hpp"
#include "games/game_profile.hpp"
#include "games/txi_rules.hpp"

namespace retrotex {
namespace {

bool is_raised(const Finding& finding, std::optional<Game> game) {
  const auto runs_on = [&](Engine engine) { return game && profile_of(*game).engine == engine; };
  if (finding == format_finding.code("missing-levels") || finding == format_finding.code("wrong-level-size"))
    return true;
  if (finding == format_finding.code("glide-rejects-header") || finding == format_finding.code("text-mode-expansion"))
    return runs_on(Engine::glide);
  return (finding == format_finding.code("xbox-swizzle") || finding == format_finding.code("wrong-extension")) &&
         runs_on(Engine::odyssey);
}

// Applies one game's rules to one file.
class Rules {
 public:
  Rules(const TextureInfo& info, const Bytes& file, const GameProfile& game, Findings& findings)
      : info_(info), txi_(txi_or_none(info)), file_(file), game_(game), findings_(findings) {}

  void apply() {
    if (!game_.loads(info_.kind)) return wrong_kind();
    if (game_.engine == Engine::glide) return voodoo();
    bioware();
    if (info_.kind == Kind::dds) dds_rows();
    if (info_.kind == Kind::tga && !file_.empty()) tga_origin(read_tga_header(file_));
    if (game_.engine != Engine::odyssey) return;
    if (info_.kind == Kind::tga && !file_.empty()) kotor_tga(read_tga_header(file_));
    if (info_.kind == Kind::tpc) kotor_tpc();
    kotor_texels();
  }

 private:
  void add(decltype(game_finding)::Code code, std::string message, std::optional<std::uint64_t> offset = {}) {
    findings_.push_back(game_finding(code, std::move(message), offset));
  }

  // Only KOTOR's behaviour has been traced.
  void add_traced(Finding finding) {
    finding.severity = game_.engine == Engine::odyssey ? Severity::error : Severity::warning;
    findings_.push_back(std::move(finding));
  }

  bool compressed() const { return is_block_format(info_.format); }
  bool square() const { return info_.size.width == info_.size.height; }
  bool mips_off() const { return txi_.number("mipmap") == 0; }
  std::string sides() const { return size_text(info_.size); }

  void wrong_kind() {
    if (info_.kind != Kind::dds || game_.engine == Engine::glide) {
      add("ignored-kind", fmt::format("{} does not load {} files", game_.title, container_of(info_.kind).title));
    } else if (game_.engine == Engine::odyssey) {
      add("standard-dds-in-kotor", fmt::format("it is a standard DDS, whose header {} misreads", game_.title), 0);
    } else {
      add("standard-dds-in-nwn", "it is a standard DDS, which only the Enhanced Edition reads", 0);
    }
  }

  void voodoo() {
    if (std::max(info_.size.width, info_.size.height) > game_.max_side) {
      add("voodoo-size", fmt::format("it is {}, and {} holds at most {} a side", sides(), game_.title, game_.max_side));
    }
    if (!game_.takes(info_.kind, info_.format)) {
      add("voodoo-format", fmt::format("{} cannot sample {}", game_.title, name_of(info_.format)));
    }
  }

  void bioware() {
    if (!game_.takes(info_.kind, info_.format)) {
      add("unlisted-format", fmt::format("{} is not known to read a {} that is {}", game_.title,
                                         container_of(info_.kind).title, name_of(info_.format)));
    } else if (info_.kind == Kind::dds && !later_dds_four_cc(file_).empty()) {
      add("unlisted-format", fmt::format("{} is not known to read a header that names {} as {}", game_.title,
                                         name_of(info_.format), later_dds_four_cc(file_)));
    }
    if (compressed() && !sides_are_powers_of_two(info_.size)) {
      add("dxt-not-power-of-two", fmt::format("it is compressed and {}, not powers of two", sides()));
    }
    if (info_.kind == Kind::dds || info_.kind == Kind::bioware_dds) skipped_dds();
    for (Finding& finding : txi_word_findings(txi_)) findings_.push_back(std::move(finding));
    if (std::optional<Finding> mismatch = txi_layout_finding(info_)) add_traced(std::move(*mismatch));
  }

  void skipped_dds() {
    const std::string_view asked = info_.layout == Layout::cube ? "a cube" : what_rules_out_dds(txi_);
    if (asked.empty()) return;
    add_traced(game_finding("skipped-dds", fmt::format("{} does not load a DDS for {}", game_.title, asked)));
  }

  void kotor_texels() {
    const std::uint32_t full_chain = full_chain_levels(info_.size);
    if (compressed() && info_.levels < full_chain && !mips_off()) {
      add_traced(format_finding(
          "short-chain", fmt::format("it has {} of {} levels and no `mipmap 0`, so {} reads past its end", info_.levels,
                                     full_chain, game_.title)));
    }
    if (compressed() && txi_.is_on("isbumpmap")) {
      if (info_.kind == Kind::tpc) {
        add("compressed-bump-map", fmt::format("it is {}, and its TXI has `isbumpmap`", name_of(info_.format)));
      } else {
        add("bump-map-in-dds", fmt::format("its TXI has `isbumpmap`, so {} takes its blocks for texels", game_.title));
      }
    }
  }

  void kotor_24_bits() {
    const bool strip = txi_.is_on("cube") && info_.layers == 1;
    if (sides_are_powers_of_two({info_.size.width, strip ? info_.size.width : info_.size.height})) return;
    add("rgb-not-power-of-two", fmt::format("it is 24-bit and {}, not powers of two", sides()));
  }

  void kotor_tpc() {
    if (info_.format == PixelFormat::rgb) kotor_24_bits();
    if (info_.format == PixelFormat::grey && !file_.empty() && ByteReader(file_, "the TPC header").u32() != 0) {
      add("grey-with-size", fmt::format("it is grey with a data size, which {} takes for compressed", game_.title), 0);
    }
    if (info_.layout == Layout::cube && compressed() && mips_off()) {
      add("cube-without-mips", "it is a compressed cube with `mipmap 0`, so every face shows the first");
    }
    if (info_.layout == Layout::flipbook && (!compressed() || !square())) {
      add("unplayable-frames", fmt::format("its frames are {} {}, and {} plays only square DXT ones", sides(),
                                           name_of(info_.format), game_.title));
    }
    if (info_.layout == Layout::flipbook && info_.format == PixelFormat::dxt5) {
      add("dxt5-flipbook", "it is a DXT5 flipbook, which was once thought to crash the game");
    }
    if (!info_.loose_txi && may_lose_first_txi_line(info_.size, info_.levels, txi_)) {
      add("txi-after-oblong-mips",
          fmt::format("it is {} with mips, so {} may lose the first line of its TXI", sides(), game_.title));
    }
  }

  void kotor_tga(const TgaHeader& header) {
    if (header.texel_bits == 24) kotor_24_bits();
    if (header.texel_bits == 15 || header.texel_bits == 16) {
      add("tga-not-loaded", fmt::format("{} does not load a 16-bit TGA", game_.title), 16);
    } else if (header.grey() && header.run_length_encoded()) {
      add("tga-not-loaded", fmt::format("{} does not load a run-length encoded grey TGA", game_.title), 2);
    }
    if (header.colour_mapped()) {
      add("tga-palette-ignored", fmt::format("it has a palette, which {} does not apply", game_.title), 2);
    }
    const unsigned palette_bytes = header.colour_map_entries * (header.colour_map_bits / 8U);
    if (header.colour_map_type == 0 && palette_bytes > 0) {
      add("tga-absent-palette",
          fmt::format("{} skips {} bytes of texels for a palette that is not there", game_.title, palette_bytes), 5);
    }
  }

  void tga_origin(const TgaHeader& header) {
    if (header.row_order() == RowOrder::top_first) {
      add_traced(game_finding("tga-origin-ignored",
                              fmt::format("its top row is first, so {} shows it upside down", game_.title), 17));
    } else if (header.right_to_left()) {
      add_traced(game_finding("tga-origin-ignored",
                              fmt::format("its rows run from the right, so {} shows it mirrored", game_.title), 17));
    }
  }

  void dds_rows() {
    const bool is_known = info_.row_order_source != RowOrderSource::guess && info_.layout != Layout::cube;
    if (!is_known || info_.row_order == game_.dds_row_order) return;
    add("dds-upside-down", fmt::format("its top row is first, so {} shows it upside down", game_.title));
  }

  const TextureInfo& info_;
  const Txi& txi_;
  const Bytes& file_;
  const GameProfile& game_;
  Findings& findings_;
};

}  // namespace

Findings raised_findings(const TextureInfo& info, std::optional<Game> game) {
  Findings raised;
  for (const Finding& finding : info.findings) {
    if (!is_raised(finding, game)) continue;
    Finding& error = raised.emplace_back(finding);
    error.severity = Severity::error;
    if (error.remedy.empty()) error.remedy = "convert it with --game";
  }
  return raised;
}

Findings game_findings(const TextureInfo& info, const Bytes& file, Game game) {
  Findings findings = raised_findings(info, game);
  Rules(info, file, profile_of(game), findings).apply();
  return findings;
}

bool suits_game(const TextureInfo& info, const Bytes& file, Game game) {
  const auto is_note = [](const Finding& finding) { return finding.severity == Severity::note; };
  return std::ranges::all_of(info.findings, is_note) && std::ranges::all_of(game_findings(info, file, game), is_note);
}

bool may_lose_first_txi_line(Size size, std::uint32_t levels, const Txi& embedded) {
  const bool has_vanishing_side = (std::min(size.width, size.height) >> (levels - 1)) == 0;
  return has_vanishing_side && !embedded.entries().empty() && embedded.entries().front().line == 1;
}

Findings name_findings(std::string_view stem, Game game) {
  const GameProfile& profile = profile_of(game);
  if (profile.engine == Engine::glide || stem.size() <= longest_name_bytes) return {};
  return {game_finding("long-name", fmt::format("the name has {} bytes, and {} keeps at most {}", stem.size(),
                                                profile.title, longest_name_bytes))};
}

}  // namespace retrotex
