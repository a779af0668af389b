#include <boost/pfr/core.hpp>

#include "base/text.hpp"
#include "base/yaml.hpp"
#include "render/statement/statement.hpp"

namespace judge {

StatementWords statement_words(std::string_view language) {
  static const Yaml table = Yaml::parse(
#include "render/statement/embedded/words.yaml.inc"
      , "words.yaml");
  const Yaml& known = table[language.substr(0, language.find('-'))];
  const std::vector<std::string_view> row = split((known ? known : table["en"]).text(), '|');
  StatementWords words;
  boost::pfr::for_each_field(
      words, [&](std::string& word, std::size_t index) { word = trim(row.at(index)); });
  return words;
}

std::string time_limit_text(const Statement& statement) {
  if (!statement.time_limit) return {};
  return fmt::format("{:g} {}", statement.time_limit->count(), statement.words.seconds);
}

std::string memory_limit_text(const Statement& statement) {
  if (!statement.memory_limit) return {};
  return fmt::format("{} {}", statement.memory_limit->count / mib(1).count,
                     statement.words.mebibytes);
}

}  // namespace judge
