#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/byte_source.hpp"
#include "retrotex/inputs.hpp"

namespace retrotex {

/// Throws the error that listing found, if any.
void require_listed(const Input& input);

/// Opens an input's file. Throws Error, also for what listing found.
std::shared_ptr<const ByteSource> open_input(const Input& input);

/// Throws Error.
Txi read_txi_file(const InputFile& file);

/// A TPC's own TXI. Throws Error.
std::optional<Txi> embedded_txi_of(const InputFile& file);

/// The settings that another texture would inherit from this TXI or TPC, if it has any. Throws Error.
std::optional<Txi> settings_in(const InputFile& file);

/// The file's bytes, or nothing if its texture takes more than `allowance_bytes` as RGBA. Throws Error.
std::optional<Bytes> read_file_within(const InputFile& file, const ReadOptions& options, std::uint64_t allowance_bytes);

/// The texture, or nothing if it takes more than `allowance_bytes` as RGBA. Throws Error.
std::optional<Texture> read_input_within(const Input& input, const Repairs& repairs, std::uint64_t allowance_bytes);

/// The kind that its content shows. Throws Error.
Kind kind_of(const Input& input);

/// Whether it is a file by itself, rather than a member or standard input.
bool is_on_disk(const InputFile& file);

}  // namespace retrotex
