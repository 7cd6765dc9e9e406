#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "retrotex/batch.hpp"

// docs/cli.md lists the fields. Include <nlohmann/json.hpp> to use a Json; the lines need no more than this header.

namespace retrotex::apps {

using Json = nlohmann::ordered_json;

Json json_of(const Finding& finding);
Json json_of(const Findings& findings);
/// Without `path`.
Json json_of(const TextureInfo& info);
Json json_of(const Input& input, const Description& description);
Json json_of(const ConversionRecord& record);
Json json_of(const BatchSummary& summary);
Json json_of(const TxiRecord& record);

/// One line of pure ASCII, with its line end. Bytes that are not UTF-8 become U+FFFD.
std::string json_line(const Json& json);

std::string json_line(const Input& input, const Description& description);
std::string json_line(const ConversionRecord& record);
std::string json_line(const TxiRecord& record);

}  // namespace retrotex::apps
