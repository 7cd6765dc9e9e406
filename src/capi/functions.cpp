// The functions of retrotex.h, which states their contracts.

#include <algorithm>
#include <new>
#include <utility>

#include "options.hpp"
#include "records.hpp"
#include "retrotex/inspect.hpp"
#include "retrotex/text.hpp"

using namespace retrotex;
using namespace retrotex::capi;

struct retrotex_texture {
  retrotex_texture(Texture read, const char* file_name)
      : stored(std::move(read)), info(stored.info()), input(input_named(file_name != nullptr ? file_name : "")) {}

  Texture stored;
  InfoRecord info;
  Input input;
};

namespace {

retrotex_result report(retrotex_result result, const std::exception& cause, retrotex_error** error) noexcept {
  if (error == nullptr) return result;
  try {
    const auto* failure = dynamic_cast<const Error*>(&cause);
    *error = new ErrorRecord(failure != nullptr ? failure->finding()
                                                : Finding{.severity = Severity::error, .message = cause.what()});
  } catch (const std::bad_alloc&) {
    *error = nullptr;
  }
  return result;
}

/// The boundary that no exception crosses.
template <class Work>
retrotex_result guarded(retrotex_error** error, const Work& work) noexcept {
  if (error != nullptr) *error = nullptr;
  try {
    work();
    return RETROTEX_OK;
  } catch (const Error& cause) {
    return report(RETROTEX_FAILED, cause, error);
  } catch (const UsageError& cause) {
    return report(RETROTEX_BAD_USAGE, cause, error);
  } catch (const std::bad_alloc& cause) {
    return report(RETROTEX_NO_MEMORY, cause, error);
  } catch (const std::exception& cause) {
    return report(RETROTEX_UNEXPECTED, cause, error);
  } catch (...) {
    return report(RETROTEX_UNEXPECTED, std::exception(), error);
  }
}

template <class Pointee>
Pointee* required(Pointee* argument, const char* name) {
  if (argument == nullptr) throw UsageError(std::string(name) + " must not be NULL");
  return argument;
}

/// Sets `*result` to what `make` gives, or to zero if that fails.
template <class Result, class Make>
retrotex_result giving(Result* result, retrotex_error** error, const Make& make) noexcept {
  return guarded(error, [&] {
    *required(result, "the place for the result") = {};
    *result = make();
  });
}

const retrotex_options& or_defaults(const retrotex_options* options) {
  static const retrotex_options defaults;
  return options != nullptr ? *options : defaults;
}

ByteSpan span_of(retrotex_bytes bytes, const char* name) {
  return bytes.size == 0 ? ByteSpan() : ByteSpan(required(bytes.data, name), bytes.size);
}

std::optional<Txi> txi_of(const retrotex_file& file) {
  const ByteSpan text = span_of(file.txi, "txi.data");
  return file.txi.data != nullptr ? std::optional(Txi(std::string(text.begin(), text.end()))) : std::nullopt;
}

ByteSpan content_of(const retrotex_file* file) {
  return span_of(required(file, "file")->content, "content.data");
}

ReadOptions read_options_for(const retrotex_file& file, const retrotex_options* options) {
  ReadOptions reading = or_defaults(options).read_options();
  if (file.name != nullptr) reading.name = last_part(file.name);
  reading.loose_txi = txi_of(file);
  return reading;
}

}  // namespace

const char* retrotex_version() {
  return RETROTEX_VERSION;
}

void retrotex_error_free(retrotex_error* error) {
  delete static_cast<ErrorRecord*>(error);
}

retrotex_result retrotex_options_new(retrotex_options** options, retrotex_error** error) {
  return giving(options, error, [] { return new retrotex_options; });
}

void retrotex_options_free(retrotex_options* options) {
  delete options;
}

retrotex_result retrotex_options_set(retrotex_options* options, const char* name, const char* value,
                                     retrotex_error** error) {
  return guarded(error,
                 [&] { required(options, "options")->set(required(name, "name"), value != nullptr ? value : ""); });
}

retrotex_result retrotex_options_set_texture(retrotex_options* options, const char* name,
                                             const retrotex_texture* texture, retrotex_error** error) {
  return guarded(
      error, [&] { required(options, "options")->set(required(name, "name"), required(texture, "texture")->stored); });
}

