/* The C library takes other paths with another environment or process number, and
 * Cachegrind cannot be asked to forget them. So every entry of its tables is overwritten. An entry
 * is chosen by the low bits of an instruction's address, which only assembly can place. Copies of
 * a piece of code reach every entry if it has an odd length: in bytes, or on AArch64 in words. */
#include "predictors.h"

#include <stdint.h>

/* For conditional branches there is a two-bit counter for each of 128 addresses and each outcome of
 * the last 7 branches. Three branches the same way settle a counter: hence 7 + 3 * 128. */
#define EACH_BRANCH ".rept 391\n"

/* For jumps there is the last target for each of 512 addresses. These are a cache line long and a
 * little more, so together they also fill the instruction cache. */
#define EACH_JUMP ".rept 640\n"

/* profile.c leaves this work out of the counts by the name predictors_reset. */
#define INLINED __attribute__((always_inline)) static inline

#if defined __x86_64__

INLINED void branch_by(uint32_t bits)
{
    __asm__ volatile(EACH_BRANCH "roll %0; jc 1f; nop; 1:\n.endr" : "+a"(bits) : : "cc");
}

INLINED void jump_through_code(void)
{
    __asm__ volatile("leaq 1f(%%rip), %%rax\n" EACH_JUMP
                     "1: addq $65, %%rax; jmp *%%rax; .skip 59\n.endr"
                     :
                     :
                     : "rax", "cc");
}

#elif defined __aarch64__

INLINED void branch_by(uint32_t bits)
{
    __asm__ volatile(EACH_BRANCH "ror %w0, %w0, 1; tbz %w0, 0, 1f; nop; 1:\n.endr" : "+r"(bits));
}

INLINED void jump_through_code(void)
{
    __asm__ volatile("adr x9, 1f\n" EACH_JUMP "1: add x9, x9, 68; br x9; .skip 60\n.endr"
                     :
                     :
                     : "x9");
}

#else /* Elsewhere the past stays, and may change a count by a few. */

INLINED void branch_by(uint32_t bits)
{
    (void)bits;
}

INLINED void jump_through_code(void)
{
}

#endif

void predictors_reset(void)
{
    /* Outcomes repeat after 8 branches, so all three at one address follow the same 7 and go the
     * same way. Any 7 bits of the bytes with even parity take every value. */
    for (uint32_t byte = 0; byte <= UINT8_MAX; byte++)
        if (!__builtin_parity(byte))
            branch_by(byte * (UINT32_MAX / UINT8_MAX));
    jump_through_code();
}
