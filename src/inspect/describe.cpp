#include "containers/container.hpp"
#include "core/byte_source.hpp"
#include "retrotex/inspect.hpp"

namespace retrotex {

TextureInfo describe(const Bytes& file, const ReadOptions& options) {
  return describe_texture(MemorySource(file), options);
}

}  // namespace retrotex
