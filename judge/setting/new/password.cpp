#include "setting/new/password.hpp"

#include <random>
#include <string_view>

namespace judge {

std::string random_password_text() {
  // None of them looks like another.
  constexpr std::string_view letters = "abcdefghjkmnpqrstuvwxyz23456789";
  std::random_device kernel("/dev/urandom");
  std::uniform_int_distribution<std::size_t> place(0, letters.size() - 1);
  std::string text = "xxxx-xxxx-xxxx";
  for (char& letter : text) {
    if (letter == 'x') letter = letters[place(kernel)];
  }
  return text;
}

}  // namespace judge
