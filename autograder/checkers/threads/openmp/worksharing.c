/* The worksharing constructs: loops, with their ordered blocks, sections, and single.
 * gcc works out a plain static loop by itself, so that never comes here. */
#include "checkers/threads/api/inserted.h"
#include "checkers/threads/detectors/progress.h"
#include "checkers/threads/drawing/lanes.h"
#include "checkers/threads/scheduler/scheduler.h"
#include "range.h"
#include "team.h"

#include <inttypes.h>
#include <stdio.h>
#include <sys/param.h>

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

struct workshare {
    struct workshare *next;
    struct site site;
    const struct thread *first_thread;
    struct loop loop;
    uint64_t handed_out;
    uint64_t ordered_up_to;
    struct clock *ordered;
    void *memory;     /* For copyprivate, scan or a conditional lastprivate. */
    uintptr_t copies; /* Of task reductions. */
    uintptr_t copies_end;
};

/* Moves the member on to its next workshare. True if it is the first of its team to get there. */
static bool enter_workshare(struct member *member)
{
    struct workshare **link =
        member->workshare ? &member->workshare->next : &member->team->first_workshare;
    const bool first = !*link;
    const struct thread *self = model.self;
    if (first) {
        *link = SCRATCH(struct workshare);
        (*link)->site = self->site;
        (*link)->first_thread = self;
    }
    team_check_same("constructs", (*link)->first_thread, "went in", (*link)->site);
    member->workshare = *link;
    member->chunks_taken = member->chunk_start = member->chunk_end = 0;
    progress_made();
    return first;
}

static void enter_loop(struct member *member, const void *wanted)
{
    if (!enter_workshare(member))
        return;
    struct loop *loop = &member->workshare->loop;
    *loop = *(const struct loop *)wanted;
    if (loop->kind == LOOP_RUNTIME) {
        loop->kind = member->settings.loop_kind & KIND_MASK;
        loop->chunk = loop->kind == LOOP_AUTO ? 0 : (uint64_t)member->settings.chunk;
    } else if (loop->kind != LOOP_STATIC) {
        inserted_check_chunk((long)loop->chunk);
    }
    if (loop->ordered)
        member->workshare->ordered = SCRATCH(struct clock);
}

static void await_earlier_iterations(const struct member *member)
{
    while (member->workshare->ordered_up_to != member->chunk_start)
        team_sleep(" for the ordered blocks of earlier iterations");
}

/* Lets the next chunk run its ordered blocks. */
static void pass_turn(struct member *member)
{
    member->workshare->ordered_up_to = member->chunk_start = member->chunk_end;
    member->ordered_blocks = 0;
    team_wake(member->team);
}

static void assign_chunk(struct member *member)
{
    struct workshare *workshare = member->workshare;
    const struct loop *loop = &workshare->loop;
    const uint64_t count = loop->range.count;
    const uint64_t threads = (uint64_t)member->team->size;
    const uint64_t index = member->chunks_taken++ * threads + (uint64_t)member->number;
    if (loop->kind == LOOP_DYNAMIC || loop->kind == LOOP_GUIDED) {
        const uint64_t left = count - workshare->handed_out;
        const uint64_t fair = loop->kind == LOOP_GUIDED ? (left + threads - 1) / threads : 0;
        member->chunk_start = workshare->handed_out;
        workshare->handed_out += MIN(left, MAX(fair, loop->chunk));
        member->chunk_end = workshare->handed_out;
    } else if (loop->chunk > 0) {
        member->chunk_start = index <= count / loop->chunk ? index * loop->chunk : count;
        member->chunk_end = member->chunk_start + MIN(count - member->chunk_start, loop->chunk);
    } else {
        member->chunk_start = range_split(&loop->range, MIN(index, threads), threads);
        member->chunk_end = range_split(&loop->range, MIN(index + 1, threads), threads);
    }
}

