/* Writes an archive, with libarchive. */
#include "parcel.h"

#include "grader/base/files.h"

#include <archive_entry.h>
#include <err.h>
#include <stdlib.h>

/* 2020-01-01, the date of every file. */
enum {
    FIXED_DATE = 1577836800
};

static void check(const struct parcel *parcel, la_ssize_t status)
{
    if (status < 0)
        errx(2, "cannot write %s: %s", parcel->path, archive_error_string(parcel->archive));
}

/* The bytes wait in memory, so that a refusal midway leaves no file behind. */
static la_ssize_t collect(struct archive *archive, void *bytes, const void *block, size_t length)
{
    (void)archive;
    text_add_bytes(bytes, block, length);
    return (la_ssize_t)length;
}

struct parcel parcel_open(const char *path)
{
    struct parcel parcel = {text_format("%s", path), resize_array(NULL, 1, sizeof(struct text)),
                            archive_write_new()};
    *parcel.bytes = (struct text){0};
    if (text_ends_with(path, ".gz")) {
        check(&parcel, archive_write_add_filter_gzip(parcel.archive));
        check(&parcel, archive_write_set_filter_option(parcel.archive, "gzip", "timestamp", NULL));
    }
    check(&parcel, text_ends_with(path, ".zip")
                       ? archive_write_set_format_zip(parcel.archive)
                       : archive_write_set_format_pax_restricted(parcel.archive));
    check(&parcel, archive_write_set_bytes_in_last_block(parcel.archive, 1));
    check(&parcel, archive_write_open(parcel.archive, parcel.bytes, NULL, collect, NULL));
    return parcel;
}

void parcel_add(const struct parcel *parcel, const char *name, const struct text *contents,
                mode_t mode)
{
    struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | mode);
    archive_entry_set_mtime(entry, FIXED_DATE, 0);
    archive_entry_set_size(entry, (la_int64_t)contents->length);
    check(parcel, archive_write_header(parcel->archive, entry));
    check(parcel, archive_write_data(parcel->archive, text_string(contents), contents->length));
    archive_entry_free(entry);
}

void parcel_close(struct parcel *parcel)
{
    check(parcel, archive_write_close(parcel->archive));
    archive_write_free(parcel->archive);
    files_write(parcel->path, parcel->bytes);
    text_free(parcel->bytes);
    free(parcel->bytes);
    free(parcel->path);
}
