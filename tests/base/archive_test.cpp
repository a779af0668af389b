#include "base/archive.hpp"

#include "base/text.hpp"
#include "support/command.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

std::string refusal_of(const std::vector<ZipEntry>& entries, const ArchiveLimits& limits = {}) {
  const Folder folder;
  write_zip(folder / "a.zip", entries);
  return error_of([&] { extract_archive(folder / "a.zip", folder / "in/out", limits); });
}

ZipEntry entry(const std::string& name, const std::string& content = "") { return {name, content}; }

TEST(Archive, AZipReadsBackWithItsNamesAndModes) {
  const Folder folder{{"big", std::string(300'000, 'x')}};
  write_zip(folder / "a.zip", {{"李 明/Ünï.sh", std::string("echo"), true}, {"b", folder / "big"}});
  EXPECT_TRUE(extract_archive(folder / "a.zip", folder / "out").empty());
  EXPECT_EQ(folder.read("out/李 明/Ünï.sh"), "echo");
  EXPECT_EQ(folder.read("out/b"), folder.read("big"));
  for (const ZipEntry& found : zip_entries_of(folder / "out", "p/")) {
    EXPECT_EQ(found.executable, found.name != "p/b") << found.name;
  }
}

TEST(Archive, NamesThatAreNotUtf8AreDecoded) {
  const Folder folder;
  write_zip(folder / "plain.zip", {entry("J?rg/a.py", "1"), entry("z.py", "2")});
  folder.write("dos.zip", replace_all(folder.read("plain.zip"), "J?rg/", "J\x94rg\\"));
  extract_archive(folder / "dos.zip", folder / "dos");
  EXPECT_EQ(folder.read("dos/J\u00f6rg/a.py"), "1");

  // Its other letters make the writer declare this name to be UTF-8.
  write_zip(folder / "marked.zip",
            {entry("a.py", "1"), entry("\u00e9.py", "2"), entry("\u00fc", "3")});
  folder.write("untrue.zip", replace_all(folder.read("marked.zip"), "\u00e9.py", "\xe9\xe8.py"));
  extract_archive(folder / "untrue.zip", folder / "untrue");
  EXPECT_EQ(folder.read("untrue/\u00e9\u00e8.py") + folder.read("untrue/\u00fc"), "23");
}

TEST(Archive, AZipDoesNotDependOnOrderOrTime) {
  const Folder folder{{"x", "1"}};
  write_zip(folder / "a.zip", {{"x", folder / "x"}, entry("y", "2")});
  fs::last_write_time(folder / "x", fs::last_write_time(folder / "x") - std::chrono::hours(99));
  write_zip(folder / "b.zip", {entry("y", "2"), {"x", folder / "x"}});
  EXPECT_EQ(folder.read("a.zip"), folder.read("b.zip"));
}

TEST(Archive, RefusesWhatIsPastALimitOrLeavesTheFolder) {
  EXPECT_THAT(refusal_of({entry("a/../../x")}), HasSubstr("a.zip: \"a/../../x\" leads out"));
  EXPECT_THAT(refusal_of({entry("a", std::string(2000, 'x'))}, {.size = kib(1)}),
              HasSubstr("limit of 1 KiB"));
  EXPECT_THAT(refusal_of({entry("a/b/c")}, {.entries = 2}), HasSubstr("limit of 2 files"));
  EXPECT_THAT(refusal_of({entry("a/b/c")}, {.depth = 2}), HasSubstr("nested deeper"));
  EXPECT_THAT(refusal_of({entry("a"), entry("a/b")}), HasSubstr("cannot unpack \"a\""));
  EXPECT_EQ(refusal_of({entry("a/b/c", "12")}, {Bytes{2}, 3, 3}), "(no error)");
}

TEST(Archive, DamageIsTheArchivesFault) {
  const Folder folder{{"junk.zip", "not a zip"}, {"empty.zip", ""}};
  write_zip(folder / "whole.zip", {entry("a", std::string(5000, 'x'))});
  folder.write("cut.zip", folder.read("whole.zip").substr(0, 70));
  for (const std::string name : {"junk", "empty", "cut"}) {
    EXPECT_THROW(extract_archive(folder / (name + ".zip"), folder / name), BadArchive) << name;
  }
}

TEST(Archive, KeepsOnlyLinksThatStayInside) {
  const Folder folder{{"in/d/file", "mine"}, {"decoy", "theirs"}};
  fs::create_symlink("d/file", folder / "in/good");
  fs::create_symlink("..", folder / "in/d/up");
  fs::create_symlink("d/up/../decoy", folder / "in/indirect");
  fs::create_symlink(folder / "decoy", folder / "in/absolute");
  ASSERT_EQ(run_program({"tar", "czf", "a.tgz", "-C", "in", "."}, {folder.path()}).exit_code, 0);
  EXPECT_THAT(extract_archive(folder / "a.tgz", folder / "out"),
              testing::UnorderedElementsAre("indirect", "absolute"));
  EXPECT_EQ(folder.read("out/good"), "mine");
  EXPECT_FALSE(fs::is_symlink(folder / "out/indirect"));
}

TEST(Archive, MayHoldANameTwice) {
  const Folder folder{{"a", "mine"}};
  fs::create_hard_link(folder / "a", folder / "hard");
  fs::create_symlink("a", folder / "soft");
  const char* script = "tar cf a.tar a a hard hard soft soft && tar rf a.tar soft";
  ASSERT_EQ(run_program({"sh", "-c", script}, {folder.path()}).exit_code, 0);
  EXPECT_TRUE(extract_archive(folder / "a.tar", folder / "out").empty());
  for (const char* name : {"out/a", "out/hard", "out/soft"}) EXPECT_EQ(folder.read(name), "mine");
}

TEST(Archive, AHardLinkToAFolderIsTheArchivesFault) {
  const Folder folder{{"d/a", ""}};
  fs::create_hard_link(folder / "d/a", folder / "b");
  const char* script = "tar cf a.tar --transform 's,d/a,d,RS' d b";
  ASSERT_EQ(run_program({"sh", "-c", script}, {folder.path()}).exit_code, 0);
  EXPECT_THROW(extract_archive(folder / "a.tar", folder / "out"), BadArchive);
}

TEST(Archive, IsKnownByItsName) {
  EXPECT_TRUE(is_archive("Lab.ZIP"));
  EXPECT_TRUE(is_archive("a.tar.gz"));
  EXPECT_FALSE(is_archive("essay.docx"));
}

}  // namespace
}  // namespace judge::test
