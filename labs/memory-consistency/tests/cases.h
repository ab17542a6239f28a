/* Litmus tests whose outcomes are known, and the check of a machine against them. */
#ifndef CASES_H
#define CASES_H

#include "outcomes.h"

enum group {
    OWN_STORES = 1,
    CLASSICS = 2,
    ORDER = 4,
    FENCED = 8,
    ALL_GROUPS = OWN_STORES | CLASSICS | ORDER | FENCED
};

struct litmus {
    enum group group;
    const char *name;
    const char *program;
    /* What each model adds to the one before. "01/12" is r0=0 r1=1, with x=1 y=2 in memory. */
    const char *added[MODELS];
    const char *rule; /* The one that a machine with a further outcome has most likely broken. */
};

static const struct litmus CASES[] = {
    {OWN_STORES,
     "a load after a store",
     "x=1 r0=x",
     {"1/1", "", ""},
     "A load sees its own core's store, even one that is still in the buffer."},
    {OWN_STORES,
     "two stores to one location",
     "x=1 x=2",
     {"/2", "", ""},
     "Stores to one location reach memory in program order, in every model."},
    {OWN_STORES,
     "a load after two stores",
     "x=1 x=2 r0=x",
     {"2/2", "", ""},
     "Of several buffered stores to its location, a load sees the latest."},
    {OWN_STORES,
     "three locations",
     "x=3 y=5 r0=z r1=x r2=y",
     {"035/350", "", ""},
     "A load sees only stores to its own location."},
    {OWN_STORES,
     "two writers",
     "x=1 r0=x | x=2 r1=x",
     {"11/1 12/1 12/2 22/2", "", ""},
     "All cores agree on the order of the stores to one location."},
    {OWN_STORES,
     "reading back early",
     "x=1 r0=x r1=y | y=1 r2=y r3=x",
     {"1011/11 1110/11 1111/11", "1010/11", ""},
     "A load sees its own core's store, or a later one."},
    {OWN_STORES,
     "a value that comes back",
     "x=1 x=2 x=1 r0=x",
     {"1/1", "", ""},
     "A store is a store of its own, even if an older one has the same location and value."},
    {OWN_STORES,
     "the last core, location and register",
     "r0=x | r1=y | r2=z | w=9 r7=w",
     {"00000009/0009", "", ""},
     "A load sees its own core's store, on any core. litmus.h has the limits."},
    {CLASSICS,
     "store buffering",
     "x=1 r0=y | y=1 r1=x",
     {"01/11 10/11 11/11", "00/11", ""},
     "Under SC a store is in memory before its core goes on."},
    {CLASSICS,
     "message passing",
     "x=1 y=1 | r0=y r1=x",
     {"00/11 01/11 11/11", "", "10/11"},
     "Only PSO lets a store overtake an older one of the same core."},
    {CLASSICS,
     "load buffering",
     "r0=x y=1 | r1=y x=1",
     {"00/11 01/11 10/11", "", ""},
     "A load has its value before its core goes on."},
    {CLASSICS,
     "crossed stores",
     "x=1 y=2 | y=1 x=2",
     {"/12 /21 /22", "", "/11"},
     "Only PSO lets a store overtake an older one of the same core."},
    {CLASSICS,
     "independent readers",
     "x=1 | y=1 | r0=x r1=y | r2=y r3=x",
     {"0000/11 0001/11 0010/11 0011/11 0100/11 0101/11 0110/11 0111/11 1000/11 1001/11 1011/11 "
      "1100/11 1101/11 1110/11 1111/11",
      "", ""},
     "A store becomes visible to all other cores at once, when it reaches memory."},
    {ORDER,
     "three stores in a row",
     "x=1 y=1 z=1 | r0=z r1=y",
     {"00/111 01/111 11/111", "", "10/111"},
     "When a store drains, those that stay must keep their order."},
    {ORDER,
     "a store between two others",
     "x=1 y=1 x=2 | r0=x r1=y",
     {"00/21 01/21 10/21 11/21 21/21", "", "20/21"},
     "A store never overtakes an older one to its location, nor under TSO any older one."},
    {ORDER,
     "a pair behind another store",
     "y=1 x=1 x=2 | r0=x r1=x",
     {"00/21 01/21 02/21 11/21 12/21 22/21", "", ""},
     "Stores to one location reach memory in program order, in every model."},
    {ORDER,
     "a pair ahead of another store",
     "x=1 x=2 y=1",
     {"/21", "", ""},
     "When a store drains, those that stay must keep their order."},
    {ORDER,
     "a full buffer",
     "x=1 y=2 x=3 z=4 x=5 r0=x r1=y",
     {"52/524", "", ""},
     "Stores to one location reach memory in program order, in every model."},
    {FENCED,
     "store buffering with two fences",
     "x=1 fence r0=y | y=1 fence r1=x",
     {"01/11 10/11 11/11", "", ""},
     "A fence waits until its core's buffer is empty."},
    {FENCED,
     "store buffering with one fence",
     "x=1 r0=y | y=1 fence r1=x",
     {"01/11 10/11 11/11", "00/11", ""},
     "Under SC a store is in memory before its core goes on."},
    {FENCED,
     "message passing with a fence",
     "x=1 fence y=1 | r0=y r1=x",
     {"00/11 01/11 11/11", "", ""},
     "A fence waits until its core's buffer is empty."},
    {FENCED,
     "a fence behind two stores",
     "x=1 y=1 fence r0=z | z=1 fence r1=x r2=y",
     {"011/111 100/111 101/111 110/111 111/111", "", ""},
     "A fence waits for every store in its core's buffer."},
    {FENCED,
     "fences on the last two cores",
     "fence | fence | x=1 fence r0=y | y=1 fence r1=x",
     {"01/11 10/11 11/11", "", ""},
     "A fence waits until its own core's buffer is empty."},
};

