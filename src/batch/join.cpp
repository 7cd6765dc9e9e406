#include "batch/join.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "batch/join_order.hpp"
#include "convert/sheets.hpp"
#include "core/byte_source.hpp"
#include "core/findings/batch.hpp"
#include "games/txi_rules.hpp"
#include "inputs/original_index.hpp"
#include "platform/failures.hpp"
#include "platform/paths.hpp"

namespace retrotex {
namespace {

constexpr std::string_view default_fps = "10";

/// The file of a joined sheet, with the mips that it has no room for.
class JoinedSource final : public ByteSource {
 public:
  JoinedSource(Bytes file, std::vector<Image> mips) : file_(std::move(file)), mips_(std::move(mips)) {}

  std::uint64_t size() const override { return file_.size(); }
  std::span<const Image> mips() const { return mips_; }

 private:
  Bytes read_inside(std::uint64_t offset, std::size_t size_bytes) const override {
    return file_.slice(offset, size_bytes);
  }

  Bytes file_;
  std::vector<Image> mips_;
};

/// A game plays every cell, so the grid has none to spare. Of such grids the squarest keeps the sheet's sides short.
Size grid_for(std::uint32_t frames) {
  std::uint32_t down = 1;
  for (std::uint32_t rows = 2; rows * rows <= frames; ++rows) down = frames % rows == 0 ? rows : down;
  return {frames / down, down};
}

class Joiner {
 public:
  Joiner(JoinOrder order, const BatchOptions& options, const Executor& executor)
      : order_(std::move(order)),
        options_(options),
        executor_(executor),
        first_(*order_.layers.front().front()),
        sheet_{*options.join} {}

  Input join() && {
    const TextureInfo first = describe(first_);
    const std::optional<TextureInfo> original = describe_original();
    Txi txi = !first.txi() && original ? txi_or_none(*original) : txi_or_none(first);
    sheet_.layout == Layout::cube ? txi.set("cube", "1") : name_frames(txi, original ? txi_or_none(*original) : Txi());
    // Parts that are the original's own have its TXI without these lines, which may have stood anywhere in it.
    if (original && has_same_settings(txi, txi_or_none(*original))) txi = txi_or_none(*original);
    require_equal_sizes(first.size);

    std::vector<Image> levels{sheet_of(0)};
    while (has_level(static_cast<std::uint32_t>(levels.size()), first.size)) {
      levels.push_back(sheet_of(static_cast<std::uint32_t>(levels.size())));
    }
    const PixelFormat format = has_alpha_ ? PixelFormat::rgba : PixelFormat::rgb;
    const ConvertOptions as_png{.format = format, .quality = Quality::fast};
    const Bytes file = convert(Texture::from_image(levels.front()), as_png, {}, executor_).file;
    levels.erase(levels.begin());
    return {.file = {.path = first_.file.path, .source = std::make_shared<JoinedSource>(file, std::move(levels))},
            .relative_path = order_.name + ".png",
            .name = order_.name,
            .place = first_.place,
            .txi = InputFile{.path = sidecar_of(first_.file.path),
                             .source = std::make_shared<MemorySource>(Bytes::copy_of(txi.text()))},
            .findings = std::move(order_.findings)};
  }

 private:
  template <class Read>
  static auto naming(const Input& input, const Read& read) {
    try {
      return read();
    } catch (const Error& error) {
      throw failure_in(input.file.path, error.finding());
    }
  }

  static bool has_same_settings(const Txi& one, const Txi& other) {
    const auto settings = [](const Txi& txi) {
      std::vector<std::pair<std::string, std::string>> lines;
      for (const Txi::Entry& entry : txi.entries()) lines.emplace_back(entry.word, entry.value);
      std::ranges::sort(lines);
      return lines;
    };
    return settings(one) == settings(other);
  }

  TextureInfo describe(const Input& input) const {
    return naming(input, [&] { return describe_input(input, options_.repairs); });
  }

  std::optional<TextureInfo> describe_original() const {
    if (options_.like.empty()) return {};
    const OriginalIndex originals(options_.like, options_.convert.game, options_.listing.dds_rows);
    std::optional<OriginalIndex::Match> match = originals.find(order_.name + ".png");
    if (!match) match = originals.find(std::string(last_part(options_.output)));
    const Input* original = match ? match->original : originals.named_original();
    return original != nullptr ? std::optional(describe(*original)) : std::nullopt;
  }

