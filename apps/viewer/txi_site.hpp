#pragma once

#include <string>
#include <vector>

#include "viewer/listing.hpp"

namespace retrotex::viewer {

/// The TXI that a game would use for a texture, and where an edit of it can be saved.
struct TxiSite {
  Txi txi;
  std::string path;                 ///< The file that holds it, or would.
  std::string archive;              ///< The archive that holds that file, if any.
  std::vector<std::string> hidden;  ///< Files whose TXI loses to it.
  /// Where that archive is one of the game's own: the loose TXI that would leave it as it is.
  std::string override_txi;
  /// Why it cannot be saved at `path`. Empty if it can.
  std::string obstacle;
  bool is_utf16 = false;  ///< Then `txi` has the text as UTF-8.
  /// It is a loose file that the library does not take for the texture's, or cannot read.
  bool is_saved_directly = false;
};

/// Throws Error.
TxiSite txi_site_of(const Source& source, const Input& input);

/// Throws Error and UsageError.
void save_txi(const Input& input, const TxiSite& site, const Txi& txi, bool in_override);

}  // namespace retrotex::viewer
