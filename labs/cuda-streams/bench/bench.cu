/* Times your kernel beside the two that it replaces, and your pipelines beside the bare copies. */
#include "apart.h"
#include "checkers/cuda/gpu/events.h"
#include "generator.h"
#include "pipeline.h"
#include "predict.h"
#include "table.h"

#include <functional>
#include <string.h>
#include <vector>

static const size_t N = (size_t)1 << 26;
static const size_t BYTES = N * sizeof(float);
static const size_t USUAL_CHUNK = (size_t)1 << 21;
static const int RUNS = 21;

static struct job pinned, pageable, device;
static cudaStream_t up_stream, down_stream;

/* `result` is where it leaves d, on either side, or NULL if it does only part of the job. */
struct entry {
    const char *name;
    float *result;
    std::function<void()> work;
};

/* Work that is left undone would look very fast. */
static void check_result(const struct entry &entry)
{
    const bool on_device = entry.result == device.d;
    if (on_device)
        MUST(cudaMemset(device.d, 0xff, BYTES));
    else
        memset(entry.result, 0xff, BYTES);
    entry.work();
    MUST(cudaStreamSynchronize(NULL));
    if (on_device)
        MUST(cudaMemcpy(pinned.d, device.d, BYTES, cudaMemcpyDeviceToHost));
    const float *d = on_device ? pinned.d : entry.result;
    for (size_t i = N; i-- > 0;) {
        if (d[i] != pinned.a[i] * pinned.b[i] + pinned.c[i]) {
            fprintf(stderr, "\"%s\" gives a wrong result. Does `make test` pass?\n", entry.name);
            exit(1);
        }
    }
}

/* Median milliseconds for each. The link to the GPU has slow spells, so they take turns, run by
 * run. The events are in the default stream, which waits for this file's other streams. */
static std::vector<double> time_in_turns(const std::vector<entry> &entries)
{
    for (const entry &each : entries)
        if (each.result)
            check_result(each);
    cudaEvent_t start, end;
    MUST(cudaEventCreate(&start));
    MUST(cudaEventCreate(&end));
    std::vector<double> times(entries.size() * RUNS);
    for (int run = -1; run < RUNS; run++) {
        for (size_t i = 0; i < entries.size(); i++) {
            MUST(cudaEventRecord(start));
            entries[i].work();
            MUST(cudaEventRecord(end));
            must_finish(entries[i].name);
            float milliseconds = 0;
            MUST(cudaEventElapsedTime(&milliseconds, start, end));
            if (run >= 0)
                times[i * RUNS + run] = milliseconds;
        }
    }
    MUST(cudaEventDestroy(start));
    MUST(cudaEventDestroy(end));
    std::vector<double> medians(entries.size());
    for (size_t i = 0; i < entries.size(); i++)
        medians[i] = timing_median(&times[i * RUNS], RUNS);
    return medians;
}

static void upload(size_t bytes)
{
    MUST(cudaMemcpyAsync((float *)device.a, pinned.a, bytes, cudaMemcpyHostToDevice, up_stream));
    MUST(cudaMemcpyAsync((float *)device.b, pinned.b, bytes, cudaMemcpyHostToDevice, up_stream));
    MUST(cudaMemcpyAsync((float *)device.c, pinned.c, bytes, cudaMemcpyHostToDevice, up_stream));
}

static void download(void)
{
    MUST(cudaMemcpyAsync(pinned.d, device.d, BYTES, cudaMemcpyDeviceToHost, down_stream));
}

static float *on_device(void)
{
    float *array = NULL;
    MUST(cudaMalloc(&array, BYTES));
    return array;
}

static void bench_fusion(void)
{
    float *product = on_device();
    const entry apart = {"two kernels", device.d, [&] {
                             multiply_kernel<<<N / 256, 256>>>(device.a, device.b, product, N);
                             add_kernel<<<N / 256, 256>>>(product, device.c, device.d, N);
                         }};
    const entry fused = {"fused", device.d, [] { MUST(fused_launch(device, NULL)); }};
    check_result(apart);
    check_result(fused);
    const double two = events_seconds(apart.name, apart.work);
    const double one = events_seconds(fused.name, fused.work);
    printf("Two kernels take %.3f ms (%.0f GB/s), and the fused one %.3f ms (%.0f GB/s).\n"
           "cudaMemcpy within the device moves %.0f GB/s. Fused is %.2f times as fast.\n\n",
           two * 1e3, 6.0 * BYTES / two / 1e9, one * 1e3, 4.0 * BYTES / one / 1e9,
           events_copy_rate(product, device.a, BYTES), two / one);
    MUST(cudaFree(product));
}

