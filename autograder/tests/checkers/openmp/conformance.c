/* Prints what OpenMP, or libgomp, fixes whatever the schedule. The checker must print the same. */
#include <limits.h>
#include <omp.h>
#include <stdio.h>
#include <string.h>

/* clang warns of the comparisons that it writes itself for a taskloop. */
#pragma GCC diagnostic ignored "-Wsign-compare"

#define PRAGMA(...) _Pragma(#__VA_ARGS__)

enum {
    COUNT = 23
};

static unsigned long long visits;
static unsigned long long digest;
static int marks[COUNT];

static void visit(unsigned long long value)
{
#pragma omp atomic
    visits++;
#pragma omp atomic
    digest += value * value + value;
}

static void show_visits(const char *loop, unsigned long long last)
{
    printf("%s: %llu visits, digest %llx, last %llx\n", loop, visits, digest, last);
    visits = digest = 0;
}

/* The bounds are volatile, or gcc would choose its calls by their values. */
#define RUN(construct, type, from, test, to, step, body)                                           \
    {                                                                                              \
        volatile type first = from;                                                                \
        volatile type bound = to;                                                                  \
        type last = 0;                                                                             \
        PRAGMA(omp construct)                                                                      \
        for (type i = first; i test bound; i step)                                                 \
            visit((unsigned long long)(body));                                                     \
        show_visits(#construct " " #type " " #from " " #test " " #to, (unsigned long long)last);   \
    }
#define LOOP(construct, ...) RUN(construct lastprivate(last), __VA_ARGS__, last = i)

/* lastprivate gives no set value if nothing runs, as also when gcc 12 counts a narrow unsigned
 * down. */
#define BARE(construct, ...) RUN(construct, __VA_ARGS__, i)

#define BOUNDS(name, construct)                                                                    \
    static void name(void)                                                                         \
    {                                                                                              \
        BARE(construct, int, 0, <, 0, ++)                                                          \
        BARE(construct, int, 5, <, -5, ++)                                                         \
        LOOP(construct, int, 0, <, 1, ++)                                                          \
        LOOP(construct, int, -7, <=, 30, += 3)                                                     \
        LOOP(construct, int, 30, >, -7, -= 4)                                                      \
        LOOP(construct, int, 9, !=, 0, --)                                                         \
        LOOP(construct, int, INT_MAX - 20, <, INT_MAX, ++)                                         \
        LOOP(construct, short, -100, <, 100, += 7)                                                 \
        BARE(construct, unsigned char, 200, >, 10, -= 10)                                          \
        LOOP(construct, unsigned, UINT_MAX - 20, <, UINT_MAX, ++)                                  \
        BARE(construct, unsigned, 20, >, 0, --)                                                    \
        LOOP(construct, long, LONG_MAX - 21, <, LONG_MAX, += 3)                                    \
        LOOP(construct, long, LONG_MIN + 21, >, LONG_MIN, -= 3)                                    \
        LOOP(construct, long, -(1L << 60), <, 1L << 60, += 1L << 57)                               \
        LOOP(construct, size_t, 17, >=, 1, --)                                                     \
        BARE(construct, size_t, 3, <, 3, ++)                                                       \
        LOOP(construct, unsigned long long, ULLONG_MAX - 20, <, ULLONG_MAX, += 2)                  \
        LOOP(construct, unsigned long long, ULLONG_MAX, >, ULLONG_MAX - 20, -= 5)                  \
        LOOP(construct, unsigned long long, LONG_MAX - 5ULL, <, LONG_MAX + 5ULL, ++)               \
    }

BOUNDS(dynamic_bounds, parallel for schedule(dynamic, 3))
BOUNDS(guided_bounds, parallel for schedule(monotonic : guided))
BOUNDS(runtime_bounds, parallel for schedule(runtime))
BOUNDS(ordered_bounds, parallel for ordered schedule(static, 2))
BOUNDS(taskloop_bounds, parallel master taskloop num_tasks(3))

static void show_marks(const char *title)
{
    printf("%s:", title);
    for (int i = 0; i < COUNT; i++)
        printf(" %d", marks[i]);
    printf("\n");
    memset(marks, 0, sizeof marks);
}

static void static_owners(omp_sched_t kind, int chunk)
{
    omp_set_schedule(kind, chunk);
#pragma omp parallel for schedule(runtime)
    for (int i = 0; i < COUNT; i++)
        marks[i] = omp_get_thread_num();
    show_marks("owners");
}

/* Each task numbers its own iterations. */
#define SPLIT(...)                                                                                 \
    PRAGMA(omp parallel master taskloop firstprivate(position) __VA_ARGS__)                        \
    for (int i = 0; i < COUNT; i++)                                                                \
        marks[i] = position++;                                                                     \
    show_marks("taskloop " #__VA_ARGS__)

static void taskloop_splits(void)
{
    int position = 0;
    SPLIT(untied);
    SPLIT(grainsize(1));
    SPLIT(grainsize(5));
    SPLIT(grainsize(100));
    SPLIT(num_tasks(5));
    SPLIT(num_tasks(100));
    SPLIT(num_tasks(4) if (0));
#if __GNUC__ >= 12
    SPLIT(grainsize(strict : 5));
    SPLIT(num_tasks(strict : 5));
#endif
}

_Bool GOMP_loop_guided_start(long start, long end, long step, long chunk, long *from, long *to);
_Bool GOMP_loop_guided_next(long *from, long *to);
void GOMP_loop_end(void);

/* No clause shows where one chunk ends and the same thread's next begins. */
static void guided_chunks(long least)
{
#pragma omp parallel
    {
        long from;
        long to;
        for (_Bool more = GOMP_loop_guided_start(0, COUNT, 1, least, &from, &to); more;
             more = GOMP_loop_guided_next(&from, &to))
            marks[from] = (int)(to - from);
        GOMP_loop_end();
    }
    show_marks("guided chunks");
}

static int latest;

static void conditional_lastprivate(size_t count)
{
#pragma omp for lastprivate(conditional : latest) schedule(dynamic)
    for (size_t i = 0; i < count; i++)
        if (i % 5 == 0)
            latest = (int)i;
#pragma omp single
    marks[0] = latest;
#pragma omp for lastprivate(conditional : latest) schedule(dynamic) ordered
    for (int i = 0; i < COUNT; i++)
        if (i % 7 == 0)
            latest = i;
#pragma omp single
    marks[1] = latest;
#pragma omp for lastprivate(conditional : latest) schedule(guided) ordered
    for (size_t i = 0; i < count; i++)
        if (i % 9 == 0)
            latest = (int)i;
#pragma omp single
    marks[2] = latest;
#pragma omp sections lastprivate(conditional : latest)
    {
        latest = 1;
#pragma omp section
        if (count == 0)
            latest = 2;
    }
#pragma omp single
    marks[3] = latest;
}

static void show_place(const char *where)
{
    omp_sched_t kind;
    int chunk;
    omp_get_schedule(&kind, &chunk);
    printf("%s: thread %d of %d, next %d, parallel %d, final %d, level %d, active %d of %d, "
           "dynamic %d, schedule %x %d, ancestors",
           where, omp_get_thread_num(), omp_get_num_threads(), omp_get_max_threads(),
           omp_in_parallel(), omp_in_final(), omp_get_level(), omp_get_active_level(),
           omp_get_max_active_levels(), omp_get_dynamic(), kind, chunk);
    for (int level = -1; level < 4; level++)
        printf(" %d/%d", omp_get_ancestor_thread_num(level), omp_get_team_size(level));
    printf("\n");
}

static void nest(void)
{
#pragma omp parallel num_threads(3)
    if (omp_get_thread_num() == 2) {
        omp_set_num_threads(2);
        show_place("outer");
#pragma omp parallel
        if (omp_get_thread_num() == omp_get_num_threads() - 1)
            show_place("inner");
    }
}

static void queries(void)
{
    show_place("start");
    nest();
    omp_set_max_active_levels(2);
    nest();
#pragma omp parallel if (0)
    show_place("if (0)");
#pragma omp task final(1)
    {
        omp_set_num_threads(7);
#pragma omp task
        show_place("final task");
    }
#pragma omp taskwait
    show_place("end");
    printf("limit %d, priority %d\n", omp_get_thread_limit(), omp_get_max_task_priority());
}

int main(void)
{
    queries();
    for (int threads = 1; threads <= 5; threads += 2) {
        omp_set_num_threads(threads);
        dynamic_bounds();
        guided_bounds();
        ordered_bounds();
        taskloop_bounds();
        for (int kind = omp_sched_static; kind <= omp_sched_auto; kind++) {
            omp_set_schedule((omp_sched_t)kind, 0);
            runtime_bounds();
        }
        static_owners(omp_sched_static, 0);
        static_owners(omp_sched_auto, 0);
        static_owners(omp_sched_static, 4);
        static_owners(omp_sched_static, 100);
        guided_chunks(1);
        guided_chunks(3);
        taskloop_splits();
#pragma omp parallel
        conditional_lastprivate(COUNT);
        show_marks("conditional lastprivate");
    }
    return 0;
}
