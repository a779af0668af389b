#include "base/encoding.hpp"

#include <gtest/gtest.h>

#include "judging/result.hpp"

namespace judge {
namespace {

TEST(Encoding, RefusesWhatIsCutShortOrOfAnotherShape) {
  const std::string bytes = encode(SubmissionResult{.score = -0.5, .cases = {{.name = "a"}, {}}});
  const SubmissionResult back = decode<SubmissionResult>(bytes).value();
  EXPECT_EQ(back.score, -0.5);
  EXPECT_EQ(back.cases.at(0).name, "a");
  EXPECT_EQ(back.cases.size(), 2);
  EXPECT_FALSE(decode<GroupResult>(bytes));
  const std::string_view body = without_checksum(bytes).value();
  for (std::size_t size = 0; size < body.size(); ++size) {
    EXPECT_FALSE(decode<SubmissionResult>(with_checksum(body.substr(0, size)))) << size;
  }
}

}  // namespace
}  // namespace judge
