#include <rapidcheck.h>

#include <atomic>
#include <thread>

#include "base/cache.hpp"
#include "base/hash.hpp"
#include "base/temp_dir.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "base/unicode.hpp"
#include "support/folder.hpp"

namespace judge::test {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

TEST(Text, PrintableEscapesWhatATerminalWouldActOn) {
  EXPECT_EQ(printable("é\t\x1b[2J\r\0\xff\xc2\x9b\n"s), "é\t\\x1b[2J\\x0d\\x00\\xff\\xc2\\x9b\n");
  EXPECT_TRUE(rc::check([](const std::string& bytes) {
    RC_ASSERT(printable(printable(bytes)) == printable(bytes));
  }));
}

TEST(Text, ShortensBetweenCharacters) { EXPECT_EQ(shorten("aéb", 2), "a..."); }

TEST(Text, AWideCharacterTakesTwoColumnsAndAnAccentNone) {
  EXPECT_EQ(columns_of("a日x\u0301"), 4);
  EXPECT_EQ(bytes_within("a日x\u0301", 2), 1);
  EXPECT_EQ(bytes_within("a日x\u0301b", 4), 7);
}

TEST(Text, NumbersMustBeWholeAndFinite) {
  EXPECT_EQ(parse_number("+1e3"), 1000);
  for (const char* text : {"", "1x", "nan", "inf", "+-1"}) EXPECT_FALSE(parse_number(text)) << text;
}

TEST(TempDir, InUseIsNotTakenForAbandoned) {
  const TempDir folder;
  const fs::path abandoned = folder.path().native() + "-left";
  write_file(abandoned / "file", "");
  TempDir::remove_abandoned();
  EXPECT_TRUE(fs::exists(folder.path()));
  EXPECT_FALSE(fs::exists(abandoned));
}

TEST(TextFile, AnyChunkSizeDropsTheMarkAndTheCarriageReturnsOfLineEnds) {
  EXPECT_TRUE(rc::check([] {
    const auto text = *rc::gen::container<std::string>(rc::gen::element('a', '\r', '\n'));
    const Fd file = Fd::in_memory((*rc::gen::arbitrary<bool>() ? "\xef\xbb\xbf" : "") + text);
    FileReader reader = FileReader::text(file.path());
    std::string chunk(*rc::gen::inRange(1, 6), ' ');
    std::string read;
    while (const std::size_t count = reader.read(chunk)) read.append(chunk, 0, count);
    RC_ASSERT(read == replace_all(text, "\r\n", "\n"));
  }));
}

TEST(TextFile, LeavesBinaryAloneAndRefusesUtf16) {
  const Folder folder{{"binary", "\0\r\n"s}, {"wide.in", "\xff\xfe"s + "1\0"s}};
  EXPECT_EQ(read_text(folder / "binary"), "\0\r\n"s);
  EXPECT_THAT(error_of([&] { read_text(folder / "wide.in"); }),
              HasSubstr("wide.in: is saved as UTF-16"));
}

TEST(AtomicFile, ChangesNothingUntilCommitted) {
  const Folder folder{{"a", "old"}};
  AtomicFile(folder / "a").fd().write("abandoned");
  EXPECT_EQ(folder.read("a"), "old");
  write_file(folder / "a", "new");
  EXPECT_EQ(folder.read("a"), "new");
  EXPECT_EQ(list_folder(folder.path()).size(), 1);
}

TEST(Key, FieldsCannotRunTogether) {
  EXPECT_NE(Key("k").add("a", "bc").digest(), Key("k").add("ab", "c").digest());
  EXPECT_EQ(sha256("abc").substr(0, 16), "ba7816bf8f01cfea");
}

auto filled_with(const std::string& content) {
  return [content](const fs::path& folder) { write_file(folder / "file", content); };
}

TEST(Cache, ManyWhoWantOneEntryMakeItOnce) {
  const Folder folder;
  std::atomic<int> made = 0;
  {
    std::vector<std::jthread> judges(8);
    for (std::jthread& judge : judges) {
      judge = std::jthread([&] {
        const CacheEntry entry = Cache(folder.path()).obtain("k", [&](const fs::path& files) {
          ++made;
          filled_with("x")(files);
        });
        EXPECT_EQ(read_file(entry.folder / "file"), "x");
      });
    }
  }
  EXPECT_EQ(made, 1);
}

TEST(Cache, DamageAndFailureAreMisses) {
  const Folder folder;
  Cache cache(folder.path());
  EXPECT_THROW(cache.obtain("k", [](const fs::path&) { throw Error("disk full"); }), Error);
  EXPECT_FALSE(cache.find("k"));
  fs::resize_file(cache.obtain("k", filled_with("whole")).folder / "file", 2);
  EXPECT_FALSE(cache.find("k"));
  EXPECT_EQ(read_file(cache.obtain("k", filled_with("again")).folder / "file"), "again");

  cache.remember("v", "value");
  EXPECT_EQ(cache.recall("v"), "value");
  fs::resize_file(folder / "values/v", 68);
  EXPECT_FALSE(cache.recall("v"));
}

TEST(Cache, StaysUnderItsCapButKeepsWhatIsHeld) {
  const Folder folder;
  Cache cache(folder.path(), mib(1));
  const auto fill = filled_with(std::string(kib(200).count, 'x'));
  const CacheEntry held = cache.obtain("held", fill);
  for (int i = 0; i < 20; ++i) cache.obtain(std::to_string(i), fill);
  EXPECT_LE(list_folder(folder / "entries").size(), 5);
  EXPECT_TRUE(cache.find("held"));
  EXPECT_TRUE(cache.find("19"));
}

TEST(Cache, ADigestFollowsTheFile) {
  const Folder folder;
  Cache cache(folder / "cache");
  for (const char letter : {'a', 'b'}) {
    const std::string content(kib(100).count, letter);
    const fs::path file = folder.write("data", content);
    std::this_thread::sleep_for(std::chrono::milliseconds(30));
    EXPECT_EQ(cache.digest_of(file), sha256(content));
  }
}

}  // namespace
}  // namespace judge::test
