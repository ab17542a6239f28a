/* A pipeline with one stage on each rank. */
#include "pipeline.h"

void pipeline_run(long *items, int count, int batch, stage_function *stage, MPI_Comm comm)
{
    /* TODO(task 4): take each micro-batch from the rank before, run the stage, and pass it on. */
    (void)items, (void)count, (void)batch, (void)stage, (void)comm;
}
