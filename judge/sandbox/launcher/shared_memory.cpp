#include "sandbox/launcher/shared_memory.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "sandbox/launcher/scratch_folder.hpp"

namespace judge {

bool shares_page_by_page() {
  const std::string settings = "/sys/kernel/mm/transparent_hugepage/";
  std::vector<std::string> sizes = names_in(AT_FDCWD, settings.c_str());
  sizes.emplace_back(".");
  return access("/sys/kernel/mm", F_OK) == 0 &&
         std::ranges::all_of(sizes, [&](const std::string& size) {
           const std::string choices = read_kernel_file(settings + size + "/shmem_enabled");
           const std::string chosen = choices.substr(choices.find('[') + 1);
           return chosen.empty() || chosen.starts_with("never") || chosen.starts_with("deny") ||
                  chosen.starts_with("inherit");
         });
}

void SharedMemory::expect(pid_t thread, Bytes size) {
  const std::uint64_t page = sysconf(_SC_PAGESIZE);
  size.count = (std::min(size, beyond_any_cap).count + page - 1) / page * page;
  if (const auto before = expected_.find(thread);
      before == expected_.end() || before->second.size != size) {
    // What was mapped so far must not be taken for this one.
    measure(list_processes());
    expected_[thread] = {size};
  }
  ++expected_[thread].count;
  ever_mapped_ = ever_mapped_ + size;
}

Bytes SharedMemory::measure(const std::vector<Process>& processes) {
  if (ever_mapped_.count == 0) return {};
  if (std::ranges::any_of(processes, is_closed_to_us)) return ever_mapped_;
  std::map<std::uint64_t, Bytes> extents;
  std::set<pid_t> threads;
  for (const Process& process : processes) {
    threads.insert(process.threads.begin(), process.threads.end());
    for (const Mapping& mapping : deleted_mappings(process)) {
      if (mapping.path != "/dev/zero" && mapping.path != "/anon_hugepage") continue;
      extents[mapping.inode] = std::max(extents[mapping.inode], mapping.extent);
    }
  }

  Bytes largest_expected;
  for (const auto& [thread, latest] : expected_) {
    largest_expected = std::max(largest_expected, latest.size);
  }
  Bytes total;
  for (const auto& [inode, extent] : extents) {
    const auto [known, is_new] = sizes_.emplace(inode, std::max(extent, largest_expected));
    total = total + known->second;
    const auto maker =
        std::ranges::find(expected_, extent, [](const auto& entry) { return entry.second.size; });
    if (is_new && maker != expected_.end() && --maker->second.count == 0) expected_.erase(maker);
  }
  std::erase_if(expected_, [&](const auto& entry) { return !threads.contains(entry.first); });
  return total;
}

}  // namespace judge
