#include "base/text.hpp"
#include "setting/export/contents.hpp"
#include "setting/export/tex.hpp"

namespace judge {

void convert_markdown_statements(const Problem& problem, const Yaml& metadata,
                                 const std::string& folder, PackageContents& contents) {
  const Yaml& titles = metadata["name"];
  for (const std::string& name : contents.files_in(folder)) {
    const fs::path stem = fs::path(name).stem();
    if (!name.ends_with(".md") || stem.stem() != "problem") continue;
    const std::string language = stem.has_extension() ? stem.extension().native().substr(1) : "en";
    const bool is_translated = titles.is_map() && titles[language];
    contents.put_text(
        fs::path(name).replace_extension(".tex"),
        tex_of_statement(is_translated ? titles[language].text() : problem.title,
                         expand_constants(contents.text_of(name), problem.constants)));
    contents.drop(name);
  }
}

}  // namespace judge