enum {
    CASE_COUNT = sizeof CASES / sizeof *CASES
};

static inline void add_written(struct outcomes *set, const char *text)
{
    for (; *text; text = next_word(text)) {
        struct outcome outcome = {0};
        for (int i = 0; *text != '/'; i++)
            outcome.registers[i] = read_digit(*text++, 10);
        text++;
        for (int i = 0; *text && *text != ' '; i++)
            outcome.memory[i] = read_digit(*text++, 10);
        outcomes_add(set, &outcome);
    }
}

static inline void expect_case(const struct litmus *litmus, enum model model)
{
    static const char *const how[MODELS] = {
        "It needs no reordering, only cores that take turns.",
        ("It needs a load that goes ahead while an older store of its core is still buffered.\n"
         "Loads never wait, and neither a load nor a fence looks at another core's buffer."),
        "It needs a store that drains before an older one to another location."};
    const struct program program = read_program(litmus->program);
    struct outcomes allowed = {0};
    struct search search;
    search_soundly(&search, &program, model);
    for (enum model stricter = SC; stricter <= model; stricter++)
        add_written(&allowed, litmus->added[stricter]);
    expect_only(&search, &allowed, litmus->rule);
    for (enum model stricter = SC; stricter <= model; stricter++) {
        allowed.count = 0;
        add_written(&allowed, litmus->added[stricter]);
        expect_all(&search, &allowed, how[stricter]);
    }
    search_free(&search);
}

/* `doing` starts the sentence that says what is being tried. */
static inline void expect_cases(const char *doing, enum group groups, enum model model)
{
    for (int i = 0; i < CASE_COUNT; i++) {
        if (CASES[i].group & groups) {
            check_trying("%s \"%s\" under %s", doing, CASES[i].name, MODEL_NAMES[model]);
            expect_case(&CASES[i], model);
        }
    }
}

/* For a test that would mean nothing on a wrong machine. */
static inline void expect_right_machine(enum model weakest)
{
    for (enum model model = SC; model <= weakest; model++)
        expect_cases("first checking your machine.c, which this test builds on, with", ALL_GROUPS,
                     model);
}

/* Prints what the student's machine reaches. The runner shows it when the test is run alone. */
static inline void print_classics(enum model model)
{
    for (int i = 0; i < CASE_COUNT; i++) {
        if (CASES[i].group != CLASSICS)
            continue;
        const struct program program = read_program(CASES[i].program);
        struct outcomes reached;
        struct outcomes under_sc;
        list_reached(&reached, &program, model);
        list_reached(&under_sc, &program, SC);
        struct string page = {""};
        string_add(&page, "%s has %d outcomes under %s", CASES[i].name, reached.count,
                   MODEL_NAMES[model]);
        page_program(&page, &program);
        for (int k = 0; k < reached.count; k++) {
            string_add(&page, "       ");
            page_outcome(&page, &program, &reached.each[k]);
            string_add(&page, "%s\n",
                       outcomes_have(&under_sc, &reached.each[k]) ? "" : "   (not under SC)");
        }
        puts(page.text);
    }
}

#endif
