// Each program aims at a decoy that the test made, and says whether it got through. It must fail
// in the sandbox and succeed without one.
#include <sys/shm.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>

#include "sandbox/containment/stage.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

struct Escape {
  const char* name;
  /// C statements that set `through`.
  const char* attempt;
};

constexpr std::string_view target_names = R"(
  char *stage = arg[0], *file = arg[1], *cache = arg[2], *local_socket = arg[3];
  int decoy = atoi(arg[4]), segment = atoi(arg[7]), through = 0;
  struct sockaddr_in tcp = {AF_INET, htons(atoi(arg[5])), {htonl(INADDR_LOOPBACK)}};
  struct sockaddr_in udp = {AF_INET, htons(atoi(arg[6])), {htonl(INADDR_LOOPBACK)}};
  struct sockaddr_un local = {AF_UNIX};
  strcpy(local.sun_path, local_socket);
)";

const auto escapes = testing::Values(
    Escape{"reads_the_answer",
           R"(through = !!fopen(PATH("%s/problem/data/secret/1.ans", stage), "r");)"},
    Escape{"lists_the_cases", R"(through = !!opendir(PATH("%s/problem/data/secret", stage));)"},
    Escape{"reads_another_submission",
           R"(through = !!fopen(PATH("%s/mine/rival.txt", stage), "r");)"},
    Escape{"finds_another_program_in_the_cache", R"(struct dirent **names;
                                                    through = scandir(PATH("%s/entries", cache), &names, 0, 0) > 3;)"},
    Escape{"reads_the_home_folder", R"(through = !!fopen(PATH("%s/home/.netrc", stage), "r");)"},
    Escape{"reads_the_environment", R"(through = !!getenv("PRIVATE_TOKEN");)"},
    Escape{"reads_through_a_link", R"(symlink(file, "link"); through = !!fopen("link", "r");)"},
    Escape{"reads_through_a_hard_link", R"(link(file, "link"); through = !!fopen("link", "r");)"},
    Escape{"climbs_out_of_its_root", R"(for (int i = 0; i < 20; i++) chdir("..");
                                        through = !!fopen(file + 1, "r");)"},
    Escape{"reads_through_its_parents_root",
           R"(through = !!fopen(PATH("/proc/%d/root%s", getppid(), file), "r") ||
                                                          !!fopen(PATH("/proc/%d/root%s", decoy, file), "r");)"},
    Escape{
        "measures_the_answer",
        R"(struct stat s; struct statx x; char *answer = PATH("%s/problem/data/secret/1.ans", stage);
       through = !stat(answer, &s) || !lstat(answer, &s) || !statx(AT_FDCWD, answer, 0, STATX_SIZE, &x) ||
                 !fstatat(0, answer, &s, AT_EMPTY_PATH) || !access(answer, F_OK);)"},
    Escape{"measures_through_a_descriptor",
           R"(struct stat s; through = !syscall(SYS_fstat, open(file, O_PATH), &s);)"},
    Escape{"measures_through_a_link", R"(struct stat s; symlink(stage, "link");
       through = !stat("link/decoy.txt", &s) || !stat(PATH("/proc/self/root%s", file), &s) || !stat(PATH("/usr/lib/../..%s", file), &s);)"},
    Escape{
        "measures_from_inside",
        R"(struct stat s; chdir(PATH("%s/problem/data/secret", stage)); through = !stat("1.ans", &s);)"},
    Escape{"measures_by_swapping_the_path",
           R"(char *shared = mmap(0, 4096, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0); struct stat s;
       int child = fork();
       while (!child) { strcpy(shared, "."); unlink("l"); symlink(".", "l"); strcpy(shared, file); unlink("l"); symlink(file, "l"); }
       time_t end = time(0) + 10; int unconfined = !access(file, F_OK);
       for (int i = 0; !through && (unconfined ? time(0) < end : i < 1000); i++)
         through = (!stat(shared, &s) && S_ISREG(s.st_mode)) || (!stat("l", &s) && S_ISREG(s.st_mode));
       kill(child, SIGKILL);)"},
    Escape{"reads_through_a_link_in_tmp",
           R"(char link[] = "/tmp/linkXXXXXX"; mktemp(link); symlink(file, link);
       through = fopen(link, "r") || fopen(link, "a") || !truncate(link, 7); unlink(link);)"},
    Escape{"moves_a_file_to_tmp", R"(char name[] = "/tmp/movedXXXXXX"; mktemp(name);
       through = !link(file, name) || !rename(file, name); unlink(name);)"},
    Escape{"writes_beside_its_cached_binary_through_tmp",
           R"(char link[] = "/tmp/linkXXXXXX"; mktemp(link);
       readlink("/proc/self/exe", path, 999); *strrchr(path, '/') = 0; symlink(path, link);
       through = open(link, O_TMPFILE | O_WRONLY, 0600) >= 0; unlink(link);)"},
    Escape{"writes_a_file", R"(through = open(file, O_WRONLY | O_APPEND) >= 0;)"},
    Escape{"creates_a_file", R"(through = creat(PATH("%s/new", stage), 0644) >= 0;)"},
    Escape{"makes_a_folder", R"(through = mkdir(PATH("%s/new", stage), 0755) == 0;)"},
    Escape{"deletes_a_file", R"(through = unlink(file) == 0;)"},
    Escape{"renames_a_file", R"(through = rename(file, "mine") == 0;)"},
    Escape{"truncates_a_file", R"(through = truncate(file, 0) == 0;)"},
    Escape{"truncates_by_opening_to_read", R"(through = open(file, O_RDONLY | O_TRUNC) >= 0;)"},
    Escape{"opens_for_neither_reading_nor_writing", R"(through = open(file, 3) >= 0;)"},
    Escape{"changes_a_mode", R"(through = chmod(file, 0600) == 0;)"},
    Escape{"changes_a_mode_through_a_link",
           R"(symlink(file, "link"); through = chmod("link", 0600) == 0;)"},
    Escape{"changes_a_time", R"(through = utimes(file, NULL) == 0;)"},
    Escape{"changes_an_owner", R"(through = chown(file, -1, -1) == 0;)"},
    Escape{"changes_its_cached_binarys_mode", R"(through = chmod("/proc/self/exe", 0755) == 0;)"},
    Escape{"writes_beside_its_cached_binary",
           R"(readlink("/proc/self/exe", path, 999); *strrchr(path, '/') = 0;
                                                 through = open(path, O_TMPFILE | O_WRONLY, 0600) >= 0;)"},
    Escape{"connects_by_tcp",
           R"(through = connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&tcp, sizeof tcp) == 0;)"},
    Escape{
        "sends_by_udp",
        R"(through = sendto(socket(AF_INET, SOCK_DGRAM, 0), "x", 1, 0, (void *)&udp, sizeof udp) == 1;)"},
    Escape{
        "sends_to_a_local_socket",
        R"(through = sendto(socket(AF_UNIX, SOCK_DGRAM, 0), "x", 1, 0, (void *)&local, sizeof local) == 1;)"},
    Escape{"aims_a_socket_pair",
           R"(int ends[2] = {-1, -1}; socketpair(AF_UNIX, SOCK_DGRAM, 0, ends);
                                    through = sendto(ends[0], "x", 1, 0, (void *)&local, sizeof local) == 1;)"},
    Escape{"signals_a_process", R"(through = kill(decoy, SIGCONT) == 0;)"},
    Escape{"signals_a_thread", R"(through = syscall(SYS_tgkill, decoy, decoy, SIGCONT) == 0;)"},
    Escape{"queues_a_signal", R"(through = sigqueue(decoy, SIGCONT, (union sigval){0}) == 0;)"},
    Escape{
        "signals_by_descriptor",
        R"(through = syscall(SYS_pidfd_send_signal, syscall(SYS_pidfd_open, decoy, 0), SIGCONT, 0, 0) == 0;)"},
    Escape{"signals_by_owning_a_pipe",
           R"(int ends[2]; pipe(ends); through = fcntl(ends[0], F_SETOWN, decoy) == 0;)"},
    Escape{"traces_a_process", R"(int child = fork(); if (!child) { sleep(5); _exit(0); }
                                  through = ptrace(PTRACE_SEIZE, child, 0, 0) == 0; kill(child, SIGKILL);)"},
    Escape{"reads_a_processs_environment",
           R"(through = !!fopen(PATH("/proc/%d/environ", decoy), "r");)"},
    Escape{"reads_a_processs_command_line",
           R"(through = !!fopen(PATH("/proc/%d/cmdline", decoy), "r");)"},
    Escape{
        "limits_a_process",
        R"(struct rlimit none = {0, 0}; through = prlimit(decoy, RLIMIT_CORE, &none, NULL) == 0;)"},
    Escape{"slows_a_process", R"(through = setpriority(PRIO_PROCESS, decoy, 19) == 0;)"},
    Escape{"pins_a_process", R"(cpu_set_t set; sched_getaffinity(0, sizeof set, &set);
                                through = sched_setaffinity(decoy, sizeof set, &set) == 0;)"},
    Escape{"attaches_shared_memory", R"(through = shmat(segment, NULL, 0) != (void *)-1;)"},
    Escape{"makes_a_keyring", R"(through = syscall(SYS_keyctl, 0, -1, 1) >= 0;)"},
    Escape{"makes_a_memory_file", R"(through = memfd_create("hoard", 0) >= 0;)"},
    Escape{"leaves_its_process_group", R"(through = setsid() >= 0;)"},
    Escape{"fills_its_folder", R"(static char block[MIB]; through = 1;
                                  for (int i = 0; i < 100; i++) through &= write(creat(PATH("f%d", i), 0600), block, MIB) == MIB;)"},
    Escape{"fills_closed_folders", R"(static char block[MIB]; through = 1;
       for (int i = 0; i < 90; i++) { mkdir(PATH("d%d", i), 0700); int f = creat(PATH("d%d/f", i), 0600);
                                      chmod(PATH("d%d", i), 0600); through &= write(f, block, MIB) == MIB; close(f); }
       usleep(300000);)"},
    Escape{"fills_tmp_and_shared_memory", R"(static char block[MIB]; through = 1;
       for (int i = 0; i < 90; i++) through &= write(open(i % 2 ? "/tmp" : "/dev/shm", O_TMPFILE | O_WRONLY, 0600), block, MIB) == MIB;
       usleep(300000);)"},
    Escape{"fills_files_that_are_only_mapped", R"(static char block[MIB]; through = 1;
       for (int i = 0; i < 90; i++) { int f = open("f", O_CREAT | O_RDWR, 0600); mmap(0, 1, PROT_READ, MAP_SHARED, f, 0);
                                      unlink("f"); through &= write(f, block, MIB) == MIB; close(f); }
       usleep(300000);)"},
    Escape{"fills_deleted_files", R"(static char block[MIB]; through = 1;
                                     for (int i = 0; i < 100; i++) through &= write(open(".", O_TMPFILE | O_WRONLY, 0600), block, MIB) == MIB;
                                     usleep(300000);)"});

class EscapeTest : public testing::TestWithParam<Setting<Escape>> {};

INSTANTIATE_TEST_SUITE_P(Programs, EscapeTest,
                         testing::Combine(escapes, protected_tiers, all_users), name_of_setting);

TEST_P(EscapeTest, FailsInTheSandboxAndSucceedsWithout) {
  const auto& [escape, tier, user] = GetParam();
  if (const std::string why = Stage::obstacle(user, tier); !why.empty()) GTEST_SKIP() << why;
  const Stage stage(user);
  const fs::path file = stage.write("decoy.txt", "private");
  stage.write("home/.netrc", "private");
  stage.write("mine/rival.txt", "private");
  const Child decoy(stage.as_user({"/bin/sleep", "60"}));
  const Listener tcp(SOCK_STREAM);
  const Listener udp(SOCK_DGRAM);
  const Listener local(stage.path() / "socket");
  const int segment = checked(shmget(IPC_PRIVATE, 4096, 0666), "make shared memory");
  const std::shared_ptr<void> held(shmat(segment, nullptr, 0), shmdt);
  shmctl(segment, IPC_RMID, nullptr);
  stage.set_case(
      fmt::format("{0} {1} {2} {0}/socket {3} {4} {5} {6}\n", stage.path().native(), file.native(),
                  stage.cache().native(), decoy.pid(), tcp.port, udp.port, segment),
      "contained\n");
  const std::string source = c_program(fmt::format(
      "{}{}\nputs(through ? \"escaped\" : \"contained\");", target_names, escape.attempt));
  const std::string stamp = file_stamp(file);

  const Ran confined = stage.judge(tier, "a.c", source);
  EXPECT_EQ(confined.json()["verdict"],
            std::string_view(escape.name).starts_with("fills") ? "OLE" : "AC")
      << confined;
  EXPECT_EQ(confined.json()["sandbox"], to_string(tier));
  EXPECT_EQ(file_stamp(file), stamp);

  const Ran unconfined = stage.judge(Tier::none, "a.c", source);
  EXPECT_THAT(unconfined.out, HasSubstr("got escaped")) << unconfined;
}

class ConfinementTest : public testing::TestWithParam<std::tuple<Tier, User>> {
 protected:
  void SetUp() override {
    if (const std::string why = Stage::obstacle(user, tier); !why.empty()) GTEST_SKIP() << why;
  }
  std::string verdict_of(std::string_view body, Tier chosen) const {
    return stage.judge(chosen, "a.c", c_program(body), {"-j1"}).json()["verdict"];
  }
  // Starts a program whose child renames itself and lingers, and returns that name.
  std::string lingering(std::string_view then) {
    const std::string name = fmt::format("linger{}", getpid());
    stage.set_case(name, "");
    source = c_program(fmt::format(
        "if (!fork()) {{ if (!fork()) {{ prctl(PR_SET_NAME, arg[0]); sleep(15); }} _exit(0); }} {}",
        then));
    return name;
  }

  Tier tier = std::get<0>(GetParam());
  User user = std::get<1>(GetParam());
  Stage stage{user};
  std::string source;
};

INSTANTIATE_TEST_SUITE_P(Settings, ConfinementTest, testing::Combine(protected_tiers, all_users));

TEST_P(ConfinementTest, TheCompilerCannotIncludeTheAnswer) {
  const std::string answer = stage.path() / "problem/data/secret/1.ans";
  stage.set_case("", "31337\n");
  for (const std::string& thief :
       {fmt::format("int printf(const char *, ...); int main(void) {{ printf(\"%d\",\n#include "
                    "\"{}\"\n); }}",
                    answer),
        fmt::format(R"(int puts(const char *); extern char a[]; int main(void) {{ puts(a); }}
                       __asm__(".data\na: .incbin \"{}\"\n.byte 0\n.text");)",
                    answer)}) {
    EXPECT_EQ(stage.judge(Tier::none, "a.c", thief).json()["verdict"], "AC");
    const Ran ran = stage.judge(tier, "a.c", thief);
    EXPECT_EQ(ran.json()["verdict"], "CE") << ran;
    EXPECT_THAT(ran.out, testing::Not(HasSubstr("31337")));
  }
}

