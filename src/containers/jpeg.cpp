// The only file that calls libjpeg, which reports errors by longjmp.

#include "containers/jpeg.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>
#include <new>
#include <string>
#include <utility>
#include <vector>

// jpeglib.h needs <cstdio> before it, and jerror.h needs jpeglib.h.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "containers/picture.hpp"
#include "core/buffer.hpp"
#include "core/byte_reader.hpp"
#include "core/findings/common.hpp"
#include "core/limits.hpp"

namespace retrotex {
namespace {

constexpr std::uint8_t exif_marker = 0xE1, scan_marker = 0xDA, end_marker = 0xD9;
constexpr std::string_view exif_signature("Exif\0\0", 6);

// What EXIF's orientations 1 to 8 ask for.
constexpr auto exif_turns = std::to_array<Reorientation>({
    {},
    {.from_right = true},
    {.from_right = true, .from_bottom = true},
    {.from_bottom = true},
    {.transposes = true},
    {.from_bottom = true, .transposes = true},
    {.from_right = true, .from_bottom = true, .transposes = true},
    {.from_right = true, .transposes = true},
});

struct JpegHeader {
  Size stored_size;
  std::uint8_t components = 0;
  bool is_progressive = false;
  std::uint32_t orientation = 0;  // 0 if there is none.
  std::uint64_t scan_offset = 0;

  Reorientation turn() const { return exif_turns.at(std::max(orientation, 1U) - 1); }
  PixelFormat format() const { return components == 1 ? PixelFormat::grey : PixelFormat::rgb; }
};

// Cameras and editors write broken EXIF data often enough that it must cost no picture.
std::uint32_t exif_orientation(std::string_view tiff) {
  const bool is_big_endian = tiff.starts_with("MM");
  const auto number = [&](std::uint64_t offset, std::size_t size_bytes) {
    std::uint32_t value = 0;
    for (std::size_t byte = 0; byte < size_bytes && offset + size_bytes <= tiff.size(); ++byte) {
      value = value << 8 | static_cast<std::uint8_t>(tiff[offset + (is_big_endian ? byte : size_bytes - 1 - byte)]);
    }
    return value;
  };
  const std::uint64_t directory = number(4, 4);
  const std::uint64_t end = std::min<std::uint64_t>(directory + 2 + 12 * number(directory, 2), tiff.size());
  for (std::uint64_t entry = directory + 2; entry < end; entry += 12) {
    if (number(entry, 2) != 0x112) continue;
    const std::uint32_t orientation = number(entry + 8, number(entry + 2, 2) == 4 ? 4 : 2);
    return orientation <= exif_turns.size() ? orientation : 0;
  }
  return 0;
}

std::uint32_t big_endian_u16(ByteReader& reader) {
  const ByteSpan bytes = reader.take(2);
  return bytes[0] << 8 | bytes[1];
}

bool starts_frame(std::uint8_t marker) {
  return marker >> 4 == 0xC && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}

void read_frame_header(std::uint8_t marker, ByteReader reader, JpegHeader& header) {
  const std::uint64_t offset = reader.offset();
  if ((marker & 7) > 2) refuse_unsupported_picture("a lossless or hierarchical JPEG", offset);
  if (const int bits = reader.u8(); bits != 8) refuse_unsupported_picture(fmt::format("a {}-bit JPEG", bits), offset);
  const std::uint32_t height = big_endian_u16(reader);
  header.stored_size = checked_size(big_endian_u16(reader), height, offset + 1);
  header.components = reader.u8();
  header.is_progressive = (marker & 7) == 2;
  if (header.components == 1 || header.components == 3 || header.components == 4) return;
  refuse_unsupported_picture(fmt::format("a JPEG of {} channels", header.components), offset + 5);
}

// Gives the offset after the next marker. As libjpeg does, this passes over stray bytes and padding.
std::uint64_t skip_to_marker(const ByteSource& file, std::uint64_t offset, std::uint8_t& marker) {
  for (std::uint8_t previous = 0;;) {
    const Bytes piece = file.read(offset, 256);
    if (piece.empty()) throw Error(truncation("the JPEG's next marker", offset, 2, 0));
    for (const std::uint8_t byte : piece.span()) {
      ++offset;
      marker = byte;
      if (std::exchange(previous, byte) == 0xFF && byte != 0xFF && byte > 1 && byte >> 3 != 0xD0 >> 3) return offset;
    }
  }
}

JpegHeader read_jpeg_header(const ByteSource& file) {
  JpegHeader header;
  std::uint8_t marker = 0;
  std::uint64_t offset = skip_to_marker(file, 2, marker);
  while (marker != scan_marker && marker != end_marker) {
    ByteReader length(file.read(offset, 2), "a JPEG segment", offset);
    const std::uint32_t size_bytes = std::max(big_endian_u16(length), 2U) - 2;
    offset += 2;
    if (starts_frame(marker) && header.components == 0) {
      read_frame_header(marker, {file.read(offset, size_bytes), "the JPEG's frame header", offset}, header);
    } else if (marker == exif_marker && header.orientation == 0) {
      const Bytes segment = file.read(offset, size_bytes);
      if (segment.text().starts_with(exif_signature)) {
        header.orientation = exif_orientation(segment.text().substr(exif_signature.size()));
      }
    }
    offset = skip_to_marker(file, offset + size_bytes, marker);
  }
  if (header.components == 0 || marker == end_marker) {
    throw Error(picture_finding("picture-bad-header", "the JPEG holds no picture", offset));
  }
  header.scan_offset = offset;
  // Huffman codes take at least a bit for 64 texels, whatever the number of channels.
  require_plausible_size(header.stored_size, header.stored_size.area(), offset, file.size() - offset);
  return header;
}

TextureInfo jpeg_info(const JpegHeader& header) {
  const Size stored = header.stored_size;
  TextureInfo info =
      picture_info(header.format(), header.turn().transposes ? Size{stored.height, stored.width} : stored);
  const char* const colour = header.components == 4 ? "CMYK" : header.components == 3 ? "colour" : "grey";
  info.header = {{"channels", fmt::format("{} ({})", header.components, colour)},
                 {"progressive", header.is_progressive ? "yes" : "no"}};
  if (header.orientation != 0) info.header.push_back({"EXIF orientation", std::to_string(header.orientation)});
  return info;
}

// Photoshop stores how much light each ink lets through, and other writers follow it.
void inks_to_rgb(const std::uint8_t* inks, MutableByteSpan rgb) {
  for (std::size_t at = 0; at < rgb.size(); at += 3, inks += 4) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      rgb[at + channel] = static_cast<std::uint8_t>((inks[channel] * inks[3] + 127) / 255);
    }
  }
}

