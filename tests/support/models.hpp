#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "retrotex/bytes.hpp"

namespace retrotex::testing {

/// Builds a binary model whose nodes are all children of its root.
class ModelBuilder {
 public:
  enum class Engine : std::uint8_t { nwn, kotor, kotor2, kotor_of_unknown_compiler };

  explicit ModelBuilder(Engine engine) : engine_(engine), bytes_(root + node_room, '\0') {}

  /// `names` fill the mesh's name fields in order.
  ModelBuilder& mesh(const std::vector<std::string>& names, bool is_drawn = true, std::uint32_t flags = 0x21) {
    const std::size_t mesh = add_node(flags);
    for (std::size_t field = 0; field < names.size(); ++field) {
      put_name(mesh + (is_nwn() ? 120 + 64 * field : 88 + 32 * field), names[field]);
    }
    bytes_[mesh + (is_nwn() ? 108 : 313)] = is_drawn ? 1 : 0;
    if (!is_nwn()) bytes_[mesh + 308] = names.size() > 1 ? 1 : 0;
    return *this;
  }

  ModelBuilder& emitter(const std::string& texture) {
    put_name(add_node(0x5) + (is_nwn() ? 120 : 128), texture);
    return *this;
  }

  ModelBuilder& light(const std::string& flare) {
    const std::size_t light = add_node(0x3);
    put_name(light + 200, flare);
    put_array(light + 52, {light + 200});
    return *this;
  }

  /// Makes the root a child of itself, this many times, and gives every other node the same children.
  ModelBuilder& loops(std::size_t count) {
    loops_ = count;
    return *this;
  }

  Bytes finish() {
    std::vector<std::size_t> children = nodes_;
    children.insert(children.end(), loops_, root);
    const std::size_t array = is_nwn() ? 72 : 44;
    put_array(root + array, children);
    for (const std::size_t node : loops_ > 0 ? nodes_ : std::vector<std::size_t>()) {
      bytes_.replace(node + array, 12, bytes_.substr(root + array, 12));
    }
    put(is_nwn() ? 84 : 52, root - 12);
    put(4, bytes_.size() - 12);
    put(8, engine_ == Engine::kotor ? 0 : 24);
    put(12, engine_ == Engine::kotor ? 0x413670 : engine_ == Engine::kotor2 ? 0x416310 : 0x46AB0C);
    return Bytes::copy_of(is_nwn() ? bytes_ + std::string(24, 'v') : bytes_);
  }

 private:
  static constexpr std::size_t root = 256, node_room = 512;

  bool is_nwn() const { return engine_ == Engine::nwn; }

  void put(std::size_t offset, std::size_t value) {
    for (std::size_t index = 0; index < 4; ++index) bytes_[offset + index] = static_cast<char>(value >> (8 * index));
  }

  void put_name(std::size_t offset, const std::string& name) {
    const std::string field = name + '\0' + "junk";
    bytes_.replace(offset, field.size(), field);
  }

  void put_array(std::size_t offset, const std::vector<std::size_t>& targets) {
    put(offset, bytes_.size() - 12);
    put(offset + 4, targets.size());
    for (const std::size_t target : targets) {
      bytes_.append(4, '\0');
      put(bytes_.size() - 4, target - 12);
    }
  }

  /// Gives the offset of the node's payload.
  std::size_t add_node(std::uint32_t flags) {
    nodes_.push_back(bytes_.size());
    bytes_.append(node_room, '\0');
    put(nodes_.back() + (is_nwn() ? 108 : 0), flags);
    return nodes_.back() + (is_nwn() ? 112 : 80);
  }

  Engine engine_;
  std::string bytes_;
  std::vector<std::size_t> nodes_;
  std::size_t loops_ = 0;
};

}  // namespace retrotex::testing
