// Holds programs to a reference on fresh inputs. Any number of threads may use a tester at once.
#pragma once

#include "judging/engine.hpp"
#include "setting/stress/inputs.hpp"
#include "setting/stress/search.hpp"
#include "testdata/input_check.hpp"

namespace judge {

class Deadline {
 public:
  explicit Deadline(Seconds from_now) : length_(from_now) {}

  Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }
  Seconds left() const { return length_ - elapsed(); }
  bool has_passed() const { return left() <= Seconds(0); }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Seconds length_;
};

class DifferentialTester {
 public:
  /// All must outlive the tester. Throws Error if there is no source of inputs. The problem has a
  /// time limit.
  DifferentialTester(Engine& engine, const Problem& problem, const SearchOptions& options,
                     SizeSchedule schedule);

  CaseJudge& case_judge() { return case_judge_; }
  /// Call it once, before anything is run. Throws Error if there is none, or it does not build.
  const Program& build_reference();

  /// Hands fresh inputs, each with its place in the supply, to `visit` on all threads, until that
  /// returns false, there have been `most` or the time is up. Returns their number. Each call
  /// starts from the smallest. Throws Error if the reference is plainly broken, or solves none.
  std::size_t for_each_input(const Deadline& deadline, std::size_t most,
                             const std::function<bool(std::size_t, const SharedInput&)>& visit);

  /// Nothing if the program passes or the input is invalid. The verdict may be JE.
  std::optional<Counterexample> find_failure(const Program& program, const SharedInput& solved,
                                             std::optional<Seconds> time_limit = std::nullopt);
  /// Enough for the program that failed so to do it again, and little to lose if it never ends.
  Seconds short_time_limit(const CaseResult& failure) const;

  /// The simplest input found that gives the same verdict. Without a shape, `found` itself.
  Counterexample shrink(const Program& program, Counterexample found, const Deadline& deadline);
  bool can_shrink() const { return shape_ != nullptr; }

 private:
  std::vector<InputFamily> families();
  /// Null if the input is too much for the reference, or turns out to be invalid.
  SharedInput solve(const InputTicket& ticket);
  TestCase case_of(const SolvedInput& solved) const;
  CaseResult add_answer(SolvedInput& solved);
  bool is_valid(const SolvedInput& solved);
  std::optional<Counterexample> failure_on(const Program& program, const SharedInput& solved,
                                           std::optional<Seconds> time_limit);

  Engine& engine_;
  const Problem& problem_;
  const SearchOptions& options_;
  CaseJudge case_judge_;
  InputChecker checker_;
  std::shared_ptr<const shape::Shape> shape_;
  GenerationPlan plan_;
  Generators generators_;
  InputSupply supply_;
  /// Fresh inputs are judged with the settings of this case.
  TestCase pattern_;
  std::optional<Program> reference_;
};

/// The case beside which new ones go: the last secret one, in the group with the widest bounds.
TestCase pattern_case(const Problem& problem);

}  // namespace judge
