/* Task 2: cutting a vector into chunks of nearly equal length. */
#ifndef CHUNKS_H
#define CHUNKS_H

/* Where chunk `index` starts, when n values are cut into `chunks` chunks that follow one another.
 * n is any int from 0 up, chunks is at least 1, and index runs from 0 to chunks, inclusive: chunk 0
 * starts at 0, and "chunk `chunks`" starts at n. No two lengths differ by more than 1, so some are
 * 0 when n < chunks. Which chunks are the longer ones is your choice. */
int chunk_start(int n, int chunks, int index);

static inline int chunk_length(int n, int chunks, int index)
{
    return chunk_start(n, chunks, index + 1) - chunk_start(n, chunks, index);
}

#endif
