/* Streams, events and asynchronous copies: what orders them, and how long they take. Built with
 * nvcc, the cases that expect 0 pass on a GPU too. */
#include "cases.h"

/* On a GPU it takes some 20 ms, so that a wait that is missing there shows. */
__global__ void put(int *out, int value)
{
#ifdef __NVCC__
    for (const long long start = clock64(); clock64() - start < 40000000;)
        continue;
#endif
    *out = value;
}

__global__ void relay(int *out, const int *in)
{
    *out = *in;
}

static cudaStream_t stream(unsigned flags = cudaStreamDefault)
{
    cudaStream_t made;
    cudaStreamCreateWithFlags(&made, flags);
    return made;
}

static cudaEvent_t event()
{
    cudaEvent_t made;
    cudaEventCreate(&made);
    return made;
}

static int *pinned(size_t count = 1)
{
    int *array;
    cudaMallocHost(&array, count * sizeof(int));
    return (int *)memset(array, 0, count * sizeof(int));
}

/* Two idle streams, an event, and a zero on each side. A GPU waits when it first loads a kernel, so
 * each is run here. */
struct scene {
    cudaStream_t one, two;
    cudaEvent_t mark = event();
    int *cell = zeros(1);
    int *host = pinned();

    explicit scene(unsigned flags = cudaStreamDefault) : one(stream(flags)), two(stream(flags))
    {
        put<<<1, 1>>>(cell, 0);
        relay<<<1, 1>>>(host, cell);
        cudaDeviceSynchronize();
    }

    void put_in(cudaStream_t where, int value = 7) const
    {
        put<<<1, 1, 0, where>>>(cell, value);
    }

    void download_in(cudaStream_t where) const
    {
        cudaMemcpyAsync(host, cell, sizeof(int), cudaMemcpyDeviceToHost, where);
    }

    void expect_in(cudaStream_t where, int value = 7) const
    {
        relay<<<1, 1, 0, where>>>(host, cell);
        cudaStreamSynchronize(where);
        assert(*host == value);
    }
};

CASE(one_stream, 0, "No fault")
{
    const scene s;
    s.put_in(s.one);
    s.expect_in(s.one);
}
CASE(two_streams, 1, "Missing dependency", "One writes it: the kernel", "in stream 1",
     "later reads it", "in stream 2", "cudaStreamWaitEvent")
{
    const scene s;
    s.put_in(s.one);
    s.expect_in(s.two);
}
CASE(overwritten_early, 1, "One reads it: the copy to the host", "later writes it")
{
    const scene s;
    s.download_in(s.one);
    s.put_in(s.two);
}
CASE(two_readers, 0, "No fault")
{
    const scene s;
    relay<<<1, 1, 0, s.one>>>(fresh(1), s.cell);
    s.expect_in(s.two, 0);
}

CASE(default_stream_waits_and_is_awaited, 0, "No fault")
{
    const scene s;
    s.put_in(s.one);
    s.expect_in(NULL);
    s.put_in(cudaStreamLegacy, 8);
    s.expect_in(s.two, 8);
    s.put_in(cudaStreamPerThread, 9);
    s.expect_in(NULL, 9);
}
CASE(default_stream_comes_between, 0, "No fault")
{
    const scene s;
    s.put_in(s.one);
    cudaEventRecord(s.mark);
    s.expect_in(s.two);
}
CASE(default_stream_synchronised, 0, "No fault")
{
    const scene s;
    s.put_in(s.one);
    s.download_in(s.one);
    cudaStreamSynchronize(NULL);
    assert(*s.host == 7);
}
CASE(idle_stream_is_ready, 0, "No fault")
{
    const scene s;
    s.put_in(NULL);
    assert(cudaStreamQuery(s.one) == cudaSuccess && cudaStreamSynchronize(s.one) == cudaSuccess);
    assert(cudaStreamQuery(NULL) == cudaErrorNotReady);
}
CASE(event_follows_default_stream, 0, "No fault")
{
    const scene s;
    s.put_in(NULL);
    s.download_in(NULL);
    cudaEventRecord(s.mark, s.one);
    cudaEventSynchronize(s.mark);
    assert(*s.host == 7);
}
CASE(default_stream_queried, 0, "No fault")
{
    const scene s;
    s.put_in(s.one);
    assert(cudaStreamQuery(NULL) == cudaErrorNotReady);
}
CASE(idle_stream_synchronised, 1, "Missing synchronisation")
{
    const scene s;
    s.put_in(NULL);
    s.download_in(NULL);
    cudaStreamSynchronize(s.one);
    assert(*s.host == 7);
}
CASE(per_thread_is_not_default, 1, "Missing dependency")
{
    const scene s;
    s.put_in(s.one);
    s.expect_in(cudaStreamPerThread);
}
CASE(non_blocking_not_awaited, 1, "Missing dependency", "in the default stream")
{
    const scene s(cudaStreamNonBlocking);
    s.put_in(s.one);
    fetch(s.cell);
}
CASE(non_blocking_does_not_wait, 1, "Missing dependency", "in the default stream")
{
    const scene s(cudaStreamNonBlocking);
    s.put_in(NULL);
    s.expect_in(s.one);
}

