/* Predicts the sectors, the useful share and the shared-memory turns of one warp's request. */
#include "predict.h"

int predict_sectors(int size, long first, long stride)
{
    int count = 0;
    long last = -1;
    for (int lane = 0; lane < 32; lane++) {
        long sector = (first + lane * stride) * size / 32;
        if (sector != last)
            count++;
        last = sector;
    }
    return count;
}

double predict_useful_share(int size, long first, long stride)
{
    int asked = stride == 0 ? size : 32 * size;
    return asked / (32.0 * predict_sectors(size, first, stride));
}

int predict_turns(long stride)
{
    if (stride == 0)
        return 1;
    int wanted[32] = {0};
    int most = 0;
    for (int lane = 0; lane < 32; lane++) {
        int bank = (int)(lane * stride % 32);
        if (++wanted[bank] > most)
            most = wanted[bank];
    }
    return most;
}
