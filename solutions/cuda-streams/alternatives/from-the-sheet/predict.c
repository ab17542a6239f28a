/* One chunk passes through every stage, and each of the rest adds the slowest stage. */
#include "predict.h"

#include <math.h>

double predict_time(struct stages s, int chunks)
{
    double slowest = fmax(s.up, fmax(s.kernel, s.down)) / chunks + s.overhead;
    return (s.up + s.kernel + s.down) / chunks + 3 * s.overhead + (chunks - 1) * slowest;
}

int predict_best_chunks(struct stages s, int most)
{
    int best = 1;
    for (int k = 2; k <= most; k++)
        if (predict_time(s, k) < predict_time(s, best))
            best = k;
    return best;
}
