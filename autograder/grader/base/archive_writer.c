/* Makes an archive, with libarchive. */
#include "archive_writer.h"

#include <archive_entry.h>
#include <err.h>
#include <stdlib.h>

enum {
    FIXED_DATE = 1577836800, /* 2020-01-01, the date of every file. */
    MAX_ENTRY_BYTES = 1 << 26
};

static void check(const struct archive_writer *writer, la_ssize_t status)
{
    if (status < 0)
        errx(2, "cannot write %s: %s", writer->name, archive_error_string(writer->archive));
}

/* The bytes wait in memory, so that a refusal midway leaves no file behind. */
static la_ssize_t collect(struct archive *archive, void *bytes, const void *block, size_t length)
{
    (void)archive;
    text_add_bytes(bytes, block, length);
    return (la_ssize_t)length;
}

struct archive_writer archive_writer_open(const char *name)
{
    struct archive_writer writer = {
        text_format("%s", name), resize_array(NULL, 1, sizeof(struct text)), archive_write_new()};
    *writer.bytes = (struct text){0};
    if (text_ends_with(name, ".gz")) {
        check(&writer, archive_write_add_filter_gzip(writer.archive));
        check(&writer, archive_write_set_filter_option(writer.archive, "gzip", "timestamp", NULL));
    }
    check(&writer, text_ends_with(name, ".zip")
                       ? archive_write_set_format_zip(writer.archive)
                       : archive_write_set_format_pax_restricted(writer.archive));
    check(&writer, archive_write_set_bytes_in_last_block(writer.archive, 1));
    check(&writer, archive_write_open(writer.archive, writer.bytes, NULL, collect, NULL));
    return writer;
}

void archive_writer_add(const struct archive_writer *writer, const char *name,
                        const struct text *contents, mode_t mode)
{
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | mode);
    archive_entry_set_mtime(entry, FIXED_DATE, 0);
    archive_entry_set_size(entry, (la_int64_t)contents->length);
    check(writer, archive_write_header(writer->archive, entry));
    check(writer, archive_write_data(writer->archive, text_string(contents), contents->length));
    archive_entry_free(entry);
}

struct text archive_writer_close(struct archive_writer *writer)
{
    check(writer, archive_write_close(writer->archive));
    archive_write_free(writer->archive);
    const struct text bytes = *writer->bytes;
    free(writer->bytes);
    free(writer->name);
    return bytes;
}

static bool read_entry(struct archive *reader, struct archive_entry *entry, struct text *contents)
{
    const char *name = archive_entry_pathname(entry);
    if (!name || !*name || archive_entry_mtime(entry) != FIXED_DATE)
        return false;
    char block[1 << 14];
    la_ssize_t length;
    while ((length = archive_read_data(reader, block, sizeof block)) > 0 &&
           contents->length < MAX_ENTRY_BYTES)
        text_add_bytes(contents, block, (size_t)length);
    return length == 0;
}

/* Its files are packed again, which must give the same bytes. */
bool archive_writer_recognise(const char *name, const struct text *bytes,
                              void (*visit)(void *context, const char *name,
                                            const struct text *contents),
                              void *context)
{
    struct archive *reader = archive_read_new();
    archive_read_support_filter_gzip(reader);
    archive_read_support_format_tar(reader);
    archive_read_support_format_zip_seekable(reader);
    struct archive_writer copy = archive_writer_open(name);
    bool ok = archive_read_open_memory(reader, text_string(bytes), bytes->length) == ARCHIVE_OK;
    for (struct archive_entry *entry;
         ok && archive_read_next_header(reader, &entry) == ARCHIVE_OK;) {
        AUTO_TEXT contents = {0};
        ok = read_entry(reader, entry, &contents);
        if (ok) {
            archive_writer_add(&copy, archive_entry_pathname(entry), &contents,
                               archive_entry_perm(entry));
            visit(context, archive_entry_pathname(entry), &contents);
        }
    }
    archive_read_free(reader);
    AUTO_TEXT again = archive_writer_close(&copy);
    return ok && io_same_bytes(&again, bytes);
}
