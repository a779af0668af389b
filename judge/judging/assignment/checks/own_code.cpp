#include "judging/assignment/checks/own_code.hpp"

#include "base/text.hpp"
#include "toolchain/detect.hpp"
#include "toolchain/project/arrange.hpp"
#include "toolchain/project/outline.hpp"
#include "toolchain/project/set_aside.hpp"

namespace judge {
namespace {

// The words of a file take a hundred times its size in memory.
constexpr Bytes most_checked = mib(1);

}  // namespace

bool OwnCode::is_c_or_cpp() const { return linkage_of(unit.language) == Linkage::c; }

std::string OwnCode::place(const std::string& file, std::size_t number) const {
  const auto renamed = unit.renamed.find(file);
  return fmt::format("{}:{}", renamed == unit.renamed.end() ? file : renamed->second, number);
}

std::string OwnCode::line(const std::string& file, std::size_t number) const {
  const auto lines = split(own.at(file), '\n');
  return number == 0 || number > lines.size() ? "" : shorten(trim(lines[number - 1]), 200);
}

std::string OwnCode::quoted_line(const std::string& file, std::size_t number) const {
  return place(file, number) + ": " + line(file, number);
}

OwnCode own_code_of(Toolchain& toolchain, BuildRequest submission) {
  submission.is_library = !submission.assignment->build_command || !submission.assignment->has_runs;
  OwnCode code{make_unit(submission, toolchain.languages())};
  const Language& language = *code.unit.language;
  const fs::path* folder = includes_for(language, submission.includes);
  const Locations provided = folder ? list_jurys_files(*folder) : Locations();
  const bool is_c = code.is_c_or_cpp();
  const auto included = is_c ? included_files(code.unit) : std::set<std::string>();
  for (const auto& [name, file] : code.unit.files) {
    const bool is_c_code = is_header(name) || name.ends_with(".c") || included.contains(name);
    if (!extension_in(language, name) && !(is_c && is_c_code)) continue;
    std::string& text = (provided.contains(name) ? code.provided : code.own)[name];
    // Where another file has the main function, the student's has been set aside.
    text = is_c ? with_main_restored(file.content) : file.content;
  }
  Bytes size;
  for (const auto& [name, text] : code.own) size.count += text.size();
  if (size > most_checked) {
    throw Error(
        "the submission has {} of code, and checks read at most {}; name the files that matter in "
        "`submit`, or judge this by hand",
        to_string(size), to_string(most_checked));
  }
  return code;
}

}  // namespace judge
