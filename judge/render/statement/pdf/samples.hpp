// Samples, listings and subtasks, as TeX for our class.
#pragma once

#include <cstddef>
#include <string>

#include "render/statement/statement.hpp"

namespace judge {

/// `number` counts from 1. Input and answer stand side by side if their lines are short enough.
std::string tex_of_sample(const Statement::Sample& sample, std::size_t number,
                          const StatementWords& words);

/// A block of code.
std::string tex_of_listing(std::string_view code);

/// The class has two, of which only that for a long table may break across pages.
std::string_view table_environment(std::size_t rows, bool is_long = false);

/// Empty if there are none.
std::string tex_of_subtasks(const Statement& statement);

}  // namespace judge
