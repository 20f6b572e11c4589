/* The functions that libFuzzer and AFL++'s driver call. The same ones serve both. */
#ifndef FUZZ_ENTRY_ENTRY_H
#define FUZZ_ENTRY_ENTRY_H

#include "fuzz/target.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* The target that the environment names. Exits if it names none. */
Target entry_target(void);

/* Each fuzzer has its own way to take coverage that is not of code. */
void entry_count_cell(uint16_t cell);

#endif
