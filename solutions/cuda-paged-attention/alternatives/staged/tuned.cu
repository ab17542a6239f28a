/* attend_split already shares its loads. */
#include "attention.h"

size_t tuned_scratch_bytes(struct decode d)
{
    return split_scratch_bytes(d);
}

void attend_tuned(struct decode d)
{
    attend_split(d);
}
