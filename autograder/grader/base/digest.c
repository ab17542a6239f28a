/* SHA-256 of named contents, from Nettle. */
#include "digest.h"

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
    AUTO_FREE char *heading = text_format("%zu %s", contents->length, name);
    sha256_update(&digest->context, strlen(heading) + 1, (const uint8_t *)heading);
    sha256_update(&digest->context, contents->length, (const uint8_t *)text_string(contents));
}

void digest_add_string(struct digest *digest, const char *name, const char *string)
{
    digest_add(digest, name, &(struct text){.bytes = (char *)string, .length = strlen(string)});
}

static void add_hexadecimal(struct text *text, struct digest digest, size_t length)
{
    uint8_t bytes[SHA256_DIGEST_SIZE];
    sha256_digest(&digest.context, length, bytes);
    for (size_t i = 0; i < length; i++)
        text_printf(text, "%02x", bytes[i]);
}

char *digest_text(struct digest digest)
{
    struct text text = {0};
    add_hexadecimal(&text, digest, BYTES_KEPT);
    return text_release(&text);
}

char *digest_of(const char *name, const char *bytes, size_t length)
{
    struct digest digest = digest_start();
    digest_add(&digest, name, &(struct text){.bytes = (char *)bytes, .length = length});
    return digest_text(digest);
}

void digest_add_sha256sum(struct text *text, const struct text *contents)
{
    struct digest digest = digest_start();
    sha256_update(&digest.context, contents->length, (const uint8_t *)text_string(contents));
    add_hexadecimal(text, digest, SHA256_DIGEST_SIZE);
}
