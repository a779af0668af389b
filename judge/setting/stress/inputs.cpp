#include "setting/stress/inputs.hpp"

#include <set>

#include "base/text.hpp"
#include "shapes/random.hpp"
#include "testdata/input_shape.hpp"

namespace judge {
namespace {

constexpr Bytes largest_fresh_input = mib(32);
// Up to this size a shape's inputs are drawn at every size in turn.
constexpr std::int64_t small_input_size = 12;

std::optional<Bytes> greatest_input_at(const shape::Shape& shape, std::int64_t size) {
  Bytes total;
  try {
    generate(shape, {.extreme = shape::Extreme::greatest, .size = size},
             [&](std::string_view text) {
               total.count += text.size();
               if (total > largest_fresh_input) throw Cancelled();
             });
  } catch (const Error&) {
    return std::nullopt;
  }
  return total;
}

InputTicket shape_ticket(std::int64_t size, const std::string& arguments, std::uint32_t seed) {
  return {.size = size, .arguments = split_words(fmt::format("{} {}", arguments, seed))};
}

InputFamily family_of_call(Generators& generators, const GeneratorCall& call, std::int64_t rank) {
  return {.describe =
              [call, rank](std::size_t, std::uint32_t seed) {
                return InputTicket{.size = rank, .arguments = call.arguments_with(seed)};
              },
          .make =
              [&generators, call](const std::vector<std::string>& arguments) {
                const GeneratorCall seeded{.program = call.program, .arguments = arguments};
                return std::move(generators.run(seeded, 0).at("in"));
              }};
}

std::string shell_word(const std::string& word) {
  const bool is_plain = !word.empty() && word.find_first_of(" \t\n'\"\\") == std::string::npos;
  return is_plain ? word : shell_quoted(word);
}

}  // namespace

std::vector<InputFamily> families_of(const shape::Shape& shape, const std::string& generator,
                                     std::optional<std::int64_t> max_size) {
  std::vector<InputFamily> families;
  const auto add = [&](std::int64_t size, decltype(InputFamily::describe) describe) {
    families.push_back({generator, std::move(describe),
                        [&shape](const auto& words) { return shape::generate_file(shape, words); },
                        [&shape, size] { return greatest_input_at(shape, size); }});
  };
  const std::int64_t small = std::min(small_input_size, max_size.value_or(INT64_MAX));
  add(0, [small](std::size_t n, std::uint32_t seed) {
    const std::int64_t size = 1 + static_cast<std::int64_t>(n) % small;
    return shape_ticket(size, fmt::format("--size={}", size), seed);
  });
  const std::int64_t largest = max_size.value_or(largest_size(shape));
  for (std::int64_t size = small; size < largest;) {
    size = std::min(3 * size, largest);
    add(size, [size](std::size_t, std::uint32_t seed) {
      return shape_ticket(size, fmt::format("--size={}", size), seed);
    });
  }
  if (max_size) return families;
  // The bounds, all at once and each alone, and the families.
  std::vector<shape::SuiteCase> bounds = suite(shape);
  std::erase_if(bounds, [](const shape::SuiteCase& member) {
    return member.arguments.find("max") == std::string::npos && !member.is_full;
  });
  add(largest, [bounds, size = std::max(largest, small) + 1](std::size_t n, std::uint32_t seed) {
    return shape_ticket(size, bounds[n % bounds.size()].arguments, seed);
  });
  return families;
}

std::vector<InputFamily> families_of(Generators& generators, const GenerationPlan& plan,
                                     const Problem& problem) {
  std::multimap<Bytes, const PlannedCase*> by_size;
  std::set<std::string> commands;
  for (const PlannedCase& planned : plan.cases) {
    if (planned.role != CaseRole::judged || !planned.call || !planned.call->uses_seed) continue;
    if (!commands.insert(planned.call->text).second) continue;
    const fs::path file = problem.root / "data" / (planned.name + ".in");
    by_size.emplace(Bytes{fs::exists(file) ? fs::file_size(file) : 0}, &planned);
  }
  std::vector<InputFamily> families;
  for (const auto& [size, planned] : by_size) {
    families.push_back(family_of_call(generators, *planned->call, std::ssize(families) + 1));
    families.back().generator = planned->call->program;
    families.back().typical_size = [bytes = size] { return bytes; };
  }
  return families;
}

InputFamily family_of(Generators& generators, const fs::path& program) {
  InputFamily family =
      family_of_call(generators, {.program = fs::absolute(program), .arguments = {"{seed}"}}, 1);
  family.generator = program;
  return family;
}

std::vector<std::vector<std::string>> full_size_arguments(const shape::Shape& shape,
                                                          std::uint64_t seed) {
  const std::int64_t largest = largest_size(shape);
  shape::Random random(seed);
  std::vector<std::vector<std::string>> all;
  std::vector<shape::SuiteCase> members = suite(shape);
  std::ranges::stable_partition(members, &shape::SuiteCase::is_full);
  for (const shape::SuiteCase& member : members) {
    auto arguments = split_words(fmt::format("{} {}", member.arguments, random.below(seed_bound)));
    const shape::Request request = parse_request(shape, arguments);
    if (request.extreme != shape::Extreme::least && request.size.value_or(largest) >= largest)
      all.push_back(std::move(arguments));
  }
  return all;
}

std::string command_line(const std::string& generator, const std::vector<std::string>& arguments) {
  std::string command = shell_word(generator);
  for (const std::string& argument : arguments) command += ' ' + shell_word(argument);
  return command;
}

InputSupply::InputSupply(std::vector<InputFamily> families, std::uint64_t seed,
                         SizeSchedule schedule)
    : families_(std::move(families)), seed_(seed), schedule_(schedule), usable_(families_.size()) {}

// The one that will have had the least work once it has had its next input.
std::size_t InputSupply::neediest_family() {
  if (costs_.size() < usable_ && (costs_.empty() || drawn_.back() > 0)) {
    const auto size = families_[costs_.size()].typical_size();
    if (size || costs_.empty()) {
      costs_.push_back(1 + size.value_or(Bytes{}).count / schedule_.bytes_per_run.count);
      drawn_.push_back(0);
    } else {
      usable_ = costs_.size();
    }
  }
  const auto work = [&](std::size_t family) {
    return family * schedule_.wait +
           (drawn_[family] + 1) * costs_[family] * (family == 0 ? 1 : families_.size() - 1);
  };
  std::size_t neediest = 0;
  for (std::size_t family = 1; family < std::min(usable_, costs_.size()); ++family) {
    if (work(family) < work(neediest)) neediest = family;
  }
  return neediest;
}

InputTicket InputSupply::next() {
  const std::lock_guard lock(mutex_);
  while (true) {
    const std::size_t family = neediest_family();
    const std::size_t n = drawn_[family]++;
    shape::Random random(shape::Random(seed_).next() + (std::uint64_t{family} << 40U) + n);
    InputTicket ticket =
        families_[family].describe(n, static_cast<std::uint32_t>(random.below(seed_bound)));
    if (ticket.size >= ceiling_) {
      if (family > 0) usable_ = family;
      continue;
    }
    ticket.number = issued_++;
    ticket.family = family;
    return ticket;
  }
}

std::string InputSupply::command_of(const InputTicket& ticket) const {
  return command_line(families_[ticket.family].generator, ticket.arguments);
}

void InputSupply::start_over() {
  const std::lock_guard lock(mutex_);
  seed_ = shape::Random(seed_).next();
  costs_.clear();
  drawn_.clear();
  issued_ = 0;
}

void InputSupply::stay_below(std::int64_t size) {
  const std::lock_guard lock(mutex_);
  ceiling_ = std::clamp<std::int64_t>(size, 2, ceiling_);
}

}  // namespace judge
