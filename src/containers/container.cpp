#include "containers/container.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "containers/bioware_dds.hpp"
#include "containers/bmp.hpp"
#include "containers/dds.hpp"
#include "containers/jpeg.hpp"
#include "containers/plt.hpp"
#include "containers/png.hpp"
#include "containers/ppm.hpp"
#include "containers/tga.hpp"
#include "containers/three_df.hpp"
#include "containers/tpc.hpp"
#include "containers/webp.hpp"
#include "core/findings/format.hpp"
#include "core/findings/picture.hpp"
#include "core/text.hpp"

namespace retrotex {
namespace {

// In the order of Kind.
constexpr std::array containers{&png_container,         &tga_container, &three_df_container, &dds_container,
                                &bioware_dds_container, &tpc_container, &jpeg_container,     &webp_container,
                                &bmp_container,         &ppm_container, &plt_container};

struct ForeignKind {
  std::size_t offset;
  std::string_view signature;
  std::string_view title;
};

constexpr auto foreign_kinds = std::to_array<ForeignKind>({
    {0, "GIF8", "a GIF picture"},
    {4, "ftypavif", "an AVIF picture"},
    {4, "ftyphei", "a HEIC picture"},
    {0, "8BPS", "a Photoshop PSD file"},
    {0, {"II*\0", 4}, "a TIFF picture"},
    {0, {"MM\0*", 4}, "a TIFF picture"},
    {1, "KTX ", "a KTX texture"},
    {0, "TXSF ", "a 3dfx TXS texture, which retrotex does not read"},
    {0, "ERF ", "an ERF archive"},
    {0, "MOD V", "a MOD archive"},
    {0, "HAK ", "a HAK archive"},
    {0, "SAV V", "a SAV archive"},
    {0, "RIM V", "a RIM archive"},
    {0, "KEY ", "the KEY of a game's archives"},
    {0, "BIFF", "a BIF archive"},
    {0, "PK\x03\x04", "a ZIP archive"},
    {0, "Rar!", "a RAR archive"},
    {0, "7z\xBC\xAF", "a 7-Zip archive"},
    {0, "version https://git-lfs", "a Git LFS pointer to a file that was not fetched"},
});

// What a writer mends by laying the surfaces out afresh.
constexpr auto salvage_repairs =
    std::to_array({format_finding.code("salvaged"), picture_finding.code("picture-salvaged"),
                   format_finding.code("missing-levels"), format_finding.code("bad-level-count"),
                   format_finding.code("glide-rejects-header"), format_finding.code("texus-rejects-header"),
                   format_finding.code("text-mode-expansion"), format_finding.code("wrong-level-size"),
                   format_finding.code("wrong-data-size"), format_finding.code("bytes-before-txi")});

void refuse_foreign_kinds(std::string_view start) {
  for (const ForeignKind& kind : foreign_kinds) {
    if (!start.substr(std::min(kind.offset, start.size())).starts_with(kind.signature)) continue;
    throw Error(format_finding("not-a-texture", fmt::format("its first bytes show that this is {}", kind.title), 0));
  }
}

// These kinds have no signature, so a file may pass for several of them, or being damaged, for none.
std::optional<Kind> kind_by_fields(const Bytes& start, std::uint64_t file_bytes, std::string_view extension) {
  std::optional<Kind> likely;
  std::optional<Kind> named;
  for (const Container* container : containers) {
    if (container->has_plausible_fields == nullptr) continue;
    const bool is_named = container->has_extension(extension);
    if (is_named) named = container->kind;
    if ((!likely || is_named) && container->has_plausible_fields(start, file_bytes)) likely = container->kind;
  }
  // The reader of the named kind can say best what is wrong with a damaged file.
  return likely ? likely : named;
}

std::string_view what_it_lacks(std::string_view extension) {
  const std::optional<Kind> named = kind_with_extension(extension);
  const std::string_view said = named ? container_of(*named).without_signature : "";
  return said.empty() ? "its first bytes are those of no kind of texture" : said;
}

void complete(TextureInfo& info, Kind kind, std::uint64_t file_bytes, const ReadOptions& options) {
  info.kind = kind;
  info.file_bytes = file_bytes;
  info.loose_txi = options.loose_txi;

  const std::string extension = lower_extension(options.name);
  if (!container_of(kind).has_extension(extension) && kind_with_extension(extension)) {
    info.findings.push_back(format_finding(
        "wrong-extension",
        fmt::format("the name ends in .{}, but this is a {} file", extension, container_of(kind).title), 0));
  }
}

// If so, the original bytes are not what the user wants written.
bool was_mended(const TextureInfo& info, const ReadOptions& options) {
  return std::any_of(info.findings.begin(), info.findings.end(), [&](const Finding& finding) {
    return finding == format_finding.code("aspect-swapped") ||
           (options.salvage && std::count(salvage_repairs.begin(), salvage_repairs.end(), finding) > 0);
  });
}

}  // namespace

bool Container::has_extension(std::string_view lower_extension) const {
  return !lower_extension.empty() && std::ranges::count(extensions, lower_extension) > 0;
}

bool Container::holds(PixelFormat format) const {
  return std::ranges::count(formats, format) > 0;
}

bool Container::holds(Layout layout) const {
  return layout == Layout::plain || (layout == Layout::cube ? holds_cube : holds_flipbook);
}

std::span<const Container* const> all_containers() {
  return containers;
}

std::optional<Kind> kind_with_extension(std::string_view lower_extension) {
  for (const Container* container : containers) {
    if (container->has_extension(lower_extension)) return container->kind;
  }
  return std::nullopt;
}

std::string_view name_of(Kind kind) {
  return container_of(kind).name;
}

std::string_view extension_of(Kind kind) {
  return container_of(kind).extensions.front();
}

bool is_picture(Kind kind) {
  return container_of(kind).is_picture;
}

const Container& container_of(Kind kind) {
  return *containers.at(static_cast<std::size_t>(kind));
}

std::optional<Kind> kind_by_signature(std::string_view start) {
  for (const Container* container : containers) {
    if (container->has_signature != nullptr && container->has_signature(start)) return container->kind;
  }
  return std::nullopt;
}

Kind detect_kind(const ByteSource& file, std::string_view name) {
  if (file.size() == 0) throw Error(format_finding("empty-file", "the file is empty", 0));
  const Bytes start = file.read(0, signature_bytes);
  if (const std::optional<Kind> kind = kind_by_signature(start.text())) return *kind;
  // A TPC's size field can spell a short signature.
  const std::string extension = lower_extension(name);
  if (extension != extension_of(Kind::tpc) || !looks_like_tpc(start)) refuse_foreign_kinds(start.text());
  if (const std::optional<Kind> kind = kind_by_fields(start, file.size(), extension)) return *kind;
  throw Error(format_finding("not-a-texture", std::string(what_it_lacks(extension)), 0));
}

TextureInfo describe_texture(const ByteSource& file, const ReadOptions& options) {
  const Kind kind = detect_kind(file, options.name);
  TextureInfo info = container_of(kind).describe(file, options);
  complete(info, kind, file.size(), options);
  return info;
}

TextureData read_texture(const Bytes& file, const ReadOptions& options) {
  const Kind kind = detect_kind(MemorySource(file), options.name);
  TextureData texture = container_of(kind).read(file, options);
  complete(texture.info, kind, file.size(), options);
  texture.file = was_mended(texture.info, options) ? Bytes() : file;
  return texture;
}

}  // namespace retrotex
