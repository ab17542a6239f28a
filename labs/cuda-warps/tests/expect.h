/* The result that the tests expect of each function, on the CPU and on a GPU. */
#ifndef EXPECT_H
#define EXPECT_H

#include "branches.h"
#include "compact.h"
#include "device.h"
#include "jobs.h"
#include "scan.h"
#include "sums.h"

static inline void expect_mixes(size_t n)
{
    check_trying("calling mix with n = %zu", n);
    array<unsigned> in("in", n, [&](size_t i) { return random_at(n, i, 1000000); });
    array<unsigned> out("out", n);
    run_on_device([&] { mix(in.device, out.device, n); });
    in.expect_unchanged("in");
    out.download();
    for (size_t i = 0; i < n; i++) {
        const unsigned wanted = (i % 2 == 0 ? stir : shake)(in.host[i]);
        const unsigned got = out.host[i];
        CHECK(got == wanted, "out[%zu] is %u, but %s(in[%zu]) is %u.%s", i, got,
              i % 2 == 0 ? "stir" : "shake", i, wanted,
              got == (i % 2 == 0 ? shake : stir)(in.host[i]) ? " It took the other branch."
                                                             : remark_on(got));
    }
}

/* Small odd multiples of a quarter, with a mean of 0, so that sums are exact in any order. */
static inline float quarter_at(size_t n, size_t i)
{
    return (float)(2 * random_at(n, i, 20) + 1) / 4 - (i % 2 == 0 ? 0 : 0.5F);
}

typedef void sum_function(const float *in, float *out, size_t n);

static inline void expect_group_sums(sum_function *group_sums, size_t n)
{
    check_trying("summing groups of 32, with n = %zu", n);
    array<float> in("in", n, [&](size_t i) { return quarter_at(n, i); });
    array<float> sums("sums", (n + WARP - 1) / WARP);
    run_on_device([&] { group_sums(in.device, sums.device, n); });
    in.expect_unchanged("in");
    sums.download();
    for (size_t group = 0, i = 0; group < sums.count; group++) {
        float wanted = 0;
        for (; i < n && i / WARP == group; i++)
            wanted += in.host[i];
        CHECK(sums.host[group] == wanted,
              "sums[%zu] is %.2f, but in[%zu] to in[%zu] add up to %.2f.%s", group,
              sums.host[group], group * WARP, i - 1, wanted, remark_on(sums.host[group]));
    }
}

static inline void expect_sums(size_t n)
{
    check_trying("calling sum with n = %zu", n);
    const float before = 654321;
    array<float> in("in", n, [&](size_t i) { return quarter_at(n, i); });
    array<float> total("total", 1, [&](size_t) { return before; });
    run_on_device([&] { sum(in.device, total.device, n); });
    in.expect_unchanged("in");
    total.download();
    double wanted = 0;
    for (size_t i = 0; i < n; i++)
        wanted += in.host[i];
    const float got = total.host[0];
    CHECK(got == wanted, "*total is %.2f, but the elements add up to %.2f.%s", got, wanted,
          got == before            ? " It was never written."
          : got == before + wanted ? "\nThe sum was added to the garbage that *total held at first."
                                   : "");
}

static const int SPREAD = 50000;

