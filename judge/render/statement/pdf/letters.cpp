#include "render/statement/pdf/letters.hpp"

#include <set>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "render/statement/pdf/tex_text.hpp"

namespace judge {
namespace {

constexpr int block_size = 256;
// pdfTeX finds no later character in a TrueType font.
constexpr int last_code = 0xFFFF;
constexpr int first_ideograph = 0x2E80;

// LaTeX sets these well: Latin-1, spaces, dashes, quotation marks and the like.
bool is_left_to_latex(int code) {
  return code < block_size || (code >= 0x2000 && code <= 0x202F) || code == 0xFEFF;
}

// By the names under which statement.cls looks for them.
std::map<std::string, fs::path> installed_faces() {
  std::map<std::string, std::string> faces{{"DejaVuSerif.ttf", "serifsymbols"},
                                           {"DejaVuSansMono.ttf", "monosymbols"},
                                           {"DejaVuSans.ttf", "symbols"},
                                           {"DroidSansFallbackFull.ttf", "ideographs"}};
  using Names = std::initializer_list<std::pair<std::string, std::string>>;
  for (const auto& [family, face] : Names{{"Serif", "serif"}, {"Sans", "sans"}, {"Mono", "mono"}}) {
    for (const auto& [cut, style] : Names{{"Regular", ""},
                                          {"Bold", "bold"},
                                          {"Italic", "italic"},
                                          {"BoldItalic", "bolditalic"}}) {
      faces[fmt::format("Liberation{}-{}.ttf", family, cut)] = face + style;
    }
  }
  std::map<std::string, fs::path> installed;
  std::error_code no_fonts;
  for (const auto& entry : fs::recursive_directory_iterator(
           "/usr/share/fonts", fs::directory_options::skip_permission_denied, no_fonts)) {
    const auto face = faces.find(entry.path().filename());
    if (face == faces.end()) continue;
    // Of two releases of a font, the later one's folder sorts last.
    installed[face->second] = std::max(installed[face->second], entry.path());
  }
  return installed;
}

std::string encoding_of(int block) {
  std::string encoding = fmt::format("/Block{:02X} [\n", block);
  for (int slot = 0; slot < block_size; ++slot) {
    encoding += fmt::format("/uni{:02X}{:02X}\n", block, slot);
  }
  return encoding + "] def\n";
}

// Writes metrics for each block in which a face has characters, and fonts.tex, which lists them.
void cut_into_blocks(Engine& engine, const std::map<std::string, fs::path>& faces,
                     const std::set<int>& blocks, const fs::path& folder) {
  FileSet files;
  for (const int block : blocks) {
    files["blocks.sfd"] += fmt::format("{0:02X} 0x{0:02X}00_0x{0:02X}FF\n", block);
    write_file(folder / fmt::format("judge-{:02X}.enc", block), encoding_of(block));
  }
  std::string list;
  for (const auto& installed : faces) {
    const std::string name = "judge-" + installed.first;
    RunRequest request = tool_request({"ttf2tfm", installed.second, "-q", name + "@blocks@"}, files,
                                      "texlive-binaries");
    request.collect = [&](const Scratch& scratch, const Outcome&) {
      for (const int block : blocks) {
        const std::string metrics = fmt::format("{}{:02X}.tfm", name, block);
        const auto file = scratch.open(metrics);
        if (!file) continue;
        write_file(folder / metrics, *file);
        list += fmt::format("\\JudgeFont{{{}}}{{{:02X}}}\n", installed.first, block);
        if (!fs::exists(folder / (name + ".ttf"))) {
          fs::copy_file(installed.second, folder / (name + ".ttf"));
        }
      }
    };
    if (const Outcome outcome = engine.sandbox.run(request); !outcome.exited_with(0)) {
      throw Error("ttf2tfm {} on {}: {}", describe_ending(outcome), installed.second.native(),
                  outcome.errors);
    }
  }
  write_file(folder / "fonts.tex", list);
}

}  // namespace

std::string provide_letters(Engine& engine, TexJob& job) {
  std::map<int, std::string_view> letters;
  for (const auto& [name, content] : job.files) {
    if (name.starts_with("picture-") || name.ends_with(".pdf")) continue;
    for (const Character& character : characters_of(content)) {
      if (character.code > 0x7F) letters[character.code] = character.bytes;
    }
  }
  std::string tex;
  // The listings package takes each byte for a letter, unless it is told of the whole.
  std::string literals;
  std::set<int> blocks;
  for (const auto& [code, bytes] : letters) {
    literals += fmt::format("{{{}}}{{{{\\JudgeCharacter{{{}}}{{{:04X}}}}}}}1\n", bytes,
                            tex_hex(bytes), code);
    if (is_left_to_latex(code) || code > last_code) continue;
    blocks.insert(code / block_size);
    tex += fmt::format("\\JudgeLetter{{{}}}{{{:02X}}}{{{:02X}}}\n", bytes, code / block_size,
                       code % block_size);
  }
  if (!literals.empty()) tex += "\\ifdefined\\lstset\\lstset{literate=" + literals + "}\\fi\n";
  if (blocks.empty()) return tex;

  const auto faces = installed_faces();
  Key key("tex fonts 1");
  for (const auto& [face, file] : faces) key.add(face, file_stamp(file));
  for (const int block : blocks) key.add("block", std::to_string(block));
  job.fonts = engine.cache.obtain(key.digest(), [&](const fs::path& folder) {
    cut_into_blocks(engine, faces, blocks, folder);
  });
  return read_file(job.fonts->folder / "fonts.tex") + tex;
}

std::string remedy_for_letter(int code) {
  const auto faces = installed_faces();
  std::string packages;
  if (code >= first_ideograph) {
    if (!faces.contains("ideographs")) packages = " fonts-droid-fallback";
  } else {
    if (!faces.contains("serif")) packages = " fonts-liberation";
    if (!faces.contains("symbols")) packages += " fonts-dejavu-core";
  }
  if (packages.empty() || code > last_code) return "write it another way, or use a picture";
  return "a font may have it; on Debian: apt install" + packages;
}

}  // namespace judge
