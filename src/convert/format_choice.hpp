#pragma once

#include "codecs/codec.hpp"
#include "convert/draft.hpp"
#include "convert/job.hpp"
#include "convert/metadata.hpp"

namespace retrotex {

struct FormatChoice {
  Encoding encoding;  ///< With no table yet.
  EncodeOptions options;
};

/// Ranks the option, the TXI, the original and the game. A format that nobody named never drops alpha or colour.
FormatChoice choose_format(Job& job, Draft& draft, Metadata& metadata);

}  // namespace retrotex
