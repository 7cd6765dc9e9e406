#pragma once

#include <gtest/gtest.h>

#include <ostream>
#include <string>
#include <vector>

#include "support/findings.hpp"
#include "support/pictures.hpp"
#include "support/textures.hpp"

namespace retrotex::testing {

using Codes = std::vector<std::string_view>;

inline const ReadOptions salvage{.salvage = true};

inline Codes codes_of(const TextureInfo& info) {
  Codes codes;
  for (const Finding& finding : info.findings) codes.push_back(finding.code);
  return codes;
}

/// All that `describe` and `read` must agree on, and that writing must keep.
inline std::string summary_of(const TextureInfo& info) {
  std::string summary = std::string(name_of(info.kind)) + ' ' + std::string(name_of(info.format)) + ' ' +
                        std::string(name_of(info.layout)) + ' ' + std::string(name_of(info.row_order));
  for (const std::uint64_t number :
       std::initializer_list<std::uint64_t>{info.size.width, info.size.height, info.levels, info.layers,
                                            info.grid.width, info.grid.height, info.memory_bytes}) {
    summary += ' ' + std::to_string(number);
  }
  return summary + ' ' + std::to_string(info.alpha_mean.value_or(-1)) + ' ' + info.embedded_txi.value_or(Txi()).text();
}

/// Reads a file, and checks on the way that `describe` agrees and that every finding has an offset.
inline TextureData read_checked(const Bytes& file, const ReadOptions& options = {}) {
  TextureData texture = read_texture(file, options);
  const TextureInfo described = describe_texture(MemorySource(file), options);
  EXPECT_EQ(summary_of(described), summary_of(texture.info));
  EXPECT_EQ(codes_of(described), codes_of(texture.info));
  for (const Finding& finding : texture.info.findings) EXPECT_TRUE(finding.offset) << finding.code;
  return texture;
}

inline Codes codes_of(const Bytes& file, const ReadOptions& options = {}) {
  return codes_of(read_checked(file, options).info);
}

/// Succeeds if reading and describing both refuse the file with this code, an offset, a remedy and these words.
inline ::testing::AssertionResult is_refused(const Bytes& file, std::string_view code, std::string_view words = "",
                                             const ReadOptions& options = {}) {
  for (const Finding& refusal : {refusal_of([&] { read_texture(file, options); }),
                                 refusal_of([&] { describe_texture(MemorySource(file), options); })}) {
    if (refusal.code != code || !refusal.offset || refusal.remedy.empty() ||
        refusal.text().find(words) == std::string::npos) {
      return ::testing::AssertionFailure() << "got [" << refusal.code << "] " << refusal.text();
    }
  }
  return ::testing::AssertionSuccess();
}

inline Bytes with_suffix(const Bytes& file, std::string_view text) {
  return joined({file, Bytes::copy_of(text)});
}

inline Bytes without_last(const Bytes& file, std::size_t size_bytes) {
  return prefix_of(file, file.size() - size_bytes);
}

}  // namespace retrotex::testing
