/* Tasks 2 and 5 together, on threads that run freely. What happens here depends on timing, so it
 * carries no points. */
#include "alignment.h"
#include "check.h"
#include "pool.h"

TASK(5);
CHECKER(native);

TEST(real_alignment, 0, "your pool aligns two texts on your tiles, with threads that run freely")
{
    static struct alignment alignment;
    alignment_invent_texts(&alignment, check_seed());
    struct pool *pool = pool_create(3);
    CHECK(pool, "pool_create returned NULL");
    for (int side = 7; side < 500; side *= 4) {
        const struct tiling tiling = {211, 307, side};
        check_trying("aligning texts of %d and %d letters, in tiles of side %d", tiling.rows,
                     tiling.columns, side);
        const int expected = alignment_solve(&alignment, tiling);
        struct graph *graph = wavefront_graph(tiling);
        CHECK(graph, "wavefront_graph returned NULL");
        alignment_begin(&alignment, tiling);
        CHECK(pool_run(pool, graph, alignment_task, &alignment), "pool_run returned false");
        CHECK(alignment_score(&alignment) == expected,
              "expected a score of %d, as one thread finds without tiles; got %d", expected,
              alignment_score(&alignment));
        graph_destroy(graph);
    }
    pool_destroy(pool);
}
