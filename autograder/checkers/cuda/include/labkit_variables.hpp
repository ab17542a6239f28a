/* What the filter turns a __shared__ variable, or a __device__ array with no first value, into. */
#ifndef LABKIT_CUDA_VARIABLES_HPP
#define LABKIT_CUDA_VARIABLES_HPP

namespace labkit
{
/* Each variable has its own class Name, which is aligned as the variable is declared to be. The
 * variable gets just that alignment and no more, since a GPU promises no more. */
template <labkit_space space, class Type, class Name> struct variable {
    static constexpr size_t margin = 65536;
    struct alignas(1024) room {
        char before[margin + alignof(Name) % LABKIT_WIDEST_ACCESS];
        union {
            char unset;
            Type value;
        };
        char after[margin];
        constexpr room() : before(), unset(), after()
        {
        }
        ~room() /* Not the default, which a Type with a destructor would delete. */
        {
        }
    };
    static inline room memory;
    static inline const int declared =
        labkit_cuda_declare(space, &memory.value, sizeof(Type), margin, Name::text());
    static constexpr Type &place()
    {
        return (void)&declared, memory.value;
    }
};
} // namespace labkit

#endif
