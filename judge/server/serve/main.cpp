// The program behind `judge serve`.
//
//   judge-server DESCRIPTOR      (of a file that holds the encoded ServeOptions)
#include <malloc.h>

#include <cstdio>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/interruption.hpp"
#include "base/text.hpp"
#include "server/serve/serve.hpp"

int main(int argc, char** argv) try {
  using namespace judge;
  handle_interruptions({argv, argv + argc});
  // Left to itself, malloc keeps freed memory in an arena for each thread.
  mallopt(M_ARENA_MAX, 2);
  const auto descriptor = argc == 2 ? parse_integer(argv[1]) : std::nullopt;
  const auto options = descriptor
                           ? decode<ServeOptions>(Fd(static_cast<int>(*descriptor)).read(mib(1)))
                           : std::nullopt;
  if (!options) throw Error("this program is started by `judge serve`");
  server::serve(*options);
} catch (const std::exception& error) {
  std::fprintf(stderr, "judge: %s\n", judge::printable(error.what()).c_str());
  return 2;
}
