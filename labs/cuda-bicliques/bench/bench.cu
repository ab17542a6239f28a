/* Times your four searches on a GPU, beside the serial one. GRAPH names a file to search instead of
 * the generated graphs. */
#include "konect.h"
#include "placed.h"
#include "serial.h"
#include "table.h"

#include <err.h>
#include <math.h>
#include <string.h>
#include <string>

static_assert(KONECT_MAX_VERTEX < MAX_VERTICES && KONECT_MAX_EDGES <= MAX_EDGES,
              "a file's graph is within the bounds of graph.h");

static const int RUNS = 3;
static const int WORKERS_ON_SM = 32;
static const size_t MAX_SCRATCH = 900000000; /* A search that needs more gets fewer workers. */
static const size_t MAX_SMS = 1024;
static const double SERIAL_SECONDS = 2;
static const int TUNED = RUNGS - 1;

static const char *const ladder_headings[] = {"edges", "serial", "stack", "pruned",
                                              "queue", "tuned",  NULL};

struct measurement {
    struct tally tally;
    bool is_steady; /* Every run found the same bicliques. */
    double milliseconds;
    double megabytes;
    std::vector<double> idle_from; /* For each SM, in rising order, in percent of the last one's. */
};

static __global__ void note_start(struct search search)
{
    note_busy(search);
}

static bool same_bicliques(struct tally one, struct tally other)
{
    return one.count == other.count && one.checksum == other.checksum;
}

/* The first MAX_SMS stamps are from note_start, and the others from the search. */
static std::vector<double> idle_times(const unsigned long long *placed)
{
    std::vector<unsigned long long> stamps(2 * MAX_SMS);
    MUST(cudaMemcpy(stamps.data(), placed, stamps.size() * sizeof *placed, cudaMemcpyDeviceToHost));
    std::sort(stamps.begin() + MAX_SMS, stamps.end());
    const unsigned long long start = *std::max_element(stamps.begin(), stamps.begin() + MAX_SMS);
    std::vector<double> times;
    for (auto stamp = stamps.end() - events_device().multiProcessorCount; stamp != stamps.end();
         stamp++)
        times.push_back(*stamp > start ? 100.0 * (*stamp - start) / (stamps.back() - start) : 0);
    return times;
}

/* The time is that of all that the rung launches. The first run warms up, and the last is
 * stamped by note_busy. */
static struct measurement measure(const struct rung &rung, const struct placed_graph &graph,
                                  int end_root)
{
    int workers = events_device().multiProcessorCount * WORKERS_ON_SM;
    while (workers > WORKERS_IN_BLOCK && rung.bytes(graph.device, workers) > MAX_SCRATCH)
        workers -= WORKERS_IN_BLOCK;
    struct allocations memory;
    void *scratch = memory.unwritten(rung.bytes(graph.device, workers));
    struct tally *total = (struct tally *)memory.unwritten(sizeof *total);
    struct search search = {graph.device, 0, end_root, workers, scratch, total, NULL};
    struct measurement result = {{}, true, 0, (memory.bytes + graph.memory.bytes) / 1e6, {}};
    unsigned long long *stamps = memory.copy_of(std::vector<unsigned long long>(2 * MAX_SMS));

    cudaEvent_t start, end;
    MUST(cudaEventCreate(&start));
    MUST(cudaEventCreate(&end));
    double times[RUNS + 2];
    for (int run = 0; run < RUNS + 2; run++) {
        MUST(cudaMemset(scratch, 0x55, rung.bytes(graph.device, workers)));
        MUST(cudaMemset(total, 0, sizeof *total));
        if (run == RUNS + 1) {
            search.busy_until = stamps;
            note_start<<<1, 1>>>(search);
            search.busy_until += MAX_SMS;
        }
        MUST(cudaEventRecord(start));
        rung.search(search);
        MUST(cudaEventRecord(end));
        must_finish(rung.name);
        float milliseconds = 0;
        MUST(cudaEventElapsedTime(&milliseconds, start, end));
        times[run] = milliseconds;
        const struct tally before = result.tally;
        MUST(cudaMemcpy(&result.tally, total, sizeof *total, cudaMemcpyDeviceToHost));
        result.is_steady &= run == 0 || same_bicliques(before, result.tally);
    }
    MUST(cudaEventDestroy(start));
    MUST(cudaEventDestroy(end));
    result.milliseconds = timing_median(times + 1, RUNS);
    result.idle_from = idle_times(stamps);
    return result;
}

