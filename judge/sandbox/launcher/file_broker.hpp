// Landlock can refuse to open a file, but cannot hide it, guard its mode and times, or put another
// in its place. The broker does those.
//
// A call that Landlock governs goes ahead, unless it names a substitute such as /tmp. Any other is
// never let through: the broker makes it on the very file that it has checked, so that the program
// cannot swap the path in between. For that reason programs get no O_PATH descriptor either, which
// Landlock would grant for any file.
#pragma once

#include <future>
#include <list>

#include "sandbox/launcher/deleted_files.hpp"
#include "sandbox/launcher/file_calls.hpp"
#include "sandbox/launcher/file_view.hpp"
#include "sandbox/launcher/partial_folders.hpp"
#include "sandbox/launcher/supervised_call.hpp"

namespace judge {

/// Answers the file calls of one run.
class FileBroker {
 public:
  FileBroker(const FileView& view, ScratchFolder& scratch, DeletedFiles& deleted, RunReport& report)
      : view_(view),
        scratch_(scratch),
        deleted_(deleted),
        report_(report),
        partial_folders_(view, scratch) {}
  FileBroker(const FileBroker&) = delete;
  FileBroker& operator=(const FileBroker&) = delete;
  /// The run's processes must have ended.
  ~FileBroker();

  void answer(SupervisedCall call, const FileCall& kind);

 private:
  struct Request;
  struct WaitingOpen {
    Fd pipe;
    fs::path path;
    std::future<void> done;
  };

  Location locate(const SupervisedCall& call, FileCall::Naming naming, int index, int flags) const;
  Answer carry_out(Request& request);
  Answer open(const Request& request);
  void open_named_pipe(Request request);
  Answer inspect(const Request& request) const;
  Answer enter(const Request& request);
  Answer change_entries(const Request& request) const;
  Answer change_file(const Request& request);
  Fd folder_to_change(const Location& entry) const;

  const FileView& view_;
  ScratchFolder& scratch_;
  DeletedFiles& deleted_;
  RunReport& report_;
  PartialFolders partial_folders_;
  std::list<WaitingOpen> waiting_;
};

}  // namespace judge
