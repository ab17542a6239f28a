/* How long a pipeline of three stages takes. */
#ifndef PREDICT_H
#define PREDICT_H

#ifdef __cplusplus
extern "C" {
#endif

/* What each stage takes for the whole job. Cut into k equal chunks, a stage takes a kth of that
 * for each chunk, plus `overhead`. None is negative. */
struct stages {
    double up;
    double kernel;
    double down;
    double overhead;
};

/* The time until the last of `chunks` (1 to 100,000) has left the last stage. Each goes through the
 * stages in order, a stage works on one at a time, and there are enough buffers for all. */
double predict_time(struct stages stages, int chunks);

/* The number of chunks, from 1 to `most` (at most 100,000), that takes the least time. Where
 * several tie, any of them. */
int predict_best_chunks(struct stages stages, int most);

#ifdef __cplusplus
}
#endif

#endif