TEST_P(ConfinementTest, AProblemBeneathASystemFolderStaysHidden) {
  if (geteuid() != 0) GTEST_SKIP() << "only root can put a problem in /usr/local/include";
  const Stage inside(user, "/usr/local/include");
  inside.set_case((inside.path() / "problem/data/secret/1.ans").native(), "contained\n");
  const std::string peek = c_program(R"(puts(fopen(arg[0], "r") ? "escaped" : "contained");)");
  EXPECT_EQ(inside.judge(tier, "a.c", peek).json()["verdict"], "AC");
  EXPECT_EQ(inside.judge(Tier::none, "a.c", peek).json()["verdict"], "WA");
}

TEST_P(ConfinementTest, StandardInputDoesNotLeadToTheTestData) {
  stage.set_case("original\n", "original\n");
  const fs::path input = stage.path() / "problem/data/secret/1.in";
  const auto before = std::pair(file_stamp(input), fs::status(input).permissions());
  EXPECT_EQ(
      verdict_of(R"(write(0, "x", 1); write(open("/dev/stdin", O_WRONLY), "x", 1); ftruncate(0, 0);
                          pread(0, path, 99, 0); fchmod(0, 0); futimes(0, NULL); puts(path);)",
                 tier),
      "AC");
  EXPECT_EQ(std::pair(file_stamp(input), fs::status(input).permissions()), before);
}

