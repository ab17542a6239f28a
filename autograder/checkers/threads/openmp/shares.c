/* Work that a team shares out: loops, with their ordered blocks, sections, and single.
 * gcc works out a plain static loop by itself, so that never comes here. */
#include "checkers/threads/model/describe.h"
#include "checkers/threads/model/progress.h"
#include "checkers/threads/model/scheduler.h"
#include "range.h"
#include "team.h"

typedef unsigned long long wide_t;

enum {
    KIND_MASK = 0xff
};

struct loop {
    struct range range;
    unsigned kind;
    uint64_t chunk; /* 0 if none was given. */
    bool ordered;
};

struct share {
    struct share *next;
    struct site site;
    const struct thread *opener;
    struct loop loop;
    uint64_t handed_out;
    uint64_t ordered_up_to;
    struct clock *ordered;
    void *memory; /* For copyprivate, scan or a conditional lastprivate. */
};

/* Moves the member on to its next share. True if it is the first of its team to get there. */
static bool come_to_share(struct member *member)
{
    struct share **link = member->share ? &member->share->next : &member->team->first_share;
    const bool first = !*link;
    const struct thread *self = model.self;
    if (first) {
        *link = SCRATCH(struct share);
        (*link)->site = self->site;
        (*link)->opener = self;
    } else if ((*link)->site.address != self->site.address) {
        fault_raise_as(FINDING_MISUSE, (*link)->site.address ^ self->site.address,
                       "Misuse: two threads of a team are at different constructs. All must meet "
                       "the same barriers,\nloops, sections and singles, in the same order:\n%s%s",
                       describe_thread((*link)->opener, "went in", (*link)->site, ""),
                       describe_thread(self, "arrives", self->site, ""));
    }
    member->share = *link;
    member->chunks_taken = member->chunk_start = member->chunk_end = 0;
    progress_news();
    return first;
}

static void come_to_loop(struct member *member, const void *wanted)
{
    if (!come_to_share(member))
        return;
    struct loop *loop = &member->share->loop;
    *loop = *(const struct loop *)wanted;
    if (loop->kind == LOOP_RUNTIME) {
        loop->kind = member->settings.loop_kind & KIND_MASK;
        loop->chunk = loop->kind == LOOP_AUTO ? 0 : (uint64_t)member->settings.chunk;
    } else if ((int64_t)loop->chunk < (loop->kind != LOOP_STATIC)) {
        fault_raise(FINDING_MISUSE,
                    "Misuse: the loop at %s has a chunk size of %ld. The least is 1.\n",
                    mark_site(model.self->site), (long)loop->chunk);
    }
    if (loop->ordered)
        member->share->ordered = SCRATCH(struct clock);
}

static void await_ordered_turn(const struct member *member)
{
    while (member->share->ordered_up_to != member->chunk_start)
        team_sleep(" for the ordered blocks of earlier iterations");
}

static uint64_t smaller(uint64_t left, uint64_t right)
{
    return left < right ? left : right;
}

static void cut_chunk(struct member *member)
{
    struct share *share = member->share;
    const struct loop *loop = &share->loop;
    const uint64_t count = loop->range.count;
    const uint64_t threads = (uint64_t)member->team->size;
    const uint64_t turn = member->chunks_taken++ * threads + (uint64_t)member->number;
    if (loop->kind == LOOP_DYNAMIC || loop->kind == LOOP_GUIDED) {
        const uint64_t left = count - share->handed_out;
        const uint64_t fair = loop->kind == LOOP_GUIDED ? (left + threads - 1) / threads : 0;
        member->chunk_start = share->handed_out;
        share->handed_out += smaller(left, fair > loop->chunk ? fair : loop->chunk);
        member->chunk_end = share->handed_out;
    } else if (loop->chunk > 0) {
        member->chunk_start = turn <= count / loop->chunk ? turn * loop->chunk : count;
        member->chunk_end = member->chunk_start + smaller(count - member->chunk_start, loop->chunk);
    } else {
        member->chunk_start = range_split(&loop->range, smaller(turn, threads), threads);
        member->chunk_end = range_split(&loop->range, smaller(turn + 1, threads), threads);
    }
}

/* Gives the running thread its next iterations, as values of the loop's variable. Taking them
 * orders nothing. */
static bool take_chunk(void *start, void *end)
{
    scheduler_step("takes more of the work", NULL);
    struct member *member = team_member();
    struct share *share = member->share;
    if (share->ordered && member->chunk_start < member->chunk_end) {
        await_ordered_turn(member);
        share->ordered_up_to = member->chunk_end;
        team_wake(member->team);
    }
    cut_chunk(member);
    progress_news();
    if (member->chunk_start == member->chunk_end) {
        scheduler_drop_event();
        return false;
    }
    *(uint64_t *)start = range_value(&share->loop.range, member->chunk_start);
    *(uint64_t *)end = range_value(&share->loop.range, member->chunk_end);
    return true;
}

