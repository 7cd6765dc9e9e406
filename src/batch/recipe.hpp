#pragma once

#include "batch/planning.hpp"

// What goes into an output, as the digests that the record of `--update` keeps.
namespace retrotex {

/// The bytes of a texture, with all that it takes to read them.
struct Material {
  Bytes file;
  ReadOptions options;

  Texture read() const { return Texture::read(file, options); }
};

struct Materials {
  Material input;
  std::optional<Material> original;
  std::optional<Material> layers;
};

/// A recipe for each of the task's outputs, without `contents`. Take them before reading the files, so that one which
/// is saved meanwhile counts as changed. Throws Error.
std::vector<Recipe> recipes_of(const Task& task, const ConvertContext& context, const Batch& batch);

void add_contents(std::span<Recipe> recipes, const Materials& materials);

/// The stamps of all the files that go into an input's output, however lately they were changed. Throws Error.
Digest stamps_of(const Input& input);

}  // namespace retrotex
