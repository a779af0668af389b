#include "setting/new/new_problem_report.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/json.hpp"

namespace judge {
namespace {

std::string as_folder_argument(const std::string& folder) {
  const bool is_one_word = RE2::FullMatch(folder, R"([\w./-]*)");
  return (folder.starts_with('-') ? "./" : "") + (is_one_word ? folder : shell_quoted(folder));
}

}  // namespace

std::string format_new_problem(const std::string& folder, const std::vector<std::string>& files,
                               const std::optional<ListedProblem>& listed) {
  std::string text = "Wrote in " + folder + ":\n  " + join(files, "\n  ") + '\n';
  if (listed) {
    const std::string list = fs::proximate(listed->list);
    text += listed->is_added
                ? fmt::format("Added it to {} as problem {}.\n", list, listed->label)
                : fmt::format("{} has it already, as problem {}.\n", list, listed->label);
  }
  return printable(text + "Fill them in, and check the result with: judge verify " +
                   as_folder_argument(folder) + '\n');
}

std::string format_new_contest(const std::string& folder, const std::vector<std::string>& files) {
  return printable(
      fmt::format("Wrote in {}:\n  {}\n\n"
                  "The passwords are in accounts.yaml, which only you can read. Next:\n"
                  "  cd {}\n"
                  "  judge new two-sum                      # add a problem\n"
                  "  judge verify                           # check it all\n"
                  "  judge statement . --out booklet.pdf    # print the problems\n"
                  "  judge serve .                          # hold the contest\n",
                  folder, join(files, "\n  "), as_folder_argument(folder)));
}

std::string format_new_assignment(const std::string& folder,
                                  const std::vector<std::string>& files) {
  return printable(
      fmt::format("Wrote in {}:\n  {}\n\n"
                  "Make it your own, starting with assignment.yaml. Then:\n"
                  "  cd {}\n"
                  "  judge verify                                    # check the tests\n"
                  "  judge run starter                               # try one submission\n"
                  "  judge export . --to handout --out handout.zip   # for the students\n"
                  "  judge grade . SUBMISSIONS --out ../marks        # mark the class\n",
                  folder, join(files, "\n  "), as_folder_argument(folder)));
}

std::string format_new_problem_json(const std::string& folder,
                                    const std::vector<std::string>& files,
                                    const std::optional<ListedProblem>& listed) {
  Json json{{"folder", folder}, {"files", files}};
  if (listed) json["label"] = listed->label;
  return json_text(json);
}

}  // namespace judge
