/* counts.h, on the threads checker's model. */
#include "checkers/memory/counts.h"

#include "checkers/threads/detectors/heap.h"
#include "checkers/threads/detectors/progress.h"
#include "checkers/threads/detectors/races.h"
#include "checkers/threads/drawing/cases.h"
#include "checkers/threads/openmp/team.h"
#include "contention.h"
#include "lib/trace.h"
#include "lines.h"
#include "overflows.h"

#include <sys/param.h>

enum {
    MAX_WATCHED = 8,
    BAR_LENGTH = 40,
    MAX_BARS = 32,
    BYTES_IN_A_BLOCK = 16 /* What memcpy and its like move for one unit of work. */
};

static struct thread_counts *by_thread;
static struct {
    uintptr_t start;
    uintptr_t end;
} watched[MAX_WATCHED];
static size_t watched_count;
static uint64_t elapsed_before;
static uint64_t teams_before;
static struct memory_counts latest;
static bool is_about_lines; /* Only then does a test care where its blocks lie. */

void memory_use_threads(int threads)
{
    team_machine()->cores = team_member()->settings.threads = threads;
}

void memory_limit_threads(int threads)
{
    team_machine()->thread_limit = threads;
}

void memory_grant_threads(int offered, int granted)
{
    const int most = granted < offered ? granted : INT32_MAX;
    const bool dynamic = granted < offered && model.plan.seed % 2 == 0;
    memory_use_threads(offered);
    memory_limit_threads(dynamic ? INT32_MAX : most);
    team_machine()->idle_cores = most;
    team_member()->settings.dynamic = dynamic;
}

void memory_pack_heap(size_t offset)
{
    heap_pack(offset);
    is_about_lines = true;
}

static long bytes_watched(uintptr_t start, uintptr_t end)
{
    long bytes = 0;
    for (size_t i = 0; i < watched_count; i++) {
        const uintptr_t from = start > watched[i].start ? start : watched[i].start;
        const uintptr_t to = end < watched[i].end ? end : watched[i].end;
        bytes += from < to ? (long)(to - from) : 0;
    }
    return bytes;
}

static void count_access(const void *address, size_t size, unsigned access, struct site site)
{
    struct thread *self = model.self;
    if (self->depth == 0 || (access & ACCESS_TEST))
        return;
    self->work += size / BYTES_IN_A_BLOCK;
    self->elapsed += size / BYTES_IN_A_BLOCK;
    struct thread_counts *own = &by_thread[self->id];
    const long bytes = bytes_watched((uintptr_t)address, (uintptr_t)address + size);
    if (access & ACCESS_WRITE) {
        own->writes++;
        own->watched_bytes_written += bytes;
        contention_write((uintptr_t)address, size, site);
        overflows_write(address, size, site);
    } else {
        own->reads++;
        own->watched_bytes_read += bytes;
    }
}

void memory_begin(void)
{
    elapsed_before = model.self->elapsed;
    if (!by_thread)
        by_thread = SCRATCH_ARRAY(struct thread_counts, MAX_THREADS);
    for (uint32_t i = 0; i < model.thread_count; i++) {
        by_thread[i] = (struct thread_counts){0};
        struct thread *thread = &model.threads[i];
        thread->work = thread->step_count = thread->blocks = 0;
        thread->elapsed = elapsed_before;
    }
    watched_count = 0;
    teams_before = team_count;
    blocks_reset_peak();
    contention_begin();
    model.on_access = count_access;
    model.equal_speed = true;
}

void memory_watch(const void *start, size_t size)
{
    if (watched_count == MAX_WATCHED)
        fault_raise(FINDING_LIMIT, "The test watches more than %d arrays.", MAX_WATCHED);
    watched[watched_count].start = (uintptr_t)start;
    watched[watched_count++].end = (uintptr_t)start + size;
}

void memory_work(long work)
{
    model.self->work += (uint64_t)work;
    model.self->elapsed += (uint64_t)work;
    progress_made();
}

static void add_counts(struct thread_counts *sum, const struct thread_counts *more)
{
    sum->work += more->work;
    sum->reads += more->reads;
    sum->writes += more->writes;
    sum->watched_bytes_read += more->watched_bytes_read;
    sum->watched_bytes_written += more->watched_bytes_written;
    sum->synchronisations += more->synchronisations;
}

struct memory_counts memory_end(void)
{
    if (!model.on_access)
        fault_raise(FINDING_LIMIT, "The test calls memory_end without memory_begin.");
    model.on_access = NULL;
    model.equal_speed = false;
    model.record->first_relevant = model.record->event_count;
    struct thread_counts *threads =
        SCRATCH_ARRAY(struct thread_counts, MAX(model.thread_count, COUNTED_THREADS));
    latest = (struct memory_counts){.threads = threads,
                                    .elapsed = (long)(model.self->elapsed - elapsed_before),
                                    .teams = (long)(team_count - teams_before),
                                    .heap_bytes = blocks_peak()};
    contention_end(&latest);
    if (trace_wanted && is_about_lines)
        cases_prefer();
    if (model.is_drawn && is_about_lines && model.plan.drawn_case != LAST_CASE)
        lines_draw_busiest();
    for (int i = 0; i < (int)model.thread_count; i++) {
        by_thread[i].work = (long)model.threads[i].work;
        by_thread[i].synchronisations = (long)model.threads[i].step_count;
        add_counts(&latest.all, &by_thread[i]);
        if (by_thread[i].work > 0) {
            threads[i] = by_thread[i];
            latest.thread_count = i + 1;
        }
    }
    return latest;
}

const char *memory_work_picture(void)
{
    static struct text text;
    text_free(&text);
    const long elapsed = latest.elapsed > 0 ? latest.elapsed : 1;
    text_add(&text, "Each thread's time, with # for working and . for waiting:");
    int bars = 0;
    for (int i = 0; i < latest.thread_count; i++) {
        const long work = latest.threads[i].work;
        if (work == 0 && model.threads[i].state == THREAD_ENDED)
            continue; /* It belongs to an earlier call. */
        if (++bars > MAX_BARS)
            continue;
        text_printf(&text, "\n  %-13s ", thread_name(&model.threads[i]));
        for (int cell = 0; cell < BAR_LENGTH; cell++)
            text_add(&text, cell < (work * BAR_LENGTH + elapsed / 2) / elapsed ? "#" : ".");
        text_printf(&text, " %3ld%% of the work",
                    (work * 100 + latest.all.work / 2) /
                        (latest.all.work > 0 ? latest.all.work : 1));
    }
    if (bars > MAX_BARS)
        text_printf(&text, "\n  and %d more", bars - MAX_BARS);
    if (latest.thread_count <= 1)
        text_add(&text, "\nNo other thread did anything.");
    return text_string(&text);
}

int memory_threads_sharing(const struct memory_counts *counts, long bytes)
{
    int sharing = 0;
    for (int i = 0; i < counts->thread_count; i++)
        sharing +=
            counts->threads[i].watched_bytes_read + counts->threads[i].watched_bytes_written >=
            bytes;
    return sharing;
}
