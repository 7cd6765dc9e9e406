#pragma once

#include <span>
#include <string_view>

#include "core/byte_source.hpp"
#include "core/texture_data.hpp"

namespace retrotex {

/// Decoded blocks repeat their colours, and deflate finds those repeats best in unfiltered rows.
enum class TexelOrigin : std::uint8_t { continuous, few_colours };

struct WriteOptions {
  Quality quality = Quality::normal;
  TexelOrigin origin = TexelOrigin::continuous;
  /// An earlier file of this kind, or empty. Its reserved bytes, version and DXGI number carry over.
  Bytes model_file;
  const Executor* executor = &Executor::serial();
};

/// One row of the table of containers.
struct Container {
  Kind kind;
  std::string_view title;                ///< For messages: "BioWare DDS".
  RowOrder row_order;                    ///< In the files that we write. Standard DDS may hold either.
  std::span<const PixelFormat> formats;  ///< Those that it writes.

  /// How it stores one of `formats`: channel order, and the meaning of DXT1's selector 3. There is no table yet.
  Encoding (*encoding_of)(PixelFormat format);

  /// Reads only the header and the trailer. It agrees with `read` on every file that `read` accepts, and refuses what
  /// the header and the file's length show to be broken. Throws Error.
  TextureInfo (*describe)(const ByteSource& file, const ReadOptions& options);

  /// Throws Error.
  TextureData (*read)(const Bytes& file, const ReadOptions& options);

  /// Lays out the surfaces: the caller has chosen a size, layout, row order and encoding that this container
  /// holds. BioWare's kinds take info.alpha_mean, and TPC takes info.embedded_txi. Standard DDS also
  /// writes any encoding that it reads, and PNG also writes `p8` as an indexed file.
  Bytes (*write)(const TextureData& texture, const WriteOptions& options);
};

const Container& container_of(Kind kind);

/// Tells the kind from the content; `name` settles doubt. Throws an Error that says what the file is, or is not.
Kind detect_kind(const ByteSource& file, std::string_view name);

/// These detect the kind, and fill in what all kinds share: `kind`, `file_bytes`, `loose_txi`, `file`.
TextureInfo describe_texture(const ByteSource& file, const ReadOptions& options);
TextureData read_texture(const Bytes& file, const ReadOptions& options);

}  // namespace retrotex
