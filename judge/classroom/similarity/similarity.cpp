#include "classroom/similarity/similarity.hpp"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <numeric>

#include "base/text.hpp"
#include "classroom/similarity/alike_pairs.hpp"
#include "classroom/similarity/code_files.hpp"

namespace judge {
namespace {

std::vector<SimilarPair> similar_pairs_in(Engine& engine, const Classroom& classroom,
                                          std::size_t problem) {
  // Names can change from run to run, and the students' order with them.
  std::vector<std::size_t> order(classroom.students.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {},
                    [&](std::size_t i) { return std::string_view(classroom.students[i].id); });
  const LanguageTable& languages = engine.toolchain.languages();
  const FingerprintSet starter = starter_fingerprints_of(classroom.problems[problem], languages);
  std::vector<ComparedProgram> programs(order.size());
  engine.pool.for_each(order.size(), [&](std::size_t i) {
    const Work& work = classroom.students[order[i]].work[problem];
    programs[i] = compared_program(code_files_of(work, languages), starter);
  });
  std::vector<SimilarPair> pairs;
  for (const AlikePair& pair : alike_pairs(programs)) {
    pairs.push_back({problem, order[pair.a], order[pair.b], pair.score});
  }
  return pairs;
}

}  // namespace

std::vector<SimilarPair> find_similar_pairs(Engine& engine, const Classroom& classroom) {
  std::vector<SimilarPair> pairs;
  if (classroom.students.size() < 2) return pairs;
  for (std::size_t problem = 0; problem < classroom.problems.size(); ++problem) {
    try {
      std::ranges::copy(similar_pairs_in(engine, classroom, problem), std::back_inserter(pairs));
    } catch (const std::runtime_error& failure) {
      engine.observer.warn(fmt::format("{}: the students' code was not compared: {}",
                                       classroom.problems[problem].name, failure.what()));
    }
  }
  std::ranges::stable_sort(pairs, std::greater(), &SimilarPair::score);
  return pairs;
}

Json similar_pairs_json(const Classroom& classroom) {
  Json list = Json::array();
  for (const SimilarPair& pair : classroom.similar) {
    list.push_back({{"a", classroom.students[pair.a].id},
                    {"b", classroom.students[pair.b].id},
                    {"score", pair.score}});
    if (classroom.problems.size() > 1)
      list.back()["problem"] = classroom.problems[pair.problem].name;
  }
  return list;
}

std::string similar_pairs_line(const Classroom& classroom) {
  if (classroom.similar.empty()) return "";
  return fmt::format("\nSimilar code in {} of submissions; the report shows them side by side\n",
                     count_of(classroom.similar.size(), "pair"));
}

}  // namespace judge
