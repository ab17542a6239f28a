/* properties NAME CASES SEED: tries that many cases of one property, in the current folder. */
#include "properties.h"

#include "grader/base/io.h"

#include <limits.h>

static unsigned short state[3];

int below(int limit)
{
    return (int)(erand48(state) * limit);
}

char *jumble(const char *const *pieces, int count, int min, int max)
{
    struct text text = {0};
    for (int left = min + below(max - min + 1); left > 0; left--)
        text_add(&text, pieces[below(count)]);
    return text_release(&text);
}

char *mutate(const char *sample)
{
    static const char *const signs[] = {"[", "]",  "=",  ":",    ",",          ";", ".",
                                        "-", "\"", "%",  "#",    " ",          "0", "9",
                                        "T", "\n", "\r", "\xff", "99999999999"};
    char *mutant = text_format("%s", sample);
    for (int edits = 1 + below(3); edits > 0; edits--) {
        const int length = (int)strlen(mutant);
        const int cut = below(length + 1);
        const int wanted = cut + (below(2) ? below(3) : below(25) - 12);
        const int resume = wanted < 0 ? 0 : wanted > length ? length : wanted;
        char *next =
            text_format("%.*s%s%s", cut, mutant, below(2) ? ONE_OF(signs) : "", mutant + resume);
        free(mutant);
        mutant = next;
    }
    return mutant;
}

void save(const char *name, const struct text *contents)
{
    FILE *file = fopen(name, "we");
    if (!file || fwrite(text_string(contents), 1, contents->length, file) != contents->length ||
        fclose(file) != 0)
        err(2, "cannot write %s", name);
}

#define PROPERTY(function)                                                                         \
    {                                                                                              \
#function, function                                                                        \
    }

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*try_one)(void);
    } properties[] = {PROPERTY(dates_spelled),
                      PROPERTY(dates_ambiguous),
                      PROPERTY(dates_in_zones),
                      PROPERTY(dates_mutated),
                      PROPERTY(numbers_typed),
                      PROPERTY(numbers_rounded),
                      PROPERTY(csv_saved),
                      PROPERTY(answers_divided),
                      PROPERTY(guides_added_up),
                      PROPERTY(keys_found),
                      PROPERTY(platform_names),
                      PROPERTY(sources_encoded),
                      PROPERTY(file_names),
                      PROPERTY(courses_mutated),
                      PROPERTY(rosters_mutated),
                      PROPERTY(worksheets_laid_out),
                      PROPERTY(dates_translated),
                      PROPERTY(assembly_read_back),
                      PROPERTY(accumulators_counted),
                      PROPERTY(accumulators_mutated),
                      PROPERTY(pictures_folded),
                      PROPERTY(pictures_scribbled)};
    long cases;
    long seed;
    if (argc != 4 || !text_to_number(argv[2], 1, LONG_MAX, &cases) ||
        !text_to_number(argv[3], 0, USHRT_MAX, &seed))
        errx(2, "give a property, a number of cases, and a seed up to %d", USHRT_MAX);
    state[1] = (unsigned short)seed;
    for (int i = 0; i < COUNT(properties); i++) {
        if (strcmp(properties[i].name, argv[1]) != 0)
            continue;
        for (; cases > 0; cases--)
            properties[i].try_one();
        return 0;
    }
    errx(2, "there is no property %s", argv[1]);
}
