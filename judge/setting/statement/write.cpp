#include "setting/statement/write.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <deque>
#include <mutex>
#include <nlohmann/json.hpp>
#include <set>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "render/json.hpp"
#include "render/output_file.hpp"
#include "render/statement/page.hpp"
#include "render/statement/pdf/pdf.hpp"
#include "setting/problem_set.hpp"
#include "setting/statement/samples.hpp"
#include "testdata/open_problem.hpp"

namespace judge {
namespace {

OutputKind kind_of_output(const fs::path& out) {
  if (name_matches(out, {"*.pdf"})) return OutputKind::statement_pdf;
  if (name_matches(out, {"*.html", "*.htm"})) return OutputKind::statement_page;
  throw Error("{}: give a name that ends in .html or .pdf", out.native());
}

// Or two watchers, of a page and of a PDF, would each take the other's output for a save.
void write_if_new(Engine& engine, const fs::path& out, std::string_view content) {
  if (fs::is_regular_file(out) && sha256(Fd::open(out)) == sha256(content)) return;
  write_output(engine.cache, out, kind_of_output(out), content);
}

// In English with the month's name, and otherwise in figures, which need no translation.
std::string date_for_people(const std::string& start, std::string_view language) {
  const std::vector<std::string> months = split_words(
      "January February March April May June July August September October November December");
  std::size_t year = 0;
  std::size_t month = 0;
  std::size_t day = 0;
  if (!RE2::PartialMatch(start, R"(^(\d{4})-(0[1-9]|1[0-2])-(\d\d))", &year, &month, &day))
    return start;
  if (!language.starts_with("en")) return start.substr(0, 10);
  return fmt::format("{} {} {}", day, months[month - 1], year);
}

/// Keeps the problems alive, since statements name their files.
class StatementMaker {
 public:
  StatementMaker(Engine& engine, std::string language)
      : engine_(engine), language_(std::move(language)) {}

  Statement of_problem(const ProblemFolder& folder) {
    Statement statement = make(folder, std::nullopt);
    if (statement.markup == Markup::none) {
      throw Error("{} has no statement; write one in {}", statement.name,
                  problems_.back().assignment ? "statement.md" : "statement/problem.en.md");
    }
    if (statement.contest_root && fs::exists(*statement.contest_root / "problems.yaml")) {
      for (const Contest::Entry& entry :
           read_contest(*statement.contest_root, MissingProblems::kept).problems) {
        if (entry.location == folder.root) statement.letter = entry.label;
      }
    }
    return statement;
  }

  Booklet of_contest(const ProblemSet& set) {
    const Contest& contest = set.contest;
    if (!set.failure.empty()) throw Error("{}", set.failure);
    Booklet booklet{.title = contest.title, .subtitle = contest.subtitle};
    for (const Contest::Entry& entry : contest.problems) {
      Statement& statement = booklet.statements.emplace_back();
      statement.name = entry.id();
      statement.letter = entry.label;
    }
    keep_where_it_works(booklet, [&](std::size_t index) {
      const Contest::Entry& entry = contest.problems[index];
      booklet.statements[index] = make(set.open(entry), contest.root);
      booklet.statements[index].letter = entry.label;
    });
    for (const Statement& statement : booklet.statements) {
      if (statement.markup == Markup::none)
        engine_.observer.warn(statement.name + " has no statement");
    }
    const auto uses = [&](const Statement& one) {
      return std::ranges::count(booklet.statements, one.language, &Statement::language);
    };
    booklet.language = std::ranges::max_element(booklet.statements, {}, uses)->language;
    booklet.words = statement_words(booklet.language);
    booklet.date = date_for_people(contest.start, booklet.language);
    for (const char* name : {"logo.pdf", "logo.png", "logo.jpg", "logo.svg"}) {
      const fs::path file = contest.root / name;
      if (!booklet.logo && fs::is_regular_file(file) &&
          is_within(fs::canonical(file), contest.root)) {
        booklet.logo = file;
      }
    }
    return booklet;
  }

  /// TeX stops at a booklet's first mistake, so each problem is then tried alone.
  std::string pdf_of_sound_part(Booklet& booklet) {
    std::string pdf;
    if (failure_of([&] { pdf = pdf_of(engine_, booklet); }).empty()) return pdf;
    keep_where_it_works(booklet,
                        [&](std::size_t index) { pdf_of(engine_, booklet.statements[index]); });
    return pdf_of(engine_, booklet);
  }

  /// The problems that state no time limit.
  std::set<std::string> untimed;
  /// Why problems were left out of a booklet.
  std::vector<std::string> failures;

 private:
  // Throws the first failure if it works for none.
  void keep_where_it_works(Booklet& booklet, const std::function<void(std::size_t)>& work) {
    std::vector<std::string> causes(booklet.statements.size());
    engine_.pool.for_each(causes.size(), [&](std::size_t index) {
      causes[index] = failure_of([&] { work(index); });
    });
    std::vector<Statement> kept;
    for (std::size_t index = 0; index < causes.size(); ++index) {
      Statement& statement = booklet.statements[index];
      if (causes[index].empty()) {
        kept.push_back(std::move(statement));
      } else {
        failures.push_back(fmt::format("the booklet lacks {}: {}",
                                       labelled(statement.letter, statement.name), causes[index]));
      }
    }
    if (kept.empty()) throw Error("{}", causes.front());
    booklet.statements = std::move(kept);
  }

