/* The promises of omega.h. A route is right if the wiring allows it and it arrives, since there is
 * only one. Traffic passes if some setting of the switches delivers it. */
#ifndef STAGES_H
#define STAGES_H

#include "generator.h"
#include "omega.h"
#include "words.h"

static inline void expect_shuffled(int bits, int wire, int expected)
{
    const int got = omega_shuffle(bits, wire);
    CHECK(got == expected, "The shuffle should take wire %d (%s) to %d (%s), but yours gives %d.%s",
          wire, binary(bits, wire).text, expected, binary(bits, expected).text, got,
          omega_shuffle(bits, expected) == wire
              ? "\nYours would undo that step. Are the bits rotated the wrong way?"
              : "");
}

/* Reads the shuffled pack from the top, and takes each card from the half whose turn it is. */
static inline void expect_shuffles(void)
{
    for (int step = 0; step < MOST_BITS; step++) {
        const int bits = 1 + (step + 2) % MOST_BITS; /* The picture's size comes first. */
        check_trying("shuffling %d wires", 1 << bits);
        int tops[] = {0, 1 << (bits - 1)};
        for (int place = 0; place < 1 << bits; place++)
            expect_shuffled(bits, tops[place % 2]++, place);
    }
}

struct path {
    int wires[MOST_BITS];
};

static inline struct string path_words(int bits, int source, int destination,
                                       const struct path *path)
{
    struct string words = {""};
    string_add(&words, "\n  input %d to output %d leaves the stages on wires %s", source,
               destination, list_words(path->wires, bits, ", ").text);
    return words;
}

/* The student's route, once it is known to be right. */
static inline struct path routed(int bits, int source, int destination)
{
    int *wires = unwritten_ints(bits);
    omega_route(bits, source, destination, wires);
    struct path path = {{0}};
    memcpy(path.wires, wires, (size_t)bits * sizeof *wires);
    free(wires);
    int wire = source;
    for (int stage = 0; stage < bits; stage++) {
        const int entry = omega_shuffle(bits, wire);
        CHECK(path.wires[stage] == entry || path.wires[stage] == (entry ^ 1),
              "Stage %d shuffles wire %d to %d, so its switch can put the message only on %d or "
              "%d.\nYour route:%s",
              stage, wire, entry, entry & ~1, entry | 1,
              path_words(bits, source, destination, &path).text);
        wire = path.wires[stage];
    }
    CHECK(wire == destination,
          "The message ends at output %d, not %d. Your route:%s\n"
          "The XOR tag is %s. Read it from the highest bit: 1 crosses, and 0 goes straight.",
          wire, destination, path_words(bits, source, destination, &path).text,
          binary(bits, source ^ destination).text);
    return path;
}

static inline void trying_omega(int bits)
{
    check_trying("routing through an Omega network with %d inputs", 1 << bits);
}

static inline void expect_omega_routes(void)
{
    expect_shuffles();
    struct generator numbers = {check_seed()};
    for (int bits = 1; bits <= MOST_BITS; bits++) {
        const int n = 1 << bits;
        trying_omega(bits);
        for (int i = 0; i < n * n && i < 1024; i++) {
            const int pair = n * n <= 1024 ? i : (int)generator_below(&numbers, n * n);
            routed(bits, pair / n, pair % n);
        }
    }
}

/* The routes of the first few messages. */
static inline struct string traffic_words(int bits, const int *destination)
{
    struct string words = {""};
    for (int source = 0, shown = 0; source < 1 << bits; source++) {
        if (destination[source] == IDLE)
            continue;
        if (shown++ == 8) {
            string_add(&words, "\n  ...");
            break;
        }
        const struct path path = routed(bits, source, destination[source]);
        string_add(&words, "%s", path_words(bits, source, destination[source], &path).text);
    }
    return words;
}

static inline struct string clash_words(struct clash clash)
{
    struct string words = {""};
    string_add(&words, "inputs %d and %d both leave stage %d on wire %d", clash.first, clash.second,
               clash.stage, clash.wire);
    return words;
}

static inline void expect_real_clash(int bits, const int *destination, struct clash clash)
{
    CHECK(clash.first != UNWRITTEN, "omega_blocks returns true, but does not set *clash.");
    CHECK(clash.first != clash.second && clash.stage >= 0 && clash.stage < bits,
          "You say that %s.\nA clash needs two different inputs, and a stage from 0 to %d.",
          clash_words(clash).text, bits - 1);
    const int sources[] = {clash.first, clash.second};
    for (int i = 0; i < 2; i++) {
        const int source = sources[i];
        CHECK(source >= 0 && source < 1 << bits && destination[source] != IDLE,
              "You say that %s,\nbut input %d sends nothing.", clash_words(clash).text, source);
        const struct path path = routed(bits, source, destination[source]);
        CHECK(path.wires[clash.stage] == clash.wire,
              "You say that %s, but%s.\nTwo messages may share a switch, if they leave it on "
              "different wires.",
              clash_words(clash).text, path_words(bits, source, destination[source], &path).text);
    }
}

