#include "toolchain/warm_start.hpp"

#include <algorithm>
#include <set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "toolchain/compile.hpp"
#include "toolchain/placeholders.hpp"
#include "toolchain/project/python_source.hpp"
#include "toolchain/scanner.hpp"
#include "toolchain/warm_servers.hpp"

namespace judge {
namespace {

// Every library module that the sources might import.
Words imports_of(const Words& texts, const Words& own_files) {
  constexpr std::size_t most = 200;
  std::set<fs::path> own;
  for (const fs::path file : own_files) own.insert({file.stem(), *file.begin()});
  std::set<std::string> names;
  for (const std::string& text : texts) {
    for (const fs::path& module : python_imports(scan_source(text, Syntax::python).code)) {
      const std::string name = replace_all(module.native(), "/", ".");
      if (!is_relative_import(module) && !own.contains(*module.begin()) && names.size() < most &&
          name.size() < most && name.find('\0') == std::string::npos) {
        names.insert(name);
      }
    }
  }
  return {names.begin(), names.end()};
}

}  // namespace

std::shared_ptr<WarmStart> WarmStart::of(const Unit& unit, const BuildRequest& request) {
  if (unit.is_scripted || unit.commands || unit.language->warm_server.empty() ||
      !request.starts_in_working_directory) {
    return nullptr;
  }
  return std::make_shared<WarmStart>(unit, request);
}

WarmStart::WarmStart(const Unit& unit, const BuildRequest& request)
    : language_(unit.language->code),
      forks_(unit.language->warm_server_forks),
      is_shared_(forks_ && request.driver) {
  const fs::path drivers_folder = fs::path(is_shared_ ? request.driver->entry : "").parent_path();
  const std::set<std::string> sources(unit.sources.begin(), unit.sources.end());
  for (const auto& [name, file] : unit.files) {
    const bool is_drivers = request.driver && request.driver->files.contains(name);
    const bool is_ours = is_shared_ && is_drivers && fs::path(name).parent_path() == drivers_folder;
    const bool is_source = sources.contains(name);
    if (is_ours || (is_shared_ && is_drivers && is_source) || (forks_ && name == unit.entry)) {
      read_by_server_.push_back(name);
    }
    if (is_source && !is_ours) (is_drivers ? tests_ : submitted_).push_back(name);
  }
}

void WarmStart::prepare(Toolchain& toolchain, const Program& program) {
  const Language& language = toolchain.languages().named(language_);
  const auto texts_of = [&](const Words& names) {
    Words texts;
    for (const std::string& name : names) texts.push_back(read_file(program.files.folder / name));
    return texts;
  };
  const Words submitted = texts_of(submitted_);
  const Words tests = texts_of(tests_);
  const auto could_tell = [&](const std::string& text) {
    return toolchain.warm_servers().needs_fresh_start(language, text);
  };
  if (std::ranges::any_of(submitted, could_tell) || std::ranges::any_of(tests, could_tell)) return;
  const std::optional<fs::path> server = toolchain.warm_servers().folder_of(language);
  if (!server) return;
  server_folder_ = *server;

  Placeholders values{{"server_out", {server_folder_ / output_folder}},
                      {"role", {is_shared_ ? "driver" : "program"}}};
  const Words& fresh = program.pattern.arguments;
  if (const auto option = std::ranges::find(fresh, "-cp"); fresh.end() - option > 1) {
    values["class_path"] = {option[1]};
  }
  // A suite runs once, so only what it imports for every submission is worth loading beforehand.
  if (syntax_of(&language) == Syntax::python) {
    values["imports"] =
        tests_.empty() ? imports_of(submitted, submitted_) : imports_of(tests, tests_);
  }
  words_ = expand(language.warm_start, values);

  Key key("warm server 1");
  for (const std::string& name : read_by_server_) {
    key.add("file", name).add("content", files_[name] = read_file(program.files.folder / name));
  }
  identity_ = key.add("program", is_shared_ ? "" : program.key).digest();
  is_usable_ = true;
}

bool WarmStart::is_usable(Toolchain& toolchain, const Program& program) {
  std::call_once(prepared_, [&] { prepare(toolchain, program); });
  return is_usable_ && (!is_shared_ || toolchain.warm_servers().is_worth_using(identity_));
}

// What made one run doubtful is likely to hold for the program's others.
void WarmStart::note_run(Toolchain& toolchain, bool has_counted) {
  if (!has_counted) is_usable_ = false;
  if (is_shared_) toolchain.warm_servers().note_run(identity_, has_counted);
}

std::optional<Outcome> WarmStart::run(Sandbox& sandbox, const Program& program,
                                      const RunRequest& request, const Words& arguments,
                                      std::string_view audience) {
  WarmRequest warm{.run = request,
                   .arguments = arguments,
                   .identity = identity_ + std::string(forks_ ? "" : audience),
                   .forks = forks_};
  if (!is_shared_) warm.owner = weak_from_this();
  warm.prepare_server = [&](const Scratch& scratch) {
    for (const auto& [name, text] : files_) scratch.write(name, text);
  };
  Command& command = warm.run.command;
  command.arguments.resize(command.arguments.size() - arguments.size());
  command.arguments.insert(command.arguments.end() - 1, words_.begin(), words_.end());
  command.readable.push_back(server_folder_);
  // All of a script's files are in its working folder.
  if (is_shared_) std::erase(command.readable, program.files.folder);
  try {
    return sandbox.run(warm);
  } catch (const Cancelled&) {
    throw;
  } catch (const Error&) {
    // If the fault is not the server's, the fresh run meets it too.
    return std::nullopt;
  }
}

}  // namespace judge
