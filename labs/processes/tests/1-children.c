/* Starting children, and learning how they ended. */
#include "check.h"
#include "children.h"
#include "labkit_helpers.h"
#include "seeded.h"
#include "wrappers.h"

TASK(1);
CHECKER(plain);

enum {
    POISON = 999
};

/* context points to a number. The child changes its copy, and ends with the old value plus id. */
static int count_on(int id, void *context)
{
    CHECK(!is_caller(), "the job ran in the parent. fork returns 0 in the child.");
    int *number = context;
    const int status = *number + id;
    *number = POISON;
    if (spy->rules.must_meet)
        meet();
    return status;
}

static int be_killed(int id, void *context)
{
    (void)context;
    CHECK(!is_caller(), "the job ran in the parent. fork returns 0 in the child.");
    prctl(PR_SET_DUMPABLE, 0);
    return raise(id);
}

static pid_t start(child_job *job, int id, void *context)
{
    const int before = spy->started;
    const pid_t child = child_start(job, id, context);
    expect_caller();
    CHECK(spy->started > before, "child_start did not call fork");
    CHECK(child == spy->workers[before].process, "child_start did not return the child's id");
    CHECK(state_of(child) != REAPED, "child_start waited for the child. Leave that to child_wait.");
    return child;
}

static int run_one(child_job *job, int id, void *context)
{
    const bool dumps_core = job == be_killed && id == SIGQUIT;
    spy_begin((struct rules){.function = "child_wait", .workers = 1, .dumps_core = dumps_core});
    const int ending = child_wait(start(job, id, context));
    spy_end();
    return ending;
}

static void run_many(int count, int base, bool must_meet)
{
    int number = base;
    int *endings = poisoned_array(count, sizeof *endings);
    spy_begin((struct rules){.function = "children_run", .workers = count, .must_meet = must_meet});
    children_run(count, count_on, &number, endings);
    spy_end();
    for (int id = 0; id < count; id++)
        CHECK(endings[id] == base + id, "expected endings[%d] to be %d, got %d%s", id, base + id,
              endings[id], endings[id] == POISON_INT ? ", which was there before" : "");
    free(endings);
}

TEST(one_child, 4, "a child runs the job, and its exit status comes back")
{
    const int statuses[] = {7, 0, 255, (int)between(8, 254)};
    for (size_t i = 0; i < sizeof statuses / sizeof *statuses; i++) {
        check_trying("running a job that returns %d", statuses[i]);
        int number = statuses[i];
        const int ending = run_one(count_on, 0, &number);
        CHECK(ending == statuses[i], "expected child_wait to return %d, got %d%s", statuses[i],
              ending,
              ending == statuses[i] << 8 ? ".\nwaitpid packs several facts into its status. "
                                           "WEXITSTATUS takes this one out."
                                         : "");
    }

    const int ids[] = {100000, -1};
    for (int i = 0; i < COUNT(ids); i++) {
        check_trying("running a job with the id %d", ids[i]);
        int number = 7 - ids[i];
        CHECK(run_one(count_on, ids[i], &number) == 7, "the job did not get that id");
    }
}

TEST(killed_child, 3, "a child that a signal killed is distinguished from one that exited")
{
    static const int others[] = {SIGUSR1, SIGUSR2, SIGVTALRM, SIGPROF};
    const int signals[] = {SIGKILL, SIGTERM, others[between(0, 3)], SIGQUIT, SIGRTMIN};
    for (size_t i = 0; i < sizeof signals / sizeof *signals; i++) {
        check_trying("running a job that is killed by signal %d%s", signals[i],
                     signals[i] == SIGQUIT ? ", and leaves a core file" : "");
        const int ending = run_one(be_killed, signals[i], NULL);
        CHECK(ending == -signals[i],
              "expected child_wait to return %d, got %d. A killed child has no exit status:\n"
              "see WIFSIGNALED and WTERMSIG.",
              -signals[i], ending);
    }
}

static void parents_exit_handler(void)
{
    CHECK(!spy || is_caller(),
          "the child ran its parent's exit handlers, so it called exit. That would also print\n"
          "the parent's buffered output a second time. End a child with _exit.");
}

TEST(quiet_exit, 2, "a child leaves its parent's exit handlers alone")
{
    atexit(parents_exit_handler);
    at_quick_exit(parents_exit_handler);
    int number = 0;
    run_one(count_on, 0, &number);
}

TEST(parent_sleeps, 1, "a parent sleeps while it waits")
{
    check_trying("waiting for a child that is slow to end");
    int number = 0;
    spy_begin((struct rules){.function = "child_wait", .workers = 1, .must_sleep = true});
    child_wait(start(count_on, 0, &number));
    spy_end();
}

