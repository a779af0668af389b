#pragma once

#include <string>

namespace judge {

/// Such as "k7mq-x3vd-9hte": 59 random bits that are easy to type from paper.
std::string random_password_text();

}  // namespace judge
