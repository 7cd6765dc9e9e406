#pragma once

#include "outputs/provenance.hpp"

// What `--update` does with one file that is already there. docs/updating.md has the table.
namespace retrotex {

enum class Verdict : std::uint8_t { write, up_to_date, edited };

/// A file that this run would write.
struct Wanted {
  const NewFile& file;
  const DigestingSource& content;
  const Input& input;
  const Recipe& recipe;
};

/// Throws an Error that names `--force` where replacing `old` could lose someone's work.
Verdict verdict_on(const InputFile& old, const Wanted& wanted, Provenance& provenance);

Error edited_failure(const std::string& path);

}  // namespace retrotex
