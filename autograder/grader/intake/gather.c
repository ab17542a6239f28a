/* Looks through one student's folders and archives. */
#include "gather.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MIB = 1 << 20,
    MAX_OTHERS = 1000
};

/* A file being read: the current entry of an archive, or else a blob. */
struct source {
    struct archive *archive;
    struct blob blob;
    int nesting;
    long long stated_size; /* Of the entry. It is counted already, but may be false. */
};

static void meet_file(struct gathering *gathering, const char *path, const struct source *source);

static void note_damage(struct gathering *gathering, const char *path, const char *cause)
{
    if (gathering->damage.length == 0)
        text_printf(&gathering->damage, "%s: %s", *path ? path : "the folder", cause);
}

static bool within(struct gathering *gathering, long long amount, long long most, const char *what)
{
    if (amount > most && gathering->excess.length == 0)
        text_printf(&gathering->excess, "over %lld %s", most, what);
    return gathering->excess.length == 0;
}

static bool add_unpacked(struct gathering *gathering, long long bytes)
{
    const long long most = (long long)MAX_UNPACKED_MIB * MIB;
    gathering->unpacked += bytes < 0 || bytes > most ? most + 1 : bytes;
    return within(gathering, (gathering->unpacked + MIB - 1) / MIB, MAX_UNPACKED_MIB,
                  "MiB when unpacked");
}

static bool add_unstated(struct gathering *gathering, const struct source *source, long long size)
{
    return add_unpacked(
        gathering, source->archive && size > source->stated_size ? size - source->stated_size : 0);
}

/* Counts an entry, and says whether it is to be looked at. A folder's path ends with a slash. */
static bool admit(struct gathering *gathering, const char *path)
{
    if (!within(gathering, ++gathering->entries, MAX_ENTRIES, "files"))
        return false;
    int depth = 0;
    for (const char *at = path, *slash; (slash = strchr(at, '/')); at = slash + 1, depth++) {
        AUTO_FREE char *folder = text_format("%.*s", (int)(slash - at), at);
        const bool passed_over = gathering->passes_over(gathering->context, folder);
        if (passed_over && gathering->passed_over.count < DEEPEST_FOLDER &&
            !names_hold(&gathering->passed_over, folder))
            names_add(&gathering->passed_over, "%s", folder);
        if (passed_over)
            return false;
    }
    return within(gathering, depth, DEEPEST_FOLDER, "folders deep");
}

static void meet_other(struct gathering *gathering, const char *path)
{
    if (gathering->not_plain.count < DEEPEST_FOLDER &&
        gathering->wants(gathering->context, path) != WANT_NOTHING)
        names_add(&gathering->not_plain, "%s", path);
}

/* Reads on until there are `most` bytes or the file ends. */
static bool read_up_to(struct gathering *gathering, const char *path, const struct source *source,
                       struct text *contents, size_t most)
{
    char block[1 << 14];
    while (contents->length < most) {
        size_t wanted =
            most - contents->length < sizeof block ? most - contents->length : sizeof block;
        if (!source->archive && (off_t)(contents->length + wanted) > source->blob.size)
            wanted = (size_t)source->blob.size - contents->length;
        const ssize_t length = source->archive
                                   ? archive_read_data(source->archive, block, wanted)
                                   : pread(source->blob.file, block, wanted,
                                           source->blob.start + (off_t)contents->length);
        if (length < 0)
            note_damage(gathering, path,
                        source->archive ? blob_damage(source->archive) : strerror(errno));
        if (length <= 0)
            return length == 0;
        text_add_bytes(contents, block, (size_t)length);
    }
    return true;
}

static void walk_archive(struct gathering *gathering, const char *name, struct blob blob,
                         int nesting)
{
    if (!within(gathering, nesting, DEEPEST_ARCHIVE, "archives within one another"))
        return;
    names_add(&gathering->opened, "%s", name);
    struct unpacker *unpacker = resize_array(NULL, 1, sizeof *unpacker);
    blob_open(unpacker, blob);
    struct text damage = {0};
    struct archive_entry *entry;
    for (char *inner;
         gathering->excess.length == 0 && (inner = blob_next(unpacker, &entry, &damage));
         free(inner)) {
        const bool is_folder = archive_entry_filetype(entry) == AE_IFDIR;
        char *path = text_format("%s/%s%s", name, inner, is_folder ? "/" : "");
        if (add_unpacked(gathering, archive_entry_size(entry)) && admit(gathering, path) &&
            !is_folder) {
            if (archive_entry_filetype(entry) != AE_IFREG || archive_entry_hardlink(entry))
                meet_other(gathering, path);
            else
                meet_file(gathering, path,
                          &(struct source){.archive = unpacker->archive,
                                           .nesting = nesting,
                                           .stated_size = archive_entry_size(entry)});
        }
        free(path);
    }
    if (damage.length > 0)
        note_damage(gathering, name, damage.bytes);
    text_free(&damage);
    archive_read_free(unpacker->archive);
    free(unpacker);
}

static void meet_archive(struct gathering *gathering, const char *path, const struct source *source,
                         const struct text *head)
{
    if (!source->archive) {
        walk_archive(gathering, path, source->blob, source->nesting + 1);
        return;
    }
    const int file = blob_new_file();
    const struct blob blob = blob_spool(file, head, source->archive, (off_t)MAX_UNPACKED_MIB * MIB);
    if (blob.size < 0)
        note_damage(gathering, path, blob_damage(source->archive));
    else if (add_unstated(gathering, source, blob.size))
        walk_archive(gathering, path, blob, source->nesting + 1);
    close(file);
}

