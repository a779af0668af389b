// Walks data/, giving each case the settings of the folders above it and its own.
#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "problem/formats/icpc/entries.hpp"
#include "problem/formats/icpc/keys.hpp"
#include "problem/formats/icpc/package.hpp"

namespace judge::icpc {
namespace {

constexpr std::size_t most_data_entries = 1'000'000;
constexpr int deepest_data_folder = 16;

// A case's own .yaml takes those before `max_score`.
constexpr auto data_keys = std::to_array<std::string_view>({"args",
                                                            "input_validator_args",
                                                            "input_validator_flags",
                                                            "output_validator_args",
                                                            "output_validator_flags",
                                                            "answer_validator_args",
                                                            "input_visualizer_args",
                                                            "output_visualizer_args",
                                                            "full_feedback",
                                                            "hint",
                                                            "description",
                                                            "max_score",
                                                            "score_aggregation",
                                                            "require_pass",
                                                            "static_validation_score",
                                                            "static_validator_args",
                                                            "static_validation",
                                                            "scoring",
                                                            "on_reject",
                                                            "grading",
                                                            "grader_flags",
                                                            "accept_score",
                                                            "reject_score",
                                                            "range"});
constexpr std::span<const std::string_view> case_keys(data_keys.begin(),
                                                      std::ranges::find(data_keys, "max_score"));

/// The files that share a base name, by their ending in lower case, such as ".in.statement".
using Companions = std::map<std::string, fs::path>;

/// The cases and folders directly in one folder, in judging order.
struct DataListing {
  struct Item {
    std::string name;
    bool is_folder = false;
  };
  std::vector<Item> items;
  std::map<std::string, Companions> files;
};

std::map<std::string, std::vector<std::string>> arguments_by_validator(const Yaml& node) {
  if (!node.is_map()) return {{"", words_of(node)}};
  if (node["name"] && node.has("flags")) return {{node["name"].text(), words_of(node["flags"])}};
  std::map<std::string, std::vector<std::string>> arguments;
  for (const auto& [name, value] : node.entries()) arguments[name.text()] = words_of(value);
  return arguments;
}

/// What follows the name of the case in that of its file.
std::string ending_of(const fs::path& file) {
  const bool is_substitute = name_matches(file, {"*.statement", "*.download"});
  return (is_substitute ? file.stem().extension().native() : "") + file.extension().native();
}

TestCase::Shown substitutes_among(const Companions& files) {
  const auto first_of = [&](std::initializer_list<const char*> endings) -> std::optional<fs::path> {
    for (const char* ending : endings) {
      if (files.contains(ending)) return files.at(ending);
    }
    return std::nullopt;
  };
  return {.input = first_of({".in.statement", ".in.download"}),
          .answer = first_of({".ans.statement", ".ans.download", ".out"}),
          .interaction = first_of({".interaction"})};
}

class DataWalker {
 public:
  DataWalker(Problem& problem, const Declared& declared) : problem_(problem), declared_(declared) {}

  std::vector<DataFolder> walk() {
    const auto data = find_inside(problem_.root, "data");
    TestCase defaults{.output_validator_arguments = declared_.validator_arguments};
    if (!data) return {declared_.is_flat ? walk_root(defaults) : DataFolder{}};
    data_ = *data;
    folders_.push_back(open_folder("", defaults));
    const DataListing listing = list(data_);
    for (const auto& item : listing.items) {
      if (item.is_folder) {
        walk_top_folder(item.name, defaults);
      } else {
        strays_.push_back(
            fmt::format("data/{}.in is not judged; move it to data/secret/", item.name));
      }
    }
    check_settings_files(listing);
    // Beside secret cases these are leftovers. With none, they are what was meant to count.
    if (!strays_.empty() && std::ranges::all_of(problem_.cases, &TestCase::is_sample) &&
        !fs::exists(problem_.root / "generators/generators.yaml")) {
      throw Error("{}/{}", problem_.root.native(), strays_.front());
    }
    std::ranges::move(strays_, std::back_inserter(problem_.warnings));
    return std::move(folders_);
  }

 private:
  using Kind = ValidatorCase::Kind;

  DataFolder walk_root(const TestCase& defaults) {
    DataFolder folder;
    DataListing listing = list(problem_.root);
    for (const auto& item : listing.items) {
      if (!item.is_folder)
        add_member(folder, "secret/" + item.name, listing.files[item.name], defaults);
    }
    warn_of_lone_answers(listing);
    return folder;
  }

