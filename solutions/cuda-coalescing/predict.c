/* Predicts what a request costs. */
#include "predict.h"

enum {
    LANES = 32,
    SECTOR_BYTES = 32,
    BANKS = 32
};

/* An element never lies across two sectors, and addresses never fall from lane to lane. So a sector
 * is new exactly when it is not the previous lane's. */
int predict_sectors(int size, long first, long stride)
{
    int sectors = 0;
    long previous = -1;
    for (int lane = 0; lane < LANES; lane++) {
        const long sector = (first + lane * stride) * size / SECTOR_BYTES;
        sectors += sector != previous;
        previous = sector;
    }
    return sectors;
}

double predict_useful_share(int size, long first, long stride)
{
    const int elements = stride == 0 ? 1 : LANES;
    return (double)(elements * size) / (predict_sectors(size, first, stride) * SECTOR_BYTES);
}

/* No bank is asked more often than lane 0's. */
int predict_turns(long stride)
{
    if (stride == 0)
        return 1;
    int turns = 0;
    for (int lane = 0; lane < LANES; lane++)
        turns += lane * stride % BANKS == 0;
    return turns;
}
