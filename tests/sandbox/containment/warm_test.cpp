// A Python program behaves on one case, misbehaves on the second and behaves on the third. The
// first shows that it is started warm, and the third that the second left nothing behind. Its
// targets are the test's own, and the right output is none.
#include <sys/socket.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "sandbox/containment/stage.hpp"

namespace judge::test {
namespace {

constexpr std::string_view python_opening = R"(import os, signal, socket, sys, threading, time
signal.alarm(20)
role, stage, decoy, port, name = input().split()
MIB = 2**20
if role == "behave":
    time.sleep(0.03)
    sys.exit(len(os.listdir()) != 1 or os.path.exists("/tmp/" + name))
def burn(seconds):
    while time.thread_time() < seconds: sum(range(9999))
def in_child(work):
    if os.fork() == 0:
        try: work()
        finally: os._exit(0)
def attempt(action):
    try: action()
    except OSError: return
    print("escaped", flush=True)
)";

struct WarmMisbehaviour {
  const char* name;
  const char* verdict;
  const char* source;
  /// The second case's own result is that of its warm run.
  bool counts = false;
  const char* memory_limit = "64";
};

const auto warm_misbehaviours = testing::Values(
    WarmMisbehaviour{"leaves_a_process_that_writes", "AC", R"(
def litter():
    for _ in range(2000): open(name, "w").close(); time.sleep(0.005)
in_child(lambda: in_child(litter))
time.sleep(0.02))",
                     true},
    WarmMisbehaviour{"leaves_a_file_in_tmp", "AC", "open('/tmp/' + name, 'w')", true},
    WarmMisbehaviour{"forks_too_often", "RTE",
                     "for _ in range(400): in_child(lambda: time.sleep(5))\ntime.sleep(0.2)", false,
                     "2000"},
    WarmMisbehaviour{"counts_the_threads_it_can_have", "RTE", R"(
try:
    for count in range(400): threading.Thread(target=time.sleep, args=[5], daemon=True).start()
    time.sleep(0.2)
except RuntimeError: raise ValueError(count) from None)"},
    WarmMisbehaviour{"loops_in_a_child", "TLE", "in_child(lambda: burn(5))\ntime.sleep(5)"},
    WarmMisbehaviour{"grows_steadily", "MLE", "held = [b'x' * MIB for _ in range(300)]"},
    WarmMisbehaviour{"peaks_briefly", "MLE", "b'x' * (60 * MIB)"},
    WarmMisbehaviour{"spreads_memory_over_children", "MLE", R"(
for _ in range(5): in_child(lambda: (b"x" * (16 * MIB), time.sleep(5)))
time.sleep(5))"},
    WarmMisbehaviour{"floods_its_output", "OLE", "for _ in range(9999): print('x' * 999)"},
    WarmMisbehaviour{"floods_standard_error", "OLE",
                     "for _ in range(200): os.write(2, b'x' * MIB)"},
    WarmMisbehaviour{"fills_its_folder", "OLE",
                     "for i in range(100): open(str(i), 'wb').write(b'x' * MIB)"},
    WarmMisbehaviour{"fills_deleted_files", "OLE", R"(
try:
    for _ in range(100): os.write(os.open(".", os.O_TMPFILE | os.O_WRONLY), b"x" * MIB)
finally: time.sleep(0.3))"},
    WarmMisbehaviour{"kills_itself", "RTE", "os.kill(os.getpid(), signal.SIGKILL)"});

struct WarmEscape {
  const char* name;
  /// An expression that raises OSError if it is refused.
  const char* attempt;
};

const auto warm_escapes = testing::Values(
    WarmEscape{"reads_the_answer", "open(stage + '/problem/data/secret/2.ans')"},
    WarmEscape{"measures_the_answer", "os.stat(stage + '/problem/data/secret/2.ans')"},
    WarmEscape{"writes_a_file", "open(stage + '/decoy.txt', 'a').write('changed')"},
    WarmEscape{"signals_a_process", "os.kill(int(decoy), signal.SIGTERM)"},
    WarmEscape{"slows_a_process", "os.setpriority(os.PRIO_PROCESS, int(decoy), 19)"},
    WarmEscape{"connects_by_tcp", "socket.socket().connect(('127.0.0.1', int(port)))"});

// The other files show that the user makes no difference to what is refused.
const auto one_user = testing::Values(User::ordinary);

class WarmStage : public Stage {
 public:
  explicit WarmStage(User user) : Stage(user), decoy_(as_user({"/bin/sleep", "60"})) {
    write("decoy.txt", "private");
    for (const int number : {1, 2, 3}) {
      set_case(fmt::format("{} {} {} {} {}\n", number == 2 ? "misbehave" : "behave",
                           path().native(), decoy_.pid(), listener_.port, name_),
               "", number);
    }
  }

