/* Task 3: the fewest fences. fences.h says what the function must do. */
#include "fences.h"

#include "search.h"

bool fences_place(const struct program *program, enum model model, const struct outcome *unwanted,
                  struct fences *fences)
{
    /* TODO(task 3): search the placements. with_fences and can_end_in tell whether one works. */
    (void)program;
    (void)model;
    (void)unwanted;
    (void)fences;
    return false;
}
