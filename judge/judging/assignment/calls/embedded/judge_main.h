/* Makes the call that its argument names, and reports as ending.hpp and value.hpp describe. It is
   compiled as C or as C++, and uses no string function, which a student may have redefined. */
#pragma once
#pragma GCC system_header

#include <stdio.h>
#include <stdlib.h>

#include "judge_driver.h"

/* <unistd.h> would take names such as `link` and `read` from the student. */
int judge_getpid(void) __asm__("getpid");

enum {
  judge_most_nodes = 250000,
  judge_most_depth = 150,
  judge_most_text = 8 << 20,
  judge_most_kept = 1 << 16
};

static FILE* judge_report;
static long judge_process, judge_nodes, judge_depth, judge_text_size, judge_kept_count;
static const volatile void* volatile judge_kept[judge_most_kept];

static long judge_length_of(const volatile char* text, long most) {
  long length = 0;
  while (length != most && text[length]) ++length;
  return length;
}

void judge_open(char kind, const char* text, long size) {
  /* A child that the call forked may come back from it too. */
  if (judge_depth++ == 0 && judge_getpid() != judge_process) exit(0);
  judge_nodes += kind != 'p';
  if (size < 0) size = judge_length_of(text, -1);
  if (size > 100 && (judge_text_size += size) > judge_most_text) kind = '!', size = 0;
  fprintf(judge_report, "%c%ld:", kind, size);
  fwrite(text, 1, size, judge_report);
}

void judge_close(void) {
  fputc(';', judge_report);
  if (--judge_depth == 0) fflush(judge_report);
}

void judge_leaf(char kind, const char* text, long size) {
  judge_open(kind, text, size);
  judge_close();
}

void judge_begin(void) { judge_leaf('S', "call", -1); }

void judge_integer(long long value, int is_unsigned) {
  char text[32];
  judge_leaf('i', text, is_unsigned ? sprintf(text, "%llu", value) : sprintf(text, "%lld", value));
}

void judge_real(long double value, int is_single) {
  char text[64];
  judge_leaf(is_single ? 'f' : 'r', text, sprintf(text, "%.17Lg", value));
}

void judge_string(const char* text, long most) {
  judge_keep(text);
  judge_leaf(text ? 's' : 'n', text ? text : "", text ? judge_length_of(text, most) : 0);
}

void judge_pointer(const volatile void* pointer) {
  judge_keep(pointer);
  judge_leaf(pointer ? 'u' : 'n', pointer ? "pointer" : "", -1);
}

int judge_is_full(void) {
  if (judge_nodes <= judge_most_nodes && judge_depth <= judge_most_depth) return 0;
  judge_leaf('!', "", 0);
  return 1;
}

void judge_keep(const volatile void* pointer) {
  judge_kept[judge_kept_count++ % judge_most_kept] = pointer;
}

void judge_missing(const char* message) {
  judge_leaf('C', message, -1);
  _Exit(0);
}

#ifndef __cplusplus

static void judge_write_scalar(char letter, unsigned long size, const void* at) {
  if (letter == 'b') {
    judge_leaf('b', *(const char*)at ? "1" : "0", 1);
  } else if (letter == 'c') {
    judge_leaf('c', at, 1);
  } else if (letter == 's') {
    judge_string(*(char* const*)at, -1);
  } else if (letter == 'r') {
    judge_real(size == sizeof(float)    ? (long double)*(const float*)at
               : size == sizeof(double) ? (long double)*(const double*)at
                                        : *(const long double*)at,
               size == sizeof(float));
  } else if (letter == 'i' || letter == 'u') {
    long long value = size == 1   ? *(const signed char*)at
                      : size == 2 ? *(const short*)at
                      : size == 4 ? *(const int*)at
                                  : *(const long long*)at;
    judge_integer(letter == 'u' && size < 8 ? value & ((1LL << 8 * size) - 1) : value,
                  letter == 'u');
  } else {
    judge_leaf(letter == 'v' ? 'v' : 'u', letter == 'v' ? "" : "struct", -1);
  }
}

void judge_finish(int kind, const void* value, unsigned long size, unsigned long array_size) {
  const char letter = kind & 0xff;
  const unsigned long step = kind >> 8 & 0xff;
  const char* const target = kind & JUDGE_POINTS ? *(char* const*)value : NULL;
  unsigned long offset;
  judge_keep(target);
  judge_open('R', "", 0);
  if (!(kind & JUDGE_POINTS)) {
    judge_write_scalar(letter, size, value);
  } else if (letter == 'c') {
    judge_string(target, array_size ? (long)array_size : -1);
  } else if (array_size == 0 || step == 0 || target == NULL) {
    judge_pointer(target);
  } else {
    judge_open('l', "", 0);
    for (offset = 0; offset < array_size && !judge_is_full(); offset += step) {
      judge_write_scalar(letter, step, target + offset);
    }
    judge_close();
  }
  judge_close();
  exit(0);
}

#endif

int main(int count, char** arguments) {
  const struct judge_call* call;
  judge_report = fopen(".judge_ending", "we");
  if (count != 2 || !judge_report) return 2;
  judge_process = judge_getpid();
  judge_leaf('S', "setup", -1);
  for (call = judge_calls; call->name; ++call) {
    long at = 0;
    while (call->name[at] && call->name[at] == arguments[1][at]) ++at;
    if (!call->name[at]) call->make();
  }
  return 0;
}