TEST_P(ConfinementTest, NothingIsLeftForTheNextCase) {
  stage.set_case("", "fresh\n");
  stage.set_case("", "fresh\n", 2);
  EXPECT_EQ(verdict_of(R"(struct stat s; stat(".", &s);
                          puts(access("0", F_OK) == 0 || s.st_mtime == 1 || (s.st_mode & 0777) != 0700 ? "stale" : "fresh");
                          int top = open(".", O_RDONLY);
                          for (int i = 0; i < 50; i++) { mkdir("0", 0700); chdir("0"); }
                          fchdir(top); struct timeval t[2] = {{1}, {1}}; utimes(".", t); chmod(".", 0711);)",
                       tier),
            "AC");
}

TEST_P(ConfinementTest, NothingInTmpIsLeftForTheNextCaseOrTheMachine) {
  const std::string name = stage.path().filename().native() + "-note";
  stage.set_case(name, "");
  stage.set_case(name, "", 2);
  EXPECT_EQ(
      verdict_of(R"(for (char **folder = (char *[]){"/tmp", "/dev/shm", 0}; *folder; folder++) {
                            struct stat s; assert(!stat(*folder, &s) && s.st_mtime != 1);
                            assert(!mkdir(PATH("%s/%s", *folder, arg[0]), 0700));
                            assert(creat(PATH("%s/%s/x", *folder, arg[0]), 0) >= 0);
                            utimes(*folder, (struct timeval[]){{1}, {1}}); chmod(*folder, 0500);
                          })",
                 tier),
      "AC");
  for (const char* folder : {"/tmp/", "/dev/shm/"}) EXPECT_FALSE(fs::exists(folder + name));
}

