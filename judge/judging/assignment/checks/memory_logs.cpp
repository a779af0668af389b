#include "judging/assignment/checks/memory_logs.hpp"

#include <re2/re2.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "judging/sanitizer_report.hpp"
#include "judging/user_frames.hpp"
#include "toolchain/compile.hpp"

namespace judge {
namespace {

constexpr std::string_view leak_check_source =
#include "judging/assignment/checks/embedded/leak_check.c.inc"
    ;
constexpr const char* leak_check_file = "libjudge_leak_check.so";
// Each is followed by a dot and the number of the process.
constexpr const char* access_log = ".memory-access";
constexpr const char* leak_log = ".memory-leak";

// The sanitizer also reports running out of stack or memory, which its own needs may have caused.
bool tells_of_invalid_access(std::string_view log) {
  static const RE2 kinds(
      "ERROR: AddressSanitizer: (attempting (double-)?free|SEGV|BUS|unknown-crash|"
      "negative-size-param|[a-z-]*(buffer-overflow|buffer-underflow|use-after-|mismatch|overlap))");
  return RE2::PartialMatch(log, kinds);
}

// Those of the first stack trace after `heading`.
std::vector<Frame> own_frames_after(std::string_view heading, std::string_view log,
                                    const OwnCode& code) {
  const std::size_t start = log.find("    #0 ", log.find(heading));
  if (start == log.npos) return {};
  Words files;
  for (const auto& [name, text] : code.own) files.push_back(name);
  return user_frames(log.substr(start, log.find("\n\n", start) - start), files);
}

std::string trace_of(std::string_view heading, const std::vector<Frame>& frames,
                     const OwnCode& code) {
  constexpr std::size_t most_shown = 5;
  Words lines;
  for (const Frame& frame : frames) {
    const std::string line = code.quoted_line(frame.file, frame.line);
    if (lines.size() < most_shown && std::ranges::count(lines, line) == 0) lines.push_back(line);
  }
  return lines.empty() ? "" : fmt::format("{}\n  {}\n", heading, join(lines, "\n  called from "));
}

std::string at_first_of(const std::vector<Frame>& frames, const OwnCode& code) {
  return frames.empty() ? "" : code.place(frames.front().file, frames.front().line) + ": ";
}

std::string side_of_block(std::string_view log) {
  static const RE2 access(R"((READ|WRITE) of size (\d{1,9}) )");
  static const RE2 place(R"( bytes (to the left of|before|to the right of|after) (\d{1,12})-byte)");
  std::string verb;
  std::string side;
  std::size_t size = 0;
  std::size_t block = 0;
  if (!RE2::PartialMatch(log, access, &verb, &size) ||
      !RE2::PartialMatch(log, place, &side, &block)) {
    return "";
  }
  const bool is_before = side == "before" || side == "to the left of";
  return fmt::format("It {} {}, and goes {} of a block of {}.\n",
                     verb == "READ" ? "reads" : "writes", count_of(size, "byte"),
                     is_before ? "before the start" : "past the end", count_of(block, "byte"));
}

}  // namespace

CacheEntry leak_check_library(Engine& engine) {
  const Language& c = engine.toolchain.languages().named("c");
  FileStates states;
  const Installation tools = find_installation(c, nullptr, engine.cache, states);
  const Key key = Key("leak check 1").add("source", leak_check_source).add("tools", tools.identity);
  return engine.cache.obtain(key.digest(), [&](const fs::path& folder) {
    const Unit unit{.language = &c, .files = {{"leak_check.c", {std::string(leak_check_source)}}}};
    const Words command = {"{tool}",       "-O1",      "-shared",
                           "-fPIC",        "-pthread", "-Wl,-z,initfirst",
                           "leak_check.c", "-o",       fs::path(output_folder) / leak_check_file};
    const Compiled compiled =
        compile(engine.sandbox, unit, command_for(c, tools, command, {}), {}, folder);
    if (!compiled.succeeded) throw Error("the leak check does not build: {}", compiled.diagnostics);
  });
}

void turn_on_logs(Command& program, const CacheEntry& library, bool traces_through_libraries) {
  const fs::path folder = library.folder / output_folder;
  if (folder.native().find_first_of(":;") != std::string::npos) {
    throw Error(
        "memory cannot be checked from a cache with : or ; in its path; set JUDGE_CACHE_DIR");
  }
  program.readable.push_back(library.folder);
  Words& environment = program.environment;
  // LD_PRELOAD is a list that spaces separate.
  const bool has_space = folder.native().find(' ') != std::string::npos;
  if (has_space) environment.push_back("LD_LIBRARY_PATH=" + folder.native());
  environment.push_back("LD_PRELOAD=" + (has_space ? "" : folder.native() + "/") + leak_check_file);
  environment.push_back(fmt::format("JUDGE_LEAK_LOG={}/{}", scratch_mark, leak_log));
  environment.push_back(fmt::format(
      "ASAN_OPTIONS=log_path=\"{}/{}\":fast_unwind_on_malloc={:d}:detect_leaks=0:"
      "verify_asan_link_order=0:detect_stack_use_after_return=1:detect_odr_violation=0:"
      "allocator_may_return_null=1:handle_sigfpe=0:quarantine_size_mb=64:print_legend=0",
      scratch_mark, access_log, !traces_through_libraries));
}

void MemoryLogs::read(const Scratch& scratch) {
  for (const fs::path& name : scratch.files()) {
    const bool is_of_leaks = name.native().starts_with(leak_log);
    if (!is_of_leaks && !name.native().starts_with(access_log)) continue;
    const std::optional<Fd> file = scratch.open(name);
    const std::string log = file ? file->read(kib(256)) : "";
    has_ended = has_ended || is_of_leaks;
    if (is_of_leaks && leak.empty()) leak = log;
    if (!is_of_leaks && invalid_access.empty() && tells_of_invalid_access(log))
      invalid_access = log;
  }
}

bool is_placed(std::string_view log, const OwnCode& code) {
  return !own_frames_after("", log, code).empty();
}

CheckFailure explain_invalid_access(std::string_view log, const OwnCode& code) {
  const std::vector<Frame> frames = own_frames_after("", log, code);
  const std::string line = frames.empty() ? "" : code.line(frames[0].file, frames[0].line);
  return {at_first_of(frames, code) + describe_report(sanitizer_report(log), line, 0),
          (frames.empty() ? "It happened outside your files, with memory from or for your code.\n"
                          : trace_of("It happened at", frames, code)) +
              side_of_block(log) +
              trace_of("The memory was freed at", own_frames_after("freed by", log, code), code) +
              trace_of("The memory was allocated at", own_frames_after("allocated by", log, code),
                       code)};
}

CheckFailure explain_leak(std::string_view log, const OwnCode& code) {
  static const RE2 totals(R"(^lost (\d+) (\d+))");
  std::size_t blocks = 0;
  std::size_t bytes = 0;
  RE2::PartialMatch(log, totals, &blocks, &bytes);
  const std::vector<Frame> frames = own_frames_after("", log, code);
  return {
      at_first_of(frames, code) +
          (frames.empty() ? "memory is never freed" : "memory allocated here is never freed"),
      fmt::format("When the program ended, it no longer had a pointer to {} ({}).\n",
                  count_of(blocks, "block"), count_of(bytes, "byte")) +
          (frames.empty() ? "The test or a provided file allocated it, for your code to free.\n"
                          : trace_of(blocks == 1 ? "It was allocated at" : "One was allocated at",
                                     frames, code))};
}

}  // namespace judge
