// The volumes that one frame draws, as its kernels see them.
#ifndef CML_FIELD_TABLE_H
#define CML_FIELD_TABLE_H

#include "core/site.h"
#include "field/field.h"

// The host's ("placed") volumes come first, sorted nearest first; then the weather's cascades.
typedef struct cml_volume_table {
    cml_site site; // of the eye, whose frame the records are in
    int count;
    int placed_count;
    int focus; // see cml_ring.focus
    const cumulus_volume *volumes[MAX_VOLUMES];
    struct volume_record records[MAX_VOLUMES];
} cml_volume_table;

// Fills each record, but leaves its view, light and shade zero.
void cml_volume_table_fill(cml_volume_table *table, const cml_field *field, const cml_site *site,
                           double time);

bool cml_record_is_on_screen(const struct volume_record *record);

#endif
