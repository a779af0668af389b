// Does what a page of docs/tutorials says, in an empty folder.
//
// A block marked `sh` is run. A block with no mark is what was printed, where a line of "..."
// stands for any lines. Any other block is saved, if the text before it ends with "`NAME`:".
#pragma once

#include <deque>

#include "support/command.hpp"

namespace judge::test {

class Tutorial {
 public:
  /// `name` is such as "teacher".
  explicit Tutorial(const std::string& name);
  Tutorial(const Tutorial&) = delete;
  Tutorial& operator=(const Tutorial&) = delete;
  /// Fails the test if a block has not been followed.
  ~Tutorial();

  /// Goes on to the end of the step with that number. A command that only Ctrl-C ends is left
  /// running, until the next such command.
  void follow_through(int step);

  const std::string& text() const { return text_; }
  /// Within the reader's present folder.
  fs::path path_of(const fs::path& name) const { return directory_ / name; }
  /// The last block that was neither run nor saved.
  const std::string& text_to_paste() const { return text_to_paste_; }
  /// What the running server has printed as its address.
  std::string address() const;

 private:
  struct Block {
    int step = 0;
    std::string language;
    std::string file;
    std::string content;
  };

  std::vector<std::string> shell_for(const std::string& script) const;
  void run(const std::string& script);
  void start(std::string script);
  void stop();
  void expect_output(const std::string& shown);

  std::string text_;
  std::deque<Block> blocks_;
  Folder home_;
  Folder notes_;
  fs::path directory_ = home_.path();
  std::string text_to_paste_;
  /// Of the last command, unless that is still running.
  std::optional<std::string> output_;
  int running_ = 0;
};

}  // namespace judge::test
