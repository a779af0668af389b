// The fields in which the teacher adjusts one student's mark on one problem.
//
// A form also sends what each field held when it was shown. Only those that differ are saved, so a
// page that was left open does not undo what was saved from another.
#pragma once

#include "render/json.hpp"
#include "server/web/site.hpp"

namespace judge::server {

class AdjustmentForm {
 public:
  /// Both have the override and the comment. One adds the points by hand, and the other the
  /// extension and the extra attempts.
  enum class Kind { marking, terms };

  /// For the visit's student and open problem. It holds what was typed if the visit is a POST, and
  /// otherwise what is stored.
  AdjustmentForm(const Visit& visit, Kind kind);

  /// The status with which to show the form again, or nothing once it is saved and announced.
  std::optional<unsigned> save() const;

  /// For {{>adjustment}}. After a POST it says that nothing was saved, and why.
  Json view() const;
  static std::pair<std::string_view, std::string_view> partial();

 private:
  struct Field {
    std::string name;
    std::string label;
    std::string hint;
    std::string value;
    std::string shown_before;
    std::string mistake;
    /// Throws Error for what cannot be stored.
    std::function<void(Adjustment&, std::string_view)> store;
  };

  void add(Field field);
  void add_hand_points(const Adjustment& stored);
  void add_terms(const Adjustment& stored);
  bool has_mistake() const;

  const Visit& visit_;
  Kind kind_;
  bool is_posted_;
  std::vector<Field> fields_;
};

}  // namespace judge::server
