/* The filter's passes, each of which turns one part of CUDA into C++ or refuses it. */
#ifndef LABKIT_CUDA_PASSES_H
#define LABKIT_CUDA_PASSES_H

#include "assembly.h"
#include "functions.h"
#include "lib/names.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum style {
    STYLE_USUAL,
    STYLE_RECURSIVE, /* Device functions are not inlined. */
    STYLE_PLAIN      /* It could not run, but g++ words its errors in the program's own terms. */
};

/* Whether "<<<" starts here. */
bool is_launch(const struct token *token);
void rewrite_launches(const struct tokens *tokens, enum style style);

/* __global__, __device__, __shared__ and the like. */
void rewrite_declarations(const struct tokens *tokens, enum style style);

/* The declaration that holds this keyword, such as __shared__. */
void rewrite_variables(struct token *keyword, enum style style);

/* A static variable of a device function lies in global memory. */
void rewrite_static(struct token *keyword);

/* Stops at a call between host and device code that nvcc would refuse and g++ would not. */
void check_calls(const struct tokens *tokens, const struct functions *functions);

/* The same, for what only the compiled code shows. It may change the assembly, in `file`. */
void check_device_code(const struct assembly *assembly, const struct tokens *tokens, FILE *file);

/* The words of both, for the caller to free. `sides` are those of the program's own function, or 0.
 */
char *explain_host_function(const char *name, int sides);

/* Arrays of variable length, and numbers with no first value. */
void watch_locals(const struct functions *functions, enum style style);

/* The first leaves notes, from which the second writes assembly. */
void note_accumulators(const struct functions *functions);
void write_kernel_table(const struct assembly *assembly, FILE *file);

/* Refuses the file, and ends the program. */
_Noreturn void unsupported(const char *reason, const char *advice);

/* Refuses a file that includes one of NVIDIA's headers. Otherwise says whether the file, or a
 * header that is not the system's, mentions __CUDA_ARCH__. */
bool unsupported_headers(const char *source, const char *preprocessed, const char *messages);

/* Refuses a file that fails to compile for lack of one of NVIDIA's names. */
void unsupported_names(const char *messages);

#endif
