#include "support/command.hpp"

namespace judge::test {
namespace {

// The shell's status for a judge that gets the signal while it has a temporary folder.
std::string status_after(const Folder& folder, const std::string& signal) {
  fs::create_directories(folder / "tmp");
  // With job control, a program in the background does not ignore SIGINT.
  const std::string script = R"(set -m
"$0" run p a.sh --no-cache --time-limit 60 & judge=$!
until compgen -G 'tmp/judge-locked-*/entries/*' >/dev/null; do kill -0 $judge || exit; sleep 0.01; done
kill -s "$1" $judge; wait $judge; echo -n $?)";
  return run_program({"bash", "-c", script, judge_program(), signal},
                     {folder.path(), {"TMPDIR=" + (folder / "tmp").native()}})
      .out;
}

std::size_t locked_folders_in(const Folder& folder) {
  return std::ranges::count_if(list_folder(folder / "tmp"), [](const fs::path& entry) {
    return name_matches(entry, {"judge-locked-*"});
  });
}

TEST(Interruption, EndsTheJudgeAndRemovesWhatItOrAKilledOneLeft) {
  const Folder folder{{"p/1.in", ""}, {"p/1.ans", ""}, {"a.sh", "sleep 60"}};
  EXPECT_EQ(status_after(folder, "INT"), "130");
  EXPECT_EQ(locked_folders_in(folder), 0);
  EXPECT_EQ(status_after(folder, "KILL"), "137");
  EXPECT_EQ(locked_folders_in(folder), 1);
  // Or else the script would take the killed one's folder for a sign of the next one.
  fs::remove_all(list_folder(folder / "tmp").back().path() / "entries");
  EXPECT_EQ(status_after(folder, "TERM"), "143");
  EXPECT_EQ(locked_folders_in(folder), 0);
}

}  // namespace
}  // namespace judge::test
