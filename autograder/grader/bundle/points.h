/* Keeps a lab whose tests cannot be scored from going out. */
#ifndef LABKIT_POINTS_H
#define LABKIT_POINTS_H

#include "grader/base/kit.h"

/* Has the runner read the tests of each lab, and then its hidden tests if it has any. Ends the
 * program if the runner refuses, as when the points do not add up. Writes nothing under the kit. */
void points_check(const struct kit *kit, const struct names *labs);

#endif
