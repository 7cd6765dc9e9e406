#include "references/references.hpp"

#include <set>
#include <string>
#include <utility>

#include "core/text.hpp"
#include "support/models.hpp"
#include "target.hpp"

namespace retrotex::fuzz {
namespace {

void read_as_one_of(std::initializer_list<std::string_view> file_names, const Bytes& file, Choices& choices) {
  std::set<std::pair<std::string, TextureUse>> seen;
  for (const Reference& reference : read_references(file, file_names.begin()[choices.below(file_names.size())]).names) {
    require(!reference.name.empty() && reference.name == ascii_lower(reference.name), "a name is in lower case");
    require(seen.emplace(reference.name, reference.use).second, "a name comes once for each use");
  }
}

std::vector<Bytes> model_seeds() {
  using testing::ModelBuilder;
  std::vector<Bytes> models{Bytes::copy_of(
      "newmodel a\nnode trimesh a\nbitmap a.tga\ntexture1 n\nmaterialname m\nrender 0\nmultimaterial 1\nDirt\nendnode\n"
      "node light b\ntexturenames 1\nflare\ntexture spark\nendnode\n")};
  for (const auto engine : {ModelBuilder::Engine::nwn, ModelBuilder::Engine::kotor}) {
    models.push_back(ModelBuilder(engine).mesh({"a", "b"}).emitter("c").light("d").finish());
  }
  return models;
}

std::vector<Bytes> material_seeds() {
  return {Bytes::copy_of("bitmap b\r\ntexture0 a // c\r\ntexture1 null\r\ntexture1 n\r\n"),
          Bytes::copy_of(std::string_view("\xFF\xFEt\0e\0x\0t\0u\0r\0e\0\x31\0 \0\x3D\xD8\x00\xDE", 24))};
}

std::vector<Bytes> tileset_seeds() {
  return {Bytes::copy_of("[GENERAL]\nEnvMap=a\n[GRASS]\nGrass=1\nGrassTextureName=g\n[TILE0]\nImageMap2D=m ; c\n")};
}

std::vector<Bytes> table_seeds() {
  return {
      Bytes::copy_of("2DA V2.0\nDEFAULT: 1\nIcon Texture BaseResRef Portrait BMPResRef\n0 1 2 \"a b\" po_c ****\n")};
}

}  // namespace

std::vector<Target> reference_targets() {
  return {
      {"mdl", model_seeds, [](const Bytes& file, Choices& choices) { read_as_one_of({"a.mdl"}, file, choices); }},
      {"mtr", material_seeds, [](const Bytes& file, Choices& choices) { read_as_one_of({"a.mtr"}, file, choices); }},
      {"set", tileset_seeds, [](const Bytes& file, Choices& choices) { read_as_one_of({"a.set"}, file, choices); }},
      {"2da", table_seeds,
       [](const Bytes& file, Choices& choices) {
         read_as_one_of({"portraits.2da", "cloakmodel.2da"}, file, choices);
       }},
  };
}

}  // namespace retrotex::fuzz
