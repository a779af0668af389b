#include "render/points.hpp"

#include <fmt/format.h>

#include <cmath>

namespace judge {

std::string points_figure(double points) {
  return fmt::format("{:.12g}", std::round(points * 100) / 100);
}

std::string count_of_points(double points) {
  const std::string figure = points_figure(points);
  return figure + (figure == "1" ? " point" : " points");
}

double points_by_hand(const Assignment& assignment) {
  double points = 0;
  for (const ManualItem& item : assignment.manual) points += item.points;
  return points;
}

}  // namespace judge
