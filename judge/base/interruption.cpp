#include "base/interruption.hpp"

#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <string_view>

#include "base/temp_dir.hpp"

namespace judge {
namespace {

constexpr std::array ending_signals{SIGINT, SIGTERM, SIGHUP};
constexpr const char* interrupted_option = "--interrupted-by";

// Starting afresh ends every thread at once, so that none meets a half-removed folder and takes
// that for a submission's failure. It also gives up the folders' locks.
void start_afresh_to_clean_up(int signal) {
  execl("/proc/self/exe", "judge", interrupted_option, sigabbrev_np(signal), nullptr);
  raise(signal);
}

}  // namespace

void handle_interruptions(std::span<char*> arguments) {
  const bool was_interrupted =
      arguments.size() == 3 && std::string_view(arguments[1]) == interrupted_option;
  for (const int signal : ending_signals) {
    if (was_interrupted && std::string_view(arguments[2]) == sigabbrev_np(signal)) {
      TempDir::remove_abandoned();
      raise(signal);
    }
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    // Under nohup, a hang-up stays ignored.
    if (action.sa_handler != SIG_DFL) continue;
    action.sa_handler = start_afresh_to_clean_up;
    action.sa_flags = static_cast<int>(SA_NODEFER | SA_RESETHAND);
    sigaction(signal, &action, nullptr);
  }
}

}  // namespace judge
