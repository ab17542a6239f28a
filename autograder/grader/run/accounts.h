/* For root without bubblewrap: a user id that nothing else has, so that one hand-in can neither
 * read nor signal another. */
#ifndef LABKIT_ACCOUNTS_H
#define LABKIT_ACCOUNTS_H

#include "grader/base/io.h"

#include <time.h>

enum {
    HIDDEN_GROUP = 60599 /* Of the jobs that may enter the stage of the hidden tests. */
};

struct account {
    uid_t id;
    int claim;
    time_t since;
};

struct account account_claim(void);

/* What it has made, since it was claimed, in the folders that anyone may write to. */
struct names account_litter(struct account account);

/* Kills whatever still runs under it, and removes its litter. */
void account_release(struct account account);

/* Makes this process that user for good. On failure errno says why. */
bool account_become(uid_t id, gid_t group);

/* Whether that user could read the file, or enter the folder. */
bool account_can_reach(uid_t id, const char *path);

#endif