static size_t cost_of(const char *path, const struct text *contents)
{
    return contents->length + strlen(path) + BLOB_HEAD_BYTES;
}

static void keep(struct gathering *gathering, const char *path, struct text *contents,
                 enum want want)
{
    struct found found = {.path = text_format("%s", path),
                          .want = want,
                          .too_large = want == WANT_SOURCE &&
                                       contents->length > (size_t)LARGEST_KEPT_MIB * MIB};
    if (!found.too_large) {
        found.contents = *contents;
        *contents = (struct text){0};
    }
    gathering->found = resize_array(gathering->found, gathering->count + 1, sizeof found);
    gathering->found[gathering->count++] = found;
    gathering->kept[want] += cost_of(path, &found.contents);
    within(gathering, (long long)((gathering->kept[WANT_SOURCE] + MIB - 1) / MIB), MAX_KEPT_MIB,
           "MiB of sources and plots");
}

static size_t room_for(const struct gathering *gathering, enum want want)
{
    if (want == WANT_SOURCE)
        return (size_t)LARGEST_KEPT_MIB * MIB;
    const size_t most = (size_t)(want == WANT_HEADER ? MAX_HEADERS_MIB : MAX_DOCUMENTS_MIB) * MIB;
    const size_t left = gathering->kept[want] < most ? most - gathering->kept[want] : 0;
    return want == WANT_HEADER && left > MIB ? MIB : left;
}

static void pass_by(struct gathering *gathering, const char *path)
{
    if (gathering->others.count < MAX_OTHERS)
        names_add(&gathering->others, "%s", path);
}

static void meet_wanted(struct gathering *gathering, const char *path, const struct source *source,
                        enum want want)
{
    const size_t room = room_for(gathering, want);
    const long long size = source->archive ? source->stated_size : source->blob.size;
    struct text contents = {0};
    const bool is_read = (want == WANT_SOURCE || size < (long long)room) &&
                         read_up_to(gathering, path, source, &contents, room + 1) &&
                         add_unstated(gathering, source, (long long)contents.length);
    if (is_read && (want == WANT_SOURCE || contents.length <= room))
        keep(gathering, path, &contents, want);
    else
        pass_by(gathering, path);
    text_free(&contents);
}

static void meet_file(struct gathering *gathering, const char *path, const struct source *source)
{
    const enum want want = gathering->wants(gathering->context, path);
    struct text head = {0};
    if (want != WANT_NOTHING)
        meet_wanted(gathering, path, source, want);
    else if (basename(path)[0] != '.' &&
             read_up_to(gathering, path, source, &head, BLOB_HEAD_BYTES) && blob_is_archive(&head))
        meet_archive(gathering, path, source, &head);
    else
        pass_by(gathering, path);
    text_free(&head);
}

static void meet_on_disk(struct gathering *gathering, const char *path, const FTSENT *entry)
{
    const int file = open(entry->fts_accpath, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        note_damage(gathering, path, strerror(errno));
        return;
    }
    meet_file(gathering, path, &(struct source){.blob = {file, 0, entry->fts_statp->st_size}});
    close(file);
}

/* The part itself may be a link, which the TA made. */
static void walk_disk(struct gathering *gathering, const struct part *part)
{
    FTS *tree = io_open_sorted_tree(part->path, FTS_PHYSICAL);
    for (FTSENT *entry; gathering->excess.length == 0 && (entry = fts_read(tree));) {
        if (entry->fts_info == FTS_DP)
            continue;
        const char *below = entry->fts_path + strlen(part->path);
        char *whole = text_format("%s%s%s", part->name, below, entry->fts_info == FTS_D ? "/" : "");
        const char *path = whole + (*whole == '/');
        if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_NS)
            note_damage(gathering, path, strerror(entry->fts_errno));
        else if (!admit(gathering, path))
            fts_set(tree, entry, FTS_SKIP);
        else if (entry->fts_info == FTS_F)
            meet_on_disk(gathering, path, entry);
        else if (entry->fts_info != FTS_D)
            meet_other(gathering, path);
        free(whole);
    }
    fts_close(tree);
}

void gather_part(struct gathering *gathering, const struct part *part)
{
    if (part->path) {
        walk_disk(gathering, part);
        return;
    }
    if (!admit(gathering, part->name))
        return;
    if (part->is_link)
        meet_other(gathering, part->name);
    else if (part->blob.size < 0)
        note_damage(gathering, part->name, "it is damaged in the download");
    else if (add_unpacked(gathering, part->blob.size))
        meet_file(gathering, part->name, &(struct source){.blob = part->blob});
}

void gather_free(struct gathering *gathering)
{
    for (size_t i = 0; i < gathering->count; i++) {
        free(gathering->found[i].path);
        text_free(&gathering->found[i].contents);
    }
    free(gathering->found);
    names_free(&gathering->others);
    names_free(&gathering->opened);
    names_free(&gathering->passed_over);
    names_free(&gathering->not_plain);
    text_free(&gathering->damage);
    text_free(&gathering->excess);
}
