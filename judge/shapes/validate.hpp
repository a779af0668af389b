#pragma once

#include "shapes/embedded/reader.hpp"
#include "shapes/shape.hpp"

namespace judge::shape {

/// Nothing if the input is not valid.
std::optional<Piece> take_apart(const Shape& shape, std::string_view input);

}  // namespace judge::shape
