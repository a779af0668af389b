#include "render/statement/pdf/tex_log.hpp"

#include <re2/re2.h>

#include "base/text.hpp"
#include "render/statement/pdf/letters.hpp"
#include "render/statement/pdf/tex_packages.hpp"

namespace judge {
namespace {

struct TexError {
  std::string file;
  std::size_t line = 0;
  std::string message;
  /// The next line of the log, which shows how far TeX had read.
  std::string context;
};

// A missing file is reported without a place, which the emergency stop after it has.
std::optional<TexError> first_error(const std::string& log) {
  static const RE2 placed(R"((?m)^(?:\./)?([^\s:]+):(\d+): +(.*)\n(.*))");
  static const RE2 unplaced(R"((?m)^! ?(.*))");
  TexError error;
  re2::StringPiece message;
  re2::StringPiece earlier;
  if (!RE2::PartialMatch(log, placed, &error.file, &error.line, &message, &error.context)) {
    message = {};
  }
  if (RE2::PartialMatch(log, unplaced, &earlier) &&
      (message.empty() || earlier.data() < message.data())) {
    message = earlier;
  }
  if (message.empty()) return std::nullopt;
  error.message = std::string(message);
  RE2::Replace(&error.message, R"(^(LaTeX|Package \S+) Error: )", "");
  RE2::Replace(&error.message, R"([.\s]+$)", "");
  return error;
}

std::optional<std::size_t> offset_of_unclosed_brace(std::string_view tex) {
  std::vector<std::size_t> open;
  for (std::size_t at = 0; at < tex.size(); at += tex[at] == '\\' ? 2 : 1) {
    if (tex[at] == '{') open.push_back(at);
    if (tex[at] == '}' && !open.empty()) open.pop_back();
  }
  return open.empty() ? std::nullopt : std::optional(open.back());
}

SourceLine place_of(const TexError& error, const TexSources& sources) {
  const SourceText& text = sources.text;
  if (std::size_t line = 0; RE2::PartialMatch(error.message, R"(on input line (\d+))", &line)) {
    return text.place_of_line(line);
  }
  if (RE2::PartialMatch(error.message, "^(File|Paragraph) ended")) {
    if (const auto offset = offset_of_unclosed_brace(text.text))
      return text.place_of_offset(*offset);
  }
  if (error.file == "text.tex") return text.place_of_line(error.line);
  return {sources.file};
}

std::string_view remedy_for(const std::string& message) {
  constexpr std::pair<const char*, std::string_view> remedies[] = {
      {R"(Missing \$|allowed only in math|Display math)",
       R"(close each formula with $, and outside one write \_, \^{} and \$)"},
      {"Misplaced alignment tab", R"(outside a table, write \&)"},
      {"Extra alignment tab", "give the table as many columns as this row has cells"},
      {"macro parameter character", R"(write \#)"},
      {"ended (while|before)|Too many }|Extra }|Missing [{}]", "give each { its }"},
      {"ended by", R"(give each \begin its \end)"},
      {"Environment .* undefined", R"(check its spelling, or define it with \newenvironment)"},
      {"already defined", R"(choose another name, or use \renewcommand)"},
      {"only in preamble", "leave it out, since a statement is only the body of a document"},
      {"Undefined color", "choose another, or on Debian: apt install texlive-latex-recommended"},
      {"File .* not found", "check its name, and keep it in the statement's folder or below"},
      {"Unknown option", "check its spelling; a language of babel needs its texlive-lang package"},
      {"Option clash", "leave out this \\usepackage, since the package is loaded already"},
      {"capacity exceeded", "look for a command that uses itself"},
      {"no line here to end", R"(leave out the \\)"},
  };
  for (const auto& [sign, remedy] : remedies) {
    if (RE2::PartialMatch(message, sign)) return remedy;
  }
  return "mend the TeX on this line or just before it";
}

void throw_if_not_installed(const std::string& message, const SourceLine& where) {
  std::string name;
  std::string_view package;
  if (RE2::PartialMatch(message, R"([Ff]ile `(.*\.(?:sty|cls|def|code\.tex))' not found)", &name)) {
    package = debian_package_of(name);
    if (name.starts_with("t2")) package = "texlive-lang-cyrillic cm-super";
    if (package.empty()) package = "texlive-latex-extra, or the package that apt-file finds for it";
  } else if (RE2::PartialMatch(message, R"(=(\S+) .*not loadable)", &name)) {
    package = "texlive-fonts-recommended";
  } else if (RE2::PartialMatch(message, R"(Font (\S+) at \d+ not found)", &name)) {
    package = "cm-super";
  } else {
    return;
  }
  throw MissingTool("{} needs {} from TeX Live, which is not installed; on Debian: apt install {}",
                    where.file.native(), name, package);
}

}  // namespace

void throw_tex_failure(const TexRun& run, const TexSources& sources) {
  const std::optional<TexError> error = first_error(printable(run.log));
  if (!error) {
    if (!run.was_stopped && run.log.find("entering extended mode") == std::string::npos) {
      throw Error("pdflatex {}: {}", run.failure.value_or(""), printable(both_ends(run.log, 500)));
    }
    if (run.log.find("libpng") != std::string::npos && !sources.pictures.empty()) {
      throw StatementMistake({sources.file}, "a PNG picture is damaged", "save it again");
    }
    throw StatementMistake({sources.file}, "TeX " + run.failure.value_or(""),
                           "look for a command that uses itself, or a huge sample or picture");
  }
  std::string message = error->message;
  const SourceLine where = place_of(*error, sources);
  throw_if_not_installed(message, where);
  for (const auto& [copy, place] : sources.pictures) {
    if (message.find(copy) == std::string::npos) continue;
    throw StatementMistake(place, "the picture or document is damaged", "save it again");
  }
  std::string first;
  std::string second;
  if (RE2::PartialMatch(message, R"(Unicode character (.+) \(U\+([0-9A-F]{1,6})\))", &first,
                        &second)) {
    std::string sample;
    RE2::FullMatch(error->file, R"(sample-(\d+)\.tex)", &sample);
    // TeX meets a character only when it has read all of the command around it.
    const std::size_t offset = sample.empty() ? sources.written.text.find(first) : first.npos;
    throw StatementMistake(offset == first.npos ? where : sources.written.place_of_offset(offset),
                           fmt::format("the character {} (U+{}){} cannot be typeset", first, second,
                                       sample.empty() ? "" : " in sample " + sample),
                           remedy_for_letter(std::stoi(second, nullptr, 16)));
  }
  if (RE2::FullMatch(message, "judge: (.*); +(.*)", &first, &second)) {
    throw StatementMistake(where, first, second);
  }
  if (message == "Undefined control sequence" &&
      RE2::PartialMatch(error->context, R"((\\(?:[A-Za-z@]+|.))\s*$)", &first)) {
    throw StatementMistake(where, "TeX does not know " + first,
                           "check its spelling, or define it with \\newcommand");
  }
  // That line is one of our copy.
  RE2::Replace(&message, R"( on input line \d+)", "");
  throw StatementMistake(where, "TeX says: " + shorten(message, 300), remedy_for(message));
}

std::vector<StatementMistake> warnings_in(const TexRun& run, const TexSources& sources) {
  static const RE2 unknown(R"([Rr]eference `(.*)' on page \S+ undefined on input line (\d+))");
  std::vector<StatementMistake> mistakes;
  re2::StringPiece unread(run.log);
  std::string label;
  for (std::size_t line = 0; RE2::FindAndConsume(&unread, unknown, &label, &line);) {
    mistakes.emplace_back(sources.text.place_of_line(line),
                          fmt::format("there is no label \"{}\"", printable(label)),
                          "the PDF shows ?? until the statement has that \\label");
  }
  static const RE2 overfull(R"(Overfull \\hbox \(([\d.]+)pt too wide\) [a-z ]+ lines? (\d+))");
  constexpr double margin_in_points = 60;
  unread = run.log;
  double excess = 0;
  for (std::size_t line = 0; RE2::FindAndConsume(&unread, overfull, &excess, &line);) {
    if (excess < margin_in_points) continue;
    mistakes.emplace_back(sources.text.place_of_line(line), "this is too wide for the page",
                          "break it into shorter lines");
  }
  // Only a figure or a table that floats has its line in the log.
  static const RE2 too_high(R"((?:Overfull \\vbox \(|Float too large for page by )([\d.]+)pt)"
                            R"((?: on input line (\d{1,9}))?)");
  unread = run.log;
  for (std::string line; RE2::FindAndConsume(&unread, too_high, &excess, &line);) {
    if (excess < margin_in_points) continue;
    mistakes.emplace_back(
        line.empty() ? SourceLine{sources.file} : sources.text.place_of_line(std::stoul(line)),
        "a table or the like runs off the foot of the page", "split it, or use longtable");
  }
  return mistakes;
}

}  // namespace judge
