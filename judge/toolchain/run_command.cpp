#include "toolchain/run_command.hpp"

#include <re2/re2.h>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {

RunCommand::RunCommand(std::string_view text) {
  static const RE2 earlier_command(
      R"((?:'[^']*'|"(?:[^"\\]|\\.)*"|\\(?s:.)|[^'"\\;\n`(){}])*?(?:;|&&|\|\|?|\n)\s*)");
  static const RE2 setting(R"((?:\w+=(?:'[^']*'|"[^"]*"|[^\s'"`(])*|exec)[ \t]+)");
  text = trim(text);
  re2::StringPiece rest(text.data(), text.size());
  while (RE2::Consume(&rest, earlier_command)) continue;
  while (RE2::Consume(&rest, setting)) continue;
  before_ = text.substr(0, text.size() - rest.size());
  last_ = text.substr(before_.size());
}

std::optional<fs::path> RunCommand::program() const {
  static const RE2 plain_word(R"(([\w.][\w./+-]*)(?:\s|$))");
  static const RE2 changes_folder(R"(\bcd\s)");
  re2::StringPiece rest(last_);
  std::string word;
  if (!RE2::Consume(&rest, plain_word, &word) || RE2::PartialMatch(before_, changes_folder)) {
    return std::nullopt;
  }
  return word;
}

std::string RunCommand::script(const fs::path& folder) const {
  static const RE2 compound(R"(^(?:$|[({]|(?:fi|done|esac)\b))");
  if (RE2::PartialMatch(last_, compound)) return before_ + last_;
  const std::optional<fs::path> name = program();
  // A teacher may have the working folder on their PATH.
  const bool lacks_folder = name && !name->has_parent_path() && is_executable(folder / *name) &&
                            fs::is_regular_file(folder / *name);
  const bool has_arguments = (before_ + last_).find("$@") != std::string::npos;
  return before_ + (trim(before_).ends_with("exec") ? "" : "exec ") + (lacks_folder ? "./" : "") +
         last_ + (has_arguments ? "" : " \"$@\"");
}

}  // namespace judge
