/* The entries of SUBMISSIONS. */
#include "listing.h"

#include "lib/pattern.h"
#include "platforms.h"

#include <err.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MAX_LISTED = 400000,
    MAX_SPOOLED_GIB = 16
};

/* What file managers leave beside the hand-ins. */
static bool is_junk(const char *top)
{
    return *top == '\0' || *top == '.' || strcmp(top, "__MACOSX") == 0 ||
           strcasecmp(top, "Thumbs.db") == 0 || strcasecmp(top, "desktop.ini") == 0;
}

/* Takes over the part. */
static void add(struct listing *listing, const char *top, size_t length, struct part part,
                bool is_folder)
{
    AUTO_TEXT printable = {0};
    text_add_printable(&printable, top, length);
    for (size_t i = 0; i < printable.length; i++)
        printable.bytes[i] = (char)(strchr("\t\n", printable.bytes[i]) ? ' ' : printable.bytes[i]);
    if (is_junk(text_string(&printable))) {
        free(part.name);
        free(part.path);
        return;
    }
    listing->items = grow_array(listing->items, listing->count, sizeof *listing->items);
    listing->items[listing->count++] = (struct listed){text_release(&printable), part, is_folder};
}

static bool is_graded(const char *out, const char *lab)
{
    AUTO_FREE char *results = text_format("%s/results/%s", out, lab);
    return files_is_folder(results);
}

/* The hand-ins may be in the output folder's handins/, beside labkit's folder for each lab. */
static void list_folder(struct listing *listing, const char *folder, const char *out)
{
    AUTO_NAMES entries = {0};
    if (!files_list(&entries, folder))
        err(2, "cannot read %s", folder);
    AUTO_FREE char *resolved_out = realpath(out, NULL);
    if (resolved_out && strcmp(resolved_out, folder) == 0)
        errx(2, "--out must not be the folder of hand-ins itself");
    AUTO_FREE char *kept = text_format("%s/handins", resolved_out ? resolved_out : out);
    for (size_t i = 0; i < entries.count; i++) {
        const char *name = entries.items[i];
        char *path = text_format("%s/%s", folder, name);
        if ((resolved_out && files_is_within(resolved_out, path)) ||
            (strcmp(folder, kept) == 0 && is_graded(out, name)))
            free(path);
        else
            add(listing, name, strlen(name),
                (struct part){.name = text_format("%s", ""), .path = path}, files_is_folder(path));
    }
}

/* An entry that is too large is not unpacked. Its size alone gets its hand-in refused. */
static struct file_range spool_entry(const struct listing *listing, struct archive *archive,
                                     struct archive_entry *entry)
{
    const off_t max = (off_t)MAX_UNPACKED_MIB << 20;
    if (archive_entry_size(entry) > max)
        return (struct file_range){listing->spool, 0, max + 1};
    return archive_reader_spool(listing->spool, &(struct text){0}, archive, max);
}

/* A folder's path ends with a slash. */
static void add_path(struct listing *listing, const char *path, struct part part)
{
    const size_t top = strcspn(path, "/");
    const bool is_folder = path[top] == '/';
    part.name = text_format("%s", path + top + is_folder);
    add(listing, path, top, part, is_folder);
}

