#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "core/byte_reader.hpp"
#include "core/findings/reference.hpp"
#include "references/readers.hpp"

namespace retrotex {
namespace {

// Every pointer in a model counts from here.
constexpr std::uint64_t pointer_origin = 12;

constexpr std::uint32_t light_flag = 0x2, emitter_flag = 0x4, mesh_flag = 0x20, walk_mesh_flag = 0x200;
constexpr std::uint64_t flare_array_offset = 52;

// The first function pointer of KOTOR and KOTOR 2, on the PC and then on the Xbox.
constexpr std::array<std::uint32_t, 4> kotor_marks{0x413670, 0x416310, 4254992, 4285872};

class ModelBytes {
 public:
  explicit ModelBytes(const Bytes& file) : file_(file), pointers_left_(file.size() / 4) {}

  ByteReader at(std::uint64_t offset) const {
    ByteReader reader(Bytes(nullptr, file_.span()), "the model");
    reader.require(offset);
    reader.skip(static_cast<std::size_t>(offset));
    return reader;
  }

  /// Rubbish often follows a name's NUL.
  std::string_view name_at(std::uint64_t offset, std::size_t field_bytes) const {
    const std::string_view field = at(offset).text(field_bytes);
    return field.substr(0, field.find('\0'));
  }

  std::string_view string_at(std::uint64_t offset) const {
    return name_at(offset, std::min<std::size_t>(at(offset).remaining(), 64));
  }

  /// Gives `take` the file offset that each pointer of an array leads to.
  template <class Take>
  void follow_array(std::uint64_t offset, const Take& take) {
    ByteReader array = at(offset);
    const std::uint64_t start = pointer_origin + array.u32();
    const std::uint32_t count = array.u32();
    if (count == 0) return;
    ByteReader pointers = at(start);
    pointers.require(std::uint64_t{4} * count);
    // Sound arrays share no bytes, and shared ones could take quadratic time.
    if (count > pointers_left_) throw Error(reference_finding("references-unreadable", "its arrays overlap", offset));
    pointers_left_ -= count;
    for (std::uint32_t index = 0; index < count; ++index) take(pointer_origin + pointers.u32());
  }

 private:
  const Bytes& file_;
  std::size_t pointers_left_;
};

void read_nwn_mesh(const ModelBytes& model, std::uint64_t mesh, bool may_be_drawn, ReferenceList& list) {
  const bool is_drawn = may_be_drawn && model.at(mesh + 108).u32() != 0;
  for (std::size_t slot = 0; slot < 3; ++slot) list.add_slot(model.name_at(mesh + 120 + 64 * slot, 64), slot, is_drawn);
  list.add(model.name_at(mesh + 312, 64), TextureUse::material, is_drawn);
}

void read_kotor_mesh(const ModelBytes& model, std::uint64_t mesh, bool may_be_drawn, ReferenceList& list) {
  const bool is_drawn = may_be_drawn && model.at(mesh + 313).u8() != 0;
  list.add_slot(model.name_at(mesh + 88, 32), 0, is_drawn);
  list.add(model.name_at(mesh + 120, 32), TextureUse::lightmap, is_drawn && model.at(mesh + 308).u8() != 0);
}

void read_nwn_emitter(const ModelBytes& model, std::uint64_t emitter, ReferenceList& list) {
  list.add(model.name_at(emitter + 120, 64), TextureUse::drawn);
}

void read_kotor_emitter(const ModelBytes& model, std::uint64_t emitter, ReferenceList& list) {
  list.add(model.name_at(emitter + 128, 32), TextureUse::drawn);
  list.add(model.name_at(emitter + 187, 32), TextureUse::other, false);  // The depth texture.
}

struct ModelLayout {
  std::uint64_t root_pointer_offset;
  std::uint64_t flags_offset;  ///< This and the next count from the node.
  std::uint64_t child_array_offset;
  std::uint64_t node_bytes;  ///< A mesh, emitter or light follows them.
  void (*read_mesh)(const ModelBytes&, std::uint64_t mesh, bool may_be_drawn, ReferenceList&);
  void (*read_emitter)(const ModelBytes&, std::uint64_t emitter, ReferenceList&);
};

constexpr ModelLayout nwn_layout{84, 108, 72, 112, read_nwn_mesh, read_nwn_emitter};
constexpr ModelLayout kotor_layout{52, 0, 44, 80, read_kotor_mesh, read_kotor_emitter};

const ModelLayout& layout_of(const ModelBytes& model, std::uint64_t file_bytes) {
  ByteReader header = model.at(4);
  const std::uint64_t model_end = pointer_origin + header.u32();
  const std::uint32_t vertex_bytes = header.u32();
  // The marks come first, since a KOTOR model without vertices has NWN's length too.
  if (std::ranges::count(kotor_marks, header.u32()) != 0) return kotor_layout;
  // KOTOR keeps its vertices in another file. An NWN model of the wrong length is still read as far as it goes.
  return model_end == file_bytes && vertex_bytes != 0 ? kotor_layout : nwn_layout;
}

}  // namespace

bool is_binary_model(const Bytes& file) {
  return file.text().starts_with(std::string_view("\0\0\0\0", 4));
}

// Real models overstate their count of nodes, so the tree is walked instead.
void read_binary_model(const Bytes& file, ReferenceList& list) {
  ModelBytes model(file);
  const ModelLayout& layout = layout_of(model, file.size());
  const std::uint32_t root = model.at(layout.root_pointer_offset).u32();
  if (root == 0) throw Error(reference_finding("references-unreadable", "it has no nodes", layout.root_pointer_offset));

  std::vector<bool> is_visited(file.size());
  std::vector<std::uint64_t> waiting{pointer_origin + root};
  while (!waiting.empty()) {
    const std::uint64_t node = waiting.back();
    waiting.pop_back();
    const std::uint32_t flags = model.at(node + layout.flags_offset).u16();
    if (is_visited[node]) continue;
    is_visited[node] = true;

    const std::uint64_t payload = node + layout.node_bytes;
    if ((flags & mesh_flag) != 0) {
      layout.read_mesh(model, payload, (flags & walk_mesh_flag) == 0, list);
    } else if ((flags & emitter_flag) != 0) {
      layout.read_emitter(model, payload, list);
    } else if ((flags & light_flag) != 0) {
      model.follow_array(payload + flare_array_offset,
                         [&](std::uint64_t flare) { list.add(model.string_at(flare), TextureUse::drawn); });
    }
    model.follow_array(node + layout.child_array_offset, [&](std::uint64_t child) { waiting.push_back(child); });
  }
}

}  // namespace retrotex
