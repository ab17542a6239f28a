/* Yours, for whatever your kernels share. Declare its functions `static inline __device__`. */
#ifndef SOFTMAX_H
#define SOFTMAX_H

#include "attention.h"

#endif
