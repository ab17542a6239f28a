/* Picks a lab's files out of one student's hand-in, and repairs what can be repaired for certain.
 */
#ifndef LABKIT_EXTRACT_H
#define LABKIT_EXTRACT_H

#include "handin.h"

struct handin extract_handin(const struct manifest *manifest, const struct part *parts,
                             size_t count);

#endif
