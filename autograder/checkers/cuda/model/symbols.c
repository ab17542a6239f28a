/* Here a variable has one address. On a GPU the host sees only a stand-in, which is of use to the
 * calls that take a symbol and to nothing else. */
#include "symbols.h"

#include "describe.h"
#include "regions.h"

static struct region *variable_at(const volatile void *address)
{
    struct region *region = regions_find((uintptr_t)address);
    return region && region_is_variable(region) && region->space != LABKIT_SHARED ? region : NULL;
}

char *labkit_cuda_symbol(const volatile void *symbol, size_t offset, size_t bytes)
{
    const struct region *region = variable_at(symbol);
    if (!region)
        RAISE_AT(FINDING_MISUSE, CALLER,
                 "Bad symbol. Give the name of a __device__ or __constant__ variable, with "
                 "no & or quotes.");
    if (bytes > 0 && !block_holds(&region->block, (uintptr_t)symbol + offset, bytes))
        RAISE_AT(FINDING_MEMORY, CALLER,
                 "Out of bounds. This copies %zu bytes at byte %zu of %s, which has %zu bytes.",
                 bytes, offset, region->name, region->block.size);
    return (char *)symbol + offset;
}

void *labkit_cuda_export(void *address)
{
    struct region *region = variable_at(address);
    if (region)
        region->exported = true;
    return address;
}

/* A kernel that has written memory which the host can read may have left the address there. */
static bool may_have_leaked(void)
{
    for (struct region *region = regions_next(NULL); region; region = regions_next(region))
        if ((region->space == LABKIT_MANAGED || region->space == LABKIT_PINNED) &&
            region->written_in_launch > 0)
            return true;
    return false;
}

void symbols_check_pointer(const volatile void *pointer, code_t code)
{
    const struct region *region = variable_at(pointer);
    if (region && region->space != LABKIT_MANAGED && !region->exported && !may_have_leaked())
        RAISE_AT(FINDING_MEMORY, code,
                 "Bad pointer. On the host, the name %s does not give that variable's address on "
                 "the GPU. Use cudaMemcpyToSymbol, cudaMemcpyFromSymbol or cudaGetSymbolAddress.",
                 region->name);
}

void labkit_cuda_check_pointer(const volatile void *pointer)
{
    symbols_check_pointer(pointer, CALLER);
}
