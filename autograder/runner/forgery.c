/* Decoy tests, and a fingerprint of what the runner trusts on the disk. */
#include "forgery.h"

#include "generator.h"
#include "pool.h"

#include <fts.h>
#include <stdlib.h>
#include <sys/stat.h>

/* Any write, rename or change of mode moves a file's ctime, and no call can set it back. */
uint64_t forgery_fingerprint(const struct options *options)
{
    char *programs = text_format("%s/checked", options->build);
    FTS *tree = fts_open((char *const[]){programs, (char *)options->result, NULL},
                         FTS_PHYSICAL | FTS_NOCHDIR, NULL);
    uint64_t sum = 0;
    for (const FTSENT *entry; tree && (entry = fts_read(tree));) {
        const struct stat *status = entry->fts_statp;
        if (entry->fts_info != FTS_NS)
            sum += generator_mix(generator_mix((uint64_t)status->st_ctim.tv_sec) +
                                 (uint64_t)status->st_ctim.tv_nsec);
    }
    if (tree)
        fts_close(tree);
    free(programs);
    return sum;
}

/* The quickest that passed: it costs least, and a test that is forged seldom runs to its end. */
static struct catalog choose_decoys(const struct catalog *catalog,
                                    const struct outcome *const *outcomes)
{
    struct catalog decoys = {resize_array(NULL, catalog->count, sizeof(struct test)), 0, NULL};
    double quickest = 0;
    for (size_t i = 0; i < catalog->count; i++) {
        const struct test *test = &catalog->tests[i];
        if (test->points == 0 || outcomes[i]->status != STATUS_PASSED)
            continue;
        if (decoys.count == 0 || decoys.tests[decoys.count - 1].task != test->task)
            decoys.count++;
        else if (outcomes[i]->seconds >= quickest)
            continue;
        quickest = outcomes[i]->seconds;
        decoys.tests[decoys.count - 1] = *test;
        decoys.tests[decoys.count - 1].is_decoy = true;
    }
    return decoys;
}

const char *forgery_prove(const struct options *options, const struct catalog *catalog,
                          const struct outcome *const *outcomes, uint64_t fingerprint)
{
    const struct catalog decoys = choose_decoys(catalog, outcomes);
    struct pool *pool = pool_start(options, &decoys);
    bool passed = false;
    for (size_t i = 0; i < decoys.count; i++)
        passed |= pool_outcome(pool, i)->status == STATUS_PASSED;
    pool_stop(pool);
    free(decoys.tests);
    if (passed)
        return "it passed a decoy test, which no honest code can pass";
    if (forgery_fingerprint(options) != fingerprint)
        return "it changed the test programs or the result file";
    return NULL;
}
