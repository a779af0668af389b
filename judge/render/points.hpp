#pragma once

#include <string>

#include "problem/assignment.hpp"

namespace judge {

/// To two decimals, without zeros at the end.
std::string points_figure(double points);
/// "1 point", "2.5 points".
std::string count_of_points(double points);

double points_by_hand(const Assignment& assignment);

}  // namespace judge
