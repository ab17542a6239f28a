/* Starting the real library costs far more than a fork. So mpiexec starts just two processes, the
 * starters, which shows that it suits the library. One of them then forks each rank. */
#include "launch.h"

#include "lib/environment.h"
#include "lib/files.h"
#include "lib/snapshot.h"
#include "world.h"

#include <err.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LOOK_MILLISECONDS = 50,
    MAX_LINES = 8,
    STARTERS = 2
};

static char *scratch;
static int starters[STARTERS]; /* Their sockets. */
static int starter_count;
static cpu_set_t allowed_cores;

/* The library carries no messages, so it is spared the search for networks and devices. The first
 * setting spares MPICH a barrier at which it spins. */
static void set_environment(void)
{
    static const char *const settings[][2] = {
        {"MPIR_CVAR_NOLOCAL", "1"},
        {"UCX_TLS", "self,posix"},
        {"UCX_MEM_EVENTS", "no"},
        {"UCX_HANDLE_ERRORS", "none"},
        {"HYDRA_IFACE", "lo"},
        {"HWLOC_COMPONENTS", "-gl,-opencl,-pci,-linuxio,-cuda,-nvml"},
        {"HWLOC_PLUGINS_PATH", "/nonexistent"},
        {"OMPI_ALLOW_RUN_AS_ROOT", "1"},
        {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"},
        {"OMPI_MCA_rmaps_base_oversubscribe", "1"},
        {"PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"},
        {"OMPI_MCA_hwloc_base_binding_policy", "none"},
        {"OMPI_MCA_plm_rsh_agent", "sh"},
        {"OMPI_MCA_pml", "ob1"},
        {"OMPI_MCA_btl", "^tcp,openib,ofi,uct,usnic"},
        {"OMPI_MCA_osc", "sm"}};
    for (size_t i = 0; i < sizeof settings / sizeof *settings; i++)
        setenv(settings[i][0], settings[i][1], 1);
    unsetenv("GLIBC_TUNABLES"); /* The runner's settings of malloc: see reuse_memory. */
    unsetenv("MALLOC_PERTURB_");
    setenv("TMPDIR", scratch, 1);
    /* Or a rank killed as it starts leaves a file in /dev/shm. */
    setenv("UCX_POSIX_DIR", scratch, 1);
    setenv("OMPI_MCA_btl_vader_backing_directory", scratch, 1);
    setenv("OMPI_MCA_btl_sm_backing_directory", scratch, 1);
    setenv(SOCKET_VARIABLE, strrchr(scratch, '/'), 1);
}

/* What find.sh has recorded in that file, beside the launcher. */
static struct names read_words(const char *launcher, const char *name)
{
    struct text text = {0};
    struct names words = {0};
    char *path = text_format("%.*s/%s", (int)(strrchr(launcher, '/') - launcher), launcher, name);
    if (!text_add_file(&text, path))
        err(2, "cannot read %s", path);
    names_split(&words, text_string(&text), " \n");
    text_free(&text);
    free(path);
    return words;
}

static pid_t start_mpiexec(char *const *words, int log)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, log, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
    pid_t child;
    const int error = posix_spawnp(&child, words[0], &actions, NULL, words, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        dprintf(log, "%s: %s\n", words[0], strerror(error));
    return error == 0 ? child : -1;
}

/* Returns the hello's tag, or 0 if none comes. */
static int read_hello(int stream)
{
    struct packet packet;
    char *body;
    if (!world_read(stream, &packet, &body))
        return 0;
    free(body);
    return packet.kind == PACKET_HELLO ? packet.tag : 0;
}

/* Returns the size of the world that the starter believes itself in, or 0 for a stranger. */
static int accept_starter(int listener)
{
    const int socket = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    struct ucred peer = {0};
    socklen_t length = sizeof peer;
    getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &length);
    const int size = peer.uid == geteuid() ? read_hello(socket) : 0;
    if (size == STARTERS)
        starters[starter_count++] = socket;
    else
        close(socket);
    return size;
}

static void gather(int listener, pid_t mpiexec, struct text *why)
{
    while (starter_count < STARTERS && mpiexec > 0) {
        if (poll(&(struct pollfd){listener, POLLIN, 0}, 1, LOOK_MILLISECONDS) <= 0) {
            if (waitpid(mpiexec, NULL, WNOHANG) != 0)
                return;
            continue;
        }
        const int size = accept_starter(listener);
        if (size != 0 && size != STARTERS) {
            text_printf(why,
                        "It started worlds of %d, not one of %d. MPICC and MPIEXEC must belong "
                        "to the same MPI.\n",
                        size, STARTERS);
            return;
        }
    }
}

static void make_scratch(void)
{
    static char *base;
    if (!base) {
        const char *chosen = getenv("TMPDIR");
        base = text_format("%s", chosen && *chosen ? chosen : "/tmp");
    }
    scratch = text_format("%s/labkit-mpi-XXXXXX", base);
    if (!mkdtemp(scratch))
        err(2, "cannot make the folder %s", scratch);
}

