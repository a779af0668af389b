// `judge statement`: a problem's statement, or a contest's booklet, as a file.
#pragma once

#include <string>
#include <vector>

#include "base/watcher.hpp"
#include "judging/engine.hpp"

namespace judge {

struct StatementRequest {
  /// A problem of any kind, or a contest's folder.
  fs::path location;
  /// Its ending says whether it is a page or a PDF.
  fs::path out;
  /// Empty for the default of statement_of().
  std::string language;
  /// A page then refreshes itself, and shows a failure in place of the statement.
  bool is_watched = false;
};

struct WrittenStatement {
  fs::path out;
  std::vector<std::string> problems;
  /// Theirs, in a booklet.
  std::vector<std::string> labels;
  /// Those in spite of which it was written.
  std::vector<std::string> mistakes;
  /// For each problem that a booklet lacks, why.
  std::vector<std::string> failures;
};

/// Throws Error if the request can never succeed, whatever is mended in the problem.
void require_sound(const StatementRequest& request, const Cache& cache);

/// Throws StatementMistake, or Error if the problem is broken. A booklet is written without its
/// broken problems, unless all are.
WrittenStatement write_statement(Engine& engine, const StatementRequest& request);

/// All that the result may depend on.
WatchList files_of_statement(const StatementRequest& request);

std::string format_written(const WrittenStatement& written, bool as_json);

}  // namespace judge
