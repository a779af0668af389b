// The web server behind `judge listen`. It is a program of its own because the HTTP layer brings
// shared libraries that would slow the start of every other command.
//
//   judge-listener FOLDER default|=TEMPLATE text|json PORT...      (TEMPLATE is empty for none)
#include <nlohmann/json.hpp>
#include <span>

#include "base/text.hpp"
#include "render/json.hpp"
#include "render/terminal.hpp"
#include "server/http/listener.hpp"
#include "server/receive_problem.hpp"

namespace judge {
namespace {

constexpr Bytes largest_body = mib(16);

http::Response refuse(unsigned status, std::string_view reason) {
  fmt::print(stderr, "judge: a request was refused: {}\n", fit(reason, 300));
  return {status};
}

// A browser states a page's origin on every POST, and a page cannot post JSON without asking first.
// The host is checked because a page can have its own name point at this machine.
std::variant<http::Response, Bytes> admit(const http::Request& request) {
  const std::string_view origin = request.header("origin");
  const bool is_extension = origin.starts_with("chrome-extension://") ||
                            origin.starts_with("moz-extension://") ||
                            origin.starts_with("safari-web-extension://");
  if ((request.headers.contains("origin") && !is_extension) ||
      !http::is_loopback(http::without_port(request.header("host")))) {
    return refuse(403, "it comes from a web page");
  }
  if (request.method != "POST") return refuse(405, "it is not a POST");
  if (!lowercase(request.header("content-type")).starts_with("application/json") ||
      request.headers.contains("content-encoding")) {
    return refuse(415, "it is not plain JSON");
  }
  if (!request.headers.contains("content-length")) {
    return refuse(411, "it does not state its length");
  }
  if (!request.segments.empty()) return refuse(404, "it is not addressed to /");
  return largest_body;
}

class Receiver {
 public:
  Receiver(fs::path folder, std::optional<fs::path> source_template, bool json)
      : folder_(std::move(folder)), template_(std::move(source_template)), json_(json) {}

  http::Response answer(const http::Request& request) const {
    try {
      receive(request.body);
      return {};
    } catch (const BadMessage& error) {
      return refuse(400, error.what());
    } catch (const std::runtime_error& error) {
      return refuse(500, error.what());
    }
  }

 private:
  void receive(std::string_view message) const {
    const ReceivedProblem problem = receive_problem(message, folder_, template_);
    const std::string folder = problem.folder.lexically_normal();
    if (json_) {
      print(json_text({{"name", problem.title},
                       {"folder", folder},
                       {"tests", problem.tests},
                       {"was_there", problem.was_there},
                       {"notes", problem.notes}}));
      return;
    }
    print(fmt::format(
        "{}: {} ({})\n", printable(folder), fit(problem.title, 100),
        problem.was_there ? "already there, left as it is" : count_of(problem.tests, "test")));
    for (const std::string& note : problem.notes) print("  " + note + "\n");
  }

  fs::path folder_;
  std::optional<fs::path> template_;
  bool json_;
};

std::optional<fs::path> chosen_template(std::string_view argument) {
  fs::path file = argument.starts_with('=') ? argument.substr(1) : default_template().value_or("");
  if (file.empty()) return std::nullopt;
  if (!fs::is_regular_file(file)) throw Error("{}: there is no such template", file.native());
  return file;
}

std::unique_ptr<http::Listener> listen_on_first_free(std::span<const std::string> ports) {
  for (const std::string& port : ports) {
    try {
      return std::make_unique<http::Listener>(
          http::Endpoint{.port = static_cast<std::uint16_t>(std::stoi(port))});
    } catch (const http::PortUnavailable&) {
      continue;
    }
  }
  throw Error("cannot listen on port {}: in use or not permitted; choose another with --port",
              join(ports, ", "));
}

void serve(std::span<const std::string> arguments) {
  if (arguments.size() < 4) throw Error("this program is started by `judge listen`");
  const Receiver receiver(arguments[0], chosen_template(arguments[1]), arguments[2] == "json");
  const auto listener = listen_on_first_free(arguments.subspan(3));
  fmt::print(stderr, "Waiting for problems on port {}; Ctrl-C stops.\n", listener->port());
  // Problems are written one at a time and for one user, so the listener's own thread does it.
  const auto handle = [&](const http::Request& request, const http::Reply& reply) {
    reply(receiver.answer(request));
  };
  const auto word_refusal = [](const http::Request&, unsigned status, std::string_view reason) {
    return refuse(status, reason);
  };
  listener->run({admit, handle, word_refusal});
}

}  // namespace
}  // namespace judge

int main(int argc, char** argv) try {
  judge::serve(std::vector<std::string>(argv + 1, argv + argc));
} catch (const std::exception& error) {
  std::fprintf(stderr, "judge: %s\n", judge::printable(error.what()).c_str());
  return 2;
}
