/* The buffers that every call uses, and the record of what a rank finds in them. */
#ifndef CONFORMANCE_RECORD_H
#define CONFORMANCE_RECORD_H

#include <mpi.h>
#include <stdio.h>
#include <string.h>

#define WORLD MPI_COMM_WORLD
#define SHOW(label, ...)                                                                           \
    show(label, (const int[]){__VA_ARGS__}, sizeof(int[]){__VA_ARGS__} / sizeof(int))
#define TRY(call) ((call), note_out(#call))

enum {
    RANKS = 4,
    CELLS = 24,
    LOG_SIZE = 1 << 17
};

static int rank;
static int left;
static int right;
static int in[CELLS];
static int out[CELLS];
static char record[LOG_SIZE];

static void show(const char *label, const int *values, size_t count)
{
    char *end = record + strlen(record);
    end += sprintf(end, "%d %s:", rank, label);
    for (size_t i = 0; i < count; i++)
        end += sprintf(end, " %d", values[i]);
    *end = '\n';
}

static void refill(void)
{
    for (int i = 0; i < CELLS; i++) {
        in[i] = 100 * (rank + 1) + i;
        out[i] = -1 - i - rank;
    }
}

static void note_out(const char *label)
{
    show(label, out, CELLS);
    refill();
}

/* MPI leaves the values of these two open. */
static int portable(int peer)
{
    return peer == MPI_PROC_NULL ? 1000 : peer == MPI_ANY_SOURCE ? 2000 : peer;
}

static void note_status(const char *label, const MPI_Status *status, MPI_Datatype type)
{
    int count;
    int elements;
    int cancelled;
    MPI_Get_count(status, type, &count);
    MPI_Get_elements(status, type, &elements);
    MPI_Test_cancelled(status, &cancelled);
    SHOW(label, portable(status->MPI_SOURCE), status->MPI_TAG, count, elements, cancelled);
    note_out(label);
}

#endif
