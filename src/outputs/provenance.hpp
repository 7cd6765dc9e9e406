#pragma once

#include <deque>

#include "outputs/destination.hpp"
#include "outputs/record.hpp"

namespace retrotex {

/// Who last wrote a file.
enum class Authorship : std::uint8_t {
  unrecorded,
  ours,    ///< It is as retrotex left it.
  edited,  ///< Retrotex wrote it, and someone else has changed it since.
  forced,  ///< An interrupted `--force` was about to replace it.
};

/// How sure authorship_of() must be. A file is read before it is destroyed.
enum class Proof : std::uint8_t { stamp, bytes };

/// What made the files of one destination, by its record. Any thread may use it, and it throws Error.
class Provenance {
 public:
  Provenance(const Target& target, const BatchOptions& options, Destination& destination);

  const Record& record() const { return record_; }

  /// `file` is the destination's existing file of this name.
  Authorship authorship_of(const std::string& name, const InputFile& file, Proof proof);
  /// Whether the record has the file of this name as made from this input.
  bool was_made_from(const std::string& name, const InputFile& input) const;

  /// Records that the file is now as retrotex left it. Its digest is that of `content`, if that is given.
  void note(const std::string& name, RecordEntry entry, std::shared_ptr<const DigestingSource> content = nullptr);
  /// Records what would make a file that someone else has changed.
  void note_edited(const std::string& name, RecordEntry entry);
  void note_forced(const std::string& name);
  void note_removed(const std::string& name);

  /// Saves what has been noted. For an archive, most of that has to wait for finish().
  void flush() { record_.flush(); }
  /// Call this once the destination has finished.
  void finish();

 private:
  struct Note {
    std::string name;
    RecordEntry entry;
    std::shared_ptr<const DigestingSource> content;
  };

  void save(Note& note);

  Destination& destination_;
  Record record_;
  bool is_writing_;
  bool is_updating_;
  std::mutex mutex_;
  std::deque<Note> waiting_;
};

/// Records that these members were changed by hand, so that `--update` does not take them for members of unknown
/// origin.
void note_edited_members(const std::string& archive, std::span<const std::string> names);

/// How the record names an input.
std::string recorded_path(const InputFile& file);

}  // namespace retrotex
