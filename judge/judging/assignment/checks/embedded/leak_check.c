// Finds the memory that a program built with AddressSanitizer has lost by the time it exits.
//
// LeakSanitizer does this by tracing its own process, which the sandbox refuses. This library is
// preloaded instead. It lists each allocation, and at exit marks those that can be reached from
// global and thread-local variables and from the stack. It then writes the file
// $JUDGE_LEAK_LOG.<process number>, which is empty if nothing is lost. In a process without
// AddressSanitizer, such as a shell, it does nothing.
#define _GNU_SOURCE
#include <execinfo.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

// From <sanitizer/*_interface.h>, not all of which GCC installs.
#define WEAK __attribute__((weak))
WEAK int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void*, size_t),
                                                   void (*)(const volatile void*));
WEAK int __sanitizer_get_ownership(const volatile void*);
WEAK size_t __sanitizer_get_allocated_size(const volatile void*);
WEAK void __sanitizer_symbolize_pc(void*, const char*, char*, size_t);
WEAK size_t __asan_get_alloc_stack(void*, void**, size_t, int*);
WEAK void* __asan_get_current_fake_stack(void);
WEAK void* __asan_addr_is_in_fake_stack(void*, void*, void**, void**);

enum { most_frames = 64 };

struct Block {
  char* start;
  size_t size;
  // The next block whose content is still to be scanned.
  struct Block* next;
  // The process that allocated it. A child of fork() does not answer for its parent's blocks.
  pid_t owner;
  bool is_marked;
};

// It holds freed blocks too, until it is full.
static struct Block* blocks;
static size_t count;
static size_t capacity;
static pthread_mutex_t listing = PTHREAD_MUTEX_INITIALIZER;
static struct Block* waiting;

static pid_t process;
static const char* log_name;
static char** arguments;
static volatile bool has_stopped_listing;

static void drop_freed_blocks(void) {
  size_t kept = 0;
  for (size_t i = 0; i < count; ++i) {
    if (__sanitizer_get_ownership(blocks[i].start)) blocks[kept++] = blocks[i];
  }
  count = kept;
}

static void make_room(void) {
  drop_freed_blocks();
  if (count < capacity / 2) return;
  const size_t size = capacity * sizeof *blocks;
  void* larger = mremap(blocks, size, 2 * size, MREMAP_MAYMOVE);
  if (larger == MAP_FAILED) abort();
  blocks = larger;
  capacity *= 2;
}

static void on_malloc(const volatile void* start, size_t size) {
  if (has_stopped_listing) return;
  pthread_mutex_lock(&listing);
  if (count == capacity) make_room();
  blocks[count++] = (struct Block){(char*)start, size, NULL, process, false};
  pthread_mutex_unlock(&listing);
}

static void on_free(const volatile void* start) { (void)start; }

static void before_fork(void) { pthread_mutex_lock(&listing); }

static void after_fork(void) {
  process = getpid();
  pthread_mutex_unlock(&listing);
}

// The library is linked to start first, so that it sees what other libraries allocate as they
// start. That is too early for getenv(), and for all that AddressSanitizer intercepts.
__attribute__((constructor)) static void start(int argc, char** argv, char** environment) {
  (void)argc;
  static const char variable[] = "JUDGE_LEAK_LOG=";
  if (!__asan_get_alloc_stack) return;
  for (; *environment; ++environment) {
    size_t same = 0;
    while (variable[same] && (*environment)[same] == variable[same]) ++same;
    if (!variable[same]) log_name = *environment + same;
  }
  capacity = 4096;
  blocks = (void*)syscall(SYS_mmap, NULL, capacity * sizeof *blocks, PROT_READ | PROT_WRITE,
                          MAP_PRIVATE | MAP_ANONYMOUS, -1, 0L);
  if (!log_name || blocks == MAP_FAILED) return;
  arguments = argv;
  process = getpid();
  pthread_atfork(before_fork, after_fork, after_fork);
  __sanitizer_install_malloc_and_free_hooks(on_malloc, on_free);
}

static int by_address(const void* left, const void* right) {
  const uintptr_t one = (uintptr_t)((const struct Block*)left)->start;
  const uintptr_t other = (uintptr_t)((const struct Block*)right)->start;
  return (one > other) - (one < other);
}

