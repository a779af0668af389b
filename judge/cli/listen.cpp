#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/helper_program.hpp"

namespace judge {
namespace {

// The extension posts to each of these without being set up.
constexpr std::string_view companion_ports = "27121 10043 10045 10042 6174 4244 1327";

struct ListenArguments {
  std::optional<std::string> folder;
  std::optional<std::string> source_template;
  std::optional<long long> port;
};

ExitCode become_listener(const ListenArguments& arguments, const CommonOptions& common) {
  const auto chosen_port = checked_port(arguments.port);
  std::vector<std::string> words = {
      arguments.folder.value_or("."),
      arguments.source_template ? "=" + *arguments.source_template : "default",
      common.json ? "json" : "text"};
  const std::string ports =
      chosen_port ? std::to_string(*chosen_port) : std::string(companion_ports);
  for (std::string& port : split_words(ports)) words.push_back(std::move(port));
  become_helper("judge-listener", std::move(words));
}

}  // namespace

CommandSpec listen_command() {
  const auto arguments = std::make_shared<ListenArguments>();
  return {
      "listen",
      "Receive problems from the Competitive Companion browser extension",
      "judge listen ~/contests --template ~/template.cpp",
      {{"FOLDER", "", "Where each problem gets its folder (default: here)", &arguments->folder},
       {"--template", "FILE", "Copied into each folder (default: ~/.config/judge/template.*)",
        &arguments->source_template},
       {"--port", "N", "Default: the first free one that the extension uses", &arguments->port}},
      [arguments](const CommonOptions& common) { return become_listener(*arguments, common); }};
}

}  // namespace judge
