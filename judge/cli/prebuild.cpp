// The command that the toolchain starts in the background.
#include "cli/command.hpp"

namespace judge {

CommandSpec prebuild_command() {
  struct Arguments {
    std::optional<std::string> language;
    std::vector<std::string> headers;
    bool is_checked = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  return {
      .name = "head-start",
      .example = "judge head-start cpp bits/stdc++.h",
      .options = {{"LANGUAGE", "", "A code from the language table", &arguments->language, true},
                  {"HEADER", "", "The headers to precompile, in order", &arguments->headers},
                  {"--checked", "", "For builds with sanitizers", &arguments->is_checked}},
      .run = [arguments](const CommonOptions& common) {
        Observer silent;
        Engine engine(common.settings, silent);
        engine.toolchain.make_prebuilt(*arguments->language, arguments->headers,
                                       arguments->is_checked);
        return ExitCode::ok;
      }};
}

}  // namespace judge
