/* Marks, against a regular expression, strtod and the definition of rounding. */
#include "properties.h"

#include "grader/input/numbers.h"

#include <math.h>
#include <regex.h>

void numbers_typed(void)
{
    static const char *const pieces[] = {"0", "1", "5", "7", "9", "10",
                                         ".", ",", "%", " ", "-", "e"};
    static regex_t form;
    if (form.re_nsub == 0)
        regcomp(&form, "^([0-9]+([.,][0-9]{0,2})?|[.,][0-9]{1,2}) *%?$", REG_EXTENDED);
    char *typed = jumble(pieces, COUNT(pieces), 0, 5);
    long value;
    const bool taken = number_read(typed, "%", WHOLE, &value);
    const bool well_formed = regexec(&form, typed, 0, NULL, 0) == 0;
    if (strchr(typed, ','))
        *strchr(typed, ',') = '.';
    const double expected = strtod(typed, NULL);
    EXPECT(taken == (well_formed && expected <= 100), "\"%s\"", typed);
    if (taken) {
        EXPECT(value == lround(expected * HUNDREDTHS), "\"%s\"", typed);
        struct text shown = {0};
        number_add(&shown, value);
        char *printed = text_format("%g", expected);
        EXPECT(strcmp(shown.bytes, printed) == 0, "%s is shown as %s", printed, shown.bytes);
        free(printed);
        text_free(&shown);
    }
    free(typed);
}

void numbers_rounded(void)
{
    static const long maxima[] = {100, 750, WHOLE};
    const long max = ONE_OF(maxima);
    const int bottom = below(2) ? 1 + below(1000000) : 2 * (int)max;
    const long top = below(2) ? below(bottom + 1) : bottom - below(bottom / 10000 + 2);
    const __int128 scale = (__int128)1 << below(60);
    const long rounded = number_round((struct share){top * scale, bottom * scale}, max);
    const long error = 2 * (rounded * bottom - top * max);
    const bool is_nearest = error > -bottom && error <= bottom;
    EXPECT((rounded == max) == (top == bottom), "%ld/%d of %ld", top, bottom, max);
    EXPECT(is_nearest || (rounded == max - 1 && error < 0), "%ld/%d of %ld", top, bottom, max);
}
