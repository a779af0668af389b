#include "server/teaching/adjustment_form.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "classroom/adjustments/typed_values.hpp"
#include "server/state/decisions.hpp"

namespace judge::server {
namespace {

constexpr double most_extra_attempts = 1000;
constexpr std::size_t longest_comment = 20'000;

std::string number_field(std::optional<double> number) {
  return number ? fmt::format("{}", *number) : "";
}

std::string unless_zero(double number) { return number == 0 ? "" : number_field(number); }

void store_extension(Adjustment& adjustment, std::string_view typed) {
  adjustment.extension_days = typed_number("The extension", typed, longest_extension).value_or(0);
}

void store_extra_attempts(Adjustment& adjustment, std::string_view typed) {
  const double count = typed_number("Extra attempts", typed, most_extra_attempts).value_or(0);
  if (count != std::floor(count))
    throw Error("Extra attempts is \"{}\"; give a whole number", typed);
  adjustment.extra_attempts = static_cast<int>(count);
}

void store_comment(Adjustment& adjustment, std::string_view typed) {
  if (typed.size() > longest_comment)
    throw Error("The comment has {} bytes; shorten it to {}", typed.size(), longest_comment);
  adjustment.comment = typed;
}

}  // namespace

AdjustmentForm::AdjustmentForm(const Visit& visit, Kind kind)
    : visit_(visit), kind_(kind), is_posted_(visit.request.method == "POST") {
  const Adjustment stored = adjustment_of(visit.site.database, visit.student->id, visit.problem);
  if (kind == Kind::marking) add_hand_points(stored);
  if (kind == Kind::terms) add_terms(stored);
  const std::optional<double> maximum = visit.open_problem().classroom().maximum;
  add({.name = "override",
       .label = "Override",
       .hint = fmt::format("the final mark{}, with no penalty",
                           maximum ? " out of " + mark_text(maximum) : ""),
       .value = number_field(stored.override_mark),
       .store = [maximum](Adjustment& adjustment, std::string_view typed) {
         adjustment.override_mark = typed_number("The override", typed, maximum);
       }});
  add({.name = "comment",
       .label = "Comment",
       .hint = "the student sees it with the problem and each attempt",
       .value = stored.comment,
       .store = store_comment});
}

void AdjustmentForm::add_hand_points(const Adjustment& stored) {
  for (const ManualItem& item : manual_items_of(visit_.open_problem().problem())) {
    const auto given = stored.hand_points.find(item.heading);
    // Browsers change quotes and line ends in a field's name.
    add({.name = "points:" + http::percent_encoded(item.heading),
         .label = item.heading,
         .hint = "out of " + mark_text(item.points),
         .value = given == stored.hand_points.end() ? "" : number_field(given->second),
         .store = [&item](Adjustment& adjustment, std::string_view typed) {
           const std::optional<double> points = typed_number(item.heading, typed, item.points);
           adjustment.hand_points.erase(item.heading);
           if (points) adjustment.hand_points[item.heading] = std::min(*points, item.points);
         }});
  }
}

void AdjustmentForm::add_terms(const Adjustment& stored) {
  const Listing listing = visit_.site.catalogue.listing(visit_.problem);
  add({.name = "extension_days",
       .label = "Extension",
       .hint = listing.due ? "in days; 0.5 is twelve hours"
                           : "in days; the problem has no deadline now",
       .value = unless_zero(stored.extension_days),
       .store = store_extension});
  add({.name = "extra_attempts",
       .label = "Extra attempts",
       .hint = listing.attempts ? fmt::format("beyond the {} that everybody has", *listing.attempts)
                                : "the problem has no limit now",
       .value = unless_zero(stored.extra_attempts),
       .store = store_extra_attempts});
}

void AdjustmentForm::add(Field field) {
  field.shown_before = field.value;
  const http::Request& request = visit_.request;
  if (is_posted_ && std::ranges::count(request.fields, field.name, &http::Field::name) > 0) {
    const std::string earlier = "was:" + field.name;
    field.value = typed_text(trim(request.field(field.name)));
    if (std::ranges::count(request.fields, earlier, &http::Field::name) > 0)
      field.shown_before = typed_text(request.field(earlier));
    try {
      Adjustment trial;
      field.store(trial, field.value);
    } catch (const Error& mistake) {
      field.mistake = mistake.what();
    }
  }
  fields_.push_back(std::move(field));
}

bool AdjustmentForm::has_mistake() const {
  return std::ranges::any_of(fields_, [](const Field& field) { return !field.mistake.empty(); });
}

std::optional<unsigned> AdjustmentForm::save() const {
  if (has_mistake()) return 422;
  try {
    adjust(visit_.site.database, visit_.student->id, visit_.problem, [&](Adjustment& adjustment) {
      for (const Field& field : fields_) {
        if (field.value != field.shown_before) field.store(adjustment, field.value);
      }
      if (kind_ == Kind::marking) adjustment.marked_submission = visit_.submission->id;
    });
  } catch (const StorageFault& fault) {
    log_line(fault.what());
    return 507;
  }
  visit_.site.changes.announce_work_of(visit_.student->id);
  return std::nullopt;
}

Json AdjustmentForm::view() const {
  Json fields = Json::array();
  const auto first_mistake =
      std::ranges::find_if(fields_, [](const Field& field) { return !field.mistake.empty(); });
  for (auto field = fields_.begin(); field != fields_.end(); ++field) {
    fields.push_back({{"name", field->name},
                      {"label", field->label},
                      {"hint", field->hint},
                      {"value", field->value},
                      {"was", field->shown_before},
                      {"mistake", field->mistake},
                      {"is_first", field == fields_.begin()},
                      {"has_focus", field == first_mistake},
                      {"is_text", field->name == "comment"}});
  }
  const std::string_view failure =
      has_mistake() ? "Nothing was saved. Correct what is marked below."
                    : "Nothing was saved, because the server's disk is full or failing.";
  return {{"fields", std::move(fields)},
          {"failure", is_posted_ ? failure : ""},
          {"is_saved", !is_posted_ && !visit_.request.field("saved").empty()}};
}

std::pair<std::string_view, std::string_view> AdjustmentForm::partial() {
  return {
      "adjustment",
#include "server/teaching/embedded/adjustment.html.inc"
  };
}

}  // namespace judge::server
