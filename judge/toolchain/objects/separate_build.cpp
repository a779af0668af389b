#include "toolchain/objects/separate_build.hpp"

#include <re2/re2.h>

#include <algorithm>
#include <cmath>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "toolchain/leading_headers.hpp"
#include "toolchain/objects/seen_files.hpp"
#include "toolchain/project/outline.hpp"

namespace judge {
namespace {

// In a cache entry. One without an object records a failure.
constexpr const char* object_file = "object";
constexpr const char* messages_file = "messages";
constexpr const char* headers_file = "headers";
constexpr const char* milliseconds_file = "milliseconds";
constexpr const char* doubt_mark = "doubtful";

constexpr Bytes most_messages = mib(1);

// None of these names a file to read, writes another, or ties one source's code to the others'.
bool means_the_same_separately(const std::string& word) {
  static const RE2 known(
      R"(-(std=|[DUOm]|I.|g|W[^,]*$|pedantic|fno-|fsanitize=|fsanitize-recover|fstack-|)"
      R"(fdiagnostics-(color|show)|fmax-errors=|ftrack-macro-expansion=|-param=).*|)"
      R"(-(w|ansi|pthread|pipe|iquote|idirafter|o|MD|MF|)|\.|)"
      R"(-f(pch-deps|PIC|pic|PIE|pie|wrapv|trapv|permissive|exceptions|common|(un)?signed-char))");
  return word == compiled_file || (RE2::FullMatch(word, known) && word != "-gsplit-dwarf");
}

struct Object {
  Compiled compiled;
  std::string content;
  /// A precompiled header may have changed the messages, and so may have made the failure.
  bool is_doubtful = false;
};

void store_object(const Object& object, const fs::path& folder) {
  const Compiled& compiled = object.compiled;
  if (compiled.succeeded) write_file(folder / object_file, object.content);
  if (object.is_doubtful) write_file(folder / doubt_mark, "");
  write_file(folder / messages_file, compiled.messages);
  write_file(folder / headers_file, compiled.listed.headers);
  write_file(folder / milliseconds_file, std::to_string(std::lround(compiled.cpu.count() * 1000)));
}

Object object_in(const fs::path& folder) {
  const bool succeeded = fs::exists(folder / object_file);
  const auto milliseconds = parse_integer(read_file(folder / milliseconds_file)).value_or(0);
  return {{.succeeded = succeeded,
           .listed = {.headers = read_file(folder / headers_file)},
           .messages = read_file(folder / messages_file),
           .cpu = std::chrono::milliseconds(milliseconds)},
          succeeded ? read_file(folder / object_file) : "",
          fs::exists(folder / doubt_mark)};
}

void add_step(Compiled& all, const Compiled& step) {
  all.succeeded = all.succeeded && step.succeeded;
  all.was_stopped = all.was_stopped || step.was_stopped;
  all.listed.headers += step.listed.headers;
  all.listed.libraries += step.listed.libraries;
  all.listed.may_lack_a_file = all.listed.may_lack_a_file || step.listed.may_lack_a_file;
  all.messages += step.messages;
  all.cpu += step.cpu;
}

class SeparateBuild {
 public:
  SeparateBuild(const StepRunner& runner, PrecompiledOpenings& openings)
      : runner_(runner), openings_(openings), unit_(runner.plan.unit), plain_(runner.plan) {
    plain_.prebuilt_folder.reset();
  }

  std::optional<Compiled> build_into(const fs::path& folder) {
    std::optional<Compiled> compiled = attempt(folder);
    if (compiled && !compiled->succeeded && has_doubt_) {
      allows_doubt_ = false;
      compiled = attempt(folder);
    }
    return compiled;
  }

 private:
  Object run(Step step) const {
    Object object;
    object.compiled = runner_.run(
        std::move(step), [&](const Fd& result) { object.content = result.read(result.size()); });
    return object;
  }

  Object run_precompiled(const std::string& source, Step step) const {
    const BuildPlan& plan = runner_.plan;
    const bool has_whole_library =
        plan.prebuilt_folder &&
        leading_headers(unit_.files.at(source).content) == Words{whole_standard_library};
    const bool is_precompiled = !has_whole_library && openings_.apply(runner_, source, step);
    if (!is_precompiled) step.command = plan.to_compile_alone(source, runner_.listing);
    Object object = run(std::move(step));
    object.is_doubtful =
        (is_precompiled || plan.prebuilt_folder) && may_show_precompiling(object.compiled.messages);
    return object;
  }