CASE(events_chain, 0, "No fault")
{
    const scene s(cudaStreamNonBlocking);
    s.put_in(s.one);
    cudaEventRecord(s.mark, s.one);
    cudaStreamWaitEvent(s.two, s.mark);
    cudaEventRecord(s.mark, s.two);
    cudaStreamWaitEvent(NULL, s.mark);
    cudaEventDestroy(s.mark);
    s.expect_in(NULL);
}
CASE(event_recorded_early, 1, "Missing dependency")
{
    const scene s;
    cudaEventRecord(s.mark, s.one);
    s.put_in(s.one);
    cudaStreamWaitEvent(s.two, s.mark);
    s.expect_in(s.two);
}
CASE(event_recorded_after_the_wait, 1, "Missing dependency")
{
    const scene s;
    s.put_in(s.one);
    cudaStreamWaitEvent(s.two, s.mark);
    cudaEventRecord(s.mark, s.one);
    s.expect_in(s.two);
}
CASE(event_recorded_again, 1, "Missing dependency")
{
    const scene s;
    s.put_in(s.one);
    cudaEventRecord(s.mark, s.one);
    cudaEventRecord(s.mark, s.two);
    cudaStreamWaitEvent(s.two, s.mark);
    s.expect_in(s.two);
}
CASE(event_never_recorded, 0, "No fault")
{
    const scene s;
    float time;
    s.put_in(s.one);
    assert(cudaStreamWaitEvent(s.two, s.mark) == cudaSuccess);
    assert(cudaEventQuery(s.mark) == cudaSuccess && cudaEventSynchronize(s.mark) == cudaSuccess);
    assert(cudaEventElapsedTime(&time, s.mark, s.mark) == cudaErrorInvalidResourceHandle);
    assert(cudaStreamQuery(s.one) == cudaErrorNotReady);
}
CASE(event_destroyed, 1, "Bad event", "has been destroyed")
{
    const scene s;
    cudaEventDestroy(s.mark);
    cudaEventRecord(s.mark);
}
CASE(timed_too_soon, 0, "No fault")
{
    const scene s;
    cudaEvent_t start = event();
    float time = 0;
    cudaEventRecord(start, s.one);
    s.put_in(s.one);
    cudaEventRecord(s.mark, s.one);
    assert(cudaEventElapsedTime(&time, start, s.mark) == cudaErrorNotReady);
    assert(cudaGetLastError() == cudaSuccess);
    cudaEventSynchronize(s.mark);
    assert(cudaEventElapsedTime(&time, start, s.mark) == cudaSuccess && time > 0);
}

CASE(polled, 0, "No fault")
{
    const scene s;
    for (int value = 1; value <= 2; value++) {
        s.put_in(s.one, value);
        s.download_in(s.one);
        cudaEventRecord(s.mark, s.one);
        int polls = 1;
        while ((value == 1 ? cudaStreamQuery(s.one) : cudaEventQuery(s.mark)) == cudaErrorNotReady)
            polls++;
        assert(polls > 1 && *s.host == value && cudaGetLastError() == cudaSuccess);
    }
}
CASE(polled_once, 1, "Missing synchronisation")
{
    const scene s;
    s.download_in(s.one);
    cudaStreamQuery(s.one);
    assert(*s.host == 0);
}
CASE(query_orders_nothing, 1, "Missing dependency")
{
    const scene s;
    s.put_in(s.one);
    cudaStreamQuery(NULL);
    s.expect_in(s.two);
}

CASE(destroyed_stream_goes_on, 0, "No fault")
{
    const scene s;
    s.put_in(s.one);
    cudaStreamDestroy(s.one);
    s.expect_in(NULL);
}
CASE(destroying_is_not_waiting, 1, "Missing dependency", "in stream 1", "in stream 3")
{
    const scene s;
    s.put_in(s.one);
    cudaStreamDestroy(s.one);
    s.expect_in(stream());
}
CASE(destroyed_stream_used, 1, "Bad stream", "has been destroyed")
{
    const scene s;
    cudaStreamDestroy(s.one);
    s.put_in(s.one);
}

static void use_many_streams(const scene &s)
{
    for (int i = 0; i < 200; i++) {
        cudaStream_t brief = stream();
        s.download_in(brief);
        cudaStreamSynchronize(brief);
        cudaStreamDestroy(brief);
    }
}
CASE(slots_reused, 0, "No fault")
{
    use_many_streams(scene());
}
CASE(reused_slot_is_followed, 1, "Missing dependency", "in stream 203")
{
    const scene s;
    use_many_streams(s);
    s.put_in(stream());
    s.expect_in(s.one);
}
CASE(too_many_streams, 2, "at most 126 streams")
{
    for (int i = 0; i < 127; i++)
        stream();
}

