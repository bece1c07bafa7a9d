// A CUDA runtime that records launches, under the names that the program registered.

#include <cuda_runtime_api.h>

#include "recorder.h"

static struct {
    const void *host;
    Kernel *named;
} symbols[64];
static int symbol_count;

static void add(const void *host, const char *name) {
    symbols[symbol_count].host = host;
    symbols[symbol_count++].named = new_kernel(name);
}

static Kernel *find(const void *host) {
    for (int i = 0; i < symbol_count; i++)
        if (symbols[i].host == host) return symbols[i].named;
    abort();
}

void **__cudaRegisterFatBinary(void **binary) { return binary; }
void __cudaRegisterFatBinaryEnd(void) {}
void __cudaUnregisterFatBinary(void) {}
char __cudaInitModule(void) { return 1; }

void __cudaRegisterFunction(void **binary, const void *host, const char *name) { (void)binary, add(host, name); }
void __cudaRegisterVar(void **binary, const void *host, const char *name) { (void)binary, add(host, name); }

void __cudaRegisterManagedVar(void **binary, void **host, const char *name) {
    (void)binary;
    add(*host = malloc(8), name);
}

// Only `<<<…>>>` calls these.
void __cudaPopCallConfiguration(void) { abort(); }
void __cudaGetKernel(void) { abort(); }
void __cudaLaunchKernel(void) { abort(); }

cudaError_t cudaGetSymbolAddress(void **address, const void *symbol) {
    printf("find %s\n", find(symbol)->name);
    *address = NULL;
    return cudaSuccess;
}

cudaError_t cudaFuncGetAttributes(struct cudaFuncAttributes *attributes, const void *kernel) {
    attributes->maxDynamicSharedSizeBytes = find(kernel)->shared_limit;
    return cudaSuccess;
}

cudaError_t cudaFuncSetAttribute(const void *kernel, enum cudaFuncAttribute attribute, int value) {
    record_reserve(find(kernel), value);
    return attribute == cudaFuncAttributeMaxDynamicSharedMemorySize ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaLaunchKernel(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared,
                             cudaStream_t stream) {
    const unsigned shape[] = {grid.x, grid.y, grid.z, block.x, block.y, block.z};
    record_launch(find(kernel), shape, (unsigned)shared, arguments);
    return stream ? cudaErrorInvalidValue : cudaSuccess;
}

cudaError_t cudaLaunchKernelExC(const cudaLaunchConfig_t *config, const void *kernel, void **arguments) {
    if (config->numAttrs != 1 || config->attrs->id != cudaLaunchAttributeClusterDimension) return cudaErrorInvalidValue;
    memcpy(find(kernel)->cluster, &config->attrs->val.clusterDim, sizeof(unsigned[3]));
    return cudaLaunchKernel(kernel, config->gridDim, config->blockDim, arguments, config->dynamicSmemBytes,
                            config->stream);
}