static void draw_chunk(const struct member *member)
{
    const struct loop *loop = &member->workshare->loop;
    const bool is_section = strstr(model.self->call, "sections") != NULL;
    char first[sizeof "-9223372036854775808 to"] = "";
    if (member->chunk_end - member->chunk_start > 1)
        snprintf(first, sizeof first, "%" PRId64 " to",
                 (int64_t)range_value(&loop->range, member->chunk_start));
    lanes_amend((struct trace_event){
        .what = is_section ? "takes section" : "takes",
        .object = first,
        .shows_value = true,
        .value = (long long)range_value(&loop->range, member->chunk_end - 1),
        .detail = is_section ? NULL : "It runs the loop for these values of its variable."});
}

/* Gives the running thread its next iterations, as values of the loop's variable. Taking them
 * orders nothing. */
static bool take_chunk(void *start, void *end)
{
    scheduler_step("takes more of the work", NULL);
    struct member *member = team_member();
    struct workshare *workshare = member->workshare;
    if (workshare->ordered && member->chunk_start < member->chunk_end) {
        await_earlier_iterations(member);
        pass_turn(member);
    }
    assign_chunk(member);
    progress_made();
    if (member->chunk_start == member->chunk_end) {
        scheduler_drop_event();
        return false;
    }
    if (model.is_drawn)
        draw_chunk(member);
    *(uint64_t *)start = range_value(&workshare->loop.range, member->chunk_start);
    *(uint64_t *)end = range_value(&workshare->loop.range, member->chunk_end);
    return true;
}

/* Each thread brings a list of its own, and all get the same copies. */
static void share_reductions(struct member *member, struct reductions *reductions)
{
    struct workshare *workshare = member->workshare;
    if (!workshare->copies) {
        reductions_allocate(reductions, member->team->size);
        workshare->copies = reductions->blocks;
        workshare->copies_end = reductions->blocks_end;
    }
    reductions->blocks = workshare->copies;
    reductions->blocks_end = workshare->copies_end;
    team_open_group(member, reductions);
}

/* `memory` holds a size, and gets the address of that many bytes which the team shares. Either it
 * or `reductions` may be NULL. */
static void open_with_memory(struct loop loop, struct reductions *reductions, void **memory)
{
    struct member *member = team_member();
    enter_loop(member, &loop);
    if (reductions)
        share_reductions(member, reductions);
    if (memory && !member->workshare->memory)
        member->workshare->memory = scratch_allocate((uintptr_t)*memory, alignof(max_align_t));
    if (memory)
        *memory = member->workshare->memory;
}

/* Each kind of loop has a form for a signed variable and one for an unsigned one. */
#define SIGNED_BOUNDS long start, long end, long step
#define SIGNED_RANGE range_signed(start, end, step)
#define UNSIGNED_BOUNDS bool up, wide_t start, wide_t end, wide_t step
#define UNSIGNED_RANGE range_unsigned(up, start, end, step)

