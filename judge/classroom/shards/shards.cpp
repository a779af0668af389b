#include "classroom/shards/shards.hpp"

#include <utility>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "problem/identity.hpp"

namespace judge {
namespace {

std::string job_digest(Cache& cache, const Classroom& classroom) {
  Key key("grading job 2");
  for (const Problem& problem : classroom.problems) {
    key.add("problem", identity_of(problem, by_content(cache)));
  }
  for (const Student& student : classroom.students) {
    key.add("student", student.id);
    for (const Work& work : student.work) key.add("program", work.digest);
  }
  return key.digest();
}

// The file is a line "<job> K/N", and then each result as a line with its size and its bytes.
class ShardReader {
 public:
  explicit ShardReader(fs::path file) : file_(std::move(file)), opened_(Fd::open(file_)) {}

  std::string line() {
    const std::string text = opened_.read(Bytes{128}, offset_);
    const std::size_t end = text.find('\n');
    if (end == std::string::npos) damaged();
    offset_ += end + 1;
    return text.substr(0, end);
  }

  SubmissionResult result() {
    const auto size = static_cast<std::uint64_t>(parse_integer(line()).value_or(0));
    if (size > opened_.size().count) damaged();
    std::optional<SubmissionResult> decoded =
        decode<SubmissionResult>(opened_.read({size}, offset_));
    if (!decoded) damaged();
    offset_ += size;
    return std::move(*decoded);
  }

  [[noreturn]] void damaged() const {
    throw Error("{}: is damaged, or from another version; run that shard again", file_.native());
  }

 private:
  fs::path file_;
  Fd opened_;
  std::uint64_t offset_ = 0;
};

Shard merge_shard(const fs::path& file, const std::string& job, Classroom& classroom) {
  ShardReader reader(file);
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
      if (shard.holds(i) && !work.digest.empty()) work.set_result(reader.result());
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
      const std::string bytes = encode(work.result.value().load());
      staged.fd().write(std::to_string(bytes.size()) + '\n' + bytes);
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
