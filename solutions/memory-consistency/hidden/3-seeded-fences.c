/* Task 3 on seeded puzzles. The oracle alone judges, and it tries every placement.
 *
 * An answer that takes fences away one by one solves the shipped examples, and pays for that in
 * fences_two_ways alone. So only that test demands the fewest; the others, that none is spare. */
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

/* How many fences the student places, once they are known to be enough and each needed. */
static int checked_count(const struct puzzle *puzzle)
{
    struct outcomes under_sc;
    list_allowed(&under_sc, &puzzle->program, SC);
    struct fences fences;
    const int count = ask_for_fences(puzzle, !outcomes_have(&under_sc, &puzzle->unwanted), &fences);
    if (count == IMPOSSIBLE)
        return count;
    CHECK(rules_out(puzzle, &fences, list_allowed), "%sYour fences do not rule it out.",
          page_of(puzzle).text);
    expect_none_spare(puzzle, &fences, list_allowed);
    return count;
}

static void expect_minimal(const struct puzzle *puzzle)
{
    checked_count(puzzle);
}

static void expect_fewest(const struct puzzle *puzzle)
{
    const int count = checked_count(puzzle);
    const int fewest = fewest_fences(puzzle);
    CHECK(count == fewest, "%sThe fewest fences that do so is %d, but you placed %d.",
          page_of(puzzle).text, fewest, count);
}

/* Each puzzle comes again with less known of its outcome, when it may be impossible. */
static void for_seeded_puzzles(enum model drawn_for, enum model model,
                               void (*expect)(const struct puzzle *))
{
    struct generator numbers = {check_seed()};
    for (int i = 1; i <= PUZZLES; i++) {
        check_trying("placing fences in seeded program %d", i);
        struct puzzle puzzle = any_puzzle(&numbers, drawn_for, list_allowed);
        puzzle.model = model;
        expect(&puzzle);
        puzzle.unwanted.registers[any_below(&numbers, 3)] = ANY;
        expect(&puzzle);
    }
}

TEST(fences_tso, 8, "any outcome is ruled out with no spare fence under TSO, and none under SC")
{
    for_seeded_puzzles(TSO, TSO, expect_minimal);
    for_seeded_puzzles(TSO, SC, expect_minimal);
}

TEST(fences_pso, 7, "any outcome is ruled out with no spare fence under PSO")
{
    for_seeded_puzzles(PSO, PSO, expect_minimal);
}

TEST(fences_two_ways, 5, "the cheaper of two ways is found, in any program")
{
    struct generator numbers = {check_seed()};
    const int value = 2 + any_below(&numbers, 8);
    /* A further load, whose result does not matter, changes the program's shape. */
    const int spare_place = any_below(&numbers, 3);
    struct string writer = {""};
    struct string unwanted = {""};
    string_add(&writer, "%sz=1 %sw=%d x=%d r0=y%s", spare_place == 0 ? "r4=y " : "",
               spare_place == 1 ? "r4=y " : "", 1 + any_below(&numbers, 9), value,
               spare_place == 2 ? " r4=y" : "");
    string_add(&unwanted, "r0=0 r1=%d r2=0 r3=0", value);
    const char *const cores[] = {writer.text, "y=1 r1=x r2=w r3=z"};
    for (int first = 0; first < 2; first++) {
        struct string program = {""};
        string_add(&program, "%s | %s", cores[first], cores[1 - first]);
        check_trying("placing fences where there are two ways");
        expect_fewest(
            &(struct puzzle){read_program(program.text), PSO, read_pattern(unwanted.text)});
    }
    for_seeded_puzzles(PSO, PSO, expect_fewest);
}