/* NOLINTBEGIN(bugprone-macro-parentheses): a type cannot stand in parentheses. */
#define LOOP(name, type, range, kind, chunk, ordered, ...)                                         \
    RUNTIME(bool, GOMP_loop_##name##_start, __VA_ARGS__, type *from, type *to)                     \
    {                                                                                              \
        ENTER("omp for");                                                                          \
        enter_loop(team_member(), &(struct loop){range, kind, chunk, ordered});                    \
        return take_chunk(from, to);                                                               \
    }                                                                                              \
    RUNTIME(bool, GOMP_loop_##name##_next, type *from, type *to)                                   \
    {                                                                                              \
        ENTER("omp for");                                                                          \
        return take_chunk(from, to);                                                               \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

#define CHUNKED_LOOP(name, kind, ordered)                                                          \
    LOOP(name, long, SIGNED_RANGE, kind, chunk, ordered, SIGNED_BOUNDS, long chunk)                \
    LOOP(ull_##name, wide_t, UNSIGNED_RANGE, kind, chunk, ordered, UNSIGNED_BOUNDS, wide_t chunk)

#define RUNTIME_LOOP(name, ordered)                                                                \
    LOOP(name, long, SIGNED_RANGE, LOOP_RUNTIME, 0, ordered, SIGNED_BOUNDS)                        \
    LOOP(ull_##name, wide_t, UNSIGNED_RANGE, LOOP_RUNTIME, 0, ordered, UNSIGNED_BOUNDS)

/* The last arguments, which only place threads on cores, are left off. */
#define PARALLEL(name, kind, chunk, ...)                                                           \
    RUNTIME(void, GOMP_parallel_loop_##name, void (*body)(void *), void *data, unsigned threads,   \
            __VA_ARGS__)                                                                           \
    {                                                                                              \
        ENTER("omp parallel for");                                                                 \
        team_run(body, data, threads, enter_loop,                                                  \
                 &(struct loop){SIGNED_RANGE, kind, chunk, false});                                \
    }
#define PARALLEL_LOOP(name, kind) PARALLEL(name, kind, chunk, SIGNED_BOUNDS, long chunk)
#define PARALLEL_RUNTIME_LOOP(name) PARALLEL(name, LOOP_RUNTIME, 0, SIGNED_BOUNDS)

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

#define LOOP_WITH_MEMORY(name, type, range, ordered, ...)                                          \
    RUNTIME(bool, GOMP_loop_##name, __VA_ARGS__, long kind, type chunk, void *from, void *to,      \
            struct reductions *reductions, void **memory)                                          \
    {                                                                                              \
        ENTER("omp for");                                                                          \
        open_with_memory((struct loop){range, plain_kind(kind), chunk, ordered}, reductions,       \
                         memory);                                                                  \
        return !from || take_chunk(from, to);                                                      \
    }

LOOP_WITH_MEMORY(start, long, SIGNED_RANGE, false, SIGNED_BOUNDS)
LOOP_WITH_MEMORY(ordered_start, long, SIGNED_RANGE, true, SIGNED_BOUNDS)
LOOP_WITH_MEMORY(ull_start, wide_t, UNSIGNED_RANGE, false, UNSIGNED_BOUNDS)
LOOP_WITH_MEMORY(ull_ordered_start, wide_t, UNSIGNED_RANGE, true, UNSIGNED_BOUNDS)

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
    if (!member->workshare || !member->workshare->ordered)
        raise_misuse("outside a loop that has the ordered clause.");
    await_earlier_iterations(member);
    scheduler_acquire(member->workshare->ordered);
}

/* An iteration may run only one ordered block, so what follows the chunk's last holds nobody up. */
RUNTIME(void, GOMP_ordered_end, void)
{
    struct member *member = team_member();
    scheduler_release(member->workshare->ordered);
    if (++member->ordered_blocks == member->chunk_end - member->chunk_start)
        pass_turn(member);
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
    open_with_memory(sections(count), NULL, NULL);
    return take_section();
}

RUNTIME(unsigned, GOMP_sections2_start, unsigned count, struct reductions *reductions,
        void **memory)
{
    ENTER("omp sections");
    open_with_memory(sections(count), reductions, memory);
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
    team_run(body, data, threads, enter_loop, &loop);
}

RUNTIME(void, GOMP_sections_end, void)
{
    ENTER("omp sections");
    team_barrier();
}

SAME_HOOK(wrapped_GOMP_sections_end_nowait, wrapped_GOMP_loop_end_nowait);

/* gcc calls this only for a scope that has task reductions. */
RUNTIME(void, GOMP_scope_start, struct reductions *reductions)
{
    ENTER("omp scope");
    enter_workshare(team_member());
    share_reductions(team_member(), reductions);
}

static bool claim_single(void)
{
    scheduler_step("single", NULL);
    const bool first = enter_workshare(team_member());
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
    return team_member()->workshare->memory;
}

RUNTIME(void, GOMP_single_copy_end, void *values)
{
    struct thread *self = ENTER("omp single");
    struct workshare *workshare = team_member()->workshare;
    workshare->memory = values;
    self->site = workshare->site; /* The others wait there. */
    team_barrier();
}
