/* Makes Cachegrind's simulated processor forget the code that has run. */
#ifndef LABKIT_PREDICTORS_H
#define LABKIT_PREDICTORS_H

/* Leaves both branch predictors and the instruction cache in a state that does not depend on the
 * past. Call it only under Cachegrind: a real processor may refuse its jumps. */
void predictors_reset(void);

#endif