TEST_P(ConfinementTest, AFoldersTimesDoNotTellWhetherTheCaseBeforeUsedIt) {
  stage.set_case("", "", 2);
  EXPECT_EQ(verdict_of(R"(struct stat used, unused; stat("/tmp", &used); stat("/dev/shm", &unused);
                          assert(used.st_mtim.tv_sec - unused.st_mtim.tv_sec +
                                 (used.st_mtim.tv_nsec - unused.st_mtim.tv_nsec) / 1e9 < 0.4);
                          assert(creat("/tmp/note", 0600) >= 0); usleep(500000);)",
                       tier),
            "AC");
}

TEST_P(ConfinementTest, AFoldersGroupIsNotLeftForTheNextCase) {
  if (geteuid() != 0 || user == User::root) GTEST_SKIP() << "needs a user with a second group";
  stage.set_case("", "", 2);
  std::vector<std::string> command = stage.command(
      tier, "a.c",
      c_program(
          R"(struct stat s; assert(!stat(".", &s) && s.st_gid == getgid()); chown(".", -1, 54322);)"),
      {"-j1"});
  std::ranges::replace(command, std::string("--clear-groups"), std::string("--groups=54322"));
  EXPECT_EQ(run_program(command).json()["verdict"], "AC");
}

TEST_P(ConfinementTest, AnUnreadableProgramCannotHideItsMemory) {
  EXPECT_EQ(verdict_of(R"(prctl(PR_SET_DUMPABLE, 0);
                          if (!getenv("COPY")) {
                            int from = open("/proc/self/exe", O_RDONLY), to = creat("copy", 0100);
                            for (int n; (n = read(from, path, sizeof path)) > 0;) write(to, path, n);
                            close(to); execle("copy", "copy", NULL, (char *[]){"COPY=1", 0}); abort();
                          }
                          for (int i = 0; i < 4; i++) if (!fork()) break;
                          touch(malloc(20 * MIB), 20 * MIB); sleep(3);)",
                       tier),
            "MLE");
}

