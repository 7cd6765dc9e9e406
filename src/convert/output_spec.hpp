#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "codecs/codec.hpp"
#include "containers/container.hpp"
#include "imaging/resample.hpp"
#include "imaging/sheet.hpp"
#include "retrotex/convert.hpp"

namespace retrotex {

/// What settled one property of an output.
enum class Reason : std::uint8_t {
  input,  ///< It is the input's own.
  option,
  destination,  ///< The output's extension, or the archive or folder that it goes to.
  txi,
  original,
  role,
  namesake,  ///< Another input has its name, and the game's usual kind.
  game,
  kind,    ///< The output's kind needs it, or has it by default.
  texels,  ///< It is what suits these texels.
};

template <class Value>
struct Decided {
  Value value;
  Reason reason;
};

struct Reasons {
  Reason kind = Reason::input;
  Reason format = Reason::input;
  Reason size = Reason::input;
  Reason levels = Reason::input;
  Reason layout = Reason::input;
  Reason row_order = Reason::input;
  Reason txi = Reason::input;
  Reason alpha_mean = Reason::input;
};

/// One of the two textures that a conversion reads.
enum class Source : std::uint8_t { input, original };

enum class AlphaFrom : std::uint8_t { input, nowhere, original };

/// How the input's texels become the output's. The fields are in the order of the steps.
struct Steps {
  std::optional<std::uint32_t> layer;
  std::optional<std::uint32_t> level;
  bool reads_mips = true;
  bool uses_indices = false;    ///< The input is an indexed picture, which is taken as `p8` rather than as colours.
  bool turns_original = false;  ///< Its row order was guessed, and the input shows that it is the other one.
  bool flips_input = false;
  std::optional<Size> canvas;  ///< The picture is padded below to this size.
  bool derives_z = false;      ///< Red and green are a normal, and blue is missing.
  AlphaFrom alpha = AlphaFrom::input;
  Sheet alpha_sheet = Sheet::game;  ///< How to lay out the original's faces or frames, to take their alpha.
  std::optional<Rgba> key;          ///< Texels of this colour become holes.
  std::optional<SheetLayout> cut;
  bool joins_before_resizing = false;
  bool uses_brightness_as_alpha = false;
  Size layer_size;                  ///< Before faces or frames are joined.
  bool may_drop_top_levels = true;  ///< To reach `layer_size` without filtering.
  ResampleOptions filter;
  bool remakes_mips = false;
  bool keeps_original_mips = true;  ///< Wherever nothing above them was edited.
  std::optional<Sheet> join;
  bool flips_sheet = false;
};

/// How the texels are stored.
struct Storing {
  /// Whose channel masks to use, if not the container's usual ones.
  std::optional<Source> masks_from;
  EncodeOptions encoder;
  /// The format has no alpha, so holes become this colour again, and no other texel may round to it.
  std::optional<Rgba> key;
  bool keeps_every_texel = false;      ///< The format loses nothing of these texels.
  bool input_table_serves = false;     ///< As long as the texels are not resampled.
  bool original_table_serves = false;  ///< If it is as good as a new one.
  /// Whose reserved bytes and version carry over.
  std::optional<Source> header_from;
  TexelOrigin origin = TexelOrigin::continuous;
};

/// Which existing file may stand for the output.
struct Copying {
  bool is_input = false;  ///< Nothing is to change, so no step is taken.
  /// These may, if they turn out to hold the output's texels and settings.
  bool may_be_input = false;
  bool may_be_original = false;
  /// The original is in a format that we only read, so it stands for the output if the input has its level 0.
  bool may_be_unwritable_original = false;
  /// Whether a copy of that file needs a mark, to be read the right way up where it goes.
  bool marks_input = false;
  bool marks_original = false;
};

/// A header float that the output has no field for, and the TXI that carries it if the texels do not give it back.
struct CarriedAlphaMean {
  float value;
  Txi loose_txi;
};

/// What a conversion will write, and how.
struct OutputSpec {
  Kind kind = Kind::png;  ///< It never depends on texels.
  PixelFormat format = PixelFormat::rgba;
  Size size;  ///< Level 0 of one layer.
  std::uint32_t levels = 1;
  std::uint32_t layers = 1;
  Layout layout = Layout::plain;
  Size grid{1, 1};
  RowOrder row_order = RowOrder::top_first;
  /// For a standard DDS: `mark` if a new file gets one, and `guess` if its rows lie as those of a guessed one do.
  RowOrderSource row_order_source = RowOrderSource::header;
  std::optional<Txi> embedded_txi;
  std::optional<Txi> loose_txi;
  /// For a kind with a header float. Nothing there means the mean alpha of the output.
  std::optional<float> alpha_mean;
  std::optional<CarriedAlphaMean> carried_alpha_mean;
  Reasons reasons;

  /// The file will have at least this many bytes.
  std::uint64_t least_file_bytes = 0;
  /// Why an output for a game is left uncompressed, such as "interface art". Otherwise empty.
  std::string_view uncompressed_because;
  std::optional<Game> game;  ///< The game that will load it, whose rules it must pass.
  Findings findings;         ///< What the user should know of these decisions.

  Copying copying;
  Steps steps;
  Storing storing;
};

}  // namespace retrotex
