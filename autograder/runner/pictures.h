/* The picture of a test's run, for `make trace` and for the graded page. */
#ifndef LABKIT_PICTURES_H
#define LABKIT_PICTURES_H

#include "outcome.h"

/* Whether the test's checker records a run, and there was one. */
bool pictures_can_draw(const struct options *options, const struct test *test,
                       const struct outcome *outcome);

/* `make trace`. Returns its exit status. */
int pictures_write_page(const struct options *options, struct catalog *catalog);

/* Runs the first failed test that can be drawn again, and adds the JSON of its picture. Returns its
 * index, or the catalog's count if there is no picture. */
size_t pictures_add_first_failure(struct text *json, const struct options *options,
                                  const struct catalog *catalog,
                                  const struct outcome *const *outcomes);

#endif
