/* The wait and test families. The "some" forms end one request at a time, which MPI allows. */
#include "requests.h"

static int test_all(int count, MPI_Request *requests, int *flag, MPI_Status *statuses)
{
    calls_need(flag, "flag");
    *flag = requests_end(PACKET_WAIT_ALL, true, count, requests,
                         count > 0 ? unless_ignored(statuses) : NULL) != NOT_YET;
    return MPI_SUCCESS;
}

static int end_any(bool is_poll, int count, MPI_Request *requests, int *index, MPI_Status *status)
{
    calls_need(index, "index");
    const int ended =
        requests_end(PACKET_WAIT_ANY, is_poll, count, requests, unless_ignored(status));
    *index = ended < 0 ? MPI_UNDEFINED : ended;
    return ended;
}

static int end_some(bool is_poll, int count, MPI_Request *requests, int *outcount, int *indices,
                    MPI_Status *statuses)
{
    calls_need(outcount, "count");
    const int ended = requests_end(PACKET_WAIT_ANY, is_poll, count, requests,
                                   count > 0 ? unless_ignored(statuses) : NULL);
    *outcount = ended == NONE_ACTIVE ? MPI_UNDEFINED : ended != NOT_YET;
    if (ended >= 0)
        indices[0] = ended;
    return MPI_SUCCESS;
}

int MPI_Wait(MPI_Request *request, MPI_Status *status)
{
    ENTER(OTHER);
    requests_end(PACKET_WAIT_ALL, false, 1, request, unless_ignored(status));
    return MPI_SUCCESS;
}

int MPI_Waitall(int count, MPI_Request requests[], MPI_Status statuses[])
{
    ENTER(OTHER);
    statuses = count > 0 ? unless_ignored(statuses) : NULL;
    buffers_check_array(requests, count, sizeof(MPI_Request), "requests");
    buffers_check_array(statuses, count, sizeof(MPI_Status), "statuses");
    requests_end(PACKET_WAIT_ALL, false, count, requests, statuses);
    return MPI_SUCCESS;
}

int MPI_Waitany(int count, MPI_Request requests[], int *indx, MPI_Status *status)
{
    ENTER(OTHER);
    end_any(false, count, requests, indx, status);
    return MPI_SUCCESS;
}

int MPI_Waitsome(int incount, MPI_Request requests[], int *outcount, int indices[],
                 MPI_Status statuses[])
{
    ENTER(OTHER);
    return end_some(false, incount, requests, outcount, indices, statuses);
}

int MPI_Test(MPI_Request *request, int *flag, MPI_Status *status)
{
    ENTER(OTHER);
    return test_all(1, request, flag, status);
}

int MPI_Testall(int count, MPI_Request requests[], int *flag, MPI_Status statuses[])
{
    ENTER(OTHER);
    return test_all(count, requests, flag, statuses);
}

int MPI_Testany(int count, MPI_Request requests[], int *indx, int *flag, MPI_Status *status)
{
    ENTER(OTHER);
    calls_need(flag, "flag");
    *flag = end_any(true, count, requests, indx, status) != NOT_YET;
    return MPI_SUCCESS;
}

int MPI_Testsome(int incount, MPI_Request requests[], int *outcount, int indices[],
                 MPI_Status statuses[])
{
    ENTER(OTHER);
    return end_some(true, incount, requests, outcount, indices, statuses);
}
