// What a program can see of the file system. One list of rules serves both tiers: mounts.cpp
// builds a private root from it, and landlock.cpp a rule set.
#pragma once

#include <array>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "sandbox/launcher/scratch_folder.hpp"
#include "sandbox/protocol.hpp"
#include "sandbox/sandbox.hpp"

namespace judge {

class FileView;

class Confinement {
 public:
  virtual ~Confinement() = default;
  virtual ScratchFolder& scratch() = 0;
  /// Gets ready for a run, and removes what the one before has left. Returns whether its view is
  /// the very one that the run before had.
  virtual bool arrange(const RunStrings& strings, bool is_read_only) = 0;
  /// Between fork and exec: confines the caller, and moves it to the working folder.
  virtual bool enter() const noexcept = 0;
  /// The run's view, in a tier that needs the launcher's help to keep it up.
  virtual const FileView* files() const { return nullptr; }
};

std::unique_ptr<Confinement> make_confinement(Tier tier);
std::unique_ptr<Confinement> confine_by_mounts();
std::unique_ptr<Confinement> confine_by_landlock();

inline constexpr std::array harmless_devices{"/dev/null", "/dev/zero", "/dev/full", "/dev/random",
                                             "/dev/urandom"};
inline constexpr auto stream_links =
    std::to_array<std::pair<const char*, const char*>>({{"/dev/fd", "/proc/self/fd"},
                                                        {"/dev/stdin", "/proc/self/fd/0"},
                                                        {"/dev/stdout", "/proc/self/fd/1"},
                                                        {"/dev/stderr", "/proc/self/fd/2"}});
/// Each run has its own of these.
inline constexpr std::array temporary_folders{"/tmp", "/var/tmp", "/dev/shm"};

struct PathRule {
  enum class Kind { show, hide, link };
  Kind kind;
  /// Has no link in it, unless this rule is one.
  fs::path path;
  /// Where a link leads.
  fs::path target;
};

/// The system's folders and the run's own, parents first, without rules that change nothing.
std::vector<PathRule> path_rules(const RunStrings& strings);

/// Equal for two runs only if the same rules would reach the same files.
std::string view_key(const RunStrings& strings);

/// Keeps the most recently used views, since many runs in a row need the same few.
template <typename View>
class ViewCache {
 public:
  template <typename Make>
  View& get(const RunStrings& strings, bool is_read_only, const Make& make) {
    std::string key = view_key(strings) + (is_read_only ? 'r' : 'w');
    auto found = views_.begin();
    while (found != views_.end() && found->first != key) ++found;
    if (found != views_.end()) {
      views_.splice(views_.begin(), views_, found);
    } else {
      if (views_.size() == capacity) views_.pop_back();
      views_.emplace_front(std::move(key), make(path_rules(strings)));
    }
    return *views_.front().second;
  }

 private:
  static constexpr std::size_t capacity = 8;
  std::list<std::pair<std::string, std::unique_ptr<View>>> views_;
};

}  // namespace judge
