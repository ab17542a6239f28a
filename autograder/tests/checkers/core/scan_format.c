/* Seeded formats, made of pieces whose arguments are known, and each of them cut short.
 * Usage: PROGRAM SEED */
#include "checkers/core/libc/scan_format.h"
#include "generator.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    CASES = 20000,
    MAX_PIECES = 8
};

static const struct {
    const char *text;
    enum scan_target target; /* SCAN_END if it takes no argument. */
} pieces[] = {{"%s", SCAN_STRING},      {"%12s", SCAN_STRING}, {"%[^]%d]", SCAN_STRING},
              {"%3[]s%]", SCAN_STRING}, {"%n", SCAN_COUNT},    {"%hhn", SCAN_COUNT},
              {"%lld", SCAN_OTHER},     {"%ms", SCAN_OTHER},   {"%l[a]", SCAN_OTHER},
              {"%4c", SCAN_OTHER},      {"%*s", SCAN_END},     {"%*[%s]", SCAN_END},
              {"%%", SCAN_END},         {"s] $", SCAN_END}};

int main(int argc, char **argv)
{
    assert(argc == 2);
    struct generator numbers = {strtoull(argv[1], NULL, 10)};
    for (int round = 0; round < CASES; round++) {
        char format[MAX_PIECES * sizeof "%[^]%d]"] = "";
        char *end = format;
        enum scan_target expected[MAX_PIECES + 1] = {SCAN_END};
        for (int i = 0, count = 0; i < MAX_PIECES; i++) {
            const size_t piece = generator_below(&numbers, sizeof pieces / sizeof *pieces);
            end = stpcpy(end, pieces[piece].text);
            expected[count] = pieces[piece].target;
            count += pieces[piece].target != SCAN_END;
        }
        const char *at = format;
        for (int i = 0; i == 0 || expected[i - 1] != SCAN_END; i++) {
            const enum scan_target target = scan_format_next(&at);
            assert(target == expected[i]);
        }

        char *cut = strndup(format, generator_below(&numbers, (uint32_t)(end - format)));
        assert(cut);
        at = cut;
        for (int i = 0; scan_format_next(&at) != SCAN_END; i++)
            assert(expected[i] != SCAN_END);
        free(cut);
    }
    return 0;
}
