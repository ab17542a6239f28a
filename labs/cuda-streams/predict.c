/* How long a pipeline of three stages takes. */
#include "predict.h"

double predict_time(struct stages stages, int chunks)
{
    /* TODO(task 2): when does the first chunk come out, and how far apart do the others? */
    (void)stages, (void)chunks;
    return 0;
}

int predict_best_chunks(struct stages stages, int most)
{
    /* TODO(task 2): find the number of chunks with the least predicted time. */
    (void)stages, (void)most;
    return 0;
}
