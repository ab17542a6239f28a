/* The calls that take requests. The "some" forms end one request at a time, which MPI allows. */
#include "requests.h"
#include "statuses.h"

static MPI_Request *checked(MPI_Request *requests, int count)
{
    if (count < 0)
        FAULT(NULL, "Bad argument. %s is given a count of %d.", self.call.name, count);
    buffers_check_array(requests, count, sizeof(MPI_Request), "requests", true);
    return requests;
}

static bool end_all(bool is_poll, int count, MPI_Request *requests, MPI_Status *statuses)
{
    checked(requests, count);
    return requests_end(PACKET_WAIT_ALL, is_poll, count, requests,
                        statuses_wanted(statuses, count)) != NOT_YET;
}

static int test_all(int count, MPI_Request *requests, int *flag, MPI_Status *statuses)
{
    calls_need(flag, "flag");
    *flag = end_all(true, count, requests, statuses);
    return MPI_SUCCESS;
}

static int end_any(bool is_poll, int count, MPI_Request *requests, int *index, MPI_Status *status)
{
    calls_need(index, "index");
    const int ended = requests_end(PACKET_WAIT_ANY, is_poll, count, checked(requests, count),
                                   statuses_wanted(status, 1));
    *index = ended < 0 ? MPI_UNDEFINED : ended;
    return ended;
}

static int end_some(bool is_poll, int count, MPI_Request *requests, int *outcount, int *indices,
                    MPI_Status *statuses)
{
    calls_need(outcount, "count");
    checked(requests, count);
    buffers_check_array(indices, count, sizeof *indices, "indices", true);
    const int ended =
        requests_end(PACKET_WAIT_ANY, is_poll, count, requests, statuses_wanted(statuses, count));
    *outcount = ended == NONE_ACTIVE ? MPI_UNDEFINED : ended != NOT_YET;
    if (ended >= 0)
        indices[0] = ended;
    return MPI_SUCCESS;
}

int MPI_Wait(MPI_Request *request, MPI_Status *status)
{
    ENTER(OTHER);
    end_all(false, 1, request, status);
    return MPI_SUCCESS;
}

int MPI_Waitall(int count, MPI_Request requests[], MPI_Status statuses[])
{
    ENTER(OTHER);
    end_all(false, count, requests, statuses);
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

int MPI_Start(MPI_Request *request)
{
    ENTER(OTHER);
    requests_restart(checked(request, 1));
    return MPI_SUCCESS;
}

int MPI_Startall(int count, MPI_Request requests[])
{
    ENTER(OTHER);
    checked(requests, count);
    for (int i = 0; i < count; i++)
        requests_restart(&requests[i]);
    return MPI_SUCCESS;
}

int MPI_Cancel(MPI_Request *request)
{
    ENTER(OTHER);
    requests_cancel(checked(request, 1));
    return MPI_SUCCESS;
}

int MPI_Request_free(MPI_Request *request)
{
    ENTER(OTHER);
    requests_free(checked(request, 1));
    return MPI_SUCCESS;
}
