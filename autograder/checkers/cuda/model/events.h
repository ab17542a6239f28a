/* CUDA's events. */
#ifndef LABKIT_CUDA_MODEL_EVENTS_H
#define LABKIT_CUDA_MODEL_EVENTS_H

#include "gpu.h"

/* Where an event that still exists was made, or 0. */
code_t events_live(void);

#endif
