/* Times your functions on a GPU, each beside a slower way or beside CUB, NVIDIA's library. One that
 * gives a wrong result, such as a stretch that you have left out, gets "nan" for its figure. */
#include "branches.h"
#include "checkers/cuda/gpu/events.h"
#include "compact.h"
#include "generator.h"
#include "jobs.h"
#include "scan.h"
#include "sums.h"
#include "table.h"

#include <math.h>
#include <string.h>

static const int LARGEST_POWER = 28;
static const size_t LARGEST = (size_t)1 << LARGEST_POWER;
static const int THREADS = 256;

/* The inputs are from -7 to 7, so a float holds their sums exactly. */
static int *numbers;
static int *ints;
static float *floats;
static int *out;
static int *fetched;
static void *scratch;
static size_t scratch_bytes;
static void *answer;

#ifdef __NVCC__
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

struct is_positive {
    __device__ bool operator()(int value) const
    {
        return value > 0;
    }
};

static void cub_sum(size_t n)
{
    MUST(cub::DeviceReduce::Sum(scratch, scratch_bytes, floats, (float *)answer, (int)n));
}

static void cub_compact(size_t n)
{
    MUST(cub::DeviceSelect::If(scratch, scratch_bytes, ints, out, (unsigned *)answer, (int)n,
                               is_positive()));
}

static void cub_scan(size_t n)
{
    MUST(cub::DeviceScan::ExclusiveSum(scratch, scratch_bytes, ints, out, (int)n));
}
#else
void cub_sum(size_t n), cub_compact(size_t n), cub_scan(size_t n);
#endif

template <class Type> static const Type *fetch(const void *device, size_t count)
{
    MUST(cudaMemcpy(fetched, device, count * sizeof(Type), cudaMemcpyDeviceToHost));
    return (const Type *)fetched;
}

/* A kernel that does not do its work would look very fast. */
template <class Work, class Check>
static double seconds(const char *what, Work work, Check is_right)
{
    MUST(cudaMemset(out, 0x7f, LARGEST * sizeof(int)));
    MUST(cudaMemset(answer, 0x7f, sizeof(int)));
    const double time = events_seconds(what, work);
    if (is_right())
        return time;
    static const char *reported = "";
    if (strcmp(reported, what) != 0)
        printf("%s gives a wrong result. Does `make test` pass?\n", what);
    reported = what;
    return NAN;
}

static double rate(size_t words, double time)
{
    return 4.0 * (double)words / time / 1e9;
}

static __global__ void mix_divergent(const unsigned *in, unsigned *mixed)
{
    const unsigned i = blockIdx.x * THREADS + threadIdx.x;
    mixed[i] = i % 2 == 0 ? stir(in[i]) : shake(in[i]);
}

static void bench_branches(void)
{
    const size_t n = 1 << 24;
    const auto is_right = [&] {
        const unsigned *got = fetch<unsigned>(out, n);
        for (size_t i = 0; i < n; i += 101)
            if (got[i] != (i % 2 == 0 ? stir(numbers[i]) : shake(numbers[i])))
                return false;
        return true;
    };
    const auto divergent = [&] {
        mix_divergent<<<n / THREADS, THREADS>>>((unsigned *)ints, (unsigned *)out);
    };
    const double before = seconds("mix_divergent", divergent, is_right);
    const double after = seconds(
        "mix", [&] { mix((unsigned *)ints, (unsigned *)out, n); }, is_right);
    printf("Two branches, 2^24 elements: %.0f microseconds divergent, and %.0f in mix: %.2f times "
           "as fast.\n\n",
           before * 1e6, after * 1e6, before / after);
}

static int sum_between(size_t first, size_t end)
{
    int total = 0;
    for (size_t i = first; i < end; i++)
        total += numbers[i];
    return total;
}

