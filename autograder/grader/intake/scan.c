/* Looks through one student's folders and archives. */
#include "scan.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MIB = 1 << 20,
    MAX_OTHERS = 1000
};

/* A file being read: the current entry of an archive, or else a range of a file. */
struct source {
    struct archive *archive;
    struct file_range range;
    int nesting;
    long long stated_size; /* Of the entry. It is counted already, but may be false. */
};

static void visit_file(struct scan *scan, const char *path, const struct source *source);

static void note_damage(struct scan *scan, const char *path, const char *cause)
{
    if (scan->damage.length == 0)
        text_printf(&scan->damage, "%s: %s", *path ? path : "the folder", cause);
}

static bool within(struct scan *scan, long long amount, long long max, const char *what)
{
    if (amount > max && scan->excess.length == 0)
        text_printf(&scan->excess, "over %lld %s", max, what);
    return scan->excess.length == 0;
}

static bool add_unpacked(struct scan *scan, long long bytes)
{
    const long long max = (long long)MAX_UNPACKED_MIB * MIB;
    scan->unpacked += bytes < 0 || bytes > max ? max + 1 : bytes;
    return within(scan, (scan->unpacked + MIB - 1) / MIB, MAX_UNPACKED_MIB, "MiB when unpacked");
}

static bool add_unstated(struct scan *scan, const struct source *source, long long size)
{
    return add_unpacked(
        scan, source->archive && size > source->stated_size ? size - source->stated_size : 0);
}

/* Counts an entry, and says whether it is to be looked at. A folder's path ends with a slash. */
static bool admit(struct scan *scan, const char *path)
{
    if (!within(scan, ++scan->entries, MAX_ENTRIES, "files"))
        return false;
    int depth = 0;
    for (const char *at = path, *slash; (slash = strchr(at, '/')); at = slash + 1, depth++) {
        AUTO_FREE char *folder = text_format("%.*s", (int)(slash - at), at);
        const bool skipped = scan->skips_folder(scan->context, folder);
        if (skipped && scan->skipped.count < MAX_FOLDER_DEPTH &&
            !names_hold(&scan->skipped, folder))
            names_add(&scan->skipped, "%s", folder);
        if (skipped)
            return false;
    }
    return within(scan, depth, MAX_FOLDER_DEPTH, "folders deep");
}

static void visit_other(struct scan *scan, const char *path)
{
    if (scan->not_plain.count < MAX_FOLDER_DEPTH &&
        scan->wants(scan->context, path) != WANT_NOTHING)
        names_add(&scan->not_plain, "%s", path);
}

/* Reads on until there are `max` bytes or the file ends. */
static bool read_up_to(struct scan *scan, const char *path, const struct source *source,
                       struct text *contents, size_t max)
{
    char block[1 << 14];
    while (contents->length < max) {
        size_t wanted =
            max - contents->length < sizeof block ? max - contents->length : sizeof block;
        if (!source->archive && (off_t)(contents->length + wanted) > source->range.size)
            wanted = (size_t)source->range.size - contents->length;
        const ssize_t length = source->archive
                                   ? archive_read_data(source->archive, block, wanted)
                                   : pread(source->range.file, block, wanted,
                                           source->range.start + (off_t)contents->length);
        if (length < 0)
            note_damage(scan, path,
                        source->archive ? archive_reader_error(source->archive) : strerror(errno));
        if (length <= 0)
            return length == 0;
        text_add_bytes(contents, block, (size_t)length);
    }
    return true;
}

static void walk_archive(struct scan *scan, const char *name, struct file_range range, int nesting)
{
    if (!within(scan, nesting, MAX_ARCHIVE_DEPTH, "archives within one another"))
        return;
    names_add(&scan->opened, "%s", name);
    AUTO_FREE struct archive_reader *reader = resize_array(NULL, 1, sizeof *reader);
    archive_reader_open(reader, range);
    AUTO_TEXT damage = {0};
    struct archive_entry *entry;
    for (char *inner;
         scan->excess.length == 0 && (inner = archive_reader_next(reader, &entry, &damage));
         free(inner)) {
        const bool is_folder = archive_entry_filetype(entry) == AE_IFDIR;
        AUTO_FREE char *path = text_format("%s/%s%s", name, inner, is_folder ? "/" : "");
        if (add_unpacked(scan, archive_entry_size(entry)) && admit(scan, path) && !is_folder) {
            if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry))
                visit_other(scan, path);
            else
                visit_file(scan, path,
                           &(struct source){.archive = reader->archive,
                                            .nesting = nesting,
                                            .stated_size = archive_entry_size(entry)});
        }
    }
    if (damage.length > 0)
        note_damage(scan, name, damage.bytes);
    archive_read_free(reader->archive);
}

