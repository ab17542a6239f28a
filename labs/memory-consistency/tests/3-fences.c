/* Task 3: the fewest fences. The tables give only how many; the student's machine, once it has been
 * checked, says whether a placement works. */
#include "cases.h"
#include "puzzles.h"

TASK(3);
CHECKER(plain);

enum {
    SEEDED_PUZZLES = 12
};

struct example {
    const char *program;
    const char *unwanted;
    int fewest[MODELS];
};

static const struct example EXAMPLES[] = {
    {"x=1 r0=y | y=1 r1=x", "r0=0 r1=0", {0, 2, 2}},
    {"x=1 y=1 | r0=y r1=x", "r0=1 r1=0", {0, 0, 1}},
    {"x=1 r0=y | y=1 r1=x", "r0=1 r1=1", {IMPOSSIBLE, IMPOSSIBLE, IMPOSSIBLE}},
    {"x=1 fence r0=y | y=1 r1=x", "r0=0 r1=0", {0, 1, 1}},
    {"x=1 y=2 | y=1 x=2", "x=1 y=1", {0, 0, 2}},
    {"x=1 y=1 | y=2 r0=x", "r0=0 y=2", {0, 1, 2}},
    {"x=1 y=1 z=1 | r0=z r1=x", "r0=1 r1=0", {0, 0, 1}},
    {"x=1 z=1 r0=y | r1=w y=1 r2=x", "r0=0 r2=0", {0, 2, 2}},
    {"x=1 y=1 | r0=y z=1 | r1=z r2=x", "r0=1 r1=1 r2=0", {0, 0, 1}},
    {"x=1 r0=y | y=1 r1=z | z=1 r2=x", "r0=0 r1=0 r2=0", {0, 3, 3}},
    {"x=1 r0=y | y=1 r1=z | z=1 r2=w | w=1 r3=x", "r0=0 r1=0 r2=0 r3=0", {0, 4, 4}},
    {"r2=z r3=z r4=w x=1 r0=y | r5=w y=1 r1=x r6=z", "r0=0 r1=0", {0, 2, 2}},
    {"r2=z | x=1 r0=y fence | fence y=1 r1=x", "r0=0 r1=0", {0, 2, 2}},
    {"r0=x", "r0=1", {0, 0, 0}},
    {"r0=x", "", {IMPOSSIBLE, IMPOSSIBLE, IMPOSSIBLE}}};

/* Each outcome can be ruled out in two ways that share no fence, and one way costs more. */
static const struct example TWO_WAYS[] = {
    {"x=1 y=1 z=1 r0=w | w=1 r1=z r2=y r3=x", "r0=0 r1=1 r2=0 r3=0", {0, 0, 1}},
    {"w=1 r1=z r2=y r3=x | x=1 y=1 z=1 r0=w", "r0=0 r1=1 r2=0 r3=0", {0, 0, 1}}};

static void expect_fewest(const struct example *example, enum model model)
{
    const struct puzzle puzzle = {read_program(example->program), model,
                                  read_pattern(example->unwanted)};
    const int fewest = example->fewest[model];
    check_trying("placing fences under %s", MODEL_NAMES[model]);
    struct fences fences;
    const int count = ask_for_fences(&puzzle, fewest != IMPOSSIBLE, &fences);
    if (count == IMPOSSIBLE)
        return;
    expect_enough(&puzzle, &fences);
    expect_none_spare(&puzzle, &fences, list_reached);

    const struct program fenced = with_fences(&puzzle.program, &fences);
    struct string placed = {""};
    page_program(&placed, &fenced);
    CHECK(count == fewest, "%sThe fewest fences that do so is %d, but you placed %d:%s%s",
          page_of(&puzzle).text, fewest, count, placed.text,
          count > fewest
              ? "None of yours can be taken away, but a smaller set elsewhere works."
              : "Your machine finds that enough, so it misses a run: look at machine.c.");
}

static void expect_examples(enum model model)
{
    for (size_t i = 0; i < sizeof EXAMPLES / sizeof *EXAMPLES; i++)
        expect_fewest(&EXAMPLES[i], model);
}

TEST(fences_tso, 8, "an outcome is ruled out with the fewest fences under TSO, and none under SC")
{
    expect_right_machine(TSO);
    expect_examples(TSO);
    expect_examples(SC);
}

TEST(fences_pso, 7, "an outcome is ruled out with the fewest fences under PSO")
{
    expect_right_machine(PSO);
    expect_examples(PSO);
}

TEST(fences_two_ways, 5, "of two ways to rule an outcome out, the cheaper is found")
{
    expect_right_machine(PSO);
    for (size_t i = 0; i < sizeof TWO_WAYS / sizeof *TWO_WAYS; i++)
        expect_fewest(&TWO_WAYS[i], PSO);
}

TEST(fences_any_program, 5, "in seeded programs the fences are enough, and each is needed")
{
    expect_right_machine(PSO);
    struct generator numbers = {check_seed()};
    for (int i = 1; i <= SEEDED_PUZZLES; i++) {
        check_trying("placing fences in seeded program %d", i);
        const struct puzzle puzzle = any_puzzle(&numbers, i % 3 == 0 ? TSO : PSO, list_reached);
        struct fences fences;
        ask_for_fences(&puzzle, true, &fences);
        expect_enough(&puzzle, &fences);
        expect_none_spare(&puzzle, &fences, list_reached);
    }
}
