/* Cancellation, which does nothing unless OMP_CANCELLATION turns it on. It is modelled only as off:
 * a program must be right that way too. */
#include "team.h"

#include <stdlib.h>
#include <strings.h>

RUNTIME(bool, GOMP_cancel, UNUSED int construct, bool cancels)
{
    const struct thread *self = ENTER("omp cancel");
    const char *setting = model.plan.is_program ? getenv("OMP_CANCELLATION") : NULL;
    if (cancels && setting && strcasecmp(setting, "true") == 0)
        fault_raise(FINDING_LIMIT,
                    "The checker does not model the cancellation at %s.\nUnset OMP_CANCELLATION, "
                    "or stop early with a shared atomic flag.\n",
                    mark_site(self->site));
    return false;
}

RUNTIME(bool, GOMP_cancellation_point, void)
{
    return false;
}

RUNTIME(int, omp_get_cancellation, void)
{
    return 0;
}

/* gcc uses these in a region that could be cancelled. They return whether it was. */
RUNTIME(bool, GOMP_barrier_cancel, void)
{
    ENTER("omp barrier");
    team_barrier();
    return false;
}
SAME_HOOK(wrapped_GOMP_loop_end_cancel, wrapped_GOMP_barrier_cancel);
SAME_HOOK(wrapped_GOMP_sections_end_cancel, wrapped_GOMP_barrier_cancel);
