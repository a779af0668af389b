#include "setting/new_problem_report.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/json.hpp"

namespace judge {

std::string format_new_problem(const std::string& folder, const std::vector<std::string>& files) {
  return printable("Wrote in " + folder + ":\n  " + join(files, "\n  ") +
                   "\nFill them in, and check the result with: judge verify " + folder + '\n');
}

std::string format_new_problem_json(const std::string& folder,
                                    const std::vector<std::string>& files) {
  return json_text({{"folder", folder}, {"files", files}});
}

}  // namespace judge
