/* Recognises, in what g++ made of a file, the parts of CUDA that the checker does not model. */
#ifndef LABKIT_CUDA_UNSUPPORTED_H
#define LABKIT_CUDA_UNSUPPORTED_H

#include <stdbool.h>

/* Refuses the file, and ends the program. */
_Noreturn void unsupported(const char *reason, const char *advice);

/* Refuses a file that includes one of NVIDIA's headers. Otherwise says whether the file, or a
 * header that is not the system's, mentions __CUDA_ARCH__. */
bool unsupported_headers(const char *source, const char *preprocessed, const char *messages);

/* Refuses a file that fails to compile for lack of one of NVIDIA's names. */
void unsupported_names(const char *messages);

#endif
