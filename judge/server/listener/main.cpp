// The web server behind `judge listen`. It is a program of its own because the HTTP library brings
// shared libraries that would slow the start of every other command.
//
//   judge-listener FOLDER TEMPLATE text|json PORT...      (TEMPLATE may be empty)
#include <httplib.h>

#include <mutex>
#include <nlohmann/json.hpp>
#include <span>
#include <thread>

#include "base/text.hpp"
#include "render/json.hpp"
#include "render/terminal.hpp"
#include "server/receive_problem.hpp"

namespace judge {
namespace {

constexpr Bytes largest_body = mib(16);

struct Refusal {
  int status = 0;
  std::string reason;
};

bool names_this_machine(std::string_view host) {
  if (!host.ends_with(']')) host = host.substr(0, host.rfind(':'));
  return host == "localhost" || host == "127.0.0.1" || host == "[::1]";
}

// A browser states a page's origin on every POST, and a page cannot post JSON without asking first.
// The host is checked because a page can have its own name point at this machine.
std::optional<Refusal> refusal_of(const httplib::Request& request) {
  const std::string origin = request.get_header_value("Origin");
  const bool is_extension = origin.starts_with("chrome-extension://") ||
                            origin.starts_with("moz-extension://") ||
                            origin.starts_with("safari-web-extension://");
  if ((request.has_header("Origin") && !is_extension) ||
      !names_this_machine(request.get_header_value("Host"))) {
    return Refusal{403, "it comes from a web page"};
  }
  if (request.method != "POST") return Refusal{405, "it is not a POST"};
  if (!lowercase(request.get_header_value("Content-Type")).starts_with("application/json") ||
      request.has_header("Content-Encoding")) {
    return Refusal{415, "it is not plain JSON"};
  }
  const auto length = parse_integer(request.get_header_value("Content-Length"));
  if (!length || request.has_header("Transfer-Encoding")) {
    return Refusal{411, "it does not state its length"};
  }
  if (static_cast<std::uint64_t>(*length) > largest_body.count) {
    return Refusal{413, "it is larger than " + to_string(largest_body)};
  }
  return std::nullopt;
}

class Receiver {
 public:
  Receiver(fs::path folder, std::optional<fs::path> source_template, bool json)
      : folder_(std::move(folder)), template_(std::move(source_template)), json_(json) {}

  std::unique_ptr<httplib::Server> make_server() {
    auto server = std::make_unique<httplib::Server>();
    // The library's default would let two listeners share a port.
    server->set_socket_options([](int socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    });
    // Otherwise the unread body of a refused request would be taken for the next request.
    server->set_keep_alive_max_count(1);
    server->set_pre_routing_handler(
        [](const httplib::Request& request, httplib::Response& response) {
          const auto refusal = refusal_of(request);
          if (!refusal) return httplib::Server::HandlerResponse::Unhandled;
          refuse(*refusal, response);
          return httplib::Server::HandlerResponse::Handled;
        });
    server->Post("/", [this](const httplib::Request& request, httplib::Response& response) {
      try {
        receive(request.body);
      } catch (const BadMessage& error) {
        refuse({400, error.what()}, response);
      } catch (const std::runtime_error& error) {
        refuse({500, error.what()}, response);
      }
    });
    return server;
  }

 private:
  static void refuse(const Refusal& refusal, httplib::Response& response) {
    response.status = refusal.status;
    fmt::print(stderr, "judge: a request was refused: {}\n", fit(refusal.reason, 300));
  }

  void receive(std::string_view message) {
    const std::lock_guard lock(mutex_);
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
  std::mutex mutex_;
};

[[noreturn]] void serve(std::span<const std::string> arguments) {
  if (arguments.size() < 4) throw Error("this program is started by `judge listen`");
  Receiver receiver(arguments[0], arguments[1].empty() ? std::nullopt : std::optional(arguments[1]),
                    arguments[2] == "json");
  const auto ports = arguments.subspan(3);
  for (const std::string& wanted : ports) {
    const auto first = receiver.make_server();
    int port = std::stoi(wanted);
    if (port == 0) {
      port = first->bind_to_any_port("127.0.0.1");
    } else if (!first->bind_to_port("127.0.0.1", port)) {
      continue;
    }
    if (port < 0) continue;
    // A browser may take "localhost" for either address. Not every machine has the second.
    const std::shared_ptr second = receiver.make_server();
    if (second->bind_to_port("::1", port)) {
      std::thread([second] { second->listen_after_bind(); }).detach();
    }
    fmt::print(stderr, "Waiting for problems on port {}; Ctrl-C stops.\n", port);
    first->listen_after_bind();
    throw Error("cannot go on listening on port {}", port);
  }
  throw Error("cannot listen on port {}: in use or not permitted; choose another with --port",
              join(ports, ", "));
}

}  // namespace
}  // namespace judge

int main(int argc, char** argv) try {
  judge::serve(std::vector<std::string>(argv + 1, argv + argc));
} catch (const std::exception& error) {
  std::fprintf(stderr, "judge: %s\n", judge::printable(error.what()).c_str());
  return 2;
}
