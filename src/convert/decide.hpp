#pragma once

#include <cstdint>
#include <string_view>

#include "retrotex/convert.hpp"

namespace retrotex {

/// What a conversion will write.
struct OutputSpec {
  Kind kind = Kind::png;  ///< It never depends on texels.
  PixelFormat format = PixelFormat::rgba;
  Size size;  ///< Level 0 of one layer.
  std::uint32_t levels = 1;
  std::uint32_t layers = 1;
  Layout layout = Layout::plain;
  RowOrder row_order = RowOrder::top_first;
  /// The file will have at least this many bytes, whatever the texels are.
  std::uint64_t least_file_bytes = 0;
  /// Why an output for a game is left uncompressed, such as "interface art". Otherwise empty.
  std::string_view uncompressed_because;
};

/// Decides as convert() does, without any texels. `original` may be null, and `context.like` is not used. Throws as
/// convert() does wherever headers can tell, and never refuses what convert() would accept.
OutputSpec decide_from_headers(const TextureInfo& input, const TextureInfo* original, const ConvertOptions& options,
                               const ConvertContext& context);

}  // namespace retrotex
