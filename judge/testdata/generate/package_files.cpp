#include "testdata/generate/package_files.hpp"

#include "base/error.hpp"
#include "base/hash.hpp"
#include "problem/formats/icpc/entries.hpp"

namespace judge {
namespace {

constexpr std::size_t most_package_entries = 1'000'000;
constexpr int deepest_package_folder = 32;

class PackageLister {
 public:
  PackageLister(const fs::path& root, bool with_data) : root_(root), with_data_(with_data) {}

  std::vector<std::string> list() && {
    // DOMjudge's time limit is the one hidden file that counts.
    if (icpc::find_inside(root_, ".timelimit")) files_.emplace_back(".timelimit");
    add_folder("", 0);
    return std::move(files_);
  }

 private:
  void add_folder(const std::string& prefix, int depth) {
    // A program is given all that is in a case's .files/, whatever its name.
    const bool is_given = prefix.starts_with("data/") && prefix.find(".files/") != prefix.npos;
    for (const auto& entry :
         is_given ? list_folder(root_ / prefix) : icpc::visible_entries(root_ / prefix)) {
      const std::string name = prefix + entry.path().filename().native();
      if (name == "data" && !with_data_) continue;
      if (++entries_ > most_package_entries || depth > deepest_package_folder) {
        throw Error("{}: goes past {} files or {} levels of folders at {}; look for a looping link",
                    root_.native(), most_package_entries, deepest_package_folder, name);
      }
      if (entry.is_symlink() && !should_follow(entry.path(), name)) continue;
      if (entry.is_directory()) add_folder(name + "/", depth + 1);
      if (entry.is_regular_file()) files_.push_back(name);
    }
  }

  // A link may leave the package only to reach a program.
  bool should_follow(const fs::path& link, std::string_view name) const {
    std::error_code dangling;
    const fs::path target = fs::canonical(link, dangling);
    if (dangling || is_within(link, target)) return false;
    const std::string_view top = name.substr(0, name.find('/'));
    return is_within(target, root_) || top == "submissions" || top == "generators" ||
           top == "graders" || top == "include" || top.find("_validator") != top.npos ||
           top.ends_with("_visualizer");
  }

  const fs::path& root_;
  bool with_data_;
  std::size_t entries_ = 0;
  std::vector<std::string> files_;
};

}  // namespace

std::vector<std::string> package_files(const fs::path& root, bool with_data) {
  return PackageLister(root, with_data).list();
}

std::string digest_of_files(Cache& cache, const fs::path& root,
                            const std::vector<std::string>& files) {
  Key key("package files 1");
  for (const std::string& name : files) key.add(name, cache.digest_of(root / name));
  return key.digest();
}

std::string digest_of_sources(Cache& cache, const fs::path& root) {
  std::vector<std::string> files = package_files(root, false);
  std::erase_if(files, [](const std::string& name) {
    return name == checksums_name || name == provenance_name || name.starts_with("statement/") ||
           name.starts_with("problem_statement/");
  });
  return digest_of_files(cache, root, files);
}

void copy_files(const fs::path& root, const std::vector<std::string>& files, const fs::path& to) {
  for (const std::string& name : files) {
    write_file(to / name, Fd::open(root / name));
    if (is_executable(root / name)) make_executable(to / name);
  }
}

}  // namespace judge
