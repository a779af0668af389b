#include "setting/new/new_folder.hpp"

#include <locale>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace judge {

std::string name_of_new_folder(const fs::path& folder) {
  if (folder.empty()) return {};
  return (fs::absolute(folder) / "").lexically_normal().parent_path().filename();
}

std::string title_for_name(std::string_view name) {
  std::vector<std::string> words = split_words(replace_all(replace_all(name, "-", " "), "_", " "));
  for (std::string& word : words) word[0] = std::toupper(word[0], std::locale::classic());
  return join(words, " ");
}

std::vector<std::string> write_new_folder(const fs::path& folder,
                                          const std::vector<std::string_view>& templates,
                                          const std::map<std::string, std::string>& words) {
  if (fs::exists(fs::symlink_status(folder)) &&
      !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw Error("{} is there already; choose another name", folder.native());
  }
  constexpr std::string_view mark = "==> ";
  std::vector<std::string> names;
  std::map<std::string, std::string> texts;
  std::string name;
  for (const std::string_view text : templates) {
    for (const std::string_view line : split(trim(text), '\n')) {
      if (line.starts_with(mark)) {
        name = line.substr(mark.size());
        if (texts.insert_or_assign(name, "").second) names.push_back(name);
      } else {
        texts.at(name).append(line) += '\n';
      }
    }
  }
  for (const auto& [file, text] : texts) write_file(folder / file, expand_constants(text, words));
  return names;
}

}  // namespace judge
