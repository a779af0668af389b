#include "judging/validator_call.hpp"

#include <set>

#include "base/text.hpp"
#include "base/text_file.hpp"
#include "judging/crash.hpp"

namespace judge {
namespace {

constexpr std::size_t longest_validator_message = 2000;

std::string tidy_message(std::string_view text) {
  return shorten(trim(text), longest_validator_message);
}

Finding crash_finding(const Outcome& outcome, std::string_view remark = {}) {
  std::string message = explain_crash(outcome);
  if (!last_words(outcome.errors)) {
    message += remark;
    if (!trim(outcome.errors).empty()) message += ": " + tidy_message(outcome.errors);
  }
  // One that exits with 0 or meets a limit of ours is at fault whatever the submission did.
  return {.ruling = {Verdict::JE, message},
          .crashed = outcome.stop == Stop::none && !outcome.exited_with(0)};
}

// Java, Node.js and Rust begin their own reports with a plain "Error", as a checker may its
// message.
bool reports_a_crash(std::string_view errors, std::string_view language) {
  const std::string words = last_words(errors).value_or("");
  if (words.empty() || errors.starts_with("wrong answer")) return false;
  const bool names_its_errors =
      language.starts_with("py") || language.starts_with("cpp") || language == "c";
  return !names_its_errors || errors.find("Traceback") != std::string_view::npos ||
         !(words.starts_with("uncaught exception Error:") ||
           words.starts_with("uncaught exception Error "));
}

// The number at the start of what follows `prefix`.
std::optional<double> number_after(std::string_view message, std::string_view prefix) {
  if (!message.starts_with(prefix)) return std::nullopt;
  message.remove_prefix(prefix.size());
  return parse_number(message.substr(0, message.find_first_of(" )\n")));
}

// A shell script may start Python among the submitted files, where `import random` would run the
// submission's random.py with the validator's powers.
void keep_python_to_own_modules(const Program& validator, Command& command) {
  std::set<std::string> folders;
  for (const fs::path name : validator.working_files) {
    if (name.extension() == ".py") folders.insert((validator.files.folder / name).parent_path());
  }
  command.environment.emplace_back("PYTHONSAFEPATH=1");
  if (folders.empty()) return;
  command.environment.push_back("PYTHONPATH=" +
                                join(std::vector(folders.begin(), folders.end()), ":"));
}

// CMS's manager opens its pipes by name, reads the input from its standard input or input.txt,
// and prints the score. The sandbox gives it the pipes as its standard streams.
void start_as_manager(Command& command) {
  command.arguments.insert(
      command.arguments.begin(),
      {"/bin/sh", "-c", "exec \"$@\" /dev/fd/3 /dev/fd/4 3<&0 4>&1 <input.txt >score.txt", "sh"});
}

}  // namespace

Finding kattis_finding(const Outcome& outcome, const FeedbackFiles& feedback) {
  if (!outcome.exited_with(42) && !outcome.exited_with(43)) {
    return crash_finding(outcome, outcome.stop == Stop::none && !outcome.signal
                                      ? " (42 accepts and 43 rejects)"
                                      : "");
  }
  const auto text_of = [&](const char* name) {
    const auto file = feedback.find(name);
    return file == feedback.end() ? std::string() : tidy_message(file->second);
  };
  Finding finding{
      .ruling = {outcome.exit_code == 42 ? Verdict::AC : Verdict::WA, text_of("judgemessage.txt")},
      .team_message = text_of("teammessage.txt")};
  if (finding.ruling.verdict == Verdict::WA) {
    for (const std::string& other : {finding.team_message, tidy_message(outcome.errors)}) {
      if (finding.ruling.message.empty()) finding.ruling.message = other;
    }
  }
  for (const auto& [name, number] :
       {std::pair{"score.txt", &finding.score},
        std::pair{"score_multiplier.txt", &finding.score_multiplier}}) {
    if (!feedback.contains(name)) continue;
    *number = parse_number(text_of(name));
    if (!*number)
      return {{Verdict::JE,
               fmt::format("wrote \"{}\" to {}, not a number", shorten(text_of(name), 40), name)}};
  }
  return finding;
}

Finding testlib_finding(const Outcome& outcome, std::string_view language) {
  // An interpreter exits with 1, the code of a wrong answer, when the script itself fails.
  const bool threw = outcome.exit_code == 1 && reports_a_crash(outcome.errors, language);
  if (outcome.stop != Stop::none || outcome.signal || threw) return crash_finding(outcome);
  std::string message = tidy_message(outcome.errors);
  if (message.empty() && outcome.output) message = tidy_message(outcome.output.read(kib(4)));

  // The exit codes of partial results collide with the others, so the message decides.
  auto points = number_after(message, "partially correct (");
  if (!points && outcome.exit_code == 7) points = number_after(message, "points ");
  if (points)
    return {.ruling = {*points > 0 ? Verdict::AC : Verdict::WA, message},
            .score = *points > 0 ? points : std::nullopt};
  switch (outcome.exit_code) {
    case 0:
      return {{Verdict::AC, message}};
    case 1:
    case 2:
    case 4:
    case 8:
      return {{Verdict::WA, message}};
    case 3:
      return {{Verdict::JE, message}};
    default:
      return crash_finding(outcome);
  }
}

Finding cms_finding(const Outcome& outcome, std::string_view printed) {
  if (!outcome.exited_with(0)) return crash_finding(outcome);
  const std::string_view first_line = trim(split(trim(printed), '\n').front());
  const auto score = parse_number(first_line);
  if (!score || *score < 0 || *score > 1 + 1e-9) {
    return {{Verdict::JE,
             fmt::format("printed \"{}\", not a score from 0 to 1", shorten(first_line, 40))}};
  }
  // CMS shows contestants the first line, and has stock phrases for it.
  std::string told = tidy_message(split(trim(outcome.errors), '\n').front());
  std::string message = tidy_message(outcome.errors);
  for (const auto& [code, phrase] : {std::pair("translate:success", "the output is correct"),
                                     {"translate:partial", "the output is partly correct"},
                                     {"translate:wrong", "the output is not correct"}}) {
    if (told != code) continue;
    message.replace(0, told.size(), phrase);
    told = phrase;
  }
  return {.ruling = {*score > 0 ? Verdict::AC : Verdict::WA, message},
          .team_message = told,
          .score = *score > 0 && *score < 1 ? score : std::nullopt};
}

void require_files_of(const Program& program, std::string_view name) {
  if (program.files.is_intact()) return;
  throw Error("the files of {} were deleted from the cache while it was being judged; judge again",
              name);
}

RunRequest ValidatorCall::request(const RunLimits& limits) {
  const bool is_kattis = validator_.protocol == Protocol::kattis;
  std::vector<std::string> arguments{scratch_mark + "/judge.in", scratch_mark + "/judge.ans",
                                     scratch_mark + "/feedback/"};
  if (!is_kattis) arguments = {"judge.in", "team.out", "judge.ans"};
  if (validator_.protocol == Protocol::cms) std::swap(arguments[1], arguments[2]);
  arguments.insert(arguments.end(), test_.output_validator_arguments.begin(),
                   test_.output_validator_arguments.end());
  if (is_manager()) arguments.clear();
  Command command = program_.command(limits.memory, arguments);
  if (is_manager()) start_as_manager(command);
  if (program_.language == "script" || program_.language == "bash") {
    keep_python_to_own_modules(program_, command);
  }
  return {.command = std::move(command),
          .limits = limits,
          .input = is_kattis ? output_ : nullptr,
          .prepare = [this](const Scratch& scratch) { prepare(scratch); },
          .collect = [this, most = limits.output](const Scratch& scratch,
                                                  const Outcome&) { collect(scratch, most); }};
}

void ValidatorCall::prepare(const Scratch& scratch) const {
  program_.copy_working_files(scratch);
  if (test_.files) scratch.copy_in(*test_.files);
  FileReader::text(test_.input).copy_to(scratch.create(is_manager() ? "input.txt" : "judge.in"));
  const Fd answer = scratch.create("judge.ans");
  if (test_.answer) FileReader::text(*test_.answer).copy_to(answer);
  if (validator_.protocol == Protocol::kattis) {
    scratch.make_folder("feedback");
    for (const auto& [name, content] : feedback_) scratch.write("feedback" / name, content);
    if (submission_ != nullptr) add_submitted_files(scratch);
  } else if (output_ != nullptr) {
    scratch.write("team.out", *output_);
  }
}

// A submission must not replace or add to anything that the validator relies on, such as feedback/.
void ValidatorCall::add_submitted_files(const Scratch& scratch) const {
  std::set<fs::path> taken{"feedback"};
  for (const fs::path& name : scratch.files()) taken.insert(*name.begin());
  std::set<fs::path> names(submission_->code_files.begin(), submission_->code_files.end());
  names.insert(submission_->working_files.begin(), submission_->working_files.end());
  for (const fs::path& name : names) {
    const fs::path file = submission_->files.folder / name;
    if (!taken.contains(*name.begin()) && fs::exists(file)) scratch.write(name, Fd::open(file));
  }
}

void ValidatorCall::collect(const Scratch& scratch, Bytes most) {
  if (is_manager()) {
    if (const auto file = scratch.open("score.txt")) printed_score_ = file->read(kib(4));
    return;
  }
  const bool is_kattis = validator_.protocol == Protocol::kattis;
  if (is_kattis || output_ == nullptr) {
    if (const auto file = scratch.open(is_kattis ? "feedback/nextpass.in" : "team.out")) {
      handed_on_ = std::make_shared<Fd>(snapshot_raw(*file));
    }
  }
  if (!is_kattis) return;
  feedback_.clear();
  for (const fs::path& name : scratch.files()) {
    if (*name.begin() != "feedback" || name == "feedback/nextpass.in") continue;
    if (const auto file = scratch.open(name))
      feedback_[name.lexically_relative("feedback")] = file->read(most);
  }
}

Finding ValidatorCall::finding(const Outcome& outcome) const {
  const std::string role = output_ == nullptr ? "the interactor" : "the checker";
  const std::string name = role + " " + validator_.source.name;
  require_files_of(program_, name);
  // Whatever it made of the output, it may have done so for want of something.
  if (!outcome.refused_action.empty() && !outcome.exited_with(success_code())) {
    return {{Verdict::JE, describe_refusal(name, outcome)}};
  }
  Finding found =
      validator_.protocol == Protocol::kattis ? kattis_finding(outcome, feedback_)
      : validator_.protocol == Protocol::cms
          ? cms_finding(outcome, is_manager() ? printed_score_ : outcome.output.read(kib(4)))
          : testlib_finding(outcome, program_.language);
  found.handed_on = handed_on_;
  if (handed_on_ && validator_.protocol == Protocol::kattis &&
      found.ruling.verdict == Verdict::WA) {
    found.ruling = {Verdict::JE, "rejected the output, yet wrote nextpass.in"};
  }
  if (found.ruling.verdict == Verdict::JE) {
    found.ruling.message = fmt::format("{} failed: {}", name, found.ruling.message);
  } else if (found.ruling.verdict == Verdict::WA && found.ruling.message.empty()) {
    found.ruling.message = role + " rejected the output";
  }
  return found;
}

}  // namespace judge
