/* Calls each of your functions once, for `make counts`, `make profile` and `make sanitize`. Four
 * query heads share one KV head. With any argument, the sequences end in partial blocks. */
#include "attention.h"
#include "checkers/cuda/gpu/events.h"

static const int SEQUENCES = 64; /* One long one, and the rest of one block. */
static const int HEADS = 4;
static const int TABLE_WIDTH = 32;
static const int BLOCKS = TABLE_WIDTH + SEQUENCES;

/* A copy of host, or zeroes if that is NULL. */
static void *on_device(size_t bytes, const void *host = NULL)
{
    void *array = NULL;
    MUST(cudaMalloc(&array, bytes));
    MUST(host ? cudaMemcpy(array, host, bytes, cudaMemcpyHostToDevice)
              : cudaMemset(array, 0, bytes));
    return array;
}

static void call(void (*attend)(struct decode), struct decode d, size_t scratch_bytes)
{
    d.scratch = scratch_bytes > 0 ? on_device(scratch_bytes) : NULL;
    attend(d);
    must_finish("A kernel");
    MUST(cudaFree(d.scratch));
}

int main(int argc, char **)
{
    int lengths[SEQUENCES];
    int tables[SEQUENCES][TABLE_WIDTH] = {};
    for (int s = 0, next = 0; s < SEQUENCES; s++) {
        lengths[s] = (s == 0 ? TABLE_WIDTH : 1) * BLOCK_TOKENS - (argc > 1 ? 13 : 0);
        for (int i = 0; i < pieces(lengths[s], BLOCK_TOKENS); i++)
            tables[s][i] = next++ * 37 % BLOCKS;
    }

    const size_t row_bytes = HEAD_SIZE * sizeof(__half);
    struct decode d = {};
    d.sequences = SEQUENCES;
    d.heads = HEADS;
    d.kv_heads = 1;
    d.longest = lengths[0];
    d.table_width = TABLE_WIDTH;
    d.lengths = (const int *)on_device(sizeof lengths, lengths);
    d.tables = (const int *)on_device(sizeof tables, tables);
    d.queries = (const __half *)on_device(row_bytes * SEQUENCES * HEADS);
    d.keys = (const __half *)on_device(row_bytes * BLOCKS * BLOCK_TOKENS);
    d.values = (const __half *)on_device(row_bytes * BLOCKS * BLOCK_TOKENS);
    d.out = (__half *)on_device(row_bytes * SEQUENCES * HEADS);

    call(attend_paged, d, 0);
    call(attend_split, d, split_scratch_bytes(d));
    call(attend_grouped, d, grouped_scratch_bytes(d));
    call(attend_tuned, d, tuned_scratch_bytes(d));
    return 0;
}
