#include "toolchain/installation.hpp"

#include <glob.h>
#include <re2/re2.h>

#include <algorithm>
#include <set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "sandbox/host.hpp"
#include "toolchain/libraries.hpp"

namespace judge {
namespace {

// A prefix is shown part by part, since it may hold more than tools: a conda folder has other
// environments, and a virtual environment may be the very folder that the problem lies in.
const Words prefix_parts = {"{prefix}/bin", "{prefix}/lib", "{prefix}/lib64", "{prefix}/libexec",
                            "{prefix}/include"};

bool sandbox_always_shows(const fs::path& path) {
  constexpr const char* folders[] = {"/usr/bin",       "/usr/lib",       "/usr/lib64",
                                     "/usr/libexec",   "/usr/include",   "/usr/share",
                                     "/usr/local/bin", "/usr/local/lib", "/usr/local/include"};
  return std::ranges::any_of(folders, [&](const char* folder) { return is_within(path, folder); });
}

fs::path prefix_of(const fs::path& tool) { return tool.parent_path().parent_path(); }

// Some programs behave by the name they are called under: clang++ is a link to clang.
fs::path resolve_keeping_name(const fs::path& tool) {
  fs::path real = fs::canonical(tool);
  if (real.filename() == tool.filename()) return real;
  return fs::canonical(tool.parent_path()) / tool.filename();
}

std::string tool_search_path(const Installation& installation) {
  std::string folders = installation.tool.parent_path().native() + ":";
  if (!installation.host_prefix.empty()) folders += installation.host_prefix.native() + "/bin:";
  return "PATH=" + folders + "/usr/local/bin:/usr/bin:/bin";
}

Placeholders with_tool_values(const Installation& installation, Placeholders values) {
  values["tool"] = {installation.tool};
  values["prefix"] = {installation.prefix};
  values["host_prefix"] = {installation.host_prefix};
  values["home"] = {environment("HOME").value_or("/")};
  values["linker"] = installation.linker;
  return values;
}

// Version managers obey files in the working directory, which may be a submission's.
HostResult ask_from_root(const Words& settings, const Words& command) {
  Words arguments = {"/usr/bin/env", "-C", "/"};
  arguments.insert(arguments.end(), settings.begin(), settings.end());
  arguments.insert(arguments.end(), command.begin(), command.end());
  return run_on_host(arguments);
}

std::string answer_or_throw(const Language& language, const Words& settings, const Words& command) {
  const HostResult result = ask_from_root(settings, command);
  std::string answer(trim(trim(result.output).empty() ? result.errors : result.output));
  if (result.exit_code == 0) return answer;
  throw MissingLanguage("{} is not usable: {} failed: {}", language.name, command.front(),
                        shorten(answer, 300));
}

// A tool's runtime may speak first, as the JVM does with its warnings.
std::string line_with_version(std::string_view answer) {
  static const RE2 number(R"(\d\.\d)");
  const auto lines = split(answer, '\n');
  const auto found = std::ranges::find_if(
      lines, [](std::string_view line) { return RE2::PartialMatch(line, number); });
  return std::string(found == lines.end() ? lines.front() : *found);
}

fs::path real_home() { return fs::weakly_canonical(environment("HOME").value_or("/")); }

// Never the whole of the home folder.
std::vector<fs::path> to_be_shown(std::vector<fs::path> parts) {
  std::erase_if(parts, [home = real_home()](const fs::path& part) {
    return sandbox_always_shows(part) || is_within(home, part);
  });
  return outermost_of(std::move(parts));
}

std::vector<fs::path> readable_parts(const Language& language, const fs::path& tool,
                                     const std::vector<fs::path>& prefixes) {
  std::vector<fs::path> parts = paths_made_readable(language);
  parts.insert(parts.end(), {tool, fs::canonical(tool)});
  for (const fs::path& prefix : prefixes) {
    if (is_within(real_home(), prefix)) continue;
    for (const Words* patterns : {&prefix_parts, &language.readable}) {
      std::ranges::copy(paths_matching(*patterns, prefix), std::back_inserter(parts));
    }
  }
  return to_be_shown(std::move(parts));
}

void probe_tools(const Language& language, const fs::path& on_path, Installation& found) {
  std::vector<fs::path> prefixes;
  if (language.locate.empty()) {
    found.tool = resolve_keeping_name(on_path);
  } else {
    const std::string answer =
        answer_or_throw(language, {}, expand(language.locate, {{"tool", {on_path}}}));
    const auto lines = split(answer, '\n');
    found.tool = lines.front();
    if (fs::is_directory(found.tool)) found.tool /= "bin" / on_path.filename();
    prefixes.assign(lines.begin() + 1, lines.end());
  }
  found.prefix = prefix_of(fs::canonical(found.tool));
  prefixes.insert(prefixes.end(), {found.prefix, prefix_of(found.tool)});
  found.readable = readable_parts(language, found.tool, prefixes);

  const Words settings = {tool_search_path(found)};
  const Words version_command = expand(language.version, with_tool_values(found, {}));
  found.version = line_with_version(answer_or_throw(language, settings, version_command));
  const auto linker = std::ranges::find_if(language.linkers, [&](const Words& options) {
    const Words probe = expand({found.tool, "{linker}", "-Wl,--version"}, {{"linker", options}});
    return ask_from_root(settings, probe).exit_code == 0;
  });
  if (linker != language.linkers.end()) found.linker = *linker;
  if (!language.flags_if_accepted.empty()) {
    const Words probe = expand({found.tool, "{flags}", "-Werror", "-E", "-xc", "/dev/null"},
                               {{"flags", language.flags_if_accepted}});
    found.accepts_flags = ask_from_root(settings, probe).exit_code == 0;
  }
}

// "$NAME" is a variable's value. "~/file", "$NAME/file" and "/file" are the state of that file.
std::string state_of_dependency(const std::string& dependency) {
  const std::string spelled =
      dependency.starts_with('~') ? "$HOME" + dependency.substr(1) : dependency;
  if (!spelled.starts_with('$')) return file_stamp(spelled);
  const std::size_t slash = spelled.find('/');
  const std::string value = environment(spelled.substr(1, slash - 1).c_str()).value_or("");
  return slash == std::string::npos ? value : file_stamp(value + spelled.substr(slash));
}

std::string probe_as_text(const Installation& found) {
  Words lines = {file_stamp(found.tool),
                 found.tool,
                 found.prefix,
                 found.version,
                 join(found.linker, " "),
                 found.accepts_flags ? "yes" : "no"};
  lines.insert(lines.end(), found.readable.begin(), found.readable.end());
  return join(lines, "\n");
}

bool restore_probe(const std::string& text, Installation& found) {
  const auto lines = split(text, '\n');
  if (lines.size() < 6 || lines[0] != file_stamp(lines[1])) return false;
  found.tool = lines[1];
  found.prefix = lines[2];
  found.version = lines[3];
  found.linker = split_words(lines[4]);
  found.accepts_flags = lines[5] == "yes";
  found.readable.assign(lines.begin() + 6, lines.end());
  return true;
}

fs::path tool_on_path(const Language& language) {
  for (const std::string& name : language.tool) {
    if (const auto found = find_program(name)) return *found;
  }
  throw MissingLanguage("{} is not installed: there is no {} on PATH", language.name,
                        language.tool.front());
}

std::vector<fs::path> package_folders_of(const Language& language, const Installation& found) {
  std::vector<fs::path> folders;
  for (const fs::path& prefix : std::set{found.prefix, prefix_of(found.tool)}) {
    std::ranges::copy(paths_matching(language.package_folders, prefix),
                      std::back_inserter(folders));
  }
  return folders;
}

}  // namespace

std::vector<fs::path> paths_matching(const Words& patterns, const fs::path& prefix) {
  std::string literal = prefix;
  for (const std::string special : {"\\", "[", "*", "?"}) {
    literal = replace_all(literal, special, "\\" + special);
  }
  std::vector<fs::path> paths;
  for (const std::string& pattern : expand(patterns, {{"prefix", {literal}}})) {
    glob_t found{};
    glob(pattern.c_str(), GLOB_TILDE, nullptr, &found);
    paths.insert(paths.end(), found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
  }
  return paths;
}

Installation find_installation(const Language& language, const Installation* host, Cache& cache,
                               FileStates& states) {
  const fs::path on_path = tool_on_path(language);
  Key identity("tools 3");
  identity.add("language", language.digest).add_each("readable", paths_made_readable(language));
  for (const std::string& dependency : language.depends_on) {
    identity.add("depends on", state_of_dependency(dependency));
  }
  Key question = identity;
  question.add("tool", on_path.native()).add("stamp", file_stamp(on_path));
  question.add("home", state_of_dependency("$HOME"));

  Installation found;
  if (host != nullptr) found.host_prefix = host->prefix;
  if (!restore_probe(cache.recall(question.digest()).value_or(""), found)) {
    probe_tools(language, on_path, found);
    cache.remember(question.digest(), probe_as_text(found));
  }
  identity.add("found", probe_as_text(found));
  if (host != nullptr) {
    identity.add("host", host->identity);
    found.readable.insert(found.readable.end(), host->readable.begin(), host->readable.end());
  }
  found.identity = identity.digest();
  found.named_paths = paths_named_by(language, found);
  found.packages = listed_packages(language, found, cache, states);
  std::ranges::copy(found.packages, std::back_inserter(found.readable));
  found.readable = to_be_shown(std::move(found.readable));
  std::ranges::copy(package_folders_of(language, found), std::back_inserter(found.packages));
  return found;
}

HostResult ask_tools(const Language& language, const Installation& installation, const Words& words,
                     Placeholders values) {
  Command command =
      with_memory(command_for(language, installation, words, std::move(values)), gib(2));
  command.environment.insert(command.environment.begin(), {"HOME=" + scratch_mark, "LANG=C.UTF-8"});
  for (Words* list : {&command.arguments, &command.environment}) {
    for (std::string& word : *list) word = replace_all(word, scratch_mark, "/nonexistent");
  }
  command.environment.insert(command.environment.begin(), "-i");
  return ask_from_root(command.environment, command.arguments);
}

std::vector<fs::path> ask_for_paths(const Language& language, const Installation& installation,
                                    const Words& words, Placeholders values) {
  if (words.empty()) return {};
  const HostResult answer = ask_tools(language, installation, words, std::move(values));
  if (answer.exit_code != 0) {
    throw Error("{} cannot say where its libraries are: {}", language.name,
                shorten(trim(answer.errors), 300));
  }
  std::vector<fs::path> paths;
  for (const fs::path line : split(answer.output, '\n')) {
    if (line.is_absolute()) paths.push_back(line);
  }
  return paths;
}

Words flags_for(const Language& language, const Installation& installation, bool is_checked) {
  const bool has_checks = is_checked && !language.checked_flags.empty();
  Words flags = has_checks ? language.checked_flags : language.plain_flags;
  if (installation.accepts_flags) {
    std::ranges::copy(language.flags_if_accepted, std::back_inserter(flags));
  }
  std::ranges::copy(language.flags, std::back_inserter(flags));
  return expand(flags, with_tool_values(installation, {}));
}

Command with_memory(Command command, Bytes limit) {
  for (std::string& word : command.arguments) word = expand_memory(word, limit);
  for (std::string& word : command.environment) word = expand_memory(word, limit);
  return command;
}

Command command_for(const Language& language, const Installation& installation, const Words& words,
                    Placeholders values) {
  values = with_tool_values(installation, std::move(values));
  Command command{expand(words, values), expand(language.environment, values),
                  installation.readable};
  command.environment.push_back(tool_search_path(installation));
  // The name that the sandbox gives its one account.
  command.environment.insert(command.environment.end(), {"ONLINE_JUDGE=1", "USER=user"});
  return command;
}

}  // namespace judge
