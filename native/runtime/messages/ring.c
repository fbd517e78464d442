// A lock-free queue of records, for one writing thread and one reading thread.
#include "runtime/runtime.h"

uint32_t stoa_ring_used(const stoa_ring *ring) {
    return __atomic_load_n(&ring->head, __ATOMIC_ACQUIRE) - __atomic_load_n(&ring->tail, __ATOMIC_ACQUIRE);
}

static void transfer(const stoa_ring *ring, uint32_t position, uint8_t *outside, uint32_t size, bool writing) {
    while (size) {
        uint32_t at = position % ring->capacity, part = size < ring->capacity - at ? size : ring->capacity - at;
        uint8_t *inside = (uint8_t *)ring->bytes + at;
        memcpy(writing ? inside : outside, writing ? outside : inside, part);
        position += part;
        outside += part;
        size -= part;
    }
}

bool stoa_ring_write(stoa_ring *ring, const stoa_message *message, const void *payload) {
    if (!message || (message->size && !payload)) return false;
    if ((uint64_t)sizeof *message + message->size > ring->capacity - stoa_ring_used(ring)) return false;
    uint32_t head = __atomic_load_n(&ring->head, __ATOMIC_RELAXED), header = sizeof *message;
    transfer(ring, head, (uint8_t *)message, header, true);
    transfer(ring, head + header, (uint8_t *)payload, message->size, true);
    __atomic_store_n(&ring->head, head + header + message->size, __ATOMIC_RELEASE);
    return true;
}

bool stoa_ring_read(stoa_ring *ring, stoa_message *message, void *payload) {
    uint32_t used = stoa_ring_used(ring), tail = __atomic_load_n(&ring->tail, __ATOMIC_RELAXED);
    uint32_t header = sizeof *message;
    if (!used || !message || !payload) return false;
    transfer(ring, tail, (uint8_t *)message, used < header ? used : header, false);
    if (used < header || used > ring->capacity || message->size > used - header) {
        // Only a broken writer does this. With no way to find the next record, the rest is passed on as one bad one.
        *message = (stoa_message){.topic = UINT32_MAX};
    } else {
        transfer(ring, tail + header, payload, message->size, false);
        used = header + message->size;
    }
    __atomic_store_n(&ring->tail, tail + used, __ATOMIC_RELEASE);
    return true;
}
