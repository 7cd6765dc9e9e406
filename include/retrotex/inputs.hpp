#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "retrotex/convert.hpp"

// Paths are UTF-8 on every system. A member of an archive has the path ARCHIVE/NAME.EXT, and "-" is standard input.

namespace retrotex {

class ByteSource;
class Mod;

/// A file or an archive member. It holds no handle and is read on demand, from any thread.
struct RETROTEX_API InputFile {
  std::string path;
  /// The archive that holds it, as the start of `path`; empty for a file on disk.
  std::string archive;
  /// For the library's own use: the bytes of a member or of standard input.
  std::shared_ptr<const ByteSource> source;

  /// Throws Error.
  Bytes read() const;
  /// For the library's own use. A file on disk stays open while the result lives. Throws Error.
  std::shared_ptr<const ByteSource> open() const;
};

enum class InputType : std::uint8_t {
  texture,   ///< It has a texture's extension, or was named and looks like one. Its content decides the kind.
  txi,       ///< A TXI that no texture lies beside, or that was named by itself.
  resource,  ///< A model, a material or anything else that a game's archive can hold.
  other,
  place,  ///< A folder or an archive, or a path that leads nowhere. It is listed only to carry findings.
};

/// One entry of a listing.
struct Input {
  InputType type = InputType::texture;
  InputFile file;
  /// The path below the folder or archive that was named, with '/' between parts. A member's name is made safe.
  std::string relative_path;
  /// The name that a game knows it by, without folder or extension. A member's is as stored, and may not be safe.
  std::string name;
  /// The folder, archive or install in which a game would look this name up.
  std::string place;
  /// The loose TXI that goes with a texture.
  std::optional<InputFile> txi;
  /// Where a texture has no TXI of its own, the file whose settings the game would use for it: a TXI or a TPC of its
  /// name, beside it, in its install or project, or under ListOptions::against. It may be null.
  std::shared_ptr<const InputFile> inherited_txi;
  /// NAME.layers.png, where the texture is the shade picture of a PLT. It may be null.
  std::shared_ptr<const InputFile> layers;
  /// In an install: the textures and TXIs of this name that the game would not load, the best first.
  std::vector<InputFile> hidden;
  RowOrder dds_row_order = RowOrder::top_first;
  RowOrderSource dds_row_source = RowOrderSource::guess;
  /// The game, if `place` is an install.
  std::optional<Game> install;
  /// A JPEG, WebP, BMP or PPM in a folder or an archive, which nothing showed to be a texture.
  bool may_be_screenshot = false;
  bool lies_in_linked_folder = false;
  /// Which of the listed paths gave it, counting from 0.
  std::uint32_t path_index = 0;
  /// The same number for files that the game sees side by side: those of one place, of one nasher project, of the
  /// subfolders of KOTOR 2's Override, or of one path that is flattened into an archive.
  std::uint32_t scope = 0;
  /// The mod that it was listed with, or null.
  std::shared_ptr<const Mod> mod;
  /// What listing found. If one of them is an error, reading the input throws it.
  Findings findings;
};

/// Gives a role to the textures that match a pattern.
struct RoleRule {
  std::string pattern;
  Role role = Role::surface;
};

/// Most fields are the command-line option of the same name; see docs/cli.md.
struct ListOptions {
  /// Keep only what matches one of these, in any letter case. `*` and `?` are wildcards. A pattern with a '/' is
  /// matched against the relative path, and any other against the file's name, with or without its extension.
  std::vector<std::string> match;
  /// Decides which way up a standard DDS is, where its place does not.
  std::optional<Game> game;
  /// Folders and archives not to enter unless they are named: the outputs of the same command.
  std::vector<std::string> skip;
  /// Without this, a file that is the only path is listed as a texture whatever it is, so that reading it says why not.
  bool copies_other_files = false;
  /// Leave out what matches one of these, or lies in a folder or an archive that does.
  std::vector<std::string> exclude;
  /// Where several match, the last counts.
  std::vector<RoleRule> roles;
  /// Installs, folders and archives in which the game would also find TXIs, textures and what uses them.
  std::vector<std::string> against;
  std::optional<RowOrder> dds_rows;
  bool by_content = false;
  /// Endings to take off the names of files, in any letter case.
  std::vector<std::string> strip_suffixes;
  /// Whether the files are bound for one archive, in which a TXI belongs to its name from any folder.
  bool is_flattened = false;
  /// Whether the paths are rival mods, so that a TXI in one never belongs to a texture in another.
  bool are_rivals = false;
  /// The folder that the files are bound for. If it is a game's Override, that install's TXIs apply to them.
  std::string bound_for;
  /// Once this is true, no further folder or archive is entered. It may be null, and is used only while listing.
  const std::atomic<bool>* cancel = nullptr;
};

/// Lists files, folders (recursively), archives and game installs, in the order given and then by name. It reads
/// tables of contents but no pixels. What cannot be listed becomes an entry with an error, so this throws no Error.
/// The result is a copy of Mod::inputs() that keeps its Mod alive.
RETROTEX_API std::vector<Input> list_inputs(std::span<const std::string> paths, const ListOptions& options = {});

/// The first error among these findings, or null.
RETROTEX_API const Finding* first_error(const Findings& findings);

/// How to read a damaged file. See ReadOptions.
struct Repairs {
  bool salvage = false;
  bool swap_aspect = false;
};

/// The name, loose TXI and row order with which to read an input. Throws Error.
RETROTEX_API ReadOptions read_options_of(const Input& input, const Repairs& repairs = {});

/// Reads only the header, the trailer and the TXI. The findings start with those of the listing. Throws Error.
RETROTEX_API TextureInfo describe_input(const Input& input, const Repairs& repairs = {});

/// The texture with its loose TXI. Throws Error.
RETROTEX_API Texture read_input(const Input& input, const Repairs& repairs = {});

/// What a texture is for. docs/roles.md gives the rules.
struct Purpose {
  Role role = Role::surface;
  std::string reason;                ///< For people: "wall.mtr has it as a normal map".
  std::vector<std::string> used_by;  ///< The models, materials, tables and TXIs that name it.
};

/// What describe_input() gave, or else the findings that say why it could not.
struct Description {
  std::optional<TextureInfo> info;
  Findings findings;
  std::optional<Purpose> purpose;  ///< Only where it was asked for.
};

/// Finding what textures are for takes a reading of the mod's models and tables.
enum class Purposes : std::uint8_t { unwanted, wanted };

/// Describes the textures in parallel, and reports them and any other input with findings in order, one at a time.
RETROTEX_API void describe_inputs(std::span<const Input> inputs, const Repairs& repairs, const Executor& executor,
                                  const std::function<void(const Input&, const Description&)>& report,
                                  Purposes purposes = Purposes::unwanted);

/// Reads the one texture at `path`, with its TXI. Throws Error.
RETROTEX_API Texture load_texture(const std::string& path, const Repairs& repairs = {});

/// The TXI that the game would use for an input.
struct TxiInUse {
  std::optional<Txi> txi;
  std::string path;                 ///< The file that holds it, or would: a TXI, or the TPC itself.
  std::vector<std::string> hidden;  ///< Files whose TXI loses to it.
};

/// Takes a texture or a TXI. Throws Error.
RETROTEX_API TxiInUse read_txi(const Input& input);

/// The TXI of the texture at `path`, or the text of any other file, without a byte-order mark. Nothing if a texture has
/// none. Throws Error and UsageError.
RETROTEX_API std::optional<Txi> load_txi(const std::string& path);

}  // namespace retrotex
