#include "outputs/digest.hpp"

#include <xxhash.h>

#include <new>

#include "platform/file_source.hpp"

namespace retrotex {

Digest digest_of(std::string_view bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

Digest digest_of(const ByteSource& source) {
  return DigestingSource({std::shared_ptr<const ByteSource>(), &source}).digest();
}

Digest stamp_of(const os::Status& status) {
  if (status.type != os::FileType::file) return unknown_digest;
  return DigestMaker().add(status.size_bytes, status.modified_ns, status.touched_ns, status.serial).digest();
}

void DigestingSource::FreeState::operator()(XXH3_state_s* state) const {
  XXH3_freeState(state);
}

Digest DigestingSource::digest() const {
  if (digested_bytes_ < size()) read_in_pieces(*this, [](ByteSpan) {});
  return digest_;
}

Bytes DigestingSource::read_inside(std::uint64_t offset, std::size_t size_bytes) const {
  Bytes bytes = source_->read(offset, size_bytes);
  if (offset > digested_bytes_ || offset + size_bytes <= digested_bytes_) return bytes;
  if (!state_) {
    state_.reset(XXH3_createState());
    if (!state_) throw std::bad_alloc();
    XXH3_64bits_reset(state_.get());
  }
  const ByteSpan fresh = bytes.span().subspan(digested_bytes_ - offset);
  XXH3_64bits_update(state_.get(), fresh.data(), fresh.size());
  digested_bytes_ += fresh.size();
  if (digested_bytes_ == size()) {
    digest_ = XXH3_64bits_digest(state_.get());
    state_.reset();
  }
  return bytes;
}

}  // namespace retrotex
