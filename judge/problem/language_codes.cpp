#include "problem/language_codes.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.hpp"

namespace judge {

std::optional<std::string_view> plain_language_code(std::string_view code) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> with_library{
      {{"cgmp", "c"}, {"cppgmp", "cpp"}, {"javaalgs4", "java"}, {"python3numpy", "python3"}}};
  for (const auto& [variant, plain] : with_library) {
    if (code == variant) return plain;
  }
  constexpr std::string_view plain_codes =
      "ada algol68 apl bash c cobol cpp crystal csharp d dart elixir erlang forth fortran fsharp "
      "gerbil go haskell java javascript julia kotlin lisp lua modula2 nim objectivec ocaml octave "
      "odin pascal perl php prolog python2 python3 racket ruby rust scala simula smalltalk snobol "
      "swift typescript visualbasic zig";
  const auto codes = split(plain_codes, ' ');
  const auto found = std::ranges::find(codes, code);
  return found == codes.end() ? std::nullopt : std::optional(*found);
}

}  // namespace judge