/* Takes the figures from a wrong result. */
static struct measurement checked(struct measurement result, struct tally wanted)
{
    if (!result.is_steady || !same_bicliques(result.tally, wanted)) {
        result.milliseconds = NAN;
        result.idle_from.assign(result.idle_from.size(), NAN);
    }
    return result;
}

template <class Work> static double host_milliseconds(Work work)
{
    double times[RUNS];
    for (double &time : times) {
        const double start = timing_now();
        work();
        time = 1e3 * (timing_now() - start);
    }
    return timing_median(times, RUNS);
}

/* From a list of edges in the host's memory to the graph on the device. */
static double preparation_milliseconds(const struct edge_list &list)
{
    return host_milliseconds([&] { const struct placed_graph graph(list); });
}

struct ladder {
    struct tally wanted;
    double serial_milliseconds;
    struct measurement results[RUNGS];
};

static struct ladder climb(const struct placed_graph &graph, int end_root, struct table *table)
{
    struct ladder ladder;
    ladder.serial_milliseconds = host_milliseconds(
        [&] { ladder.wanted = serial_run(graph.host.view(), 0, end_root).tally; });
    double row[2 + RUNGS] = {(double)graph.device.edges, ladder.serial_milliseconds};
    for (int i = 0; i < RUNGS; i++) {
        ladder.results[i] = checked(measure(rungs[i], graph, end_root), ladder.wanted);
        row[2 + i] = ladder.results[i].milliseconds;
    }
    table_row(table, row);
    return ladder;
}

static void describe(const struct ladder &ladder, const struct edge_list &list)
{
    printf("That last search finds %llu maximal bicliques. Preparing its graph takes %.1f ms.\n",
           ladder.wanted.count, preparation_milliseconds(list));
    printf("  %-7s %10.2f ms, %9llu nodes\n", "serial", ladder.serial_milliseconds,
           ladder.wanted.nodes);
    for (int i = 0; i < RUNGS; i++) {
        const struct measurement &result = ladder.results[i];
        if (isnan(result.milliseconds))
            printf("  %-7s is unwritten, or its result is wrong\n", rungs[i].name);
        else
            printf("  %-7s %10.2f ms, %9llu nodes, %6.1f MB, %7.1f times as fast as serial\n",
                   rungs[i].name, result.milliseconds, result.tally.nodes, result.megabytes,
                   ladder.serial_milliseconds / result.milliseconds);
    }

    printf("\nThe share of the SMs that have gone idle, and when, in percent of each search:\n");
    static const char *const headings[] = {"idle SMs", "stack", "pruned", "queue", "tuned", NULL};
    struct table table = table_open("idle", headings);
    const size_t sms = ladder.results[0].idle_from.size();
    for (size_t tenth = 0; tenth <= 10; tenth++) {
        const size_t sm = tenth * (sms - 1) / 10;
        double row[1 + RUNGS] = {100.0 * (sm + 1) / sms};
        for (int i = 0; i < RUNGS; i++)
            row[1 + i] = ladder.results[i].idle_from[sm];
        table_row(&table, row);
    }
    table_close(&table);
}

