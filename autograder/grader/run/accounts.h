/* For root without bubblewrap: a user id that nothing else has, so that one hand-in can neither
 * read nor signal another. */
#ifndef LABKIT_ACCOUNTS_H
#define LABKIT_ACCOUNTS_H

#include <stdbool.h>
#include <sys/types.h>

struct account {
    uid_t id; /* Of the group too. */
    int claim;
};

struct account account_claim(void);

/* Kills whatever still runs under it. */
void account_release(struct account account);

/* Makes this process that user for good. On failure errno says why. */
bool account_become(uid_t id);

/* Whether that user could read the file, or enter the folder. */
bool account_can_reach(uid_t id, const char *path);

#endif
