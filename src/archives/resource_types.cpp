#include <algorithm>
#include <array>
#include <charconv>

#include "archives/resource.hpp"
#include "core/text.hpp"

namespace retrotex {
namespace {

struct ResourceType {
  std::uint32_t number;
  std::string_view extension;
};

// Those of Neverwinter Nights, its Enhanced Edition and KOTOR.
constexpr auto resource_types = std::to_array<ResourceType>({
    {0, "res"},    {1, "bmp"},    {2, "mve"},    {3, "tga"},    {4, "wav"},    {5, "wfx"},    {6, "plt"},
    {7, "ini"},    {8, "bmu"},    {9, "mpg"},    {10, "txt"},   {2000, "plh"}, {2001, "tex"}, {2002, "mdl"},
    {2003, "thg"}, {2005, "fnt"}, {2007, "lua"}, {2008, "slt"}, {2009, "nss"}, {2010, "ncs"}, {2011, "mod"},
    {2012, "are"}, {2013, "set"}, {2014, "ifo"}, {2015, "bic"}, {2016, "wok"}, {2017, "2da"}, {2018, "tlk"},
    {2022, "txi"}, {2023, "git"}, {2024, "bti"}, {2025, "uti"}, {2026, "btc"}, {2027, "utc"}, {2029, "dlg"},
    {2030, "itp"}, {2031, "btt"}, {2032, "utt"}, {2033, "dds"}, {2034, "bts"}, {2035, "uts"}, {2036, "ltr"},
    {2037, "gff"}, {2038, "fac"}, {2039, "bte"}, {2040, "ute"}, {2041, "btd"}, {2042, "utd"}, {2043, "btp"},
    {2044, "utp"}, {2045, "dft"}, {2046, "gic"}, {2047, "gui"}, {2048, "css"}, {2049, "ccs"}, {2050, "btm"},
    {2051, "utm"}, {2052, "dwk"}, {2053, "pwk"}, {2054, "btg"}, {2055, "utg"}, {2056, "jrl"}, {2057, "sav"},
    {2058, "utw"}, {2059, "4pc"}, {2060, "ssf"}, {2061, "hak"}, {2062, "nwm"}, {2063, "bik"}, {2064, "ndb"},
    {2065, "ptm"}, {2066, "ptt"}, {2067, "bak"}, {2068, "dat"}, {2069, "shd"}, {2070, "xbc"}, {2071, "wbm"},
    {2072, "mtr"}, {2073, "ktx"}, {2074, "ttf"}, {2075, "sql"}, {2076, "tml"}, {2077, "sq3"}, {2078, "lod"},
    {2079, "gif"}, {2080, "png"}, {2081, "jpg"}, {2082, "caf"}, {2083, "jui"}, {3000, "lyt"}, {3001, "vis"},
    {3002, "rim"}, {3003, "pth"}, {3004, "lip"}, {3005, "bwm"}, {3006, "txb"}, {3007, "tpc"}, {3008, "mdx"},
    {9996, "ids"}, {9997, "erf"}, {9998, "bif"}, {9999, "key"},
});

}  // namespace

std::string extension_of_type(std::uint32_t type) {
  const auto* known = std::ranges::find(resource_types, type, &ResourceType::number);
  return known == resource_types.end() ? std::to_string(type) : std::string(known->extension);
}

std::optional<std::uint32_t> type_of_extension(std::string_view extension) {
  const auto* known = std::ranges::find(resource_types, ascii_lower(extension), &ResourceType::extension);
  if (known != resource_types.end()) return known->number;
  // Only a number that extraction could have written counts, so "backup.001" is no resource.
  std::uint32_t number = 0;
  std::from_chars(extension.data(), extension.data() + extension.size(), number);
  return extension_of_type(number) == extension ? std::optional(number) : std::nullopt;
}

}  // namespace retrotex
