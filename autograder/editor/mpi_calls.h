/* For editors only: the calls of mpi.h. They are apart so that a test can compare them with the
 * real library's. */
#ifndef LABKIT_EDITOR_MPI_CALLS_H
#define LABKIT_EDITOR_MPI_CALLS_H

int MPI_Init(int *argc, char ***argv);
int MPI_Init_thread(int *argc, char ***argv, int required, int *provided);
int MPI_Initialized(int *flag);
int MPI_Finalize(void);
int MPI_Finalized(int *flag);
int MPI_Abort(MPI_Comm comm, int status);
int MPI_Query_thread(int *provided);
int MPI_Is_thread_main(int *flag);
int MPI_Get_processor_name(char *name, int *length);
int MPI_Get_version(int *version, int *subversion);
int MPI_Get_library_version(char *version, int *length);
int MPI_Error_string(int error, char *words, int *length);
int MPI_Error_class(int error, int *error_class);
int MPI_Alloc_mem(MPI_Aint bytes, MPI_Info info, void *pointer);
int MPI_Free_mem(void *memory);
double MPI_Wtime(void);
double MPI_Wtick(void);

/* Each of these declares a call, its non-blocking form and its persistent form. */
#define LABKIT_MESSAGE(blocking, immediate)                                                        \
    int blocking(const void *buffer, int count, MPI_Datatype type, int destination, int tag,       \
                 MPI_Comm comm);                                                                   \
    int immediate(const void *buffer, int count, MPI_Datatype type, int destination, int tag,      \
                  MPI_Comm comm, MPI_Request *request);                                            \
    int blocking##_init(const void *buffer, int count, MPI_Datatype type, int destination,         \
                        int tag, MPI_Comm comm, MPI_Request *request)
#define LABKIT_COLLECTIVE(blocking, immediate, ...)                                                \
    int blocking(__VA_ARGS__);                                                                     \
    int immediate(__VA_ARGS__, MPI_Request *request);                                              \
    int blocking##_init(__VA_ARGS__, MPI_Info info, MPI_Request *request)

LABKIT_MESSAGE(MPI_Send, MPI_Isend);
LABKIT_MESSAGE(MPI_Ssend, MPI_Issend);
LABKIT_MESSAGE(MPI_Bsend, MPI_Ibsend);
LABKIT_MESSAGE(MPI_Rsend, MPI_Irsend);
int MPI_Recv(void *buffer, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm,
             MPI_Status *status);
int MPI_Irecv(void *buffer, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm,
              MPI_Request *request);
int MPI_Recv_init(void *buffer, int count, MPI_Datatype type, int source, int tag, MPI_Comm comm,
                  MPI_Request *request);
int MPI_Sendrecv(const void *send, int send_count, MPI_Datatype send_type, int destination,
                 int send_tag, void *receive, int receive_count, MPI_Datatype receive_type,
                 int source, int receive_tag, MPI_Comm comm, MPI_Status *status);
int MPI_Sendrecv_replace(void *buffer, int count, MPI_Datatype type, int destination, int send_tag,
                         int source, int receive_tag, MPI_Comm comm, MPI_Status *status);
int MPI_Buffer_attach(void *buffer, int bytes);
int MPI_Buffer_detach(void *pointer, int *bytes);
int MPI_Get_count(const MPI_Status *status, MPI_Datatype type, int *count);
int MPI_Get_elements(const MPI_Status *status, MPI_Datatype type, int *count);

int MPI_Probe(int source, int tag, MPI_Comm comm, MPI_Status *status);
int MPI_Iprobe(int source, int tag, MPI_Comm comm, int *flag, MPI_Status *status);
int MPI_Mprobe(int source, int tag, MPI_Comm comm, MPI_Message *message, MPI_Status *status);
int MPI_Improbe(int source, int tag, MPI_Comm comm, int *flag, MPI_Message *message,
                MPI_Status *status);
int MPI_Mrecv(void *buffer, int count, MPI_Datatype type, MPI_Message *message, MPI_Status *status);
int MPI_Imrecv(void *buffer, int count, MPI_Datatype type, MPI_Message *message,
               MPI_Request *request);

int MPI_Wait(MPI_Request *request, MPI_Status *status);
int MPI_Waitall(int count, MPI_Request requests[], MPI_Status statuses[]);
int MPI_Waitany(int count, MPI_Request requests[], int *index, MPI_Status *status);
int MPI_Waitsome(int count, MPI_Request requests[], int *done, int indices[],
                 MPI_Status statuses[]);
int MPI_Test(MPI_Request *request, int *flag, MPI_Status *status);
int MPI_Testall(int count, MPI_Request requests[], int *flag, MPI_Status statuses[]);
int MPI_Testany(int count, MPI_Request requests[], int *index, int *flag, MPI_Status *status);
int MPI_Testsome(int count, MPI_Request requests[], int *done, int indices[],
                 MPI_Status statuses[]);
