#pragma once

#include <gtest/gtest.h>

#include <vector>

#include "codecs/stored_picture.hpp"
#include "containers/container.hpp"
#include "support/findings.hpp"
#include "support/textures.hpp"

// What the tests of PNG and of TGA both ask.

namespace retrotex::testing {

using ByteList = std::vector<std::uint8_t>;
using TexelList = std::vector<Rgba>;

inline Image upright_picture(const TextureData& texture) {
  return StoredPicture::of(texture, 0, 0).decode(Executor::serial());
}

inline TexelList upright_texels(const TextureData& texture) {
  const Image picture = upright_picture(texture);
  return {picture.view().first_row, picture.view().first_row + picture.size().area()};
}

/// Also expects `describe` to agree.
inline TextureData read_picture(const Container& container, const Bytes& file, const ReadOptions& options = {}) {
  TextureData texture = container.read(file, options);
  const TextureInfo described = container.describe(MemorySource(file), options);
  EXPECT_EQ(described.size, texture.info.size);
  EXPECT_EQ(described.format, texture.info.format);
  EXPECT_EQ(described.row_order, texture.info.row_order);
  EXPECT_EQ(texture.encoding.format, texture.info.format);
  return texture;
}

/// A prefix gives the whole picture or a located error. Salvaged, it may give part of the picture, with a warning.
inline void expect_every_prefix_is_handled(const Container& container, const Bytes& file) {
  const Image whole = upright_picture(container.read(file, {}));
  for (std::size_t size_bytes = 0; size_bytes < file.size(); ++size_bytes) {
    for (const bool salvage : {false, true}) {
      SCOPED_TRACE(size_bytes);
      try {
        const TextureData texture = read_picture(container, prefix_of(file, size_bytes), {.salvage = salvage});
        const bool salvaged = has_finding(texture.info.findings, "picture-salvaged");
        EXPECT_EQ(texture.file.empty(), salvaged);
        EXPECT_TRUE(salvaged ? salvage : upright_picture(texture) == whole);
      } catch (const Error& error) {
        EXPECT_TRUE(error.finding().offset);
        EXPECT_NE(error.finding().message.find("byte"), std::string::npos) << error.what();
      }
    }
  }
}

}  // namespace retrotex::testing
