// What the teacher should see to before a problem's marks are final.
#pragma once

#include "render/json.hpp"
#include "server/teaching/standing.hpp"
#include "server/web/site.hpp"

namespace judge::server {

/// A list of items, each with a `text`, perhaps a `detail`, and links to the `students` concerned.
Json attention_view(const Visit& visit, std::span<const Standing> standings);

/// Whether its hand points were given beside another attempt than the one that counts.
bool has_points_from_other_attempt(const Standing& standing);

/// A few words on why the mark is blank, or not that of the work; otherwise empty.
std::string_view remark_on_mark(const Standing& standing);

}  // namespace judge::server
