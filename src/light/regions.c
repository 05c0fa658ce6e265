#include "light/regions.h"

// The least that OpenGL guarantees along one axis of a dispatch.
enum { MOST_GROUPS = 65535 };

cumulus_result cml_regions_start(cml_regions *regions, cml_gl *gl) {
    return cml_buffer_create(gl, CML_STORAGE_BUFFER, sizeof regions->table, "light regions",
                             &regions->buffer);
}

void cml_regions_stop(cml_regions *regions, cml_gl *gl) {
    cml_buffer_destroy(gl, &regions->buffer);
}

void cml_regions_clear(cml_regions *regions) {
    regions->table.list.count = regions->group_count = 0;
}

struct region_record *cml_regions_add(cml_regions *regions, int volume, const int size[3],
                                      const int tile[3], cml_portion portion) {
    if (portion.to == portion.from) {
        return NULL;
    }
    struct region_record *region = &regions->table.records[regions->table.list.count];
    *region = (struct region_record){.first_group = regions->group_count, .volume = volume};
    for (int axis = 0; axis < 3; axis++) {
        region->groups[axis] = (size[axis] + tile[axis] - 1) / tile[axis];
    }
    region->first_slab = region->groups[2] * portion.from / portion.of;
    region->groups[2] = region->groups[2] * portion.to / portion.of - region->first_slab;
    if (region->groups[2] == 0) {
        return NULL;
    }
    regions->table.list.count++;
    regions->group_count += region->groups[0] * region->groups[1] * region->groups[2];
    return region;
}

bool cml_regions_upload(const cml_regions *regions, cml_gl *gl) {
    const size_t count = (size_t)regions->table.list.count;
    if (count > 0) {
        cml_buffer_fill(gl, &regions->buffer, &regions->table,
                        sizeof regions->table.list + count * sizeof *regions->table.records);
    }
    return count > 0;
}

int cml_regions_rows(const cml_regions *regions) {
    return (regions->group_count + MOST_GROUPS - 1) / MOST_GROUPS;
}

int cml_regions_columns(const cml_regions *regions) {
    const int rows = cml_regions_rows(regions);
    return (regions->group_count + rows - 1) / rows;
}
