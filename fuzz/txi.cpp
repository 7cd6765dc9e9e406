#include "retrotex/inspect.hpp"
#include "support/textures.hpp"
#include "target.hpp"

namespace retrotex::fuzz {
namespace {

using namespace testing;

bool same_settings(const Txi& first, const Txi& second) {
  const auto same = [](const Txi::Entry& one, const Txi::Entry& other) {
    return one.word == other.word && one.value == other.value && one.list == other.list;
  };
  return std::ranges::equal(first.entries(), second.entries(), same);
}

void require_editable(const Txi& txi, Choices& choices) {
  const std::string word = std::array{"mipmap", "cube", "numx", "envmaptexture"}[choices.below(4)];
  Txi edited = txi;
  edited.set(word, "7");
  require(edited.value(word) == "7", "a word has the value that it was set to");
  edited.unset(word);
  require(!edited.value(word), "a word that was unset has no value");
}

void run_txi(const Bytes& file, Choices& choices) {
  const auto txi = unless_refused([&] { return Txi(std::string(file.text())); });
  if (!txi) return;
  require(txi->text() == file.text(), "a TXI is kept as typed");
  require(same_settings(*txi, txi->for_game()), "a TXI means the same once it is made fit for a game");
  require_editable(*txi, choices);
  check_txi(*txi);
  check_set(std::array{SetMember{"a", "a.txi", "", txi}, SetMember{"b", "b.tpc", "", txi}},
            {.game = choices.maybe(Game::voodoo5), .complete = choices.flag()});

  // Beside a texture, a TXI decides how it is cut, filtered and encoded.
  static const std::array files{
      random_file({Kind::tga, PixelFormat::rgba, {4, 4}}), random_file({Kind::tga, PixelFormat::rgb, {2, 12}}),
      random_file({Kind::tpc, PixelFormat::dxt1, {4, 4}}), random_file({Kind::bioware_dds, PixelFormat::dxt5, {8, 8}})};
  if (choices.flag()) return;
  exercise_texture(Texture::read(files[choices.below(files.size())], {.loose_txi = txi}), choices);
}

std::vector<Bytes> txi_seeds() {
  std::vector<Bytes> texts;
  for (const char* text :
       {"cube 1\r\nfilerange 6\r\n", "decal 1\rmipmap 0\r", "proceduretype cycle\nnumx 2\nnumy 2\nfps 8\n",
        "\xEF\xBB\xBF// A font\nnumchars 2\nupperleftcoords 2\n0 1 0\n0.5 1 0\nchannelscale\n1\nendlist",
        "envmaptexture CM_Baremetal\nbumpmaptexture b\nblending punchthrough\nclamp 3\nmipmap 0",
        "# alphablending 0.5\nisbumpmap 1\ncompresstexture 0\nalphamean 0.25\n"}) {
    texts.push_back(Bytes::copy_of(text));
  }
  return texts;
}

}  // namespace

Target txi_target() {
  return {"txi", txi_seeds, run_txi};
}

}  // namespace retrotex::fuzz
