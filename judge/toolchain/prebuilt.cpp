#include "toolchain/prebuilt.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "sandbox/host.hpp"
#include "toolchain/compile.hpp"
#include "toolchain/leading_headers.hpp"

namespace judge {
namespace {

// Making one costs about what it saves four builds, and some go ahead without it meanwhile.
constexpr std::size_t builds_that_repay = 6;

constexpr std::string_view typical_java_program =
#include "toolchain/embedded/Typical.java.inc"
    ;

// Itself, and then each shorter start of its header list.
std::vector<Prebuilt> with_shorter_lists(Prebuilt prebuilt) {
  std::vector<Prebuilt> all = {prebuilt};
  while (prebuilt.headers.size() > 1) {
    prebuilt.headers.pop_back();
    all.push_back(prebuilt);
  }
  return all;
}

// GCC looks for "<first header>.gch" along the include path. The plain header beside it passes
// any other inclusion on to the real one.
void lay_out_header_list(const Scratch& scratch, const Words& headers) {
  std::string text;
  for (const std::string& header : headers) text += "#include <" + header + ">\n";
  scratch.write("headers.hpp", text);
  scratch.write(fs::path(output_folder) / headers.front(),
                "#include_next <" + headers.front() + ">\n");
}

Command command_to_warm_up_jars(const Prebuilt& prebuilt) {
  const Language& language = *prebuilt.language;
  const Additions additions{.first_jars = prebuilt.jars};
  Command command = command_for(language, *prebuilt.tools, language.warm_up_jars,
                                {{"out", {output_folder}},
                                 {"options", expand(language.options, {})},
                                 {"class_path", {additions.class_path("")}},
                                 {"entry", {prebuilt.entry}}});
  std::ranges::copy(prebuilt.jars, std::back_inserter(command.readable));
  return command;
}

Command command_to_make(const Prebuilt& prebuilt, const InputListing& listing) {
  if (!prebuilt.jars.empty()) return command_to_warm_up_jars(prebuilt);
  const Language& language = *prebuilt.language;
  Words words = language.warm_up;
  if (!prebuilt.headers.empty()) {
    words = {"{tool}", "{flags}"};
    words.insert(words.end(), language.precompile.begin(), language.precompile.end());
    words.insert(words.end(), {"-x", "c++-header", "headers.hpp", "-o",
                               "{out}/" + prebuilt.headers.front() + ".gch"});
  }
  Words flags = prebuilt.flags;
  if (flags.empty()) flags = flags_for(language, *prebuilt.tools, prebuilt.is_checked);
  // With an option for the linker, the compiler would try to link the header.
  std::ranges::copy_if(listing.flags, std::back_inserter(flags),
                       [](const std::string& flag) { return !flag.starts_with("-Wl,"); });
  Command command =
      command_for(language, *prebuilt.tools, words, {{"out", {output_folder}}, {"flags", flags}});
  std::ranges::copy(listing.environment, std::back_inserter(command.environment));
  return command;
}

}  // namespace

std::string Prebuilt::key() const {
  // The JVM refuses an archive once a jar has another place, size or time.
  Words jar_states;
  for (const fs::path& jar : jars) jar_states.push_back(jar.native() + ' ' + file_stamp(jar));
  return Key("prebuilt 1")
      .add("typical program", typical_java_program)
      .add("tools", tools->identity)
      .add("checked", is_checked && !headers.empty() ? "yes" : "no")
      .add_each("header", headers)
      .add_each("flag", flags)
      .add_each("jar", jar_states)
      .add("entry", entry)
      .digest();
}

std::optional<fs::path> PrebuiltStore::find(const Prebuilt& wanted, bool worth_making,
                                            const std::stop_token& cancel) {
  for (const Prebuilt& candidate : with_shorter_lists(wanted)) {
    const std::string key = candidate.key();
    std::unique_lock lock(mutex_);
    const bool is_mine_to_make = expected_.erase(key) > 0;
    lock.unlock();
    if (is_mine_to_make && !held_folder(key)) make(candidate, cancel);
    if (auto folder = held_folder(key)) {
      // An empty one records that it cannot be made.
      if (!fs::is_empty(*folder)) return folder;
    } else if (worth_making) {
      make_in_background(candidate);
    }
    worth_making = false;
  }
  return std::nullopt;
}

void PrebuiltStore::expect(std::vector<Prebuilt> wanted) {
  // Longest lists first; those that too few builds share hand their builds on to a shorter one.
  while (!wanted.empty()) {
    const auto length = [](const Prebuilt& each) { return each.headers.size(); };
    const std::size_t longest = length(*std::ranges::max_element(wanted, {}, length));
    const std::lock_guard lock(mutex_);
    for (const Prebuilt& each : wanted) users_[each.key()] += length(each) == longest ? 1 : 0;
    std::erase_if(wanted, [&](const Prebuilt& each) {
      if (length(each) != longest) return false;
      const std::string key = each.key();
      if (users_[key] < builds_that_repay) return longest <= 1;
      // One that is being made in the background gets no core while the batch runs.
      claimed_.insert(key);
      if (announced_.insert(key).second) expected_.insert(key);
      return true;
    });
    for (Prebuilt& each : wanted) each.headers.resize(std::min(length(each), longest - 1));
  }
}

void PrebuiltStore::make_unless_busy(const Prebuilt& prebuilt) {
  const fs::path name = cache_.folder() / "prebuilt.lock";
  const Fd lock(
      checked(open(name.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600), "open", name.native()));
  if (flock(lock.number(), LOCK_EX | LOCK_NB) != 0) return;
  if (!held_folder(prebuilt.key())) make(prebuilt, {});
}

std::optional<fs::path> PrebuiltStore::held_folder(const std::string& key) {
  const std::lock_guard lock(mutex_);
  if (!held_.contains(key)) {
    auto entry = cache_.find_current(key, inputs_.are_unchanged());
    if (!entry) return std::nullopt;
    held_.emplace(key, std::move(*entry));
  }
  return held_.at(key).folder;
}

// The cache is locked only for the copy at the end, so that nobody waits on an idle-class process.
void PrebuiltStore::make(const Prebuilt& prebuilt, std::stop_token cancel) {
  const InputListing& listing = inputs_.listing(*prebuilt.language, *prebuilt.tools);
  const FileTime started = FileStates::now();
  RunRequest run{.command = with_memory(command_to_make(prebuilt, listing), gib(2)),
                 .cancel = std::move(cancel)};
  run.limits = {.cpu = Seconds(120), .scratch = mib(512), .tasks = 512};
  run.prepare = [&](const Scratch& scratch) {
    scratch.write("Typical.java", typical_java_program);
    scratch.make_folder(output_folder);
    if (!prebuilt.headers.empty()) lay_out_header_list(scratch, prebuilt.headers);
  };
  run.collect = [&](const Scratch& scratch, const Outcome& outcome) {
    const bool cache_was_removed = !fs::exists(cache_.folder() / "entries");
    if (outcome.stop != Stop::none || machine_fault_in(outcome) || cache_was_removed) return;
    cache_.obtain_current(prebuilt.key(), inputs_.are_unchanged(), [&](const fs::path& folder) {
      if (!outcome.exited_with(0)) return;
      scratch.copy_out(folder, output_folder);
      if (prebuilt.headers.empty()) return;
      inputs_.record(inputs_.of_header(listing, lists_left_in(scratch)), started, folder);
    });
  };
  sandbox_.run(run);
}

void PrebuiltStore::make_in_background(const Prebuilt& prebuilt) {
  const fs::path program = install_prefix() / "libexec/judge/judge-prebuilder";
  if (cache_.is_temporary() || !fs::exists(program)) return;
  {
    const std::lock_guard lock(mutex_);
    if (!claimed_.insert(prebuilt.key()).second) return;
  }
  Words arguments = {program, cache_.folder(), std::string(to_string(sandbox_.tier())),
                     prebuilt.is_checked ? "checked" : "plain", prebuilt.language->code};
  if (prebuilt.jars.empty()) {
    arguments.insert(arguments.end(), prebuilt.headers.begin(), prebuilt.headers.end());
    arguments.emplace_back("--");
    arguments.insert(arguments.end(), prebuilt.flags.begin(), prebuilt.flags.end());
  } else {
    arguments.insert(arguments.end(), {"--jars", prebuilt.entry});
    arguments.insert(arguments.end(), prebuilt.jars.begin(), prebuilt.jars.end());
  }
  start_in_background(arguments);
}

}  // namespace judge
