#include "toolchain/jvm_source.hpp"

#include <algorithm>
#include <cctype>

#include "toolchain/project/source_text.hpp"

namespace judge {
namespace {

// After the word "package": its name and a dot.
std::string package_prefix(CodeTokens& tokens) {
  std::string name(tokens.next());
  while (tokens.peek() == ".") {
    name += tokens.next();
    name += tokens.next();
  }
  return name + ".";
}

bool declares_java_type(std::string_view word) {
  return word == "class" || word == "interface" || word == "enum" || word == "record";
}

// Empty unless every open brace is a class's.
std::string binary_class_name(const std::vector<std::string_view>& scopes) {
  constexpr std::size_t deepest = 16;
  if (scopes.size() > deepest) return {};
  std::string name;
  for (const std::string_view scope : scopes) {
    if (scope.empty()) return {};
    name.append(name.empty() ? "" : "$").append(scope);
  }
  return name;
}

}  // namespace

JavaOutline outline_java(std::string_view text) {
  JavaOutline outline;
  const std::string code = scan_source(text, Syntax::java).code;
  CodeTokens tokens(code);
  std::string& package = outline.package;
  std::vector<std::string_view> scopes;
  std::string_view previous;
  std::string_view declared;
  bool is_public = false;
  bool is_static = false;
  for (auto token = tokens.next(); !token.empty(); previous = token, token = tokens.next()) {
    if (token == "package") package = package_prefix(tokens);
    if (token == "public") is_public = true;
    if (token == "static") is_static = true;
    if (declares_java_type(previous) && is_identifier_letter(token.front()) && declared.empty()) {
      declared = token;
      if (scopes.empty()) outline.types.emplace_back(token);
      if (is_public && scopes.empty()) outline.public_class = token;
    }
    if (previous == "void" && token == "main" && tokens.peek() == "(") {
      const std::string name = binary_class_name(scopes);
      // Newer Javas also start a main that is not static, when there is no better one.
      auto& mains = outline.main_classes;
      if (!name.empty()) mains.insert(is_static ? mains.begin() : mains.end(), package + name);
    }
    if (token == "{") scopes.push_back(declared);
    if (token == "}" && !scopes.empty()) scopes.pop_back();
    if (token == "{" || token == "}" || token == ";") {
      declared = {};
      is_public = is_static = false;
    }
  }
  return outline;
}

std::string kotlin_main_class(std::string_view file_stem, std::string_view text) {
  std::string file_class(file_stem);
  std::ranges::replace_if(
      file_class, [](char c) { return !is_identifier_letter(c) || c == '$'; }, '_');
  const auto first = static_cast<unsigned char>(file_class[0]);
  if (std::isdigit(first) != 0) file_class.insert(0, "_");
  if (std::islower(first) != 0) file_class[0] = static_cast<char>(std::toupper(first));

  const std::string code = scan_source(text, Syntax::kotlin).code;
  CodeTokens tokens(code);
  std::string package;
  std::string_view previous;
  std::string_view top_level_type;
  int depth = 0;
  for (auto token = tokens.next(); !token.empty(); previous = token, token = tokens.next()) {
    if (token == "package") package = package_prefix(tokens);
    if (token == "{") ++depth;
    if (token == "}") --depth;
    if (depth == 0 && (previous == "object" || previous == "class")) top_level_type = token;
    if (previous == "fun" && token == "main") {
      return package + (depth == 0 ? file_class + "Kt" : std::string(top_level_type));
    }
  }
  return {};
}

}  // namespace judge
