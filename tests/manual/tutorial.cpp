#include "manual/tutorial.hpp"

#include <fcntl.h>
#include <re2/re2.h>

#include <csignal>
#include <thread>

#include "base/text.hpp"
#include "sandbox/host.hpp"

namespace judge::test {
namespace {

/// Without what differs from one run or machine to the next.
std::string comparable(std::string text) {
  for (const char* varying : {R"([\d.]+ (ms|s|[KM]iB|inputs in)\b\*?)", R"(sandbox: \w+)",
                              R"(localhost:\d+)", R"(key=\w+)", R"([.T]{4,})"})
    RE2::GlobalReplace(&text, varying, "#");
  RE2::GlobalReplace(&text, R"([\r\x{FEFF}]| \(remembered\))", "");
  RE2::GlobalReplace(&text, "judge: .* is not offered, as its command fails.*\n", "");
  RE2::GlobalReplace(&text, " +", " ");
  return text;
}

std::string pattern_of(const std::string& shown) {
  std::string lines = comparable(shown);
  lines.pop_back();
  std::string pattern;
  for (const std::string_view line : split(lines, '\n'))
    pattern += line == "..." ? "(?:.*\n)*" : RE2::QuoteMeta(std::string(line)) + "\n";
  return pattern;
}

}  // namespace

Tutorial::Tutorial(const std::string& name)
    : text_(read_file(source_root() / "docs/tutorials" / (name + ".md"))) {
  re2::StringPiece rest = text_;
  Block block;
  for (std::string before; RE2::Consume(&rest, "(?s)(.*?)```(\\w*)\n(.*?)```", &before,
                                        &block.language, &block.content);) {
    RE2::PartialMatch(before, R"((?s).*\n## (\d+)\.)", &block.step);
    if (!RE2::PartialMatch(before, "`([^`\n]+)`:\n\n$", &block.file)) block.file.clear();
    blocks_.push_back(block);
  }
}

Tutorial::~Tutorial() {
  stop();
  EXPECT_TRUE(blocks_.empty()) << "step " << blocks_.front().step << " was not followed";
}

void Tutorial::follow_through(int step) {
  for (; !blocks_.empty() && blocks_.front().step <= step; blocks_.pop_front()) {
    const Block& block = blocks_.front();
    SCOPED_TRACE(fmt::format("step {}:\n{}", block.step, block.content));
    if (block.language.empty()) {
      expect_output(block.content);
    } else if (block.language == "sh" && RE2::PartialMatch(block.content, "judge serve|--watch")) {
      start(block.content);
    } else if (block.language == "sh") {
      run(block.content);
    } else if (block.file.empty()) {
      text_to_paste_ = block.content;
    } else {
      write_file(path_of(block.file), block.content);
    }
  }
}

std::string Tutorial::address() const {
  std::string address;
  EXPECT_TRUE(RE2::PartialMatch(notes_.read("printed"), R"((http://\S+))", &address));
  return address;
}

std::vector<std::string> Tutorial::shell_for(const std::string& script) const {
  return {"/usr/bin/env",
          "-C",
          directory_,
          "NOTES=" + notes_.path().native(),
          "JUDGE_CACHE_DIR=" + shared_cache().native(),
          "bash",
          "-ec",
          "PATH=$0:$PATH\n" + script,
          judge_program().parent_path()};
}

void Tutorial::run(const std::string& script) {
  const HostResult ran = run_on_host(
      shell_for("trap 'echo -n \"$PWD\" >\"$NOTES/folder\"' EXIT; exec 2>&1\n" + script));
  directory_ = notes_.read("folder");
  output_ = ran.output;
  // The exit code is 1 where a program fails, and then the page shows how.
  const bool shows_output = blocks_.size() > 1 && blocks_[1].language.empty();
  EXPECT_LE(ran.exit_code, shows_output ? 1 : 0) << ran.output;
}

void Tutorial::start(std::string script) {
  stop();
  // The usual port may be taken.
  RE2::Replace(&script, "judge serve", "judge serve --port 0");
  notes_.write("printed", "");
  running_ = start_with_channel(shell_for("exec >>\"$NOTES/printed\" 2>&1\nexec " + script),
                                Fd(checked(open("/dev/null", O_RDONLY | O_CLOEXEC), "open")));
  output_.reset();
}

void Tutorial::stop() {
  if (running_ == 0) return;
  kill(running_, SIGTERM);
  wait_for(std::exchange(running_, 0));
}

void Tutorial::expect_output(const std::string& shown) {
  const RE2 pattern(pattern_of(shown));
  std::string printed;
  const auto is_as_shown = [&] {
    printed = replace_all(output_ ? *output_ : notes_.read("printed"), home_.path().native(),
                          "/home/you");
    return RE2::FullMatch(comparable(printed), pattern);
  };
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(100);
  while (!is_as_shown() && !output_ && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  EXPECT_TRUE(is_as_shown()) << "it printed:\n" << printed;
}

}  // namespace judge::test
