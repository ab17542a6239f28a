/* The result that the tests expect of a search, on the CPU and on a GPU. */
#ifndef SEARCHES_H
#define SEARCHES_H

#include "device.h"
#include "edge_list.h"
#include "serial.h"

#include <stdio.h>

struct rung {
    const char *name;
    size_t (*bytes)(struct graph graph, int workers);
    void (*search)(struct search search);
    bool is_tuned;
};

struct problem {
    const char *what;
    struct edge_list edges;
    int workers;
    int first_root = 0;
    int end_root = -1; /* All the rest. */
    struct tally before = {0, 0, 0};
};

static inline size_t expect_few_bytes(const struct rung &rung, struct graph graph, int workers)
{
    const size_t bytes = rung.bytes(graph, workers);
    CHECK(rung.is_tuned || bytes <= max_bytes(graph, workers),
          "It asks for %zu bytes of scratch, and may have %zu. That is for %d workers, and\n"
          "%d right vertices with up to %d neighbours. No level may have arrays of its own.",
          bytes, max_bytes(graph, workers), workers, graph.right.count, graph.right.max_degree);
    return bytes;
}

/* Returns what the search added to the tally. */
static inline struct tally run_search(const struct rung &rung, const struct host_graph &host,
                                      const struct problem &problem, int first_root, int end_root)
{
    struct device_arrays arrays;
    const struct graph graph =
        host.view([&](const std::vector<int> &array) { return arrays.input("the graph", array); });
    const size_t bytes = expect_few_bytes(rung, graph, problem.workers);
    void *scratch = arrays.unwritten("the scratch", bytes);
#ifndef LABKIT_CUDA_RUNTIME_H
    CHECK_CUDA(cudaMemset(scratch, 0x55, bytes));
#endif
    struct tally *total = arrays.output("the tally", std::vector<tally>{problem.before});
    arrays.run([&] {
        rung.search({graph, first_root, end_root, problem.workers, scratch, total, NULL});
    });
#ifdef LABKIT_CUDA_RUNTIME_H
    const struct kernel_launches launch = kernels_launches();
    CHECK(launch.count == 0 ||
              (launch.blocks <= blocks_for(problem.workers) && launch.threads_in_block == THREADS),
          "It launches <<<%ld, %ld>>>. Use at most %d blocks, of %d threads.", launch.blocks,
          launch.threads_in_block, blocks_for(problem.workers), THREADS);
    CHECK(rung.is_tuned || launch.largest_local <= MAX_LOCAL_BYTES,
          "A local array or struct has %ld bytes, and may have %ld. A GPU reserves it for every\n"
          "thread, and a fixed size is too short for some graph. Use the scratch.",
          launch.largest_local, MAX_LOCAL_BYTES);
    CHECK(rung.is_tuned || launch.shared_bytes <= MAX_SHARED_BYTES,
          "A block has %ld bytes of shared memory, and may have %ld. An array of a fixed size\n"
          "is too short for some graph, so use the scratch.",
          launch.shared_bytes, MAX_SHARED_BYTES);
    CHECK(rung.is_tuned || launch.variable_bytes <= MAX_VARIABLE_BYTES,
          "It writes __device__ variables of %ld bytes, and may have %ld. An array of a fixed\n"
          "size is too short for some graph, so use the scratch.",
          launch.variable_bytes, MAX_VARIABLE_BYTES);
#endif
    const struct tally after = arrays.download(total, 1)[0];
    return {after.count - problem.before.count, after.checksum - problem.before.checksum,
            after.nodes - problem.before.nodes};
}

static inline bool same_bicliques(struct tally one, struct tally other)
{
    return one.count == other.count && one.checksum == other.checksum;
}

static inline const char *likely_cause(struct tally got, struct tally wanted)
{
    if (got.count == wanted.count)
        return "The count is right, but the checksum is not. Does each biclique's fingerprint\n"
               "have all of its left vertices, from all lanes?";
    if (got.count == 0)
        return "Nothing was added to the tally.";
    if (got.count == WARP * wanted.count)
        return "Every lane of the warp adds to the tally.";
    if (got.count > wanted.count)
        return "So it counts some twice, or counts some that are empty or not maximal.";
    return "So it misses some. Is a candidate skipped, or taken for a witness when it is none?";
}

