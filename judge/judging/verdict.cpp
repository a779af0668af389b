#include "judging/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "judging/crash.hpp"

namespace judge {
namespace {

Ruling out_of_memory(std::string_view evidence, const RunRules& rules) {
  return {Verdict::MLE, fmt::format("{}; the limit is {}", evidence, to_string(rules.memory))};
}

Ruling rule_on_crash(const Outcome& run, const RunRules& rules) {
  if (run.refused_allocation) {
    return out_of_memory(fmt::format("asked for {} at once", to_string(*run.refused_allocation)),
                         rules);
  }
  if (const std::string* sign = out_of_memory_sign(run, rules)) {
    return out_of_memory(fmt::format("ran out of memory ({})", *sign), rules);
  }
  const bool wrote_a_file =
      rules.forbids_file_writing && run.errors.find("Read-only file system") != std::string::npos;
  return {Verdict::RTE,
          explain_crash(run) + (wrote_a_file ? "; this problem does not allow writing files" : "")};
}

std::optional<Ruling> fault_of(const Outcome& run, const RunRules& rules, bool is_interactive) {
  if (run.stop == Stop::starved) return Ruling{Verdict::JE, "the program " + describe_ending(run)};
  const Bytes written =
      run.output_size + (rules.errors_count_as_output ? run.errors_size : Bytes{});
  if (written > rules.output) {
    return Ruling{Verdict::OLE,
                  fmt::format("wrote more than {}{}", to_string(rules.output),
                              run.output_size > rules.output ? "" : ", counting standard error")};
  }
  if (run.stop == Stop::errors || run.stop == Stop::scratch)
    return Ruling{Verdict::OLE, describe_ending(run)};
  if (run.cpu > rules.time) {
    return Ruling{Verdict::TLE, fmt::format("{} {} of CPU time; the limit is {}",
                                            run.stop == Stop::cpu ? "was stopped after" : "took",
                                            to_string(run.cpu), to_string(rules.time))};
  }
  if (run.peak_memory > rules.memory) {
    return out_of_memory(fmt::format("reached {} of memory", to_string(run.peak_memory)), rules);
  }
  if (run.stop == Stop::idle) {
    return Ruling{Verdict::TLE,
                  describe_ending(run) +
                      (is_interactive ? "; does it flush its output after each line?" : "")};
  }
  return run.exited_with(0) ? std::nullopt : std::optional(rule_on_crash(run, rules));
}

std::optional<Ruling> rule_on_facts(const Outcome& run, const RunRules& rules,
                                    const std::optional<Ruling>& checked,
                                    const std::optional<Partner>& partner) {
  if (partner && partner->ended_first && checked && checked->verdict != Verdict::AC) return checked;
  if (auto fault = fault_of(run, rules, partner.has_value())) return fault;
  if (partner && partner->crashed)
    return Ruling{Verdict::WA, "the program ended before the interaction was over"};
  // A Java program exits with 0 even if the thread that did its work ran out of memory.
  if (checked && checked->verdict == Verdict::WA && out_of_memory_sign(run, rules) != nullptr) {
    return rule_on_crash(run, rules);
  }
  return checked;
}

}  // namespace

const std::string* out_of_memory_sign(const Outcome& run, const RunRules& rules) {
  const auto sign = std::ranges::find_if(rules.out_of_memory_signs, [&](const std::string& text) {
    return run.errors.find(text) != std::string::npos;
  });
  return sign == rules.out_of_memory_signs.end() ? nullptr : &*sign;
}

bool ran_well(const Outcome& run, const RunRules& rules) { return !fault_of(run, rules, false); }

std::optional<Ruling> decide(const Outcome& run, const RunRules& rules,
                             const std::optional<Ruling>& checked,
                             const std::optional<Partner>& partner) {
  auto ruling = rule_on_facts(run, rules, checked, partner);
  // Java reports a thread that it cannot start as a lack of memory.
  const bool is_crash =
      ruling && (ruling->verdict == Verdict::RTE ||
                 (ruling->verdict == Verdict::MLE && run.peak_memory <= rules.memory));
  if (is_crash && (run.stop == Stop::tasks || was_refused_a_task(run.errors) ||
                   was_refused_a_task(ruling->message))) {
    ruling = Ruling{Verdict::RTE, describe_task_limit()};
  }
  const bool may_follow_from_refusal =
      ruling && (ruling->verdict == Verdict::RTE || ruling->verdict == Verdict::WA ||
                 (ruling->verdict == Verdict::TLE && run.stop == Stop::idle));
  if (may_follow_from_refusal && !refusal_in(run).empty() && run.forbidden_action.empty()) {
    return Ruling{Verdict::JE, describe_refusal("the program", run)};
  }
  return ruling;
}

}  // namespace judge