int MPI_Start(MPI_Request *request);
int MPI_Startall(int count, MPI_Request requests[]);
int MPI_Cancel(MPI_Request *request);
int MPI_Test_cancelled(const MPI_Status *status, int *flag);
int MPI_Request_free(MPI_Request *request);

#define LABKIT_SEND const void *send, int send_count, MPI_Datatype send_type
#define LABKIT_SEND_PARTS                                                                          \
    const void *send, const int send_counts[], const int send_offsets[], MPI_Datatype send_type
#define LABKIT_RECEIVE void *receive, int receive_count, MPI_Datatype receive_type
#define LABKIT_RECEIVE_PARTS                                                                       \
    void *receive, const int receive_counts[], const int receive_offsets[],                        \
        MPI_Datatype receive_type
#define LABKIT_REDUCE                                                                              \
    const void *send, void *receive, int count, MPI_Datatype type, MPI_Op operation
#define LABKIT_TYPED_PARTS(Offset)                                                                 \
    const void *send, const int send_counts[], const Offset send_offsets[],                        \
        const MPI_Datatype send_types[], void *receive, const int receive_counts[],                \
        const Offset receive_offsets[], const MPI_Datatype receive_types[]

LABKIT_COLLECTIVE(MPI_Barrier, MPI_Ibarrier, MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Bcast, MPI_Ibcast, void *buffer, int count, MPI_Datatype type, int root,
                  MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Gather, MPI_Igather, LABKIT_SEND, LABKIT_RECEIVE, int root, MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Gatherv, MPI_Igatherv, LABKIT_SEND, LABKIT_RECEIVE_PARTS, int root,
                  MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Scatter, MPI_Iscatter, LABKIT_SEND, LABKIT_RECEIVE, int root, MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Scatterv, MPI_Iscatterv, LABKIT_SEND_PARTS, LABKIT_RECEIVE, int root,
                  MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Allgather, MPI_Iallgather, LABKIT_SEND, LABKIT_RECEIVE, MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Allgatherv, MPI_Iallgatherv, LABKIT_SEND, LABKIT_RECEIVE_PARTS,
                  MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Alltoall, MPI_Ialltoall, LABKIT_SEND, LABKIT_RECEIVE, MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Alltoallv, MPI_Ialltoallv, LABKIT_SEND_PARTS, LABKIT_RECEIVE_PARTS,
                  MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Alltoallw, MPI_Ialltoallw, LABKIT_TYPED_PARTS(int), MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Neighbor_allgather, MPI_Ineighbor_allgather, LABKIT_SEND, LABKIT_RECEIVE,
                  MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Neighbor_allgatherv, MPI_Ineighbor_allgatherv, LABKIT_SEND,
                  LABKIT_RECEIVE_PARTS, MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Neighbor_alltoall, MPI_Ineighbor_alltoall, LABKIT_SEND, LABKIT_RECEIVE,
                  MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Neighbor_alltoallv, MPI_Ineighbor_alltoallv, LABKIT_SEND_PARTS,
                  LABKIT_RECEIVE_PARTS, MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Neighbor_alltoallw, MPI_Ineighbor_alltoallw, LABKIT_TYPED_PARTS(MPI_Aint),
                  MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Reduce, MPI_Ireduce, LABKIT_REDUCE, int root, MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Allreduce, MPI_Iallreduce, LABKIT_REDUCE, MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Scan, MPI_Iscan, LABKIT_REDUCE, MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Exscan, MPI_Iexscan, LABKIT_REDUCE, MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Reduce_scatter_block, MPI_Ireduce_scatter_block, LABKIT_REDUCE,
                  MPI_Comm comm);
LABKIT_COLLECTIVE(MPI_Reduce_scatter, MPI_Ireduce_scatter, const void *send, void *receive,
                  const int receive_counts[], MPI_Datatype type, MPI_Op operation, MPI_Comm comm);
int MPI_Reduce_local(const void *in, void *in_and_out, int count, MPI_Datatype type,
                     MPI_Op operation);
int MPI_Op_create(MPI_User_function *function, int commutes, MPI_Op *operation);
int MPI_Op_free(MPI_Op *operation);

int MPI_Comm_rank(MPI_Comm comm, int *rank);
int MPI_Comm_size(MPI_Comm comm, int *size);
int MPI_Comm_split(MPI_Comm comm, int color, int key, MPI_Comm *made);
int MPI_Comm_split_type(MPI_Comm comm, int split_type, int key, MPI_Info info, MPI_Comm *made);
int MPI_Comm_dup(MPI_Comm comm, MPI_Comm *made);
int MPI_Comm_idup(MPI_Comm comm, MPI_Comm *made, MPI_Request *request);
int MPI_Comm_create(MPI_Comm comm, MPI_Group group, MPI_Comm *made);
int MPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm *made);
int MPI_Comm_compare(MPI_Comm first, MPI_Comm second, int *result);
int MPI_Comm_test_inter(MPI_Comm comm, int *flag);
int MPI_Comm_free(MPI_Comm *comm);
int MPI_Comm_set_errhandler(MPI_Comm comm, MPI_Errhandler handler);
int MPI_Comm_set_name(MPI_Comm comm, const char *name);
int MPI_Comm_get_name(MPI_Comm comm, char *name, int *length);
int MPI_Comm_create_keyval(MPI_Comm_copy_attr_function *on_copy,
                           MPI_Comm_delete_attr_function *on_delete, int *key, void *state);