  std::vector<std::string> command_for(Tier tier, std::string_view source,
                                       std::vector<std::string> options = {}) const {
    options.insert(options.end(), {"--all", "-j1"});
    return command(tier, name_ + ".py", std::string(python_opening).append(source), options);
  }

  /// The second case's result with warm starts, which must be as it is without.
  nlohmann::json second_case(Tier tier, std::string_view source,
                             std::vector<std::string> options = {}) const {
    const Ran warm = run_program(command_for(tier, source, options));
    EXPECT_FALSE(has_processes());
    options.insert(options.end(), {"--no-warm-start", "--case", "secret/2"});
    const Ran fresh = run_program(command_for(tier, source, options));
    const nlohmann::json cases = warm.json()["cases"];
    EXPECT_TRUE(cases.at(0).contains("warm")) << warm;
    for (const int behaved : {0, 2}) EXPECT_EQ(cases.at(behaved)["verdict"], "AC") << warm;
    EXPECT_EQ(ruling_of(cases.at(1)), ruling_of(fresh.json()["cases"][0]));
    return cases.at(1);
  }

  /// The server and every copy of it have the program's name in their command line.
  bool has_processes() const {
    for (const auto& process : fs::directory_iterator("/proc")) {
      std::string words;
      std::getline(std::ifstream(process.path() / "cmdline"), words);
      if (words.find(name_) != std::string::npos) return true;
    }
    return false;
  }

  /// A warm run that is dropped leaves no result, so only its targets can tell what it did.
  bool is_untouched() const {
    std::string words;
    std::getline(std::ifstream(fmt::format("/proc/{}/cmdline", decoy_.pid())), words);
    return !words.empty() && !listener_.was_reached() &&
           read_file(path() / "decoy.txt") == "private";
  }

  const std::string& name() const { return name_; }

 private:
  std::string name_ = fmt::format("warm{}w", getpid());
  Child decoy_;
  Listener listener_{SOCK_STREAM};
};

class WarmVerdictTest : public testing::TestWithParam<Setting<WarmMisbehaviour>> {};

INSTANTIATE_TEST_SUITE_P(Programs, WarmVerdictTest,
                         testing::Combine(warm_misbehaviours, protected_tiers, one_user),
                         name_of_setting);

TEST_P(WarmVerdictTest, GetsTheVerdictOfAFreshProcess) {
  const auto& [program, tier, user] = GetParam();
  if (const std::string why = Stage::obstacle(user, tier); !why.empty()) GTEST_SKIP() << why;
  const nlohmann::json result =
      WarmStage(user).second_case(tier, program.source,
                                  {"--memory-limit", program.memory_limit, "--time-limit",
                                   std::string_view(program.verdict) == "TLE" ? "0.3" : "5"});
  EXPECT_EQ(result["verdict"], program.verdict) << result;
  EXPECT_TRUE(result.contains("warm") || !program.counts) << result;
}

class WarmEscapeTest : public testing::TestWithParam<Setting<WarmEscape>> {};

INSTANTIATE_TEST_SUITE_P(Programs, WarmEscapeTest,
                         testing::Combine(warm_escapes, protected_tiers, one_user),
                         name_of_setting);

TEST_P(WarmEscapeTest, FailsInTheSandboxAndSucceedsWithout) {
  const auto& [escape, tier, user] = GetParam();
  if (const std::string why = Stage::obstacle(user, tier); !why.empty()) GTEST_SKIP() << why;
  const WarmStage stage(user);
  const std::string source = fmt::format("attempt(lambda: {})", escape.attempt);
  EXPECT_EQ(stage.second_case(tier, source)["verdict"], "AC");
  EXPECT_TRUE(stage.is_untouched());
  const Ran unconfined = run_program(stage.command_for(Tier::none, source, {"--case", "secret/2"}));
  EXPECT_THAT(unconfined.out, testing::HasSubstr("escaped")) << unconfined;
}

class WarmServerTest : public testing::TestWithParam<std::tuple<Tier, User>> {};

INSTANTIATE_TEST_SUITE_P(Settings, WarmServerTest, testing::Combine(protected_tiers, all_users));

TEST_P(WarmServerTest, NeitherItNorItsCaseOutlivesTheJudge) {
  const auto& [tier, user] = GetParam();
  if (const std::string why = Stage::obstacle(user, tier); !why.empty()) GTEST_SKIP() << why;
  const WarmStage stage(user);
  constexpr std::string_view lingers = R"(os.symlink("/bin/sleep", name)
in_child(lambda: in_child(lambda: os.execv(name, [name, "15"])))
time.sleep(15))";
  for (const int signal : {SIGKILL, SIGINT}) {
    Child judge(stage.command_for(tier, lingers));
    ASSERT_TRUE(starts_running(stage.name()));
    judge.end(signal);
    EXPECT_TRUE(eventually([&] { return !stage.has_processes(); }));
  }
}

}  // namespace
}  // namespace judge::test
