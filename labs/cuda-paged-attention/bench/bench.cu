/* Counts the requests that fit in a cache, then times your four kernels beside cudaMemcpy. */
#include "attention.h"
#include "checkers/cuda/gpu/events.h"
#include "generator.h"
#include "sizing.h"
#include "table.h"

#include <assert.h>
#include <math.h>
#include <vector>

static const int REQUESTS = 2000;
static const int LONGEST_ALLOWED = 2048;
static const int PROMPT = 100; /* Every request starts with these same tokens. */

static bool grow(struct pool *pool, struct sequence *sequence, int length)
{
    int copy_from = NO_BLOCK;
    for (int token = sequence->length; token < length; token++)
        if (!sequence_append(pool, sequence, &copy_from))
            return false;
    return true;
}

/* How many requests your pool holds, if each is a fork of the prompt. */
static double fit_with_sharing(const int *lengths, int blocks)
{
    struct pool *pool = blocks > 0 ? pool_create(blocks) : NULL;
    if (!pool)
        return NAN;
    static int tables[1 + REQUESTS][LONGEST_ALLOWED / BLOCK_TOKENS];
    struct sequence prompt = {0, tables[REQUESTS]};
    grow(pool, &prompt, PROMPT);
    int count = 0;
    for (; count < REQUESTS; count++) {
        struct sequence request = {0, tables[count]};
        sequence_fork(pool, &prompt, &request);
        if (!grow(pool, &request, lengths[count]))
            break;
    }
    pool_destroy(pool);
    return count;
}

/* A made-up trace: many short requests and a few long ones. */
static void count_requests(void)
{
    static int lengths[REQUESTS];
    struct generator numbers = {1};
    double tokens = 0;
    for (int &length : lengths) {
        const int most = LONGEST_ALLOWED >> generator_between(&numbers, 0, 3);
        tokens += length = generator_between(&numbers, PROMPT + 1, most);
    }
    const struct requests reserved = {lengths, REQUESTS, LONGEST_ALLOWED};
    const struct requests paged = {lengths, REQUESTS, BLOCK_TOKENS};
    const int64_t token_bytes = cache_bytes({40, 40, HEAD_SIZE, 2}, 1);
    if (token_bytes <= 0) {
        printf("Do task 1 to see how many requests fit.\n\n");
        return;
    }

    printf(
        "Requests that fit, with %.0f KiB for a token. They have %.0f tokens on average, of which "
        "the first\n%d are the same. Reserving %d for each wastes %.1f%% of the slots, and "
        "paging %.1f%%.\n\n",
        (double)token_bytes / 1024, tokens / REQUESTS, PROMPT, LONGEST_ALLOWED,
        100 - 100 * tokens / (tokens + (double)wasted_slots(reserved)),
        100 - 100 * tokens / (tokens + (double)wasted_slots(paged)));
    static const char *const headings[] = {"GiB", "reserved", "paged", "paged and shared", NULL};
    struct table table = table_open("requests", headings);
    for (int gibibytes = 8; gibibytes <= 64; gibibytes += 8) {
        const int64_t slots = ((int64_t)gibibytes << 30) / token_bytes;
        const double row[] = {(double)gibibytes, (double)requests_that_fit(reserved, slots),
                              (double)requests_that_fit(paged, slots),
                              fit_with_sharing(lengths, (int)(slots / BLOCK_TOKENS))};
        table_row(&table, row);
    }
    table_close(&table);
}

static const int HEADS = 32;
static const int MAX_SEQUENCES = 64;
static const int HEAD_BLOCK = BLOCK_TOKENS * HEAD_SIZE;
static const size_t POOL_NUMBERS = (size_t)20480 * HEADS * HEAD_BLOCK; /* 2.5 GiB of each kind. */
static const int MAX_OUTPUTS = MAX_SEQUENCES * HEADS * HEAD_SIZE;

template <class Type> static Type *on_device(size_t count)
{
    Type *array = NULL;
    MUST(cudaMalloc(&array, count * sizeof(Type)));
    return array;
}

template <class Type> static Type *uploaded(const Type *host, size_t count)
{
    Type *array = on_device<Type>(count);
    MUST(cudaMemcpy(array, host, count * sizeof(Type), cudaMemcpyHostToDevice));
    return array;
}

/* From -2 to 2. */
static __global__ void fill_kernel(__half *numbers, size_t count, uint64_t seed)
{
    const size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < count; i += stride) {
        uint64_t bits = (i + (seed << 40)) * 0x9e3779b97f4a7c15U;
        bits = (bits ^ bits >> 29) * 0xbf58476d1ce4e5b9U;
        bits = (bits ^ bits >> 32) * 0x94d049bb133111ebU;
        numbers[i] = __float2half((float)(bits >> 40) / (1 << 22) - 2);
    }
}