// An address that was used again is listed more than once.
static void sort_live_blocks(void) {
  drop_freed_blocks();
  qsort(blocks, count, sizeof *blocks, by_address);
  size_t kept = 0;
  for (size_t i = 0; i < count; ++i) {
    if (kept == 0 || blocks[kept - 1].start != blocks[i].start) blocks[kept++] = blocks[i];
    blocks[kept - 1].size = __sanitizer_get_allocated_size(blocks[i].start);
    if (blocks[i].owner == process) blocks[kept - 1].owner = process;
  }
  count = kept;
}

// A pointer just past its end counts too, as that of `new T[0]` does.
static struct Block* block_at(uintptr_t address) {
  size_t low = 0;
  for (size_t high = count; low < high;) {
    const size_t middle = (low + high) / 2;
    if ((uintptr_t)blocks[middle].start <= address) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  if (low == 0) return NULL;
  struct Block* block = &blocks[low - 1];
  return address - (uintptr_t)block->start <= block->size ? block : NULL;
}

static void mark(struct Block* block) {
  if (!block || block->is_marked) return;
  block->is_marked = true;
  block->next = waiting;
  waiting = block;
}

static void scan(const void* begin, const void* end) {
  const uintptr_t* word = (void*)(((uintptr_t)begin + sizeof *word - 1) & -sizeof *word);
  for (; (const void*)(word + 1) <= end; ++word) {
    if (*word != 0) mark(block_at(*word));
  }
}

static void scan_marked_blocks(void) {
  while (waiting) {
    const struct Block* block = waiting;
    waiting = block->next;
    scan(block->start, block->start + block->size);
  }
}

static char* end_of_mapping(const void* inside) {
  FILE* maps = fopen("/proc/self/maps", "r");
  if (!maps) abort();
  uintptr_t begin = 0;
  uintptr_t end = 0;
  while (fscanf(maps, "%lx-%lx%*[^\n]", &begin, &end) == 2 && end <= (uintptr_t)inside) {
  }
  fclose(maps);
  return (char*)end;
}

struct Range {
  uintptr_t begin;
  uintptr_t end;
};

static bool is_in(struct Range range, const void* address) {
  return range.begin <= (uintptr_t)address && (uintptr_t)address < range.end;
}

struct Code {
  struct Range program;
  struct Range loader;
};

// The program is the first module. The sanitizer's own large tables are passed over.
static int scan_module(struct dl_phdr_info* module, size_t size, void* data) {
  (void)size;
  struct Code* code = data;
  struct Range whole = {UINTPTR_MAX, 0};
  const ElfW(Phdr)* const last = module->dlpi_phdr + module->dlpi_phnum;
  for (const ElfW(Phdr)* part = module->dlpi_phdr; part < last; ++part) {
    if (part->p_type != PT_LOAD) continue;
    if (whole.end == 0) whole.begin = module->dlpi_addr + part->p_vaddr;
    whole.end = module->dlpi_addr + part->p_vaddr + part->p_memsz;
  }
  if (code->program.end == 0) {
    code->program = whole;
  } else if (is_in(whole, (void*)__asan_get_alloc_stack)) {
    return 0;
  }
  if (is_in(whole, (void*)getauxval(AT_BASE))) code->loader = whole;
  for (const ElfW(Phdr)* part = module->dlpi_phdr; part < last; ++part) {
    const char* begin = NULL;
    if (part->p_type == PT_TLS) begin = module->dlpi_tls_data;
    if (part->p_type == PT_LOAD && (part->p_flags & PF_W)) {
      begin = (char*)(module->dlpi_addr + part->p_vaddr);
    }
    if (begin) scan(begin, begin + part->p_memsz);
  }
  return 0;
}

// The outermost frame is the program's start-up code. The innermost is the sanitizer's, which Clang
// links into the program.
static bool has_main_returned(struct Range program) {
  void* frames[most_frames];
  const int depth = backtrace(frames, most_frames);
  for (int i = 1; i < depth - 1; ++i) {
    if (is_in(program, frames[i])) return false;
  }
  return depth > 1;
}

// The sanitizer keeps local variables in frames of its own, to which the real stack points.
static void scan_stack(void* const* word) {
  void* fake_stack = __asan_get_current_fake_stack();
  const void* top = end_of_mapping(word);
  scan(word, top);
  for (; fake_stack && (const void*)word < top; ++word) {
    void* begin = NULL;
    void* end = NULL;
    if (__asan_addr_is_in_fake_stack(fake_stack, *word, &begin, &end)) scan(begin, end);
  }
}

// The loader keeps what it allocates for threads in places that only it knows.
static bool is_loaders(const struct Block* block, struct Range loader) {
  void* frames[2];
  int thread = 0;
  return __asan_get_alloc_stack(block->start, frames, 2, &thread) == 2 && is_in(loader, frames[1]);
}

static void mark_reachable_blocks(void* const* stack) {
  struct Code code = {{0, 0}, {0, 0}};
  dl_iterate_phdr(scan_module, &code);
  // The C library's record of the thread, which is less than a page.
  const char* thread = (char*)pthread_self();
  const char* end = end_of_mapping(thread);
  scan(thread, end - thread < 4096 ? end : thread + 4096);
  // What main() left on the stack would hide its leaks, so then only argv and environ count.
  scan_stack(has_main_returned(code.program) ? (void**)arguments : stack);
  scan_marked_blocks();
  for (struct Block* block = blocks; block < blocks + count; ++block) {
    if (block->is_marked) continue;
    if (block->owner != process || is_loaders(block, code.loader)) mark(block);
  }
  scan_marked_blocks();
}

// Of a list or a tree it shows the head, through which the rest was lost.
static void report_lost_blocks(int log) {
  size_t lost = 0;
  size_t bytes = 0;
  for (const struct Block* block = blocks; block < blocks + count; ++block) {
    if (block->is_marked) continue;
    ++lost;
    bytes += block->size;
  }
  if (lost == 0) return;
  struct Block* head = NULL;
  for (struct Block* block = blocks; block < blocks + count; ++block) {
    if (block->is_marked) continue;
    head = block;
    mark(block);
    scan_marked_blocks();
  }
  dprintf(log, "lost %zu %zu\n", lost, bytes);
  void* frames[most_frames];
  int thread = 0;
  const size_t depth = __asan_get_alloc_stack(head->start, frames, most_frames, &thread);
  for (size_t i = 0; i < depth; ++i) {
    char place[PATH_MAX] = "";
    // Each frame is already the address of its call, and symbolizing steps back from it again.
    __sanitizer_symbolize_pc((char*)frames[i] + 1, "%L", place, sizeof place);
    dprintf(log, "    #%zu %s\n", i, place);
  }
}

// A thread that has just been joined is still counted for a moment.
static bool is_only_thread(void) {
  for (int tries = 0; tries < 100; ++tries) {
    FILE* status = fopen("/proc/self/status", "r");
    if (!status) abort();
    int threads = 0;
    for (char line[256]; fgets(line, sizeof line, status);) sscanf(line, "Threads: %d", &threads);
    fclose(status);
    if (threads == 1) return true;
    usleep(2000);
  }
  return false;
}

// A child of vfork() shares its parent's memory, and is not `process`.
__attribute__((destructor)) static void check_for_leaks(void) {
  if (process != getpid() || has_stopped_listing) return;
  // The registers may hold the only pointer to a block, and this puts them on the stack.
  __builtin_unwind_init();
  void* stack = NULL;
  char name[PATH_MAX];
  snprintf(name, sizeof name, "%s.%d", log_name, (int)process);
  const int log = open(name, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
  // What another thread holds cannot be seen, and a signal may have come in the middle of malloc().
  if (log < 0 || !is_only_thread() || pthread_mutex_trylock(&listing) != 0) return;
  has_stopped_listing = true;
  // A fault from here on is not the program's.
  signal(SIGSEGV, SIG_DFL);
  sort_live_blocks();
  mark_reachable_blocks(&stack);
  report_lost_blocks(log);
}

// These end a process without running destructors.
void _exit(int code) {
  check_for_leaks();
  for (;;) syscall(SYS_exit_group, code);
}

void _Exit(int code) { _exit(code); }
