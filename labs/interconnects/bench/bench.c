/* Counts the load on the busiest link of several networks, and the permutations that pass through
 * an Omega network. Nothing is timed, so the tables are the same on every machine. */
#include "fabrics.h"
#include "generator.h"
#include "labkit_helpers.h"
#include "load.h"
#include "metrics.h"
#include "neighbours.h"
#include "omega.h"
#include "route.h"
#include "table.h"

#include <err.h>

enum {
    DRAWS = 100
};

enum pattern {
    SHIFT_1,
    SHIFT_16,
    MIRROR,
    RANDOM,
    WORST_FOR_MESH,
    WORST_FOR_CUBE,
    PATTERNS
};

static const struct network mesh = {MESH, 16};
static const struct network hypercube = {HYPERCUBE, 8};

static struct message messages[MOST_ROUTED_NODES * MOST_ROUTED_NODES];
static int64_t loads[MOST_ROUTED_NODES * MOST_ROUTED_NODES];

static void require(bool condition, int task, const char *fault)
{
    if (!condition)
        errx(1, "%s. The benchmark needs task %d; try: make test", fault, task);
}

static bool linked(struct network network, int node, int other)
{
    int found[MOST_NEIGHBOURS];
    const int count = neighbours(network, node, found);
    require(count > 0 && count <= MOST_NEIGHBOURS, 1, "a count of neighbours is out of range");
    for (int i = 0; i < count; i++)
        if (found[i] == other)
            return other >= 0 && other < node_count(network);
    return false;
}

/* Checks the routes first, so that a wrong one cannot send count_loads out of bounds or round in
 * circles. */
static struct router router_for(struct network network)
{
    const int nodes = node_count(network);
    for (int to = 0; to < nodes; to++) {
        int next[MOST_ROUTED_NODES];
        for (int at = 0; at < nodes; at++) {
            next[at] = at == to ? to : next_hop(network, at, to);
            require(at == to || linked(network, at, next[at]), 3, "a hop follows no link");
        }
        for (int from = 0; from < nodes; from++)
            for (int at = from, links = 0; at != to; at = next[at], links++)
                require(links < nodes, 3, "a route never arrives");
    }
    return (struct router){nodes, next_hop, network};
}

/* The busiest link's load, once the loads are seen to balance: what enters a node must leave it,
 * unless that node is where it started or ends. */
static double busiest(struct router router, int count)
{
    const int64_t returned = count_loads(router, messages, count, loads);
    require(returned >= 0, 4, "count_loads returns less than 0");
    int64_t surplus[MOST_ROUTED_NODES] = {0};
    int64_t greatest = 0;
    for (int i = 0; i < count; i++) {
        surplus[messages[i].from] += messages[i].bytes;
        surplus[messages[i].to] -= messages[i].bytes;
    }
    for (int a = 0; a < router.nodes; a++)
        for (int b = 0; b < router.nodes; b++) {
            const int64_t load = loads[a * router.nodes + b];
            surplus[a] -= load;
            surplus[b] += load;
            greatest = load > greatest ? load : greatest;
        }
    for (int node = 0; node < router.nodes; node++)
        require(surplus[node] == 0 && returned == greatest, 4, "the loads do not add up");
    return (double)greatest;
}

static void fill_messages(enum pattern pattern, struct generator *numbers)
{
    int destination[HOSTS];
    for (int host = 0; host < HOSTS; host++)
        destination[host] = pattern == SHIFT_1    ? (host + 1) % HOSTS
                            : pattern == SHIFT_16 ? (host + 16) % HOSTS
                            : pattern == MIRROR   ? HOSTS - 1 - host
                                                  : -1;
    if (pattern == RANDOM)
        generator_permutation(numbers, destination, HOSTS);
    if (pattern == WORST_FOR_MESH || pattern == WORST_FOR_CUBE)
        worst_traffic(pattern == WORST_FOR_MESH ? mesh : hypercube, destination);

    bool receives[HOSTS] = {false};
    for (int host = 0; host < HOSTS; host++) {
        const int to = destination[host];
        require(to >= 0 && to < HOSTS && !receives[to], 4, "worst_traffic gives no permutation");
        receives[to] = true;
        messages[host] = (struct message){host, to, 1};
    }
}

