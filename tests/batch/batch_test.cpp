#include "retrotex/batch.hpp"

#include <gtest/gtest.h>

#include <filesystem>

#include "platform/file_source.hpp"
#include "platform/pending_file.hpp"
#include "retrotex/inspect_inputs.hpp"
#include "support/findings.hpp"
#include "support/pictures.hpp"

namespace retrotex {
namespace {

using testing::natural_picture;
using testing::refusal_of;

class Files : public ::testing::Test {
 protected:
  void SetUp() override { std::filesystem::create_directories(root_); }
  void TearDown() override { std::filesystem::remove_all(root_); }

  std::string path(const std::string& name) const { return (root_ / name).generic_string(); }

  std::size_t count_in(const std::string& folder) const {
    return std::distance(std::filesystem::directory_iterator(root_ / folder), {});
  }

  std::vector<Input> list(const std::string& name) const { return list_inputs(std::vector{path(name)}); }

  std::vector<Input> make_inputs(std::uint32_t count) const {
    for (std::uint32_t index = 0; index < count; ++index) {
      save_texture(Texture::from_image(natural_picture({16, 16}, index), Txi("decal 1")),
                   path("in/" + std::to_string(100 + index) + ".tga"));
    }
    return list("in");
  }

 private:
  std::filesystem::path root_ =
      std::filesystem::temp_directory_path() / ("retrotex-test-" + std::to_string(os::process_id()));
};

TEST_F(Files, ATextureIsSavedAndLoadedByPathWithItsTxi) {
  const Image image = natural_picture({8, 4});
  for (const std::string name : {"new/folder/a.png", "a.hak/a.tga"}) {
    save_texture(Texture::from_image(image, Txi("decal 1")), path(name));
    const Texture loaded = load_texture(path(name));
    EXPECT_EQ(loaded.decode(), image);
    EXPECT_EQ(loaded.info().txi(), Txi("decal 1"));
  }
}

TEST_F(Files, SavingReplacesOnlyWhenAsked) {
  const Texture texture = Texture::from_image(natural_picture({4, 4}));
  save_file(path("a.png"), Bytes::copy_of("mine"));
  EXPECT_EQ(refusal_of([&] { save_texture(texture, path("a.png")); }).code, "output-exists");
  EXPECT_EQ(InputFile{path("a.png")}.read().text(), "mine");
  save_texture(texture, path("a.png"), {}, true);
  const Texture original = Texture::read(convert(texture, {.kind = Kind::bioware_dds}).file);
  EXPECT_EQ(save_texture(texture, path("a.dds"), {}, false, {.like = original}).info.kind, Kind::bioware_dds);
  EXPECT_EQ(load_texture(path("a.png")).decode(), texture.decode());
  EXPECT_THROW(save_texture(texture, path("folder")), UsageError);
}

TEST_F(Files, LoadingNeedsExactlyOneTexture) {
  make_inputs(2);
  EXPECT_EQ(refusal_of([&] { load_texture(path("in")); }).code, "not-one-texture");
  EXPECT_EQ(refusal_of([&] { load_texture(path("nothing.png")); }).code, "not-found");
}

TEST_F(Files, AFileThatAppearsMeanwhileIsNotOverwritten) {
  {
    PendingFile late(path("a.png"));
    late.write(Bytes::copy_of("late").span());
    save_file(path("a.png"), Bytes::copy_of("early"));
    EXPECT_EQ(refusal_of([&] { late.publish(false); }).code, "output-exists");
  }
  EXPECT_EQ(InputFile{path("a.png")}.read().text(), "early");
  EXPECT_EQ(count_in(""), 1);
}

TEST_F(Files, AFileThatShrinksWhileOpenIsAnError) {
  save_file(path("a.tga"), testing::random_bytes(1000));
  const OpenFile file(path("a.tga"));
  std::filesystem::resize_file(path("a.tga"), 500);
  EXPECT_EQ(refusal_of([&] { file.read_all(); }).code, "input-changed");
}

TEST_F(Files, ALockHasOneHolderAndLeavesNoFile) {
  {
    const std::optional<os::Lock> held = os::Lock::try_take(path("lock"), "");
    EXPECT_TRUE(held);
    EXPECT_FALSE(os::Lock::try_take(path("lock"), ""));
  }
  EXPECT_TRUE(os::Lock::try_take(path("lock"), ""));
  EXPECT_EQ(count_in(""), 0);
}

TEST_F(Files, ASelectionIsConvertedWithProgressAndRecordsInOrder) {
  const std::vector<Input> inputs = make_inputs(30);
  for (const std::string output : {"out", "out.hak"}) {
    std::size_t records = 0;
    std::size_t steps = 0;
    const BatchObserver observer{
        .on_record = [&](const ConversionRecord& record) { EXPECT_EQ(record.path, inputs[10 + records++].file.path); },
        .on_progress = [&](std::size_t done, std::size_t total) { steps += done == steps + 1 && total == 20 ? 1 : 0; }};
    const BatchSummary summary = convert_batch(
        std::span(inputs).subspan(10), {.output = path(output), .convert = {.kind = Kind::dds}}, Executor(4), observer);
    EXPECT_EQ(summary.converted, 20);
    EXPECT_EQ(records, 20);
    EXPECT_EQ(steps, 20);
    EXPECT_EQ(list(output).size(), 20);
  }
}

TEST_F(Files, AnObserverMayAskOnlyForRecordsWithFindings) {
  save_file(path("in/bad.tga"), Bytes::copy_of("not a texture"));
  const std::vector<Input> inputs = make_inputs(5);
  for (const std::string output : {"out", "out.hak"}) {
    std::vector<std::string> paths;
    const BatchSummary summary =
        convert_batch(inputs, {.output = path(output)}, Executor(2),
                      {.on_record = [&](const ConversionRecord& record) { paths.push_back(record.path); },
                       .only_with_findings = true});
    EXPECT_EQ(paths, std::vector{path("in/bad.tga")});
    EXPECT_EQ(summary.copied, 5);
    EXPECT_EQ(summary.failed, 1);
  }
}

TEST_F(Files, CancellingKeepsFinishedFilesButWritesNoArchive) {
  const std::vector<Input> inputs = make_inputs(10);
  for (const auto& [output, converted] : {std::pair("folder/out", 3), std::pair("archive/out.hak", 0)}) {
    std::atomic<bool> cancel = false;
    const BatchSummary summary =
        convert_batch(inputs, {.output = path(output)}, Executor::serial(),
                      {.on_progress = [&](std::size_t done, std::size_t) { cancel = done == 3; }, .cancel = &cancel});
    EXPECT_TRUE(summary.cancelled);
    EXPECT_EQ(summary.copied, converted);
  }
  EXPECT_EQ(count_in("folder/out"), 6);
  EXPECT_EQ(count_in("archive"), 0);
}

TEST_F(Files, OriginalsAreMovedFromManyThreadsAtOnce) {
  const BatchOptions options{.output = path("in"), .convert = {.kind = Kind::tpc}, .move_originals = path("old")};
  EXPECT_EQ(convert_batch(make_inputs(12), options, Executor(4)).converted, 12);
  EXPECT_EQ(count_in("in"), 12);
  EXPECT_EQ(count_in("old"), 24);
}

TEST_F(Files, ACheckLooksNamesUpUnderItsOwnAgainst) {
  save_texture(Texture::from_image(natural_picture({4, 4}), Txi("envmaptexture chrome")), path("mod/a.tga"));
  save_texture(Texture::from_image(natural_picture({4, 4})), path("other/Chrome.tga"));
  EXPECT_EQ(check_inputs(list("mod")).at(0).findings.at(0).code, "missing-texture");
  EXPECT_TRUE(check_inputs(list("mod"), {.against = {path("other")}}).at(0).findings.empty());
  EXPECT_EQ(check_inputs(list("mod"), {.against = {path("nowhere")}}).at(0).findings.at(0).code, "not-found");
}

TEST_F(Files, AFixThatIsCancelledWhileCheckingChangesNothing) {
  make_inputs(4);
  save_file(path("in/a.txi.txt"), Bytes::copy_of("decal 1"));
  std::atomic<bool> cancel = false;
  const CheckOptions options{.cancel = &cancel,
                             .on_progress = [&](std::size_t done, std::size_t) { cancel = cancel || done == 2; }};
  const std::vector<CheckRecord> records = fix_inputs(std::vector{path("in")}, {}, options, {path("backup")});
  ASSERT_EQ(records.size(), 1U);
  EXPECT_EQ(records[0].findings.at(0).fixed, false);
  EXPECT_TRUE(std::filesystem::exists(path("in/a.txi.txt")));
  EXPECT_FALSE(std::filesystem::exists(path("backup")));
}

}  // namespace
}  // namespace retrotex