static double group_rate(const char *what, void (*group_sums)(const float *, float *, size_t))
{
    const auto is_right = [] {
        const float *got = fetch<float>(out, LARGEST / WARP);
        for (size_t group = 0; group < LARGEST / WARP; group++)
            if (got[group] != (float)sum_between(group * WARP, (group + 1) * WARP))
                return false;
        return true;
    };
    return rate(LARGEST, seconds(
                             what, [&] { group_sums(floats, (float *)out, LARGEST); }, is_right));
}

template <class Work> static double sum_rate(const char *what, size_t n, Work work)
{
    return rate(n, seconds(what, work,
                           [&] { return *fetch<float>(answer, 1) == (float)sum_between(0, n); }));
}

static __global__ void add_each(const float *in, float *total)
{
    atomicAdd(total, in[blockIdx.x * THREADS + threadIdx.x]);
}

static void bench_sums(void)
{
    const double shared = group_rate("group_sums_shared", group_sums_shared);
    const double shuffled = group_rate("group_sums_shuffled", group_sums_shuffled);
    printf("Groups of 32, 2^%d floats: %.0f GB/s read through shared memory, and %.0f with "
           "shuffles.\n",
           LARGEST_POWER, shared, shuffled);

    const size_t n = 1 << 24;
    const double each = sum_rate("add_each", n, [&] {
        MUST(cudaMemsetAsync(answer, 0, sizeof(float)));
        add_each<<<n / THREADS, THREADS>>>(floats, (float *)answer);
    });
    const double yours = sum_rate("sum", n, [&] { sum(floats, (float *)answer, n); });
    printf("Sum of 2^24 floats: %.1f GB/s with an atomic for each, and %.0f in sum: %.0f times as "
           "fast.\n\n",
           each, yours, yours / each);
}

/* The scan starts again every `tile` elements. */
template <class Work> static double scan_rate(const char *what, size_t n, size_t tile, Work work)
{
    const auto is_right = [&] {
        const int *got = fetch<int>(out, n);
        for (size_t first = 0; first < n; first += tile) {
            int total = 0;
            for (size_t i = first; i < first + tile; total += numbers[i++])
                if (got[i] != total)
                    return false;
        }
        return true;
    };
    return rate(2 * n, seconds(what, work, is_right));
}

/* The order is free, so it compares sums of scrambled values. */
template <class Work> static double compact_rate(const char *what, size_t n, Work work)
{
    size_t kept = 0;
    uint64_t checksum = 0;
    for (size_t i = 0; i < n; i++) {
        kept += numbers[i] > 0;
        checksum += (numbers[i] > 0) * generator_mix(numbers[i]);
    }
    const auto is_right = [&] {
        const int *got = fetch<int>(out, kept);
        for (size_t i = 0; i < kept; i++)
            checksum -= generator_mix(got[i]);
        return checksum == 0 && *fetch<unsigned>(answer, 1) == kept;
    };
    return rate(n + kept, seconds(what, work, is_right));
}

static void bench_beside_cub(void)
{
    printf("Gigabytes a second, read and written, for 2^power elements.\n\n");
    static const char *const headings[] = {"power",      "sum",  "CUB sum",  "compact",
                                           "CUB select", "scan", "CUB scan", NULL};
    struct table table = table_open("bandwidth", headings);
    double row[7] = {0};
    for (int power = 16; power <= LARGEST_POWER; power += 2) {
        const size_t n = (size_t)1 << power;
        row[0] = power;
        row[1] = sum_rate("sum", n, [&] { sum(floats, (float *)answer, n); });
        row[2] = sum_rate("CUB's sum", n, [&] { cub_sum(n); });
        row[3] = compact_rate("compact", n, [&] { compact(ints, out, (unsigned *)answer, n, 0); });
        row[4] = compact_rate("CUB's select", n, [&] { cub_compact(n); });
        row[5] = scan_rate("scan", n, n, [&] { scan(ints, out, n, scratch); });
        row[6] = scan_rate("CUB's scan", n, n, [&] { cub_scan(n); });
        table_row(&table, row);
    }
    table_close(&table);
    printf(
        "Of CUB, at 2^%d: sum %.3f, compact %.3f, scan %.3f. CUB's select also keeps the order.\n",
        LARGEST_POWER, row[1] / row[2], row[3] / row[4], row[5] / row[6]);
    const double tiles = scan_rate("scan_tiles", LARGEST, TILE,
                                   [] { scan_tiles(ints, out, (int *)scratch, LARGEST); });
    printf("There, scan_tiles moves %.0f GB/s, and cudaMemcpy %.0f.\n\n", tiles,
           events_copy_rate(out, ints, LARGEST * sizeof(int)));
}

