#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "retrotex/inputs.hpp"

namespace retrotex {

class ModData;

/// How a game would see a set of files, folders, archives and installs: which TXI belongs to each texture, which way up
/// it is, what refers to it and what it is for. It never changes, and any thread may use it. Models and tables are read
/// only when something first needs them.
class RETROTEX_API Mod {
 public:
  /// Lists the paths as list_inputs() describes.
  explicit Mod(std::span<const std::string> paths, ListOptions options = {});
  Mod(const Mod&) = delete;
  Mod& operator=(const Mod&) = delete;
  ~Mod();

  /// What `match` and `exclude` leave. These, and any copies of them, may be used for as long as this Mod lives.
  std::span<const Input> inputs() const;

  /// Reads the models and tables now, on all threads. Otherwise the first call that needs them does, on its own thread.
  void read_references(const Executor& executor) const;

  /// For the library's own use.
  const ModData& data() const { return *data_; }

 private:
  std::unique_ptr<const ModData> data_;
};

/// `info` describes `input`. Its texels are read only where a suffix such as `_n` needs them to confirm it.
RETROTEX_API Purpose purpose_of(const Input& input, const TextureInfo& info);

/// The textures of the same name that the game would load instead of this one, the best first.
RETROTEX_API std::vector<std::string> shadowing_files_of(const Input& input);

/// One value of `--prefer`: a way to choose among inputs of one name.
struct Preference {
  enum class Rule : std::uint8_t { kind, largest, first, last };

  Rule rule = Rule::kind;
  Kind kind = Kind::png;  ///< For Rule::kind. Kind::dds means either DDS.

  Preference(Rule by) : rule(by) {}
  Preference(Kind wanted) : kind(wanted) {}
};

/// Takes the name of a kind, "largest", "first" or "last". Throws UsageError.
RETROTEX_API Preference parse_preference(std::string_view text);

}  // namespace retrotex