// A longjmp runs no destructors, so all that has one, or that must outlast the jump, is a member.
class JpegDecoder {
 public:
  JpegDecoder(const JpegHeader& header, bool salvages)
      : header_(header), salvages_(salvages), inks_(header.components == 4 ? 4 * header.stored_size.width : 0) {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = on_error;
    errors_.emit_message = on_message;
    progress_.progress_monitor = on_progress;
  }
  ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;

  /// Gives the number of rows that were filled in.
  std::uint32_t run(ByteSpan file, MutableByteSpan texels) {
    if (setjmp(jump_) == 0) read_rows(file, texels);
    if (errors_.msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
    if (has_too_many_scans()) {
      throw Error(
          common_finding("over-limit", fmt::format("the JPEG is past the limit of {} scans", limits::jpeg_scans)));
    }
    return rows_;
  }

  /// The first that was met, or empty.
  std::string damage() const { return damage_.data(); }

 private:
  static JpegDecoder& of(j_common_ptr jpeg) { return *static_cast<JpegDecoder*>(jpeg->client_data); }

  [[noreturn]] static void on_error(j_common_ptr jpeg) {
    of(jpeg).note_damage(jpeg);
    std::longjmp(of(jpeg).jump_, 1);
  }

  static void on_message(j_common_ptr jpeg, int level) {
    if (level >= 0 || !of(jpeg).means_lost_texels(jpeg->err->msg_code)) return;
    if (!of(jpeg).salvages_) on_error(jpeg);
    of(jpeg).note_damage(jpeg);
  }

  // Each scan of a progressive file passes over the whole picture, and may take only a few bytes.
  static void on_progress(j_common_ptr jpeg) {
    if (of(jpeg).has_too_many_scans()) on_error(jpeg);
  }

  bool has_too_many_scans() const { return std::cmp_greater(jpeg_.input_scan_number, limits::jpeg_scans); }

  bool means_lost_texels(int warning) const {
    // A single Huffman scan that is cut short gives another warning too. This one alone means a missing end marker.
    if (warning == JWRN_JPEG_EOF) return !has_one_huffman_scan_;
    return warning != JWRN_EXTRANEOUS_DATA && warning != JWRN_JFIF_MAJOR && warning != JWRN_ADOBE_XFORM &&
           warning != JWRN_NOT_SEQUENTIAL;
  }

  void note_damage(j_common_ptr jpeg) {
    if (damage_[0] == '\0') errors_.format_message(jpeg, damage_.data());
  }

  void read_rows(ByteSpan file, MutableByteSpan texels) {
    jpeg_create_decompress(&jpeg_);
    jpeg_.progress = &progress_;
    jpeg_mem_src(&jpeg_, file.data(), static_cast<unsigned long>(file.size()));
    jpeg_read_header(&jpeg_, TRUE);
    const Size size = header_.stored_size;
    if (Size{jpeg_.image_width, jpeg_.image_height} != size || jpeg_.num_components != header_.components) {
      ERREXIT(&jpeg_, JERR_SOF_DUPLICATE);
    }
    has_one_huffman_scan_ = jpeg_has_multiple_scans(&jpeg_) == FALSE && jpeg_.arith_code == FALSE;
    jpeg_start_decompress(&jpeg_);
    const std::size_t row_bytes = texels.size() / size.height;
    for (; rows_ < size.height; ++rows_) {
      const MutableByteSpan row = texels.subspan(rows_ * row_bytes, row_bytes);
      JSAMPROW into = inks_.empty() ? row.data() : inks_.data();
      jpeg_read_scanlines(&jpeg_, &into, 1);
      if (!inks_.empty()) inks_to_rgb(inks_.data(), row);
    }
  }

  const JpegHeader& header_;
  bool salvages_;
  std::vector<std::uint8_t> inks_;
  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  std::jmp_buf jump_{};
  std::array<char, JMSG_LENGTH_MAX> damage_{};
  bool has_one_huffman_scan_ = false;
  std::uint32_t rows_ = 0;
};

TextureData read_jpeg(const Bytes& file, const ReadOptions& options) {
  const JpegHeader header = read_jpeg_header(MemorySource(file));
  TextureData texture{.info = jpeg_info(header), .encoding = Encoding::of(header.format())};
  Buffer texels(texture.info.memory_bytes);
  JpegDecoder decoder(header, options.salvage);
  const std::uint32_t rows = decoder.run(file.span(), texels.span());
  if (!decoder.damage().empty()) {
    const std::string damage = fmt::format("the bytes of the picture cannot be decoded ({})", decoder.damage());
    keep_rows_before_damage(texels.span(), header.stored_size, rows, damage, header.scan_offset, options,
                            texture.info.findings);
  }
  const Bytes stored = std::move(texels).finish();
  texture.surfaces = {header.orientation > 1 ? reoriented(stored, header.stored_size, header.turn()) : stored};
  return texture;
}

}  // namespace

constinit const Container jpeg_container{
    .kind = Kind::jpeg,
    .name = "jpeg",
    .title = "JPEG",
    .extensions = {"jpg", "jpeg", "jfif", "jpe"},
    .is_picture = true,
    .is_often_screenshot = true,
    .has_signature =
        [](std::string_view start) {
          return start.size() > 3 && start.starts_with("\xFF\xD8\xFF") && static_cast<std::uint8_t>(start[3]) >= 0xC0;
        },
    .without_signature = "this is not a JPEG: its first bytes are not the JPEG signature",
    .row_order = RowOrder::top_first,
    .describe = [](const ByteSource& file, const ReadOptions&) { return jpeg_info(read_jpeg_header(file)); },
    .read = read_jpeg};

}  // namespace retrotex
