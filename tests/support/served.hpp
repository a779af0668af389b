// A running `judge serve` on a free port of loopback, and a small course for it.
#pragma once

#include "support/client.hpp"
#include "support/command.hpp"

namespace judge::test {

class Served {
 public:
  /// Returns once it is ready. `wrapper` is a command that ends by running its further arguments in
  /// its own place. Throws Error, with what it printed, if it does not start.
  explicit Served(const fs::path& folder, std::vector<std::string> options = {},
                  std::vector<std::string> wrapper = {});
  Served(const Served&) = delete;
  Served& operator=(const Served&) = delete;
  ~Served() { end(); }

  /// With SIGKILL, unless another signal is given.
  void end(int signal = 9);
  /// After end(), on the same port.
  void start();

  int pid() const { return pid_; }
  int port() const { return port_; }
  std::string url(const std::string& path) const;
  /// What it printed as it last started.
  const nlohmann::json& announcement() const { return announcement_; }
  std::string log() const { return notes_.read("log"); }
  /// The latest that it has written for that login.
  const std::string& password_of(const std::string& login) const { return passwords_.at(login); }

  Client signed_in(const std::string& login) const { return signed_in(login, password_of(login)); }
  Client signed_in(const std::string& login, const std::string& password) const;
  /// By the link with the secret.
  Client learner() const;

 private:
  std::vector<std::string> command_;
  Folder notes_;
  int pid_ = 0;
  int port_ = 0;
  nlohmann::json announcement_;
  std::map<std::string, std::string> passwords_;
};

/// course/double is a problem whose sample is 21 and whose hidden cases are 3333 and 7777; the
/// answer is twice that. course/lab is an assignment, square(n) in lab.py, with 4 points for a
/// visible test, 4 for a hidden one and 2 for style. roster.csv has ada, bob and cy.
class Course : public Folder {
 public:
  /// `lab_keys` are further lines for assignment.yaml.
  explicit Course(const std::string& lab_keys = "");

  Served serve_class(std::vector<std::string> options = {}) const;
  fs::path database() const { return *this / "course/.judge/judge.sqlite"; }

  static constexpr const char* doubles = "print(2 * int(input()))\n";
  static constexpr const char* squares = "def square(n):\n    return n * n\n";
};

}  // namespace judge::test