  void walk_top_folder(const std::string& name, TestCase defaults) {
    const std::string role = lowercase(name);
    if (declared_.has_only_samples && role != "sample") return;
    if (role == "sample" || role == "secret") {
      defaults.is_sample = role == "sample";
      defaults.full_feedback = defaults.full_feedback || defaults.is_sample;
      const std::size_t index = walk_folder(name, defaults, std::nullopt, 1);
      auto& members = folders_[0].members;
      members.insert(defaults.is_sample ? members.begin() : members.end(), {true, index});
    } else if (role == "invalid_input" || role == "invalid_inputs" || role == "bad") {
      walk_folder(name, defaults, Kind::invalid_input, 1);
    } else if (role == "invalid_output" || role == "invalid_outputs") {
      walk_folder(name, defaults, Kind::invalid_output, 1);
    } else if (role == "valid_output" || role == "valid_outputs") {
      walk_folder(name, defaults, Kind::valid_output, 1);
    } else if (!role.starts_with("invalid_answer") && role != "testing_tool_test" &&
               role != "fuzz") {
      strays_.push_back(fmt::format(
          "data/{}/ is not judged; cases belong in data/sample/ and data/secret/", name));
    }
  }

  /// With a `kind` the folder tests the validators, and is left out of the result.
  std::size_t walk_folder(const std::string& name, TestCase defaults, std::optional<Kind> kind,
                          int depth) {
    if (depth > deepest_data_folder) {
      throw Error("{}: folders nest more than {} deep; look for a link that forms a loop",
                  (data_ / name).native(), deepest_data_folder);
    }
    DataFolder folder = open_folder(name, defaults);
    DataListing listing = list(data_ / name);
    for (const auto& item : listing.items) {
      const std::string full_name = name + "/" + item.name;
      if (item.is_folder) {
        folder.members.push_back({true, walk_folder(full_name, defaults, kind, depth + 1)});
        continue;
      }
      const Companions& files = listing.files[item.name];
      if (kind) {
        add_validator_case(*kind, make_case(full_name, files, defaults), files);
      } else {
        add_member(folder, full_name, files, defaults);
      }
    }
    if (kind) return 0;
    warn_of_lone_answers(listing);
    check_settings_files(listing);
    folders_.push_back(std::move(folder));
    return folders_.size() - 1;
  }

  DataListing list(const fs::path& folder) {
    DataListing listing;
    for (const auto& entry : visible_entries(folder)) {
      if (++entries_seen_ > most_data_entries) {
        throw Error("{}: holds more than {} files", data_.native(), most_data_entries);
      }
      const fs::path& path = entry.path();
      if (entry.is_symlink()) require_inside(path, problem_.root);
      const std::string name = path.filename();
      const std::string extension = lowercase(ending_of(path));
      const std::string base = name.substr(0, name.size() - extension.size());
      if (entry.is_directory() && extension != ".files") {
        listing.items.push_back({name, true});
        continue;
      }
      if (!listing.files[base].emplace(extension, path).second) {
        throw Error("{}: another file's name differs only in letter case; remove one",
                    path.native());
      }
      if (extension == ".in") listing.items.push_back({base, false});
    }
    // Legacy juries saw their cases sorted with the extension on, which puts a-b before a.
    if (declared_.version != Version::legacy) {
      std::ranges::stable_sort(listing.items, {}, &DataListing::Item::name);
    }
    return listing;
  }

  DataFolder open_folder(const std::string& name, TestCase& defaults) {
    DataFolder folder{.name = name};
    for (const char* file_name : {"test_group.yaml", "testdata.yaml"}) {
      const auto file = find_inside(problem_.root, data_ / name / file_name);
      if (!file) continue;
      if (!folder.settings_file.empty()) {
        problem_.warnings.push_back(file->native() + " gives way to test_group.yaml; remove it");
        break;
      }
      folder.settings_file = *file;
      folder.settings = apply_settings(*file, data_keys, defaults);
    }
    return folder;
  }

  Yaml apply_settings(const fs::path& file, std::span<const std::string_view> known,
                      TestCase& test) {
    Yaml settings =
        apply_case_settings(problem_, declared_, read_text(file, Yaml::size_limit), file, test);
    note_unknown_keys(problem_, settings, known);
    if (const Yaml& by_name = settings["input_validator_args"]; by_name.is_map()) {
      warn_of_unknown_validators(by_name);
    }
    return settings;
  }

  void warn_of_unknown_validators(const Yaml& by_name) {
    std::set<std::string> names{"input", "input.yaml", "input_shape"};
    for (const Validator& validator : problem_.input_validators) {
      names.insert({validator.source.name, validator.source.location.stem()});
    }
    for (const auto& [name, arguments] : arguments_by_validator(by_name)) {
      if (names.contains(name)) continue;
      problem_.warnings.push_back(
          fmt::format("{}: there is no input validator \"{}\" to take these", by_name.where(),
                      shorten(name, 60)));
    }
  }

  /// Its content is handed to submissions, so no link in it may leave the package either.
  fs::path checked_files(const fs::path& folder) const {
    if (!fs::is_directory(folder)) throw Error("{}: must be a folder", folder.native());
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
      if (entry.is_symlink()) require_inside(entry.path(), problem_.root);
    }
    return folder;
  }

