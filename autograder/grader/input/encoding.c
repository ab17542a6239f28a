/* Text files as editors save them. */
#include "encoding.h"

#include <ctype.h>
#include <err.h>
#include <iconv.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define MARK "\xef\xbb\xbf"

static bool has_wide_mark(const struct text *raw)
{
    return text_starts_with(text_string(raw), "\xff\xfe") ||
           text_starts_with(text_string(raw), "\xfe\xff");
}

/* Adds as much as is valid, without a byte-order mark. Returns whether that was all. */
static bool convert(struct text *text, const struct text *raw, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        err(2, "cannot convert from %s", encoding);
    const size_t skipped = text_starts_with(text_string(raw), MARK) ? strlen(MARK) : 0;
    char *in = (char *)text_string(raw) + skipped;
    size_t in_left = raw->length - skipped;
    size_t out_left = 3 * raw->length;
    char *converted = resize_array(NULL, out_left + 1, 1);
    char *out = converted;
    iconv(converter, &in, &in_left, &out, &out_left);
    text_add_bytes(text, converted, (size_t)(out - converted));
    free(converted);
    iconv_close(converter);
    return in_left == 0;
}

char *encoding_read_file(const char *path)
{
    struct text raw = {0};
    if (!text_add_file(&raw, path))
        err(2, "cannot read %s", path);
    if (text_starts_with(text_string(&raw), "PK\3\4") ||
        text_starts_with(text_string(&raw), "\xd0\xcf\x11\xe0"))
        errx(2, "%s:1: this is a workbook or an archive; save it as CSV or text, in UTF-8", path);
    struct text text = {0};
    if (!convert(&text, &raw, has_wide_mark(&raw) ? "UTF-16" : "UTF-8") ||
        strlen(text_string(&text)) < text.length) {
        int line = 1;
        for (const char *at = text_string(&text); *at; at++)
            line += *at == '\n' || (*at == '\r' && at[1] != '\n');
        errx(2, "%s:%d: this is not UTF-8 text; save the file as UTF-8", path, line);
    }
    text_free(&raw);
    return text_release(&text);
}

const char *encoding_add_source(struct text *clean, const struct text *raw)
{
    const char *bytes = text_string(raw);
    const char *encoding = has_wide_mark(raw)                     ? "UTF-16"
                           : raw->length < 2                      ? "UTF-8"
                           : bytes[0] != '\0' && bytes[1] == '\0' ? "UTF-16LE"
                           : bytes[0] == '\0' && bytes[1] != '\0' ? "UTF-16BE"
                                                                  : "UTF-8";
    struct text text = {0};
    if (!convert(&text, raw, encoding)) {
        text_free(&text);
        convert(&text, raw, encoding = "LATIN1");
    }
    const size_t start = clean->length;
    const char *end = text_string(&text) + text.length;
    for (const char *at = text_string(&text); at < end;) {
        const char *line_end = memchr(at, '\r', (size_t)(end - at));
        text_add_bytes(clean, at, (size_t)((line_end ? line_end : end) - at));
        text_add(clean, line_end && line_end[1] != '\n' ? "\n" : "");
        at = line_end ? line_end + 1 : end;
    }
    text_free(&text);

    if (strcmp(encoding, "UTF-8") != 0)
        return encoding[0] == 'L' ? "Latin-1" : "UTF-16";
    if (text_starts_with(bytes, MARK))
        return "UTF-8 with a byte-order mark";
    return clean->length - start != raw->length || memchr(bytes, '\r', raw->length)
               ? "Windows or Mac line ends"
               : NULL;
}

char *encoding_zip_name(const char *raw)
{
    const struct text bytes = {.bytes = (char *)raw, .length = strlen(raw)};
    struct text name = {0};
    if (mbstowcs(NULL, raw, 0) != (size_t)-1)
        text_add(&name, raw);
    else
        convert(&name, &bytes, "CP437");
    return text_release(&name);
}

void encoding_plain_spaces(char *text)
{
    char *out = text;
    while (*text) {
        const size_t length = text_starts_with(text, "\xc2\xa0")       ? 2
                              : text_starts_with(text, "\xe2\x80\xaf") ? 3
                                                                       : 0;
        *out++ = (char)(length > 0 ? ' ' : *text);
        text += length > 0 ? length : 1;
    }
    *out = '\0';
}

char *encoding_fold(const char *words)
{
    struct text folded = {0};
    for (const unsigned char *at = (const unsigned char *)words; *at; at++)
        if (isalnum(*at) || *at >= 0x80)
            text_printf(&folded, "%c", tolower(*at));
    return text_release(&folded);
}

bool encoding_same_words(const char *left, const char *right)
{
    AUTO_FREE char *folded_left = encoding_fold(left);
    AUTO_FREE char *folded_right = encoding_fold(right);
    return *folded_left && strcmp(folded_left, folded_right) == 0;
}

bool encoding_has_words(const char *whole, const char *part)
{
    AUTO_FREE char *folded_whole = encoding_fold(whole);
    AUTO_FREE char *folded_part = encoding_fold(part);
    return strstr(folded_whole, folded_part) != NULL;
}
