/* What every file starts with, as under nvcc. It is precompiled, and g++ cannot then include it a
 * second time, so it needs a name that no program uses. */
#include <cuda_runtime.h>
