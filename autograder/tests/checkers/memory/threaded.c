/* Samples for the memory checker. */
#include "samples.h"

#include <omp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

void write_own(long *cells, int stride, int rounds, int more)
{
#pragma omp parallel firstprivate(cells, stride, rounds, more)
    for (long i = 0, own = omp_get_thread_num(); i < rounds + own * more; i++)
        cells[own * stride] = i;
}

void add_atomically(long *cell, int rounds)
{
#pragma omp parallel
    for (int i = 0; i < rounds; i++) {
#pragma omp atomic
        *cell += i;
    }
}

void write_in_turn(long *cell, int rounds)
{
#pragma omp parallel
    for (int turn = 0; turn < omp_get_num_threads(); turn++) {
        for (int i = 0; turn == omp_get_thread_num() && i < rounds; i++)
            *cell = i;
#pragma omp barrier
    }
}

void write_ends(size_t bytes, int rounds)
{
    long *block = malloc(bytes);
#pragma omp parallel num_threads(2)
    for (int i = 0; i < rounds; i++)
        block[omp_get_thread_num() == 0 ? 0 : bytes / sizeof *block - 1] = i;
    free(block);
}

void job_on_each(void (*job)(long), long amount)
{
#pragma omp parallel
    job(amount);
}

void job_in_critical(void (*job)(long), long amount)
{
#pragma omp parallel
#pragma omp critical
    job(amount);
}

void jobs_in_blocks(void (*job)(long), long amount)
{
#pragma omp parallel for schedule(static)
    for (int i = 1; i <= 8; i++)
        job(amount * i);
}

void jobs_on_demand(void (*job)(long), long amount)
{
#pragma omp parallel for schedule(dynamic)
    for (int i = 1; i <= 8; i++)
        job(amount * i);
}

void jobs_as_tasks(void (*job)(long), long amount)
{
#pragma omp parallel
#pragma omp single
    for (int i = 0; i < 8; i++) {
#pragma omp task
        job(amount);
    }
}

long count_to(int limit)
{
    long sum = 0;
    for (int i = 0; i < limit; i++)
        sum += i;
    return sum;
}

void copy_bytes(void *to, const void *from, size_t size)
{
    memcpy(to, from, size);
}

long sum_with_busywork(const long *cells, int count)
{
    long sum = 0;
#pragma omp parallel
    if (omp_get_thread_num() == 0) {
        for (int i = 0; i < count; i++)
            sum += cells[i];
    } else {
        count_to(1000);
    }
    return sum;
}

void hold_memory(void)
{
    void *first = malloc(1000);
    free(calloc(2, 1000));
    free(aligned_alloc(64, 128));
    free(first);
}

void add_in_critical(long *cell, int rounds)
{
#pragma omp parallel
    for (int i = 0; i < rounds; i++) {
#pragma omp critical
        *cell += 1;
    }
}

static void *count_and_end(void *unused)
{
    count_to(100);
    return unused;
}

void count_on_a_thread(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, count_and_end, NULL);
    pthread_join(thread, NULL);
}

static void visit_tree(int height, int least, bool by_final)
{
    for (int side = 0; side < 2 && height > 0; side++) {
#pragma omp task if (by_final || height >= least) final(by_final &&height <= least) mergeable
        visit_tree(height - 1, least, by_final);
    }
#pragma omp taskwait
}

void tree_of_tasks(int height, int least, bool by_final)
{
#pragma omp parallel
#pragma omp single
    visit_tree(height, least, by_final);
}

void job_after_ordered(void (*job)(long), long amount)
{
#pragma omp parallel for ordered
    for (int i = 0; i < omp_get_max_threads(); i++) {
#pragma omp ordered
        job(1);
        job(amount);
    }
}

void count_in_periods(unsigned *counts, size_t rounds, size_t period)
{
    for (size_t done = 0; done < rounds; done += period) {
        for (size_t i = done; i < done + period; i++)
            counts[0]++;
        counts[0] = 0;
    }
}