int MPI_Comm_free_keyval(int *key);
int MPI_Comm_set_attr(MPI_Comm comm, int key, void *value);
int MPI_Comm_get_attr(MPI_Comm comm, int key, void *pointer, int *flag);
int MPI_Comm_delete_attr(MPI_Comm comm, int key);

int MPI_Comm_group(MPI_Comm comm, MPI_Group *group);
int MPI_Group_size(MPI_Group group, int *size);
int MPI_Group_rank(MPI_Group group, int *rank);
int MPI_Group_incl(MPI_Group group, int count, const int ranks[], MPI_Group *made);
int MPI_Group_excl(MPI_Group group, int count, const int ranks[], MPI_Group *made);
int MPI_Group_range_incl(MPI_Group group, int count, int ranges[][3], MPI_Group *made);
int MPI_Group_range_excl(MPI_Group group, int count, int ranges[][3], MPI_Group *made);
int MPI_Group_union(MPI_Group first, MPI_Group second, MPI_Group *made);
int MPI_Group_intersection(MPI_Group first, MPI_Group second, MPI_Group *made);
int MPI_Group_difference(MPI_Group first, MPI_Group second, MPI_Group *made);
int MPI_Group_translate_ranks(MPI_Group from, int count, const int ranks[], MPI_Group to,
                              int translated[]);
int MPI_Group_compare(MPI_Group first, MPI_Group second, int *result);
int MPI_Group_free(MPI_Group *group);

int MPI_Dims_create(int ranks, int dimensions, int sizes[]);
int MPI_Cart_create(MPI_Comm comm, int dimensions, const int sizes[], const int periodic[],
                    int reorder, MPI_Comm *made);
int MPI_Cart_sub(MPI_Comm comm, const int kept[], MPI_Comm *made);
int MPI_Cart_coords(MPI_Comm comm, int rank, int dimensions, int coordinates[]);
int MPI_Cart_rank(MPI_Comm comm, const int coordinates[], int *rank);
int MPI_Cart_shift(MPI_Comm comm, int dimension, int distance, int *source, int *destination);
int MPI_Cart_get(MPI_Comm comm, int dimensions, int sizes[], int periodic[], int coordinates[]);
int MPI_Cartdim_get(MPI_Comm comm, int *dimensions);
int MPI_Topo_test(MPI_Comm comm, int *kind);

int MPI_Type_contiguous(int count, MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_vector(int count, int block_length, int stride, MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_create_hvector(int count, int block_length, MPI_Aint stride, MPI_Datatype type,
                            MPI_Datatype *made);
int MPI_Type_indexed(int count, const int block_lengths[], const int offsets[], MPI_Datatype type,
                     MPI_Datatype *made);
int MPI_Type_create_hindexed(int count, const int block_lengths[], const MPI_Aint offsets[],
                             MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_create_indexed_block(int count, int block_length, const int offsets[],
                                  MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_create_hindexed_block(int count, int block_length, const MPI_Aint offsets[],
                                   MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_create_struct(int count, const int block_lengths[], const MPI_Aint offsets[],
                           const MPI_Datatype types[], MPI_Datatype *made);
int MPI_Type_create_subarray(int dimensions, const int sizes[], const int subsizes[],
                             const int starts[], int order, MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_create_darray(int size, int rank, int dimensions, const int sizes[],
                           const int distributions[], const int block_lengths[], const int grid[],
                           int order, MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_create_resized(MPI_Datatype type, MPI_Aint lower_bound, MPI_Aint extent,
                            MPI_Datatype *made);
int MPI_Type_dup(MPI_Datatype type, MPI_Datatype *made);
int MPI_Type_commit(MPI_Datatype *type);
int MPI_Type_free(MPI_Datatype *type);
int MPI_Type_size(MPI_Datatype type, int *bytes);
int MPI_Type_get_extent(MPI_Datatype type, MPI_Aint *lower_bound, MPI_Aint *extent);
int MPI_Type_get_true_extent(MPI_Datatype type, MPI_Aint *lower_bound, MPI_Aint *extent);
int MPI_Get_address(const void *place, MPI_Aint *address);
MPI_Aint MPI_Aint_add(MPI_Aint address, MPI_Aint offset);
MPI_Aint MPI_Aint_diff(MPI_Aint first, MPI_Aint second);
int MPI_Pack(const void *in, int count, MPI_Datatype type, void *packed, int bytes, int *position,
             MPI_Comm comm);
int MPI_Unpack(const void *packed, int bytes, int *position, void *out, int count,
               MPI_Datatype type, MPI_Comm comm);
int MPI_Pack_size(int count, MPI_Datatype type, MPI_Comm comm, int *bytes);

#endif
