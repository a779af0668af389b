#include "sandbox/sandbox.hpp"

#include <sys/socket.h>
#include <sys/un.h>

#include <thread>

#include "support/folder.hpp"

namespace judge::test {
namespace {

using testing::HasSubstr;

RunRequest shell(const std::string& script) { return {.command = {{"/bin/sh", "-c", script}}}; }

class SandboxTest : public testing::TestWithParam<Tier> {
 protected:
  void SetUp() override {
    const std::string refusal = error_of([&] { sandbox.tier(); });
    if (refusal != "(no error)") GTEST_SKIP() << refusal;
  }

  std::string output_of(const RunRequest& request) {
    const Outcome outcome = sandbox.run(request);
    EXPECT_TRUE(outcome.exited_with(0)) << describe_ending(outcome) << '\n' << outcome.errors;
    return outcome.output.read(mib(1));
  }

  Sandbox sandbox{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Tiers, SandboxTest,
                         testing::Values(Tier::namespaces, Tier::landlock, Tier::none),
                         [](const auto& tier) { return std::string(to_string(tier.param)); });

TEST_P(SandboxTest, PassesStreamsAndExitCode) {
  const Fd input = Fd::sealed("hello\n");
  RunRequest request = shell("cat /dev/stdin > /dev/stdout; echo oops > /dev/stderr; exit 3");
  request.input = &input;
  const Outcome outcome = sandbox.run(request);
  EXPECT_TRUE(outcome.exited_with(3));
  EXPECT_EQ(outcome.output.read(kib(1)), "hello\n");
  EXPECT_EQ(outcome.errors, "oops\n");
}

TEST_P(SandboxTest, TheKernelsOwnLimitLiesWellBeyondALongOne) {
  RunRequest request = shell("ulimit -t");
  request.limits.cpu = Seconds(60);
  EXPECT_EQ(output_of(request), "121\n");
}

std::string waits_of(const Outcome& outcome) {
  std::string text;
  for (const InputWait& wait : outcome.waits)
    text += fmt::format("{}/{} ", wait.input_taken, wait.output_written);
  return text;
}

TEST_P(SandboxTest, TypesALineOnlyWhenTheProgramWaitsForIt) {
  const Fd input = Fd::sealed("1\n22\n");
  // These wait by reading, by selecting, through another descriptor, and in a pipeline.
  for (const char* read : {"read x", "bash -c 'read -t 99 x'", "head -n 1 /dev/stdin >/dev/null",
                           "head -n 1 | { sleep 0.01; cat >/dev/null; }"}) {
    RunRequest request = shell(fmt::format(
        "[ -t 0 ] || [ -t 1 ] || printf a; sleep 0.03; printf b; {0}; echo c; {0}; echo; {0}; :",
        read));
    request.input = &input;
    request.types_input = true;
    EXPECT_EQ(waits_of(sandbox.run(request)), "0/2 2/4 5/5 ") << read;
  }
}

TEST_P(SandboxTest, TypedInputAndItsOutputPassUnchanged) {
  std::string text;
  for (int count = 0; count < 99; ++count) {
    for (int byte = 0; byte < 256; ++byte) text += static_cast<char>(byte);
  }
  text += std::string(100'000, '\x04') + "\n\nno newline";
  const Fd input = Fd::sealed(text);
  RunRequest request = shell("cat > /dev/stdout && cat && head -c 500000 /dev/zero");
  request.input = &input;
  request.types_input = true;
  EXPECT_TRUE(output_of(request) == text + std::string(500'000, '\0'));
}

TEST_P(SandboxTest, LimitsHoldWhileInputIsTyped) {
  for (const auto& [script, stop] : {std::pair{"yes", Stop::output},
                                     {"sleep 99", Stop::idle},
                                     {"while :; do read x; done", Stop::cpu}}) {
    RunRequest request = shell(script);
    request.limits = {.cpu = Seconds(0.2), .output = kib(99)};
    if (stop == Stop::cpu) request.limits.wall = Seconds(99);
    request.types_input = true;
    EXPECT_EQ(sandbox.run(request).stop, stop) << script;
  }
}

TEST_P(SandboxTest, ScriptsCanMakeAndRunTheirOwnFiles) {
  RunRequest request =
      shell("chmod +x given && ./given > made && mkdir d && mv made d && touch d/made");
  request.prepare = [](const Scratch& scratch) { scratch.write("given", "#!/bin/sh\necho ran\n"); };
  std::string made;
  request.collect = [&](const Scratch& scratch, const Outcome&) {
    if (const auto file = scratch.open("d/made")) made = file->read(kib(1));
  };
  output_of(request);
  EXPECT_EQ(made, "ran\n");
}

TEST_P(SandboxTest, EachRunStartsInAnEmptyFolder) {
  output_of(shell("mkdir -p a/b/c 0 1; echo x > a/b/c/d; ln -s / root; echo x > .hidden"));
  EXPECT_EQ(output_of(shell("ls -A")), "");
}

TEST_P(SandboxTest, LinksAndPipesLeftBehindAreNotOpened) {
  const Folder folder{{"secret", "42"}};
  RunRequest request = shell(fmt::format(
      "ln -s {0}/secret link; ln -s {0} up; mkfifo pipe; echo 1 > plain", folder.path().native()));
  std::vector<fs::path> files;
  request.collect = [&](const Scratch& scratch, const Outcome&) {
    for (const char* name : {"link", "up/secret", "pipe", "../x"})
      EXPECT_FALSE(scratch.open(name)) << name;
    files = scratch.files();
  };
  output_of(request);
  EXPECT_THAT(files, testing::ElementsAre("plain"));
}

TEST_P(SandboxTest, AMissingProgramIsOurErrorAndTheNextRunWorks) {
  EXPECT_THAT(error_of([&] { sandbox.run(RunRequest{.command = {{"/usr/bin/no-such-tool"}}}); }),
              HasSubstr("cannot start /usr/bin/no-such-tool"));
  EXPECT_EQ(output_of(shell("echo fine")), "fine\n");
}

TEST_P(SandboxTest, AHiddenFolderBeneathAReadableOneStaysHidden) {
  const Folder folder{
      {"tools/lib", "a"}, {"tools/deep/problem/answer", "b"}, {"tools/deep/problem/own/x", "c"}};
  sandbox.hide(folder / "tools/deep/problem");
  RunRequest request = shell(fmt::format(
      "cd {}/tools; cat lib deep/problem/answer deep/problem/own/x; true", folder.path().native()));
  request.command.readable = {folder / "tools", folder / "tools/deep/problem/own"};
  EXPECT_EQ(output_of(request), GetParam() == Tier::none ? "abc" : "ac");
}

class ProtectedSandboxTest : public SandboxTest {};

INSTANTIATE_TEST_SUITE_P(Tiers, ProtectedSandboxTest,
                         testing::Values(Tier::namespaces, Tier::landlock),
                         [](const auto& tier) { return std::string(to_string(tier.param)); });

TEST_P(ProtectedSandboxTest, WhatIsReadableUnderTmpStaysThereAndUnchanged) {
  for (const char* place : {"/tmp", "/var/tmp", "/dev/shm"}) {
    const TempDir tools(place);
    fs::permissions(tools.path(), fs::perms::all);
    write_file(tools.path() / "shown/lib", "a");
    write_file(tools.path() / "secret", "b");
    const fs::path link = tools.path().native() + "-link";
    fs::create_symlink(tools.path() / "shown", link);
    RunRequest request = shell(fmt::format(
        "! test -e {0}/own && echo c > {0}/own; mv {1} {0}/moved; rm -rf {1} {2}; mkdir {1}/new;"
        "cat {1}/shown/lib {2}/lib {1}/secret {0}/own; ! test -e {1}/new",
        place, tools.path().native(), link.native()));
    request.command.readable = {link};
    for (int round = 0; round < 2; ++round) EXPECT_EQ(output_of(request), "aac\n") << place;
    fs::remove(link);
  }
}

TEST_P(ProtectedSandboxTest, AReadOnlyRunCanWriteOnlyTemporaryFiles) {
  RunRequest request = shell(
      "for act in 'touch new' 'rm given' 'mkdir d' 'chmod 0 given' 'mv given /tmp/x' 'tee -a "
      "given' "
      "'ln given /tmp/y' 'truncate -s0 given'; do ! $act || echo $act; done; cat given; echo b > "
      "$(mktemp)");
  request.prepare = [](const Scratch& scratch) { scratch.write("given", "a"); };
  request.is_read_only = true;
  EXPECT_EQ(output_of(request), "a");
  EXPECT_EQ(output_of(shell("touch new; ls")), "new\n");
}

TEST_P(ProtectedSandboxTest, ASocketInAReadableFolderCannotBeReached) {
  const Folder folder;
  fs::permissions(folder.path(), fs::perms::all);
  const Fd listener(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_un address{AF_UNIX};
  (folder / "socket").native().copy(address.sun_path, sizeof address.sun_path - 1);
  ASSERT_EQ(bind(listener.number(), reinterpret_cast<sockaddr*>(&address), sizeof address), 0);
  listen(listener.number(), 4);
  fs::permissions(folder / "socket", fs::perms::all);
  RunRequest request{.command = {{"/usr/bin/python3", "-c",
                                  "import os, socket, sys; os.symlink(sys.argv[1], 'link')\n"
                                  "for name in sys.argv[1], 'link': "
                                  "print(socket.socket(socket.AF_UNIX).connect_ex(name) == 0)",
                                  folder / "socket"}}};
  request.command.readable = {folder.path()};
  EXPECT_EQ(output_of(request), "False\nFalse\n");
  EXPECT_EQ(Sandbox(Tier::none).run(request).output.read(kib(1)), "True\nTrue\n");
}

TEST_P(SandboxTest, AddressesAreFixedOnlyOnRequest) {
  if (!sandbox.run(shell("setarch -R true")).exited_with(0))
    GTEST_SKIP() << "this machine refuses to fix addresses";
  RunRequest request = shell("grep -e stack -e heap -e libc /proc/self/maps");
  request.fixes_addresses = true;
  EXPECT_EQ(output_of(request), output_of(request));
  request.fixes_addresses = false;
  EXPECT_NE(output_of(request), output_of(request));
}

TEST_P(SandboxTest, KeepsBothEndsOfALongStandardError) {
  const Outcome outcome = sandbox.run(shell("{ echo first; seq 100000; echo last; } >&2"));
  EXPECT_THAT(outcome.errors,
              testing::AllOf(testing::StartsWith("first"), testing::EndsWith("last\n")));
  EXPECT_LE(outcome.errors.size(), kib(64).count);
  EXPECT_EQ(outcome.errors_size.count, 588906);
}

// A cancelled run throws however it ended, so only its log shows whether it was killed.
TEST_P(SandboxTest, CancellingEndsARun) {
  const std::stop_source source;
  RunRequest request = shell("printf a >> log; sleep 10; printf b >> log");
  request.cancel = source.get_token();
  Fd log;
  std::jthread canceller;
  request.prepare = [&](const Scratch& scratch) {
    log = scratch.create("log");
    canceller = std::jthread([&](const std::stop_token& test_over) {
      while (log.size().count == 0 && !test_over.stop_requested()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
      source.request_stop();
    });
  };
  EXPECT_THROW(sandbox.run(request), Cancelled);
  EXPECT_EQ(log.size().count, 1);
}

TEST_P(SandboxTest, CancellingEndsARunThatIsAboutToStart) {
  const std::stop_source source;
  RunRequest request = shell("sleep 10; printf b >> log");
  request.cancel = source.get_token();
  Fd log;
  request.prepare = [&](const Scratch& scratch) {
    log = scratch.create("log");
    source.request_stop();
  };
  EXPECT_THROW(sandbox.run(request), Cancelled);
  EXPECT_EQ(log.size().count, 0);
}

TEST_P(SandboxTest, APairTalksAndIsTranscribed) {
  const PairOutcome pair = sandbox.run(PairRequest{.subject = shell("read n; echo $((n + 1))"),
                                                   .driver = shell("echo 41; read n; exit $n"),
                                                   .driver_success = 42,
                                                   .transcribe = true});
  EXPECT_TRUE(pair.driver.exited_with(42));
  EXPECT_TRUE(pair.subject.exited_with(0));
  EXPECT_EQ(pair.transcript, "<41\n>42\n");
}

TEST_P(SandboxTest, APairSharesACoreOnlyWhileItTakesQuickTurns) {
  // `nproc` has the cores of the shell that starts it.
  const std::string subject = R"(
    turns() { n=$1; while [ $((n -= 1)) -ge 0 ]; do echo; read reply; done; }
    all=$(nproc)
    until turns 1000; [ $(nproc) = 1 ]; do :; done
    until sleep 0.02; [ $(nproc) = $all ]; do :; done
    for turn in 1 2 3 4 5; do turns 1; sleep 0.02; nproc >&2; done)";
  const PairOutcome pair = sandbox.run(
      PairRequest{.subject = shell(subject), .driver = shell("while read line; do echo; done")});
  EXPECT_TRUE(pair.subject.exited_with(0)) << describe_ending(pair.subject);
  EXPECT_TRUE(pair.driver.exited_with(0));
  EXPECT_EQ(pair.subject.errors, output_of(shell("for turn in 1 2 3 4 5; do nproc; done")));
}

}  // namespace
}  // namespace judge::test
