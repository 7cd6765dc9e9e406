#include "containers/tpc_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>

#include "containers/tpc_trailer.hpp"
#include "core/findings/format.hpp"

namespace retrotex {
namespace {

constexpr std::uint32_t cube_faces = 6;
constexpr std::uint32_t rounded_block_bytes = 16;

struct Frames {
  Size grid;
  Size size;
  std::uint32_t levels = 0;
};

// The size field must be exactly what these frames take, with some number of levels.
std::optional<Frames> frames_that_fit(Size grid, const TpcHeader& header, const Encoding& encoding) {
  const Size size{header.sheet.width / grid.width, header.sheet.height / grid.height};
  const std::uint32_t levels = levels_that_fit(encoding, size, header.data_size / grid.area());
  if (grid.area() * chain_bytes(encoding, size, levels) != header.data_size) return std::nullopt;
  return Frames{grid, size, levels};
}

std::optional<Frames> frames_named_by(const std::optional<Txi>& txi, const TpcHeader& header,
                                      const Encoding& encoding) {
  if (!txi || (!txi->number("numx") && !txi->number("numy"))) return std::nullopt;
  const double across = txi->number("numx").value_or(1);
  const double down = txi->number("numy").value_or(1);
  if (across < 1 || down < 1 || across > header.sheet.width || down > header.sheet.height) return std::nullopt;
  return frames_that_fit({static_cast<std::uint32_t>(across), static_cast<std::uint32_t>(down)}, header, encoding);
}

// The game takes only square frames with full chains, and at most one such grid fits.
std::optional<Frames> guess_frames(const TpcHeader& header, const Encoding& encoding) {
  const Size sheet = header.sheet;
  for (std::uint32_t side = std::min(sheet.width, sheet.height); side > 0; --side) {
    if (sheet.width % side != 0 || sheet.height % side != 0) continue;
    const std::optional<Frames> frames = frames_that_fit({sheet.width / side, sheet.height / side}, header, encoding);
    if (frames && frames->levels == full_chain_levels(frames->size)) return frames;
  }
  return std::nullopt;
}

// Some writers put the length of plain texels in the size field, where the game takes any length to mean blocks.
std::optional<Encoding> sized_plain_encoding(const TpcHeader& header, const Encoding& blocks) {
  Encoding plain = Encoding::of(blocks.format == PixelFormat::dxt1 ? PixelFormat::rgb : PixelFormat::rgba);
  if (header.data_size != surface_bytes(plain, header.sheet)) return std::nullopt;
  if (header.data_size == surface_bytes(blocks, header.sheet)) return std::nullopt;
  return plain;
}

// One level is counted, and yet the size field is far larger, and no slip: it fits frames, or texels go on.
bool has_lost_its_grid(const TpcHeader& header, const Encoding& encoding, const ByteSource& file) {
  const std::uint64_t sheet_bytes = surface_bytes(encoding, header.sheet);
  return header.level_count <= 1 && header.data_size > std::max<std::uint64_t>(sheet_bytes, rounded_block_bytes) &&
         header.data_size != chain_bytes(encoding, header.sheet, full_chain_levels(header.sheet)) &&
         !sized_plain_encoding(header, encoding) &&
         (guess_frames(header, encoding) || !texels_can_end_at(file, TpcHeader::size_bytes + sheet_bytes));
}

std::optional<Frames> refuse_or_guess_frames(ParsedHeader& parsed, const TpcHeader& header, const ByteSource& file,
                                             const ReadOptions& options) {
  const std::uint64_t present = file.size() - TpcHeader::size_bytes;
  Finding damage =
      present < header.data_size
          ? format_finding("missing-pixels",
                           fmt::format("the frames need {} bytes at offset {} but {} remain", header.data_size,
                                       TpcHeader::size_bytes, present),
                           TpcHeader::size_bytes)
          : format_finding(
                "flipbook-grid",
                fmt::format("the {} bytes of texels are frames, but no TXI has a numx and numy that fit them",
                            header.data_size),
                0);
  const std::optional<Frames> frames = guess_frames(header, parsed.encoding);
  if (frames)
    damage.message += fmt::format("; the size fits numx {} and numy {}", frames->grid.width, frames->grid.height);
  if (!options.salvage) throw Error(std::move(damage));
  parsed.report(format_finding("salvaged", damage.message, damage.offset));
  return frames;
}

std::optional<Frames> find_frames(ParsedHeader& parsed, const TpcHeader& header, const ByteSource& file,
                                  const ReadOptions& options) {
  const Encoding& encoding = parsed.encoding;
  const std::uint64_t sheet_bytes = surface_bytes(encoding, header.sheet);
  const bool larger = header.data_size > sheet_bytes;
  if (!larger && (header.data_size < sheet_bytes || header.level_count > 1)) return std::nullopt;

  const std::optional<Txi> embedded = txi_at(file, TpcHeader::size_bytes + header.data_size);
  std::optional<Frames> frames = frames_named_by(embedded, header, encoding);
  // Frames of one level take as many bytes as the sheet would. The game reads frames if the TXI animates them.
  if (!larger) return embedded && embedded->value("proceduretype") == "cycle" ? frames : std::nullopt;
  if (!frames) frames = frames_named_by(options.loose_txi, header, encoding);
  if (frames || !has_lost_its_grid(header, encoding, file)) return frames;
  return refuse_or_guess_frames(parsed, header, file, options);
}

// A plain texture may be six times as high as it is wide, too.
bool is_cube(const TpcHeader& header, const Encoding& encoding, const ByteSource& file, const ReadOptions& options) {
  if (header.sheet.height != cube_faces * header.sheet.width) return false;
  const Size face{header.sheet.width, header.sheet.width};
  const std::uint32_t levels = std::clamp<std::uint32_t>(header.level_count, 1, full_chain_levels(face));
  const std::optional<Txi> txi = txi_at(file, TpcHeader::size_bytes + cube_faces * chain_bytes(encoding, face, levels));
  if (txi && txi->is_on("cube")) return true;
  if (header.data_size != 0) return header.data_size != surface_bytes(encoding, header.sheet);
  if (header.level_count > 1) return header.level_count == levels;
  return options.loose_txi && options.loose_txi->is_on("cube");
}

void check_data_size(ParsedHeader& parsed, const TpcHeader& header) {
  const std::uint64_t computed = surface_bytes(parsed.encoding, parsed.info.size);
  const bool blocks = is_block_format(parsed.encoding.format);
  if (header.data_size == (blocks ? computed : 0)) return;
  const std::string message =
      fmt::format("the size field is {}, where {} is usual", header.data_size, blocks ? computed : 0);
  const bool known_habit =
      header.data_size == (blocks ? std::max<std::uint64_t>(computed, rounded_block_bytes) : computed);
  parsed.report(known_habit ? format_finding("unusual-data-size", message, 0)
                            : format_finding("wrong-data-size", message, 0));
}

void lay_out_frames(ParsedHeader& parsed, const Frames& frames) {
  TextureInfo& info = parsed.info;
  info.size = checked_size(frames.size.width, frames.size.height, TpcHeader::sheet_offset);
  info.layout = Layout::flipbook;
  info.grid = frames.grid;
  info.layers = checked_frame_count(frames.grid, TpcHeader::sheet_offset);
  info.levels = parsed.stored_levels = frames.levels;
}

void lay_out_faces_or_picture(ParsedHeader& parsed, const TpcHeader& header, const ByteSource& file,
                              const ReadOptions& options) {
  TextureInfo& info = parsed.info;
  if (is_cube(header, parsed.encoding, file, options)) {
    info.layout = Layout::cube;
    info.layers = cube_faces;
  }
  info.size = checked_size(header.sheet.width, header.sheet.height / info.layers, TpcHeader::sheet_offset);
  parsed.set_level_count(header.level_count, TpcHeader::level_count_offset);
  check_data_size(parsed, header);
}

// A file that is cut short loses its TXI first, and faces or frames mean nothing to the game without it.
void restore_layout_lines(ParsedHeader& parsed) {
  const TextureInfo& info = parsed.info;
  Txi txi = info.embedded_txi.value_or(Txi());
  if (info.layout == Layout::cube && !txi.is_on("cube")) txi.set("cube", "1");
  if (info.layout == Layout::flipbook) {
    if (!txi.value("proceduretype")) txi.set("proceduretype", "cycle");
    if (txi.number("numx") != info.grid.width) txi.set("numx", std::to_string(info.grid.width));
    if (txi.number("numy") != info.grid.height) txi.set("numy", std::to_string(info.grid.height));
  }
  if (txi == info.embedded_txi) return;
  parsed.report(format_finding("salvaged", fmt::format("the TXI gets the lines that a {} needs", name_of(info.layout)),
                               parsed.end()));
  parsed.info.embedded_txi = std::move(txi);
}

}  // namespace

void read_tpc_layout(ParsedHeader& parsed, const TpcHeader& header, const ByteSource& file,
                     const ReadOptions& options) {
  const bool blocks = is_block_format(parsed.encoding.format);
  if (const std::optional<Frames> frames = blocks ? find_frames(parsed, header, file, options) : std::nullopt) {
    lay_out_frames(parsed, *frames);
  } else {
    if (blocks) parsed.set_encoding(sized_plain_encoding(header, parsed.encoding).value_or(parsed.encoding));
    lay_out_faces_or_picture(parsed, header, file, options);
  }
  read_levels_and_txi(parsed, header.level_count, file, options);
  if (options.salvage &&
      (parsed.has(format_finding.code("salvaged")) || parsed.has(format_finding.code("missing-levels"))))
    restore_layout_lines(parsed);
}

}  // namespace retrotex