  void name_frames(Txi& txi, const Txi& originals) {
    const auto frames = static_cast<std::uint32_t>(order_.layers.size());
    sheet_.grid = grid_for(frames);
    for (const Size grid : {grid_of(originals), grid_of(txi)}) {
      if (grid.area() == frames) sheet_.grid = grid;
    }
    txi.unset("cube");
    txi.set("proceduretype", "cycle");
    txi.set("numx", std::to_string(sheet_.grid.width));
    txi.set("numy", std::to_string(sheet_.grid.height));
    if (txi.value("fps")) return;
    txi.set("fps", originals.value("fps").value_or(std::string(default_fps)));
    if (originals.value("fps")) return;
    order_.findings.push_back(batch_finding(
        "default-fps",
        fmt::format("the first frame has no TXI with `fps`, so it plays {} frames a second", default_fps)));
  }

  void require_equal_sizes(Size size) const {
    const auto refuse = [](std::string message) { throw Error(batch_finding("cannot-join", std::move(message))); };
    for (const std::vector<const Input*>& layer : order_.layers) {
      const TextureInfo info = describe(*layer.front());
      const std::string& path = layer.front()->file.path;
      if (info.layout != Layout::plain) refuse(fmt::format("{} is a {} already", path, name_of(info.layout)));
      if (info.size == size) continue;
      refuse(fmt::format("all must have one size, but {} is {} and {} is {}", first_.file.path, size_text(size), path,
                         size_text(info.size)));
    }
    if (sheet_.layout == Layout::cube && size.width != size.height) {
      refuse(fmt::format("the faces of a cube must be square, not {}", size_text(size)));
    }
    checked_size(std::uint64_t{size.width} * sheet_.grid.width, std::uint64_t{size.height} * sheet_.grid.height);
  }

  bool has_level(std::uint32_t level, Size size) const {
    const Size cell = level_size(size, level);
    return level < full_chain_levels(size) && tiled(cell, sheet_.grid) == level_size(tiled(size, sheet_.grid), level) &&
           std::ranges::all_of(order_.layers, [&](const std::vector<const Input*>& files) {
             return level < files.size() && describe(*files[level]).size == cell;
           });
  }

  Image sheet_of(std::uint32_t level) {
    std::vector<Image> cells;
    for (const std::vector<const Input*>& files : order_.layers) {
      const Texture texture = naming(*files[level], [&] { return read_input(*files[level], options_.repairs); });
      has_alpha_ = has_alpha_ || texture.data().encoding.has_alpha();
      cells.push_back(texture.decode(0, 0, executor_));
    }
    if (level == 0 && sheet_.layout == Layout::cube && faces_meet_upside_down(cells)) {
      turns_faces_ = true;
      order_.findings.push_back(
          batch_finding("faces-turned", "each face was turned upside down, since their edges meet only that way"));
    }
    for (Image& cell : cells) cell = turns_faces_ ? Image::copy_of(cell.view().flipped()) : cell;
    return join_sheet(cells, sheet_);
  }

  JoinOrder order_;
  const BatchOptions& options_;
  const Executor& executor_;
  const Input& first_;
  SheetLayout sheet_;
  bool has_alpha_ = false;
  bool turns_faces_ = false;
};

}  // namespace

BatchSummary convert_joined(std::span<const Input> inputs, const BatchOptions& options, const Executor& executor,
                            const BatchObserver& observer) {
  Input joined;
  if (const auto failure =
          failure_of([&] { joined = Joiner(order_for_joining(inputs, *options.join), options, executor).join(); })) {
    if (observer.on_record) observer.on_record({.path = options.output, .findings = {*failure}});
    return {.failed = 1};
  }
  BatchOptions for_sheet = options;
  for_sheet.join.reset();
  for_sheet.convert.sheet = Sheet::game;
  return convert_batch({&joined, 1}, for_sheet, executor, observer);
}

std::span<const Image> joined_mips_of(const Input& input) {
  const auto* source = dynamic_cast<const JoinedSource*>(input.file.source.get());
  return source != nullptr ? source->mips() : std::span<const Image>();
}

Texture with_mips(const Texture& picture, std::span<const Image> mips) {
  if (mips.empty()) return picture;
  TextureData data = picture.data();
  for (const Image& mip : mips) {
    data.surfaces.push_back(StoredPicture::of(mip).encode(data.encoding, data.info.row_order, {}, Executor::serial()));
    ++data.info.levels;
  }
  return Texture(std::move(data));
}

}  // namespace retrotex
