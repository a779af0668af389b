#include "judging/result_store.hpp"

#include <random>
#include <thread>

#include "support/folder.hpp"

namespace judge::test {
namespace {

CaseResult wrong_answer(const std::string& message) {
  return {.verdict = Verdict::WA,
          .cpu = Seconds(0.1),
          .peak_memory = mib(3),
          .message = message,
          .score = 2.5,
          .evidence = Evidence{.actual = {.text = std::string("\xff\0z", 3), .mark = 1}}};
}

TEST(ResultStore, GivesBackEveryByteAfterReopening) {
  const Folder folder;
  ResultStore(folder / "new/r.db").store("k", wrong_answer("m"));
  ResultStore store(folder / "new/r.db");
  EXPECT_FALSE(store.find("other"));
  const CaseResult found = store.find("k").value();
  EXPECT_TRUE(found.remembered);
  EXPECT_EQ(found.verdict, Verdict::WA);
  EXPECT_EQ(found.cpu, Seconds(0.1));
  EXPECT_EQ(found.peak_memory, mib(3));
  EXPECT_EQ(found.score, 2.5);
  EXPECT_FALSE(found.score_multiplier);
  EXPECT_EQ(found.evidence->actual.text, std::string("\xff\0z", 3));
  EXPECT_EQ(found.evidence->actual.mark, 1);
}

TEST(ResultStore, NeverKeepsAJudgeError) {
  const Folder folder;
  ResultStore store(folder / "r.db");
  store.store("k", {.verdict = Verdict::JE});
  EXPECT_FALSE(store.find("k"));
}

TEST(ResultStore, DamageAnywhereIsAMissAndHeals) {
  const Folder folder;
  {
    ResultStore store(folder / "whole.db");
    for (int i = 0; i < 100; ++i) store.store(std::to_string(i), wrong_answer(std::to_string(i)));
  }
  for (unsigned seed = 0; seed < 20; ++seed) {
    std::mt19937 random(seed);
    std::string bytes = folder.read("whole.db");
    const std::size_t start = seed == 0 ? 0 : random() % (bytes.size() - 300);
    for (std::size_t i = 0; i < 300; ++i) bytes[start + i] = static_cast<char>(random());
    ResultStore store(folder.write(fmt::format("{}.db", seed), bytes));
    for (int i = 0; i < 100; ++i) {
      const std::string key = std::to_string(i);
      if (!store.find(key)) store.store(key, wrong_answer(key));
      EXPECT_EQ(store.find(key).value().message, key) << "seed " << seed;
    }
  }
}

TEST(ResultStore, IsSharedBetweenConnections) {
  const Folder folder;
  {
    std::vector<std::jthread> writers(4);
    for (std::size_t w = 0; w < writers.size(); ++w) {
      writers[w] = std::jthread([&folder, w] {
        ResultStore store(folder / "r.db");
        for (std::size_t i = w; i < 200; i += 4) store.store(std::to_string(i), wrong_answer("m"));
      });
    }
  }
  ResultStore store(folder / "r.db");
  for (int i = 0; i < 200; ++i) EXPECT_TRUE(store.find(std::to_string(i))) << i;
}

}  // namespace
}  // namespace judge::test
