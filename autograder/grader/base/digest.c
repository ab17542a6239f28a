/* SHA-256 of named contents, from Nettle. */
#include "digest.h"

#include <stdlib.h>
#include <string.h>

enum {
    BYTES_KEPT = 16
};

struct digest digest_start(void)
{
    struct digest digest;
    sha256_init(&digest.context);
    return digest;
}

void digest_add(struct digest *digest, const char *name, const struct text *contents)
{
    char *heading = text_format("%zu %s", contents->length, name);
    sha256_update(&digest->context, strlen(heading) + 1, (const uint8_t *)heading);
    sha256_update(&digest->context, contents->length, (const uint8_t *)text_string(contents));
    free(heading);
}

void digest_add_string(struct digest *digest, const char *name, const char *string)
{
    digest_add(digest, name, &(struct text){.bytes = (char *)string, .length = strlen(string)});
}

char *digest_text(struct digest digest)
{
    uint8_t bytes[BYTES_KEPT];
    sha256_digest(&digest.context, sizeof bytes, bytes);
    struct text text = {0};
    for (size_t i = 0; i < sizeof bytes; i++)
        text_printf(&text, "%02x", bytes[i]);
    return text_release(&text);
}
