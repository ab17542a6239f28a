/* Two things about the processor that a spinlock needs. */
#ifndef CPU_H
#define CPU_H

/* Cores pass memory to each other in lines of this many bytes, on most machines. */
enum {
    CACHE_LINE = 64
};

/* A test defines this, to count the calls of cpu_relax. */
void cpu_count_relax(void) __attribute__((weak));

/* Tells the core that this thread is waiting in a loop, so that it can pause briefly. The thread
 * keeps the core, and no memory is ordered. If you back off, make at most 1,024 calls between two
 * reads of a lock: the tests treat a much longer pause as an endless loop. */
static inline void cpu_relax(void)
{
    if (cpu_count_relax)
        cpu_count_relax();
#if defined(__x86_64__)
    __asm__ volatile("pause");
#elif defined(__aarch64__)
    __asm__ volatile("yield");
#endif
}

#endif
