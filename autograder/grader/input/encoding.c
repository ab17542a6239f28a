/* Text files as editors save them. ICU tells the encoding, and iconv converts it. */
#include "encoding.h"

#include "lib/pattern.h"

#include <ctype.h>
#include <err.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>

/* What ICU's detector gives an encoding for which nothing speaks. */
enum {
    NO_EVIDENCE = 10
};

/* The encoding that a byte-order mark names, or NULL. */
static const char *marked_encoding(const struct text *raw, int32_t *mark_length)
{
    return ucnv_detectUnicodeSignature(text_string(raw), (int32_t)raw->length, mark_length,
                                       &(UErrorCode){U_ZERO_ERROR});
}

/* Sets the text to as much as is valid, without a byte-order mark. Returns whether that was all. */
static bool convert(struct text *text, const struct text *raw, const char *encoding)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        err(2, "cannot convert from %s", encoding);
    int32_t skipped;
    marked_encoding(raw, &skipped);
    char *in = (char *)text_string(raw) + skipped;
    size_t in_left = raw->length - (size_t)skipped;
    size_t out_left = 3 * raw->length;
    AUTO_FREE char *converted = resize_array(NULL, out_left + 1, 1);
    char *out = converted;
    iconv(converter, &in, &in_left, &out, &out_left);
    text_free(text);
    text_add_bytes(text, converted, (size_t)(out - converted));
    iconv_close(converter);
    return in_left == 0;
}

char *encoding_read_file(const char *path)
{
    AUTO_TEXT raw = io_read(path);
    if (text_starts_with(text_string(&raw), "PK\3\4") ||
        text_starts_with(text_string(&raw), "\xd0\xcf\x11\xe0"))
        errx(2, "%s:1: this is a workbook or an archive; save it as CSV or text, in UTF-8", path);
    struct text text = {0};
    const char *marked = marked_encoding(&raw, NULL);
    if (!convert(&text, &raw, marked ? marked : "UTF-8") ||
        strlen(text_string(&text)) < text.length) {
        int line = 1;
        for (const char *at = text_string(&text); *at; at++)
            line += *at == '\n' || (*at == '\r' && at[1] != '\n');
        errx(2, "%s:%d: this is not UTF-8 text; save the file as UTF-8", path, line);
    }
    return text_release(&text);
}

/* Converts from the form of Unicode that ICU detects, or else from `legacy`, and returns which.
 * ICU's guesses among legacy encodings rest on letter counts, which code and names do not follow.
 */
static const char *decode(struct text *text, const struct text *raw, const char *legacy)
{
    /* Four bytes are the fewest that it judges. Code starts with ASCII, and later text can mislead
     * it. */
    char sample[] = "\n\n\n\n";
    memcpy(sample, text_string(raw), raw->length < strlen(sample) ? raw->length : strlen(sample));
    UErrorCode status = U_ZERO_ERROR;
    UCharsetDetector *detector = ucsdet_open(&status);
    ucsdet_setText(detector, sample, sizeof sample - 1, &status);
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, &status);
    const char *encoding = NULL;
    for (int32_t i = 0; i < count && !encoding; i++) {
        const char *name = ucsdet_getName(matches[i], &status);
        if (pattern_lists("UTF-8 UTF-16?E", name) &&
            ucsdet_getConfidence(matches[i], &status) > NO_EVIDENCE && convert(text, raw, name))
            encoding = name;
    }
    ucsdet_close(detector);
    if (!encoding)
        convert(text, raw, encoding = legacy);
    return encoding;
}

const char *encoding_add_source(struct text *clean, const struct text *raw)
{
    AUTO_TEXT text = {0};
    const char *encoding = decode(&text, raw, "ISO-8859-1");
    const char *end = text_string(&text) + text.length;
    for (const char *at = text_string(&text); at < end;) {
        const char *line_end = memchr(at, '\r', (size_t)(end - at));
        text_add_bytes(clean, at, (size_t)((line_end ? line_end : end) - at));
        text_add(clean, line_end && line_end[1] != '\n' ? "\n" : "");
        at = line_end ? line_end + 1 : end;
    }

    if (strcmp(encoding, "UTF-8") != 0)
        return text_starts_with(encoding, "UTF-16") ? "UTF-16" : "Latin-1";
    if (marked_encoding(raw, NULL))
        return "UTF-8 with a byte-order mark";
    return memchr(text_string(raw), '\r', raw->length) ? "Windows or Mac line ends" : NULL;
}

char *encoding_zip_name(const char *raw)
{
    struct text name = {0};
    decode(&name, &(struct text){.bytes = (char *)raw, .length = strlen(raw)}, "CP437");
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
            text_add_bytes(&folded, &(char){(char)tolower(*at)}, 1);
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
