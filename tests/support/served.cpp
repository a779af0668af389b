#include "support/served.hpp"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "classroom/gradebook/csv.hpp"
#include "sandbox/host.hpp"

namespace judge::test {

Served::Served(const fs::path& folder, std::vector<std::string> options,
               std::vector<std::string> wrapper)
    : command_(std::move(wrapper)) {
  command_.insert(command_.begin(),
                  {"/bin/sh", "-c", "exec \"$@\" >&0 2>>\"$0\" </dev/null", notes_ / "log", "env",
                   "JUDGE_CACHE_DIR=" + shared_cache().native()});
  command_.insert(command_.end(), {judge_program(), "serve", folder, "--json"});
  command_.insert(command_.end(), options.begin(), options.end());
  start();
}

void Served::start() {
  std::array<int, 2> ends{};
  checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "make a socket pair");
  const Fd channel(ends[0]);
  std::vector<std::string> command = command_;
  command.push_back("--port=" + std::to_string(port_));
  pid_ = start_with_channel(command, Fd(ends[1]));
  std::string line;
  for (char next = 0; next != '\n' && read(channel.number(), &next, 1) == 1;) line += next;
  if (!line.ends_with('\n')) {
    end();
    throw Error("{}", log());
  }
  announcement_ = nlohmann::json::parse(line);
  port_ = announcement_["port"];
  if (announcement_["passwords"].is_null()) return;
  const fs::path file =
      fmt::format("/proc/{}/root{}", pid_, announcement_["passwords"].get<std::string>());
  for (const CsvRow& row : parse_csv(read_file(file), ',', "passwords"))
    passwords_[row.cells.front()] = row.cells.back();
}

void Served::end(int signal) {
  if (pid_ == 0) return;
  kill(pid_, signal);
  wait_for(std::exchange(pid_, 0));
}

std::string Served::url(const std::string& path) const {
  return fmt::format("http://localhost:{}{}", port_, path);
}

Client Served::signed_in(const std::string& login, const std::string& password) const {
  Client client(port_);
  const Answer answer = client.sign_in(login, password);
  if (answer.status != 303) throw Error("{} cannot sign in: {}", login, answer.body);
  return client;
}

Client Served::learner() const {
  Client client(port_);
  const std::string link = announcement_["url"];
  client.get(link.substr(link.find("/enter")));
  client.learn_token();
  return client;
}

Course::Course(const std::string& lab_keys)
    : Folder{{"roster.csv",
              "id,login,name\n11,ada,Ada Lovelace\n12,bob,Bob <b>Bold</b>\n13,cy,Cy Young\n"},
             {"course/double/problem.yaml",
              "problem_format_version: 2025-09\nname: Double\nlimits: {time_limit: 2}\n"},
             {"course/double/statement/problem.en.md", "Given $n$, print $2n$.\n"},
             {"course/double/data/sample/1.in", "21\n"},
             {"course/double/data/sample/1.ans", "42\n"},
             {"course/double/data/secret/thirty.in", "3333\n"},
             {"course/double/data/secret/thirty.ans", "6666\n"},
             {"course/double/data/secret/seventy.in", "7777\n"},
             {"course/double/data/secret/seventy.ans", "15554\n"},
             {"course/double/submissions/accepted/model.py", doubles},
             {"course/lab/statement.md", "Write `square(n)`.\n"},
             {"course/lab/starter/lab.py", "def square(n):\n    pass  # your turn\n"},
             {"course/lab/solution/lab.py", squares},
             {"course/lab/assignment.yaml", "title: Squares\n" + lab_keys + R"(tests:
  - {name: small, call: square(3), points: 4, visible: true}
  - {name: large, call: square(4321), points: 4}
  - {manual: style, points: 2}
)"}} {}

Served Course::serve_class(std::vector<std::string> options) const {
  options.insert(options.end(), {"--roster", *this / "roster.csv"});
  return Served(*this / "course", std::move(options));
}

}  // namespace judge::test