/* The elements are from -SPREAD to SPREAD. Every seventh is equal to the limit, if that is too. */
static inline void expect_compacts(size_t n, int limit)
{
    check_trying("calling compact with n = %zu and limit = %d", n, limit);
    array<int> in("in", n, [&](size_t i) {
        return i % 7 == 6 && abs(limit) <= SPREAD ? limit : random_at(n, i, SPREAD);
    });
    array<int> out("out", n);
    array<unsigned> count("count", 1);
    run_on_device([&] { compact(in.device, out.device, count.device, n, limit); });
    in.expect_unchanged("in");
    out.download();
    count.download();

    int *owed = (int *)calloc(2 * SPREAD + 1, sizeof *owed);
    CHECK(owed, "The test could not allocate its tally.");
    size_t wanted = 0;
    for (size_t i = 0; i < n; i++) {
        owed[in.host[i] + SPREAD] += in.host[i] > limit;
        wanted += in.host[i] > limit;
    }
    CHECK(count.host[0] == wanted, "*count is %u, but the number above the limit is %zu.%s",
          count.host[0], wanted, remark_on(count.host[0]));
    for (size_t i = 0; i < wanted; i++) {
        const int got = out.host[i];
        CHECK(got != POISON, "out[%zu] was never written, although *count is %zu.", i, wanted);
        CHECK(got > limit, "out[%zu] is %d, which is not above the limit.", i, got);
        CHECK(got >= -SPREAD && got <= SPREAD && owed[got + SPREAD]-- > 0,
              "out[%zu] is %d, so out holds that value more often than in does.", i, got);
    }
    for (size_t i = wanted; i < n; i++)
        CHECK(out.host[i] == POISON, "out[%zu] was set to %d, although *count is only %zu.", i,
              out.host[i], wanted);
    free(owed);
}

/* Checks the scan of the elements from first up to end, and returns their sum. */
static inline int expect_scanned(const int *in, const int *out, size_t first, size_t end)
{
    int wanted = 0;
    for (size_t i = first; i < end; wanted += in[i++])
        CHECK(out[i] == wanted,
              "out[%zu] is %d, but should be %d:\n"
              "the sum of the %zu elements before it, from in[%zu].%s",
              i, out[i], wanted, i - first, first,
              out[i] == wanted + in[i] ? "\nIt includes its own element." : remark_on(out[i]));
    return wanted;
}

static inline void expect_scans_tiles(size_t n)
{
    check_trying("calling scan_tiles with n = %zu", n);
    array<int> in("in", n, [&](size_t i) { return random_at(n, i, 1000000); });
    array<int> out("out", n);
    array<int> totals("totals", (n + TILE - 1) / TILE);
    run_on_device([&] { scan_tiles(in.device, out.device, totals.device, n); });
    in.expect_unchanged("in");
    out.download();
    totals.download();
    for (size_t tile = 0; tile < totals.count; tile++) {
        const size_t end = tile + 1 < totals.count ? (tile + 1) * TILE : n;
        const int wanted = expect_scanned(in.host, out.host, tile * TILE, end);
        CHECK(totals.host[tile] == wanted, "totals[%zu] is %d, but that tile adds up to %d.%s",
              tile, totals.host[tile], wanted, remark_on(totals.host[tile]));
    }
}

/* Each call has other data, and finds the scratch as the last one left it. */
static inline void expect_scans(size_t n, int calls)
{
    array<char> scratch("scratch", scan_scratch_bytes(n), [](size_t) { return 0x55; });
    for (int call = 1; call <= calls; call++) {
        check_trying("calling scan with n = %zu, in call %d on the same scratch", n, call);
        array<int> in("in", n, [&](size_t i) { return random_at(n + call, i, 10000); });
        array<int> out("out", n);
        run_on_device([&] { scan(in.device, out.device, n, scratch.device); });
        in.expect_unchanged("in");
        out.download();
        expect_scanned(in.host, out.host, 0, n);
    }
}

static inline void expect_runs_jobs(size_t n, int blocks, const char *remark)
{
    check_trying("calling run_jobs with n = %zu and blocks = %d%s", n, blocks, remark);
    array<unsigned> lengths(
        "lengths", n, [&](size_t i) { return abs(random_at(n, i, i / 100 % 10 == 3 ? 100 : 5)); });
    array<unsigned> results("results", n);
    array<unsigned> next("next", 1);
    run_on_device([&] { run_jobs(lengths.device, results.device, n, next.device, blocks); });
    lengths.expect_unchanged("lengths");
    results.download();
    for (size_t i = 0; i < n; i++) {
        const unsigned wanted = job_result((unsigned)i, lengths.host[i]);
        CHECK(results.host[i] == wanted, "results[%zu] is %u, not %u.%s", i, results.host[i],
              wanted, remark_on(results.host[i]));
    }
}

#endif