static void fill(__half *numbers, size_t count, uint64_t seed)
{
    fill_kernel<<<4096, 256>>>(numbers, count, seed);
    must_finish("Filling the pool");
}

/* The definition, slowly and in doubles. Each thread finds one weight, then adds to one sum. */
static __global__ void plain_kernel(struct decode d, double *wanted)
{
    __shared__ double weights[HEAD_SIZE];
    __shared__ size_t places[HEAD_SIZE];
    const int sequence = blockIdx.x / d.heads;
    const int kv_head = blockIdx.x % d.heads / (d.heads / d.kv_heads);
    const __half *query = d.queries + (size_t)blockIdx.x * HEAD_SIZE;
    const int length = d.lengths[sequence];
    double sum = 0, total = 0;
    for (int start = 0; start < length; start += HEAD_SIZE) {
        const int token = min(start + (int)threadIdx.x, length - 1);
        const size_t block = d.tables[sequence * d.table_width + token / BLOCK_TOKENS];
        const size_t place =
            ((block * d.kv_heads + kv_head) * BLOCK_TOKENS + token % BLOCK_TOKENS) * HEAD_SIZE;
        double score = 0;
        for (int i = 0; i < HEAD_SIZE; i++)
            score += (double)__half2float(query[i]) * __half2float(d.keys[place + i]);
        weights[threadIdx.x] = exp(score * SCORE_SCALE);
        places[threadIdx.x] = place;
        __syncthreads();
        for (int t = 0; t < min(HEAD_SIZE, length - start); t++) {
            total += weights[t];
            sum += weights[t] * __half2float(d.values[places[t] + threadIdx.x]);
        }
        __syncthreads();
    }
    wanted[blockIdx.x * HEAD_SIZE + threadIdx.x] = sum / total;
}

struct rung {
    const char *name;
    size_t (*scratch_bytes)(struct decode);
    void (*attend)(struct decode);
};

/* The pool is shuffled and dealt out to as many layers as it can hold. Calls take the layers in
 * turn, as a model does, so that even a small batch finds nothing of its own in the L2 cache. */
struct batch {
    struct decode d;
    int layers;
    double useful_bytes = 0;
    double *wanted; /* For layer 0. */

    /* pool has the queries, keys, values and out. */
    batch(struct decode pool, int kv_heads, const int *lengths, int sequences) : d(pool)
    {
        d.sequences = sequences;
        d.heads = HEADS;
        d.kv_heads = kv_heads;
        d.longest = 0;
        int needed = 0;
        for (int s = 0; s < sequences; s++) {
            d.longest = max(d.longest, lengths[s]);
            needed += pieces(lengths[s], BLOCK_TOKENS);
            useful_bytes += 2.0 * lengths[s] * kv_heads * HEAD_SIZE * sizeof(__half);
        }
        d.table_width = pieces(d.longest, BLOCK_TOKENS);
        d.lengths = uploaded(lengths, sequences);
        deal_blocks(lengths, needed);

        MUST(cudaMallocHost(&wanted, MAX_OUTPUTS * sizeof *wanted));
        plain_kernel<<<sequences * HEADS, HEAD_SIZE>>>(d, wanted);
        must_finish("The plain kernel");
    }

    batch(const batch &) = delete;

    ~batch()
    {
        MUST(cudaFree((void *)d.lengths));
        MUST(cudaFree((void *)d.tables));
        MUST(cudaFreeHost(wanted));
    }

    void deal_blocks(const int *lengths, int needed)
    {
        const int blocks = (int)(POOL_NUMBERS / HEAD_BLOCK / d.kv_heads);
        assert(needed > 0 && needed <= blocks);
        layers = blocks / needed;
        std::vector<int> order(blocks);
        struct generator numbers = {1};
        generator_permutation(&numbers, order.data(), blocks);
        const size_t rows = (size_t)layers * d.sequences;
        std::vector<int> tables(rows * d.table_width);
        for (size_t row = 0, next = 0; row < rows; row++)
            for (int i = 0; i < pieces(lengths[row % d.sequences], BLOCK_TOKENS); i++)
                tables[row * d.table_width + i] = order[next++];
        d.tables = uploaded(tables.data(), tables.size());
    }

    /* Each head's error must be within 0.002 of the length of its result. */
    bool is_right() const
    {
        static __half got[MAX_OUTPUTS];
        MUST(cudaMemcpy(got, d.out, sizeof got, cudaMemcpyDeviceToHost));
        for (int query = 0; query < d.sequences * HEADS; query++) {
            double error = 0, size = 0;
            for (int i = query * HEAD_SIZE; i < (query + 1) * HEAD_SIZE; i++) {
                error += pow(__half2float(got[i]) - wanted[i], 2);
                size += pow(wanted[i], 2);
            }
            if (!(sqrt(error) <= 0.002 * sqrt(size)))
                return false;
        }
        return true;
    }

