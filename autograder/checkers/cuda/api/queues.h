/* How copies and launches are queued in streams. */
#ifndef LABKIT_CUDA_QUEUES_H
#define LABKIT_CUDA_QUEUES_H

#include "checkers/cuda/state/operations.h"

/* Ends the program if the stream is none, or has been destroyed. */
void queues_begin(cudaStream_t stream, const char *what, enum engine engine, code_t code);

/* `launch` is NULL unless it was a kernel. */
void queues_end(size_t bytes, bool pageable, const struct labkit_launch *launch);

/* What has been queued in the stream so far. */
struct vector_clock queues_mark(cudaStream_t stream, code_t code);

/* `call` is a string literal. */
void queues_host_waits(const struct vector_clock *mark, const char *call, code_t code);
void queues_await_stream(cudaStream_t stream, const char *call, code_t code);
void queues_await_all(const char *call, code_t code);

#endif
