/* The time by following each chunk through, and the best count from where the derivative is 0. */
#include "predict.h"

#include <math.h>

double predict_time(struct stages stages, int chunks)
{
    const double whole[] = {stages.up, stages.kernel, stages.down};
    double free_at[3] = {0};
    for (int chunk = 0; chunk < chunks; chunk++) {
        double ready = 0;
        for (int stage = 0; stage < 3; stage++)
            ready = free_at[stage] =
                fmax(ready, free_at[stage]) + whole[stage] / chunks + stages.overhead;
    }
    return free_at[2];
}

int predict_best_chunks(struct stages stages, int most)
{
    const double hidden =
        stages.up + stages.kernel + stages.down - fmax(stages.up, fmax(stages.kernel, stages.down));
    if (stages.overhead == 0 || sqrt(hidden / stages.overhead) >= most)
        return most;
    const int below = (int)sqrt(hidden / stages.overhead);
    return below > 0 && predict_time(stages, below) <= predict_time(stages, below + 1) ? below
                                                                                       : below + 1;
}
