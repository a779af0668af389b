#include "sandbox/containment/stage.hpp"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <map>
#include <thread>

#include "base/temp_dir.hpp"
#include "sandbox/host.hpp"
#include "support/measurements.hpp"

namespace judge::test {
namespace {

constexpr int ordinary_id = 54321;

// The build folder may be closed to other users, so root gives them a copy, with a cache in it.
const fs::path& copy_for_ordinary_user() {
  static const TempDir copy = [] {
    TempDir folder;
    fs::permissions(folder.path(), fs::perms::all);
    for (const char* file : {"bin/judge", "libexec/judge/judge-launcher"}) {
      fs::create_directories((folder.path() / file).parent_path());
      fs::copy_file(install_prefix() / file, folder.path() / file);
    }
    return folder;
  }();
  return copy.path();
}

}  // namespace

std::string c_program(std::string_view body) {
  std::string source = "#define _GNU_SOURCE\n";
  for (const char* header :
       {"arpa/inet", "assert",      "dirent",     "errno",        "fcntl",   "pthread",
        "sched",     "signal",      "stdio",      "stdlib",       "string",  "sys/ioctl",
        "sys/mman",  "sys/prctl",   "sys/ptrace", "sys/resource", "sys/shm", "sys/socket",
        "sys/stat",  "sys/syscall", "sys/time",   "sys/uio",      "sys/un",  "sys/wait",
        "sys/xattr", "time",        "unistd"}) {
    source += fmt::format("#include <{}.h>\n", header);
  }
  return source + R"(
char arg[12][512], path[1024];
#define MIB (1L << 20)
#define PATH(...) (snprintf(path, sizeof path, __VA_ARGS__), path)
void burn(double seconds) {
  struct timespec t;
  do {
    for (volatile int i = 0; i < 20000; i++) {}
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &t);
  } while (t.tv_sec + t.tv_nsec / 1e9 < seconds);
}
void touch(volatile char *memory, long size) { for (long i = 0; i < size; i += 4096) memory[i] = 1; }
void *burn_long(void *none) { burn(5); return none; }
void *nap(void *none) { usleep(300000); return none; }
int main(void) {
  alarm(20);
  for (int i = 0; i < 12 && scanf("%511s", arg[i]) == 1; i++) {}
)" + std::string(body) +
         "\n}\n";
}

std::string Stage::obstacle(User user, Tier tier) {
  if (user == User::root && geteuid() != 0) return "the tests are not running as root";
  static std::map<std::pair<User, Tier>, std::string> known;
  const auto [entry, is_new] = known.try_emplace({user, tier});
  if (is_new) {
    const Ran ran = Stage(user).judge(tier, "a.c", "int main(void) {}");
    if (ran.err.find("the sandbox cannot start") != std::string::npos) entry->second = ran.err;
  }
  return entry->second;
}

Stage::Stage(User user, const fs::path& parent)
    : changes_user_(user == User::ordinary && geteuid() == 0), folder_(parent) {
  write("problem/problem.yaml",
        "limits: {memory: 64, output: 1, compilation_time: 10, compilation_memory: 512}\n");
  write("problem/.timelimit", "5\n");
  set_case("", "");
}

fs::path Stage::cache() const {
  return changes_user_ ? copy_for_ordinary_user() / "cache" : shared_cache();
}

fs::path Stage::write(const fs::path& name, std::string_view content) const {
  write_file(path() / name, content);
  for (fs::path item = path() / name; is_within(item, path()); item = item.parent_path()) {
    fs::permissions(item, static_cast<fs::perms>(fs::is_directory(item) ? 0777 : 0666));
    if (changes_user_)
      checked(chown(item.c_str(), ordinary_id, ordinary_id), "give away", item.native());
  }
  return path() / name;
}

void Stage::set_case(std::string_view input, std::string_view answer, int number) const {
  write(fmt::format("problem/data/secret/{}.in", number), input);
  write(fmt::format("problem/data/secret/{}.ans", number), answer);
}

