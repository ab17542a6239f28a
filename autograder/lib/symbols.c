/* The names in ELF files. */
#include "symbols.h"

#include <err.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool symbols_open(struct symbol_table *table, const char *path)
{
    struct stat status = {0};
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    const size_t size = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    char *file = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
    close(descriptor);
    if (file == MAP_FAILED)
        return false;
    const ElfW(Ehdr) *header = (const void *)file;
    if (size < sizeof *header || memcmp(file, ELFMAG, SELFMAG) != 0 ||
        header->e_shentsize != sizeof(ElfW(Shdr)) ||
        header->e_shoff + (header->e_shnum ? header->e_shnum : 1) * sizeof(ElfW(Shdr)) > size) {
        munmap(file, size);
        return false;
    }

    *table = (struct symbol_table){.file = file, .size = size};

    /* A count that is too large for the header is kept in the first section. */
    const ElfW(Shdr) *sections = (const void *)(file + header->e_shoff);
    for (size_t i = 0; i < (header->e_shnum ? header->e_shnum : sections[0].sh_size); i++) {
        if (sections[i].sh_type != SHT_SYMTAB)
            continue;
        table->entries = (const void *)(file + sections[i].sh_offset);
        table->count = sections[i].sh_size / sizeof *table->entries;
        table->local_count = sections[i].sh_info;
        table->strings = file + sections[sections[i].sh_link].sh_offset;
    }
    return true;
}

bool symbols_read(struct symbols *symbols, const char *object)
{
    struct symbol_table table;
    if (!symbols_open(&table, object))
        return false;
    for (size_t i = table.local_count; i < table.count; i++)
        names_add(table.entries[i].st_shndx == SHN_UNDEF ? &symbols->needed : &symbols->defined,
                  "%s", table.strings + table.entries[i].st_name);
    munmap(table.file, table.size);
    return true;
}

void symbols_add(struct symbols *symbols, const char *object)
{
    if (!symbols_read(symbols, object))
        errx(2, "cannot read %s as an object file. Try: make clean", object);
}

void symbols_free(struct symbols *symbols)
{
    names_free(&symbols->needed);
    names_free(&symbols->defined);
}
