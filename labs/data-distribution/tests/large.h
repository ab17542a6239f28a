/* The promises of maps.h for arrays that are too long to look at every element. */
#ifndef LARGE_H
#define LARGE_H

#include "generator.h"
#include "lines.h"

static const struct known_element {
    struct distribution line;
    int64_t global;
    int owner;
    int64_t local;
    int64_t count; /* Of that owner. */
} known_elements[] = {
    {{BLOCK, 3000000019, 7, 0}, 2503454723, 5, 360597563, 428571432},
    {{BLOCK, 3000000019, 7, 0}, 3000000018, 6, 428571426, 428571427},
    {{BLOCK, 10000000019, 3, 0}, 8802657546, 2, 2135990866, 3333333339},
    {{BLOCK, 10000000019, 3, 0}, 10000000018, 2, 3333333338, 3333333339},
    {{BLOCK, 1125899906842597, 1000, 0}, 1047427002472114, 930, 340089108124, 1125899906843},
    {{BLOCK, 1125899906842597, 1000, 0}, 1125899906842596, 999, 1125899906439, 1125899906440},
    {{BLOCK, 5000000029, 1000003, 0}, 4600528617, 920105, 3617, 5000},
    {{BLOCK, 5000000029, 1000003, 0}, 5000000028, 1000000, 28, 29},
    {{CYCLIC, 3000000019, 7, 0}, 2764191774, 1, 394884539, 428571432},
    {{CYCLIC, 3000000019, 7, 0}, 3000000018, 1, 428571431, 428571432},
    {{CYCLIC, 1125899906842597, 1000, 0}, 869783082648389, 389, 869783082648, 1125899906843},
    {{CYCLIC, 1125899906842597, 1000, 0}, 1125899906842596, 596, 1125899906842, 1125899906843},
    {{CYCLIC, 10000000019, 1, 0}, 7785680191, 0, 7785680191, 10000000019},
    {{CYCLIC, 10000000019, 1, 0}, 10000000018, 0, 10000000018, 10000000019},
    {{BLOCK_CYCLIC, 3000000019, 7, 64}, 2271278546, 1, 324468370, 428571456},
    {{BLOCK_CYCLIC, 3000000019, 7, 64}, 3000000018, 4, 428571410, 428571411},
    {{BLOCK_CYCLIC, 1125899906842597, 5, 3}, 999066952444705, 3, 199813390488940, 225179981368518},
    {{BLOCK_CYCLIC, 1125899906842597, 5, 3}, 1125899906842596, 2, 225179981368518, 225179981368519},
    {{BLOCK_CYCLIC, 100000000003, 4096, 1048576}, 87532521483, 1557, 21514251, 24117248},
    {{BLOCK_CYCLIC, 100000000003, 4096, 1048576}, 100000000002, 1159, 24569858, 24569859},
    {{BLOCK_CYCLIC, 100000000003, 6, 5000000029}, 78286348378, 3, 13286348001, 15000000087},
    {{BLOCK_CYCLIC, 100000000003, 6, 5000000029}, 100000000002, 1, 19999999538, 19999999539},
    {{BLOCK_CYCLIC, 10000000019, 1000, 1099511627776}, 8453174266, 0, 8453174266, 10000000019},
    {{BLOCK_CYCLIC, 10000000019, 1000, 1099511627776}, 10000000018, 0, 10000000018, 10000000019},
    {{BLOCK, 1125899906842597, 1048576, 0}, 1125899906842596, 1048575, 1073741796, 1073741797},
    {{CYCLIC, 1125899906842597, 1048576, 0}, 1125899906842596, 1048548, 1073741823, 1073741824},
    {{BLOCK_CYCLIC, 1125899906842597, 1048576, 1099511627776},
     1125899906842596,
     1023,
     1099511627748,
     1099511627749},
};

static inline void expect_value(const char *function, int64_t got, int64_t expected)
{
    EXPECT(got == expected,
           "%s gives %ld, but should give %ld.\n"
           "If small sizes pass, look for an int or a float: neither can hold these numbers.",
           function, got, expected);
}

static inline void expect_known_element(struct known_element known)
{
    struct words words;
    snprintf(words.text, sizeof words.text, "element %ld of %.100s", known.global,
             line_words(known.line).text);
    trying_maps(words);
    expect_value("map_owner", map_owner(known.line, known.global), known.owner);
    expect_value("map_local", map_local(known.line, known.global), known.local);
    expect_value("map_global", map_global(known.line, known.owner, known.local), known.global);
    expect_value("map_count of its owner", map_count(known.line, known.owner), known.count);
}

static inline void expect_round_trip(struct distribution line, int64_t global)
{
    const int owner = map_owner(line, global);
    EXPECT(owner >= 0 && owner < line.p,
           "map_owner gives %d for element %ld: there is no such rank.", owner, global);
    const int64_t local = map_local(line, global);
    EXPECT(local >= 0 && local < map_count(line, owner),
           "map_local gives %ld for element %ld, but map_count gives %ld for its owner, rank %d.",
           local, global, map_count(line, owner), owner);
    EXPECT(map_global(line, owner, local) == global,
           "Element %ld goes to index %ld of rank %d, but map_global takes that back to %ld.",
           global, local, owner, map_global(line, owner, local));
}

/* The counts add up, and seeded elements go to a place that leads back to them. */
static inline void expect_large_line(struct distribution line, struct generator *numbers)
{
    trying_maps(line_words(line));
    int64_t total = 0;
    for (int rank = 0; rank < line.p; rank++) {
        const int64_t count = map_count(line, rank);
        EXPECT(count >= 0 && count <= line.n, "map_count gives %ld for rank %d.", count, rank);
        total += count;
    }
    EXPECT(total == line.n, "The ranks' counts add up to %ld, not to n.", total);
    expect_round_trip(line, 0);
    expect_round_trip(line, line.n - 1);
    for (int i = 0; i < 20; i++)
        expect_round_trip(line, (int64_t)(generator_next(numbers) % (uint64_t)line.n));
}

static inline void expect_large_lines(void)
{
    for (int i = 0; i < COUNT(known_elements); i++)
        expect_known_element(known_elements[i]);

    struct generator numbers = {check_seed()};
    for (int bits = 31; bits < 50; bits++) {
        for (enum pattern pattern = BLOCK; pattern <= BLOCK_CYCLIC; pattern++) {
            const int64_t n = (INT64_C(1) << bits) + generator_below(&numbers, INT32_MAX);
            const int p = 1 + (int)generator_below(&numbers, 1000);
            const int shift = 24 + (int)generator_below(&numbers, 40);
            const int64_t b = 1 + (int64_t)(generator_next(&numbers) >> shift);
            expect_large_line((struct distribution){pattern, n, p, b}, &numbers);
        }
    }
}

#endif