static void expect_no_failure(const char *function)
{
    expect_caller();
    CHECK(!failures_stop(),
          "expected %s to end the program, but it returned. Check the result of each\n"
          "call, and if it failed, call err(1, \"...\").",
          function);
}

TEST(children_failed_calls, 1, "the program ends if fork or a wait fails")
{
    int number = 0;
    prepare_failures("child_start");
    while (failures_next()) {
        spy_begin((struct rules){.function = "child_start", .workers = 1});
        const pid_t child = child_start(count_on, 0, &number);
        expect_no_failure("child_start");
        child_wait(child);
        spy_end();
    }

    prepare_failures("child_wait");
    while (failures_next()) {
        spy_begin((struct rules){.function = "child_wait", .workers = 1});
        child_wait(start(count_on, 0, &number));
        expect_no_failure("child_wait");
        spy_end();
    }

    prepare_failures("children_run");
    while (failures_next()) {
        int endings[3];
        spy_begin((struct rules){.function = "children_run", .workers = COUNT(endings)});
        children_run(COUNT(endings), count_on, &number, endings);
        expect_no_failure("children_run");
        spy_end();
    }
}

/* MOST_WORKERS limits only children_run. */
static void run_crowd(void)
{
    check_trying("starting %d children, then waiting for them from last to first", MAX_STARTED);
    spy_begin((struct rules){.function = "child_wait", .workers = MAX_STARTED});
    spy->caller_waits = true;
    pid_t children[MAX_STARTED];
    int number = 25;
    for (int i = 0; i < MAX_STARTED; i++)
        children[i] = start(count_on, i % 31, &number);
    for (int i = MAX_STARTED - 1; i >= 0; i--) {
        const int ending = child_wait(children[i]);
        CHECK(ending == number + i % 31, "expected child_wait to return %d for child %d, got %d",
              number + i % 31, i, ending);
    }
    spy_end();
}

TEST(right_child, 3, "waiting for one child leaves the others alone")
{
    check_trying("waiting for the second of two children, when the first has already ended");
    int number = 40;
    spy_begin((struct rules){.function = "child_wait", .workers = 2});
    const pid_t first = start(count_on, 1, &number);
    spy->caller_waits = true;
    siginfo_t ending;
    __real_waitid(P_PID, (id_t)first, &ending, WEXITED | WNOWAIT);
    child_wait(start(count_on, 2, &number));
    CHECK(state_of(first) == ZOMBIE, "child_wait reaped the wrong child. wait takes whichever has\n"
                                     "ended, and waitpid the one that you name.");
    child_wait(first);
    spy_end();

    check_trying("calling children_run in a program that has another child");
    const pid_t bystander = __real_fork();
    CHECK(bystander >= 0, "the test could not fork: %s", strerror(errno));
    if (bystander == 0)
        _exit(0);
    __real_waitid(P_PID, (id_t)bystander, &ending, WEXITED | WNOWAIT);
    run_many(2, 40, false);
    CHECK(state_of(bystander) == ZOMBIE, "children_run reaped a child that it did not start");

    run_crowd();
}

static int be_killed_if_odd(int id, void *context)
{
    return id % 2 == 1 ? be_killed(SIGTERM, context) : 0;
}

TEST(many_children, 5, "each child gets its own id, and all are reaped")
{
    const int counts[] = {1, 3, 0, MOST_WORKERS, (int)between(4, 7)};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        const int base = (int)between(1, 255 - MOST_WORKERS);
        check_trying("running %d job(s), each of which returns %d plus its id", counts[i], base);
        run_many(counts[i], base, false);
    }

    check_trying("running 4 jobs, of which those with odd ids are killed by signal %d", SIGTERM);
    int endings[] = {POISON, POISON, POISON, POISON};
    spy_begin((struct rules){.function = "children_run", .workers = COUNT(endings)});
    children_run(COUNT(endings), be_killed_if_odd, NULL, endings);
    spy_end();
    for (int id = 0; id < COUNT(endings); id++)
        CHECK(endings[id] == id % 2 * -SIGTERM, "expected endings[%d] to be %d, got %d", id,
              id % 2 * -SIGTERM, endings[id]);
}

TEST(children_meet, 6, "the children run at the same time")
{
    const int counts[] = {3, MOST_WORKERS, (int)between(4, 7)};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        check_trying("keeping each of %d children inside its job until all are there", counts[i]);
        run_many(counts[i], (int)between(1, 255 - MOST_WORKERS), true);
    }
}
