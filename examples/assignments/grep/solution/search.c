#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "status.h"

static void search(const char* word, FILE* file) {
  char* line = NULL;
  size_t room = 0;
  while (getline(&line, &room, file) != -1) {
    if (strstr(line, word) != NULL) fputs(line, stdout);
  }
  free(line);
}

int main(int argc, char** argv) {
  if (argc < 2) {
    fputs("usage: search WORD [FILE...]\n", stderr);
    return STATUS_TROUBLE;
  }
  if (argc == 2) search(argv[1], stdin);
  for (int i = 2; i < argc; i++) {
    FILE* file = fopen(argv[i], "r");
    if (file == NULL) {
      perror(argv[i]);
      return STATUS_TROUBLE;
    }
    search(argv[1], file);
    fclose(file);
  }
  return STATUS_OK;
}