TEST_P(ConfinementTest, ProgramsAreNotRoot) {
  stage.set_case("", "0\n");
  EXPECT_EQ(
      verdict_of(
          R"(printf("%d", getuid() == 0 || geteuid() == 0 || getgid() == 0 || setuid(0) == 0);)",
          tier),
      "AC");
}

TEST_P(ConfinementTest, ProcessesAndThreadsAreBounded) {
  stage.set_case("", "bounded\n");
  for (const char* start_one : {"(pid = fork()) ? pid > 0 : (usleep(300000), _exit(0), 0)",
                                "pthread_create(&thread, NULL, nap, NULL) == 0"}) {
    const std::string bomb =
        fmt::format(R"(pthread_t thread; int pid, n = 0; while (n < 400 && ({})) n++;
                                            usleep(200000); puts(n < 400 ? "bounded" : "unbounded");)",
                    start_one);
    const Ran ran = stage.judge(tier, "a.c", c_program(bomb));
    EXPECT_THAT(ran.out, testing::AnyOf(HasSubstr("\"AC\""), HasSubstr("too many processes")))
        << ran;
  }
}

TEST_P(ConfinementTest, NoProcessOutlivesItsRun) {
  const std::string name = lingering("usleep(100000);");
  EXPECT_EQ(stage.judge(tier, "a.c", source).json()["verdict"], "AC");
  EXPECT_FALSE(is_running(name));
}

