// A statement or a booklet as one HTML file that loads nothing.
#pragma once

#include <string>

#include "judging/engine.hpp"
#include "render/statement/html.hpp"

namespace judge {

/// A page that `refreshes` reloads itself, while it is open, whenever its file changes.
/// Both throw StatementMistake or MissingTool.
StatementPage page_of(Engine& engine, const Statement& statement, bool refreshes);
StatementPage page_of(Engine& engine, const Booklet& booklet, bool refreshes);

/// A refreshing page that shows why there is no statement.
std::string page_of_failure(std::string_view message);

}  // namespace judge
