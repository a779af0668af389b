#include <fcntl.h>

#include "base/encoding.hpp"
#include "cli/command.hpp"
#include "cli/helper_program.hpp"
#include "server/serve_options.hpp"

namespace judge {
namespace {

struct ServeArguments {
  std::optional<std::string> folder;
  std::optional<long long> port;
  ServeOptions options;
};

ExitCode become_server(const ServeArguments& arguments, const CommonOptions& common) {
  ServeOptions options = arguments.options;
  options.folder = arguments.folder.value_or(".");
  options.port = checked_port(arguments.port);
  options.json = common.json;
  options.settings = common.settings;
  const Fd encoded = Fd::in_memory(encode(options));
  checked(fcntl(encoded.number(), F_SETFD, 0), "pass on the options");
  become_helper("judge-server", {std::to_string(encoded.number())});
}

}  // namespace

CommandSpec serve_command() {
  const auto arguments = std::make_shared<ServeArguments>();
  ServeOptions& options = arguments->options;
  return {
      "serve",
      "Judge in the browser, for yourself, a class or a contest",
      "judge serve problems\n  judge serve course --roster gradebook.csv\n"
      "  judge serve contest --roster teams.txt",
      {{"FOLDER", "", "A problem, an assignment, a folder of them or a contest (default: here)",
        &arguments->folder},
       {"--roster", "FILE", "Make accounts for the class or the teams in this list or gradebook",
        &options.roster},
       {"--replay", "FEED", "Compete alone against a past contest's event feed", &options.replay},
       {"--port", "N", "Default: 8080; 0 takes any that is free", &arguments->port},
       {"--host", "ADDRESS", "Where to listen (default: this machine alone)", &options.host},
       {"--cert", "FILE", "The certificate for HTTPS", &options.certificate},
       {"--key", "FILE", "Its private key", &options.key},
       {"--plain-http", "", "Allow --host without a certificate", &options.allows_plain_http},
       {"--url", "URL", "The address that people open, behind a proxy or another name",
        &options.url},
       {"--data", "FOLDER", "Where submissions are kept (default: .judge in FOLDER)",
        &options.data},
       {"--reset-teacher", "", "Give a class's teacher a new password", &options.resets_teacher}},
      [arguments](const CommonOptions& common) { return become_server(*arguments, common); }};
}

}  // namespace judge