retrotex_result retrotex_options_set_threads(retrotex_options* options, uint32_t threads, retrotex_error** error) {
  return guarded(error, [&] { required(options, "options")->threads = threads; });
}

retrotex_result retrotex_describe(const retrotex_file* file, const retrotex_options* options, retrotex_info** info,
                                  retrotex_error** error) {
  return giving(info, error, [&] {
    const Bytes borrowed(nullptr, content_of(file));
    return new InfoRecord(describe(borrowed, read_options_for(*file, options)));
  });
}

void retrotex_info_free(retrotex_info* info) {
  delete static_cast<InfoRecord*>(info);
}

retrotex_result retrotex_open(const retrotex_file* file, const retrotex_options* options, retrotex_texture** texture,
                              retrotex_error** error) {
  return giving(texture, error, [&] {
    const Bytes copy = Bytes::copy_of(content_of(file));
    return new retrotex_texture(Texture::read(copy, read_options_for(*file, options)), file->name);
  });
}

retrotex_result retrotex_open_rgba(const retrotex_file* texels, uint32_t width, uint32_t height,
                                   retrotex_texture** texture, retrotex_error** error) {
  return giving(texture, error, [&] {
    const ByteSpan rgba = content_of(texels);
    const Size size{width, height};
    if (rgba.size() % sizeof(Rgba) != 0 || rgba.size() / sizeof(Rgba) != size.area()) {
      throw UsageError(std::to_string(rgba.size()) + " bytes are not 4 for each of " + size_text(size) + " texels");
    }
    return new retrotex_texture(Texture::from_image(Image(size, Bytes::copy_of(rgba)), txi_of(*texels)), texels->name);
  });
}

void retrotex_texture_free(retrotex_texture* texture) {
  delete texture;
}

const retrotex_info* retrotex_texture_info(const retrotex_texture* texture) {
  return texture != nullptr ? &texture->info : nullptr;
}

retrotex_result retrotex_texture_surface(const retrotex_texture* texture, uint32_t layer, uint32_t level,
                                         retrotex_surface* surface, retrotex_error** error) {
  return giving(surface, error, [&] {
    const Bytes& bytes = required(texture, "texture")->stored.surface(layer, level);
    const Size size = texture->stored.level_size(level);
    return retrotex_surface{{bytes.data(), bytes.size()}, size.width, size.height};
  });
}

retrotex_result retrotex_texture_decode(const retrotex_texture* texture, uint32_t layer, uint32_t level, uint8_t* rgba,
                                        size_t capacity_bytes, retrotex_error** error) {
  return guarded(error, [&] {
    const std::size_t needed = required(texture, "texture")->stored.level_size(level).area() * sizeof(Rgba);
    if (capacity_bytes < needed) {
      throw UsageError("the texels take " + std::to_string(needed) + " bytes, not " + std::to_string(capacity_bytes));
    }
    std::copy_n(texture->stored.decode(layer, level).bytes().data(), needed, required(rgba, "rgba"));
  });
}

retrotex_result retrotex_txi_value(const retrotex_info* info, const char* word, const char** value,
                                   retrotex_error** error) {
  return giving(value, error, [&] {
    return static_cast<const InfoRecord*>(required(info, "info"))->txi_value(required(word, "word"));
  });
}

retrotex_result retrotex_convert(const retrotex_texture* texture, const retrotex_options* options,
                                 retrotex_output** output, retrotex_error** error) {
  return giving(output, error, [&] {
    const Texture& stored = required(texture, "texture")->stored;
    const retrotex_options& chosen = or_defaults(options);
    const ConvertContext context = chosen.applied_to(context_of(texture->input, stored, chosen.named.convert));
    return new OutputRecord(convert(stored, chosen.named.convert, context, Executor(chosen.threads)));
  });
}

void retrotex_output_free(retrotex_output* output) {
  delete static_cast<OutputRecord*>(output);
}

retrotex_result retrotex_check(const retrotex_texture* texture, const retrotex_options* options,
                               retrotex_findings** findings, retrotex_error** error) {
  return giving(findings, error, [&] {
    const Texture& stored = required(texture, "texture")->stored;
    const retrotex_options& chosen = or_defaults(options);
    return new FindingsRecord(
        check_texture(stored, chosen.named.convert.game, texture->input.name, Executor(chosen.threads)));
  });
}

void retrotex_findings_free(retrotex_findings* findings) {
  delete static_cast<FindingsRecord*>(findings);
}
