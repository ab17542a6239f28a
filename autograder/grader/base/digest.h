/* SHA-256 of named contents, by which the grader tells what has changed. */
#ifndef LABKIT_DIGEST_H
#define LABKIT_DIGEST_H

#include "alloc.h"

#include <nettle/sha2.h>

struct digest {
    struct sha256_ctx context;
};

struct digest digest_start(void);
void digest_add(struct digest *digest, const char *name, const struct text *contents);
void digest_add_string(struct digest *digest, const char *name, const char *string);

/* 32 hexadecimal digits for all that has been added so far. The caller frees them. */
char *digest_text(struct digest digest);

/* The same for one piece of contents. */
char *digest_of(const char *name, const char *bytes, size_t length);

/* Adds the whole SHA-256 of the contents alone, as sha256sum prints it. */
void digest_add_sha256sum(struct text *text, const struct text *contents);

#endif