/* A write to a rank that has gone must only fail. Unlike SIG_IGN, this is not inherited. */
static void on_broken_pipe(int number)
{
    (void)number;
}

bool launch_program(const char *launcher, char *const *command, struct text *why)
{
    struct names job_variables = read_words(launcher, "mpi.unset");
    for (size_t i = 0; i < job_variables.count; i++)
        environment_clear(job_variables.items[i]);
    names_free(&job_variables);
    reuse_memory();
    make_scratch();
    set_environment();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = on_broken_pipe}, NULL);
    sched_getaffinity(0, sizeof allowed_cores, &allowed_cores);
    world.program = command[0];

    const struct sockaddr_un address = socket_address(strrchr(scratch, '/'));
    const int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    const int log = memfd_create("mpiexec", MFD_CLOEXEC);
    if (log < 0 || bind(listener, (const struct sockaddr *)&address, sizeof address) != 0 ||
        listen(listener, MAX_WORLD) != 0)
        err(2, "the mpi checker cannot open its socket");
    struct names words = read_words(launcher, "mpi.exec");
    text_printf(why, "MPI did not start %d ranks with ", STARTERS);
    names_join(why, &words, " ");
    text_add(why, "\n");
    names_add(&words, "-n");
    names_add(&words, "%d", STARTERS);
    names_add_all(&words, command);
    gather(listener, start_mpiexec(words.items, log), why);

    struct text said = {0};
    lseek(log, 0, SEEK_SET);
    text_add_stream(&said, log);
    text_add_lines(why, "  ", text_string(&said), MAX_LINES);
    text_add(why, "To use Open MPI: sudo apt install openmpi-bin libopenmpi-dev, then add\n"
                  "MPICC=mpicc.openmpi MPIEXEC=mpiexec.openmpi to the command.\n");
    text_free(&said);
    names_free(&words);
    close(log);
    close(listener);

    /* The ranks need no files once they have started, and this process may be killed outright. */
    files_remove(scratch);
    if (starter_count == STARTERS)
        text_free(why);
    return starter_count == STARTERS;
}

static void close_pipes(const struct rank *rank)
{
    close(rank->packets);
    close(rank->replies);
}

static bool fork_rank(struct rank *rank, const int *files)
{
    int replies[2] = {-1, -1};
    int packets[2] = {-1, -1};
    const bool sent =
        pipe2(replies, O_CLOEXEC) == 0 && pipe2(packets, O_CLOEXEC) == 0 &&
        socket_send_files(starters[0], (const int[]){files[rank == world.ranks ? 0 : 1], files[2],
                                                     files[3], replies[0], packets[1]});
    close(replies[0]);
    close(packets[1]);
    *rank = (struct rank){
        .packets = packets[0], .replies = replies[1], .process = sent ? read_hello(packets[0]) : 0};
    if (rank->process == 0)
        close_pipes(rank);
    return rank->process != 0;
}

/* Only one process is awake at a time, and a turn is passed much faster within one core. The kernel
 * chooses the core afresh whenever ranks are forked, so tests that run side by side move apart. */
static void share_one_core(void)
{
    const int core = sched_getcpu();
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(core < 0 ? 0 : core, &one);
    sched_setaffinity(0, sizeof one, &one);
    for (int i = 0; i < world.launched; i++)
        sched_setaffinity(world.ranks[i].process, sizeof one, &one);
}

bool launch_ranks(int count, const int *files, struct text *why)
{
    if (world.launched >= count)
        return true;
    sched_setaffinity(0, sizeof allowed_cores, &allowed_cores);
    while (world.launched < count && fork_rank(&world.ranks[world.launched], files))
        world.launched++;
    share_one_core();
    if (world.launched < count)
        text_printf(why,
                    "Only %d of %d ranks could be started. Are the limits on processes and "
                    "open files too low? See ulimit -u and ulimit -n.\n",
                    world.launched, count);
    return world.launched >= count;
}

void launch_kill_ranks(void)
{
    while (world.launched > 0) {
        const struct rank *rank = &world.ranks[--world.launched];
        kill(rank->process, SIGKILL);
        close_pipes(rank);
    }
}

void launch_keep_open(void)
{
    for (int i = 0; i < world.launched; i++)
        fcntl(world.ranks[i].replies, F_SETFD, 0);
    for (int i = 0; i < starter_count; i++)
        fcntl(starters[i], F_SETFD, 0);
}

void launch_end(void)
{
    sched_setaffinity(0, sizeof allowed_cores, &allowed_cores);
    snapshot_kill_descendants();
    for (int i = 0; i < world.launched; i++)
        close_pipes(&world.ranks[i]);
    for (int i = 0; i < starter_count; i++)
        close(starters[i]);
    world.launched = starter_count = 0;
    if (scratch)
        files_remove(scratch);
    char *old = scratch;
    scratch = NULL;
    free(old);
}