/* The student's verdict. If it is that the traffic blocks, it has been proved. */
static inline bool blocks(int bits, const int *destination)
{
    struct clash clash = {UNWRITTEN, UNWRITTEN, UNWRITTEN, UNWRITTEN};
    const size_t bytes = sizeof *destination << bits;
    int *copy = memcpy(poisoned_array(1 << bits, sizeof *copy), destination, bytes);
    const bool verdict = omega_blocks(bits, copy, &clash);
    CHECK(memcmp(copy, destination, bytes) == 0, "omega_blocks changed its destinations.");
    free(copy);
    if (verdict)
        expect_real_clash(bits, destination, clash);
    return verdict;
}

/* Traffic in which these two inputs are the only ones that might clash. */
static inline void expect_pair(int bits, const int *destination, int first, int second)
{
    const struct path one = routed(bits, first, destination[first]);
    const struct path other = routed(bits, second, destination[second]);
    if (blocks(bits, destination))
        return;
    for (int stage = 0; stage < bits; stage++)
        CHECK(one.wires[stage] != other.wires[stage],
              "You say that this traffic passes, but %s:%s%s\n"
              "Messages for different outputs can still meet on an inner link, after any stage.",
              clash_words((struct clash){first, second, stage, one.wires[stage]}).text,
              path_words(bits, first, destination[first], &one).text,
              path_words(bits, second, destination[second], &other).text);
}

static inline void expect_two_messages(int bits, int first, int first_to, int second, int second_to)
{
    if (first == second || first_to == second_to)
        return;
    int destination[MOST_WIRES];
    for (int source = 0; source < 1 << bits; source++)
        destination[source] = IDLE;
    destination[first] = first_to;
    destination[second] = second_to;
    expect_pair(bits, destination, first, second);
}

/* Every pair of messages on up to 8 inputs. On more, pairs that differ in a bit at each end, since
 * pairs taken at random seldom meet. */
static inline void expect_pairs(void)
{
    struct generator numbers = {check_seed()};
    for (int bits = 1; bits <= MOST_BITS; bits++) {
        const int n = 1 << bits;
        trying_omega(bits);
        for (int i = 0; n <= 8 && i < n * n * n * n; i++)
            expect_two_messages(bits, i / n / n / n, i / n / n % n, i / n % n, i % n);
        for (int i = 0; i < bits * bits; i++) {
            const int from = (int)generator_below(&numbers, n);
            const int to = (int)generator_below(&numbers, n);
            expect_two_messages(bits, from, to, from ^ (1 << i / bits), to ^ (1 << i % bits));
        }
    }
}

/* Where each input comes out, if each switch crosses or not at random. */
static inline void set_switches(struct generator *numbers, int bits, int *destination)
{
    for (int source = 0; source < 1 << bits; source++)
        destination[source] = source;
    for (int stage = 0; stage < bits; stage++) {
        const uint64_t column = generator_next(numbers);
        for (int source = 0; source < 1 << bits; source++) {
            const int wire = omega_shuffle(bits, destination[source]);
            destination[source] = wire ^ (int)(generator_mix(column + wire / 2) & 1);
        }
    }
}

/* Full traffic that passes, and the same with two outputs exchanged. That passes only if the two
 * messages met in a switch, which can then be set the other way. */
static inline void expect_permutations(int bits, int trials)
{
    struct generator numbers = {check_seed() + bits};
    const int n = 1 << bits;
    trying_omega(bits);
    for (int trial = 0; trial < trials; trial++) {
        int destination[MOST_WIRES] = {0};
        set_switches(&numbers, bits, destination);
        CHECK(!blocks(bits, destination), "You say that this traffic blocks, but it passes:%s",
              traffic_words(bits, destination).text);

        const int first = (int)generator_below(&numbers, n);
        const int second = first ^ (1 + (int)generator_below(&numbers, n - 1));
        const struct path one = routed(bits, first, destination[first]);
        const struct path other = routed(bits, second, destination[second]);
        bool met = false;
        for (int stage = 0; stage < bits; stage++)
            met = met || one.wires[stage] / 2 == other.wires[stage] / 2;
        destination[first] = other.wires[bits - 1];
        destination[second] = one.wires[bits - 1];
        CHECK(blocks(bits, destination) || met,
              "You say that this traffic passes, but no setting of the switches delivers it.\n"
              "The message from input %d or %d shares an inner link with another:%s",
              first, second, traffic_words(bits, destination).text);
    }
}

#endif
