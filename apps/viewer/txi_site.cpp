#include "viewer/txi_site.hpp"

#include <fmt/format.h>

#include "retrotex/batch.hpp"
#include "retrotex/installs.hpp"
#include "retrotex/text.hpp"

namespace retrotex::viewer {
namespace {

TxiSite loose_site(const InputFile& file) {
  const Bytes bytes = file.read();
  TxiSite site{.txi = txi_from_utf16(bytes.text()), .path = file.path, .archive = file.archive};
  site.is_utf16 = site.txi.text() != bytes.text();
  site.is_saved_directly = file.archive.empty();
  return site;
}

TxiSite listed_site(const Input& input) {
  if (input.txi) {
    if (TxiSite site = loose_site(*input.txi); site.is_utf16) return site;
  }
  TxiInUse in_use = read_txi(input);
  // An edit leaves an inherited TXI alone, and gives the texture one of its own.
  if (input.inherited_txi && in_use.path == input.inherited_txi->path) {
    in_use.path = join(folder_of(input.file.path), std::string(stem_of(input.file.path)) + ".txi");
  }
  return {in_use.txi.value_or(Txi()), in_use.path, input.txi.value_or(input.file).archive, std::move(in_use.hidden)};
}

std::string override_txi_for(const Input& input, const std::string& archive) {
  const std::optional<Install> install = archive.empty() ? std::nullopt : install_holding(archive);
  if (!install || install->override_folder.empty() || !is_shipped_archive(*install, archive)) return "";
  return join(install->override_folder, std::string(stem_of(input.relative_path)) + ".txi");
}

std::string obstacle_to(const Source& source, const TxiSite& site) {
  if (source.drop) return "Dropped files are only copies. Use Open to edit the real ones.";
  const std::string& file = site.archive.empty() ? site.path : site.archive;
  const std::string extension = fold_case(last_part(file).substr(stem_of(file).size()));
  const bool is_erf = extension == ".erf" || extension == ".hak" || extension == ".mod" || extension == ".sav";
  if (!site.archive.empty() && (!is_erf || site.is_utf16)) {
    return fmt::format("retrotex cannot change it in {}. Export the texture, and edit the copy.", last_part(file));
  }
  const bool is_locked = os::type_of(file) != os::FileType::missing && !os::may_write(file);
  if (is_locked) return fmt::format("You may not change {}.", file);
  return os::may_write(folder_of(file)) ? "" : fmt::format("You may not write in the folder of {}.", file);
}

}  // namespace

TxiSite txi_site_of(const Source& source, const Input& input) {
  TxiSite site = listed_site(input);
  if (!source.drop) site.override_txi = override_txi_for(input, site.archive);
  // A pack that was opened by itself is listed without the Override that the game would read first.
  if (!site.override_txi.empty() && os::type_of(site.override_txi) == os::FileType::file) {
    const std::string loser = site.path;
    site = loose_site({site.override_txi});
    site.hidden = {loser};
  }
  site.obstacle = obstacle_to(source, site);
  return site;
}

void save_txi(const Input& input, const TxiSite& site, const Txi& txi, bool in_override) {
  if (in_override && !site.override_txi.empty()) return save_file(site.override_txi, Bytes::copy_of(txi.text()));
  if (!site.obstacle.empty()) throw UsageError(site.obstacle);
  if (site.is_saved_directly) return save_file(site.path, Bytes::copy_of(txi.text()), true);
  for (const TxiRecord& record : edit_txis({&input, 1}, [&](Txi& old) { old = txi; }, {.changes_packs = true})) {
    // The remedy would be --force, which the page does not offer.
    if (const Finding* error = first_error(record.findings)) throw UsageError("nothing was saved: " + error->message);
  }
}

}  // namespace retrotex::viewer