/* tar stores a file once, and its other names as hard links. `spooled` has each file's place. */
static struct part read_entry(const struct listing *listing, json_t *spooled, const char *path,
                              struct archive *archive, struct archive_entry *entry)
{
    if (archive_entry_hardlink(entry)) {
        AUTO_FREE char *target = archive_reader_tidy_path(archive_entry_hardlink(entry));
        const json_t *place = json_object_get(spooled, target);
        return (struct part){.range = {listing->spool, json_integer_value(json_array_get(place, 0)),
                                       json_integer_value(json_array_get(place, 1))},
                             .is_link = !place};
    }
    if (archive_entry_filetype(entry) != AE_IFREG)
        return (struct part){.range.file = listing->spool,
                             .is_link = archive_entry_filetype(entry) != AE_IFDIR};
    const struct file_range range = spool_entry(listing, archive, entry);
    if ((archive_format(archive) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_TAR)
        json_object_set_new_nocheck(
            spooled, path, json_pack("[I, I]", (json_int_t)range.start, (json_int_t)range.size));
    return (struct part){.range = range};
}

static void list_entries(struct listing *listing, struct archive_reader *reader,
                         const char *submissions)
{
    json_auto_t *spooled = json_object();
    struct text damage = {0};
    struct archive_entry *entry;
    long entries = 0;
    for (char *path; (path = archive_reader_next(reader, &entry, &damage)); free(path)) {
        const off_t size = lseek(listing->spool, 0, SEEK_END);
        if (++entries > MAX_LISTED || size > (off_t)MAX_SPOOLED_GIB << 30)
            errx(2, "%s holds over %d files or %d GiB; unpack it yourself, and give the folder",
                 submissions, MAX_LISTED, MAX_SPOOLED_GIB);
        if (archive_entry_is_encrypted(entry))
            errx(2, "%s needs a password; unpack it yourself, and give the folder", submissions);
        if (text_starts_with(path, "../"))
            errx(2, "%s has paths that start with ../; pack the class's folder from within it",
                 submissions);
        AUTO_FREE char *whole =
            text_format("%s%s", path, archive_entry_filetype(entry) == AE_IFDIR ? "/" : "");
        add_path(listing, whole, read_entry(listing, spooled, path, reader->archive, entry));
    }
    if (damage.length > 0)
        errx(2, "%s is not a folder, nor an archive that can be read to its end: %s", submissions,
             damage.bytes);
}

static void list_archive(struct listing *listing, const char *submissions)
{
    const int file = open(submissions, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0)
        err(2, "cannot read %s", submissions);
    static struct archive_reader reader;
    archive_reader_open(&reader, (struct file_range){file, 0, status.st_size});
    listing->spool = archive_reader_spool_file();
    list_entries(listing, &reader, submissions);
    archive_read_free(reader.archive);
    close(file);
}

static bool is_labelled(const char *name)
{
    bool found = false;
    for (enum platform platform = PLATFORM_CANVAS; platform < PLATFORM_COUNT; platform++) {
        struct label label;
        found |= platform_read(platform, name, false, &(struct roster){0}, &label);
        label_free(&label);
    }
    return found;
}

/* Zipping a class's folder puts everything under that folder's name. One student's has sources. */
static bool is_wrapped(const struct listing *listing)
{
    bool has_contents = false;
    for (size_t i = 0; i < listing->count; i++) {
        const struct listed *item = &listing->items[i];
        const char *name = item->part.name;
        const bool is_source =
            !strchr(name, '/') && pattern_lists("*.c *.cu", name) && !is_labelled(name);
        if (!item->is_folder || strcmp(item->top, listing->items[0].top) != 0 || is_source ||
            text_starts_with(name, "labs/") || strstr(item->top, "_assignsubmission_"))
            return false;
        has_contents |= !is_junk(name);
    }
    return has_contents;
}

static void unwrap(struct listing *listing)
{
    struct listing inner = {.spool = listing->spool};
    for (size_t i = 0; i < listing->count; i++)
        add_path(&inner, listing->items[i].part.name, listing->items[i].part);
    listing->spool = -1;
    listing_free(listing);
    *listing = inner;
}

/* One student's own folder is an easy thing to give by mistake. */
static bool holds_only_sources(const struct listing *listing)
{
    for (const struct listed *item = listing->items; item < listing->items + listing->count; item++)
        if (item->is_folder || !pattern_lists("*.c *.cu *.md", item->top) || is_labelled(item->top))
            return false;
    return true;
}

struct listing listing_read(const char *submissions, const char *out)
{
    struct listing listing = {.spool = -1};
    if (files_is_folder(submissions)) {
        list_folder(&listing, submissions, out);
    } else {
        list_archive(&listing, submissions);
        for (int depth = 0; depth < MAX_FOLDER_DEPTH && is_wrapped(&listing); depth++)
            unwrap(&listing);
    }
    if (holds_only_sources(&listing))
        errx(2, "%s holds no folders or archives; it should hold one for each student",
             submissions);
    return listing;
}

void listing_free(struct listing *listing)
{
    for (size_t i = 0; i < listing->count; i++) {
        free(listing->items[i].top);
        free(listing->items[i].part.name);
        free(listing->items[i].part.path);
    }
    free(listing->items);
    if (listing->spool >= 0)
        close(listing->spool);
}
