// Programs that work in a shell must work in the sandbox. Where a tier cannot offer what one needs,
// the verdict is JE. Each asserts what it expects, and prints nothing.
#include "sandbox/containment/stage.hpp"

namespace judge::test {
namespace {

enum class RefusedBy { neither, landlock, both };

struct OrdinaryProgram {
  const char* name;
  /// With a.c, the body of a C program.
  const char* file;
  const char* source;
  RefusedBy refused_by = RefusedBy::neither;
};

const std::vector<OrdinaryProgram> ordinary_programs{
    {"lists_what_it_may_see_of_outer_folders", "a.py", R"(import os
for again in range(2):
    assert {"usr", "tmp", "dev"} <= set(os.listdir("/")) and "boot" not in os.listdir("/")
    assert "passwd" in os.listdir("/etc") and "hostname" not in os.listdir("/etc")
assert all(entry.is_dir() for entry in os.scandir("/") if entry.name == "usr"))"},
    {"temporary_files", "a.c", R"(
      FILE *nameless = tmpfile(); assert(nameless && fputs("x", nameless) >= 0);
      char name[] = "/tmp/noteXXXXXX"; int file = mkstemp(name); assert(write(file, "abc", 3) == 3);
      struct stat s; assert(!stat(name, &s) && s.st_size == 3 && (s.st_mode & 0777) == 0600);
      assert(open(name, O_CREAT | O_EXCL | O_WRONLY, 0600) < 0 && errno == EEXIST);
      assert(write(open(name, O_WRONLY | O_APPEND), "d", 1) == 1 && !truncate(name, 9));
      assert(read(open(name, O_RDONLY), path, 99) == 9 && !strcmp(path, "abcd"));
      assert(!unlink(name) && access(name, F_OK) && errno == ENOENT);)"},
    {"folders_and_links_in_tmp", "a.py", R"(
import os, pathlib, shutil
os.umask(0o077)
os.makedirs("/tmp/a/b")
assert os.stat("/tmp/a/b/").st_mode & 0o777 == 0o700
pathlib.Path("/tmp/a/b/one").write_text("1")
os.rename("/tmp/a/b/one", "/tmp//a/./b/../two")
os.symlink("/tmp/a/two", "/tmp/a/soft"); os.link("/tmp/a/two", "/tmp/a/hard"); os.symlink("/tmp/a", "near")
assert os.readlink("/tmp/a/soft") == "/tmp/a/two" == os.path.realpath("near/soft")
assert open("near/soft").read() == "1" and sorted(os.listdir("/tmp/a")) == ["b", "hard", "soft", "two"]
os.chmod("/tmp/a/two", 0o640); os.utime("/tmp/a/two", (5, 5)); os.chown("/tmp/a/two", os.getuid(), -1)
shutil.move(shutil.copy2("/tmp/a/two", "/dev/shm/copy"), "moved")
assert os.stat("moved").st_mtime == 5 and shutil.disk_usage("/tmp").free > 0
os.chdir("/tmp"); open("here", "w").close(); assert os.path.isfile("/tmp/here")
shutil.rmtree("/tmp/a"); assert not os.path.exists("/tmp/a"))"},
    {"named_pipes", "a.c", R"(
      for (char **name = (char *[]){"pipe", "/tmp/pipe", 0}; *name; name++) {
        assert(!mkfifo(*name, 0600));
        if (!fork()) { usleep(20000); _exit(write(open(*name, O_WRONLY), "hi", 2) != 2); }
        assert(read(open(*name, O_RDONLY), path, 9) == 2 && wait(0) > 0);
      }
      if (!fork()) open("/tmp/pipe", O_RDONLY);
      usleep(20000);)"},
    {"shared_memory_by_name", "a.c", R"(
      int file = shm_open("/board", O_CREAT | O_RDWR, 0600); assert(!ftruncate(file, MIB));
      volatile char *board = mmap(0, MIB, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
      assert(!close(file) && !shm_unlink("/board"));
      if (!fork()) { board[7] = 1; _exit(0); }
      wait(0); usleep(50000); assert(board[7]);)"},
    {"process_pools_and_locks", "a.py", R"(
import concurrent.futures, multiprocessing, time
from multiprocessing import shared_memory
if __name__ == "__main__":
    locks, counter = [multiprocessing.Lock() for _ in range(20)], multiprocessing.Value("i", 3)
    with concurrent.futures.ProcessPoolExecutor(2) as pool: assert list(pool.map(abs, [-1, -2])) == [1, 2]
    block = shared_memory.SharedMemory(create=True, size=99); time.sleep(0.05); block.unlink())"},
    {"spawned_processes", "a.py", R"(
import multiprocessing
if __name__ == "__main__":
    with multiprocessing.get_context("spawn").Pool(1) as pool: assert pool.apply(abs, [-1]) == 1)"},
    {"local_sockets", "a.py", R"(
import multiprocessing
if __name__ == "__main__":
    with multiprocessing.Manager() as manager: assert manager.list([1])[0] == 1
    with multiprocessing.get_context("forkserver").Pool(1) as pool: assert pool.apply(abs, [-1]) == 1)",
     RefusedBy::landlock},
    {"pythons_library", "a.py", R"(
import asyncio, concurrent.futures, getpass, grp, os, pwd, sqlite3, subprocess, tempfile, time
async def echo():
    child = await asyncio.create_subprocess_shell("echo hi | cat", stdout=subprocess.PIPE)
    return (await child.communicate())[0]
assert asyncio.run(echo()) == b"hi\n"
with concurrent.futures.ThreadPoolExecutor(3) as pool: assert sum(pool.map(abs, [-1, 2])) == 3
for name in "data.db", "/tmp/data.db":
    base = sqlite3.connect(name); base.execute("pragma journal_mode = wal")
    base.execute("create table t as select 1"); base.commit()
assert getpass.getuser() and grp.getgrgid(os.getgid()) and time.localtime(0).tm_year == 1970
assert pwd.getpwuid(os.getuid()).pw_dir == os.path.expanduser("~")
with tempfile.TemporaryDirectory() as folder: os.chdir(folder); open("x", "w").close()
os.nice(1))"},
    {"devices_and_its_own_process", "a.c", R"(
      for (char **name = (char *[]){"/dev/null", "/dev/stdout", "/dev/stderr", "/dev/fd/1", 0}; *name; name++)
        assert(fopen(*name, "w") && !access(*name, W_OK));
      assert(read(open("/dev/urandom", O_RDONLY), path, 8) == 8 && fopen("/dev/stdin", "r"));
      struct stat s; assert(!stat("/dev/stdin", &s) && !stat("/proc/self/exe", &s) && !stat("/", &s));
      assert(realpath("/proc/self/exe", path) && open(".", O_PATH) >= 0 && opendir("/proc/self/fd"));
      int child = fork(), pid = 0, status;
      if (!child) _exit(fscanf(fopen("/proc/self/stat", "r"), "%d", &pid) != 1 || pid != getpid());
      assert(fopen(PATH("/proc/%d/status", child), "r") && wait(&status) > 0 && !status);
      assert(kill(child, 0) && errno == ESRCH);)"},
    {"signals_to_its_group", "a.c", R"(
      int child = fork(), status; if (!child) pause();
      signal(SIGTERM, SIG_IGN); assert(!kill(0, SIGTERM) && wait(&status) == child && WIFSIGNALED(status));)"},
    {"shell_script", "a.sh", R"(set -e
folder=$(mktemp -d /tmp/XXXXXX); seq 3 | sort -r > "$folder/a"; cp -p "$folder/a" b; mv b "$folder"
diff <(cat "$folder/b") - <<< $'3\n2\n1'; whoami > /dev/null; ls -l "$folder" > /dev/null; rm -r "$folder")"},
    {"java_files", "A.java", R"(import java.nio.file.*;
      class A { public static void main(String[] a) throws Exception {
        Path note = Files.writeString(Files.createTempFile(Path.of("/tmp"), "a", "b"), "x");
        Files.delete(Files.move(note.toRealPath(), Files.createTempDirectory("c").resolve("d")));
        System.exit(new ProcessBuilder("true").start().waitFor()); } })"},
    {"larger_stack", "a.c", R"(
      assert(!setrlimit(RLIMIT_STACK, &(struct rlimit){1L << 30, RLIM_INFINITY}));
      assert(!setrlimit(RLIMIT_STACK, &(struct rlimit){RLIM_INFINITY, RLIM_INFINITY}));)"},
    {"asks_for_higher_limits", "a.c", R"(
      struct rlimit before, after, all = {RLIM_INFINITY, RLIM_INFINITY};
      for (int *kind = (int[]){RLIMIT_CPU, RLIMIT_CORE, RLIMIT_FSIZE, RLIMIT_NOFILE, RLIMIT_NPROC, -1}; *kind >= 0; kind++) {
        assert(!prlimit(getpid(), *kind, &all, &before) && !setrlimit(*kind, &all) && !getrlimit(*kind, &after));
        assert(after.rlim_cur == before.rlim_max && after.rlim_max == before.rlim_max && after.rlim_max != RLIM_INFINITY);
      }
      assert(!setrlimit(RLIMIT_NOFILE, &(struct rlimit){50, 9999}) && sysconf(_SC_OPEN_MAX) == 50);
      assert(!setrlimit(RLIMIT_NOFILE, &(struct rlimit){50, 50}) && setrlimit(RLIMIT_NOFILE, &all) && errno == EPERM);)"},
    {"pins_its_own_threads", "a.cpp", R"(#include <thread>
      #include <unistd.h>
      int main() {
        cpu_set_t cores; sched_getaffinity(0, sizeof cores, &cores); std::thread worker(pause);
        _exit(pthread_setaffinity_np(worker.native_handle(), sizeof cores, &cores) || sched_setaffinity(getpid(), sizeof cores, &cores)); })"},
    {"shared_memory_given_back", "a.c", R"(
      for (int i = 0; i < 8; i++) {
        long size = (20 + i) * MIB; char *p = mmap(0, size, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
        touch(p, MIB); usleep(i % 2 * 15000); munmap(p, size);
      }
      for (int i = 0; i < 9; i++) mmap(0, 99, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
      usleep(30000);)"},
    {"large_shared_table_hardly_used", "a.c", R"(
      touch(mmap(0, 900 * MIB, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0), MIB); usleep(50000);)"},
    {"closed_folder", "a.c", R"(
      struct stat s; assert(!mkdir("box", 0300) && creat("box/note", 0600) >= 0); usleep(50000);
      assert(!stat("box", &s) && (s.st_mode & 0777) == 0300);)"},
    {"many_open_files", "a.c", "for (int i = 0; i < 1000; i++) assert(dup(0) >= 0);"},
    {"leaves_its_children_to_the_kernel", "a.c",
     "signal(SIGCHLD, SIG_IGN); if (fork()) assert(wait(0) < 0);", RefusedBy::both},
    {"questions_about_the_processor", "a.c", R"(
      int value; assert(prctl(PR_SVE_GET_VL) >= 0 || errno == EINVAL);
      assert(!prctl(PR_GET_PDEATHSIG, &value) && prctl(PR_GET_NO_NEW_PRIVS, 0, 0, 0, 0) >= 0);)"},
#ifdef __x86_64__
    {"calls_under_a_fast_timer", "a.c", R"(
      void tick(int number) {}
      struct sigaction action = {.sa_handler = tick}; struct stat s; int ends[2];
      sigaction(SIGALRM, &action, 0); sigaction(SIGCHLD, &action, 0); pipe(ends);
      if (fork()) { int status; while (wait(&status) < 0) {} return status != 0; }
      setitimer(ITIMER_REAL, &(struct itimerval){{0, 300}, {0, 300}}, 0);
      for (int i = 0; i < 400; i++) {
        assert(!munmap(mmap(0, 4096, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0), 4096));
        assert(!munmap(mmap(0, 600 * MIB, 0, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 600 * MIB));
        assert(!sigaction(SIGCHLD, &action, 0) && !stat(".", &s) && !kill(getpid(), 0));
        assert(!close(open("/tmp/x", O_CREAT | O_EXCL | O_WRONLY, 0600)) && !unlink("/tmp/x"));
      }
      assert(read(ends[0], path, 1) < 0 && errno == EINTR);)"},
#endif
    {"works_in_a_folder_under_tmp", "a.py", "import os; os.mkdir('/tmp/a'); os.chdir('/tmp/a')",
     RefusedBy::landlock},
    {"runs_a_file_under_tmp", "a.sh", "cp /bin/true /tmp/tool && /tmp/tool", RefusedBy::landlock},
    {"describes_the_processor", "a.py", "open('/proc/cpuinfo')", RefusedBy::both},
    {"describes_the_memory", "a.sh", "grep -q MemTotal /proc/meminfo", RefusedBy::both},
    {"process_group", "a.c", "assert(!setpgid(0, 0));", RefusedBy::landlock},
    {"system_v_memory", "a.c", "if (shmget(IPC_PRIVATE, 99, 0600) < 0) puts(\"no\");",
     RefusedBy::both},
};

bool gives_shared_memory_huge_pages() {
  return run_program({"grep", "-rqE", "--include=shmem_enabled",
                      R"(\[(always|within_size|advise|force))",
                      "/sys/kernel/mm/transparent_hugepage"})
             .exit_code == 0;
}

class OrdinaryTest : public testing::TestWithParam<Setting<OrdinaryProgram>> {};

INSTANTIATE_TEST_SUITE_P(Programs, OrdinaryTest,
                         testing::Combine(testing::ValuesIn(ordinary_programs), protected_tiers,
                                          all_users),
                         name_of_setting);

TEST_P(OrdinaryTest, WorksOrIsNotBlamed) {
  const auto& [program, tier, user] = GetParam();
  if (const std::string why = Stage::obstacle(user, tier); !why.empty()) GTEST_SKIP() << why;
  if (std::string_view(program.name).starts_with("large_shared") &&
      gives_shared_memory_huge_pages()) {
    GTEST_SKIP() << "this machine gives shared memory huge pages";
  }
  const bool is_c = std::string_view(program.file) == "a.c";
  const Ran ran = Stage(user).judge_both_ways(tier, program.file,
                                              is_c ? c_program(program.source) : program.source);
  const bool is_refused = program.refused_by == RefusedBy::both ||
                          (program.refused_by == RefusedBy::landlock && tier == Tier::landlock);
  EXPECT_EQ(ran.json()["verdict"], is_refused ? "JE" : "AC") << ran;
  EXPECT_EQ(ran.out.find("the sandbox refused") != std::string::npos, is_refused);
}

TEST(Addresses, OfASubmissionAreTheSameOnEveryRun) {
  if (run_program({"setarch", "-R", "true"}).exit_code != 0) {
    GTEST_SKIP() << "this machine refuses to fix addresses";
  }
  const Stage stage(User::ordinary);
  const std::string source = c_program(R"(int local; printf("%p%p", &local, malloc(1));)");
  const auto complaint = [&] { return stage.judge(Tier::none, "a.c", source).json()["message"]; };
  EXPECT_THAT(complaint().get<std::string>(), testing::HasSubstr("0x"));
  EXPECT_EQ(complaint(), complaint());
}

TEST(Stack, ASmallHardLimitOfTheJudgesOwnIsNotTheProgramsFault) {
  const Stage stage(User::ordinary);
  std::vector<std::string> command = stage.command(
      Tier::none, "a.c", c_program("for (int i = 0; i < 30; i++) touch(alloca(MIB), MIB);"));
  EXPECT_EQ(run_program(command).json()["verdict"], "AC");
  command.insert(command.begin(), {"prlimit", "--stack=16000000"});
  const Ran ran = run_program(command);
  EXPECT_EQ(ran.json()["verdict"], "JE") << ran;
  EXPECT_THAT(ran.out, testing::HasSubstr("ulimit -Hs"));
}

}  // namespace
}  // namespace judge::test
