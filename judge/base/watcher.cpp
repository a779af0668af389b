// Files are followed by name and stamp, so it does not matter how an editor saves them. The
// kernel's notices only say when to look; Windows drives and network folders give none, hence the
// timer too.
#include "base/watcher.hpp"

#include <poll.h>
#include <sys/inotify.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <future>
#include <thread>

#include "base/error.hpp"
#include "base/files.hpp"

namespace judge {
namespace {

constexpr int look_anyway_milliseconds = 500;
// One save is often several steps, such as a rename and a write.
constexpr int settle_milliseconds = 10;

class Watcher {
 public:
  Watcher(const std::function<WatchList()>& list, const fs::path& essential)
      : list_(list), essential_(essential), known_(list()) {
    subscribe();
  }

  /// Returns false if it was told to stop first.
  bool wait_for_save(const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      if (take_notices(look_anyway_milliseconds)) {
        constexpr int most_steps = 20;
        for (int step = 0; step < most_steps && take_notices(settle_milliseconds); ++step) {
        }
      }
      // An editor that saves by renaming may be between its two steps.
      if (is_current() || file_stamp(essential_).empty()) continue;
      const WatchList before = std::exchange(known_, list_());
      subscribe();
      if (known_.files != before.files || known_.complaint != before.complaint) return true;
    }
    return false;
  }

 private:
  bool is_current() const {
    const auto holds = [](const auto& entry) { return file_stamp(entry.first) == entry.second; };
    return std::ranges::all_of(known_.files, holds) && std::ranges::all_of(known_.folders, holds);
  }

  // Where this fails, the timer still notices.
  void subscribe() {
    for (const auto& [folder, stamp] : known_.folders) {
      inotify_add_watch(notices_.number(), folder.c_str(),
                        IN_CLOSE_WRITE | IN_MOVE | IN_CREATE | IN_DELETE | IN_ATTRIB);
    }
  }

  bool take_notices(int milliseconds) {
    pollfd waiting{notices_.number(), POLLIN, 0};
    std::array<char, kib(16).count> ignored;
    return poll(&waiting, 1, milliseconds) > 0 &&
           read(notices_.number(), ignored.data(), ignored.size()) > 0;
  }

  const std::function<WatchList()>& list_;
  const fs::path& essential_;
  Fd notices_{inotify_init1(IN_CLOEXEC | IN_NONBLOCK)};
  WatchList known_;
};

}  // namespace

void WatchList::add_folder(const fs::path& folder) {
  if (!folders.contains(folder)) folders[folder] = file_stamp(folder);
}

void WatchList::add_file(const fs::path& file) {
  add_folder(fs::absolute(file).parent_path());
  files[file] = file_stamp(file);
}

void watch_files(const std::function<WatchList()>& list, const fs::path& essential,
                 const std::function<void(const std::stop_token&)>& round) {
  Watcher watcher(list, essential);
  for (;;) {
    std::stop_source overtaken;
    std::packaged_task wait([&](const std::stop_token& stop) {
      if (watcher.wait_for_save(stop)) overtaken.request_stop();
    });
    std::future<void> saved = wait.get_future();
    const std::jthread waiter(std::move(wait));
    try {
      round(overtaken.get_token());
    } catch (const Cancelled&) {
      if (!overtaken.stop_requested()) throw;
    }
    saved.get();
  }
}

}  // namespace judge