/* The neighbours of a small graph's right vertices. */
static inline const char *drawing_of(struct graph graph)
{
    static char text[1024];
    if (graph.right.count > 10 || graph.right.max_degree > 10)
        return "";
    char *end = text;
    for (int vertex = 0; vertex < graph.right.count; vertex++) {
        end += sprintf(end, "\n  right %d is joined to left", vertex);
        const struct set neighbours = neighbours_of(graph.right, vertex);
        for (int i = 0; i < neighbours.size; i++)
            end += sprintf(end, " %d", neighbours.members[i]);
    }
    return text;
}

/* Looks for a root that is wrong by itself, which is far easier to debug. */
static inline void fail_search(const struct rung &rung, const struct host_graph &host,
                               struct problem problem, struct tally got, struct tally wanted)
{
    CHECK(got.count + (1ULL << 32) != wanted.count,
          "The count is short by 2^32. It started at %llu, so add to all of its 64 bits.",
          problem.before.count);
    CHECK(got.count + problem.before.count != wanted.count || problem.before.count == 0,
          "The count started at %llu, and that was lost. Add to the tally.", problem.before.count);
    const int workers = problem.workers;
    problem.workers = 1;
    for (int root = problem.first_root; root < problem.end_root && root < 100; root++) {
        const struct tally own = run_search(rung, host, problem, root, root + 1);
        const struct tally right = serial_run(host.view(), root, root + 1).tally;
        CHECK(same_bicliques(own, right),
              "For root %d alone, it finds %llu maximal bicliques, and there are %llu.\n%s%s", root,
              own.count, right.count, likely_cause(own, right), drawing_of(host.view()));
    }
    CHECK(false,
          "It finds %llu maximal bicliques, and there are %llu%s.\n"
          "Each root that the test then gave to one worker alone came out right. So is all state\n"
          "restored after a root? Do the %d workers do every task, and just once?",
          got.count, wanted.count, got.count == wanted.count ? ", but the checksum is wrong" : "",
          workers);
}

struct outcome {
    struct tally got;
    struct serial_search serial; /* Its graph is gone. */
};

static inline struct outcome expect_search(const struct rung &rung, struct problem problem)
{
    const struct host_graph host(rung.is_tuned ? by_rising_degree(problem.edges) : problem.edges);
    const struct graph graph = host.view();
    if (problem.end_root < 0)
        problem.end_root = graph.right.count;
    check_trying("calling %s on %s, with %d left and %d right vertices, workers = %d, "
                 "first_root = %d and end_root = %d",
                 rung.name, problem.what, graph.left.count, graph.right.count, problem.workers,
                 problem.first_root, problem.end_root);
    const struct serial_search serial = serial_run(graph, problem.first_root, problem.end_root);
    const struct tally got = run_search(rung, host, problem, problem.first_root, problem.end_root);
    if (!same_bicliques(got, serial.tally))
        fail_search(rung, host, problem, got, serial.tally);
    return {got, serial};
}

template <class Rule> static inline struct edge_list edges_where(int left, int right, Rule joins)
{
    struct edge_list list = {{left, right}, {}};
    for (int u = 0; u < left; u++)
        for (int v = 0; v < right; v++)
            if (joins(u, v))
                list.add(u, v);
    return list;
}

static inline struct edge_list random_edges(struct generator *numbers, int left, int right,
                                            unsigned percent)
{
    return edges_where(left, right,
                       [&](int, int) { return generator_below(numbers, 100) < percent; });
}

/* The numbers of these are known without any search. */
static inline void expect_known_graphs(const struct rung &rung)
{
    const auto expect = [&](const char *what, struct edge_list edges, unsigned long long count) {
        const struct tally got = expect_search(rung, {what, edges, 1}).got;
        CHECK(got.count == count, "It finds %llu, and there are %llu.", got.count, count);
    };
    const int n = 3 + (int)(check_seed() % 3);
    expect("a perfect matching", edges_where(n, n, [](int u, int v) { return u == v; }), n);
    expect("a complete graph", edges_where(n + 1, n, [](int, int) { return true; }), 1);
    expect("a complete graph less a perfect matching",
           edges_where(n, n, [](int u, int v) { return u != v; }), (1 << n) - 2);
    expect("a graph with no edges", {{n, 2}, {}}, 0);
    expect("an empty graph", {{0, 0}, {}}, 0);
}

