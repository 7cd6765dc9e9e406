#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "retrotex/finding.hpp"

namespace retrotex {

/// An Error after which no other input can be written either, so that the batch stops.
class FatalError : public Error {
 public:
  using Error::Error;
};

Error read_failure(std::string_view path, std::string_view reason);
Error write_failure(std::string_view path, std::string_view reason, bool disk_is_full = false);
Error in_use_failure(std::string_view path);
Error exists_failure(std::string_view path);

/// The same failure, told of a file other than the input.
Error failure_in(std::string_view path, Finding finding);

/// Runs the work for one input, and gives the reason if it fails. UsageError and FatalError pass through.
std::optional<Finding> failure_of(const std::function<void()>& work);

}  // namespace retrotex
