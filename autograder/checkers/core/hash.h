/* A quick hash of memory, for telling whether a program's state has changed. */
#ifndef LABKIT_HASH_H
#define LABKIT_HASH_H

#include <stdint.h>
#include <string.h>

/* Continues from `hash`. */
static inline uint64_t hash_bytes(uint64_t hash, const void *start, size_t size)
{
    const char *bytes = start;
    for (uint64_t word; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = (hash ^ hash >> 29) * 0x9e3779b97f4a7c15U + word;
    }
    for (; size > 0; size--)
        hash = (hash << 8 | hash >> 56) ^ (unsigned char)bytes[size - 1];
    return hash;
}

#endif
