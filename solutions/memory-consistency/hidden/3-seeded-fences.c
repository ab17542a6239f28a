/* Task 3 on seeded puzzles. The oracle alone judges, and it tries every placement. */
#include "oracle.h"
#include "tests/puzzles.h"

TASK(3);
CHECKER(plain);

enum {
    PUZZLES = 16
};

static int fewest_fences(const struct puzzle *puzzle)
{
    const struct program *program = &puzzle->program;
    int gaps = 0;
    for (int core = 0; core < program->cores; core++)
        for (int i = 0; i + 1 < program->length[core]; i++)
            gaps++;
    int fewest = IMPOSSIBLE;
    for (unsigned set = 0; set < 1U << gaps; set++) {
        struct fences fences = {0};
        int count = 0;
        int gap = 0;
        for (int core = 0; core < program->cores; core++) {
            for (int i = 0; i + 1 < program->length[core]; i++) {
                fences.after[core][i] = set >> gap++ & 1;
                count += fences.after[core][i];
            }
        }
        if ((fewest == IMPOSSIBLE || count < fewest) && rules_out(puzzle, &fences, list_allowed))
            fewest = count;
    }
    return fewest;
}

static void expect_solved(const struct puzzle *puzzle)
{
    const int fewest = fewest_fences(puzzle);
    struct fences fences;
    const int count = ask_for_fences(puzzle, fewest != IMPOSSIBLE, &fences);
    CHECK(count == IMPOSSIBLE || rules_out(puzzle, &fences, list_allowed),
          "%sYour fences do not rule it out.", page_of(puzzle).text);
    CHECK(count == fewest, "%sThe fewest fences that do so is %d, but you placed %d.",
          page_of(puzzle).text, fewest, count);
}

/* Each puzzle comes again under a stricter model, and with less known of its outcome. Those may
 * need no fence, or be impossible. */
static void expect_seeded_solved(enum model model)
{
    struct generator numbers = {check_seed()};
    for (int i = 1; i <= PUZZLES; i++) {
        check_trying("placing fences in seeded program %d", i);
        struct puzzle puzzle = any_puzzle(&numbers, model, list_allowed);
        expect_solved(&puzzle);
        puzzle.model = model - 1;
        expect_solved(&puzzle);
        puzzle.model = model;
        puzzle.unwanted.registers[any_below(&numbers, 3)] = ANY;
        expect_solved(&puzzle);
    }
}

TEST(seeded_fences_tso, 10, "any outcome is ruled out with the fewest fences under TSO")
{
    expect_seeded_solved(TSO);
}

TEST(seeded_fences_pso, 10, "any outcome is ruled out with the fewest fences under PSO")
{
    expect_seeded_solved(PSO);
}

TEST(seeded_two_ways, 5, "the cheaper of two ways is found, whatever the values")
{
    struct generator numbers = {check_seed()};
    const int value = 2 + any_below(&numbers, 8);
    struct page writer = {""};
    struct page unwanted = {""};
    page_add(&writer, "z=1 w=%d x=%d r0=y", 1 + any_below(&numbers, 9), value);
    page_add(&unwanted, "r0=0 r1=%d r2=0 r3=0", value);
    const char *const cores[] = {writer.text, "y=1 r1=x r2=w r3=z"};
    for (int first = 0; first < 2; first++) {
        struct page program = {""};
        page_add(&program, "%s | %s", cores[first], cores[1 - first]);
        expect_solved(
            &(struct puzzle){read_program(program.text), PSO, read_pattern(unwanted.text)});
    }
}
