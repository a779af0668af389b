// Things made once that speed up many builds and runs, and never change their results: a
// precompiled list of C++ headers, or what a language's `warm_up` or `warm_up_jars` command leaves.
//
// Nobody waits for one. It is made by judge-prebuilder in the background, or in a batch that it
// will pay for by the first build that wants it, while the other builds go on without.
#pragma once

#include <mutex>
#include <set>

#include "toolchain/build_inputs.hpp"
#include "toolchain/installation.hpp"
#include "toolchain/unit.hpp"

namespace judge {

struct Prebuilt {
  const Language* language = nullptr;
  const Installation* tools = nullptr;
  bool is_checked = false;
  /// Empty for a warm-up.
  Words headers;
  /// In place of the table's, if there are any.
  Words flags;
  /// For a warm-up with a driver's jars: see Driver::warm_up_entry.
  std::vector<fs::path> jars;
  std::string entry;

  std::string key() const;
};

class PrebuiltStore {
 public:
  PrebuiltStore(Sandbox& sandbox, Cache& cache, BuildInputs& inputs)
      : sandbox_(sandbox), cache_(cache), inputs_(inputs) {}

  /// The folder of the best one that there is for `wanted`, valid as long as this object.
  /// A header list that is not `worth_making` is used only if it exists or is expected.
  std::optional<fs::path> find(const Prebuilt& wanted, bool worth_making,
                               const std::stop_token& cancel);
  /// Says what each of the coming builds will want. Those of earlier calls count as well, so a
  /// queue can announce its builds one by one.
  void expect(std::vector<Prebuilt> wanted);
  /// Makes it now, unless another process is making one.
  void make_unless_busy(const Prebuilt& prebuilt);

 private:
  std::optional<fs::path> held_folder(const std::string& key);
  void make(const Prebuilt& prebuilt, std::stop_token cancel);
  void make_in_background(const Prebuilt& prebuilt);

  Sandbox& sandbox_;
  Cache& cache_;
  BuildInputs& inputs_;
  std::mutex mutex_;
  std::map<std::string, CacheEntry> held_;
  /// How many announced builds have wanted each.
  std::map<std::string, std::size_t> users_;
  /// Those that coming builds will repay, and those of them that no job has begun to make.
  std::set<std::string> announced_;
  std::set<std::string> expected_;
  /// Those that this process has made, will make or has handed to another.
  std::set<std::string> claimed_;
};

}  // namespace judge
