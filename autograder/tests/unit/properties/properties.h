/* Seeded property tests of labkit's own parsers. Each function tries one case drawn at random. */
#ifndef LABKIT_PROPERTIES_H
#define LABKIT_PROPERTIES_H

#include "lib/text.h"

#include <err.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
#define ONE_OF(array) ((array)[below(COUNT(array))])

#define EXPECT(condition, ...)                                                                     \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            warnx("%s:%d: not true: %s", __FILE__, __LINE__, #condition);                          \
            errx(1, __VA_ARGS__);                                                                  \
        }                                                                                          \
    } while (0)

/* From 0 to limit - 1. */
int below(int limit);

/* From `min` to `max` of the pieces, end to end, for the caller to free. */
char *jumble(const char *const *pieces, int count, int min, int max);

/* Drops, repeats or inserts a few runs of bytes. The caller frees the result. */
char *mutate(const char *sample);

/* Replaces the file `name` in the current folder. */
void save(const char *name, const struct text *contents);

void dates_spelled(void);
void dates_ambiguous(void);
void dates_in_zones(void);
void dates_mutated(void);
void numbers_typed(void);
void numbers_rounded(void);
void csv_saved(void);
void answers_divided(void);
void guides_added_up(void);
void keys_found(void);
void platform_names(void);
void sources_encoded(void);
void file_names(void);
void courses_mutated(void);
void rosters_mutated(void);
void worksheets_laid_out(void);
void dates_translated(void);
void assembly_read_back(void);
void accumulators_counted(void);
void accumulators_mutated(void);
void pictures_folded(void);
void pictures_scribbled(void);

#endif
