#include "classroom/classes.hpp"

#include "base/archive.hpp"

namespace judge::test {

std::string zip_of(const Files& files) {
  std::vector<ZipEntry> entries;
  for (const auto& [name, content] : files) entries.push_back({name, content});
  const Folder folder;
  write_zip(folder / "a.zip", entries);
  return folder.read("a.zip");
}

Course::Course(const Files& submissions) {
  add_problem("twice");
  for (const auto& [name, content] : submissions) write("in/" + name, content);
}

void Course::add_problem(const std::string& name, const std::string& more_yaml) const {
  write(name + "/problem.yaml", "problem_format_version: 2025-09\nname: " + name +
                                    "\nlimits: {time_limit: 5}\n" + more_yaml);
  for (const int n : {7, 1001, 1002, 1003, 1004}) {
    const std::string base = fmt::format("{}/data/{}{}", name, n == 7 ? "sample/" : "secret/n", n);
    write(base + ".in", fmt::format("{}\n", n));
    write(base + ".ans", fmt::format("{}\n", 2 * n));
  }
}

Ran Course::grade(std::vector<std::string> arguments) const {
  arguments.insert(arguments.begin(), {"grade", "--out", "out"});
  return run_judge(arguments, {path()});
}

std::map<std::string, nlohmann::json> Course::students() const {
  std::map<std::string, nlohmann::json> by_id;
  const auto results = nlohmann::json::parse(read("out/results.json"));
  for (const auto& student : results["students"]) by_id[student["id"]] = student;
  return by_id;
}

Files Course::marks() const {
  Files marks;
  for (const auto& [id, student] : students()) {
    marks[id] = student["score"].is_null() ? student["status"].get<std::string>()
                                           : fmt::format("{}", student["score"].get<double>());
  }
  return marks;
}

}  // namespace judge::test