  TestCase make_case(const std::string& name, const Companions& files, TestCase test) {
    test.name = name;
    test.shown = substitutes_among(files);
    for (const auto& [extension, path] : files) {
      if (extension == ".in") test.input = path;
      if (extension == ".ans") test.answer = path;
      if (extension == ".files") test.files = checked_files(path);
      if (extension == ".hint") test.hint = trim(read_text(path, mib(1)));
      if (extension == ".desc") test.description = trim(read_text(path, mib(1)));
      if (extension == ".yaml" && path.stem() != "testdata" && path.stem() != "test_group") {
        apply_settings(path, case_keys, test);
      }
    }
    return test;
  }

  void add_member(DataFolder& folder, const std::string& name, const Companions& files,
                  const TestCase& defaults) {
    folder.members.push_back({false, problem_.cases.size()});
    TestCase test = make_case(name, files, defaults);
    if (const auto output = files.find(".out"); output != files.end()) {
      if (test.answer) {
        add_validator_case(Kind::valid_output, test, files);
      } else if (declared_.version == Version::legacy) {
        test.answer = output->second;
      }
    }
    if (!test.answer && !problem_.interactor &&
        !fs::exists(problem_.root / "generators/generators.yaml")) {
      problem_.warnings.push_back(
          fmt::format("{}.ans is missing, so that case cannot be passed",
                      test.input.lexically_relative(problem_.root).replace_extension().native()));
    }
    problem_.cases.push_back(std::move(test));
  }

  void add_validator_case(Kind kind, TestCase test, const Companions& files) {
    if (kind == Kind::invalid_input) {
      // In the old data/bad/, a case with an answer is about that answer.
      if (test.answer && test.name.starts_with("bad/")) return;
      problem_.validator_cases.push_back({kind, std::move(test)});
    } else if (!test.answer || !files.contains(".out")) {
      problem_.remarks.push_back(fmt::format("data/{} needs a .ans and a .out file", test.name));
    } else if (!problem_.is_dialogue()) {
      problem_.validator_cases.push_back({kind, std::move(test), files.at(".out")});
    }
  }

  void check_settings_files(const DataListing& listing) {
    for (const auto& [name, files] : listing.files) {
      for (const auto& [ending, file] : files) {
        if (file.filename() == "test_group.yaml" || file.filename() == "testdata.yaml") continue;
        if (name_matches(file, {"test*group.y*ml*", "test*data.y*ml*"}) &&
            name_matches(file, {"*ml", "*ml.txt"}) && !files.contains(".in")) {
          throw Error("{}: is not read under this name; rename it to {}", file.native(),
                      declared_.version == Version::legacy ? "testdata.yaml" : "test_group.yaml");
        }
        if (name_matches(file, {"*.yml", "*.yaml.txt"})) {
          throw Error("{}: is not read under this name; end it in .yaml", file.native());
        }
        if ((ending == ".yaml" || ending == ".files") && files.size() == 1) {
          problem_.warnings.push_back(file.native() + " is not used, as no case has its name");
        }
      }
    }
  }

  void warn_of_lone_answers(const DataListing& listing) {
    for (const auto& [name, files] : listing.files) {
      if (files.contains(".ans") && !files.contains(".in") && !files.contains(".interaction")) {
        problem_.warnings.push_back(
            fmt::format("{} has no .in file, so it is not judged",
                        files.at(".ans").lexically_relative(problem_.root).native()));
      }
    }
  }

  Problem& problem_;
  const Declared& declared_;
  fs::path data_;
  std::vector<DataFolder> folders_;
  /// A message for each case or folder that lies where nothing is judged.
  std::vector<std::string> strays_;
  std::size_t entries_seen_ = 0;
};

}  // namespace

Yaml apply_case_settings(const Problem& problem, const Declared& declared, std::string_view text,
                         const fs::path& file, TestCase& test) {
  // Constants go in first, since a bare {{n}} would parse as a map.
  Yaml settings = Yaml::parse(expand_constants(text, problem.constants), file);
  for (const auto& [key_node, value] : settings.entries()) {
    const std::string& key = key_node.text();
    if (key == "args") {
      test.arguments = words_of(value);
    } else if (key == "input_validator_args" || key == "input_validator_flags") {
      test.input_validator_arguments = arguments_by_validator(value);
    } else if (key == "output_validator_args" || key == "output_validator_flags") {
      if (value.is_map() && !value.has("flags")) value.fail("expected a list of arguments");
      test.output_validator_arguments = declared.validator_arguments;
      std::ranges::copy(words_of(value.is_map() ? value["flags"] : value),
                        std::back_inserter(test.output_validator_arguments));
    } else if (key == "input_visualizer_args") {
      test.input_visualizer_arguments = words_of(value);
    } else if (key == "output_visualizer_args") {
      test.output_visualizer_arguments = words_of(value);
    } else if (key == "full_feedback" && value) {
      test.full_feedback = value.boolean();
    } else if (key == "hint" && value) {
      test.hint = value.text();
    } else if (key == "description" && value) {
      test.description = value.text();
    }
  }
  return settings;
}

std::vector<DataFolder> read_cases(Problem& problem, const Declared& declared) {
  return DataWalker(problem, declared).walk();
}

}  // namespace judge::icpc