enum {
    UPLOAD,
    KERNEL,
    DOWNLOAD,
    BOTH,
    SERIAL,
    IN_TURNS,
    IN_STAGES
};

static std::vector<entry> entries_for(struct pipeline *pipeline)
{
    return {{"upload alone", NULL, [] { upload(BYTES); }},
            {"kernel alone", NULL, [] { MUST(fused_launch(device, NULL)); }},
            {"download alone", NULL, download},
            {"both directions at once", NULL, [] { upload(BYTES), download(); }},
            {"serial", pinned.d, [=] { MUST(pipeline_serial(pipeline, pinned)); }},
            {"in turns", pinned.d, [=] { MUST(pipeline_in_turns(pipeline, pinned)); }},
            {"in stages", pinned.d, [=] { MUST(pipeline_in_stages(pipeline, pinned, NULL)); }}};
}

static void bench_ladder(void)
{
    struct pipeline *pipeline = NULL;
    MUST(pipeline_create(&pipeline, USUAL_CHUNK));
    std::vector<entry> entries = entries_for(pipeline);
    entries.push_back(
        {"serial, pageable", pageable.d, [=] { MUST(pipeline_serial(pipeline, pageable)); }});
    const std::vector<double> times = time_in_turns(entries);
    const double slowest = fmax(times[UPLOAD], fmax(times[KERNEL], times[DOWNLOAD]));
    printf("From the host and back, in chunks of %zu floats. \"Both directions at once\" has no\n"
           "kernel and no waits: it is all that the link can do.\n\n%-24s %8s   %s\n",
           USUAL_CHUNK, "", "ms", "slowest stage / this");
    for (size_t i = 0; i < entries.size(); i++) {
        printf("%-24s %8.2f", entries[i].name, times[i]);
        if (i >= BOTH)
            printf("   %.3f", slowest / times[i]);
        printf("\n");
    }
    printf("\nIn stages reaches %.3f of the slowest stage alone, and %.3f of both directions at "
           "once.\n\n",
           slowest / times[IN_STAGES], times[BOTH] / times[IN_STAGES]);
    pipeline_destroy(pipeline);
}

static void bench_chunks(void)
{
    const int repeats = 100;
    const double overhead = 1e3 / repeats * events_seconds("small copies", [] {
                                for (int i = 0; i < repeats; i++)
                                    upload(sizeof(float));
                            });
    printf("Milliseconds against the number of chunks. Your predict_time is given an overhead of\n"
           "%.1f microseconds, which is what three copies of one float take.\n\n",
           overhead * 1e3);
    static const char *const headings[] = {"chunks",    "serial", "in turns", "in stages",
                                           "predicted", "upload", "both",     NULL};
    struct table table = table_open("chunks", headings);
    for (int chunks = 2; chunks <= 2048; chunks *= 4) {
        struct pipeline *pipeline = NULL;
        MUST(pipeline_create(&pipeline, N / chunks));
        const std::vector<double> times = time_in_turns(entries_for(pipeline));
        const struct stages stages = {times[UPLOAD], times[KERNEL], times[DOWNLOAD], overhead};
        const double row[] = {(double)chunks,
                              times[SERIAL],
                              times[IN_TURNS],
                              times[IN_STAGES],
                              predict_time(stages, chunks),
                              times[UPLOAD],
                              times[BOTH]};
        table_row(&table, row);
        pipeline_destroy(pipeline);
    }
    table_close(&table);
}

/* Whole numbers, small enough that a * b + c is exact. */
static float *on_host(bool is_pinned, size_t number)
{
    float *array = NULL;
    if (is_pinned)
        MUST(pinned_allocate(&array, N));
    else
        array = (float *)malloc(BYTES);
    if (!array)
        must_succeed(cudaErrorMemoryAllocation, "Allocating an array");
    for (size_t i = 0; i < N; i++)
        array[i] = (float)(generator_mix(number * N + i) % 4001) - 2000;
    return array;
}

int main(void)
{
    pinned = {on_host(true, 0), on_host(true, 1), on_host(true, 2), on_host(true, 3), N};
    pageable = {on_host(false, 0), on_host(false, 1), on_host(false, 2), on_host(false, 3), N};
    device = {on_device(), on_device(), on_device(), on_device(), N};
    MUST(cudaStreamCreate(&up_stream));
    MUST(cudaStreamCreate(&down_stream));
    upload(BYTES);

    printf("On %s, with %zu floats in each array. Each figure is a median,\ntimed with events.\n\n",
           events_device().name, N);
    bench_fusion();
    bench_ladder();
    bench_chunks();
    return 0;
}
