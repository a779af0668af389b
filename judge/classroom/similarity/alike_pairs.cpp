#include "classroom/similarity/alike_pairs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <tuple>
#include <utility>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

// docs/copying.md says how these were chosen.
constexpr double lowest_listed_score = 0.5;
constexpr double evidence_in_any_class = 20;
constexpr double evidence_per_doubling = 6;

constexpr std::size_t partners_listed = 5;
constexpr std::size_t partners_scored = 10;
/// A short line is the same by chance in a class of any size, and a few lines are but for names.
constexpr std::size_t fewest_in_same_files = 5;
constexpr std::size_t fewest_in_same_code = 60;
/// That of any pair whose files differ.
constexpr double highest_inexact_score = 0.99;
/// About twenty lines, which no two people type alike.
constexpr std::size_t fingerprints_beyond_chance = 120;

class ProgramIndex {
 public:
  explicit ProgramIndex(std::span<const ComparedProgram> programs)
      : programs_(programs),
        shared_(programs.size()),
        weights_(programs.size()),
        tally_(programs.size()) {
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < programs.size(); ++i) {
      for (const std::uint64_t hash : programs[i].fingerprints) holders_.push_back(hash << 32U | i);
      count += programs[i].fingerprints.empty() ? 0 : 1;
    }
    std::ranges::sort(holders_);
    largest_minority_ = std::max(count / 2, std::clamp<std::size_t>(programs.size() / 2, 3, 5));
    full_evidence_ = evidence_in_any_class + evidence_per_doubling * std::log2(count + 1);
    for (std::size_t start = 0, end = 0; start < holders_.size(); start = end) {
      while (end < holders_.size() && holders_[end] >> 32U == holders_[start] >> 32U) ++end;
      if (is_minority(end - start)) add({start, end - start});
    }
  }

  bool is_minority(std::size_t programs) const { return programs <= largest_minority_; }
  /// Whether it has enough that is uncommon for any copy of it to be listed.
  bool is_distinctive(std::size_t program) const {
    return weights_[program] >= lowest_listed_score * full_evidence_;
  }

  /// Leaves out the programs that are identical to it.
  std::vector<AlikePair> nearest_to(std::size_t program) {
    std::vector<AlikePair> pairs;
    if (!is_distinctive(program)) return pairs;
    for (const std::size_t other : candidates_for(program)) {
      const double share = share_of(weight_shared_by(program, other), program, other);
      const double score = std::min(std::floor(share * 100) / 100, highest_inexact_score);
      if (score < lowest_listed_score) continue;
      pairs.push_back({std::min(program, other), std::max(program, other), score});
    }
    std::ranges::stable_sort(pairs, std::greater(), &AlikePair::score);
    pairs.resize(std::min(pairs.size(), partners_listed));
    return pairs;
  }

 private:
  /// One fingerprint's stretch of `holders_`.
  struct Holders {
    std::size_t start = 0;
    std::size_t count = 0;

    double weight() const { return count < 2 ? 1 : 1 / std::sqrt(count - 1); }
  };

  std::uint32_t holder_at(std::size_t place) const {
    return static_cast<std::uint32_t>(holders_[place]);
  }

  void add(Holders holders) {
    for (std::size_t i = 0; i < holders.count; ++i) {
      const std::uint32_t program = holder_at(holders.start + i);
      weights_[program] += holders.weight();
      if (holders.count > 1) shared_[program].push_back(holders);
    }
  }

  // Short programs agree by chance, and the more of them there are, the more often.
  double share_of(double weight, std::size_t a, std::size_t b) const {
    return weight / std::max(std::min(weights_[a], weights_[b]), full_evidence_);
  }

  double weight_shared_by(std::size_t a, std::size_t b) const {
    double weight = 0;
    auto other = shared_[b].begin();
    for (const Holders& holders : shared_[a]) {
      while (other != shared_[b].end() && other->start < holders.start) ++other;
      if (other != shared_[b].end() && other->start == holders.start) weight += holders.weight();
    }
    return weight;
  }

  // Goes by the rarest fingerprints, and stops after work in proportion to the program's size.
  std::vector<std::size_t> candidates_for(std::size_t program) {
    std::vector<Holders> rarest = shared_[program];
    std::ranges::stable_sort(rarest, {}, &Holders::count);
    std::size_t steps_left = 4096 + 16 * rarest.size();
    std::vector<std::size_t> met;
    for (const Holders& holders : rarest) {
      if (holders.count > steps_left) break;
      steps_left -= holders.count;
      const double weight = holders.weight();
      for (std::size_t i = 0; i < holders.count; ++i) {
        const std::uint32_t other = holder_at(holders.start + i);
        if (tally_[other] == 0) met.push_back(other);
        tally_[other] += weight;
      }
    }
    std::vector<std::pair<double, std::size_t>> ranked;
    for (const std::size_t other : met) {
      const double share = share_of(std::exchange(tally_[other], 0), program, other);
      if (programs_[other].digest != programs_[program].digest) ranked.emplace_back(-share, other);
    }
    std::vector<std::size_t> candidates(std::min(ranked.size(), partners_scored));
    std::ranges::partial_sort(ranked, ranked.begin() + std::ssize(candidates));
    for (std::size_t i = 0; i < candidates.size(); ++i) candidates[i] = ranked[i].second;
    return candidates;
  }

  std::span<const ComparedProgram> programs_;
  /// Sorted. Each is a fingerprint in the upper half, and a program that has it in the lower.
  std::vector<std::uint64_t> holders_;
  /// For each program, its fingerprints that some others have too, and the weight of them all.
  std::vector<std::vector<Holders>> shared_;
  std::vector<double> weights_;
  /// All zero between calls.
  std::vector<double> tally_;
  std::size_t largest_minority_ = 0;
  double full_evidence_ = 0;
};

