/* Picks a lab's files out of one student's hand-in, and repairs what can be repaired for certain.
 */
#ifndef LABKIT_INTAKE_H
#define LABKIT_INTAKE_H

#include "taken.h"

struct intake intake_take(const struct manifest *manifest, const struct part *parts, size_t count);

#endif
