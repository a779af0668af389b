#include "classroom/shards/shards.hpp"

#include <utility>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "classroom/record_file.hpp"
#include "problem/identity.hpp"

namespace judge {
namespace {

std::string job_digest(Cache& cache, const Classroom& classroom) {
  Key key("grading job 2");
  for (Problem problem : classroom.problems) {
    // Each machine makes its own record of the model, whose source counts instead.
    for (TestCase& test : problem.cases) {
      if (!problem.submissions.empty()) test.model_record.reset();
    }
    key.add("problem", identity_of(problem, by_content(cache)));
  }
  for (const Student& student : classroom.students) {
    // Overrides may be given between a shard and the merge.
    if (student.origin != Origin::download) continue;
    key.add("student", student.id);
    for (const Work& work : student.work) key.add("program", work.digest);
  }
  return key.digest();
}

// The file is a line "<job> K/N", and then a record for each result.
Shard merge_shard(const fs::path& file, const std::string& job, Classroom& classroom) {
  RecordReader reader(file, "run that shard again");
  const std::vector<std::string> header = split_words(reader.line());
  if (header.size() != 2) reader.damaged();
  if (header[0] != job) {
    throw Error(
        "{}: is a shard of a different job: the problem, its limits, the submissions, "
        "--main or --release differ; run that shard again with this command's options "
        "(and --time-limit, if the problem states none), or delete the file",
        file.native());
  }
  const Shard shard = parse_shard(header[1]);
  for (std::size_t i = 0; i < classroom.students.size(); ++i) {
    for (Work& work : classroom.students[i].work) {
      if (shard.holds(i) && !work.digest.empty()) work.set_result(reader.next<SubmissionResult>());
    }
  }
  return shard;
}

}  // namespace

Shard parse_shard(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, '/');
  const long long number = parts.size() == 2 ? parse_integer(parts[0]).value_or(0) : 0;
  const long long count = parts.size() == 2 ? parse_integer(parts[1]).value_or(0) : 0;
  if (number < 1 || number > count || std::cmp_greater(count, most_shards)) {
    throw Error("the shard is \"{}\"; give K/N, with K from 1 to N and N at most {}", text,
                most_shards);
  }
  return {static_cast<std::size_t>(number), static_cast<std::size_t>(count)};
}

std::vector<fs::path> shard_files(const fs::path& out) {
  std::vector<fs::path> files;
  for (const fs::directory_entry& entry : list_folder(shards_folder(out))) {
    if (entry.path().extension() == ".shard") files.push_back(entry.path());
  }
  return files;
}

fs::path save_shard(Engine& engine, const Classroom& classroom) {
  const Shard shard = classroom.request.shard.value();
  fs::path file = shards_folder(classroom.request.out) / (shard.name() + ".shard");
  AtomicFile staged(file);
  staged.fd().write(
      fmt::format("{} {}/{}\n", job_digest(engine.cache, classroom), shard.number, shard.count));
  for (std::size_t i = 0; i < classroom.students.size(); ++i) {
    for (const Work& work : classroom.students[i].work) {
      if (!shard.holds(i) || work.digest.empty()) continue;
      write_record(staged.fd(), work.result.value().load());
    }
  }
  staged.commit();
  return file;
}

void merge_shards(Engine& engine, Classroom& classroom) {
  const std::string folder = shards_folder(classroom.request.out);
  const std::string job = job_digest(engine.cache, classroom);
  std::vector<bool> present;
  for (const fs::path& file : shard_files(classroom.request.out)) {
    const Shard shard = merge_shard(file, job, classroom);
    if (present.empty()) present.resize(shard.count);
    if (present.size() != shard.count) {
      throw Error(
          "{}: holds shards of different jobs, one in {} parts and one in {}; delete "
          "those of the older",
          folder, present.size(), shard.count);
    }
    present[shard.number - 1] = true;
  }
  if (present.empty()) {
    throw Error("{}: holds no shards; run with --shard K/N, and gather their files there", folder);
  }
  std::vector<std::string> missing;
  for (std::size_t i = 0; i < present.size(); ++i) {
    if (!present[i]) missing.push_back(fmt::format("{}/{}", i + 1, present.size()));
  }
  if (!missing.empty()) {
    throw Error("{}: shards are missing: {}; run each with --shard, and merge again", folder,
                shorten(join(missing, " "), 200));
  }
}

}  // namespace judge