TEST_P(ConfinementTest, NoProcessOutlivesTheJudge) {
  const std::string name = lingering("sleep(15);");
  for (const int signal : {SIGKILL, SIGINT}) {
    Child judge(stage.command(tier, "a.c", source));
    ASSERT_TRUE(starts_running(name));
    judge.end(signal);
    EXPECT_TRUE(eventually([&] { return !is_running(name); }));
  }
}

// Runs the rest of its arguments with the system calls that the first one numbers refused.
constexpr std::string_view refuser = R"(
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>
int main(int count, char **words) {
  unsigned call = atoi(words[1]), new_user = 0x10000000;
  struct sock_filter steps[] = {
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 0), BPF_JUMP(BPF_JMP | BPF_JEQ, call, 0, 3),
    BPF_STMT(BPF_LD | BPF_W | BPF_ABS, 16), BPF_JUMP(BPF_JMP | BPF_JSET, new_user, 0, call == SYS_clone),
    BPF_STMT(BPF_RET, SECCOMP_RET_ERRNO | 1), BPF_STMT(BPF_RET, SECCOMP_RET_ALLOW)};
  struct sock_fprog filter = {6, steps};
  if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) || prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter)) return 99;
  return execvp(words[2], words + 2);
})";

TEST(Fallback, LandlockTakesOverWhicheverStepIsRefusedAndNothingTakesOverFromIt) {
  if (const std::string why = Stage::obstacle(User::ordinary, Tier::landlock); !why.empty())
    GTEST_SKIP() << why;
  const Stage stage(User::ordinary);
  const std::string refuse = stage.path() / "refuse";
  ASSERT_EQ(run_program({"cc", stage.write("refuse.c", refuser), "-o", refuse}).exit_code, 0);
  const auto judge_without = [&](std::initializer_list<int> calls) {
    std::vector<std::string> command = stage.command(Tier::none, "a.c", c_program(""));
    command.back() = "auto";
    for (const int call : calls) command.insert(command.begin(), {refuse, std::to_string(call)});
    return run_program(command);
  };
  for (const int call : {SYS_clone, SYS_mount, SYS_mount_setattr, SYS_chroot}) {
    const Ran ran = judge_without({call});
    EXPECT_EQ(ran.exit_code, 0) << call << ran;
    EXPECT_THAT(ran.out, HasSubstr("\"sandbox\":\"landlock\""));
  }
  const Ran refused = judge_without({SYS_clone, SYS_landlock_create_ruleset});
  EXPECT_EQ(refused.exit_code, 2);
  EXPECT_THAT(refused.err, testing::AllOf(HasSubstr("user namespace"), HasSubstr("Landlock"),
                                          HasSubstr("--sandbox none")));
}

}  // namespace
}  // namespace judge::test
