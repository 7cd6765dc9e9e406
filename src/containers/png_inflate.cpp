#include "containers/png_inflate.hpp"

#include <isa-l/igzip_lib.h>

namespace retrotex {

Inflater::Inflater(std::span<const ByteSpan> pieces) : pieces_(pieces), state_(new inflate_state) {
  isal_inflate_init(state_.get());
  state_->crc_flag = ISAL_ZLIB;
}

Inflater::~Inflater() = default;

bool Inflater::has_ended() const {
  return state_->block_state == ISAL_BLOCK_FINISH;
}

bool Inflater::read(MutableByteSpan into) {
  state_->next_out = into.data();
  state_->avail_out = static_cast<std::uint32_t>(into.size());
  while (!is_corrupt_ && !has_ended()) {
    if (state_->avail_in == 0 && !pieces_.empty()) {
      state_->next_in = const_cast<std::uint8_t*>(pieces_.front().data());
      state_->avail_in = static_cast<std::uint32_t>(pieces_.front().size());
      pieces_ = pieces_.subspan(1);
      continue;
    }
    // It stops only for want of room or of input.
    is_corrupt_ = isal_inflate(state_.get()) != ISAL_DECOMP_OK;
    if (state_->avail_out == 0 || state_->avail_in > 0 || pieces_.empty()) break;
  }
  return !is_corrupt_ && state_->avail_out == 0;
}

bool Inflater::ends_within(std::size_t spare_bytes) {
  read(Buffer(spare_bytes).span());
  return !is_corrupt_ && has_ended();
}

}  // namespace retrotex