    /* Useful GB/s, over all that one call launches. A wrong result gets NaN. */
    double rate(const struct rung &rung)
    {
        d.scratch = rung.scratch_bytes ? on_device<char>(rung.scratch_bytes(d)) : NULL;
        int calls = 0;
        const double seconds = events_seconds(rung.name, [&] {
            struct decode layer = d;
            layer.tables += (size_t)(++calls % layers) * d.sequences * d.table_width;
            rung.attend(layer);
        });
        MUST(cudaMemset(d.out, 0xff, MAX_OUTPUTS * sizeof(__half)));
        rung.attend(d);
        must_finish(rung.name);
        MUST(cudaFree(d.scratch));
        return is_right() ? useful_bytes / seconds / 1e9 : NAN;
    }
};

static const int RUNGS = 4;
static const struct rung rungs[RUNGS] = {{"paged", NULL, attend_paged},
                                         {"split", split_scratch_bytes, attend_split},
                                         {"grouped", grouped_scratch_bytes, attend_grouped},
                                         {"tuned", tuned_scratch_bytes, attend_tuned}};

static struct decode arrays;
static double copy_rate;

static void make_arrays(void)
{
    __half *queries = on_device<__half>(MAX_OUTPUTS);
    __half *keys = on_device<__half>(POOL_NUMBERS);
    __half *values = on_device<__half>(POOL_NUMBERS);
    fill(queries, MAX_OUTPUTS, 1);
    fill(keys, POOL_NUMBERS, 2);
    copy_rate = events_copy_rate(values, keys, POOL_NUMBERS * sizeof(__half));
    fill(values, POOL_NUMBERS, 3);
    arrays.queries = queries;
    arrays.keys = keys;
    arrays.values = values;
    arrays.out = on_device<__half>(MAX_OUTPUTS);
}

static void measure(int kv_heads, const int *lengths, int sequences, double *rates)
{
    struct batch batch(arrays, kv_heads, lengths, sequences);
    for (int rung = 0; rung < RUNGS; rung++)
        rates[rung] = batch.rate(rungs[rung]);
}

static void add_row(const struct table *table, int x, const int *lengths, int sequences)
{
    double row[1 + RUNGS + 1] = {(double)x};
    measure(HEADS, lengths, sequences, row + 1);
    row[1 + RUNGS] = copy_rate;
    table_row(table, row);
}

static void print_ratios(const char *what, int kv_heads, const int *lengths, int sequences)
{
    double rates[RUNGS];
    measure(kv_heads, lengths, sequences, rates);
    printf("%s, with %d KV heads:\n", what, kv_heads);
    for (int rung = 0; rung < RUNGS; rung++)
        if (isnan(rates[rung]))
            printf("  %-8s is unwritten, or its result is wrong\n", rungs[rung].name);
        else
            printf("  %-8s %5.0f GB/s, %.3f of cudaMemcpy\n", rungs[rung].name, rates[rung],
                   rates[rung] / copy_rate);
}

int main(void)
{
    count_requests();
    make_arrays();
    printf(
        "GB/s on %s, with %d heads of %d and shuffled blocks. A kernel's figure counts each\n"
        "byte of keys and values once, and cudaMemcpy's counts bytes read and written. Each is a\n"
        "median, timed with events after a warm-up. A wrong result gets no figure.\n\n",
        events_device().name, HEADS, HEAD_SIZE);

    int equal[MAX_SEQUENCES], uneven[MAX_SEQUENCES];
    struct generator numbers = {1};
    for (int s = 0; s < MAX_SEQUENCES; s++) {
        equal[s] = 4096;
        uneven[s] = generator_between(&numbers, 1, 8192);
    }

    const char *headings[] = {"sequences of 4096", "paged", "split", "grouped", "tuned",
                              "cudaMemcpy",        NULL};
    struct table table = table_open("batch", headings);
    for (int sequences = 1; sequences <= MAX_SEQUENCES; sequences *= 2)
        add_row(&table, sequences, equal, sequences);
    table_close(&table);

    headings[0] = "tokens in one sequence";
    table = table_open("length", headings);
    for (int length = 1024; length <= MAX_LENGTH; length *= 2)
        add_row(&table, length, &length, 1);
    table_close(&table);

    print_ratios("64 sequences of 1 to 8,192 tokens", HEADS, uneven, MAX_SEQUENCES);
    print_ratios("64 sequences of 1 to 8,192 tokens", HEADS / 4, uneven, MAX_SEQUENCES);
    print_ratios("One sequence of 131,072 tokens", HEADS, &MAX_LENGTH, 1);
    print_ratios("64 sequences of 4,096 tokens", HEADS, equal, MAX_SEQUENCES);
    return 0;
}