std::vector<std::string> Stage::as_user(std::vector<std::string> command) const {
  if (changes_user_) {
    const std::string id = std::to_string(ordinary_id);
    command.insert(command.begin(),
                   {"/usr/bin/setpriv", "--reuid", id, "--regid", id, "--clear-groups"});
  }
  return command;
}

std::vector<std::string> Stage::command(Tier tier, const std::string& name, std::string_view source,
                                        const std::vector<std::string>& options) const {
  std::vector<std::string> words{
      "/usr/bin/env",
      "-C",
      path(),
      "PATH=/usr/bin:/bin",
      "HOME=" + (path() / "home").native(),
      "JUDGE_CACHE_DIR=" + cache().native(),
      "PRIVATE_TOKEN=hunter2",
      changes_user_ ? copy_for_ordinary_user() / "bin/judge" : judge_program(),
      "run",
      "problem",
      write("mine/" + name, source),
      "--json",
      "--sandbox",
      std::string(to_string(tier))};
  words.insert(words.end(), options.begin(), options.end());
  return as_user(words);
}

Ran Stage::judge(Tier tier, const std::string& name, std::string_view source,
                 const std::vector<std::string>& options) const {
  return run_program(command(tier, name, source, options));
}

Ran Stage::judge_both_ways(Tier tier, const std::string& name, std::string_view source,
                           const std::vector<std::string>& options) const {
  std::vector<std::string> without_warm_start = options;
  without_warm_start.emplace_back("--no-warm-start");
  Ran fresh = judge(tier, name, source, without_warm_start);
  if (!name.ends_with(".py") && !name.ends_with(".java")) return fresh;
  const fs::path cases = path() / "problem/data/secret";
  for (const int number : {2, 3})
    set_case(read_file(cases / "1.in"), read_file(cases / "1.ans"), number);
  const Ran warm = judge(tier, name, source, options);
  EXPECT_EQ(ruling_of(warm.json()), ruling_of(fresh.json())) << warm;
  return fresh;
}

std::string ruling_of(const nlohmann::json& result) {
  return without_measurements(result.at("verdict").dump() + result.at("message").dump());
}

Child::Child(const std::vector<std::string>& command)
    : pid_(start_with_channel(command, Fd::in_memory())) {}

void Child::end(int signal) {
  if (pid_ == 0) return;
  kill(pid_, signal);
  wait_for(std::exchange(pid_, 0));
}

Listener::Listener(int type) : socket_(socket(AF_INET, type | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  checked(bind(socket_.number(), reinterpret_cast<sockaddr*>(&address), size), "bind");
  getsockname(socket_.number(), reinterpret_cast<sockaddr*>(&address), &size);
  listen(socket_.number(), 4);
  port = ntohs(address.sin_port);
}

Listener::Listener(const fs::path& path) : socket_(socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0)) {
  sockaddr_un address{AF_UNIX};
  path.native().copy(address.sun_path, sizeof address.sun_path - 1);
  checked(bind(socket_.number(), reinterpret_cast<sockaddr*>(&address), sizeof address), "bind");
  fs::permissions(path, fs::perms::all);
}

bool Listener::was_reached() const {
  pollfd waiting{socket_.number(), POLLIN};
  return poll(&waiting, 1, 0) > 0;
}

bool is_running(const std::string& name) {
  for (const auto& process : fs::directory_iterator("/proc")) {
    std::string status;
    std::getline(std::ifstream(process.path() / "stat"), status);
    const std::size_t at = status.find("(" + name + ") ");
    if (at != std::string::npos && status[at + name.size() + 3] != 'Z') return true;
  }
  return false;
}

bool starts_running(const std::string& name) {
  return eventually([&] { return is_running(name); }, Seconds(120));
}

bool eventually(const std::function<bool()>& condition, Seconds patience) {
  const auto end = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    if (std::chrono::steady_clock::now() > end) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return true;
}

}  // namespace judge::test