  Statement make(const ProblemFolder& folder, const std::optional<fs::path>& contest_root) {
    const auto statement_in = [&](const Problem& problem) {
      // A booklet is whole even if a problem has yet to be translated.
      const bool lacks_it = contest_root && !language_.empty() && !problem.statements.empty() &&
                            !problem.statements.contains(language_);
      if (lacks_it) {
        engine_.observer.warn(
            fmt::format("{} has no statement in \"{}\"", problem.name, language_));
      }
      return statement_of(problem, lacks_it ? "" : language_, contest_root);
    };
    Problem opened = open_for_statement(engine_, folder, [&](const Problem& loaded) {
      try {
        return leaves_subtasks_to_us(statement_in(loaded));
      } catch (const StatementMistake&) {
        return true;  // Perhaps it only asks for samples that are yet to be made.
      }
    });
    std::unique_lock lock(mutex_);
    const Problem& problem = problems_.emplace_back(std::move(opened));
    if (!problem.limits.time && !problem.assignment) untimed.insert(problem.name);
    lock.unlock();
    return statement_in(problem);
  }

  Engine& engine_;
  std::string language_;
  std::mutex mutex_;
  std::deque<Problem> problems_;
};

WrittenStatement write_or_throw(Engine& engine, const StatementRequest& request) {
  WrittenStatement written{.out = request.out};
  const OutputKind kind = kind_of_output(request.out);
  const auto write = [&](const auto& content, const std::function<std::string()>& pdf) {
    StatementPage page;
    if (kind == OutputKind::statement_page) page = page_of(engine, content, request.is_watched);
    written.mistakes = std::move(page.mistakes);
    write_if_new(engine, request.out, kind == OutputKind::statement_page ? page.html : pdf());
  };
  const ProblemSet set = open_problem_set(engine.observer, request.location);
  StatementMaker maker(engine, request.language);
  if (set.kind == ProblemSet::Kind::problem) {
    const Statement statement = maker.of_problem(set.folder);
    write(statement, [&] { return pdf_of(engine, statement); });
    written.problems = {set.folder.name};
  } else {
    Booklet booklet = maker.of_contest(set);
    write(booklet, [&] { return maker.pdf_of_sound_part(booklet); });
    for (const Statement& statement : booklet.statements) {
      written.problems.push_back(statement.name);
      written.labels.push_back(statement.letter);
    }
    written.failures = maker.failures;
  }
  if (!maker.untimed.empty()) {
    engine.observer.warn(fmt::format(
        "no time limit is shown for {}; run `judge verify` to infer one, or state it as "
        "`time_limit` under `limits` in problem.yaml",
        join(std::vector(maker.untimed.begin(), maker.untimed.end()), ", ")));
  }
  return written;
}

void add_statement_tree(WatchList& list, const fs::path& folder, int levels) {
  list.add_folder(folder);
  for (const fs::directory_entry& entry : list_folder(folder)) {
    const fs::path name = entry.path().filename();
    if (is_clutter(name) || name_matches(name, {"secret", "*.log", "nohup.out"})) continue;
    if (entry.is_regular_file()) list.add_file(entry.path());
    if (entry.is_directory() && levels > 0) add_statement_tree(list, entry.path(), levels - 1);
  }
}

}  // namespace

void require_sound(const StatementRequest& request, const Cache& cache) {
  require_replaceable(cache, request.out, kind_of_output(request.out),
                      std::array{locate_problem(request.location)});
}

WrittenStatement write_statement(Engine& engine, const StatementRequest& request) {
  try {
    return write_or_throw(engine, request);
  } catch (const std::runtime_error& error) {
    if (request.is_watched && kind_of_output(request.out) == OutputKind::statement_page) {
      write_if_new(engine, request.out, page_of_failure(error.what()));
    }
    throw;
  }
}

WatchList files_of_statement(const StatementRequest& request) {
  WatchList list;
  try {
    const fs::path location = fs::canonical(locate_problem(request.location));
    if (!fs::is_directory(location)) list.add_file(location);
    if (fs::is_directory(location)) add_statement_tree(list, location, 4);
    if (const auto contest = contest_around(location)) add_statement_tree(list, *contest, 1);
  } catch (const std::runtime_error& error) {
    list.complaint = error.what();
  }
  list.files.erase(fs::weakly_canonical(fs::absolute(request.out)));
  return list;
}

std::string format_written(const WrittenStatement& written, bool as_json) {
  if (as_json) {
    return json_text({{"file", written.out.native()},
                      {"problems", written.problems},
                      {"labels", written.labels},
                      {"mistakes", written.mistakes},
                      {"errors", written.failures}});
  }
  return printable(fmt::format(
      "Wrote {}: {}{}{}\n", written.out.native(),
      written.problems.size() == 1 ? written.problems[0]
                                   : count_of(written.problems.size(), "problem"),
      written.mistakes.empty() ? "" : ", with " + count_of(written.mistakes.size(), "mistake"),
      written.failures.empty() ? "" : fmt::format("; {} left out", written.failures.size())));
}

}  // namespace judge
