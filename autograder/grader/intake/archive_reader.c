/* Reads archives, with libarchive. */
#include "archive_reader.h"

#include "grader/input/encoding.h"

#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    TAR_MARK_AT = 257,
    ZIP_NAME_LENGTH_AT = 26,
    ZIP_NAME_AT = 30,
    ZIP_HEADER_REACH = 8192
};

bool archive_reader_recognises(const struct text *head)
{
    static const char *const marks[] = {"PK\3\4",   "PK\5\6",           "\x1f\x8b",   "BZh",
                                        "\3757zXZ", "\x28\xb5\x2f\xfd", "7z\xbc\xaf", "Rar!"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++)
        if (text_starts_with(text_string(head), marks[i]))
            return true;
    return head->length > TAR_MARK_AT && text_starts_with(head->bytes + TAR_MARK_AT, "ustar");
}

static la_ssize_t read_some(struct archive *archive, void *user, const void **bytes)
{
    struct archive_reader *reader = user;
    (void)archive;
    const off_t left = reader->range.size - reader->position;
    const size_t wanted =
        left < (off_t)sizeof reader->buffer ? (size_t)left : sizeof reader->buffer;
    const ssize_t length =
        pread(reader->range.file, reader->buffer, wanted, reader->range.start + reader->position);
    reader->position += length > 0 ? length : 0;
    *bytes = reader->buffer;
    return length;
}

static la_int64_t seek(struct archive *archive, void *user, la_int64_t offset, int whence)
{
    struct archive_reader *reader = user;
    (void)archive;
    const off_t size = reader->range.size;
    const off_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? reader->position : size;
    return reader->position = offset < -from ? 0 : offset > size - from ? size : from + offset;
}

/* The filters are named one by one, since libarchive starts other programs for some of the rest. */
void archive_reader_open(struct archive_reader *reader, struct file_range range)
{
    struct archive *archive = reader->archive = archive_read_new();
    reader->range = range;
    reader->position = 0;
    archive_read_support_filter_gzip(archive);
    archive_read_support_filter_bzip2(archive);
    archive_read_support_filter_xz(archive);
    archive_read_support_filter_zstd(archive);
    archive_read_support_format_tar(archive);
    archive_read_support_format_zip(archive);
    archive_read_support_format_7zip(archive);
    archive_read_support_format_rar(archive);
    archive_read_support_format_rar5(archive);
    archive_read_set_read_callback(archive, read_some);
    archive_read_set_seek_callback(archive, seek);
    archive_read_set_callback_data(archive, reader);
    if (archive_read_open1(archive) != ARCHIVE_OK)
        reader->range.size = -1;
}

char *archive_reader_tidy_path(const char *stated)
{
    AUTO_NAMES parts = {0};
    names_split(&parts, stated, "/\\");
    struct text path = {0};
    for (size_t i = 0; i < parts.count; i++)
        if (strcmp(parts.items[i], ".") != 0)
            text_printf(&path, "%s%s", path.length > 0 ? "/" : "", parts.items[i]);
    return text_release(&path);
}

const char *archive_reader_error(struct archive *archive)
{
    const char *cause = archive_error_string(archive);
    return archive_read_has_encrypted_entries(archive) > 0 ? "it needs a password"
           : cause                                         ? cause
                                                           : "it is damaged";
}

static size_t little_endian(const char *bytes)
{
    return (unsigned char)bytes[0] | (size_t)(unsigned char)bytes[1] << 8;
}

/* libarchive gives no name that is flagged as UTF-8 and is not. It has just read the entry's
 * header, so the name is taken from there. Returns it, to free. */
static char *reread_zip_name(const struct archive_reader *reader)
{
    char block[ZIP_HEADER_REACH];
    const off_t end = archive_filter_bytes(reader->archive, 0);
    const size_t length = end < (off_t)sizeof block ? (size_t)end : sizeof block;
    const bool is_read = pread(reader->range.file, block, length,
                               reader->range.start + end - (off_t)length) == (ssize_t)length;
    for (size_t size = ZIP_NAME_AT; is_read && size <= length; size++) {
        const char *header = block + length - size;
        const size_t name = little_endian(header + ZIP_NAME_LENGTH_AT);
        if (memcmp(header, "PK\3\4", 4) == 0 && ZIP_NAME_AT + name <= size)
            return text_format("%.*s", (int)name, header + ZIP_NAME_AT);
    }
    return NULL;
}

static char *entry_name(const struct archive_reader *reader, struct archive_entry *entry)
{
    const char *stated = archive_entry_pathname(entry);
    if ((archive_format(reader->archive) & ARCHIVE_FORMAT_BASE_MASK) != ARCHIVE_FORMAT_ZIP)
        return stated ? text_format("%s", stated) : NULL;
    AUTO_FREE char *reread = stated ? NULL : reread_zip_name(reader);
    char *name = stated || reread ? encoding_zip_name(stated ? stated : reread) : NULL;
    if (reread && text_ends_with(reread, "/"))
        archive_entry_set_filetype(entry, AE_IFDIR);
    return name;
}

char *archive_reader_next(struct archive_reader *reader, struct archive_entry **entry,
                          struct text *damage)
{
    const int status =
        reader->range.size < 0 ? ARCHIVE_FATAL : archive_read_next_header(reader->archive, entry);
    AUTO_FREE char *name =
        status == ARCHIVE_OK || status == ARCHIVE_WARN ? entry_name(reader, *entry) : NULL;
    if (!name && status != ARCHIVE_EOF)
        text_add(damage, archive_reader_error(reader->archive));
    return name ? archive_reader_tidy_path(name) : NULL;
}

int archive_reader_spool_file(void)
{
    AUTO_FREE char *path = text_format("%s/labkit-XXXXXX", io_temporary_folder());
    const int file = mkostemp(path, O_CLOEXEC);
    if (file < 0 || unlink(path) != 0)
        err(2, "cannot make the scratch file %s", path);
    return file;
}

static void append(struct file_range *range, const char *bytes, size_t length)
{
    if (pwrite(range->file, bytes, length, range->start + range->size) != (ssize_t)length)
        err(2, "cannot write a scratch file; set TMPDIR to a folder with more room");
    range->size += (off_t)length;
}

struct file_range archive_reader_spool(int file, const struct text *head, struct archive *archive,
                                       off_t max)
{
    struct file_range range = {file, lseek(file, 0, SEEK_END), 0};
    append(&range, text_string(head), head->length);
    char block[1 << 16];
    la_ssize_t length = 0;
    while (range.size <= max && (length = archive_read_data(archive, block, sizeof block)) > 0)
        append(&range, block, (size_t)length);
    if (length < 0)
        range.size = -1;
    return range;
}
