# How clangd reads this folder. It needs no MPI, no CUDA toolkit and no make.
# Paths in flags start from autograder/editor/, which has the shared flags.
---
CompileFlags:
  CompilationDatabase: autograder/editor
# A .clang-tidy in a folder above this one could turn warnings into errors.
Diagnostics:
  ClangTidy:
    Remove: '*'
---
# A header's definitions are for the files that include it.
If:
  PathMatch: ['.*\.(h|cuh|hpp)', 'labs/[^/]*/tests/.*']
CompileFlags:
  Add:
    - -Wno-unused-function
    - -Wno-unused-const-variable
    - -Wno-undefined-internal
    - -Wno-unneeded-internal-declaration
---
If:
  PathMatch: '.*\.[ch]'
CompileFlags:
  Add:
    - -xc
    - -std=c11
    - -fopenmp
    - -Werror=implicit-function-declaration
    - -Werror=implicit-int
    - -Werror=int-conversion
    # These are -mavx2 and -mfma, in a form that is no error on arm64.
    - -Xclang
    - -target-feature
    - -Xclang
    - +avx2
    - -Xclang
    - -target-feature
    - -Xclang
    - +fma
---
# The headers of a CUDA lab are read as CUDA too.
If:
  PathMatch: '.*\.(cu|cuh|hpp)@CUDA_HEADERS@'
CompileFlags:
  Remove: [-x, -std=*, -fopenmp]
  Add:
    - -xcuda
    - -std=c++17
    - --cuda-host-only
    - -nocudainc
    - -nocudalib
    - -Xclang
    - -fcuda-allow-variadic-functions
    - -Wno-unknown-cuda-version
    - -Wno-sign-compare
    - -Wno-missing-field-initializers
    - -includecuda_language.h
