#!/usr/bin/env bats
# What the cuda checker records for the picture of a run.

load ../support/helpers
load ../support/cuda
load ../support/recorded

# shellcheck disable=SC2034 # for draw
PROGRAM=$BATS_TEST_DIRNAME/cuda/pictures.cu

@test "a strided load has each lane's address, and a later launch adds only a new cost" {
    draw 0 cuda strided
    shows '[.events[] | at("repeated") | .kind] | [length, unique]' '[6,["work"]]'
    shows '[.events[] | at("strided") | [.label, .memory, .size, .addresses[31] - .addresses[0]]]' \
        '[["load, 32 sectors","sectors",4,992],["store, 4 sectors","sectors",4,124],["load, 4 sectors","sectors",4,124]]'
}

@test "a bank conflict has every lane in one bank" {
    draw 0 cuda conflict
    shows '[.events[] | select(.memory == "banks") | [.label, ([.addresses[] / 4 % 32] | unique | length)]]' \
        '[["store, 1 turn",32],["load, 32 turns",1]]'
    shows '[.events[] | at("by column") | .memory]' '["banks","sectors"]'
}

@test "a race is two threads' accesses, with an arrow between them" {
    draw 1 cuda race
    shows '[.events[] | select(.fault) | [lane, .label]]' \
        '[["thread (1, 0)","reads tile[32]"],["thread (0, 1)","writes tile[32]"]]'
    shows '[.events[] | at("by row") | tail | at("by column") | .fault]' '[true]'
}

@test "any other fault is marked on its thread and its line" {
    draw 1 cuda overrun
    shows '[.events[] | select(.fault) | at("strided") | [lane, .label]]' '[["thread 4","out of bounds"]]'
    draw 1 cuda barrier
    shows '[.events[] | select(.fault) | .label]' '["40 of 64 wait here","skips the barrier"]'
}

# A chunk of 250,000 bytes takes 5 microseconds, and 10 more at 25 GB/s.
@test "streams overlap in modelled time, and a wait has an arrow from what it awaited" {
    draw 0 cuda overlap
    shows '[.events[] | at("/* up */") | [lane, .time, .until]]' \
        '[["stream 1",0,15],["stream 1",15,30],["stream 1",30,45]]'
    shows '[.events[] | at("on a chunk") | [lane, .time]]' '[["stream 2",15],["stream 2",30],["stream 2",45]]'
    shows '[.events[] | at("for the event") | tail | .until]' '[15,30,45]'
    shows '[.events[] | at("at the end") | [lane, .kind, (tail | .label)]]' \
        '[["host","wait"],["host","step","copy to the host"]]'
    draw 1 cuda no_event
    shows '[.events[] | select(.fault) | [lane, .label, (tail | lane)]]' \
        '[["stream 1","writes byte 0"],["stream 2","reads byte 0","stream 1"]]'
}

@test "a test's picture is its failed case, or else its largest, without the test's own work" {
    KIT=$PWD/kit
    LAB_DIR=$KIT/labs/adder
    copy_kit
    sed -i 's/^FILES := .*/FILES := fill.cu/' "$LAB_DIR/Makefile"
    rm "$LAB_DIR"/tests/*
    cat >"$LAB_DIR/fill.cu" <<'END'
__global__ void kernel(int *out) { out[threadIdx.x] = 1; }
void fill(int *out, int count) { kernel<<<1, count>>>(out); }
END
    cat >"$LAB_DIR/tests/fill.cu" <<'END'
#include "check.h"
TASK(1);
CHECKER(cuda);
void fill(int *out, int count);
static void try_count(int count)
{
    check_trying("filling %d", count);
    int *out;
    cudaMalloc(&out, 256), cudaMemset(out, 0, 256), fill(out, count), cudaFree(out);
}
TEST(fits, 50, "it fills the array") { try_count(1), try_count(64), try_count(32); }
TEST(too_long, 50, "it stays in the array") { try_count(64), try_count(65), try_count(1); }
END
    lab_make trace ONLY=fits
    read_picture "$LAB_DIR/trace.html"
    shows '[.fault, .subject[:17], .events[].label]' '[false,"While filling 64.","kernel","store, 4 sectors"]'
    lab_make trace
    read_picture "$LAB_DIR/trace.html"
    shows '[.fault, .subject[:17], (.events[] | select(.fault) | at("out[threadIdx.x]") | lane)]' \
        '[true,"While filling 65.","thread 64"]'
}
