#include <stdio.h>

#include "status.h"

int main(int argc, char** argv) {
  /* Check the arguments, and then search each file. */
  return STATUS_OK;
}
