#include "judging/assignment/checks/names/uses.hpp"

namespace judge {
namespace {

// No name that a teacher lists is longer, and this bounds the work on endless chains.
constexpr std::size_t most_parts = 8;

}  // namespace

FullName read_full_name(const Tokens& tokens, std::size_t& place) {
  FullName name;
  while (tokens[place].is_word) {
    if (name.size() < most_parts) name.push_back(tokens[place].text);
    if (!tokens[++place].is({".", "::"})) break;
    ++place;
  }
  return name;
}

FullName extended(FullName name, std::string_view word) {
  name.push_back(word);
  return name;
}

void inherit_meanings(NameUse& member, const NameUse& whole) {
  member.meanings.push_back({whole.word, member.word});
  for (const FullName& name : whole.meanings) {
    if (name.size() < most_parts) member.meanings.push_back(extended(name, member.word));
  }
  for (const FullName& name : whole.guesses) {
    if (name.size() < most_parts) member.guesses.push_back(extended(name, member.word));
  }
  member.is_built_in = whole.is_built_in;
}

}  // namespace judge
