/* A case that fails is drawn. One that passes is drawn if it teaches as much as any before it. */
#include "test_picture.h"

#include "checkers/core/harness/harness.h"
#include "checkers/cuda/pictures/drawing.h"
#include "checkers/cuda/pictures/history.h"

#include <stdio.h>
#include <unistd.h>

enum {
    READABLE_ENTRIES = 100
};

/* The rank counts first. */
struct merit {
    unsigned rank;
    double bytes;
};

static void (*tell_runner)(const char *text);
static char case_name[256];
static pid_t own_process;

static struct merit merit_of_case(void)
{
    bool has_kernel = false;
    bool has_full_warp = false;
    double bytes = 0;
    for (const struct entry *entry = history.entries; entry < history.entries + history.count;
         entry++) {
        if (entry->kind == ENTRY_REQUEST)
            has_full_warp |=
                history.requests[entry->request].costliest.request.active == UINT32_MAX;
        if (entry->kind == ENTRY_WORK && entry->name) {
            has_kernel = true;
            bytes += (double)operations.list[entry->operation].bytes;
        }
    }
    return (struct merit){8U * has_kernel + 4U * !history.is_sampled + 2U * has_full_warp +
                              (history.count <= READABLE_ENTRIES),
                          bytes};
}

void test_picture_finish(void)
{
    static struct merit best;
    if (history.is_stale || history.count == 0 || getpid() != own_process)
        return;
    const struct merit merit = merit_of_case();
    if (merit.rank > best.rank || (merit.rank == best.rank && merit.bytes >= best.bytes)) {
        best = merit;
        drawing_record(case_name, NULL);
    }
}

static void begin_case(const char *text)
{
    tell_runner(text);
    test_picture_finish();
    history.is_stale = true;
    snprintf(case_name, sizeof case_name, "While %s. ", text);
}

void test_picture_fail(const struct fault *fault)
{
    if (getpid() != own_process)
        return;
    own_process = 0;
    if (!history.is_quoted)
        history_refresh();
    drawing_record(case_name, fault);
}

static void draw_ending(void)
{
    test_picture_fail(NULL);
}

void test_picture_start(void)
{
    own_process = getpid();
    tell_runner = harness_hooks.trying;
    harness_hooks.trying = begin_case;
    harness_hooks.ending = draw_ending;
}
