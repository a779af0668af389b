// Runs small misbehaving programs through the built command, in each tier and as each kind of user.
#pragma once

#include <tuple>

#include "base/temp_dir.hpp"
#include "sandbox/sandbox.hpp"
#include "support/command.hpp"

namespace judge::test {

enum class User { root, ordinary };

/// What every C program here starts with. Its input is a list of targets, in `arg`.
std::string c_program(std::string_view body);

/// A problem of one case, and a way to judge on it as the given user.
class Stage {
 public:
  /// Why this machine cannot play that user in that tier; empty if it can.
  static std::string obstacle(User user, Tier tier);

  explicit Stage(User user, const fs::path& parent = fs::temp_directory_path());

  const fs::path& path() const { return folder_.path(); }
  fs::path cache() const;
  /// Writes a file that anyone may change, so that only the sandbox protects it.
  fs::path write(const fs::path& name, std::string_view content) const;
  void set_case(std::string_view input, std::string_view answer, int number = 1) const;

  /// `command`, prefixed so that it runs as this stage's user.
  std::vector<std::string> as_user(std::vector<std::string> command) const;
  /// The whole command line that judges `source`, saved under `name`, with JSON output.
  std::vector<std::string> command(Tier tier, const std::string& name, std::string_view source,
                                   const std::vector<std::string>& options = {}) const;
  Ran judge(Tier tier, const std::string& name, std::string_view source,
            const std::vector<std::string>& options = {}) const;
  /// As judge(), in a fresh process. Python and Java are then judged again, on enough copies of the
  /// case to be started warm, and must get the same verdict and message.
  Ran judge_both_ways(Tier tier, const std::string& name, std::string_view source,
                      const std::vector<std::string>& options = {}) const;

 private:
  bool changes_user_;
  TempDir folder_;
};

/// The verdict and message of a submission or a case, in a form that two runs agree on.
std::string ruling_of(const nlohmann::json& result);

/// A process of the test's own, ended by its id.
class Child {
 public:
  explicit Child(const std::vector<std::string>& command);
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child() { end(9); }

  int pid() const { return pid_; }
  void end(int signal);

 private:
  int pid_;
};

/// Listens on a free loopback port, or at `path`.
class Listener {
 public:
  explicit Listener(int type);
  explicit Listener(const fs::path& path);

  bool was_reached() const;

  int port = 0;

 private:
  Fd socket_;
};

/// Whether a process of that name is alive.
bool is_running(const std::string& name);
/// Waits for a process of that name, which may have to be compiled first.
bool starts_running(const std::string& name);
/// Waits for `condition`; by default not so long that a lingering program would end by itself.
bool eventually(const std::function<bool()>& condition, Seconds patience = Seconds(10));

template <typename Program>
using Setting = std::tuple<Program, Tier, User>;

inline const auto protected_tiers = testing::Values(Tier::namespaces, Tier::landlock);
inline const auto all_users = testing::Values(User::root, User::ordinary);

inline const auto name_of_setting = [](const auto& setting) {
  const auto& [program, tier, user] = setting.param;
  return fmt::format("{}_{}_{}", program.name, to_string(tier),
                     user == User::root ? "root" : "user");
};

}  // namespace judge::test