// Programs with one digest are worth a look even if their code is commonplace, unless the class
// shows that they come about by chance.
std::vector<AlikePair> pairs_with_same(std::string ComparedProgram::* digest_of,
                                       std::size_t fewest_fingerprints, double score,
                                       std::span<const ComparedProgram> programs,
                                       const ProgramIndex& index) {
  std::map<std::string_view, std::vector<std::size_t>> groups;
  for (std::size_t i = 0; i < programs.size(); ++i) {
    if (programs[i].fingerprints.size() >= fewest_fingerprints)
      groups[programs[i].*digest_of].push_back(i);
  }
  std::size_t commonplace = 0;
  for (const auto& [digest, group] : groups) {
    if (group.size() > 1 && !index.is_distinctive(group[0])) commonplace += group.size();
  }
  const bool is_chance = commonplace > partners_listed + 1 || !index.is_minority(commonplace);
  std::vector<AlikePair> pairs;
  for (const auto& [digest, group] : groups) {
    const bool is_small = group.size() <= partners_listed + 1;
    const bool is_long = programs[group[0]].fingerprints.size() >= fingerprints_beyond_chance;
    if (is_chance && !index.is_distinctive(group[0]) && !(is_small && is_long)) continue;
    // In a large group, each is paired with the first alone.
    const std::size_t firsts = is_small ? group.size() : 1;
    for (std::size_t i = 0; i < firsts; ++i) {
      for (std::size_t j = i + 1; j < group.size(); ++j)
        pairs.push_back({group[i], group[j], score});
    }
  }
  return pairs;
}

}  // namespace

ComparedProgram compared_program(std::span<const CodeFile> files, const FingerprintSet& starter) {
  ComparedProgram program;
  std::ranges::set_difference(fingerprint_set_of(files), starter,
                              std::back_inserter(program.fingerprints));
  std::vector<std::string> digests;
  digests.reserve(files.size());
  for (const CodeFile& file : files) digests.push_back(sha256(file.text));
  std::ranges::sort(digests);
  program.digest = sha256(join(digests, " "));
  program.code_digest = sha256(fmt::format("{}", fmt::join(program.fingerprints, " ")));
  return program;
}

std::vector<AlikePair> alike_pairs(std::span<const ComparedProgram> programs) {
  ProgramIndex index(programs);
  std::vector<AlikePair> pairs =
      pairs_with_same(&ComparedProgram::digest, fewest_in_same_files, 1, programs, index);
  for (const AlikePair& pair : pairs_with_same(&ComparedProgram::code_digest, fewest_in_same_code,
                                               highest_inexact_score, programs, index)) {
    if (programs[pair.a].digest != programs[pair.b].digest) pairs.push_back(pair);
  }
  for (std::size_t i = 0; i < programs.size(); ++i) {
    std::ranges::copy(index.nearest_to(i), std::back_inserter(pairs));
  }
  // A pair that was found in two ways keeps its higher score.
  std::ranges::sort(pairs, {},
                    [](const AlikePair& pair) { return std::tuple(pair.a, pair.b, -pair.score); });
  const auto members = [](const AlikePair& pair) { return std::pair(pair.a, pair.b); };
  pairs.erase(std::ranges::unique(pairs, {}, members).begin(), pairs.end());
  std::ranges::stable_sort(pairs, std::greater(), &AlikePair::score);
  return pairs;
}

}  // namespace judge
