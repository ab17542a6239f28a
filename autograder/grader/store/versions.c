/* The times and decisions that a later version of a hand-in has outdated. */
#include "versions.h"

#include <stdlib.h>

long versions_number(const json_t *record)
{
    const long number = json_get_number(record, "version");
    return number > 0 ? number
                      : json_object_get(record, "run") || json_object_get(record, "handin");
}

static char *decision_key(const struct decision *decision)
{
    return text_format("%s %lld %s", decisions_kind_name(decision->kind),
                       (long long)(decision->has_instant ? decision->instant : decision->amount),
                       decision->reason ? decision->reason : "");
}

/* This and the next free the key. */
static void outdate(json_t *record, char *key)
{
    json_object_set_new(json_ensure(record, "outdated", json_object()), key,
                        json_integer(versions_number(record)));
    free(key);
}

static long outdated_by(const json_t *record, char *key)
{
    const long version = json_get_number(json_object_get(record, "outdated"), key);
    free(key);
    return version;
}

void versions_outdate_decision(json_t *record, const struct decision *decision)
{
    if (decision)
        outdate(record, decision_key(decision));
}

void versions_outdate_time(json_t *record, const char *time)
{
    if (*time)
        outdate(record, text_format("time %s", time));
}

long versions_decision_outdated(const json_t *record, const struct decision *decision)
{
    return decision ? outdated_by(record, decision_key(decision)) : 0;
}

long versions_time_outdated(const json_t *record, const char *time)
{
    return outdated_by(record, text_format("time %s", time));
}
