// The only file that calls libpng, which reports errors by longjmp.

#include <png.h>

#include <algorithm>
#include <csetjmp>
#include <deque>
#include <new>

#include "containers/png_parts.hpp"

namespace retrotex {
namespace {

// A PNG made of the given parts alone, so that libpng never meets text, profiles or gamma.
class Feed {
 public:
  Feed(std::span<const ByteSpan> chunks, std::span<const ByteSpan> stream) : parts_(chunks.begin(), chunks.end()) {
    static constexpr std::array<std::uint8_t, 4> type{'I', 'D', 'A', 'T'};
    static constexpr std::array<std::uint8_t, png_checksum_bytes> unchecked{};
    for (const ByteSpan piece : stream) {
      lengths_.push_back(big_endian_bytes(static_cast<std::uint32_t>(piece.size())));
      parts_.insert(parts_.end(), {lengths_.back(), type, piece, unchecked});
    }
  }

  /// False if the parts run out.
  bool read(MutableByteSpan into) {
    while (!into.empty() && next_ < parts_.size()) {
      ByteSpan& part = parts_[next_];
      const std::size_t count = std::min(part.size(), into.size());
      std::copy_n(part.data(), count, into.data());
      part = part.subspan(count);
      into = into.subspan(count);
      if (part.empty()) ++next_;
    }
    return into.empty();
  }

 private:
  std::deque<std::array<std::uint8_t, 4>> lengths_;
  std::vector<ByteSpan> parts_;
  std::size_t next_ = 0;
};

// A longjmp runs no destructors, so all that has one, or that must outlast the jump, is a member.
class Decoder {
 public:
  explicit Decoder(Feed& feed)
      : png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {
    png_set_read_fn(png_, &feed, on_read);
  }
  ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
  Decoder(const Decoder&) = delete;
  Decoder& operator=(const Decoder&) = delete;

  /// A stream's checksum follows its last row, which a mismatch would cost.
  void ignore_checksum() {
#ifdef PNG_IGNORE_ADLER32  // An option of libpng's build.
    png_set_option(png_, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
  }

  PngProgress run(PixelFormat format, MutableByteSpan texels) {
    if (info_ == nullptr) throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png_)) == 0) read_rows(format, texels);
    return {rows_, error_.data()};
  }

 private:
  void read_rows(PixelFormat format, MutableByteSpan texels) {
    png_set_sig_bytes(png_, static_cast<int>(png_signature.size()));
    png_set_crc_action(png_, PNG_CRC_QUIET_USE, PNG_CRC_QUIET_USE);
    png_read_info(png_, info_);
    format == PixelFormat::p8 ? png_set_packing(png_) : png_set_expand(png_);
    png_set_scale_16(png_);
    // libpng passes over a tRNS chunk that is malformed, but the format has promised alpha.
    const bool has_alpha =
        (png_get_color_type(png_, info_) & PNG_COLOR_MASK_ALPHA) != 0 || png_get_valid(png_, info_, PNG_INFO_tRNS) != 0;
    if (format_info(format).alpha_bits > 0 && !has_alpha) png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);

    const std::size_t height = png_get_image_height(png_, info_);
    const std::size_t row_bytes = png_get_rowbytes(png_, info_);
    if (row_bytes * height != texels.size()) png_error(png_, "the rows do not match the header");
    // As display rows, each pass of an interlaced file fills the whole picture, so a damaged one is only coarser.
    for (; rows_ < height * passes; ++rows_) png_read_row(png_, nullptr, &texels[rows_ % height * row_bytes]);
  }

  static void on_read(png_structp png, png_bytep into, std::size_t size_bytes) {
    if (!static_cast<Feed*>(png_get_io_ptr(png))->read({into, size_bytes})) png_error(png, "the data ends early");
  }

  [[noreturn]] static void on_error(png_structp png, png_const_charp message) {
    auto& error = static_cast<Decoder*>(png_get_error_ptr(png))->error_;
    std::string_view(message).copy(error.data(), error.size() - 1);
    png_longjmp(png, 1);
  }

  std::array<char, 128> error_{};
  std::size_t rows_ = 0;
  png_structp png_;
  png_infop info_;
};

}  // namespace

PngProgress decode_png_stream(std::span<const ByteSpan> chunks, std::span<const ByteSpan> stream, PixelFormat format,
                              bool is_damaged, MutableByteSpan texels) {
  Feed feed(chunks, stream);
  Decoder decoder(feed);
  if (is_damaged) decoder.ignore_checksum();
  return decoder.run(format, texels);
}

}  // namespace retrotex
