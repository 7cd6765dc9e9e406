#include "platform/failures.hpp"

#include <fmt/format.h>

#include <new>

#include "core/findings/batch.hpp"

namespace retrotex {

Error read_failure(std::string_view path, std::string_view reason) {
  return Error(batch_finding("cannot-read", fmt::format("cannot read {}: {}", path, reason)));
}

Error write_failure(std::string_view path, std::string_view reason, bool disk_is_full) {
  const std::string message = fmt::format("cannot write {}: {}", path, reason);
  return Error(disk_is_full ? batch_finding("disk-full", message) : batch_finding("cannot-write", message));
}

Error in_use_failure(std::string_view path) {
  Finding finding = batch_finding("cannot-write", fmt::format("cannot write {}: another program has it open", path));
  finding.remedy = "close the game, the toolset or the editor that is using it, and try again";
  return Error(std::move(finding));
}

Error exists_failure(std::string_view path) {
  return Error(batch_finding("output-exists", fmt::format("{} already exists", path)));
}

Error failure_in(std::string_view path, Finding finding) {
  if (finding.message.find(path) == std::string::npos) finding.message = fmt::format("{}: {}", path, finding.message);
  return Error(std::move(finding));
}

std::optional<Finding> failure_of(const std::function<void()>& work) {
  try {
    work();
    return {};
  } catch (const FatalError&) {
    throw;
  } catch (const UsageError&) {
    throw;
  } catch (const Error& error) {
    return error.finding();
  } catch (const std::bad_alloc&) {
    return batch_finding("out-of-memory", "there is not enough memory for it");
  } catch (const std::exception& error) {
    return batch_finding("unexpected-failure", fmt::format("unexpected failure: {}", error.what()));
  }
}

}  // namespace retrotex
