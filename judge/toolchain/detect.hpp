// Which language a set of files is written in.
#pragma once

#include "toolchain/language.hpp"
#include "toolchain/sources.hpp"

namespace judge {

/// The language's own spelling of the file's extension, if it is one of its extensions.
std::optional<std::string> extension_in(const Language& language, const fs::path& name);

/// That of a submission of headers alone, which the problem's own sources include; or null.
const Language* language_of_headers(const std::map<std::string, fs::path>& includes,
                                    const LanguageTable& table);

/// Throws Unbuildable unless one language results, or MissingLanguage if the table lacks it.
const Language& detect_language(const SourceFiles& files, const BuildRequest& request,
                                const LanguageTable& table);

}  // namespace judge