static void compare_patterns(void)
{
    static const char *const headings[] = {"pattern",  "mesh",      "torus", "hypercube",
                                           "fat tree", "dragonfly", NULL};
    const struct router routers[] = {router_for(mesh),
                                     router_for((struct network){TORUS, 16}),
                                     router_for(hypercube),
                                     {.nodes = FAT_TREE_NODES, .hop = fat_tree_hop},
                                     {.nodes = DRAGONFLY_NODES, .hop = dragonfly_hop}};
    printf("Messages on the busiest link, when each of %d nodes sends one. Node i sends to:\n"
           "  1: i + 1     3: 255 - i                       5: your worst traffic for the mesh\n"
           "  2: i + 16    4: a random node (mean of %d)   6: your worst for the hypercube\n",
           HOSTS, DRAWS);
    struct table table = table_open("patterns", headings);
    struct generator numbers = {1};
    for (enum pattern pattern = SHIFT_1; pattern < PATTERNS; pattern++) {
        double row[1 + COUNT(routers)] = {pattern + 1};
        const int draws = pattern == RANDOM ? DRAWS : 1;
        for (int draw = 0; draw < draws; draw++) {
            fill_messages(pattern, &numbers);
            for (int i = 0; i < COUNT(routers); i++)
                row[1 + i] += busiest(routers[i], HOSTS) / draws;
        }
        table_row(&table, row);
    }
    table_close(&table);
}

/* Each node splits one unit of data evenly among all n nodes. */
static void compare_all_to_all(void)
{
    static const char *const headings[] = {"nodes",       "mesh",      "mesh bound",      "torus",
                                           "torus bound", "hypercube", "hypercube bound", NULL};
    puts("Load on the busiest link in an all-to-all, in units of what one node sends.");
    struct table table = table_open("all-to-all", headings);
    for (int bits = 1; 1 << 2 * bits <= MOST_ROUTED_NODES; bits++) {
        const int n = 1 << 2 * bits;
        const struct network networks[] = {
            {MESH, 1 << bits}, {TORUS, 1 << bits}, {HYPERCUBE, 2 * bits}};
        for (int i = 0; i < n * n; i++)
            messages[i] = (struct message){i / n, i % n, 1};
        double row[1 + 2 * COUNT(networks)] = {n};
        for (int i = 0; i < COUNT(networks); i++) {
            const int bisection = network_metrics(networks[i]).bisection;
            require(bisection > 0, 2, "a bisection width is not positive");
            row[1 + 2 * i] = busiest(router_for(networks[i]), n * n) / n;
            row[2 + 2 * i] = n / 4.0 / bisection;
            require(row[2 + 2 * i] <= row[1 + 2 * i], 2, "a bisection width is too small");
        }
        table_row(&table, row);
    }
    table_close(&table);
}

/* Of the permutations that begin with the first `fixed` destinations, how many pass. */
static int count_passing(int bits, int *destination, int fixed)
{
    struct clash clash;
    if (fixed == 1 << bits)
        return !omega_blocks(bits, destination, &clash);
    int passing = 0;
    for (int i = fixed; i < 1 << bits; i++) {
        const int chosen = destination[i];
        destination[i] = destination[fixed];
        destination[fixed] = chosen;
        passing += count_passing(bits, destination, fixed + 1);
        destination[fixed] = destination[i];
        destination[i] = chosen;
    }
    return passing;
}

static void count_omega(void)
{
    static const char *const headings[] = {"inputs",       "switches", "crosspoints",
                                           "permutations", "passing",  NULL};
    puts("Permutations that pass through an Omega network, of all that there are.");
    struct table table = table_open("omega", headings);
    for (int bits = 1; bits <= 3; bits++) {
        int destination[] = {0, 1, 2, 3, 4, 5, 6, 7};
        int permutations = 1;
        for (int factor = 2; factor <= 1 << bits; factor++)
            permutations *= factor;
        const int passing = count_passing(bits, destination, 0);
        require(omega_switches(bits) > 0 && passing > 0 && (bits == 1 || passing < permutations), 5,
                "the Omega network's counts are impossible");
        table_row(&table, (const double[]){1 << bits, omega_switches(bits), crossbar_points(bits),
                                           permutations, passing});
    }
    table_close(&table);
}

int main(void)
{
    compare_patterns();
    compare_all_to_all();
    count_omega();
    return 0;
}
