/* How long a pipeline of three stages takes. */
#include "predict.h"

static double larger(double x, double y)
{
    return x > y ? x : y;
}

/* The first chunk waits for nothing. The others follow it out at the pace of the slowest stage. */
double predict_time(struct stages stages, int chunks)
{
    const double up = stages.up / chunks + stages.overhead;
    const double kernel = stages.kernel / chunks + stages.overhead;
    const double down = stages.down / chunks + stages.overhead;
    return up + kernel + down + (chunks - 1) * larger(up, larger(kernel, down));
}

int predict_best_chunks(struct stages stages, int most)
{
    int best = 1;
    for (int chunks = 2; chunks <= most; chunks++)
        if (predict_time(stages, chunks) < predict_time(stages, best))
            best = chunks;
    return best;
}
