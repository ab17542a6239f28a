/* Predicts what a request costs. */
#include "predict.h"

int predict_sectors(int size, long first, long stride)
{
    /* TODO(task 2): find the sector of each lane's element, and count the different ones. */
    (void)size, (void)first, (void)stride;
    return 0;
}

double predict_useful_share(int size, long first, long stride)
{
    /* TODO(task 2): divide the bytes that are asked for by the bytes that move. */
    (void)size, (void)first, (void)stride;
    return 0;
}

int predict_turns(long stride)
{
    /* TODO(task 2): find the bank that is asked for the most different floats. */
    (void)stride;
    return 0;
}
