#include "render/statement/document/raw_tex.hpp"

#include "base/text.hpp"
#include "render/statement/source/tex_tokens.hpp"

namespace judge {

std::string colour_class(std::string_view name) {
  name = name.substr(0, name.find('!'));
  return std::string(is_word_among(name, "red green blue orange purple gray") ? name : "");
}

std::optional<int> arguments_of_raw_tex(const TexToken& command) {
  if (command.is_command_among(
          "bgroup egroup begingroup endgroup relax protect noindent indent centering raggedright "
          "raggedleft vfill smallskip medskip bigskip newpage clearpage cleardoublepage pagebreak "
          "nopagebreak linebreak nolinebreak allowbreak samepage selectfont sloppy normalsize "
          "normalfont rm rmfamily sf sffamily sc ttfamily upshape mdseries strut null leavevmode "
          "ignorespaces unskip xspace FloatBarrier arraybackslash quad qquad hfill hfil enspace "
          "enskip thinspace space tiny scriptsize footnotesize small large Large LARGE huge Huge "
          "newline ; : - / @ !")) {
    return 0;
  }
  if (command.is_command_among("color cellcolor rowcolor phantom hphantom vphantom linespread "
                               "pagestyle thispagestyle needspace selectlanguage vspace hspace")) {
    return 1;
  }
  if (command.is_command_among("setlength addtolength setcounter addtocounter")) return 2;
  return std::nullopt;
}

RawTex classify_raw_tex(std::string_view tex) {
  constexpr std::string_view layout =
      "bgroup egroup begingroup endgroup relax protect noindent indent centering raggedright "
      "raggedleft raggedbottom vspace vskip vfill smallskip medskip bigskip newpage clearpage "
      "cleardoublepage pagebreak nopagebreak linebreak nolinebreak allowbreak samepage needspace "
      "enlargethispage setlength addtolength newlength parskip parindent itemsep tabcolsep "
      "baselineskip linespread setcounter addtocounter newcounter pagestyle thispagestyle "
      "usepackage usetikzlibrary tikzset lstset captionsetup hypersetup definecolor hyphenation "
      "selectlanguage selectfont fontsize sloppy fussy frenchspacing normalsize normalfont rm "
      "rmfamily sf sffamily upshape mdseries strut null leavevmode ignorespaces unskip xspace "
      "vphantom makeatletter makeatother FloatBarrier def let renewcommand providecommand "
      "renewenvironment newtheorem newcolumntype hline cline rowcolor cellcolor arraybackslash "
      "pgfplotsset pgfkeys pgfmathsetmacro pgfmathtruncatemacro pgfdeclarelayer pgfsetlayers "
      "usepgfplotslibrary colorlet problemauthor tightlist judgeline par - / @ !";
  TexCursor cursor(trim(tex));
  const TexToken command = cursor.next();
  cursor.skip("*");
  const std::string argument(cursor.argument().value_or(""));
  if (command.is_command_among(layout) || command.text.empty()) return {RawTex::Kind::layout};
  if (command.is_command_among("quad qquad hspace hskip hfill hfil enspace enskip thinspace kern "
                               "phantom hphantom space ; :")) {
    return {RawTex::Kind::space};
  }
  if (command.is_command_among("tiny scriptsize footnotesize small")) {
    return {RawTex::Kind::declaration, "smaller"};
  }
  if (command.is_command_among("large Large LARGE huge Huge")) {
    return {RawTex::Kind::declaration, "larger"};
  }
  if (command.text == "\\newline") return {RawTex::Kind::line_break};
  if (command.text == "\\ttfamily") return {RawTex::Kind::declaration, "typed"};
  if (command.text == "\\sc") return {RawTex::Kind::declaration, "capitals"};
  if (command.text == "\\color") return {RawTex::Kind::declaration, colour_class(argument)};
  if (command.text == "\\label") return {RawTex::Kind::label, argument};
  if (command.is_command_among("ref eqref autoref cref Cref")) {
    return {RawTex::Kind::reference, argument};
  }
  return {RawTex::Kind::unknown,
          command.text == "\\begin" ? "\\begin{" + argument + '}' : std::string(command.text)};
}

}  // namespace judge
