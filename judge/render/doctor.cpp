#include "render/doctor.hpp"

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "render/json.hpp"

namespace judge {
namespace {

std::pair<std::string_view, Colour> label_and_colour(LanguageCheck::Status status) {
  switch (status) {
    case LanguageCheck::Status::working:
      return {"ok", Colour::green};
    case LanguageCheck::Status::missing:
      return {"missing", Colour::dim};
    case LanguageCheck::Status::broken:
      return {"broken", Colour::red};
    case LanguageCheck::Status::untried:
      break;
  }
  return {"untried", Colour::yellow};
}

std::pair<std::string_view, Colour> label_and_colour(const FrameworkCheck& framework) {
  using Status = LanguageCheck::Status;
  return label_and_colour(framework.is_installed ? Status::working : Status::missing);
}

std::string continuation_lines(std::string_view text) {
  std::string lines;
  for (const std::string_view line : split(text, '\n')) {
    lines += fmt::format("{:12}{}\n", "", printable(line));
  }
  return lines;
}

}  // namespace

std::string format_doctor(const DoctorResult& doctor_result, const Terminal& terminal) {
  const bool is_protected = doctor_result.tier && doctor_result.tier != Tier::none;
  std::string text = fmt::format(
      "{:12}{}\n", "Sandbox",
      terminal.paint(is_protected ? Colour::green : Colour::red,
                     doctor_result.tier ? to_string(*doctor_result.tier) : "unavailable"));
  for (const std::string& reason : doctor_result.why_not_better) text += continuation_lines(reason);
  text += fmt::format("{:12}{}\n", "Cache", printable(doctor_result.cache.native()));
  if (doctor_result.language_file) {
    text += fmt::format("{:12}{}\n", "Languages", printable(doctor_result.language_file->native()));
  }
  text += "\n";
  for (const LanguageCheck& language : doctor_result.languages) {
    const auto [word, colour] = label_and_colour(language.status);
    const bool is_missing = language.status == LanguageCheck::Status::missing;
    // A version manager adds lines of advice to its reason.
    const std::string_view reason = split(language.message, '\n').front();
    text += fmt::format("{} {} {}\n", pad(language.name, 11), terminal.paint(colour, pad(word, 7)),
                        printable(is_missing ? reason : language.version));
    if (!is_missing && !language.message.empty()) text += continuation_lines(language.message);
  }
  text += "\n";
  for (const FrameworkCheck& framework : doctor_result.frameworks) {
    const auto [word, colour] = label_and_colour(framework);
    text += fmt::format("{} {}\n", pad(framework.name, 11),
                        terminal.paint(colour, word) +
                            (framework.is_installed ? "" : " apt install " + framework.packages));
  }
  return text;
}

std::string format_doctor_json(const DoctorResult& doctor_result) {
  Json languages = Json::array();
  for (const LanguageCheck& language : doctor_result.languages) {
    languages.push_back({{"code", language.code},
                         {"name", language.name},
                         {"status", label_and_colour(language.status).first},
                         {"version", language.version},
                         {"message", language.message}});
  }
  Json frameworks = Json::array();
  for (const FrameworkCheck& framework : doctor_result.frameworks) {
    frameworks.push_back({{"name", framework.name},
                          {"status", label_and_colour(framework).first},
                          {"packages", split_words(framework.packages)}});
  }
  return json_text({{"ok", doctor_result.ok()},
                    {"sandbox", doctor_result.tier ? Json(to_string(*doctor_result.tier)) : Json()},
                    {"why_not_better", doctor_result.why_not_better},
                    {"cache", doctor_result.cache.native()},
                    {"languages", languages},
                    {"frameworks", frameworks}});
}

}  // namespace judge