static bool start_loop(struct loop loop, void *start, void *end)
{
    come_to_loop(team_member(), &loop);
    return take_chunk(start, end);
}

/* `memory` holds a size, and gets the address of that many bytes which the team shares. */
static void open_with_memory(struct loop loop, void **memory)
{
    struct member *member = team_member();
    come_to_loop(member, &loop);
    if (memory && !member->share->memory)
        member->share->memory = model_scratch((uintptr_t)*memory, alignof(max_align_t));
    if (memory)
        *memory = member->share->memory;
}

#define NEXT(name)                                                                                 \
    RUNTIME(bool, GOMP_loop_##name##_next, long *from, long *to)                                   \
    {                                                                                              \
        ENTER("omp for");                                                                          \
        return take_chunk(from, to);                                                               \
    }                                                                                              \
    RUNTIME(bool, GOMP_loop_ull_##name##_next, wide_t *from, wide_t *to)                           \
    {                                                                                              \
        ENTER("omp for");                                                                          \
        return take_chunk(from, to);                                                               \
    }

#define CHUNKED_LOOP(name, kind, ordered)                                                          \
    NEXT(name)                                                                                     \
    RUNTIME(bool, GOMP_loop_##name##_start, long start, long end, long step, long chunk,           \
            long *from, long *to)                                                                  \
    {                                                                                              \
        ENTER("omp for");                                                                          \
        return start_loop((struct loop){range_signed(start, end, step), kind, chunk, ordered},     \
                          from, to);                                                               \
    }                                                                                              \
    RUNTIME(bool, GOMP_loop_ull_##name##_start, bool up, wide_t start, wide_t end, wide_t step,    \
            wide_t chunk, wide_t *from, wide_t *to)                                                \
    {                                                                                              \
        ENTER("omp for");                                                                          \
        return start_loop(                                                                         \
            (struct loop){range_unsigned(up, start, end, step), kind, chunk, ordered}, from, to);  \
    }

#define RUNTIME_LOOP(name, ordered)                                                                \
    NEXT(name)                                                                                     \
    RUNTIME(bool, GOMP_loop_##name##_start, long start, long end, long step, long *from, long *to) \
    {                                                                                              \
        ENTER("omp for");                                                                          \
        return start_loop((struct loop){range_signed(start, end, step), LOOP_RUNTIME, 0, ordered}, \
                          from, to);                                                               \
    }                                                                                              \
    RUNTIME(bool, GOMP_loop_ull_##name##_start, bool up, wide_t start, wide_t end, wide_t step,    \
            wide_t *from, wide_t *to)                                                              \
    {                                                                                              \
        ENTER("omp for");                                                                          \
        return start_loop(                                                                         \
            (struct loop){range_unsigned(up, start, end, step), LOOP_RUNTIME, 0, ordered}, from,   \
            to);                                                                                   \
    }

/* The last arguments, which only place threads on cores, are left off. */
#define PARALLEL_LOOP(name, kind)                                                                  \
    RUNTIME(void, GOMP_parallel_loop_##name, void (*body)(void *), void *data, unsigned threads,   \
            long start, long end, long step, long chunk)                                           \
    {                                                                                              \
        ENTER("omp parallel for");                                                                 \
        const struct loop loop = {range_signed(start, end, step), kind, chunk, false};             \
        team_run(body, data, threads, come_to_loop, &loop);                                        \
    }

#define PARALLEL_RUNTIME_LOOP(name)                                                                \
    RUNTIME(void, GOMP_parallel_loop_##name, void (*body)(void *), void *data, unsigned threads,   \
            long start, long end, long step)                                                       \
    {                                                                                              \
        ENTER("omp parallel for");                                                                 \
        const struct loop loop = {range_signed(start, end, step), LOOP_RUNTIME, 0, false};         \
        team_run(body, data, threads, come_to_loop, &loop);                                        \
    }

CHUNKED_LOOP(static, LOOP_STATIC, false)
CHUNKED_LOOP(dynamic, LOOP_DYNAMIC, false)
CHUNKED_LOOP(guided, LOOP_GUIDED, false)
CHUNKED_LOOP(nonmonotonic_dynamic, LOOP_DYNAMIC, false)
CHUNKED_LOOP(nonmonotonic_guided, LOOP_GUIDED, false)
CHUNKED_LOOP(ordered_static, LOOP_STATIC, true)
CHUNKED_LOOP(ordered_dynamic, LOOP_DYNAMIC, true)
CHUNKED_LOOP(ordered_guided, LOOP_GUIDED, true)
RUNTIME_LOOP(runtime, false)
RUNTIME_LOOP(nonmonotonic_runtime, false)
RUNTIME_LOOP(maybe_nonmonotonic_runtime, false)
RUNTIME_LOOP(ordered_runtime, true)
PARALLEL_LOOP(dynamic, LOOP_DYNAMIC)
PARALLEL_LOOP(guided, LOOP_GUIDED)
PARALLEL_LOOP(nonmonotonic_dynamic, LOOP_DYNAMIC)
PARALLEL_LOOP(nonmonotonic_guided, LOOP_GUIDED)
PARALLEL_RUNTIME_LOOP(runtime)
PARALLEL_RUNTIME_LOOP(nonmonotonic_runtime)
PARALLEL_RUNTIME_LOOP(maybe_nonmonotonic_runtime)

/* gcc calls this for schedule(auto), and then shares the loop out by itself. */
RUNTIME(void, GOMP_parallel_loop_static, void (*body)(void *), void *data, unsigned threads)
{
    ENTER("omp parallel for");
    team_run(body, data, threads, NULL, NULL);
}

/* As gcc passes it, with flags, and with LOOP_AUTO for a run-time kind that is not monotonic. */
static unsigned plain_kind(long kind)
{
    return (kind & KIND_MASK) == LOOP_AUTO ? LOOP_RUNTIME : kind & KIND_MASK;
}

/* Task reductions, the only use of `reductions`, are refused when the file is compiled. */
#define LOOP_WITH_MEMORY(name, ordered)                                                            \
    RUNTIME(bool, GOMP_loop_##name, long start, long end, long step, long kind, long chunk,        \
            long *from, long *to, void *reductions, void **memory)                                 \
    {                                                                                              \
        ENTER("omp for");                                                                          \
        (void)reductions;                                                                          \
        const struct range range = range_signed(start, end, step);                                 \
        open_with_memory((struct loop){range, plain_kind(kind), chunk, ordered}, memory);          \
        return !from || take_chunk(from, to);                                                      \
    }                                                                                              \
    RUNTIME(bool, GOMP_loop_ull_##name, bool up, wide_t start, wide_t end, wide_t step, long kind, \
            wide_t chunk, wide_t *from, wide_t *to, void *reductions, void **memory)               \
    {                                                                                              \
        ENTER("omp for");                                                                          \
        (void)reductions;                                                                          \
        const struct range range = range_unsigned(up, start, end, step);                           \
        open_with_memory((struct loop){range, plain_kind(kind), chunk, ordered}, memory);          \
        return !from || take_chunk(from, to);                                                      \
    }

LOOP_WITH_MEMORY(start, false)
LOOP_WITH_MEMORY(ordered_start, true)

RUNTIME(void, GOMP_loop_end, void)
{
    ENTER("omp for");
    team_barrier();
}

RUNTIME(void, GOMP_loop_end_nowait, void)
{
}

RUNTIME(void, GOMP_ordered_start, void)
{
    ENTER("omp ordered");
    scheduler_step("ordered", NULL);
    const struct member *member = team_member();
    if (!member->share || !member->share->ordered)
        raise_misuse("outside a loop that has the ordered clause.");
    await_ordered_turn(member);
    scheduler_acquire(member->share->ordered);
}

RUNTIME(void, GOMP_ordered_end, void)
{
    scheduler_release(team_member()->share->ordered);
}

/* Sections are a dynamic loop over their numbers, which start at 1. */
static struct loop sections(unsigned count)
{
    return (struct loop){range_signed(1, count + 1L, 1), LOOP_DYNAMIC, 1, false};
}

static unsigned take_section(void)
{
    uint64_t start;
    uint64_t end;
    return take_chunk(&start, &end) ? (unsigned)start : 0;
}

RUNTIME(unsigned, GOMP_sections_start, unsigned count)
{
    ENTER("omp sections");
    open_with_memory(sections(count), NULL);
    return take_section();
}

RUNTIME(unsigned, GOMP_sections2_start, unsigned count, void *reductions, void **memory)
{
    ENTER("omp sections");
    (void)reductions;
    open_with_memory(sections(count), memory);
    return take_section();
}

RUNTIME(unsigned, GOMP_sections_next, void)
{
    ENTER("omp sections");
    return take_section();
}

RUNTIME(void, GOMP_parallel_sections, void (*body)(void *), void *data, unsigned threads,
        unsigned count)
{
    ENTER("omp parallel sections");
    const struct loop loop = sections(count);
    team_run(body, data, threads, come_to_loop, &loop);
}

RUNTIME(void, GOMP_sections_end, void)
{
    ENTER("omp sections");
    team_barrier();
}

RUNTIME(void, GOMP_sections_end_nowait, void)
{
}

static bool claim_single(void)
{
    scheduler_step("single", NULL);
    const bool first = come_to_share(team_member());
    if (!first)
        scheduler_drop_event();
    return first;
}

RUNTIME(bool, GOMP_single_start, void)
{
    ENTER("omp single");
    return claim_single();
}

RUNTIME(void *, GOMP_single_copy_start, void)
{
    ENTER("omp single");
    if (claim_single())
        return NULL;
    team_barrier();
    return team_member()->share->memory;
}

RUNTIME(void, GOMP_single_copy_end, void *values)
{
    struct thread *self = ENTER("omp single");
    struct share *share = team_member()->share;
    share->memory = values;
    self->site = share->site; /* The others wait there. */
    team_barrier();
}