CASE(memset_in_order, 0, "No fault")
{
    const scene s;
    s.put_in(s.one);
    cudaMemsetAsync(s.cell, 0xff, sizeof(int), s.one);
    s.expect_in(s.one, -1);
    s.put_in(NULL);
    cudaMemset(s.host, 0, sizeof(int));
    assert(*s.host == 0);
}
CASE(memset_does_not_wait, 1, "Missing dependency", "the memset")
{
    const scene s(cudaStreamNonBlocking);
    cudaMemset(s.cell, 0, sizeof(int));
    s.expect_in(s.one, 0);
}
CASE(copy_within_does_not_wait, 1, "Missing dependency", "the copy within the device")
{
    const scene s(cudaStreamNonBlocking);
    cudaMemcpy(s.cell, zeros(1), sizeof(int), cudaMemcpyDeviceToDevice);
    s.expect_in(s.one, 0);
}
CASE(pageable_is_free_on_return, 0, "No fault")
{
    const scene s;
    int value = 5;
    s.put_in(s.one);
    cudaMemcpyAsync(s.cell, &value, sizeof value, cudaMemcpyHostToDevice, s.one);
    value = 6;
    cudaMemcpyAsync(&value, s.cell, sizeof value, cudaMemcpyDeviceToHost, s.one);
    assert(value == 5);
}
CASE(pageable_may_not_have_arrived, 1, "Missing dependency", "Even cudaMemcpy may return")
{
    const scene s(cudaStreamNonBlocking);
    const int value = 7;
    cudaMemcpy(s.cell, &value, sizeof value, cudaMemcpyHostToDevice);
    s.expect_in(s.one);
}
CASE(pinned_has_arrived, 0, "No fault")
{
    const scene s(cudaStreamNonBlocking);
    s.put_in(NULL);
    *s.host = 5;
    cudaMemcpy(s.cell, s.host, sizeof(int), cudaMemcpyHostToDevice);
    *s.host = 6;
    s.expect_in(s.one, 5);
}
CASE(copy_within_the_host_waits, 0, "No fault")
{
    const scene s;
    int *other = pinned();
    s.put_in(s.one);
    s.download_in(s.one);
    cudaMemcpyAsync(other, s.host, sizeof(int), cudaMemcpyHostToHost, s.one);
    assert(*other == 7);
}

CASE(host_reads_early, 1, "Missing synchronisation", "The host reads", "the copy to the host")
{
    const scene s;
    s.download_in(s.one);
    cudaStreamSynchronize(s.two);
    assert(*s.host == 0);
}
CASE(host_writes_early, 1, "Missing synchronisation", "The host writes", "the copy to the device")
{
    const scene s;
    cudaMemcpyAsync(s.cell, s.host, sizeof(int), cudaMemcpyHostToDevice, s.one);
    *s.host = 1;
}
CASE(host_keeps_clear, 0, "No fault")
{
    const scene s;
    int *pair = pinned(2);
    cudaMemcpyAsync(s.cell, pair, sizeof(int), cudaMemcpyHostToDevice, s.one);
    cudaEventRecord(s.mark, s.one);
    s.put_in(s.one);
    pair[1] = pair[0];
    cudaEventSynchronize(s.mark);
    pair[0] = 1;
}

__global__ void count(int *total)
{
    atomicAdd(total, 1);
}
CASE(atomics_from_two_streams, 0, "No fault")
{
    const scene s;
    count<<<2, 32, 0, s.one>>>(s.cell);
    count<<<2, 32, 0, s.two>>>(s.cell);
    s.expect_in(NULL, 128);
}
CASE(atomic_and_plain, 1, "Missing dependency", "One updates it")
{
    const scene s;
    count<<<1, 1, 0, s.one>>>(s.cell);
    s.expect_in(s.two, 1);
}

__global__ void every_other(char *bytes)
{
    bytes[threadIdx.x + threadIdx.x] = 1;
}
CASE(interleaved_bytes, 0, "No fault")
{
    const scene s;
    every_other<<<1, 2, 0, s.one>>>((char *)s.cell);
    every_other<<<1, 2, 0, s.two>>>((char *)s.cell + 1);
    s.expect_in(NULL, 0x01010101);
}
CASE(one_byte_in_common, 1, "Missing dependency", "byte 2 of")
{
    const scene s;
    every_other<<<1, 2, 0, s.one>>>((char *)s.cell);
    every_other<<<1, 1, 0, s.two>>>((char *)s.cell + 2);
}

__constant__ int setting;
__global__ void read_setting(int *out)
{
    *out = setting;
}
CASE(constant_changed_early, 1, "Missing dependency", "of setting")
{
    const scene s(cudaStreamNonBlocking);
    read_setting<<<1, 1, 0, s.one>>>(s.cell);
    cudaMemcpyToSymbol(setting, s.host, sizeof(int));
}