static __global__ void run_shares(const unsigned *lengths, unsigned *results, unsigned n)
{
    const unsigned share = (n + gridDim.x - 1) / gridDim.x;
    const unsigned end = min(n, (blockIdx.x + 1) * share);
    for (unsigned job = blockIdx.x * share + threadIdx.x; job < end; job += JOB_THREADS)
        results[job] = job_result(job, lengths[job]);
}

/* Jobs come in runs of 256, and one run in 32 is long. */
static unsigned length_of(unsigned job)
{
    return generator_mix(job / 256) % 32 == 0 ? 16000 : 200;
}

static void bench_jobs(void)
{
    const unsigned n = 1 << 22;
    const int blocks = 4 * events_device().multiProcessorCount;
    unsigned *lengths = (unsigned *)scratch;
    unsigned *results = (unsigned *)out;
    for (unsigned job = 0; job < n; job++)
        fetched[job] = (int)length_of(job);
    MUST(cudaMemcpy(lengths, fetched, n * sizeof *lengths, cudaMemcpyHostToDevice));
    const auto is_right = [&] {
        const unsigned *got = fetch<unsigned>(results, n);
        for (unsigned job = 0; job < n; job += 101)
            if (got[job] != job_result(job, length_of(job)))
                return false;
        return true;
    };
    const auto in_shares = [&](int grid) {
        return seconds(
            "run_shares", [&] { run_shares<<<grid, JOB_THREADS>>>(lengths, results, n); },
            is_right);
    };
    const double fixed = in_shares(blocks);
    const double small = in_shares(n / JOB_THREADS);
    const double queued = seconds(
        "run_jobs", [&] { run_jobs(lengths, results, n, (unsigned *)answer, blocks); }, is_right);
    printf(
        "2^22 uneven jobs on %d blocks: %.0f microseconds in fixed shares, and %.0f in run_jobs.\n"
        "With a thread for each job, in as many blocks as that needs: %.0f.\n",
        blocks, fixed * 1e6, queued * 1e6, small * 1e6);
}

int main(void)
{
    const size_t bytes = LARGEST * sizeof(int);
    numbers = (int *)malloc(bytes);
    fetched = (int *)malloc(bytes);
    if (!numbers || !fetched)
        must_succeed(cudaErrorMemoryAllocation, "malloc");
    for (size_t i = 0; i < LARGEST; i++) {
        numbers[i] = (int)(generator_mix(i) % 15) - 7;
        const float value = (float)numbers[i];
        memcpy(&fetched[i], &value, sizeof value);
    }
    scratch_bytes = scan_scratch_bytes(LARGEST);
    MUST(cudaMalloc(&ints, bytes));
    MUST(cudaMalloc(&floats, bytes));
    MUST(cudaMalloc(&out, bytes));
    MUST(cudaMalloc(&scratch, scratch_bytes));
    MUST(cudaMalloc(&answer, sizeof(int)));
    MUST(cudaMemcpy(ints, numbers, bytes, cudaMemcpyHostToDevice));
    MUST(cudaMemcpy(floats, fetched, bytes, cudaMemcpyHostToDevice));

    printf("On %s. Each figure is a median, timed with events.\n\n", events_device().name);
    bench_branches();
    bench_sums();
    bench_beside_cub();
    bench_jobs();
    return 0;
}