  std::optional<Object> stored_object(const std::string& source, const Step& step,
                                      bool may_precompile) const {
    const std::string key = Key("object 1")
                                .add("step", runner_.key_of(step))
                                .add("precompiled", may_precompile ? "maybe" : "no")
                                .digest();
    Object made;
    const auto entry = runner_.obtain(key, [&](const fs::path& folder) {
      made = may_precompile ? run_precompiled(source, step) : run(step);
      store_object(made, folder);
      return made.compiled;
    });
    if (made.compiled.was_stopped) return made;
    if (!entry || !runner_.suits_unit(*entry, step.seen)) return std::nullopt;
    return object_in(entry->folder);
  }

  Object object_of(const std::string& source, bool is_c) const {
    Step step{plain_.to_compile_alone(source, runner_.listing),
              files_seen_by(unit_, source, unit_.files.at(source).content)};
    std::optional<Object> object;
    if (!look_beyond_themselves(step.seen)) {
      object = stored_object(source, step, !is_c && plain_.can_precompile());
      if (object && object->is_doubtful && !allows_doubt_)
        object = stored_object(source, step, false);
    }
    return object ? std::move(*object) : run({std::move(step.command), unit_.files});
  }

  bool is_near_a_limit(const Compiled& all) const {
    return all.was_stopped || all.cpu > runner_.time_allowed() ||
           all.messages.size() > most_messages.count;
  }

  // As in one run, an error in a C source ends the build, and one in any other ends only that.
  std::optional<Compiled> attempt(const fs::path& folder) {
    Compiled all{.succeeded = true};
    SourceFiles objects;
    const auto add = [&](const std::string& source, bool is_c) {
      Object object = object_of(source, is_c);
      add_step(all, object.compiled);
      has_doubt_ = has_doubt_ || object.is_doubtful;
      std::string name = fmt::format(".c{}.o", objects.size());
      objects[name] = {std::move(object.content)};
      return name;
    };
    Words names;
    for (const std::string& source : unit_.c_sources) {
      if (all.succeeded && !is_near_a_limit(all)) names.push_back(add(source, true));
    }
    const std::ptrdiff_t c_objects = std::ssize(names);
    for (const std::string& source : all.succeeded ? unit_.sources : Words()) {
      if (!is_near_a_limit(all)) names.insert(names.end() - c_objects, add(source, false));
    }
    if (is_near_a_limit(all)) return std::nullopt;
    if (all.succeeded) {
      const Compiled linked =
          compile(runner_.sandbox, unit_, plain_.to_link(std::move(names), runner_.listing),
                  runner_.request, folder, objects);
      if (linked.was_stopped) return std::nullopt;
      add_step(all, linked);
    }
    all.diagnostics = trim_diagnostics(all.messages);
    if (!all.succeeded && all.diagnostics.empty()) return std::nullopt;
    return all;
  }

  const StepRunner& runner_;
  PrecompiledOpenings& openings_;
  const Unit& unit_;
  /// The runner's plan without a precompiled header.
  BuildPlan plain_;
  bool allows_doubt_ = true;
  bool has_doubt_ = false;
};

}  // namespace

bool can_build_separately(const BuildPlan& plan, const InputListing& listing) {
  const Unit& unit = plan.unit;
  if (unit.purpose != Purpose::driven || linkage_of(unit.language) != Linkage::c ||
      unit.sources.empty() || listing.flags.empty()) {
    return false;
  }
  const Words words =
      BuildPlan{unit, plan.tools, plan.is_checked}.to_compile_alone("a", listing).arguments;
  // The last two are "-c" and the source.
  return words.front() == plan.tools.tool && std::ranges::count(words, compiled_file) == 1 &&
         std::all_of(words.begin() + 1, words.end() - 2, means_the_same_separately);
}

std::optional<Compiled> build_separately(const StepRunner& runner, PrecompiledOpenings& openings,
                                         const fs::path& folder) {
  return SeparateBuild(runner, openings).build_into(folder);
}

}  // namespace judge
