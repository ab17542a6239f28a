/* Text files as editors save them. */
#include "encoding.h"

#include "runner/support/text.h"

#include <err.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

char *encoding_read_file(const char *path)
{
    struct text raw = {0};
    if (!text_add_file(&raw, path))
        err(2, "cannot read %s", path);
    const char *start = text_string(&raw);
    const bool wide = text_starts_with(start, "\xff\xfe") || text_starts_with(start, "\xfe\xff");
    const size_t skipped = text_starts_with(start, "\xef\xbb\xbf") ? 3 : 0;
    iconv_t converter = iconv_open("UTF-8", wide ? "UTF-16" : "UTF-8");
    if ((intptr_t)converter == -1)
        err(2, "cannot convert %s", path);

    char *in = (char *)start + skipped;
    size_t in_left = raw.length - skipped;
    size_t out_left = 2 * raw.length;
    char *text = resize_array(NULL, out_left + 1, 1);
    char *out = text;
    iconv(converter, &in, &in_left, &out, &out_left);
    *out = '\0';
    if (in_left > 0 || strlen(text) < (size_t)(out - text)) {
        int line = 1;
        for (const char *at = text; *at; at++)
            line += *at == '\n';
        errx(2, "%s:%d: this is not UTF-8 text; save the file as UTF-8", path, line);
    }
    iconv_close(converter);
    text_free(&raw);
    return text;
}
