#include <unistd.h>

#include <algorithm>

#include "base/text.hpp"
#include "cli/command.hpp"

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
  if (arguments.port && (*arguments.port < 0 || *arguments.port > 65535)) {
    throw Error("--port is {}; give a value from 0 to 65535", *arguments.port);
  }
  std::vector<std::string> words = {
      install_prefix() / "libexec/judge/judge-listener", arguments.folder.value_or("."),
      arguments.source_template ? "=" + *arguments.source_template : "default",
      common.json ? "json" : "text"};
  const std::string ports =
      arguments.port ? std::to_string(*arguments.port) : std::string(companion_ports);
  for (std::string& port : split_words(ports)) words.push_back(std::move(port));
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  execv(pointers[0], pointers.data());
  throw_errno("start", words[0]);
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
