/* For editors only: the part of cuBLAS that the labs' benchmarks call. */
#ifndef LABKIT_EDITOR_CUBLAS_H
#define LABKIT_EDITOR_CUBLAS_H

typedef struct cublasContext *cublasHandle_t;
typedef enum {
    CUBLAS_STATUS_SUCCESS
} cublasStatus_t;
typedef enum {
    CUBLAS_OP_N,
    CUBLAS_OP_T
} cublasOperation_t;
typedef enum {
    CUBLAS_DEFAULT_MATH
} cublasMath_t;

cublasStatus_t cublasCreate(cublasHandle_t *handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
const char *cublasGetStatusString(cublasStatus_t status);
cublasStatus_t cublasSgemm(cublasHandle_t handle, cublasOperation_t on_a, cublasOperation_t on_b,
                           int m, int n, int k, const float *alpha, const float *a, int a_stride,
                           const float *b, int b_stride, const float *beta, float *c, int c_stride);

#endif
