/* Two networks of switches for the benchmark, each with routes in the form that load.h takes.
 * Nodes below HOSTS send and receive. The others are switches. */
#ifndef FABRICS_H
#define FABRICS_H

#include "network.h"

enum {
    HOSTS = 256,
    CLUSTER = 16, /* Hosts under a leaf of the fat tree, or in a group of the dragonfly. */
    FIRST_SPINE = HOSTS + HOSTS / CLUSTER,
    FAT_TREE_NODES = FIRST_SPINE + CLUSTER,
    GROUP_SWITCHES = 4,
    SWITCH_HOSTS = CLUSTER / GROUP_SWITCHES,
    DRAGONFLY_NODES = HOSTS + HOSTS / SWITCH_HOSTS
};

/* 16 leaf switches have 16 hosts each, and a link to each of 16 spine switches. So a leaf has as
 * many links up as down. The destination's place under its leaf picks the spine. */
static inline int fat_tree_hop(struct network unused, int at, int to)
{
    (void)unused;
    const int last_leaf = HOSTS + to / CLUSTER;
    if (at < HOSTS)
        return HOSTS + at / CLUSTER;
    if (at >= FIRST_SPINE)
        return last_leaf;
    return at == last_leaf ? to : FIRST_SPINE + to % CLUSTER;
}

/* The switch in `group` that has the link to `other`. */
static inline int gateway(int group, int other)
{
    return HOSTS + group * GROUP_SWITCHES + other % GROUP_SWITCHES;
}

/* 16 groups have 4 switches each, all linked to each other, and a switch has 4 hosts. Any two
 * groups share one long link, and a message between them takes it. */
static inline int dragonfly_hop(struct network unused, int at, int to)
{
    (void)unused;
    if (at < HOSTS)
        return HOSTS + at / SWITCH_HOSTS;
    const int group = (at - HOSTS) / GROUP_SWITCHES;
    const int last_group = to / CLUSTER;
    const int last_switch = HOSTS + to / SWITCH_HOSTS;
    if (group == last_group)
        return at == last_switch ? to : last_switch;
    return at == gateway(group, last_group) ? gateway(last_group, group)
                                            : gateway(group, last_group);
}

#endif
