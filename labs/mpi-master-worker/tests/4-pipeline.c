/* Task 4: the pipeline. */
#include "pipeline.h"
#include "team.h"

TASK(4);
CHECKER(mpi);

enum {
    MANY_BATCHES = 4099,
    MORE_BATCHES_THAN_TAGS = 32771
};

/* What this rank's stage needs to know. */
static struct trial {
    const struct team *team;
    int count;
    int batch;
    bool takes_time;
    int done; /* The items that it has been given. */
} trial;

/* No two stages give the same result in either order. */
static long after_stage(long item, int rank)
{
    return (long)(3 * (unsigned long)item + rank + 1);
}

static long after_stages(int index, int stages)
{
    long item =
        index >= 1 && index <= COUNT(edge_values) ? edge_values[index - 1] : seeded_value(index);
    for (int rank = 0; rank < stages; rank++)
        item = after_stage(item, rank);
    return item;
}

static void check_item(int index, long item, int stages, const char *where)
{
    const long expected = after_stages(index, stages);
    const char *cause = "Is each micro-batch sent from its own place, and received into it?";
    if (item == POISON_LONG)
        cause = "That is the garbage from a place where no message has arrived.";
    else if (stages > 0 && item == after_stages(index, stages - 1))
        cause = "It has missed a stage. Was it passed on before that stage had run?";
    CHECK(item == expected, "Item %d should be %ld %s, but is %ld.\n%s", index, expected, where,
          item, cause);
}

static void stage(long *items, int count)
{
    const int left = trial.count - trial.done;
    const int expected = left < trial.batch ? left : trial.batch;
    CHECK(left > 0, "The stage is called again, after the last micro-batch.");
    CHECK(count == expected, "Micro-batch %d should have %d items, but the stage is given %d.",
          trial.done / trial.batch, expected, count);
    for (int i = 0; i < count; i++) {
        check_item(trial.done++, items[i], trial.team->rank, "when it reaches this rank's stage");
        items[i] = after_stage(items[i], trial.team->rank);
    }
    ranks_work(trial.takes_time ? count : 0);
}

static const struct ranks_traffic *run_pipeline(struct trial wanted, void (*begin)(void))
{
    trial = wanted;
    const struct team *team = trial.team;
    check_trying("calling pipeline_run with count = %d, batch = %d and p = %d%s", trial.count,
                 trial.batch, team->size, team->note);
    long *items = poisoned_array(wanted.count, sizeof(long));
    for (int i = 0; i < wanted.count && team->rank == 0; i++)
        items[i] = after_stages(i, 0);

    begin();
    if (takes_part(team))
        pipeline_run(items, trial.count, trial.batch, stage, team->comm);
    ranks_end();

    CHECK(trial.done == trial.count || !takes_part(team),
          "This rank's stage should be given all %d items, but is given %d.", trial.count,
          trial.done);
    for (int i = 0; i < wanted.count && team->rank == team->size - 1; i++)
        check_item(i, items[i], team->size, "at the end");
    free(items);
    check_no_leak();
    return ranks_traffic();
}

static const struct ranks_traffic *try_items(const struct team *team, int count, int batch)
{
    return run_pipeline((struct trial){.team = team, .count = count, .batch = batch},
                        count / batch >= MANY_BATCHES ? ranks_begin_buffered : ranks_begin);
}

static void try_steps(const struct team *team, int batches, int batch)
{
    const struct trial timed = {
        .team = team, .count = batches * batch, .batch = batch, .takes_time = true};
    const long steps = run_pipeline(timed, ranks_begin)->time / batch;
    CHECK(steps <= batches + team->size - 1,
          "The items are right, but %d micro-batches take %ld steps, and the limit is %d.\n"
          "The stages do not overlap. Pass each micro-batch on as soon as it is done.",
          batches, steps, batches + team->size - 1);
}

static void flow_cases(const struct team *team)
{
    if (is_large(team)) {
        try_steps(team, 3, 2);
        return;
    }
    try_items(team, 6, 2);
    try_items(team, 0, 4);
    try_items(team, 3, 1);
    try_items(team, 101, 37);
    try_items(team, 5, 1000000);
    try_steps(team, 8, 3);

    struct generator numbers = size_numbers(team);
    const int batch = generator_between(&numbers, 1, 30);
    try_items(team, generator_between(&numbers, 1, 4 * batch), batch);
    try_steps(team, generator_between(&numbers, 2, 6), batch);

    if (has_large_case(team)) {
        try_items(team, 1000003, 1000000);

        /* The most micro-batches take seconds, so they are tried only if the tags grow with them.
         */
        const int first_tag = try_items(team, 1, 1)->highest_tag;
        if (try_items(team, MANY_BATCHES, 1)->highest_tag - first_tag >= MANY_BATCHES - 1)
            try_items(team, MORE_BATCHES_THAN_TAGS, 1);
    }
}

TEST(pipeline_flows, 15, "micro-batches pass through every stage, and the stages overlap")
{
    on_teams("1 2 5 33", flow_cases);
}

static void try_rounds(const struct team *team, int count, int batch)
{
    const struct ranks_traffic *traffic = run_pipeline(
        (struct trial){.team = team, .count = count, .batch = batch}, ranks_begin_by_rounds);
    const int limit = (int)divide_up(count, batch) + team->size - 2;
    CHECK(traffic->rounds <= limit,
          "The items are right, but it takes %ld rounds, and the limit is %d.\n%s\n"
          "A rank should send one micro-batch in the same round as it receives the next.",
          traffic->rounds, limit, traffic->picture);
}

static void round_cases(const struct team *team)
{
    try_rounds(team, 12, 3);
    if (is_large(team))
        return;
    try_rounds(team, 2, 5);
    try_rounds(team, 47, 5);

    struct generator numbers = size_numbers(team);
    const int batch = generator_between(&numbers, 1, 9);
    try_rounds(team, generator_between(&numbers, 1, 5 * batch), batch);
}

TEST(pipeline_rounds, 10, "a stage sends and receives in the same round")
{
    on_teams("4 8 33", round_cases);
}
