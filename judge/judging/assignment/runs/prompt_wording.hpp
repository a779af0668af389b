// Tells a prompt from a result by its words.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

/// In lower case, and without punctuation.
std::vector<std::string> plain_words_of(std::string_view text);

/// Whether it ends or begins as prompts do.
bool may_be_prompt(std::string_view text);

/// The same, but false for what is as often a label or a rule, such as "x =" and "=====", unless
/// the `opening` prompt is of that kind too.
bool looks_like_prompt(std::string_view text, std::string_view opening);

/// Whether it begins as "Enter two numbers" or "Please type a name" does.
bool is_request(std::string_view text);

/// As "Please enter a mark from 0 to 100." does, in a program whose `opening` prompt has no stop.
bool looks_like_complaint(std::string_view text, std::string_view opening);

/// Whether `text` asks as `earlier` did, and so holds no result: it is the same, or only one of
/// several words differs, or it says no more than "Second number:". `typed` has the plain words of
/// the input.
bool asks_alike(std::string_view text, std::string_view earlier,
                std::span<const std::string> typed);

}  // namespace judge
