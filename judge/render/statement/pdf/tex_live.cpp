#include "render/statement/pdf/tex_live.hpp"

#include <csignal>
#include <utility>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "render/statement/statement.hpp"
#include "render/statement/tools.hpp"

namespace judge {
namespace {

constexpr std::string_view statement_class =
#include "render/statement/pdf/embedded/statement.cls.inc"
    ;

constexpr std::string_view least_tex_live = "texlive-latex-base texlive-fonts-recommended";

// Carries a failed run out of the cache, which then stores nothing.
struct FailedRun : std::exception {
  explicit FailedRun(TexRun failed) : run(std::move(failed)) {}
  TexRun run;
};

// Debian keeps TeX's settings and formats outside /usr. TeX Live's own installer puts a program
// in YEAR/bin/PLATFORM, and the rest in YEAR and beside it.
std::vector<fs::path> trees_of(const fs::path& program) {
  const fs::path year = fs::canonical(program).parent_path().parent_path().parent_path();
  if (fs::exists(year / "texmf-dist")) return {year, year.parent_path() / "texmf-local", program};
  return {"/etc/texmf", "/var/lib/texmf", "/usr/local/share/texmf", program};
}

// Installing or updating a package rewrites the lists of files, or the formats.
std::string installation_stamp() {
  const fs::path program = installed_tool("pdflatex", least_tex_live);
  std::string stamp = file_stamp(fs::canonical(program));
  for (const fs::path& tree : trees_of(program)) {
    for (const char* file : {"ls-R", "ls-R-TEXLIVEDIST", "ls-R-TEXMFMAIN", "texmf-dist/ls-R",
                             "web2c/pdftex/pdflatex.fmt", "texmf-var/web2c/pdftex/pdflatex.fmt"}) {
      stamp += file_stamp(tree / file) + '\n';
    }
  }
  return stamp;
}

RunRequest pdflatex_request(const std::vector<std::string>& last_arguments, const FileSet& files) {
  std::vector<std::string> arguments{"pdflatex", "-no-shell-escape", "-interaction=batchmode",
                                     "-halt-on-error", "-file-line-error"};
  arguments.insert(arguments.end(), last_arguments.begin(), last_arguments.end());
  RunRequest request = tool_request(std::move(arguments), files, least_tex_live);
  request.command.environment = {
      "openin_any=p",    "openout_any=p",        "MKTEXTFM=0",     "MKTEXPK=0",
      "MKTEXFMT=0",      "max_print_line=10000", "error_line=254", "half_error_line=238",
      "TFMFONTS=fonts:", "ENCFONTS=fonts:",      "TTFONTS=fonts:"};
  return request;
}

// Keeps main.log and the other `outputs` in `folder`. Throws FailedRun.
void run_into(Engine& engine, RunRequest request, const fs::path& folder,
              const std::vector<std::string>& outputs) {
  std::string log;
  bool is_complete = true;
  request.collect = [&](const Scratch& scratch, const Outcome&) {
    if (const auto file = scratch.open("main.log")) log = file->read(mib(16));
    for (const std::string& name : outputs) {
      const auto file = scratch.open(name);
      if (file) write_file(folder / name, *file);
      is_complete = is_complete && file;
    }
  };
  const Outcome outcome = engine.sandbox.run(request);
  if (!outcome.exited_with(0) || !is_complete) {
    throw FailedRun({.failure = outcome.exited_with(0) ? "wrote no page" : describe_ending(outcome),
                     .was_stopped = outcome.stop != Stop::none || outcome.signal == SIGKILL,
                     .log = log + outcome.errors});
  }
  write_file(folder / "main.log", log);
}

CacheEntry compiled_class(Engine& engine, const Key& key, const std::string& preamble) {
  return engine.cache.obtain(key.digest(), [&](const fs::path& folder) {
    const FileSet files{{"statement.cls", std::string(statement_class)},
                        {"main.tex", "\\documentclass{statement}\n" + preamble + "\\dump\n"}};
    run_into(engine, pdflatex_request({"-ini", "&pdflatex", "main.tex"}, files), folder,
             {"main.fmt"});
  });
}

}  // namespace

RunRequest tool_request(std::vector<std::string> arguments, const FileSet& files,
                        std::string_view packages) {
  const fs::path program = installed_tool(arguments.at(0), packages);
  arguments[0] = program;
  return {.command = {.arguments = std::move(arguments), .readable = trees_of(program)},
          .limits = {.cpu = Seconds(30), .memory = gib(1), .scratch = mib(256)},
          .prepare = [&files](const Scratch& scratch) {
            for (const auto& [name, content] : files) scratch.write(name, content);
          }};
}

TexRun run_pdflatex(Engine& engine, const TexJob& job) {
  Key format_key("tex format 1");
  format_key.add("installation", installation_stamp())
      .add("class", statement_class)
      .add("preamble", job.compiled_preamble);
  Key key("tex run 1");
  key.add("format", format_key.digest());
  if (job.fonts) key.add("fonts", job.fonts->folder.filename().native());
  for (const auto& [name, content] : job.files) key.add(name, sha256(content));

  const auto typeset = [&](const fs::path& folder) {
    const CacheEntry format = compiled_class(engine, format_key, job.compiled_preamble);
    RunRequest request = pdflatex_request({"-fmt=main", "main.tex"}, job.files);
    request.command.readable.push_back(format.folder);
    if (job.fonts) request.command.readable.push_back(job.fonts->folder);
    request.prepare = [&, write_files = request.prepare](const Scratch& scratch) {
      write_files(scratch);
      scratch.link("main.fmt", format.folder / "main.fmt");
      if (job.fonts) scratch.link("fonts", job.fonts->folder);
    };
    run_into(engine, std::move(request), folder, {"main.pdf", "main.aux"});
  };
  try {
    const CacheEntry entry = engine.cache.obtain(key.digest(), typeset);
    return {.log = read_file(entry.folder / "main.log"),
            .pdf = read_file(entry.folder / "main.pdf", mib(256)),
            .aux = read_file(entry.folder / "main.aux")};
  } catch (const FailedRun& failed) {
    return failed.run;
  }
}

}  // namespace judge
