#include <nlohmann/json.hpp>

#include "server/receive_problem.hpp"
#include "support/folder.hpp"

namespace judge {
namespace {

TEST(ReceivedLimits, ThoseThatCannotBeRightAreReplacedWithANote) {
  using Sent = nlohmann::json;
  for (const auto& [time, memory] : std::vector<std::pair<Sent, Sent>>{
           {2, 1}, {0, 0}, {-1, -1}, {nullptr, nullptr}, {2'000'000, 262144}, {50, 268435456}}) {
    const test::Folder folder;
    const Sent message = {
        {"name", "A"}, {"tests", Sent::array()}, {"timeLimit", time}, {"memoryLimit", memory}};
    const ReceivedProblem received = receive_problem(message.dump(), folder.path(), std::nullopt);
    EXPECT_THAT(folder.read("a/problem.yaml"),
                testing::HasSubstr("time_limit: 2\n  memory: 1024\n"));
    EXPECT_EQ(received.notes.size(), 2U) << message;
  }
}

}  // namespace
}  // namespace judge