static inline void expect_random_graphs(const struct rung &rung)
{
    struct generator numbers = {check_seed()};
    const auto random = [&](int left, int right, unsigned percent) {
        return random_edges(&numbers, left + generator_between(&numbers, 0, 2), right, percent);
    };
    for (const int workers : {1, 1, 2})
        expect_search(rung, {"a random graph", random(5, 6, 50), workers});
    expect_search(rung, {"a dense graph", random(7, 7, 70), 3});
    expect_search(rung, {"a graph with long sets", random(90, 4, 75), WORKERS_IN_BLOCK + 1});
    expect_search(rung,
                  {"a sparse graph", random(30, 37, 5), 2, generator_between(&numbers, 1, 3), 7});
    expect_search(rung, {"a random graph", random(5, 6, 50), 20, 2, 5});
    /* Below root 0, vertex 1 is nearby in the dropped child of 3, and the only witness for 4. */
    const unsigned rows[] = {0x1f, 0x09, 0x07, 0x03, 0x08};
    expect_search(rung, {"a graph in which a child with a witness has a later sibling",
                         edges_where(5, 5, [&](int u, int v) { return rows[v] >> u & 1; }), 1});
    expect_search(rung, {"no roots", random(5, 6, 50), 2, 3, 3});
}

/* The total passes 2^32. */
static inline void expect_adds(const struct rung &rung)
{
    struct generator numbers = {check_seed()};
    const struct tally before = {(1ULL << 32) - 1, generator_next(&numbers), 0};
    struct edge_list edges = random_edges(&numbers, 6, 5, 50);
    edges.add(edges.counts[LEFT]++, edges.counts[RIGHT]++);
    expect_search(rung, {"a random graph", edges, 3, 0, -1, before});
}

static inline void expect_deep(const struct rung &rung, int depth)
{
    const int n = depth + (int)(check_seed() % 3);
    expect_search(rung, {"a graph whose tree is as deep as it has vertices",
                         edges_where(n, n, [&](int u, int v) { return u + v < n; }), 1, 0, 1});
}

/* An array of 1,024 is too short for these, and a left vertex needs more than 16 bits. */
static inline void expect_wide(const struct rung &rung)
{
    struct generator numbers = {check_seed()};
    const int wide = generator_between(&numbers, 1030, 1060);
    struct edge_list hubs = edges_where(wide + 2, 2, [](int u, int v) { return u != v; });
    hubs.counts[LEFT] = 70 * (wide + 2);
    for (int &left : hubs.ends[LEFT])
        left *= 70;
    expect_search(rung, {"two hubs", hubs, 1, 0, 1});

    struct edge_list far = {{3, wide}, {}};
    for (int left = 0; left < 3; left++)
        far.add(left, wide - 2);
    far.add(0, 0);
    far.add(1, wide - 1);
    expect_search(rung, {"a wide graph", far, 1, wide - 2, wide - 1});
}

/* Only the sizes are given, so this needs no memory. */
static inline void expect_few_bytes_for_any_shape(const struct rung &rung)
{
    check_trying("asking how much scratch %s needs", rung.name);
    for (const int count : {16, 1000, MAX_VERTICES})
        for (const int degree : {16, 1000, MAX_VERTICES})
            for (const int workers : {1, 100, MAX_WORKERS}) {
                const int edges = (int)std::min((long)count * degree, (long)MAX_EDGES);
                const struct graph shape = {
                    {MAX_VERTICES, count, NULL, NULL}, {count, degree, NULL, NULL}, edges};
                expect_few_bytes(rung, shape, workers);
            }
}

/* For the last call, which took `steps`. */
static inline void expect_no_waste(long steps, const struct outcome &outcome)
{
    CHECK(steps <= MAX_STEPS_PER_INTERSECTION * outcome.serial.intersections,
          "The result is right, but it takes %ld steps for each of the %ld intersections that\n"
          "serial.h makes, and may take %ld. Does it look at vertices that are not nearby?",
          steps / outcome.serial.intersections, outcome.serial.intersections,
          MAX_STEPS_PER_INTERSECTION);
}

#endif
