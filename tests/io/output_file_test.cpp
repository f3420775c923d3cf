#include "io/output_file.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <string>

#include "io/scratch_folder.hpp"

namespace visviva::detail {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

void write_whole(const fs::path& path, std::string_view text) {
  OutputFile file(path);
  file.write(text);
  file.commit();
}

TEST(OutputFile, ReplacesOnlyOnCommit) {
  const ScratchFolder folder;
  folder.write("a", "old");
  OutputFile file(folder / "a");
  file.write("new");
  file.finish();
  EXPECT_EQ(folder.read("a"), "old");
  file.commit();
  EXPECT_EQ(folder.read("a"), "new");
  EXPECT_THAT(folder.names(), ElementsAre("a"));
}

TEST(OutputFile, LeavesNothingWithoutACommit) {
  const ScratchFolder folder;
  OutputFile(folder / "a").write("half");
  EXPECT_THAT(folder.names(), testing::IsEmpty());
}

TEST(OutputFile, FailsAtOnceWhereItCannotWrite) {
  const ScratchFolder folder;
  EXPECT_THROW(OutputFile{folder / "missing/a"}, WriteError);
  EXPECT_THROW(OutputFile{folder / "missing/"}, WriteError);
  EXPECT_THROW(OutputFile{folder.path()}, WriteError);
}

TEST(OutputFile, RespectsAReadOnlyFile) {
  const ScratchFolder folder;
  folder.write("a", "old");
  fs::permissions(folder / "a", fs::perms::owner_read);
  if (std::ofstream(folder / "a", std::ios::app)) GTEST_SKIP() << "this user may write to anything";
  EXPECT_THROW(OutputFile{folder / "a"}, WriteError);
}

#ifndef _WIN32

TEST(OutputFile, KeepsPermissions) {
  const ScratchFolder folder;
  folder.write("a", "old");
  constexpr fs::perms private_to_owner = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder / "a", private_to_owner);
  write_whole(folder / "a", "new");
  EXPECT_EQ(fs::status(folder / "a").permissions(), private_to_owner);
}

TEST(OutputFile, WritesThroughALinkEvenToNothing) {
  const ScratchFolder folder;
  fs::create_symlink("real", folder / "link");
  for (const std::string text : {"first", "second"}) {
    write_whole(folder / "link", text);
    EXPECT_TRUE(fs::is_symlink(folder / "link"));
    EXPECT_EQ(folder.read("real"), text);
  }
}

TEST(OutputFile, RefusesALoopOfLinks) {
  const ScratchFolder folder;
  fs::create_symlink("loop", folder / "loop");
  EXPECT_THROW(OutputFile{folder / "loop"}, WriteError);
}

TEST(IsSameFile, SeesThroughLinksAndDots) {
  const ScratchFolder folder;
  folder.write("a", "");
  fs::create_hard_link(folder / "a", folder / "hard");
  fs::create_symlink("new", folder / "soft");
  EXPECT_TRUE(is_same_file(folder / "a", folder / "hard"));
  EXPECT_TRUE(is_same_file(folder / "./new", folder / "soft"));
  EXPECT_FALSE(is_same_file(folder / "a", folder / "new"));
}

#endif

}  // namespace
}  // namespace visviva::detail
