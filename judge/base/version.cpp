#include "base/version.hpp"

#include <elf.h>

#include <cstring>

#include "base/files.hpp"
#include "base/hash.hpp"

namespace judge {
namespace {

template <typename Record>
Record elf_record_at(const Fd& file, std::uint64_t offset) {
  Record record{};
  const std::string bytes = file.read(Bytes{sizeof record}, offset);
  std::memcpy(&record, bytes.data(), bytes.size());
  return record;
}

// The linker's digest of a program, which spares reading all of it.
std::string build_id_or_digest(const Fd& program) {
  const auto header = elf_record_at<Elf64_Ehdr>(program, 0);
  for (std::uint64_t index = 0; index < header.e_phnum; ++index) {
    const auto segment =
        elf_record_at<Elf64_Phdr>(program, header.e_phoff + index * header.e_phentsize);
    if (segment.p_type != PT_NOTE) continue;
    const auto padded = [](std::uint64_t size) { return (size + 3) / 4 * 4; };
    for (std::uint64_t at = segment.p_offset; at < segment.p_offset + segment.p_filesz;) {
      const auto note = elf_record_at<Elf64_Nhdr>(program, at);
      at += sizeof note + padded(note.n_namesz);
      if (note.n_type == NT_GNU_BUILD_ID) return program.read(Bytes{note.n_descsz}, at);
      at += padded(note.n_descsz);
    }
  }
  return sha256(program);
}

}  // namespace

std::string_view judge_version() { return JUDGE_VERSION; }

std::string judge_identity() {
  static const std::string identity = [] {
    Key key("judge 1");
    // The server shares the command's cache, and so its inferred time limits.
    const fs::path program =
        is_helper_program() ? install_prefix() / "bin/judge" : "/proc/self/exe";
    key.add("program", build_id_or_digest(Fd::open(program)));
    const fs::path launcher = install_prefix() / "libexec/judge/judge-launcher";
    if (fs::exists(launcher)) key.add("launcher", build_id_or_digest(Fd::open(launcher)));
    return key.digest();
  }();
  return identity;
}

}  // namespace judge
