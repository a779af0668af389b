#include "server/receive_problem.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/text.hpp"
#include "toolchain/language.hpp"

namespace judge {
namespace {

using Message = nlohmann::json;
using NewFiles = std::vector<std::pair<fs::path, std::string>>;

constexpr std::size_t most_received_tests = 1000;
constexpr int deepest_message = 16;

// JSON's strings are YAML's too, once they are free of control codes.
std::string yaml_string(std::string_view text) {
  return Message(shorten(printable(text), 500)).dump();
}

bool is_ascii_word_part(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }

// "B. Lantern Rows" becomes "b-lantern-rows". Letters of other scripts stay.
std::string folder_name_for(std::string_view title) {
  std::string spaced = lowercase(shorten(printable(title), 80));
  std::ranges::replace_if(
      spaced, [](char c) { return static_cast<unsigned char>(c) < 0x80 && !is_ascii_word_part(c); },
      ' ');
  const std::string name = join(split_words(spaced), "-");
  return name.empty() ? "problem" : name;
}

struct SentLimit {
  const char* key;
  const char* name;
  const char* unit;
  double usual;
  double least;
  double most;
};

constexpr SentLimit sent_time{"timeLimit", "time", "ms", 2000, 100, 600'000};
constexpr SentLimit sent_memory{"memoryLimit", "memory", "MiB", 1024, 16, 16384};

// The extension reads limits off web pages, and may take gigabytes or kilobytes for megabytes, or
// seconds for milliseconds. It sends null for what is no number.
double limit_in(const Message& message, const SentLimit& limit, ReceivedProblem& received) {
  if (!message.contains(limit.key)) return limit.usual;
  const Message& sent = message[limit.key];
  const double value = sent.is_null() ? 0 : sent.get<double>();
  if (value >= limit.least && value <= limit.most) return value;
  received.notes.push_back(
      fmt::format("its {0} limit came as {1:g} {2}, which cannot be right, so it is {3:g} {2}; "
                  "correct that in problem.yaml",
                  limit.name, value, limit.unit, limit.usual));
  return limit.usual;
}

std::string stream_setting(const Message& message, const char* stream, ReceivedProblem& received) {
  if (!message.contains(stream)) return {};
  const std::string type = message[stream].value("type", "");
  if (type != "file" && type != "regex") return {};
  const std::string name = message[stream].value("fileName", "");
  const auto is_plain = [](char c) {
    return is_ascii_word_part(c) || c == '.' || c == '_' || c == '-';
  };
  if (!name.empty() && name.size() <= 100 && name[0] != '.' &&
      std::ranges::all_of(name, is_plain)) {
    return fmt::format("{}_file: {}\n", stream, yaml_string(name));
  }
  received.notes.push_back(
      fmt::format("its {0} is a file with no usable name; set {0}_file in problem.yaml", stream));
  return {};
}

// The lines by which a folder is known to hold this same problem.
std::string identity_of(const Message& message) {
  return fmt::format("name: {}\nsource_url: {}\n",
                     yaml_string(message.at("name").get<std::string>()),
                     yaml_string(message.value("url", "")));
}

std::string settings_of(const Message& message, ReceivedProblem& received) {
  std::string settings = identity_of(message);
  const double seconds = limit_in(message, sent_time, received) / 1000;
  settings += fmt::format("source: {}\nlimits:\n  time_limit: {:g}\n  memory: {:.0f}\n",
                          yaml_string(message.value("group", "")), seconds,
                          limit_in(message, sent_memory, received));
  settings += stream_setting(message, "input", received);
  settings += stream_setting(message, "output", received);
  if (message.value("interactive", false)) {
    settings += "type: interactive\n";
    received.notes.emplace_back(
        "it is interactive; write an interactor and name it in problem.yaml");
  }
  return settings;
}

NewFiles files_of(const Message& message, ReceivedProblem& received) {
  NewFiles files = {{"problem.yaml", settings_of(message, received)}};
  const Message& tests = message.at("tests");
  if (!tests.is_array() || tests.size() > most_received_tests) {
    throw BadMessage("tests is not a list of at most {}", most_received_tests);
  }
  for (const Message& test : tests) {
    const std::string name = fmt::format("test/sample-{}", ++received.tests);
    files.emplace_back(name + ".in", test.at("input").get<std::string>());
    files.emplace_back(name + ".out", test.at("output").get<std::string>());
  }
  return files;
}

// Making a folder fails if its name is taken, so nothing of the user's can be inside it.
void claim_folder(const fs::path& parent, std::string_view identity, ReceivedProblem& received) {
  fs::create_directories(parent);
  const std::string name = folder_name_for(received.title);
  for (int attempt = 1;; ++attempt) {
    received.folder = parent / (attempt == 1 ? name : fmt::format("{}-{}", name, attempt));
    if (!fs::exists(fs::symlink_status(received.folder)) && fs::create_directory(received.folder))
      return;
    const fs::path settings = received.folder / "problem.yaml";
    std::error_code not_ours;
    received.was_there = fs::is_regular_file(settings, not_ours) &&
                         read_file(settings).find(identity) != std::string::npos;
    if (received.was_there) return;
  }
}

}  // namespace

std::optional<fs::path> default_template() {
  for (const fs::directory_entry& entry : list_folder(user_configuration_folder())) {
    const bool is_backup = entry.path().native().ends_with('~');
    if (entry.path().stem() == "template" && !is_backup) return entry.path();
  }
  return std::nullopt;
}

ReceivedProblem receive_problem(std::string_view message, const fs::path& parent,
                                const std::optional<fs::path>& source_template) {
  ReceivedProblem received;
  NewFiles files;
  std::string identity;
  try {
    const Message parsed =
        Message::parse(message, [](int depth, auto /*event*/, Message& /*part*/) {
          if (depth > deepest_message)
            throw BadMessage("it is nested more than {} deep", deepest_message);
          return true;
        });
    received.title = shorten(parsed.at("name").get<std::string>(), 200);
    identity = identity_of(parsed);
    files = files_of(parsed, received);
  } catch (const Message::exception& error) {
    throw BadMessage("{}", shorten(error.what(), 200));
  }
  if (source_template) {
    files.emplace_back("sol" + source_template->extension().native(), read_file(*source_template));
  }
  claim_folder(parent, identity, received);
  if (received.was_there) return received;
  // problem.yaml comes last, so that a half-written folder is never taken for the problem's.
  std::ranges::reverse(files);
  for (const auto& [name, content] : files) write_file(received.folder / name, content);
  return received;
}

}  // namespace judge
