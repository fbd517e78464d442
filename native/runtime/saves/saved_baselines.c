// What the systems with change queries have seen. A loaded row is set aside, and the next run finds its entity.
#include "core/storage/baselines.h"
#include "format.h"

typedef struct saved_term {
    const char *owner, *member;
    stoa_saved_kind *kind;
    const struct stoa_watched *watched; ///< or null, if this build does not
} saved_term;

static void put_seen(void *writer, const stoa_query_record *query, stoa_entity entity, stoa_scene_id scene,
                     void *const *values) {
    stoa_put_number(writer, entity);
    stoa_put_number(writer, scene);
    for (uint32_t i = 0; i < query->term_count; i++) {
        if (values[i]) stoa_put_value(writer, query->columns[i]->kind, values[i]);
    }
}

void stoa_put_baselines(stoa_save_writer *writer) {
    for (uint32_t i = 0; i < stoa_record_count(writer->world, SYSTEM); i++) {
        const stoa_system_record *system = stoa_record_at(writer->world, SYSTEM, i);
        const stoa_baseline *baseline = system->query ? system->query->baseline : NULL;
        if (!baseline) continue;
        stoa_put_text(writer, system->is.name);
        stoa_put_number(writer, baseline->watched_count);
        for (uint32_t j = 0; j < baseline->watched_count; j++)
            stoa_put_column(writer, baseline->watched[j].layout.column);
        writer->world->changes->each_seen(system->query, put_seen, writer);
        stoa_put_number(writer, 0);
    }
}

static void take_baseline(stoa_save_reader *reader, stoa_baseline *baseline) {
    stoa_world *world = reader->world;
    saved_term terms[STOA_MAX_TERMS], *end = terms + stoa_take_number(reader, STOA_MAX_TERMS);
    // A query may read one column twice.
    uint64_t matched = 0;
    for (saved_term *term = terms; term != end; term++) {
        const void *column = stoa_take_column(reader, &term->kind);
        *term = (saved_term){reader->owner, reader->member, term->kind, NULL};
        for (uint32_t i = 0; baseline && !term->watched && i < baseline->watched_count; i++) {
            if (baseline->watched[i].layout.column->is.desc != column || matched >> i & 1) continue;
            term->watched = &baseline->watched[i];
            matched |= 1ull << i;
        }
    }
    for (stoa_entity entity; (entity = stoa_take_wide(reader));) {
        stoa_scene_id scene = stoa_take_number(reader, world->last_scene);
        uint8_t *row = baseline ? world->changes->add_seen(world, baseline, entity, scene) : NULL;
        stoa_reading_if(reader, row || !baseline);
        for (const saved_term *term = terms; term != end && !reader->failed; term++) {
            const stoa_kind *kind = row && term->watched ? term->watched->layout.column->kind : NULL;
            uint8_t *value = kind ? row + term->watched->offset : NULL;
            reader->owner = term->owner;
            reader->member = term->member;
            stoa_take_value(reader, term->kind, kind, value);
            if (kind) stoa_reading_if(reader, stoa_intern_value(world, kind, value));
        }
    }
}

void stoa_take_baselines(stoa_save_reader *reader) {
    while (reader->at != reader->end) {
        const stoa_system_record *system = stoa_saved_record(reader, STOA_SORT_SYSTEM, stoa_take_text(reader));
        take_baseline(reader, system && system->query ? system->query->baseline : NULL);
    }
}
