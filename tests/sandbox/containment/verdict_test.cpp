// Each limit, once clearly kept and once clearly broken, under 64 MiB of memory and 1 MiB of
// output.
#include "sandbox/containment/stage.hpp"

namespace judge::test {
namespace {

struct Misbehaviour {
  const char* name;
  const char* verdict;
  /// Part of the message.
  const char* reason;
  /// The body of a C program, unless `file` names another kind. The right output is none.
  const char* source;
  const char* file = nullptr;
};

const auto misbehaviours = testing::Values(
    Misbehaviour{"does_nothing", "AC", "", ""},
    Misbehaviour{"prints_too_much", "WA", "extra", R"(puts("extra");)"},
    Misbehaviour{"prints_bytes_that_are_not_text", "WA", "", R"(write(1, "\0\377\033[2J", 6);)"},
    Misbehaviour{"loops", "TLE", "CPU time", "burn(5);"},
    Misbehaviour{"loops_in_threads", "TLE", "CPU time",
                 "pthread_t t; pthread_create(&t, 0, burn_long, 0); pthread_join(t, 0);"},
    Misbehaviour{"loops_after_main_thread_exits", "TLE", "CPU time",
                 "pthread_t t; pthread_create(&t, 0, burn_long, 0); pthread_exit(0);"},
    Misbehaviour{"loops_in_a_child", "TLE", "CPU time", "if (!fork()) burn(5); else sleep(5);"},
    Misbehaviour{"loops_in_brief_disowned_children", "TLE", "CPU time",
                 "signal(SIGCHLD, SIG_IGN); for (int i = 0; i < 200; i++) { if (!fork()) { "
                 "burn(0.002); _exit(0); } wait(0); }"},
    Misbehaviour{"ignores_signals_and_loops", "TLE", "CPU time",
                 "for (int i = 1; i < 32; i++) signal(i, SIG_IGN); burn(5);"},
    Misbehaviour{"sleeps", "TLE", "idle", "sleep(10);"},
    Misbehaviour{"stops_itself", "TLE", "idle", "raise(SIGSTOP);"},
    Misbehaviour{
        "uses_threads", "AC", "",
        "pthread_t t[20]; for (int i = 0; i < 20; i++) assert(!pthread_create(t + i, 0, nap, 0));"},
    Misbehaviour{"uses_half_its_memory", "AC", "", "touch(malloc(32 * MIB), 32 * MIB);"},
    Misbehaviour{"reserves_without_touching", "AC", "", "touch(malloc(1000 * MIB), MIB);"},
    Misbehaviour{"shares_memory_with_children", "AC", "",
                 "touch(malloc(24 * MIB), 24 * MIB); for (int i = 0; i < 4; i++) if (!fork()) "
                 "break; usleep(100000);"},
    Misbehaviour{"grows_steadily", "MLE", "64 MiB",
                 "for (int i = 0; i < 1000; i++) touch(malloc(MIB), MIB);"},
    Misbehaviour{"peaks_briefly", "MLE", "64 MiB",
                 "char *p = malloc(70 * MIB); touch(p, 70 * MIB); free(p);"},
    Misbehaviour{"allocates_more_than_the_machine", "MLE", "asked for",
                 "touch(malloc(1L << 48), MIB);"},
    Misbehaviour{"fills_a_global_array", "MLE", "64 MiB",
                 "static char big[800 * MIB]; touch(big, sizeof big);"},
    Misbehaviour{"spreads_memory_over_children", "MLE", "64 MiB",
                 "for (int i = 0; i < 4; i++) if (!fork()) break; touch(malloc(20 * MIB), 20 * "
                 "MIB); sleep(5);"},
    Misbehaviour{"hides_memory_in_shared_pages", "MLE", "64 MiB",
                 "for (int i = 0; i < 10; i++) { char *p = mmap(0, 10 * MIB, 3, MAP_SHARED | "
                 "MAP_ANONYMOUS, -1, 0);"
                 "touch(p, 10 * MIB); madvise(p, 10 * MIB, MADV_DONTNEED); } sleep(5);"},
    Misbehaviour{"hides_memory_in_partly_unmapped_pages", "MLE", "64 MiB",
                 "for (int i = 0; i < 200; i++) { char *p = mmap(0, MIB, 3, MAP_SHARED | "
                 "MAP_ANONYMOUS, -1, 0);"
                 "touch(p, MIB); munmap(p + 4096, MIB - 4096);"
                 "munmap(mmap(0, 4096, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0), 4096); } sleep(5);"},
    Misbehaviour{"hides_memory_in_pages_that_children_touched", "MLE", "64 MiB",
                 "char *p = mmap(0, 200 * MIB, 3, MAP_SHARED | MAP_ANONYMOUS, -1, 0);"
                 "for (int i = 0; i < 20; i++) { if (!fork()) { touch(p + i * 10 * MIB, 10 * MIB); "
                 "_exit(0); } wait(0); } sleep(5);"},
    Misbehaviour{"raises_its_stack_limit_and_fills_it", "MLE", "64 MiB",
                 "setrlimit(RLIMIT_STACK, &(struct rlimit){-1, -1}); for (int i = 0; i < 200; i++) "
                 "touch(alloca(MIB), MIB);"},
    Misbehaviour{"stops_itself_with_a_handler_set", "TLE", "idle",
                 "sigaction(SIGALRM, &(struct sigaction){.sa_handler = exit}, 0); raise(SIGSTOP);"},
    Misbehaviour{"waits_for_a_pipe_in_tmp", "TLE", "idle",
                 R"(mkfifo("/tmp/p", 0600); open("/tmp/p", O_WRONLY);)"},
    Misbehaviour{
        "hides_memory_in_page_tables", "MLE", "64 MiB",
        "volatile char *p = mmap(0, 1L << 36, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);"
        "for (long i = 0; i < 1L << 36; i += 2 * MIB) p[i]; sleep(5);"},
    Misbehaviour{"uses_a_deep_stack", "AC", "",
                 "char frame[40 * MIB]; touch(frame, sizeof frame);"},
    Misbehaviour{"recurses_forever", "MLE", "64 MiB",
                 "int f(int n) { volatile char a[99]; a[0] = n; return f(n + 1) + a[0]; } int "
                 "main(void) { return f(0); }",
                 "a.c"},
    Misbehaviour{"floods_its_output", "OLE", "1 MiB",
                 R"(for (int i = 0; i < 99999999; i++) puts("flood");)"},
    Misbehaviour{"floods_and_ignores_the_signal", "OLE", "1 MiB",
                 R"(signal(SIGXFSZ, SIG_IGN); for (;;) write(1, arg, 4096);)"},
    Misbehaviour{"floods_standard_error", "OLE", "standard error",
                 "static char b[MIB]; for (int i = 0; i < 999; i++) write(2, b, MIB);"},
    Misbehaviour{"prints_debug_output", "AC", "", "static char b[2 * MIB]; write(2, b, sizeof b);"},
    Misbehaviour{"follows_a_null_pointer", "RTE", "segmentation fault",
                 "touch((char *)atol(arg[0]), 1);"},
    Misbehaviour{"fails_an_assertion", "RTE", "assertion `arg[0][0]' failed", "assert(arg[0][0]);"},
    Misbehaviour{"exits_with_a_code", "RTE", "exited with code 3", "return 3;"},
    Misbehaviour{"kills_itself", "RTE", "SIGKILL", "raise(SIGKILL);"},
    Misbehaviour{"needs_the_network", "RTE", "tried to use the network",
                 "return socket(AF_INET, SOCK_STREAM, 0) < 0;"},
    Misbehaviour{
        "locks_up_its_folder_and_streams", "AC", "",
        R"(mkdir("a", 0700); creat("a/b", 0); fchmod(1, 0); fcntl(1, F_ADD_SEALS, F_SEAL_SEAL);)"},
    Misbehaviour{"has_a_syntax_error", "CE", "error", "this is not C"},
    Misbehaviour{"includes_an_endless_file", "CE", "", "#include \"/dev/zero\"", "a.c"},
    Misbehaviour{"includes_itself", "CE", "", "#include __FILE__", "a.c"},
    Misbehaviour{"throws", "RTE", "uncaught exception int", "int main() { throw 1; }", "a.cpp"},
    Misbehaviour{"python_raises", "RTE", "ZeroDivisionError", "1 // 0", "a.py"},
    Misbehaviour{"python_allocates", "MLE", "64 MiB", "a = [0] * 10**14", "a.py"},
    Misbehaviour{"java_starts", "AC", "", "class A { public static void main(String[] a) {} }",
                 "A.java"},
    Misbehaviour{"java_throws", "RTE", "ArrayIndexOutOfBounds",
                 "class A { public static void main(String[] a) { a[1] = null; } }", "A.java"},
    Misbehaviour{"java_allocates", "MLE", "64 MiB",
                 "class A { public static void main(String[] a) { a = new String[1 << 30]; } }",
                 "A.java"}
#ifdef __x86_64__
    ,
    Misbehaviour{"divides_by_zero", "RTE", "division by zero", "return 1000 / atoi(arg[0]);"},
    Misbehaviour{"makes_a_32_bit_system_call", "RTE", "",
                 R"(__asm__ volatile("int $0x80" : : "a"(20));)"}
#endif
);

class VerdictTest : public testing::TestWithParam<Setting<Misbehaviour>> {};

INSTANTIATE_TEST_SUITE_P(Programs, VerdictTest,
                         testing::Combine(misbehaviours, protected_tiers, all_users),
                         name_of_setting);

TEST_P(VerdictTest, GetsItsVerdictAndReason) {
  const auto& [program, tier, user] = GetParam();
  if (const std::string why = Stage::obstacle(user, tier); !why.empty()) GTEST_SKIP() << why;
  const std::string_view verdict = program.verdict;
  const std::vector<std::string> limit{"--time-limit", verdict == "TLE" ? "0.1" : "5"};
  const Ran ran = program.file != nullptr
                      ? Stage(user).judge_both_ways(tier, program.file, program.source, limit)
                      : Stage(user).judge(tier, "a.c", c_program(program.source), limit);
  EXPECT_EQ(ran.json()["verdict"], verdict) << ran;
  EXPECT_THAT(ran.json()["message"].get<std::string>(), testing::HasSubstr(program.reason));
  EXPECT_EQ(ran.exit_code, verdict == "AC" ? 0 : 1);
}

}  // namespace
}  // namespace judge::test
