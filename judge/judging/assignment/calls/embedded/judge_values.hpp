// Writes a C++ value, or an exception, through judge_main.h. Types are told by what they can do,
// so that no large header is needed. It keeps to C++11.
#pragma once
#pragma GCC system_header

#include <cxxabi.h>

#include <exception>
#include <iosfwd>
#include <type_traits>
#include <typeinfo>
#include <utility>

#include "judge_main.h"

namespace judge_values {

/// Of the overloads of put() that fit, that with the highest rank is taken.
template <int rank>
struct Rank : Rank<rank - 1> {};
template <>
struct Rank<0> {};

template <bool condition>
using If = typename std::enable_if<condition>::type;
template <class T>
using Bare = typename std::remove_cv<T>::type;
template <class T, class Other>
using IfSame = If<std::is_same<Bare<T>, Other>::value>;

template <class T>
void write(T&& value);

/// A mangled name, as a programmer writes it.
inline void with_name(char kind, const char* mangled, bool is_leaf) {
  char* name = abi::__cxa_demangle(mangled + (*mangled == '*'), nullptr, nullptr, nullptr);
  judge_keep(name);
  (is_leaf ? judge_leaf : judge_open)(kind, name ? name : mangled, -1);
}

template <class T>
const char* name_of() {
#ifdef __cpp_rtti
  return typeid(T).name();
#else
  return "object";
#endif
}

template <class T>
IfSame<T, bool> put(T& value, Rank<9>) {
  judge_leaf('b', value ? "1" : "0", 1);
}

template <class T>
IfSame<T, char> put(T& value, Rank<9>) {
  const char letter = value;
  judge_leaf('c', &letter, 1);
}

template <class T, unsigned long size>
IfSame<T, char> put(T (&text)[size], Rank<9>) {
  judge_string(text, size);
}

template <class T>
If<std::is_integral<T>::value || std::is_enum<T>::value> put(T& value, Rank<8>) {
  if (sizeof value <= 8) return judge_integer((long long)value, std::is_unsigned<T>::value);
  const bool is_negative = std::is_signed<T>::value && (__int128)value < 0;
  unsigned __int128 rest = is_negative ? -(unsigned __int128)value : (unsigned __int128)value;
  char text[48];
  char* start = text + sizeof text;
  do *--start = char('0' + rest % 10);
  while (rest /= 10);
  if (is_negative) *--start = '-';
  judge_leaf('i', start, text + sizeof text - start);
}

template <class T>
If<std::is_floating_point<T>::value> put(T& value, Rank<8>) {
  judge_real(value, sizeof value == sizeof(float));
}

template <class T>
If<std::is_convertible<T, const char*>::value && std::is_scalar<T>::value> put(T& text, Rank<8>) {
  judge_string(text, -1);
}

template <class T>
If<std::is_pointer<T>::value> put(T& pointer, Rank<7>) {
  judge_pointer((const volatile void*)pointer);
}

/// A smart pointer.
template <class T, class = typename T::element_type>
auto put(T& pointer, Rank<7>) -> If<std::is_pointer<decltype(pointer.get())>::value> {
  judge_leaf(pointer.get() ? 'u' : 'n', pointer.get() ? "pointer" : "", -1);
}

template <class T>
auto put(T& text, Rank<7>)
    -> decltype(IfSame<typename T::traits_type::char_type, char>(), void(text.data())) {
  judge_leaf('s', text.size() ? text.data() : "", text.size());
}

/// An element of a vector<bool>.
template <class T>
auto put(T& bit, Rank<7>) -> decltype(Bare<T>(bit).flip(), If<std::is_convertible<T, bool>{}>()) {
  write(bool(bit));
}

template <class T>
auto put(T& optional, Rank<6>) -> decltype(optional.has_value(), void(*optional)) {
  optional.has_value() ? write(*optional) : judge_leaf('n', "", 0);
}

struct Visitor {
  template <class T>
  void operator()(T& value) const {
    write(value);
  }
};

template <class T>
auto put(T& variant, Rank<6>) -> decltype(void(variant.valueless_by_exception())) {
  visit(Visitor(), variant);
}

template <class T>
void each(char kind, T& items) {
  judge_open(kind, "", 0);
  for (auto&& item : items) {
    if (judge_is_full()) break;
    write(item);
  }
  judge_close();
}

template <class T, class = typename T::mapped_type>
auto put(T& map, Rank<5>) -> decltype(void(map.begin()->second)) {
  judge_open('m', "", 0);
  for (auto&& entry : map) {
    if (judge_is_full()) break;
    judge_open('p', "", 0);
    write(entry.first);
    write(entry.second);
    judge_close();
  }
  judge_close();
}

template <class T, class = typename T::key_type>
auto put(T& set, Rank<4>) -> decltype(void(set.begin() != set.end())) {
  each('e', set);
}

/// What a stack, a queue or a priority queue holds.
template <class T>
struct Adaptor : T {
  static const typename T::container_type& content(const T& of) { return of.*&Adaptor::c; }
};

template <class T, class = typename T::container_type, class = typename T::value_compare>
void put(T& heap, Rank<4>) {
  each('e', Adaptor<Bare<T>>::content(heap));
}

template <class T, class = typename T::container_type>
void put(T& adaptor, Rank<3>) {
  each('l', Adaptor<Bare<T>>::content(adaptor));
}

template <class T>
auto put(T& items, Rank<3>) -> decltype(void(items.begin() != items.end())) {
  each('l', items);
}

template <class T, unsigned long size>
void put(T (&items)[size], Rank<3>) {
  each('l', items);
}

template <class T>
void put_parts(T&, Rank<0>) {}

template <class T, int count>
If<(count > 0)> put_parts(T& tuple, Rank<count>) {
  using std::get;
  put_parts(tuple, Rank<count - 1>());
  write(get<count - 1>(tuple));
}

template <class T, int size = std::tuple_size<Bare<T>>::value>
void put(T& tuple, Rank<2>) {
  judge_open('l', "", 0);
  put_parts(tuple, Rank<size>());
  judge_close();
}

/// The streams are complete types here only if the student's code has included them.
template <class T, class Char = typename std::conditional<true, char, T>::type,
          class Stream = std::basic_ostream<Char>, int = sizeof(Stream)>
auto put(T& value, Rank<1>) -> decltype(void(std::declval<Stream&>() << value)) {
  struct Text : std::basic_streambuf<Char> {
    std::basic_string<Char> text;
    int overflow(int letter) override { return text += char(letter), 0; }
  } buffer;
  Stream stream(&buffer);
  stream << value;
  with_name('o', name_of<T>(), false);
  write(buffer.text);
  judge_close();
}

template <class T>
void put(T&, Rank<0>) {
  with_name('u', name_of<T>(), true);
}

template <class T>
void write(T&& value) {
  put(value, Rank<9>());
}

/// In `finish((call, Nothing()))` the comma is this one, unless the call has no value.
struct Nothing {};
struct Written {};

template <class T>
Written operator,(T&& value, Nothing) {
  judge_open('R', "", 0);
  write(value);
  judge_close();
  return {};
}

inline void finish(Written) {}

inline void finish(Nothing) {
  judge_open('R', "", 0);
  judge_leaf('v', "", 0);
  judge_close();
}

/// Keeps what one of the setup's variables points to when the call is over.
template <class T>
struct Keeper {
  T* const* variable;
  ~Keeper() { judge_keep((const volatile void*)*variable); }
};

template <class T>
Keeper<T> keep(T* const& variable, Rank<1>) {
  return {&variable};
}

template <class T>
If<std::is_array<T>::value>* keep(const T&, Rank<2>) {
  return nullptr;
}

template <class T>
int keep(const T&, Rank<0>) {
  return 0;
}

inline void put_bases(const std::type_info& type) {
  with_name('s', type.name(), true);
#if defined __GLIBCXX__ && defined __cpp_rtti
  if (auto* single = dynamic_cast<const abi::__si_class_type_info*>(&type)) {
    put_bases(*single->__base_type);
  } else if (auto* many = dynamic_cast<const abi::__vmi_class_type_info*>(&type)) {
    const abi::__base_class_type_info* bases = many->__base_info;
    for (unsigned index = 0; index < many->__base_count; ++index)
      put_bases(*bases[index].__base_type);
  }
#endif
}

template <void (&call)()>
void guarded() {
#ifdef __cpp_exceptions
  try {
    call();
  } catch (...) {
    const char* message = "";
    try {
      throw;
    } catch (const std::exception& exception) {
      message = exception.what();
    } catch (const char* text) {
      message = text;
    } catch (...) {
    }
    // The value may have been half written.
    while (judge_depth > 0) judge_close();
    judge_open('X', message ? message : "", -1);
    judge_leaf('s', "", 0);
    put_bases(*abi::__cxa_current_exception_type());
    judge_close();
  }
#else
  call();
#endif
}

}  // namespace judge_values
