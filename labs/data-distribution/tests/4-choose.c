/* Task 4. Each choice is judged by counting, on many shapes, so any that meets choose.h passes. */
#include "choices.h"
#include "generator.h"

TASK(4);
CHECKER(plain);

static const struct shape shapes[] = {
    {1, 1, 1, 0},         {12, 12, 4, 384},      {40, 40, 1, 0},        {60, 60, 2, 960},
    {60, 60, 6, 2880},    {70, 70, 7, 6720},     {90, 90, 9, 5760},     {96, 96, 12, 7680},
    {101, 101, 16, 9696}, {128, 128, 64, 28672}, {130, 130, 13, 24960}, {120, 120, 30, 17280},
    {8, 200, 4, 384},     {200, 8, 4, 384},      {1, 97, 5, 64},        {97, 1, 5, 64},
    {30, 270, 9, 3840},   {50, 200, 16, 8800},   {200, 50, 16, 8800},   {61, 181, 12, 7776},
    {181, 61, 12, 7776},  {20, 1000, 64, 19840}, {300, 70, 24, 17120},  {47, 149, 7, 4512},
    {149, 47, 7, 4512},   {2, 500, 10, 288},     {1000, 20, 64, 19840}};

/* Of the last four, two are best with a rank left empty, and two are balanced with nothing to
 * spare. */
static const struct shape awkward_shapes[] = {
    {6, 27, 6, 624},    {28, 9, 9, 1184},   {61, 6, 36, 5360},  {17, 22, 6, 976},
    {26, 15, 16, 3152}, {4, 100, 16, 2048}, {40, 11, 14, 2288}, {49, 9, 18, 6416},
    {76, 6, 18, 1984},  {37, 15, 12, 1904}, {13, 48, 32, 3888}, {29, 42, 15, 3616},
    {63, 20, 24, 4256}, {91, 15, 18, 4112}, {85, 22, 36, 6992}, {38, 76, 32, 10336},
    {2, 11, 12, 320},   {11, 2, 12, 320},   {15, 32, 6, 992},   {32, 15, 6, 992}};

TEST(stencil_shapes, 9, "the boundary is short on square, wide and tall matrices")
{
    need_small_boards();
    for (int i = 0; i < COUNT(shapes); i++)
        expect_stencil(shapes[i]);

    /* A shape that is built from equal tiles has a balanced board: the choice must be no worse. */
    struct generator numbers = {check_seed()};
    for (int i = 0; i < 30; i++) {
        const int down = 1 + (int)generator_below(&numbers, 8);
        const int across = 1 + (int)generator_below(&numbers, 8);
        const int rows = down * (5 + (int)generator_below(&numbers, 12));
        const int columns = across * (5 + (int)generator_below(&numbers, 12));
        const struct board tiles = {{BLOCK, rows, down, 0}, {BLOCK, columns, across, 0}};
        need_board(tiles);
        expect_stencil((struct shape){rows, columns, down * across, stencil_costs(tiles).bytes});
    }
}

TEST(stencil_awkward, 6, "balance comes first where the shortest boundary would spoil it")
{
    need_small_boards();
    for (int i = 0; i < COUNT(awkward_shapes); i++)
        expect_stencil(awkward_shapes[i]);
}

TEST(triangle, 10, "a triangle is balanced with few boundary bytes, at many sizes")
{
    static const int sizes[][2] = {{400, 4},   {100, 1},   {200, 2},   {300, 3},
                                   {307, 3},   {1000, 4},  {2003, 2},  {3001, 5},
                                   {6400, 64}, {3300, 33}, {10000, 2}, {10000, 64}};
    need_small_lines();
    for (int i = 0; i < COUNT(sizes); i++)
        expect_triangle(sizes[i][0], sizes[i][1]);

    /* A formula that is near a limit fails at only a few sizes, so no seed picks these. Rounding
     * matters most where n is least. */
    for (int p = 2; p <= 4; p++)
        for (int n = 100 * p; n < 100 * p + 40; n++)
            expect_triangle(n, p);
    for (int p = 2; p <= 17; p++) {
        expect_triangle(100 * p, p);
        expect_triangle(100 * p + 577 * p % 1500, p);
    }
}