static void visit_archive(struct scan *scan, const char *path, const struct source *source,
                          const struct text *head)
{
    if (!source->archive) {
        walk_archive(scan, path, source->range, source->nesting + 1);
        return;
    }
    const int file = archive_reader_spool_file();
    const struct file_range range =
        archive_reader_spool(file, head, source->archive, (off_t)MAX_UNPACKED_MIB * MIB);
    if (range.size < 0)
        note_damage(scan, path, archive_reader_error(source->archive));
    else if (add_unstated(scan, source, range.size))
        walk_archive(scan, path, range, source->nesting + 1);
    close(file);
}

static size_t cost_of(const char *path, const struct text *contents)
{
    return contents->length + strlen(path) + ARCHIVE_HEAD_BYTES;
}

static void keep(struct scan *scan, const char *path, struct text *contents, enum want want)
{
    struct scanned_file found = {.path = text_format("%s", path),
                                 .want = want,
                                 .too_large = want == WANT_SOURCE &&
                                              contents->length > (size_t)MAX_KEPT_FILE_MIB * MIB};
    if (!found.too_large) {
        found.contents = *contents;
        *contents = (struct text){0};
    }
    scan->found = resize_array(scan->found, scan->count + 1, sizeof found);
    scan->found[scan->count++] = found;
    scan->kept[want] += cost_of(path, &found.contents);
    within(scan, (long long)((scan->kept[WANT_SOURCE] + MIB - 1) / MIB), MAX_KEPT_MIB,
           "MiB of sources and plots");
}

static size_t room_for(const struct scan *scan, enum want want)
{
    if (want == WANT_SOURCE)
        return (size_t)MAX_KEPT_FILE_MIB * MIB;
    const size_t max = (size_t)(want == WANT_HEADER ? MAX_HEADERS_MIB : MAX_DOCUMENTS_MIB) * MIB;
    const size_t left = scan->kept[want] < max ? max - scan->kept[want] : 0;
    return want == WANT_HEADER && left > MIB ? MIB : left;
}

static void skip_file(struct scan *scan, const char *path)
{
    if (scan->others.count < MAX_OTHERS)
        names_add(&scan->others, "%s", path);
}

static void visit_wanted(struct scan *scan, const char *path, const struct source *source,
                         enum want want)
{
    const size_t room = room_for(scan, want);
    const long long size = source->archive ? source->stated_size : source->range.size;
    AUTO_TEXT contents = {0};
    const bool is_read = (want == WANT_SOURCE || size < (long long)room) &&
                         read_up_to(scan, path, source, &contents, room + 1) &&
                         add_unstated(scan, source, (long long)contents.length);
    if (is_read && (want == WANT_SOURCE || contents.length <= room))
        keep(scan, path, &contents, want);
    else
        skip_file(scan, path);
}

static void visit_file(struct scan *scan, const char *path, const struct source *source)
{
    const enum want want = scan->wants(scan->context, path);
    AUTO_TEXT head = {0};
    if (want != WANT_NOTHING)
        visit_wanted(scan, path, source, want);
    else if (basename(path)[0] != '.' &&
             read_up_to(scan, path, source, &head, ARCHIVE_HEAD_BYTES) &&
             archive_reader_recognises(&head))
        visit_archive(scan, path, source, &head);
    else
        skip_file(scan, path);
}

static void visit_on_disk(struct scan *scan, const char *path, const FTSENT *entry)
{
    const int file = open(entry->fts_accpath, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        note_damage(scan, path, strerror(errno));
        return;
    }
    visit_file(scan, path, &(struct source){.range = {file, 0, entry->fts_statp->st_size}});
    close(file);
}

/* The part itself may be a link, which the TA made. */
static void walk_disk(struct scan *scan, const struct part *part)
{
    FTS *tree = io_open_sorted_tree(part->path, FTS_PHYSICAL);
    for (FTSENT *entry; scan->excess.length == 0 && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_DP)
            continue;
        const char *below = entry->fts_path + strlen(part->path);
        AUTO_FREE char *whole =
            text_format("%s%s%s", part->name, below, entry->fts_info == FTS_D ? "/" : "");
        const char *path = whole + (*whole == '/');
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS)
            note_damage(scan, path, strerror(entry->fts_errno));
        else if (!admit(scan, path))
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F)
            visit_on_disk(scan, path, entry);
        else if (entry->fts_info != FTS_D)
            visit_other(scan, path);
    }
    fts_close(tree);
}

void scan_part(struct scan *scan, const struct part *part)
{
    if (part->path) {
        walk_disk(scan, part);
        return;
    }
    if (!admit(scan, part->name))
        return;
    if (part->is_link)
        visit_other(scan, part->name);
    else if (part->range.size < 0)
        note_damage(scan, part->name, "it is damaged in the download");
    else if (add_unpacked(scan, part->range.size))
        visit_file(scan, part->name, &(struct source){.range = part->range});
}

void scan_free(struct scan *scan)
{
    for (size_t i = 0; i < scan->count; i++) {
        free(scan->found[i].path);
        text_free(&scan->found[i].contents);
    }
    free(scan->found);
    names_free(&scan->others);
    names_free(&scan->opened);
    names_free(&scan->skipped);
    names_free(&scan->not_plain);
    text_free(&scan->damage);
    text_free(&scan->excess);
}
