/* For root without bubblewrap: a user id that nothing else has, so that one hand-in can neither
 * read nor signal another. */
#ifndef LABKIT_SANDBOX_USERS_H
#define LABKIT_SANDBOX_USERS_H

#include "grader/base/io.h"

#include <time.h>

enum {
    HIDDEN_GROUP = 60599 /* Of the jobs that may enter the stage of the hidden tests. */
};

struct sandbox_user {
    uid_t id;
    int claim;
    time_t since;
};

struct sandbox_user sandbox_user_claim(void);

/* What it has made, since it was claimed, in the folders that anyone may write to. */
struct names sandbox_user_leftovers(struct sandbox_user user);

/* Kills whatever still runs under it, and removes its leftovers. */
void sandbox_user_release(struct sandbox_user user);

/* Makes this process that user for good. On failure errno says why. */
bool sandbox_user_become(uid_t id, gid_t group);

/* Whether that user could read the file, or enter the folder. */
bool sandbox_user_can_reach(uid_t id, const char *path);

#endif
