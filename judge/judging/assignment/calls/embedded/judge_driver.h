/* What the calls in C and C++ need of judge_main.h. It comes before the student's code, so it
   includes nothing and all its names begin alike. */
#pragma once
#pragma GCC system_header

struct judge_call {
  const char* name;
  void (*make)(void);
};

/* Ends with an entry of nulls. */
extern const struct judge_call judge_calls[];

/* The setup is done. */
void judge_begin(void);
/* The nodes of value.hpp. A size of -1 stands for the text up to its NUL. */
void judge_open(char kind, const char* text, long size);
void judge_close(void);
void judge_leaf(char kind, const char* text, long size);
void judge_integer(long long value, int is_unsigned);
void judge_real(long double value, int is_single);
void judge_string(const char* text, long most);
void judge_pointer(const volatile void* pointer);
/* Whether a container must end here. If so, that has been reported. */
int judge_is_full(void);
/* The memory is the test's, and no leak of the student's. */
void judge_keep(const volatile void* pointer);
/* Stands in for a function that is declared and never defined. */
void judge_missing(const char* message);

#ifndef __cplusplus

/* Reports the `size` bytes at `value`, and exits. The setup's variables are still on the stack
   then, so what they point to is no leak. `kind` is from JUDGE_KIND. */
void judge_finish(int kind, const void* value, unsigned long size, unsigned long array_size);

/* clang-format off */
/* A letter for the type, and above it the size. A pointer has its target's, and JUDGE_POINTS. */
#define JUDGE_POINTS 0x10000
#define JUDGE_CASE(type, letter) \
  type: letter | sizeof(type) << 8, \
  type*: letter | sizeof(type) << 8 | JUDGE_POINTS, \
  type const*: letter | sizeof(type) << 8 | JUDGE_POINTS
#define JUDGE_KIND(value) _Generic(value, \
  JUDGE_CASE(_Bool, 'b'), JUDGE_CASE(signed char, 'i'), JUDGE_CASE(unsigned char, 'u'), \
  JUDGE_CASE(short, 'i'), JUDGE_CASE(unsigned short, 'u'), \
  JUDGE_CASE(int, 'i'), JUDGE_CASE(unsigned, 'u'), \
  JUDGE_CASE(long, 'i'), JUDGE_CASE(unsigned long, 'u'), \
  JUDGE_CASE(long long, 'i'), JUDGE_CASE(unsigned long long, 'u'), \
  JUDGE_CASE(float, 'r'), JUDGE_CASE(double, 'r'), JUDGE_CASE(long double, 'r'), \
  JUDGE_CASE(char, 'c'), \
  char**: 's' | sizeof(char*) << 8 | JUDGE_POINTS, \
  const char**: 's' | sizeof(char*) << 8 | JUDGE_POINTS, \
  default: __builtin_classify_type(value) == 5 ? '?' | JUDGE_POINTS : '?')

#define JUDGE_IS(one, other) __builtin_types_compatible_p(__typeof__(one), __typeof__(other))
#define JUDGE_EVALUATE(call) __extension__({ \
  typedef __typeof__(call) judge_type; \
  __auto_type judge_value = (judge_begin(), \
      __builtin_choose_expr(JUDGE_IS(judge_type, void), (call, 0), call)); \
  judge_finish(JUDGE_IS(judge_type, void) ? 'v' : JUDGE_KIND(judge_value), &judge_value, \
      sizeof judge_value, JUDGE_IS(judge_type, judge_value) ? 0 : sizeof(judge_type)); })
/* clang-format on */

#endif