/* serial.h is too slow for these, so their tallies were recorded from another serial program. */
static void search_large_graphs(void)
{
    static const struct {
        int left, right, draws, power;
        struct tally wanted;
    } graphs[] = {{20000, 10000, 200000, 2, {149831, 322333941689645, 0}},
                  {4000, 2000, 120000, 2, {1777625, 3817404908183376, 0}},
                  {20000, 10000, 200000, 3, {786386, 1689143442845310, 0}},
                  {20000, 10000, 200000, 4, {1907623, 4096888858958172, 0}},
                  {60000, 30000, 600000, 3, {3254107, 6987590644858592, 0}}};
    static const char *const headings[] = {"edges",     "bicliques", "prepare ms",
                                           "search ms", "device MB", NULL};
    printf("The tuned search on five large graphs:\n");
    struct table table = table_open("large", headings);
    for (const auto &each : graphs) {
        const struct edge_list list =
            skewed_edges(each.left, each.right, each.draws, each.power, 1);
        const struct placed_graph graph(list);
        const struct measurement result =
            checked(measure(rungs[TUNED], graph, each.right), each.wanted);
        const double row[] = {(double)graph.device.edges, (double)result.tally.count,
                              preparation_milliseconds(list), result.milliseconds,
                              result.megabytes};
        table_row(&table, row);
    }
    table_close(&table);
}

static void search_generated_graphs(void)
{
    struct table table = table_open("ladder", ladder_headings);
    struct edge_list list;
    struct ladder ladder;
    for (int right = 250; right <= 2000; right *= 2) {
        list = skewed_edges(2 * right, right, 10 * right, 2, 1);
        ladder = climb(placed_graph(list), right, &table);
    }
    table_close(&table);
    describe(ladder, list);
    if (!isnan(ladder.results[TUNED].milliseconds))
        search_large_graphs();
}

static struct edge_list read_file(const char *name)
{
    const char *folder = getenv("LAB_FOLDER");
    const bool is_relative = name[0] != '/' && folder;
    FILE *file = fopen(is_relative ? (std::string(folder) + "/" + name).c_str() : name, "r");
    if (!file)
        err(1, "cannot open %s%s", name, is_relative ? ", starting from the lab's folder" : "");
    struct konect read;
    if (!konect_read(file, &read)) {
        fprintf(stderr, "%s:%ld: %s\n", name, read.line, read.cause);
        exit(1);
    }
    fclose(file);
    if (read.promised >= 0 && read.promised != read.count)
        fprintf(stderr, "%s:2: warning: this promises %ld edges, but the file has %d\n", name,
                read.promised, read.count);

    struct edge_list list = {{0, 0}, {}};
    for (int i = 0; i < read.count; i++) {
        list.add(read.edges[i][LEFT], read.edges[i][RIGHT]);
        for (const int side : {LEFT, RIGHT})
            list.counts[side] = std::max(list.counts[side], read.edges[i][side] + 1);
    }
    free(read.edges);
    return list;
}

/* The searches are compared on as many roots as the serial one can do in a few seconds. */
static void search_file(const char *name, const struct edge_list &list)
{
    const struct placed_graph graph(list);
    const struct graph host = graph.host.view();
    int end_root = 0;
    for (const double start = timing_now();
         end_root < host.right.count && timing_now() - start < SERIAL_SECONDS; end_root++)
        if (graph.host.degree(RIGHT, end_root) > 0)
            serial_run(host, end_root, end_root + 1);
    printf("%s has %d different edges. These searches cover %d of its %d roots.\n", name,
           host.edges, end_root, host.right.count);

    struct table table = table_open("file", ladder_headings);
    const struct ladder ladder = climb(graph, end_root, &table);
    table_close(&table);
    describe(ladder, list);
    if (end_root == host.right.count || isnan(ladder.results[TUNED].milliseconds))
        return;
    const struct measurement whole = measure(rungs[TUNED], graph, host.right.count);
    if (!whole.is_steady)
        errx(1, "on the whole graph, the tuned search gives different results from run to run");
    printf("On the whole graph, the tuned search finds %llu in %.2f ms, with %.1f MB.\n"
           "The serial search has not checked that.\n",
           whole.tally.count, whole.milliseconds, whole.megabytes);
}

int main(void)
{
    const char *name = getenv("GRAPH");
    const bool has_file = name && *name;
    const struct edge_list list = has_file ? read_file(name) : edge_list{};
    printf("Milliseconds to search, on %s and on one core. Each figure is a median of %d\n"
           "runs. A search with the wrong count or checksum gets no figure.\n\n",
           events_device().name, RUNS);
    if (has_file)
        search_file(name, list);
    else
        search_generated_graphs();
    return 0;
}
