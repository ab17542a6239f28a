/* Calls that a checker cannot follow. In a test they are an error. In the checked code each is
 * pointed at a stub that raises a finding, so one that never runs costs nothing. */
#ifndef LABKIT_REFUSALS_H
#define LABKIT_REFUSALS_H

#include "reserved.h"

/* The name of a call's stub starts so. */
#define STUB_PREFIX "_refused_"

/* NULL if the checker allows the call. */
const struct refusal *refusal_of(const struct checker *checker, const char *name);

/* The object that has the stubs for this one, for the caller to free. It exists only if needed. */
char *refusals_object(const char *object);

/* Builds that object, or removes it. */
enum build_status refusals_build_stubs(const struct checker *checker,
                                       const struct compiled *compiled, struct text *said);

#endif
