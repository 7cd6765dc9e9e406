#include <retrotex/batch.hpp>

// Lanczos mips in linear light take floating-point arithmetic, which the engine's -ffast-math would change.
extern "C" void save_with_new_mips(const char* input, const char* output) {
  retrotex::save_texture(retrotex::load_texture(input), output,
                         {.mip_filter = retrotex::Filter::lanczos, .gamma = 2.2F, .resize = retrotex::Size{96, 96}});
}
