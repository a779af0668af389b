#include "sandbox/launcher/file_broker.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <cstdio>

#include "sandbox/launcher/identity.hpp"
#include "sandbox/launcher/processes.hpp"

namespace judge {
namespace {

using Action = FileCall::Action;
using Naming = FileCall::Naming;

constexpr std::size_t most_waiting_opens = 128;

long result_of(long returned) { return returned < 0 ? -errno : returned; }

template <typename Value>
long deliver(long returned, const SupervisedCall& call, int index, const Value& value) {
  return returned < 0 ? -errno : call.write(index, std::as_bytes(std::span(&value, 1)));
}

std::string entry_name(const Location& entry) { return fs::path(entry.path).filename(); }

bool opens_to_write(int flags) { return (flags & O_ACCMODE) != O_RDONLY || (flags & O_TRUNC) != 0; }

// For as long as it lives, we meet the file permissions as the program would.
class AsProgram {
 public:
  AsProgram(const FileView& view, pid_t thread)
      : own_mask_(umask(file_mode_mask(thread))), capabilities_(view.capability()) {}
  AsProgram(const AsProgram&) = delete;
  AsProgram& operator=(const AsProgram&) = delete;
  ~AsProgram() { umask(own_mask_); }

 private:
  mode_t own_mask_;
  LoweredCapabilities capabilities_;
};

}  // namespace

struct FileBroker::Request {
  SupervisedCall call;
  const FileCall& kind;
  /// The index of the first argument after the file's name.
  int rest = 0;
  int flags = 0;
  int open_flags = 0;
  Location at;
};

// Opening both ends releases whoever waits for the other one.
FileBroker::~FileBroker() {
  for (WaitingOpen& waiting : waiting_) {
    chmod(waiting.path.c_str(), 0600);
    const Fd both_ends(::open(waiting.path.c_str(), O_RDWR | O_CLOEXEC));
    waiting.done.wait();
  }
}

void FileBroker::answer(SupervisedCall call, const FileCall& kind) {
  // A link's content comes before its name.
  const int first = kind.action == Action::symlink ? 1 : 0;
  Request request{std::move(call), kind, first + (kind.naming == Naming::folder_and_path ? 2 : 1)};
  int& flags = request.flags = kind.implied_flags;
  if (kind.flags_index >= 0) flags |= request.call.integer(kind.flags_index);
  if (kind.action == Action::link && (flags & AT_SYMLINK_FOLLOW) != 0) flags = 0;
  if (kind.action == Action::utimens && request.call.argument(1) == 0) flags |= AT_EMPTY_PATH;

  int& how = request.open_flags;
  if (kind.action == Action::creat) how = O_CREAT | O_WRONLY | O_TRUNC;
  if (kind.action == Action::open) how = request.call.integer(request.rest++);
  if ((how & O_PATH) != 0) how &= O_PATH | O_CLOEXEC | O_DIRECTORY | O_NOFOLLOW;
  const bool must_be_new = (how & O_CREAT) != 0 && (how & O_EXCL) != 0;
  if ((how & O_NOFOLLOW) != 0 || must_be_new) flags |= AT_SYMLINK_NOFOLLOW;

  // By the registers alone, since the path may yet be swapped.
  if (kind.action >= Action::mkdir || opens_to_write(how) || (how & O_CREAT) != 0) {
    scratch_.note_change();
  }

  const Location& at = request.at = locate(request.call, kind.naming, first, flags);
  const bool may_wait = (kind.action == Action::open || kind.action == Action::creat) &&
                        at.is_substitute && at.reach == Reach::change && at.file && !must_be_new &&
                        (how & (O_PATH | O_NONBLOCK)) == 0;
  if (may_wait && fs::is_fifo(at.file.path())) {
    open_named_pipe(std::move(request));
  } else {
    request.call.answer(carry_out(request));
  }
}

Location FileBroker::locate(const SupervisedCall& call, Naming naming, int index, int flags) const {
  const int folder = naming == Naming::path ? AT_FDCWD : call.integer(index++);
  const bool may_be_empty = naming == Naming::descriptor || (flags & AT_EMPTY_PATH) != 0;
  const bool has_path =
      naming != Naming::descriptor && (!may_be_empty || call.argument(index) != 0);
  auto path = has_path ? call.path(index) : "";
  if (!path) return {.error = EFAULT};
  if (path->empty() && !may_be_empty) return {};
  if (path->empty() && folder != AT_FDCWD) {
    Location held = view_.locate_open_file(call.path_of(folder));
    held.error = EBADF;
    return held;
  }
  if (!path->starts_with('/')) {
    const auto start = read_link(AT_FDCWD, call.path_of(folder).c_str());
    if (!start || !start->starts_with('/')) return {.error = start ? ENOTDIR : EBADF};
    path = *start + '/' + *path;
  }
  return view_.locate(call.thread(), *path, (flags & AT_SYMLINK_NOFOLLOW) == 0);
}

Answer FileBroker::carry_out(Request& request) {
  if (request.at.reach == Reach::none) return -request.at.error;
  switch (request.kind.action) {
    case Action::open:
    case Action::creat:
      return open(request);
    case Action::stat:
    case Action::statx:
    case Action::statfs:
    case Action::access:
    case Action::readlink:
      return inspect(request);
    case Action::chdir:
    case Action::exec:
      return enter(request);
    case Action::chmod:
    case Action::chown:
    case Action::utimens:
    case Action::truncate:
      return change_file(request);
    default:
      return change_entries(request);
  }
}

Fd FileBroker::folder_to_change(const Location& entry) const {
  const std::string folder = fs::path(entry.path).parent_path();
  if (view_.reach_of(folder) == Reach::change) return open_without_links(folder);
  errno = entry.reach == Reach::none ? entry.error : EROFS;
  return {};
}

Answer FileBroker::open(const Request& request) {
  const Location& at = request.at;
  const int wanted = request.open_flags;
  const bool creates = !at.file && (wanted & O_CREAT) != 0;
  if (!at.file && !creates) return -at.error;
  if ((creates || opens_to_write(wanted)) && at.reach < Reach::device &&
      !at.path.starts_with("/proc/")) {
    return -EROFS;
  }
  if (at.reach == Reach::pass && (wanted & (O_DIRECTORY | O_PATH)) == O_DIRECTORY &&
      fs::is_directory(at.file.path())) {
    const Fd stand_in = partial_folders_.open(at.path);
    return stand_in ? request.call.hand_over(stand_in, (wanted & O_CLOEXEC) != 0) : -errno;
  }
  if (!at.is_substitute && (wanted & O_PATH) == 0) return std::nullopt;
  if (at.reach < (opens_to_write(wanted) ? Reach::device : Reach::read)) return -EACCES;

  const Fd folder = creates ? folder_to_change(at) : Fd();
  if (creates && !folder) return -errno;
  const int flags = (wanted & ~(O_PATH | O_NOFOLLOW)) | O_CLOEXEC | O_NOCTTY | O_NONBLOCK;
  const mode_t mode = request.call.integer(request.rest) & 0777;
  Fd file;
  {
    const AsProgram as_program(view_, request.call.thread());
    file = Fd(creates ? openat(folder.number(), entry_name(at).c_str(), flags | O_NOFOLLOW, mode)
                      : ::open(at.file.path().c_str(), flags, mode));
    if (!file) return -errno;
  }
  fcntl(file.number(), F_SETFL, wanted & (O_APPEND | O_NONBLOCK));
  return request.call.hand_over(file, (wanted & O_CLOEXEC) != 0);
}

// Opening one end waits for the other, which the launcher must not do.
void FileBroker::open_named_pipe(Request request) {
  std::erase_if(waiting_, [](const WaitingOpen& waiting) {
    return waiting.done.wait_for(Seconds()) == std::future_status::ready;
  });
  if (waiting_.size() >= most_waiting_opens) {
    request.call.answer(-ENFILE);
    return;
  }
  WaitingOpen waiting{.path = request.at.file.path()};
  waiting.pipe = std::move(request.at.file);
  waiting.done = std::async(std::launch::async, [call = std::move(request.call),
                                                 path = waiting.path, flags = request.open_flags] {
    const Fd end(::open(path.c_str(), (flags & O_ACCMODE) | O_CLOEXEC));
    call.answer(end ? call.hand_over(end, (flags & O_CLOEXEC) != 0) : -errno);
  });
  waiting_.push_back(std::move(waiting));
}

Answer FileBroker::inspect(const Request& request) const {
  const auto& [call, kind, rest, flags, open_flags, at] = request;
  if (!at.file) return -at.error;
  const int file = at.file.number();
  if (kind.action == Action::stat) {
    struct stat status{};
    return deliver(fstat(file, &status), call, rest, status);
  }
  if (kind.action == Action::statx) {
    struct statx status{};
    return deliver(statx(file, "", AT_EMPTY_PATH, call.integer(rest + 1), &status), call, rest + 2,
                   status);
  }
  if (kind.action == Action::statfs) {
    struct statfs status{};
    return deliver(fstatfs(file, &status), call, rest, status);
  }
  if (kind.action == Action::access) {
    if ((call.integer(rest) & W_OK) != 0 && at.reach < Reach::device &&
        !at.path.starts_with("/proc/")) {
      return -EROFS;
    }
    const LoweredCapabilities as_program(view_.capability());
    return result_of(access(at.file.path().c_str(), call.integer(rest)));
  }
  // What /proc/self holds depends on who asks. No program can swap the links there.
  const auto target = at.path.starts_with("/proc/") ? FileView::target_of(call.thread(), at.path)
                                                    : read_link(file, "");
  if (!target || call.integer(rest + 1) <= 0) return -EINVAL;
  const std::string text = target->substr(0, call.integer(rest + 1));
  const long failure = call.write(rest, std::as_bytes(std::span(text)));
  return failure != 0 ? failure : std::ssize(text);
}

// These change the caller itself, so nobody can make them in its place.
Answer FileBroker::enter(const Request& request) {
  const Location& at = request.at;
  if (!at.file) return -at.error;
  if (!at.is_substitute || at.path.starts_with("/proc/")) return std::nullopt;
  const bool is_chdir = request.kind.action == Action::chdir;
  // From the machine's own /tmp, relative paths lead to the substitute like any others.
  const bool is_top = view_.reach_of(fs::path(at.path).parent_path().native()) == Reach::pass;
  if (is_chdir && is_top && at.reach == Reach::change) return std::nullopt;
  report_.refused_action.set(is_chdir ? "enter a folder under /tmp" : "run a file under /tmp");
  return -EPERM;
}

Answer FileBroker::change_entries(const Request& request) const {
  const auto& [call, kind, rest, flags, open_flags, at] = request;
  if (kind.action == Action::unlink && at.file && at.reach == Reach::change) {
    deleted_.hold(at.file.path());
  }
  const bool names_two = kind.action == Action::rename || kind.action == Action::link;
  const Location other =
      names_two ? locate(call, kind.naming, rest, AT_SYMLINK_NOFOLLOW) : Location();
  if (!at.is_substitute && !other.is_substitute && at.reach == Reach::change) return std::nullopt;
  if (at.file && !names_two && kind.action != Action::unlink) return -EEXIST;
  if (!at.file && (names_two || kind.action == Action::unlink)) return -at.error;

  const Fd other_folder = names_two ? folder_to_change(other) : Fd();
  if (names_two && !other_folder) return -errno;
  const Fd folder = kind.action == Action::link ? Fd() : folder_to_change(at);
  if (kind.action != Action::link && !folder) return -errno;
  const std::string name = entry_name(at);
  const auto content = kind.action == Action::symlink ? call.path(0) : "";
  const auto mode = static_cast<mode_t>(call.integer(rest));
  const AsProgram as_program(view_, call.thread());
  switch (kind.action) {
    case Action::mkdir:
      return result_of(mkdirat(folder.number(), name.c_str(), mode));
    case Action::mknod:
      if (!S_ISFIFO(mode) && !S_ISREG(mode) && (mode & S_IFMT) != 0) return -EPERM;
      return result_of(mknodat(folder.number(), name.c_str(), mode & (S_IFMT | 0777), 0));
    case Action::symlink:
      if (!content) return -EFAULT;
      return result_of(symlinkat(content->c_str(), folder.number(), name.c_str()));
    case Action::unlink:
      return result_of(unlinkat(folder.number(), name.c_str(), flags & AT_REMOVEDIR));
    case Action::rename:
      return result_of(renameat2(folder.number(), name.c_str(), other_folder.number(),
                                 entry_name(other).c_str(),
                                 flags & (RENAME_NOREPLACE | RENAME_EXCHANGE)));
    default:
      if (at.reach != Reach::change) return -EXDEV;
      return result_of(linkat(AT_FDCWD, at.file.path().c_str(), other_folder.number(),
                              entry_name(other).c_str(), AT_SYMLINK_FOLLOW));
  }
}

Answer FileBroker::change_file(const Request& request) {
  const auto& [call, kind, rest, flags, open_flags, at] = request;
  if (!at.file) return -at.error;
  if (at.reach != Reach::change) {
    report_.forbidden_action.set("change a file outside its own folder");
    return -EPERM;
  }
  const fs::path file = at.file.path();
  const auto times = kind.action == Action::utimens && call.argument(rest) != 0
                         ? std::optional(call.pointee<std::array<timespec, 2>>(rest))
                         : std::nullopt;
  const LoweredCapabilities as_program(view_.capability());
  switch (kind.action) {
    case Action::chmod:
      return result_of(chmod(file.c_str(), call.integer(rest) & 0777));
    case Action::chown:
      return result_of(chown(file.c_str(), call.integer(rest), call.integer(rest + 1)));
    case Action::truncate:
      return result_of(truncate(file.c_str(), static_cast<off_t>(call.argument(rest))));
    default:
      return result_of(utimensat(AT_FDCWD, file.c_str(), times ? times->data() : nullptr, 0));
  }
}

}  // namespace judge
