#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "retrotex/convert.hpp"
#include "retrotex/mod.hpp"

// Paths are UTF-8 on every system. Every file written here appears whole or not at all.

namespace retrotex {

/// What to do where an output exists.
enum class Overwrite : std::uint8_t {
  never,
  older,  ///< `--update`: it is replaced if what made it has changed, and nobody has edited it.
  always  ///< `--force`
};

/// Writes a file, making its folder if need be. Throws Error, also if it exists and `replace` is false.
RETROTEX_API void save_file(const std::string& path, const Bytes& bytes, bool replace = false);

/// Converts to the kind that the extension of `path` names, and saves the result with its TXI. The path decides the
/// context's extension and row order. Throws Error and UsageError.
RETROTEX_API Converted save_texture(const Texture& texture, const std::string& path, const ConvertOptions& options = {},
                                    bool replace = false, ConvertContext context = {},
                                    const Executor& executor = Executor::serial());

/// Each field is the command-line option of the same name; see docs/cli.md.
struct BatchOptions {
  /// One file if it has a texture's extension, an archive if it has an archive's, "-" for standard output, or else a
  /// folder.
  std::string output;
  ConvertOptions convert;
  Repairs repairs;
  Overwrite overwrite = Overwrite::never;
  std::string like;
  std::vector<Preference> prefer;
  std::string move_originals;
  bool split = false;
  bool shared_palette = false;
  bool all = false;
  bool dry_run = false;
  /// Which inputs to take, and how to read them. list_options_for() completes it.
  ListOptions listing;
  bool prune = false;
  bool watch = false;  ///< Tells a front end to call watch_batch() rather than convert_batch().
  bool lower_case = false;
  std::string palette;
  /// Whether to use the record behind `--update`. Outputs in a scratch folder need none.
  bool keeps_record = true;
  /// Makes one cube or flipbook of all the inputs.
  std::optional<Layout> join;
};

/// The options that choose inputs and say how to read them, for every verb that takes inputs.
RETROTEX_API std::span<const OptionSpec> list_option_specs();

/// Those, the options of convert_option_specs(), and the rest of BatchOptions but for `output`.
RETROTEX_API std::span<const OptionSpec> batch_option_specs();

/// These set an option from its text, or add a value to one that repeats. A switch ignores `value`. They throw
/// UsageError.
RETROTEX_API void set_option(ListOptions& options, std::string_view name, std::string_view value);
RETROTEX_API void set_option(BatchOptions& options, std::string_view name, std::string_view value);

/// Throws UsageError if the options contradict each other, whatever the inputs.
RETROTEX_API void validate(const BatchOptions& options);

/// The further rules of `convert IN OUT`, where a wildcard or a mistyped extension may have given OUT. Throws
/// UsageError and Error.
RETROTEX_API void validate_two_paths(const std::string& input, const std::string& output);

/// How to list the inputs of a batch, so that it does not take its own outputs for inputs.
RETROTEX_API ListOptions list_options_for(const BatchOptions& options);

enum class Outcome : std::uint8_t {
  converted,
  copied,       ///< It went through unchanged.
  up_to_date,   ///< The output was left as it is.
  passed_over,  ///< It is not a texture, or `prefer` chose another.
  planned,      ///< A dry run would convert or copy it.
  failed,
  edited,  ///< Someone has changed the output since retrotex wrote it, so `--update` left it.
  pruned,  ///< An output was removed, or would be by a dry run. The record's path is that output's.
};

RETROTEX_API std::string_view name_of(Outcome outcome);

/// What became of one input.
struct ConversionRecord {
  std::string path;
  Outcome outcome = Outcome::failed;
  std::vector<std::string> outputs;  ///< The texture, or each split surface, and then its TXI.
  std::vector<std::string> moved;    ///< Where originals now are.
  std::optional<TextureInfo> info;   ///< Of the output, without `header`. Its findings are in `findings`.
  std::optional<Method> method;
  Findings findings;
};

/// The functions are called one at a time, from any thread. Any field may be empty.
struct BatchObserver {
  /// Called in input order. A file that is passed over without a finding is only counted.
  std::function<void(const ConversionRecord&)> on_record;
  std::function<void(std::size_t done, std::size_t total)> on_progress;
  /// Once this is true, the files in work are finished and no more are started. An archive is left as it was.
  const std::atomic<bool>* cancel = nullptr;
  /// Only count the records that have no findings, unless they are `edited` or `pruned`. That saves memory, as an
  /// archive's records wait until it is written.
  bool only_with_findings = false;
};

struct BatchSummary {
  std::size_t converted = 0;
  std::size_t copied = 0;
  std::size_t up_to_date = 0;
  std::size_t passed_over = 0;
  std::size_t planned = 0;
  std::size_t failed = 0;
  std::uint64_t input_bytes = 0;  ///< Of what was converted or copied.
  std::uint64_t output_bytes = 0;
  bool cancelled = false;
  std::size_t edited = 0;
  std::size_t pruned = 0;
  /// The JPEG, WebP, BMP and PPM files that were not taken for textures. They are also among the copied or passed over.
  std::size_t screenshots = 0;
  /// How many outputs for a game were left uncompressed, by the reason.
  std::map<std::string, std::size_t> uncompressed;
};

/// Converts any selection from list_inputs(). An input that fails is recorded, and the rest go on. Throws UsageError,
/// and Error where nothing can be written at all.
RETROTEX_API BatchSummary convert_batch(std::span<const Input> inputs, const BatchOptions& options,
                                        const Executor& executor = Executor::serial(),
                                        const BatchObserver& observer = {});

/// Does convert_batch() with `--update`, and again whenever an input changes, until `observer.cancel` is true. An input
/// that fails is reported once it has stayed as it is for two seconds, and then not again until it changes. `on_pass`
/// gets the summary of the first pass, and of each later one that reported something. Throws UsageError.
RETROTEX_API void watch_batch(std::span<const std::string> paths, const BatchOptions& options, const Executor& executor,
                              const BatchObserver& observer,
                              const std::function<void(const BatchSummary&)>& on_pass = {});

struct ConversionPreview {
  ConversionRecord record;
  std::optional<Texture> texture;  ///< The first output, with its TXI. Nothing if the input failed.
};

/// Converts one input as convert_batch() would, but in memory: nothing is written, and no existing output stands in the
/// way. Throws as convert_batch() does.
RETROTEX_API ConversionPreview preview_conversion(const Input& input, const BatchOptions& options,
                                                  const Executor& executor = Executor::serial());

/// Changes a TXI. It starts empty where there is none.
using TxiEdit = std::function<void(Txi&)>;

struct TxiRecord {
  std::string path;  ///< The input's.
  TxiInUse in_use;   ///< After the edit.
  bool changed = false;
  Findings findings;  ///< An error among them means that nothing was changed.
};

struct TxiEditOptions {
  /// Also change a read-only file or a game's own pack, and make an edit that does not suit the texture's layout.
  bool force = false;
  /// Give the records, and write nothing.
  bool dry_run = false;
  /// Of what `force` allows, allow only changing a game's own pack.
  bool changes_packs = false;
};

/// Edits in place the TXI that the game would use for each texture and TXI among `inputs`: a loose one, else a TPC's
/// own, else a new loose one. Pixel bytes stay as they are. List the inputs again before reading them again.
RETROTEX_API std::vector<TxiRecord> edit_txis(std::span<const Input> inputs, const TxiEdit& edit,
                                              const TxiEditOptions& options = {});

}  // namespace retrotex
