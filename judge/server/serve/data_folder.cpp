#include "server/serve/data_folder.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <thread>

#include "base/files.hpp"
#include "problem/contest.hpp"
#include "problem/contest_accounts.hpp"
#include "server/contest/contest_store.hpp"
#include "server/state/decisions.hpp"

namespace judge::server {
namespace {

bool has_submissions(Database& database) {
  bool found = false;
  database.read("SELECT 1 FROM submissions LIMIT 1", {}, [&](const Row&) { found = true; });
  return found;
}

void make_data_folder(const fs::path& data) {
  // A replay's is within the usual one, which may hold passwords later.
  if (data.parent_path().filename() == ".judge") make_data_folder(data.parent_path());
  std::error_code failure;
  fs::create_directories(data.parent_path(), failure);
  if (mkdir(data.c_str(), 0700) == 0) {
    write_file(data / ".gitignore", "*\n");
  } else if (errno != EEXIST) {
    throw Error("cannot make {}: {}; choose another place for the server's data with --data",
                data.native(), std::generic_category().message(errno));
  }
}

}  // namespace

Fd claim_data_folder(const fs::path& data) {
  make_data_folder(data);
  // SQLite gives its other files the permissions of this one.
  const fs::path file = data / "judge.sqlite";
  const Fd made(
      checked(open(file.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600), "open", file.native()));
  const fs::path name = data / "lock";
  Fd lock(checked(open(name.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, 0600), "open", name.native()));
  // The children of a server that was just killed may hold it for a moment.
  for (int tries = 0; flock(lock.number(), LOCK_EX | LOCK_NB) != 0; ++tries) {
    if (tries == 50) {
      throw Error("{}: another `judge serve` is using it; stop that one, or give another --data",
                  data.native());
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return lock;
}

Mode mode_for(const fs::path& folder, bool has_roster, const fs::path& data, Database& database) {
  if (replaying_learner(database))
    throw Error("{} holds a replay; give its --replay, or another --data", data.native());
  const bool was_contest = holds_contest(database);
  const bool was_class = stored_roster(database).has_value();
  if (!has_contest_files(folder)) {
    if (!was_contest) return has_roster || was_class ? Mode::classroom : Mode::alone;
    throw Error(
        "{} holds a contest, but {} has no contest.yaml; put that back, or give another --data",
        data.native(), folder.native());
  }
  if (was_contest) return Mode::contest;
  if (!has_roster && !find_accounts_file(folder)) return was_class ? Mode::classroom : Mode::alone;
  if (was_class || has_submissions(database)) {
    throw Error(
        "{} holds {}, and a contest needs a folder of its own; move it away, or give another "
        "--data",
        data.native(), was_class ? "a class" : "what you have submitted alone");
  }
  return Mode::contest;
}

Mode claim_for_replay(const fs::path& data, Database& database) {
  if (replaying_learner(database)) return Mode::contest;
  if (holds_contest(database) || stored_roster(database) || has_submissions(database)) {
    throw Error("{} is in use, and a replay needs a folder of its own; give another --data",
                data.native());
  }
  database.write(add_replaying_learner);
  return Mode::contest;
}

void keep_private_file(const fs::path& file, std::string_view content) {
  if (fs::exists(file) && read_file(file) == content) return;
  AtomicFile staged(file);
  checked(fchmod(staged.fd().number(), 0600), "protect", file.native());
  staged.fd().write(content);
  checked(fsync(staged.fd().number()), "write", file.native());
  staged.commit();
}

}  // namespace judge::server
