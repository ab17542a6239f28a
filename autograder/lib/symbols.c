/* The global names in ELF object files. */
#include "symbols.h"

#include <err.h>
#include <fcntl.h>
#include <link.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

bool symbols_read(struct symbols *symbols, const char *object)
{
    struct stat status = {0};
    const int descriptor = open(object, O_RDONLY | O_CLOEXEC);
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

    /* A count that is too large for the header is kept in the first section. */
    const ElfW(Shdr) *sections = (const void *)(file + header->e_shoff);
    for (size_t i = 0; i < (header->e_shnum ? header->e_shnum : sections[0].sh_size); i++) {
        if (sections[i].sh_type != SHT_SYMTAB)
            continue;
        const ElfW(Sym) *entries = (const void *)(file + sections[i].sh_offset);
        const char *strings = file + sections[sections[i].sh_link].sh_offset;
        /* The local names come first, and sh_info counts them. */
        for (size_t n = sections[i].sh_info; n < sections[i].sh_size / sizeof *entries; n++)
            names_add(entries[n].st_shndx == SHN_UNDEF ? &symbols->needed : &symbols->defined, "%s",
                      strings + entries[n].st_name);
    }
    munmap(file, size);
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
