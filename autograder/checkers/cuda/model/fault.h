/* Reporting what is wrong with the program, in words and with its lines. */
#ifndef LABKIT_CUDA_FAULT_H
#define LABKIT_CUDA_FAULT_H

#include "gpu.h"
#include "lib/text.h"

/* The file that holds the checker's main, or its checker_run, defines these. `certain` is false if
 * the program has only outgrown the model. */
_Noreturn void entry_report(const char *text, bool certain);
void entry_launch_ended(void);
extern const uint64_t entry_most_steps_in_block;

_Noreturn void fault(const struct text *text);
_Noreturn void fault_beyond_model(const struct text *text);

/* A sentence, then the line. */
_Noreturn void fault_at(code_t code, const char *format, ...) __attribute__((format(printf, 2, 3)));

/* Adds "thread (3, 1) of block (0, 2)", for the block that is running or for another of this
 * launch. */
void fault_add_thread(struct text *text, unsigned number);
void fault_add_thread_of(struct text *text, unsigned number, uint32_t block_serial);
void fault_add_block(struct text *text);

/* Adds "0-15, 31". */
void fault_add_lanes(struct text *text, uint32_t mask);

/* Adds "file.cu:12". */
void fault_add_place(struct text *text, code_t code);

/* Adds an indented line: the place, and the code there. */
void fault_add_line(struct text *text, code_t code);

/* Adds "name<<<(4, 4), (32, 8)>>>". */
void fault_add_launch(struct text *text, const struct labkit_launch *launch);

#endif
