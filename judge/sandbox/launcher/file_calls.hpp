// The system calls that name a file. Under Landlock the filter refers them all to the launcher.
#pragma once

#include <fcntl.h>
#include <sys/syscall.h>

#include <algorithm>
#include <array>

namespace judge {

struct FileCall {
  enum class Action {
    open,
    creat,
    stat,
    statx,
    statfs,
    access,
    readlink,
    chdir,
    exec,
    // Those from here on always change something.
    mkdir,
    mknod,
    symlink,
    unlink,
    rename,
    link,
    chmod,
    chown,
    utimens,
    truncate,
  };
  /// How the arguments name the file. The action's other arguments follow.
  enum class Naming { path, folder_and_path, descriptor };

  int number;
  Action action;
  Naming naming;
  /// The AT_ or RENAME_ flags that the call stands for, and the argument that has more.
  int implied_flags = 0;
  int flags_index = -1;
};

inline constexpr auto file_calls = [] {
  using enum FileCall::Action;
  using enum FileCall::Naming;
  constexpr int no_follow = AT_SYMLINK_NOFOLLOW;
  return std::to_array<FileCall>({
      {SYS_openat, open, folder_and_path},
      {SYS_newfstatat, stat, folder_and_path, 0, 3},
      {SYS_statx, statx, folder_and_path, 0, 2},
      {SYS_statfs, statfs, path},
      {SYS_faccessat, access, folder_and_path},
      {SYS_faccessat2, access, folder_and_path, 0, 3},
      {SYS_readlinkat, readlink, folder_and_path, no_follow},
      {SYS_chdir, chdir, path},
      {SYS_execve, exec, path},
      {SYS_mkdirat, mkdir, folder_and_path, no_follow},
      {SYS_mknodat, mknod, folder_and_path, no_follow},
      {SYS_symlinkat, symlink, folder_and_path, no_follow},
      {SYS_unlinkat, unlink, folder_and_path, no_follow, 2},
      {SYS_renameat2, rename, folder_and_path, no_follow, 4},
      {SYS_linkat, link, folder_and_path, no_follow, 4},
      {SYS_fchmod, chmod, descriptor},
      {SYS_fchmodat, chmod, folder_and_path},
      {SYS_fchown, chown, descriptor},
      {SYS_fchownat, chown, folder_and_path, 0, 4},
      {SYS_utimensat, utimens, folder_and_path, 0, 3},
      {SYS_truncate, truncate, path},
#ifdef SYS_renameat
      {SYS_renameat, rename, folder_and_path, no_follow},
#endif
#ifdef SYS_open
      {SYS_open, open, path},
      {SYS_creat, creat, path},
      {SYS_stat, stat, path},
      {SYS_lstat, stat, path, no_follow},
      {SYS_access, access, path},
      {SYS_readlink, readlink, path, no_follow},
      {SYS_mkdir, mkdir, path, no_follow},
      {SYS_mknod, mknod, path, no_follow},
      {SYS_symlink, symlink, path, no_follow},
      {SYS_unlink, unlink, path, no_follow},
      {SYS_rmdir, unlink, path, no_follow | AT_REMOVEDIR},
      {SYS_rename, rename, path, no_follow},
      {SYS_link, link, path, no_follow},
      {SYS_chmod, chmod, path},
      {SYS_chown, chown, path},
      {SYS_lchown, chown, path, no_follow},
#endif
  });
}();

/// Null if the call is not one of them.
inline const FileCall* find_file_call(long number) {
  const auto* found = std::ranges::find(file_calls, number, &FileCall::number);
  return found == file_calls.end() ? nullptr : found;
}

}  // namespace judge
