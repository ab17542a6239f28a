/* Derived datatypes, and packing. */
#ifndef CONFORMANCE_DATATYPES_H
#define CONFORMANCE_DATATYPES_H

#include "record.h"

#include <stddef.h>

static void try_type(MPI_Datatype type)
{
    int bytes;
    MPI_Status status;
    MPI_Datatype copy;
    MPI_Type_commit(&type);
    MPI_Type_dup(type, &copy);
    MPI_Type_free(&type);
    MPI_Type_size(copy, &bytes);
    MPI_Sendrecv(in, 1, copy, right, 6, out, CELLS, MPI_INT, left, 6, WORLD, &status);
    note_status("from a type", &status, MPI_INT);
    MPI_Sendrecv(in, bytes / 4 - 1, MPI_INT, right, 6, out, 1, copy, left, 6, WORLD, &status);
    note_status("into part of a type", &status, copy);
    TRY(MPI_Bcast(out, 1, copy, 3, WORLD));
    MPI_Type_free(&copy);
}

static void datatypes(void)
{
    const int sides[] = {4, 6};
    const int part[] = {2, 3};
    const int corner[] = {1, 2};
    const int starts[] = {7, 1};
    MPI_Datatype type;
    MPI_Datatype column;
    MPI_Type_create_subarray(2, sides, part, corner, MPI_ORDER_C, MPI_INT, &type);
    try_type(type);
    MPI_Type_indexed(2, part, starts, MPI_INT, &type);
    try_type(type);
    MPI_Type_vector(4, 1, 6, MPI_INT, &type);
    MPI_Type_create_resized(type, 0, sizeof(int), &column);
    try_type(type);
    MPI_Type_commit(&column);
    TRY(MPI_Scatter(in, 1, column, out, 4, MPI_INT, 0, WORLD));
    TRY(MPI_Allgather(in, 4, MPI_INT, out, 1, column, WORLD));
    MPI_Type_free(&column);

    struct body {
        char mark;
        double mass;
    } bodies[] = {{'a', rank}, {(char)rank, 7}};
    const int ones[] = {1, 1};
    const MPI_Aint offsets[] = {offsetof(struct body, mark), offsetof(struct body, mass)};
    const MPI_Datatype members[] = {MPI_CHAR, MPI_DOUBLE};
    MPI_Type_create_struct(2, ones, offsets, members, &type);
    MPI_Type_commit(&type);
    MPI_Sendrecv_replace(bodies, 2, type, right, 7, left, 7, WORLD, MPI_STATUS_IGNORE);
    SHOW("struct", bodies[0].mark, (int)bodies[0].mass, bodies[1].mark, (int)bodies[1].mass);
    MPI_Type_free(&type);

    char packed[256];
    int length;
    int place = 0;
    MPI_Pack_size(3, MPI_INT, WORLD, &length);
    MPI_Pack(in, 3, MPI_INT, packed, length, &place, WORLD);
    MPI_Bcast(packed, place, MPI_PACKED, 1, WORLD);
    place = 0;
    TRY(MPI_Unpack(packed, length, &place, out, 3, MPI_INT, WORLD));
}

#endif
