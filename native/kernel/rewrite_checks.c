// Debug builds fill a page for rewrite with poison, and look for what is left of it afterwards.
#include "kernel.h"

#ifdef STOA_DEBUG
static uint8_t poison_at(size_t offset) {
    return (uint8_t)((uint32_t)(offset + 1) * 0x9E3779B1u >> 24);
}

void stoa_poison_rewrite(const stoa_slab *slab, uint32_t lane) {
    size_t size = (size_t)slab->count * slab->archetype->lanes[lane].size;
    for (size_t at = 0; at < size; at++) slab->lanes[lane].pending[at] = poison_at(at);
}

static void check_column(stoa_world *world, const stoa_query_record *query, const stoa_chunk *it, uint32_t term,
                         uint32_t size) {
    const uint8_t *page = it->columns[term];
    // One row of a narrow column may equal the poison by chance, so that takes several in a run.
    size_t needed = size >= 4 ? size : 6, run = 0;
    for (size_t at = 0; at < (size_t)it->count * size; at++) {
        run = page[at] == poison_at(at) ? run + 1 : 0;
        if (run < needed || (at + 1) % size) continue;
        const stoa_column_record *column = query->columns[term];
        stoa_raise(world, STOA_ERROR_ROW_UNWRITTEN, "%s took %s.%s for rewrite, and did not write it for %s",
                   query->is.name, column->component->is.name, column->is.name,
                   stoa_mention_of(world, it->entities[(at + 1 - needed) / size]).text);
        return;
    }
}

void stoa_check_rewritten(stoa_world *world, const stoa_query_record *query, const stoa_match *match,
                          const stoa_chunk *it) {
    for (uint32_t i = 0; i < query->term_count; i++) {
        if (query->desc.terms[i].access != STOA_REWRITE || !match->lanes[i]) continue;
        check_column(world, query, it, i, match->archetype->lanes[match->lanes[i]].size);
    }
}
#endif
