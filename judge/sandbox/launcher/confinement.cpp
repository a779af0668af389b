#include "sandbox/launcher/confinement.hpp"

#include <unistd.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "base/error.hpp"
#include "base/files.hpp"

namespace judge {
namespace {

// Not all of /usr: people keep problems in /usr/src and /usr/local/share.
constexpr std::array system_paths{"/bin",
                                  "/sbin",
                                  "/lib",
                                  "/lib32",
                                  "/lib64",
                                  "/usr/bin",
                                  "/usr/sbin",
                                  "/usr/lib",
                                  "/usr/lib32",
                                  "/usr/lib64",
                                  "/usr/libexec",
                                  "/usr/include",
                                  "/usr/share",
                                  "/usr/local/bin",
                                  "/usr/local/lib",
                                  "/usr/local/lib64",
                                  "/usr/local/libexec",
                                  "/usr/local/include",
                                  "/etc/alternatives",
                                  "/etc/ld.so.cache"};

class Unconfined : public Confinement {
 public:
  ScratchFolder& scratch() override { return scratch_; }
  bool arrange(const RunStrings&, bool) override {
    scratch_.working().wipe();
    return true;
  }
  bool enter() const noexcept override { return fchdir(scratch_.working().fd().number()) == 0; }

 private:
  ScratchFolder scratch_ = ScratchFolder::on_disk();
};

}  // namespace

std::unique_ptr<Confinement> make_confinement(Tier tier) {
  if (tier == Tier::none) return std::make_unique<Unconfined>();
  return tier == Tier::namespaces ? confine_by_mounts() : confine_by_landlock();
}

std::vector<PathRule> path_rules(const RunStrings& strings) {
  using enum PathRule::Kind;
  std::map<fs::path, PathRule> wanted;
  const auto want = [&](const fs::path& spelled) {
    std::error_code missing;
    const fs::path real = fs::canonical(spelled, missing);
    if (missing) return;
    wanted[real] = {show, real};
    fs::path plain = spelled.lexically_normal();
    if (!plain.has_filename()) plain = plain.parent_path();
    if (plain != real) wanted.emplace(plain, PathRule{link, plain, real});
  };
  // Later rules replace earlier ones for the same path. A hidden path that is a whole system folder
  // stays visible: a home may be /bin or /usr/sbin, and nothing could run without those.
  for (const std::string& path : strings.hidden) {
    if (std::error_code missing; fs::exists(path, missing)) wanted[path] = {hide, path};
  }
  for (const char* path : system_paths) want(path);
  for (const std::string& path : strings.readable) want(path);

  std::vector<PathRule> rules;
  for (auto& [path, rule] : wanted) {
    const auto nearest_first = rules | std::views::reverse;
    const auto outer = std::ranges::find_if(nearest_first, [&inner = path](const PathRule& other) {
      return is_within(inner, other.path);
    });
    const bool is_visible = outer != nearest_first.end() && outer->kind != hide;
    if (is_visible == (rule.kind == hide)) rules.push_back(rule);
  }
  return rules;
}

std::string view_key(const RunStrings& strings) {
  std::string key = RunStrings{.readable = strings.readable, .hidden = strings.hidden}.pack();
  for (const std::string& path : strings.readable) key += file_stamp(path) + ' ';
  // A hidden folder may be made later, as a job's output folder is.
  for (const std::string& path : strings.hidden) key += access(path.c_str(), F_OK) == 0 ? '+' : '-';
  return key;
}

}  // namespace judge
