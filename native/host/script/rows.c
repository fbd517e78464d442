// The copies of a chunk that a script's system works on.
#include "script.h"

static const double LAST_HANDLE = 0x1p53;

void stoa_script_gather(const stoa_script_term *terms, const stoa_chunk *it) {
    for (uint32_t i = 0; terms[i].rows; i++) {
        const stoa_kind *kind = terms[i].kind;
        const void *from = terms[i].access == STOA_OVERWRITE_ ? it->inputs[i] : it->columns[i];
        if (!from) continue;
        if (kind->bits) {
            int8_t *rows = terms[i].rows;
            for (uint32_t row = 0; row < it->count; row++) {
                rows[row] = (int8_t)stoa_bits_read(from, row, kind->bits, kind->form == STOA_FORM_INT);
            }
        } else if (kind->form == STOA_FORM_ENTITY) {
            double *rows = terms[i].rows;
            for (uint32_t row = 0; row < it->count; row++) rows[row] = (double)((const stoa_entity *)from)[row];
        } else {
            memcpy(terms[i].rows, from, (size_t)it->count * kind->size);
        }
    }
}

void stoa_script_scatter(const stoa_script_term *terms, const stoa_chunk *it) {
    for (uint32_t i = 0; terms[i].rows; i++) {
        const stoa_kind *kind = terms[i].kind;
        void *to = it->columns[i];
        if (!to || (int)terms[i].access < STOA_UPDATE) continue;
        if (kind->bits) {
            const uint8_t *rows = terms[i].rows;
            for (uint32_t row = 0; row < it->count; row++) {
                stoa_bits_write(to, row, kind->bits, kind->form == STOA_FORM_BOOL ? rows[row] != 0 : rows[row]);
            }
        } else if (kind->form == STOA_FORM_ENTITY) {
            const double *rows = terms[i].rows;
            for (uint32_t row = 0; row < it->count; row++) {
                ((stoa_entity *)to)[row] = rows[row] > 0 && rows[row] < LAST_HANDLE ? (stoa_entity)rows[row] : 0;
            }
        } else {
            memcpy(to, terms[i].rows, (size_t)it->count * kind->size);
        }
    }
}
