/* Growing strings, and making bytes from a stranger safe to show. */
#include "text.h"

#include <ctype.h>
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_LINE_LENGTH = 400
};

void *resize_array(void *array, size_t count, size_t element_size)
{
    void *resized = reallocarray(array, count > 0 ? count : 1, element_size);
    if (!resized)
        err(2, "out of memory");
    return resized;
}

void text_add_bytes(struct text *text, const char *bytes, size_t length)
{
    if (!text->bytes || text->length + length >= text->room) {
        text->room = 2 * (text->length + length) + 64;
        text->bytes = resize_array(text->bytes, text->room, 1);
    }
    memcpy(text->bytes + text->length, bytes, length);
    text->length += length;
    text->bytes[text->length] = '\0';
}

void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

__attribute__((format(printf, 1, 0))) static char *format_list(const char *format, va_list values)
{
    char *string;
    if (vasprintf(&string, format, values) < 0)
        err(2, "out of memory");
    return string;
}

void text_printf(struct text *text, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *string = format_list(format, values);
    va_end(values);
    text_add(text, string);
    free(string);
}

char *text_format(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *string = format_list(format, values);
    va_end(values);
    return string;
}

/* The length of the character at bytes, or 0 if it is malformed, cut short or a control. */
static size_t printable_length(const unsigned char *bytes, size_t available)
{
    const unsigned first = bytes[0];
    if (first < 0x80)
        return (first >= ' ' && first != 0x7f) || first == '\n' || first == '\t';
    if (first < 0xc2 || first > 0xf4)
        return 0;

    const size_t length = first < 0xe0 ? 2 : first < 0xf0 ? 3 : 4;
    if (length > available)
        return 0;
    unsigned code = first & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    static const unsigned least[] = {0, 0, 0xa0, 0x800, 0x10000};
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least[length] && code <= 0x10ffff && !surrogate ? length : 0;
}

void text_add_printable(struct text *text, const char *bytes, size_t length)
{
    for (size_t at = 0; at < length;) {
        const size_t good = printable_length((const unsigned char *)bytes + at, length - at);
        const bool ends_line = bytes[at] == '\r' && at + 1 < length && bytes[at + 1] == '\n';
        if (good > 0)
            text_add_bytes(text, bytes + at, good);
        else if (!ends_line)
            text_printf(text, "\\x%02x", (unsigned char)bytes[at]);
        at += good > 0 ? good : 1;
    }
}

void text_add_json(struct text *text, const char *bytes, size_t length)
{
    struct text printable = {0};
    text_add_printable(&printable, bytes, length);
    text_add(text, "\"");
    for (const char *at = text_string(&printable); *at; at++) {
        if (strchr("\n\t\"\\", *at))
            text_add(text, "\\");
        text_add_bytes(text, *at == '\n' ? "n" : *at == '\t' ? "t" : at, 1);
    }
    text_add(text, "\"");
    text_free(&printable);
}

void text_add_lines(struct text *text, const char *prefix, const char *string, size_t most)
{
    size_t count = 0;
    while (*string) {
        const size_t length = strcspn(string, "\n");
        if (count++ < most) {
            const bool too_long = length > MAX_LINE_LENGTH;
            text_add(text, length > 0 ? prefix : "");
            text_add_printable(text, string, too_long ? MAX_LINE_LENGTH : length);
            text_add(text, too_long ? " [...]\n" : "\n");
        }
        string += length + (string[length] == '\n');
    }
    if (count > most)
        text_printf(text, "%s[%zu more lines]\n", prefix, count - most);
}

void text_add_folded(struct text *text, const char *words, size_t width)
{
    while (*words) {
        const char *hang = *words == ' ' ? "\n          " : "\n";
        size_t room = width;
        size_t length = strcspn(words, "\n");
        for (const char *cut; length > room && (cut = memrchr(words + 1, ' ', room));) {
            text_add_bytes(text, words, (size_t)(cut - words));
            text_add(text, hang);
            length -= (size_t)(cut + 1 - words);
            words = cut + 1;
            room = width + 1 - strlen(hang);
        }
        length += words[length] == '\n';
        text_add_bytes(text, words, length);
        words += length;
    }
}

void text_add_shell_word(struct text *text, const char *word)
{
    static const char harmless[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
                                   "0123456789+-./_";
    const char *quote = !*word || word[strspn(word, harmless)] ? "'" : "";
    text_add(text, quote);
    for (; *word; word++)
        text_printf(text, *word == '\'' ? "%c\\''" : "%c", *word);
    text_add(text, quote);
}

bool text_add_stream(struct text *text, int descriptor)
{
    char block[4096];
    for (;;) {
        const ssize_t length = read(descriptor, block, sizeof block);
        if (length > 0)
            text_add_bytes(text, block, (size_t)length);
        else if (length == 0 || errno != EINTR)
            return length == 0;
    }
}

bool text_add_file(struct text *text, const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    const bool complete = text_add_stream(text, descriptor);
    const int cause = errno;
    close(descriptor);
    errno = cause;
    return complete;
}

const char *text_string(const struct text *text)
{
    return text->bytes ? text->bytes : "";
}

char *text_release(struct text *text)
{
    text_add(text, "");
    char *string = text->bytes;
    *text = (struct text){0};
    return string;
}

void text_free(struct text *text)
{
    free(text->bytes);
    *text = (struct text){0};
}

bool text_starts_with(const char *string, const char *start)
{
    return strncmp(string, start, strlen(start)) == 0;
}

size_t text_comment_length(const char *start)
{
    if (text_starts_with(start, "//"))
        return strcspn(start, "\n");
    if (!text_starts_with(start, "/*"))
        return 0;
    const char *end = strstr(start + 2, "*/");
    return end ? (size_t)(end + 2 - start) : strlen(start);
}

bool text_ends_with(const char *string, const char *end)
{
    const size_t length = strlen(string);
    return length >= strlen(end) && strcmp(string + length - strlen(end), end) == 0;
}

bool text_to_number(const char *string, long least, long most, long *number)
{
    char *end;
    errno = 0;
    *number = strtol(string, &end, 10);
    return isdigit((unsigned char)string[0]) && *end == '\0' && errno == 0 && *number >= least &&
           *number <= most;
}
